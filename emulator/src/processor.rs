//! The 6502 on any bus, one guarded instruction at a time.
//!
//! The mos6502 crate carries each instruction out. Decoding is done here, so that the bus learns beforehand in
//! which cycle it will be used.

use crate::opcodes::{FORMS, Form, Forms};
use crate::ram::Ram;
use crate::{Fault, FaultKind};
use mos6502::cpu::CPU;
use mos6502::instruction::{AddressingMode, Nmos6502, OpInput};
use mos6502::memory::Bus;
use mos6502::registers::Status;

pub const INTERRUPT_CYCLES: u8 = 7;
/// In the flags on the stack, the bit that marks a `BRK` and the one that is always set.
const BREAK: u8 = 0x10;
const UNUSED: u8 = 0x20;

/// An instruction that has just run, or the entry into an interrupt's handler.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step {
    pub pc: u16,
    /// The processor's own. Those of a wait that was skipped count for the instruction that closes its loop.
    pub cycles: u32,
    /// The address that it read, wrote or jumped to.
    pub operand: Option<u16>,
    /// The place in zero page of the pointer that led there.
    pub pointer: Option<u8>,
    /// The stack pointer before it ran.
    pub stack: u8,
    /// These two are known only in a whole [`C64`](crate::C64).
    pub is_in_interrupt: bool,
    /// If it closed a loop that does nothing but wait, the instructions in that loop; otherwise 0.
    pub wait_loop: u8,
}

impl Step {
    pub(crate) fn at(pc: u16, cycles: u32) -> Step {
        Step { pc, cycles, operand: None, pointer: None, stack: 0, is_in_interrupt: false, wait_loop: 0 }
    }
}

/// What a processor is wired to.
pub trait Wiring: Bus {
    fn ram(&mut self) -> &mut Ram;

    /// Says that an instruction of this many cycles is about to use its operand.
    fn announce(&mut self, _form: &Form, _cycles: u8) {}
}

#[derive(Clone)]
pub struct Processor<W: Wiring> {
    pub core: CPU<W, Nmos6502>,
    forms: &'static Forms,
}

impl<W: Wiring> Processor<W> {
    pub fn new(wiring: W) -> Processor<W> {
        Processor { core: CPU::new(wiring, Nmos6502), forms: &FORMS }
    }

    #[inline(always)]
    pub fn execute(&mut self) -> Result<(Step, &'static Form), Fault> {
        let (pc, before) = (self.core.registers.program_counter, self.core.cycles);
        self.core.memory.ram().pc = pc;
        let code = self.core.memory.get_byte(pc);
        let Some(form) = &self.forms[usize::from(code)] else {
            return Err(self.core.memory.ram().fault.take().unwrap_or(FaultKind::Opcode(code)).at(pc));
        };
        let mut step = Step { stack: self.core.registers.stack_pointer.0, ..Step::at(pc, 0) };
        let input = self.input(form, &mut step);
        self.core.memory.announce(form, form.cycles + u8::from(input.page_crossed()));
        self.core.registers.program_counter = pc.wrapping_add(form.size);
        self.core.execute_instruction((form.instruction, form.mode, input));
        if let Some(kind) = self.core.memory.ram().fault.take() {
            return Err(kind.at(pc));
        }
        step.cycles = (self.core.cycles - before) as u32;
        Ok((step, form))
    }

    /// Enters an interrupt's handler, whether or not interrupts are disabled.
    pub fn interrupt(&mut self, handler: u16) {
        let CPU { registers, memory, cycles, .. } = &mut self.core;
        let [low, high] = registers.program_counter.to_le_bytes();
        for byte in [high, low, registers.status.bits() & !BREAK | UNUSED] {
            memory.set_byte(registers.stack_pointer.to_u16(), byte);
            registers.stack_pointer.decrement();
        }
        registers.status.insert(Status::PS_DISABLE_INTERRUPTS);
        registers.program_counter = handler;
        *cycles += u64::from(INTERRUPT_CYCLES);
    }

    /// Enters a routine that will return to the instruction that was to come next.
    pub fn call(&mut self, address: u16) {
        let CPU { registers, memory, .. } = &mut self.core;
        for byte in registers.program_counter.wrapping_sub(1).to_be_bytes() {
            memory.set_byte(registers.stack_pointer.to_u16(), byte);
            registers.stack_pointer.decrement();
        }
        registers.program_counter = address;
    }

    /// A word whose second byte, as the 6502 reads it, stays within the page.
    #[inline(always)]
    pub fn pointer(&mut self, at: u16) -> u16 {
        let next = at & 0xFF00 | at.wrapping_add(1) & 0xFF;
        u16::from_le_bytes([self.core.memory.get_byte(at), self.core.memory.get_byte(next)])
    }

    /// Works out what the instruction acts on, and notes that in its step.
    #[inline(always)]
    fn input(&mut self, form: &Form, step: &mut Step) -> OpInput {
        if form.size == 1 {
            return OpInput::UseImplied;
        }
        let (x, y) = (self.core.registers.index_x, self.core.registers.index_y);
        let low = self.core.memory.get_byte(step.pc.wrapping_add(1));
        let high = if form.size == 3 { self.core.memory.get_byte(step.pc.wrapping_add(2)) } else { 0 };
        let word = u16::from_le_bytes([low, high]);
        let (base, index) = match form.mode {
            AddressingMode::Immediate => return OpInput::UseImmediate(low),
            AddressingMode::Relative => return OpInput::UseRelative(low as i8 as u16),
            AddressingMode::ZeroPageX => (low.wrapping_add(x).into(), 0),
            AddressingMode::ZeroPageY => (low.wrapping_add(y).into(), 0),
            AddressingMode::AbsoluteX => (word, x),
            AddressingMode::AbsoluteY => (word, y),
            AddressingMode::BuggyIndirect | AddressingMode::Indirect => (self.pointer(word), 0),
            AddressingMode::IndexedIndirectX => {
                step.pointer = Some(low.wrapping_add(x));
                (self.pointer(low.wrapping_add(x).into()), 0)
            }
            AddressingMode::IndirectIndexedY => {
                step.pointer = Some(low);
                (self.pointer(word), y)
            }
            _ => (word, 0),
        };
        let address = base.wrapping_add(index.into());
        step.operand = Some(address);
        // An instruction that writes always spends the cycle that a read spends only on crossing a page.
        OpInput::UseAddress { address, page_crossed: form.writes == 0 && (address ^ base) > 0xFF }
    }
}
