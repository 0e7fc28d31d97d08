//! The whole machine: the guarded 6502, the chips, and a clock that is exact to the cycle.

mod board;
mod clock;
mod waits;

pub(crate) use waits::LONGEST_WAIT_LOOP;

use crate::processor::{INTERRUPT_CYCLES, Processor};
use crate::ram::STACK_FLOOR;
use crate::{Controls, Drive, Fault, Frame, Noise, Sid, Standard, Step};
use board::Board;
use mos6502::instruction::{AddressingMode, Instruction};
use mos6502::registers::Status;
use std::ops::Range;
use waits::Waits;

/// Where the KERNAL has noted the drive that it loaded from.
const LAST_DEVICE: u16 = 0x00BA;
const NMI_VECTOR: u16 = 0xFFFA;
const IRQ_VECTOR: u16 = 0xFFFE;
/// The cycles of an interrupt's entry in which it writes to the stack.
const INTERRUPT_WRITES: u8 = 0b1_1100;
/// The processor's own cycles in a bad line. A longer wait loop could run on into an interrupt if it were skipped.
const LONGEST_SKIPPED_LAP: u64 = 20;

/// What the chips' registers and the decimal flag hold at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chips {
    /// What the KERNAL leaves in them.
    Reset,
    /// Anything, as after another program.
    Random,
}

/// Why [`C64::run`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The beam has finished a picture.
    Frame,
    /// The processor has come to an address that was given to [`C64::stop_at`].
    At(u16),
}

/// Looks on while the machine runs, and may work its controls.
pub trait Watcher {
    fn step(&mut self, _c64: &mut C64, _step: Step) {}

    /// The beam has finished a picture.
    fn frame(&mut self, _c64: &mut C64) {}
}

impl Watcher for () {}

#[derive(Clone)]
pub struct C64 {
    processor: Processor<Board>,
    waits: Waits,
    /// The handlers that are under way.
    depth: usize,
    /// Whether the last instruction leaves interrupts disabled, and for how many cycles one must have been asked for.
    is_masked: bool,
    latency: u64,
    /// The program counter and stack pointer of the last stop or hold, until the instruction there has run.
    waypoint: Option<(u16, u8)>,
    held_until: u64,
    /// A routine to run from where the program is held.
    errand: Option<u16>,
    frames_reported: u64,
}

impl C64 {
    /// A machine with a file in its random RAM. The program may write only to the stack, the vectors and the
    /// chips until [`C64::allow`] says more. `seed` decides all that is random.
    pub fn new(prg: &[u8], entry: u16, standard: Standard, chips: Chips, seed: u64) -> C64 {
        let mut noise = Noise::new(seed);
        let mut board = Board::new(standard, chips, &mut noise);
        board.ram.load(prg);
        board.ram.poke(LAST_DEVICE, &[8]);
        board.ram.allow(STACK_FLOOR..0x0200);
        board.ram.allow(NMI_VECTOR.into()..0x1_0000);
        let mut processor = Processor::new(board);
        let registers = &mut processor.core.registers;
        let [a, x, y, flags, ..] = noise.bytes();
        (registers.accumulator, registers.index_x, registers.index_y) = (a, x, y);
        registers.status = Status::from_bits_truncate(flags);
        if chips == Chips::Reset {
            registers.status.remove(Status::PS_DECIMAL_MODE);
        }
        (registers.program_counter, registers.stack_pointer.0) = (entry, 0xF6);
        C64 {
            processor,
            waits: Waits::default(),
            depth: 0,
            is_masked: true,
            latency: 0,
            waypoint: None,
            held_until: 0,
            errand: None,
            frames_reported: 0,
        }
    }

    /// Lets the program write to these addresses.
    pub fn allow(&mut self, addresses: Range<usize>) {
        self.board_mut().ram.allow(addresses);
    }

    /// Lets the program read and write all RAM.
    pub fn unguard(&mut self) {
        self.board_mut().ram.unguard();
    }

    /// Has [`C64::run`] return each time that the processor comes to an address.
    pub fn stop_at(&mut self, address: u16) {
        self.board_mut().ram.mark(address);
    }

