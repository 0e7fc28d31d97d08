//! The 6502's memory, which knows of each byte whether it has been written and whether it may be.

use super::FaultKind;
use super::cpu::{Form, STACK};
use crate::codegen::asm::Mode;
use mos6502::instruction::OpInput;
use mos6502::memory::Bus;

pub const WRITTEN: u8 = 1;
pub const WRITABLE: u8 = 2;

#[derive(Clone, Copy)]
pub struct Byte {
    pub value: u8,
    pub flags: u8,
    pub writer: u16,
}

#[derive(Clone)]
pub struct Memory {
    pub bytes: Box<[Byte; 0x1_0000]>,
    /// The address of the running instruction.
    pub pc: u16,
    pub fault: Option<FaultKind>,
}

impl Memory {
    #[inline(always)]
    pub fn operand(&mut self, form: &Form, at: u16, x: u8, y: u8) -> OpInput {
        let (base, index) = match form.mode {
            Mode::Implied => return OpInput::UseImplied,
            Mode::Immediate => return OpInput::UseImmediate(self.get_byte(at)),
            Mode::Relative => return OpInput::UseRelative(self.get_byte(at) as i8 as u16),
            Mode::ZeroPage => (self.get_byte(at).into(), 0),
            Mode::ZeroPageX => (self.get_byte(at).wrapping_add(x).into(), 0),
            Mode::ZeroPageY => (self.get_byte(at).wrapping_add(y).into(), 0),
            Mode::Absolute => (self.word(at), 0),
            Mode::AbsoluteX => (self.word(at), x),
            Mode::AbsoluteY => (self.word(at), y),
            Mode::Indirect => {
                let vector = self.word(at);
                (self.pointer(vector), 0)
            }
            Mode::IndirectX => {
                let pointer = self.get_byte(at).wrapping_add(x);
                (self.pointer(pointer.into()), 0)
            }
            Mode::IndirectY => {
                let pointer = self.get_byte(at);
                (self.pointer(pointer.into()), y)
            }
        };
        let address = u16::wrapping_add(base, index.into());
        OpInput::UseAddress { address, page_crossed: form.page_penalty && (address ^ base) > 0xFF }
    }

    #[inline(always)]
    fn word(&mut self, at: u16) -> u16 {
        u16::from_le_bytes([self.get_byte(at), self.get_byte(at.wrapping_add(1))])
    }

    /// A word whose second byte, as the 6502 reads it, stays within the page.
    #[inline(always)]
    fn pointer(&mut self, at: u16) -> u16 {
        u16::from_le_bytes([self.get_byte(at), self.get_byte(at & 0xFF00 | at.wrapping_add(1) & 0xFF)])
    }

    #[cold]
    fn fail(&mut self, kind: FaultKind) {
        self.fault.get_or_insert(kind);
    }
}

impl Bus for Memory {
    #[inline(always)]
    fn get_byte(&mut self, address: u16) -> u8 {
        let byte = self.bytes[usize::from(address)];
        if byte.flags & WRITTEN == 0 {
            self.fail(FaultKind::UnwrittenRead(address));
        }
        byte.value
    }

    #[inline(always)]
    fn set_byte(&mut self, address: u16, value: u8) {
        let byte = &mut self.bytes[usize::from(address)];
        if byte.flags & WRITABLE != 0 {
            *byte = Byte { value, flags: WRITABLE | WRITTEN, writer: self.pc };
        } else if usize::from(address) == STACK.start - 1 {
            self.fail(FaultKind::StackOverflow);
        } else {
            self.fail(FaultKind::StrayWrite(address));
        }
    }
}
