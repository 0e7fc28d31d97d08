//! Values as text for people, a line for a line. Assembled, the text gives the same bytes.

use super::{Address, Assembly, Byte, Instruction, Item, Label, Line, Operand, Value};
use std::fmt::{Display, Formatter, Result};

const INDENT: &str = "        ";
const COMMENT_COLUMN: usize = 32;

impl Display for Assembly {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.comment.is_empty() || matches!(self.item, Item::Nothing | Item::Remark) {
            write!(f, "{}{}", self.item, self.comment)
        } else {
            write!(f, "{:COMMENT_COLUMN$}{}", self.item.to_string(), self.comment)
        }
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Item::Nothing => Ok(()),
            Item::Remark => f.write_str(INDENT),
            Item::Label(label) => write!(f, "{label}:"),
            Item::Instruction(instruction) => write!(f, "{INDENT}{instruction}"),
            Item::Bytes(bytes) => {
                write!(f, "{INDENT}.byte {}", Vec::from_iter(bytes.iter().map(Byte::to_string)).join(", "))
            }
            Item::Word(address) => write!(f, "{INDENT}.word {address}"),
            Item::Reserve(bytes) => write!(f, "{INDENT}.res {bytes}"),
            Item::Align(multiple) => write!(f, "{INDENT}.align {multiple}"),
            Item::Segment(segment) => write!(f, "{INDENT}.segment \"{}\"", segment.name()),
            Item::Constant(name, Value::Number(number)) => write!(f, "{name} = {number}"),
            Item::Constant(name, Value::Address(address)) => write!(f, "{name} = {address}"),
            Item::Macro(name) => write!(f, ".macro {name}"),
            Item::EndMacro => f.write_str(".endmacro"),
            Item::Expand(name, None) => write!(f, "{INDENT}{name}"),
            Item::Expand(name, Some(argument)) => write!(f, "{INDENT}{name} {argument}"),
        }
    }
}

impl Display for Instruction {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(self.mnemonic.name())?;
        match &self.operand {
            Operand::Implied => Ok(()),
            Operand::Immediate(byte) => write!(f, " #{byte}"),
            Operand::At(address) => write!(f, " {address}"),
            Operand::AtX(address) => write!(f, " {address},x"),
            Operand::AtY(address) => write!(f, " {address},y"),
            Operand::ViaX(address) => write!(f, " ({address},x)"),
            Operand::ViaY(address) => write!(f, " ({address}),y"),
        }
    }
}

impl Display for Byte {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let (sign, address) = match self {
            Byte::Number(number) => return write!(f, "{number}"),
            Byte::Low(address) => ('<', address),
            Byte::High(address) => ('>', address),
        };
        if address.offset == 0 { write!(f, "{sign}{address}") } else { write!(f, "{sign}({address})") }
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self.offset {
            0 => write!(f, "{}", self.label),
            offset => write!(f, "{}{offset:+}", self.label),
        }
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(self.as_str())
    }
}
