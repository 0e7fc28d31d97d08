//! 64 KB that know of each byte whether it has been written, by whom, and whether it may be.

use crate::{FaultKind, Noise};
use std::ops::Range;

const WRITTEN: u8 = 1;
const WRITABLE: u8 = 2;
const MARKED: u8 = 4;

/// The stack may grow down to here.
pub const STACK_FLOOR: usize = 0x0130;

#[derive(Clone, Copy)]
struct Byte {
    value: u8,
    flags: u8,
    writer: u16,
}

#[derive(Clone)]
pub struct Ram {
    bytes: Box<[Byte; 0x1_0000]>,
    /// The address of the running instruction.
    pub pc: u16,
    /// The first thing that it did wrong.
    pub fault: Option<FaultKind>,
}

impl Ram {
    pub fn dirty(noise: &mut Noise) -> Ram {
        let mut bytes = vec![Byte { value: 0, flags: 0, writer: 0 }; 0x1_0000];
        for chunk in bytes.chunks_mut(8) {
            chunk.iter_mut().zip(noise.bytes()).for_each(|(byte, dirt)| byte.value = dirt);
        }
        let bytes = bytes.try_into().unwrap_or_else(|_| unreachable!("it has 65,536 bytes"));
        Ram { bytes, pc: 0, fault: None }
    }

    /// Puts a file where its first two bytes say.
    pub fn load(&mut self, prg: &[u8]) {
        if let [low, high, content @ ..] = prg {
            self.poke(u16::from_le_bytes([*low, *high]), content);
        }
    }

    pub fn allow(&mut self, addresses: Range<usize>) {
        self.bytes[addresses].iter_mut().for_each(|byte| byte.flags |= WRITABLE);
    }

    /// Lets the program read and write anything.
    pub fn unguard(&mut self) {
        self.bytes.iter_mut().for_each(|byte| byte.flags |= WRITABLE | WRITTEN);
    }

    pub fn mark(&mut self, address: u16) {
        self.bytes[usize::from(address)].flags |= MARKED;
    }

    #[inline]
    pub fn is_marked(&self, address: u16) -> bool {
        self.bytes[usize::from(address)].flags & MARKED != 0
    }

    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)].value
    }

    pub fn poke(&mut self, address: u16, values: &[u8]) {
        for (byte, &value) in self.bytes[usize::from(address)..].iter_mut().zip(values) {
            *byte = Byte { value, flags: byte.flags | WRITTEN, writer: 0 };
        }
    }

    pub fn writer(&self, address: u16) -> Option<u16> {
        Some(self.bytes[usize::from(address)].writer).filter(|&pc| pc != 0)
    }

    /// A read by the program.
    #[inline(always)]
    pub fn read(&mut self, address: u16) -> u8 {
        let byte = self.bytes[usize::from(address)];
        if byte.flags & WRITTEN == 0 {
            self.fail(FaultKind::UnwrittenRead(address));
        }
        byte.value
    }

    /// A write by the program.
    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        let byte = &mut self.bytes[usize::from(address)];
        if byte.flags & WRITABLE != 0 {
            *byte = Byte { value, flags: byte.flags | WRITTEN, writer: self.pc };
        } else if usize::from(address) == STACK_FLOOR - 1 {
            self.fail(FaultKind::StackOverflow);
        } else {
            self.fail(FaultKind::StrayWrite(address));
        }
    }

    #[cold]
    pub fn fail(&mut self, kind: FaultKind) {
        self.fault.get_or_insert(kind);
    }
}