    /// Runs to the next stop, or to the end of the picture.
    pub fn run(&mut self, watcher: &mut dyn Watcher) -> Result<Stop, Fault> {
        loop {
            if self.frames_reported < self.board().frames {
                self.frames_reported = self.board().frames;
                watcher.frame(self);
                return Ok(Stop::Frame);
            }
            if self.board().ram.is_marked(self.pc()) && self.waypoint != Some(self.place()) {
                self.waypoint = Some(self.place());
                return Ok(Stop::At(self.pc()));
            }
            let step = self.advance()?;
            watcher.step(self, step);
        }
    }

    /// Runs to the end of the picture, past any stops.
    pub fn run_frame(&mut self) -> Result<(), Fault> {
        while self.run(&mut ())? != Stop::Frame {}
        Ok(())
    }

    /// Runs one instruction, or enters an interrupt's handler.
    pub fn step(&mut self) -> Result<Step, Fault> {
        self.advance()
    }

    /// Keeps the program where it is for some cycles, while interrupts go on.
    pub fn hold(&mut self, cycles: u64) {
        (self.waypoint, self.held_until) = (Some(self.place()), self.clock().saturating_add(cycles));
    }

    /// Has the program call a routine from where it is [held](C64::hold), once no interrupt is under way.
    pub fn call_while_held(&mut self, address: u16) {
        self.errand = Some(address);
    }

    /// Where the routine that has just been called will return to.
    pub fn return_address(&self) -> u16 {
        let top = self.processor.core.registers.stack_pointer.0;
        let bytes = [1, 2].map(|above| self.peek(0x0100 + u16::from(top.wrapping_add(above))));
        u16::from_le_bytes(bytes).wrapping_add(1)
    }

    /// Returns at once from the routine that has just been called.
    pub fn skip_call(&mut self) {
        let back = self.return_address();
        let registers = &mut self.processor.core.registers;
        (registers.program_counter, registers.stack_pointer.0) =
            (back, registers.stack_pointer.0.wrapping_add(2));
        self.waypoint = None;
        self.waits.forget();
    }

    pub fn controls(&mut self) -> &mut Controls {
        &mut self.board_mut().controls
    }

    pub fn drive(&mut self) -> &mut Drive {
        &mut self.board_mut().serial.drive
    }

    /// Presses RESTORE.
    pub fn restore(&mut self) {
        self.board_mut().restore();
    }

    /// Says whether to draw pictures, from the next one on. At first none is drawn, which is quicker.
    pub fn draw_frames(&mut self, wanted: bool) {
        self.board_mut().vic.wants_frames = wanted;
    }

    /// The picture that the beam last finished, if it was drawn.
    pub fn frame(&self) -> Option<&Frame> {
        let vic = &self.board().vic;
        vic.is_frame_fresh.then_some(&vic.frame)
    }

    /// Has the SID make this many samples a second from now on, from 4,000 to 192,000.
    pub fn listen(&mut self, rate: u32) {
        let standard = self.standard();
        self.sid().listen(rate, standard);
    }

    pub fn sid(&mut self) -> &mut Sid {
        self.board_mut().sid()
    }

