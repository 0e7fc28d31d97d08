//! An instruction as a value: `Lda.at("chunk")`, `Sta.via_y(pointer)`, `Cmp.byte(4)`, `Bne.at(&label)`.

use super::Mnemonic::{self, *};
use crate::asm::{Mode, Opcode};
use std::rc::Rc;

/// A name in the one namespace that the compiler's code shares with the runtime's files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(Rc<str>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub label: Label,
    pub offset: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Byte {
    Number(u8),
    Low(Address),
    High(Address),
}

/// The linker chooses between zero page and absolute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// None, or the accumulator.
    Implied,
    Immediate(Byte),
    /// Memory, or the target of a jump or branch.
    At(Address),
    AtX(Address),
    AtY(Address),
    /// `(address,x)`
    ViaX(Address),
    /// `(address),y`
    ViaY(Address),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub mnemonic: Mnemonic,
    pub operand: Operand,
}

/// What a branch tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Zero,
    NotZero,
    Carry,
    NoCarry,
    Minus,
    Plus,
}

impl Label {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn plus(&self, offset: i32) -> Address {
        Address { label: self.clone(), offset }
    }
}

impl Address {
    pub fn new(label: impl Into<Label>, offset: i32) -> Address {
        Address { label: label.into(), offset }
    }
}

impl From<&str> for Label {
    fn from(name: &str) -> Label {
        Label(name.into())
    }
}

impl From<String> for Label {
    fn from(name: String) -> Label {
        Label(name.into())
    }
}

impl From<&Label> for Label {
    fn from(label: &Label) -> Label {
        label.clone()
    }
}

impl<T: Into<Label>> From<T> for Address {
    fn from(label: T) -> Address {
        Address::new(label, 0)
    }
}

impl Operand {
    /// The address that it names, if it reaches memory.
    pub fn address(&self) -> Option<&Address> {
        use Operand::*;
        match self {
            Implied | Immediate(_) => None,
            At(address) | AtX(address) | AtY(address) | ViaX(address) | ViaY(address) => Some(address),
        }
    }

    /// The label that it mentions in any way.
    pub fn label(&self) -> Option<&Label> {
        match self {
            Operand::Immediate(byte) => byte.label(),
            operand => operand.address().map(|address| &address.label),
        }
    }
}

impl Byte {
    pub fn label(&self) -> Option<&Label> {
        match self {
            Byte::Number(_) => None,
            Byte::Low(address) | Byte::High(address) => Some(&address.label),
        }
    }
}

impl Mnemonic {
    pub fn of(self, operand: Operand) -> Instruction {
        Instruction { mnemonic: self, operand }
    }

    pub fn byte(self, byte: u8) -> Instruction {
        self.of(Operand::Immediate(Byte::Number(byte)))
    }

    pub fn low(self, address: impl Into<Address>) -> Instruction {
        self.of(Operand::Immediate(Byte::Low(address.into())))
    }

    pub fn high(self, address: impl Into<Address>) -> Instruction {
        self.of(Operand::Immediate(Byte::High(address.into())))
    }

    pub fn at(self, address: impl Into<Address>) -> Instruction {
        self.of(Operand::At(address.into()))
    }

    /// The byte after the one at a label: the high byte of a pointer.
    pub fn at_high(self, label: impl Into<Label>) -> Instruction {
        self.at(Address::new(label, 1))
    }

    pub fn at_x(self, address: impl Into<Address>) -> Instruction {
        self.of(Operand::AtX(address.into()))
    }

    pub fn at_y(self, address: impl Into<Address>) -> Instruction {
        self.of(Operand::AtY(address.into()))
    }

    pub fn via_x(self, address: impl Into<Address>) -> Instruction {
        self.of(Operand::ViaX(address.into()))
    }

    pub fn via_y(self, address: impl Into<Address>) -> Instruction {
        self.of(Operand::ViaY(address.into()))
    }
}

impl From<Mnemonic> for Instruction {
    fn from(mnemonic: Mnemonic) -> Instruction {
        mnemonic.of(Operand::Implied)
    }
}

impl Instruction {
    /// The opcodes that it can become, the shorter first.
    pub fn forms(&self) -> impl Iterator<Item = Opcode> + use<> {
        let modes: &[Mode] = match self.operand {
            Operand::Implied => &[Mode::Implied],
            Operand::Immediate(_) => &[Mode::Immediate],
            Operand::At(_) => &[Mode::ZeroPage, Mode::Absolute, Mode::Relative],
            Operand::AtX(_) => &[Mode::ZeroPageX, Mode::AbsoluteX],
            Operand::AtY(_) => &[Mode::ZeroPageY, Mode::AbsoluteY],
            Operand::ViaX(_) => &[Mode::IndirectX],
            Operand::ViaY(_) => &[Mode::IndirectY],
        };
        let mnemonic = self.mnemonic;
        modes.iter().filter_map(move |mode| mnemonic.with(*mode))
    }
}

impl Condition {
    const ALL: [Condition; 6] = {
        use Condition::*;
        [Zero, NotZero, Carry, NoCarry, Minus, Plus]
    };

    pub fn opposite(self) -> Condition {
        match self {
            Condition::Zero => Condition::NotZero,
            Condition::NotZero => Condition::Zero,
            Condition::Carry => Condition::NoCarry,
            Condition::NoCarry => Condition::Carry,
            Condition::Minus => Condition::Plus,
            Condition::Plus => Condition::Minus,
        }
    }

    /// The branch that is taken if it holds.
    pub fn branch(self) -> Mnemonic {
        match self {
            Condition::Zero => Beq,
            Condition::NotZero => Bne,
            Condition::Carry => Bcs,
            Condition::NoCarry => Bcc,
            Condition::Minus => Bmi,
            Condition::Plus => Bpl,
        }
    }

    pub fn of_branch(branch: Mnemonic) -> Option<Condition> {
        Condition::ALL.into_iter().find(|condition| condition.branch() == branch)
    }
}
