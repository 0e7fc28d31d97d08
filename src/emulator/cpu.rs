//! A 6502 with exact cycle counts, which stops at the first thing that a sound program never does.
//!
//! RAM and registers start random. This is the emulator's own processor, with what it takes to load an [`Image`].

use super::{Fault, FaultKind};
use crate::codegen::asm::{Image, Segment};
use std::ops::Range;

/// Over three minutes of a C64's time.
pub(super) const CYCLE_LIMIT: u64 = 200_000_000;

pub(super) type Trace<'a> = &'a mut dyn FnMut(rockfall_emulator::Step);

#[derive(Clone)]
pub struct Cpu {
    inner: rockfall_emulator::Cpu,
    /// The cycles after which a call is taken never to end. At first, over three minutes of a C64's time.
    pub cycle_limit: u64,
}

/// An instruction that has just run.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub pc: u16,
    pub cycles: u8,
    /// The address that it read, wrote or jumped to.
    pub operand: Option<u16>,
}

impl Cpu {
    /// Loads an image, which may write to all its segments but `RODATA`. `seed` decides the dirt.
    pub fn new(image: &Image, seed: u64) -> Cpu {
        let mut cpu = Cpu::with_prg(&image.prg, seed);
        writable(image).for_each(|addresses| cpu.allow(addresses));
        cpu
    }

    /// Loads a file, which may write only to the stack until [`Cpu::allow`] says more.
    pub fn with_prg(prg: &[u8], seed: u64) -> Cpu {
        Cpu { inner: rockfall_emulator::Cpu::new(prg, seed), cycle_limit: CYCLE_LIMIT }
    }

    /// Lets the program write to these addresses.
    pub fn allow(&mut self, addresses: Range<usize>) {
        self.inner.allow(addresses);
    }

    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.inner.peek(address)
    }

    pub fn poke(&mut self, address: u16, values: &[u8]) {
        self.inner.poke(address, values);
    }

    /// The address of the instruction that last wrote there.
    pub fn writer(&self, address: u16) -> Option<u16> {
        self.inner.writer(address)
    }

    pub fn pc(&self) -> u16 {
        self.inner.pc()
    }

    pub fn accumulator(&self) -> u8 {
        self.inner.accumulator()
    }

    /// All the cycles so far.
    pub fn cycles(&self) -> u64 {
        self.inner.cycles()
    }

    /// Runs a subroutine to its end, and gives its cycles, with the `RTS` but not the `JSR`.
    pub fn call(&mut self, address: u16) -> Result<u64, Fault> {
        self.enter(address, None, None);
        self.run()
    }

    /// Sets up a call, with decimal mode off. Registers that are not given are random, and so are the flags.
    pub fn enter(&mut self, address: u16, a: Option<u8>, x: Option<u8>) {
        self.inner.enter(address, a, x);
    }

    /// Whether the call that was entered has returned.
    pub fn has_returned(&self) -> bool {
        self.inner.has_returned()
    }

    /// Runs until the call returns, showing each instruction to `watch`. Gives the cycles that it took.
    pub fn finish(&mut self, mut watch: impl FnMut(Step)) -> Result<u64, Fault> {
        self.trace(&mut |step| watch(Step::of(step)))
    }

    /// [`Cpu::finish`], with all that is known of each instruction.
    pub(super) fn trace(&mut self, watch: Trace) -> Result<u64, Fault> {
        self.inner.finish(self.cycle_limit, watch).map_err(Fault::of)
    }

    /// [`Cpu::finish`], with nobody watching.
    pub(super) fn run(&mut self) -> Result<u64, Fault> {
        self.inner.finish_unwatched(self.cycle_limit).map_err(Fault::of)
    }

    /// The address of the instruction that ran last.
    pub(super) fn last_pc(&self) -> u16 {
        self.inner.last_pc()
    }

    /// Runs one instruction.
    pub fn step(&mut self) -> Result<Step, Fault> {
        self.inner.step().map(Step::of).map_err(Fault::of)
    }

    /// Enters an interrupt handler, whether or not interrupts are disabled.
    pub fn interrupt(&mut self, handler: u16) {
        self.inner.interrupt(handler);
    }

    /// A fault of the instruction that ran last.
    pub fn fault(&self, kind: FaultKind) -> Fault {
        Fault::of(self.inner.fault(kind.inner()))
    }
}

impl Step {
    #[inline]
    pub(super) fn of(step: rockfall_emulator::Step) -> Step {
        Step { pc: step.pc, cycles: step.cycles as u8, operand: step.operand }
    }
}

/// The memory that an image may change.
pub(super) fn writable(image: &Image) -> impl Iterator<Item = Range<usize>> {
    Segment::ALL
        .into_iter()
        .filter(|&segment| segment != Segment::Rodata)
        .map(|segment| image.segment(segment))
}