    /// A byte of RAM, whatever hides it from the processor.
    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.board().ram.peek(address)
    }

    pub fn poke(&mut self, address: u16, values: &[u8]) {
        self.board_mut().ram.poke(address, values);
        self.waits.forget();
    }

    /// The address of the instruction that last wrote there.
    pub fn writer(&self, address: u16) -> Option<u16> {
        self.board().ram.writer(address)
    }

    /// Reads a chip's register as the processor would, but in no time.
    pub fn read_chip(&mut self, address: u16) -> u8 {
        self.board_mut().chip(address)
    }

    /// Writes a chip's register as the processor would, but in no time.
    pub fn write_chip(&mut self, address: u16, value: u8) {
        self.board_mut().set_chip(address, value);
    }

    #[inline]
    pub fn pc(&self) -> u16 {
        self.processor.core.registers.program_counter
    }

    pub fn accumulator(&self) -> u8 {
        self.processor.core.registers.accumulator
    }

    pub fn set_accumulator(&mut self, value: u8) {
        self.processor.core.registers.accumulator = value;
    }

    pub fn index_x(&self) -> u8 {
        self.processor.core.registers.index_x
    }

    /// The cycles since power-on, with those that the VIC-II has taken.
    #[inline]
    pub fn clock(&self) -> u64 {
        self.board().clock
    }

    pub fn standard(&self) -> Standard {
        self.board().standard
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<Step, Fault> {
        let board = self.board();
        let is_irq_due = !self.is_masked && board.irq_since <= board.clock - self.latency;
        if (is_irq_due || board.is_nmi_due)
            && let Some(step) = self.interrupt()?
        {
            return Ok(step);
        }
        if self.waypoint == Some(self.place()) {
            if let Some(address) = self.errand.take() {
                self.processor.call(address);
            } else if self.clock() < self.held_until {
                return Ok(self.stand_still());
            } else {
                self.waypoint = None;
            }
        }
        self.execute()
    }

    #[inline(always)]
    fn execute(&mut self) -> Result<Step, Fault> {
        let was_disabled = self.are_interrupts_disabled();
        let (mut step, form) = self.processor.execute()?;
        self.board_mut().finish_instruction(step.cycles as u8);
        step.is_in_interrupt = self.depth > 0;
        if matches!(form.instruction, Instruction::RTI) {
            self.depth = self.depth.saturating_sub(1);
        }
        self.is_masked = if form.masks_late { was_disabled } else { self.are_interrupts_disabled() };
        // The processor looks for interrupts in an instruction's last cycle but one; a short branch, a cycle earlier.
        self.latency = if matches!(form.mode, AddressingMode::Relative) && step.cycles == 3 { 3 } else { 2 };

        self.waits.count(form);
        if form.jumps && self.pc() <= step.pc {
            let core = &mut self.processor.core;
            let has_read_chips = std::mem::take(&mut core.memory.has_read_chips);
            if let Some(lap) = self.waits.close_lap(core.registers, core.cycles, has_read_chips) {
                step.wait_loop = lap.instructions;
                step.cycles += lap.period.map_or(0, |period| self.skip_laps(period, u64::MAX));
            }
        }
        Ok(step)
    }

    /// Enters the handler that is due. The KERNAL's are taken to return at once.
    fn interrupt(&mut self) -> Result<Option<Step>, Fault> {
        let is_nmi = std::mem::take(&mut self.board_mut().is_nmi_due);
        if self.board().has_kernal() {
            return Ok(None);
        }
        let handler = self.processor.pointer(if is_nmi { NMI_VECTOR } else { IRQ_VECTOR });
        self.processor.interrupt(handler);
        let board = self.board_mut();
        if let Some(kind) = board.ram.fault.take() {
            return Err(kind.at(board.ram.pc));
        }
        board.spend(INTERRUPT_CYCLES, INTERRUPT_WRITES);
        (self.depth, self.is_masked) = (self.depth + 1, true);
        self.waits.forget();
        Ok(Some(Step { is_in_interrupt: true, ..Step::at(handler, INTERRUPT_CYCLES.into()) }))
    }

    /// Passes time as a `JMP` to itself would.
    fn stand_still(&mut self) -> Step {
        const JMP_CYCLES: u8 = 3;
        self.board_mut().spend(JMP_CYCLES, 0);
        self.latency = 2;
        let skipped = self.skip_laps(JMP_CYCLES.into(), self.held_until);
        Step { is_in_interrupt: self.depth > 0, ..Step::at(self.pc(), u32::from(JMP_CYCLES) + skipped) }
    }

    /// Passes whole laps of a wait, until an interrupt is near. Gives their cycles.
    fn skip_laps(&mut self, period: u64, limit: u64) -> u32 {
        if period > LONGEST_SKIPPED_LAP {
            return 0;
        }
        let board = self.board_mut();
        let passed = board.pass_quiet_lines(limit);
        let whole_laps = passed.next_multiple_of(period);
        board.spend((whole_laps - passed) as u8, 0);
        whole_laps as u32
    }

    #[inline(always)]
    fn are_interrupts_disabled(&self) -> bool {
        self.processor.core.registers.status.contains(Status::PS_DISABLE_INTERRUPTS)
    }

    #[inline(always)]
    fn place(&self) -> (u16, u8) {
        (self.pc(), self.processor.core.registers.stack_pointer.0)
    }

    #[inline(always)]
    fn board(&self) -> &Board {
        &self.processor.core.memory
    }

    #[inline(always)]
    fn board_mut(&mut self) -> &mut Board {
        &mut self.processor.core.memory
    }
}
