//! Runs a tune's routines, and stops it at anything that it could not do inside a game.

use super::origins::Origins;
use super::{Survey, Tune, explain};
use crate::processor::Processor;
use crate::ram::Ram;
use crate::{Noise, Step};
use mos6502::registers::Status;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

pub const SID: Range<usize> = 0xD400..0xD420;
const CHIPS: Range<usize> = 0xD000..0xE000;
const STACK: Range<usize> = 0x0100..0x0200;
/// Where a call returns to.
const RETURN: u16 = 0x0001;
const MOST_CYCLES: u64 = 200_000;

pub struct Player {
    processor: Processor<Ram>,
    own: Range<usize>,
    origins: Option<Origins>,
    /// Each address that it has written to, but for the stack and the SID, and whether each address is among those.
    written: Vec<u16>,
    is_written: Vec<bool>,
    /// Of all that it has written to the SID.
    music: DefaultHasher,
    survey: Survey,
}

impl Player {
    /// `own` is the memory that it may use.
    pub fn new(tune: Tune, own: Range<usize>, origins: Option<Origins>) -> Player {
        let mut ram = Ram::dirty(&mut Noise::new(0));
        ram.unguard();
        ram.poke(0, &[0; 0x1_0000]);
        ram.poke(tune.load, tune.bytes);
        let (written, is_written) = (Vec::new(), vec![false; 0x1_0000]);
        let (music, survey) = (DefaultHasher::new(), Survey::default());
        Player { processor: Processor::new(ram), own, origins, written, is_written, music, survey }
    }

    /// Gives the cycles.
    pub fn call(&mut self, address: u16, accumulator: u8) -> Result<u64, String> {
        let registers = &mut self.processor.core.registers;
        (registers.accumulator, registers.program_counter) = (accumulator, RETURN);
        (registers.stack_pointer.0, registers.status) = (0xFF, Status::PS_DISABLE_INTERRUPTS);
        self.processor.call(address);
        let start = self.processor.core.cycles;
        while self.pc() != RETURN {
            if !self.own.contains(&self.pc().into()) {
                return Err(format!("runs code outside itself, at ${:04X}", self.pc()));
            } else if self.processor.core.cycles - start > MOST_CYCLES {
                return Err(format!("has a routine at ${address:04X} that does not return"));
            }
            let (step, form) = self.processor.execute().map_err(|fault| explain(fault.kind, fault.pc))?;
            self.note(step, form.writes != 0 && step.operand != Some(self.pc()))?;
            let (next, ram) = (self.pc(), &self.processor.core.memory);
            self.origins.iter_mut().for_each(|origins| origins.follow(step, form, next, ram));
        }
        Ok(self.processor.core.cycles - start)
    }

    /// A digest of all that decides what it does next.
    pub fn state(&self) -> u64 {
        let mut state = DefaultHasher::new();
        Vec::from_iter(self.written.iter().map(|&address| self.processor.core.memory.peek(address)))
            .hash(&mut state);
        state.finish()
    }

    /// Gives a digest of its music, and what has been seen of it.
    pub fn finish(mut self) -> (u64, Survey) {
        if let Some(origins) = self.origins {
            (self.survey.pages, self.survey.sid_operands) = origins.finish();
        }
        (self.music.finish(), self.survey)
    }

    fn note(&mut self, step: Step, is_write: bool) -> Result<(), String> {
        let Some(operand) = step.operand else { return Ok(()) };
        self.survey.zero_page.extend(step.pointer.into_iter().flat_map(|at| [at, at.wrapping_add(1)]));
        let address = usize::from(operand);
        if SID.contains(&address) {
            if is_write {
                (operand, self.processor.core.memory.peek(operand)).hash(&mut self.music);
            }
            return Ok(());
        } else if STACK.contains(&address) {
            return Ok(());
        } else if self.own.contains(&address) {
            self.survey.length = self.survey.length.max(address + 1 - self.own.start);
        } else if (2..0x100).contains(&address) {
            self.survey.zero_page.insert(operand as u8);
        } else if CHIPS.contains(&address) || address < 2 {
            return Err(format!("uses another chip than the SID, at ${address:04X}"));
        } else if is_write {
            return Err(format!("writes outside itself, to ${address:04X}"));
        }
        if is_write && !std::mem::replace(&mut self.is_written[address], true) {
            self.written.push(operand);
        }
        Ok(())
    }

    fn pc(&self) -> u16 {
        self.processor.core.registers.program_counter
    }
}
