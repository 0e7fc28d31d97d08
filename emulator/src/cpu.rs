//! A 6502 with RAM and nothing else, for calling routines and counting their cycles exactly.

use crate::processor::{Processor, Wiring};
use crate::ram::{Ram, STACK_FLOOR};
use crate::{Fault, FaultKind, Noise, Step};
use mos6502::memory::Bus;
use mos6502::registers::Status;
use std::ops::Range;

/// A call may use this much of the stack. The rest is left for its caller and for interrupts.
const STACK: Range<usize> = STACK_FLOOR..0x01F0;
/// Where a call returns to. It is the processor's port, so no code can be there.
const RETURN: u16 = 0x0001;

#[derive(Clone)]
pub struct Cpu {
    processor: Processor<Ram>,
    noise: Noise,
}

impl Cpu {
    /// Loads a file, which may write only to the stack until [`Cpu::allow`] says more. `seed` decides the dirt.
    pub fn new(prg: &[u8], seed: u64) -> Cpu {
        let mut noise = Noise::new(seed);
        let mut ram = Ram::dirty(&mut noise);
        ram.allow(STACK);
        ram.load(prg);
        Cpu { processor: Processor::new(ram), noise }
    }

    /// Lets the program write to these addresses.
    pub fn allow(&mut self, addresses: Range<usize>) {
        self.processor.core.memory.allow(addresses);
    }

    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.processor.core.memory.peek(address)
    }

    pub fn poke(&mut self, address: u16, values: &[u8]) {
        self.processor.core.memory.poke(address, values);
    }

    /// The address of the instruction that last wrote there.
    pub fn writer(&self, address: u16) -> Option<u16> {
        self.processor.core.memory.writer(address)
    }

    #[inline]
    pub fn pc(&self) -> u16 {
        self.processor.core.registers.program_counter
    }

    /// The address of the instruction that ran last.
    pub fn last_pc(&self) -> u16 {
        self.processor.core.memory.pc
    }

    pub fn accumulator(&self) -> u8 {
        self.processor.core.registers.accumulator
    }

    /// All the cycles so far.
    #[inline]
    pub fn cycles(&self) -> u64 {
        self.processor.core.cycles
    }

    /// Sets up a call, with decimal mode off. Registers that are not given are random, and so are the flags.
    pub fn enter(&mut self, address: u16, a: Option<u8>, x: Option<u8>) {
        let dirt = self.noise.bytes();
        self.poke(STACK.end as u16 - 2, &(RETURN - 1).to_le_bytes());
        let registers = &mut self.processor.core.registers;
        registers.accumulator = a.unwrap_or(dirt[0]);
        registers.index_x = x.unwrap_or(dirt[1]);
        registers.index_y = dirt[2];
        registers.status = Status::from_bits_truncate(dirt[3]) - Status::PS_DECIMAL_MODE;
        registers.stack_pointer.0 = (STACK.end - 3) as u8;
        registers.program_counter = address;
    }

    /// Whether the call that was entered has returned.
    #[inline]
    pub fn has_returned(&self) -> bool {
        self.pc() == RETURN
    }

    /// Runs until the call returns, showing each instruction to `watch`. Gives the cycles that it took, with the
    /// `RTS` but not the `JSR`. After `limit` cycles, it is taken never to end.
    pub fn finish(&mut self, limit: u64, watch: &mut dyn FnMut(Step)) -> Result<u64, Fault> {
        self.finish_with(limit, watch)
    }

    /// The same with nobody watching, which is quicker.
    pub fn finish_unwatched(&mut self, limit: u64) -> Result<u64, Fault> {
        self.finish_with(limit, |_| ())
    }

    fn finish_with(&mut self, limit: u64, mut watch: impl FnMut(Step)) -> Result<u64, Fault> {
        let start = self.cycles();
        while !self.has_returned() {
            watch(self.processor.execute()?.0);
            if self.cycles() - start > limit {
                return Err(self.fault(FaultKind::TooLong(limit)));
            }
        }
        if self.processor.core.registers.stack_pointer.0 != (STACK.end - 1) as u8 {
            return Err(self.fault(FaultKind::UnbalancedStack));
        }
        Ok(self.cycles() - start)
    }

    /// Runs one instruction.
    pub fn step(&mut self) -> Result<Step, Fault> {
        Ok(self.processor.execute()?.0)
    }

    /// Enters an interrupt's handler, whether or not interrupts are disabled.
    pub fn interrupt(&mut self, handler: u16) {
        self.processor.interrupt(handler);
    }

    /// A fault of the instruction that ran last.
    pub fn fault(&self, kind: FaultKind) -> Fault {
        kind.at(self.last_pc())
    }
}

impl Bus for Ram {
    #[inline(always)]
    fn get_byte(&mut self, address: u16) -> u8 {
        self.read(address)
    }

    #[inline(always)]
    fn set_byte(&mut self, address: u16, value: u8) {
        self.write(address, value);
    }
}

impl Wiring for Ram {
    #[inline(always)]
    fn ram(&mut self) -> &mut Ram {
        self
    }
}
