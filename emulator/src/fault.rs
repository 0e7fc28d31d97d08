//! The ways in which a program can go wrong.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    pub kind: FaultKind,
    /// The address of the instruction.
    pub pc: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A write to memory that the program has not been allowed.
    StrayWrite(u16),
    UnwrittenRead(u16),
    /// An undocumented opcode, or `BRK`.
    Opcode(u8),
    StackOverflow,
    /// A call returned, but left more or less on the stack than it found.
    UnbalancedStack,
    /// A call had not returned after this many cycles.
    TooLong(u64),
    /// Anything else that the program must not do, as the end of a sentence about the 6502.
    Contract(&'static str),
}

impl FaultKind {
    pub fn at(self, pc: u16) -> Fault {
        Fault { kind: self, pc }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the 6502, at ${:04X}, ", self.pc)?;
        match self.kind {
            FaultKind::StrayWrite(address) => {
                write!(f, "wrote to ${address:04X}, which is not its to change")
            }
            FaultKind::UnwrittenRead(address) => write!(f, "read ${address:04X}, which was never written"),
            FaultKind::Opcode(code) => write!(f, "met the opcode ${code:02X}"),
            FaultKind::StackOverflow => f.write_str("overflowed its stack"),
            FaultKind::UnbalancedStack => f.write_str("returned with its stack out of balance"),
            FaultKind::TooLong(limit) => write!(f, "was still running at the limit of {limit} cycles"),
            FaultKind::Contract(broken) => f.write_str(broken),
        }
    }
}

impl std::error::Error for Fault {}
