//! Takes the compiler's lines into a unit. They are values already, so nothing is parsed.

use super::{Expander, Fault, Macro};
use crate::asm::code::{Address, Byte, Instruction, Item, Line, Operand, Value};
use crate::asm::error::At;
use crate::asm::expr::{Expr, ExprId};
use crate::asm::lex::Token;
use crate::asm::unit::{Datum, Definition, Kind, Scope};

impl<'a> Expander<'a, '_> {
    /// Defines the constants ahead of time, so that any source's conditions can use them.
    pub(super) fn announce_values(&mut self, lines: &'a [Line], first: At) -> Result<(), Fault> {
        for (line, number) in lines.iter().zip(first.line..) {
            let (Item::Constant(name, value), at) = (&line.item, At { line: number, ..first }) else {
                continue;
            };
            let value = match value {
                Value::Number(number) => self.literal(*number),
                Value::Address(address) => self.address(address),
            };
            let defined = self.define(name.as_str(), Scope::Global, Definition::Constant(value), at);
            defined.map_err(|message| (at, message))?;
        }
        Ok(())
    }

    pub(super) fn lines(&mut self, lines: &'a [Line], first: At) -> Result<(), Fault> {
        let mut index = 0;
        while let Some(line) = lines.get(index) {
            let at = At { line: first.line + index as u32, ..first };
            let here = |message| (at, message);
            index += 1;
            let kind = match &line.item {
                Item::Nothing | Item::Remark | Item::EndMacro => Kind::Nothing,
                Item::Label(label) => self.label(label.as_str(), 0, at).map_err(here)?,
                Item::Instruction(instruction) => self.instruction(instruction).map_err(here)?,
                Item::Bytes(bytes) => {
                    Kind::Bytes(bytes.iter().map(|byte| Datum::Byte(self.byte(byte))).collect())
                }
                Item::Word(address) => Kind::Words(vec![self.address(address)]),
                Item::Reserve(bytes) => self.space(*bytes, false),
                Item::Align(multiple) => self.space(*multiple, true),
                Item::Segment(segment) => {
                    self.segment = *segment;
                    Kind::Nothing
                }
                Item::Constant(name, _) => {
                    let id = self.unit.intern(name.as_str(), Scope::Global);
                    let Definition::Constant(value) = self.unit.symbols[id].definition else { continue };
                    Kind::Constant(id, value)
                }
                Item::Macro(name) => {
                    let length = lines[index..].iter().take_while(|line| line.item != Item::EndMacro).count();
                    let body = Macro::Values(&lines[index..index + length], At { line: at.line + 1, ..at });
                    self.add_macro(name, body).map_err(here)?;
                    index += length + 1;
                    continue;
                }
                Item::Expand(name, argument) => {
                    let argument = argument.as_ref().map(|label| Token::Name(label.as_str(), 0));
                    self.call(name, argument.as_slice(), at)?;
                    continue;
                }
            };
            self.push(kind, at, &line.comment)?;
        }
        Ok(())
    }

    fn instruction(&mut self, instruction: &'a Instruction) -> Result<Kind<'a>, String> {
        let operand = match &instruction.operand {
            Operand::Immediate(byte) => Some(self.byte(byte)),
            operand => operand.address().map(|address| self.address(address)),
        };
        let mut forms = instruction.forms();
        let opcode = forms.next().ok_or("the instruction has no such addressing mode")?;
        Ok(Kind::Instruction { opcode, long: forms.next(), operand })
    }

    fn space(&mut self, count: usize, align: bool) -> Kind<'a> {
        Kind::Space { count: self.literal(count as i64), align, fill: None }
    }

    fn literal(&mut self, number: i64) -> ExprId {
        self.unit.add(Expr::Number(number, ""))
    }

    fn address(&mut self, address: &'a Address) -> ExprId {
        let symbol = self.unit.intern(address.label.as_str(), Scope::Global);
        let label = self.unit.add(Expr::Symbol(symbol));
        if address.offset == 0 {
            return label;
        }
        let distance = self.literal(address.offset.abs().into());
        self.unit.add(Expr::Binary(if address.offset < 0 { "-" } else { "+" }, label, distance))
    }

    fn byte(&mut self, byte: &'a Byte) -> ExprId {
        let (sign, address) = match byte {
            Byte::Number(number) => return self.literal((*number).into()),
            Byte::Low(address) => ("<", address),
            Byte::High(address) => (">", address),
        };
        let mut whole = self.address(address);
        if address.offset != 0 {
            whole = self.unit.add(Expr::Brackets(whole));
        }
        self.unit.add(Expr::Unary(sign, whole))
    }
}
