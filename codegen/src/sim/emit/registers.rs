//! Follows what the registers and flags hold, so that no load or comparison is made twice.

use super::Emitter;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, Operand, emit};
use rockfall_rules::program::{Place, Source};

/// What the registers are known to hold.
#[derive(Clone, Default, PartialEq)]
pub struct Registers {
    pub a: Option<Held>,
    pub flags: Flags,
    pub x_is_chunk: bool,
    pub spot: Option<Place>,
    /// Whether the rows above, of and below `here` have been marked as changed.
    pub marked: [bool; 3],
}

#[derive(Clone, PartialEq)]
pub enum Held {
    Byte(u8),
    Cell(Source),
    Memory(Address),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Flags {
    #[default]
    Unknown,
    /// N and Z are those of A.
    OfA,
    /// As after comparing A with this.
    Compared(u8),
}

impl Registers {
    pub fn merge(&mut self, other: &Registers) {
        self.a.take_if(|held| Some(&*held) != other.a.as_ref());
        self.spot.take_if(|place| Some(&*place) != other.spot.as_ref());
        self.flags = if self.flags == other.flags { self.flags } else { Flags::Unknown };
        self.marked = [0, 1, 2].map(|row| self.marked[row] && other.marked[row]);
        self.x_is_chunk &= other.x_is_chunk;
    }

    pub fn lose_a(&mut self) {
        (self.a, self.flags) = (None, Flags::Unknown);
    }
}

impl Emitter<'_> {
    /// Makes A hold something, unless it does.
    pub(super) fn load(&mut self, held: Held, operand: Operand) {
        if self.registers.a.as_ref() == Some(&held) {
            return self.statistics.count("loads saved by tracking registers");
        }
        emit!(self.out, Lda.of(operand));
        (self.registers.a, self.registers.flags) = (Some(held), Flags::OfA);
    }

    /// Sets the flags as comparing A with a byte does; for 0, only Z.
    pub(super) fn compare(&mut self, byte: u8) {
        if self.registers.flags != Flags::Compared(byte) && (byte != 0 || self.registers.flags != Flags::OfA)
        {
            emit!(self.out, Cmp.byte(byte));
            self.registers.flags = Flags::Compared(byte);
        }
    }
}
