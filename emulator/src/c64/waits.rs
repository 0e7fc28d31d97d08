//! Finds the loops in which a program only waits, by watching it: they write nothing, and come round unchanged.

use crate::opcodes::Form;
use mos6502::registers::Registers;

/// In instructions.
pub const LONGEST_WAIT_LOOP: usize = 16;

#[derive(Clone, Default)]
pub struct Waits {
    /// The registers and the processor's cycles after the last jump back, unless there has been a write since.
    lap_start: Option<(Registers, u64)>,
    instructions: usize,
}

/// One time round a wait.
pub struct Lap {
    pub instructions: u8,
    /// Its cycles, if nothing but an interrupt can end the wait.
    pub period: Option<u64>,
}

impl Waits {
    pub fn forget(&mut self) {
        self.lap_start = None;
    }

    #[inline(always)]
    pub fn count(&mut self, form: &Form) {
        self.instructions += 1;
        if form.writes != 0 {
            self.forget();
        }
    }

    /// The program has just jumped back, and has these registers.
    #[inline(always)]
    pub fn close_lap(&mut self, now: Registers, cycles: u64, has_read_chips: bool) -> Option<Lap> {
        let instructions = std::mem::take(&mut self.instructions);
        let (then, cycles_then) = self.lap_start.replace((now, cycles))?;
        // What it reads from a chip may differ each time.
        let is_unchanged = match has_read_chips {
            true => now == Registers { accumulator: now.accumulator, status: now.status, ..then },
            false => now == then,
        };
        let period = (!has_read_chips).then_some(cycles - cycles_then);
        (is_unchanged && instructions <= LONGEST_WAIT_LOOP)
            .then_some(Lap { instructions: instructions as u8, period })
    }
}
