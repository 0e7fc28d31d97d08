//! The ways in which a program can go wrong on the emulated 6502.

use rockfall_emulator::FaultKind as Inner;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// The address of the instruction.
    pub pc: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A write outside the program's own memory, or to its `RODATA`.
    StrayWrite(u16),
    UnwrittenRead(u16),
    /// An undocumented opcode, or `BRK`.
    Opcode(u8),
    StackOverflow,
    /// A call returned, but left more or less on the stack than it found.
    UnbalancedStack,
    /// A call had not returned after this many cycles.
    TooLong(u64),
    /// The program broke a promise of its interface.
    Contract(&'static str),
}

impl Fault {
    pub(crate) fn of(fault: rockfall_emulator::Fault) -> Fault {
        let kind = match fault.kind {
            Inner::StrayWrite(address) => FaultKind::StrayWrite(address),
            Inner::UnwrittenRead(address) => FaultKind::UnwrittenRead(address),
            Inner::Opcode(code) => FaultKind::Opcode(code),
            Inner::StackOverflow => FaultKind::StackOverflow,
            Inner::UnbalancedStack => FaultKind::UnbalancedStack,
            Inner::TooLong(limit) => FaultKind::TooLong(limit),
            Inner::Contract(broken) => FaultKind::Contract(broken),
        };
        Fault { kind, pc: fault.pc }
    }
}

impl FaultKind {
    pub(super) fn inner(self) -> Inner {
        match self {
            FaultKind::StrayWrite(address) => Inner::StrayWrite(address),
            FaultKind::UnwrittenRead(address) => Inner::UnwrittenRead(address),
            FaultKind::Opcode(code) => Inner::Opcode(code),
            FaultKind::StackOverflow => Inner::StackOverflow,
            FaultKind::UnbalancedStack => Inner::UnbalancedStack,
            FaultKind::TooLong(limit) => Inner::TooLong(limit),
            FaultKind::Contract(broken) => Inner::Contract(broken),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.kind.inner().at(self.pc).fmt(f)
    }
}

impl std::error::Error for Fault {}
