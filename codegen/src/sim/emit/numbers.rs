//! Arithmetic, in as many bytes as the ranges of its parts call for.

use super::flow::{Exit, Fork};
use super::{Emitter, Flags, Held, asm};
use rockfall_rules::program::*;

/// A number that an instruction can name byte by byte.
#[derive(Clone, PartialEq)]
pub enum Operand {
    Const(u32),
    Memory(String, usize),
}

pub fn bytes_for(max: u32) -> usize {
    (max.max(1).ilog2() / 8 + 1).min(3) as usize
}

impl Operand {
    pub fn bytes(&self) -> usize {
        match self {
            Operand::Const(value) => bytes_for(*value),
            Operand::Memory(_, bytes) => *bytes,
        }
    }

    fn known(&self, at: usize) -> Option<u8> {
        match self {
            Operand::Const(value) => Some(value.to_le_bytes()[at]),
            Operand::Memory(_, bytes) => (at >= *bytes).then_some(0),
        }
    }

    pub fn byte(&self, at: usize) -> String {
        match (self, self.known(at)) {
            (Operand::Memory(name, _), None) if at == 0 => name.clone(),
            (Operand::Memory(name, _), None) => format!("{name}+{at}"),
            (_, byte) => format!("#{}", byte.unwrap_or(0)),
        }
    }
}

fn maths(name: &str) -> Operand {
    Operand::Memory(format!("maths_{name}"), 3)
}

impl Emitter<'_> {
    fn max(&self, number: &Num) -> u32 {
        number.max(self.world.program)
    }

    pub(super) fn variable(&mut self, var: VarId) -> Operand {
        match self.constants[var.0] {
            Some(value) => Operand::Const(value),
            None => Operand::Memory(self.var(var), self.world.program.var(var).bytes()),
        }
    }

    fn load_byte(&mut self, operand: &Operand, at: usize) {
        let byte = operand.byte(at);
        self.load(operand.known(at).map_or(Held::Memory(byte.clone()), Held::Byte), &byte);
    }

    fn store_byte(&mut self, to: &Operand, at: usize) {
        asm!(self, "sta {}", to.byte(at));
        self.registers.a.get_or_insert(Held::Memory(to.byte(at)));
    }

    pub(super) fn copy(&mut self, from: &Operand, to: &Operand) {
        for at in (0..to.bytes()).filter(|at| from.byte(*at) != to.byte(*at)) {
            self.load_byte(from, at);
            self.store_byte(to, at);
        }
    }

    pub(super) fn temporary(&mut self, bytes: usize) -> Operand {
        self.temporaries += 1;
        Operand::Memory(self.reserve(format!("number_{}", self.temporaries), bytes), bytes)
    }

    /// Works a number out, if it is more than a constant or a variable.
    fn operand(&mut self, number: &Num) -> Operand {
        match number {
            Num::Const(value) => Operand::Const(*value),
            Num::Var(var) => self.variable(*var),
            _ => {
                let result = self.temporary(bytes_for(self.max(number)));
                self.evaluate(number, &result);
                result
            }
        }
    }

    /// Works a number out into A, if it fits there and that is the quick way.
    fn evaluate_in_a(&mut self, number: &Num) -> bool {
        match number {
            _ if self.max(number) > 255 => return false,
            Num::Pick(key, table) => {
                let tables = self.look_up(key, 1, |at| *table.get(at)?);
                asm!(self, "lda {},x", tables[0]);
            }
            Num::Random(bound) => match **bound {
                Num::Const(bound) if bound.is_power_of_two() && bound >= 16 => {
                    self.uses.insert("RANDOM");
                    asm!(self, "jsr random");
                    (bound.ilog2()..8).for_each(|_| asm!(self, "lsr"));
                }
                _ if self.max(bound) > 255 => return false,
                _ => {
                    let bound = self.operand(bound);
                    self.load_byte(&bound, 0);
                    self.uses.insert("RANDOM_BELOW");
                    asm!(self, "jsr random_below");
                    self.registers.x_is_chunk = false;
                }
            },
            Num::Binary(operator @ (Operator::Multiply | Operator::Divide | Operator::Modulo), a, b)
                if let Num::Const(factor @ 1..=128) = **b
                    && factor.is_power_of_two()
                    && self.max(a) <= 255 =>
            {
                let a = self.operand(a);
                self.load_byte(&a, 0);
                match operator {
                    Operator::Modulo => asm!(self, "and #{}", factor - 1),
                    Operator::Divide => (0..factor.ilog2()).for_each(|_| asm!(self, "lsr")),
                    _ => (0..factor.ilog2()).for_each(|_| asm!(self, "asl")),
                }
            }
            _ => return false,
        }
        self.registers.lose_a();
        true
    }

    /// Stores the low bytes of a number. `to` may be one of its variables.
    pub(super) fn evaluate(&mut self, number: &Num, to: &Operand) {
        let temporaries = self.temporaries;
        match number {
            _ if self.evaluate_in_a(number) => {
                self.store_byte(to, 0);
                for at in 1..to.bytes() {
                    self.load_byte(&Operand::Const(0), at);
                    self.store_byte(to, at);
                }
            }
            Num::Const(_) | Num::Var(_) => {
                let from = self.operand(number);
                self.copy(&from, to);
            }
            Num::Pick(key, table) => {
                for (at, table) in self.look_up(key, to.bytes(), |at| *table.get(at)?).iter().enumerate() {
                    asm!(self, "lda {table},x | sta {}", to.byte(at));
                }
            }
            Num::Random(bound) => {
                let product = Num::Binary(
                    Operator::Multiply,
                    bound.clone(),
                    Box::new(Num::Random(Box::new(Num::Const(256)))),
                );
                self.evaluate(
                    &Num::Binary(Operator::Divide, Box::new(product), Box::new(Num::Const(256))),
                    to,
                );
            }
            Num::Binary(operator, a, b) => {
                let (a, b) = (self.operand(a), self.operand(b));
                self.binary(*operator, &a, &b, to);
            }
            Num::Count(places, cells) => self.count_places(places, *cells, to),
            Num::X(place) | Num::Y(place) => {
                self.find(place);
                let index = self.temporary(2);
                asm!(
                    self,
                    "lda spot | sta {} | lda spot+1 | sec | sbc #>GRID | sta {}",
                    index.byte(0),
                    index.byte(1)
                );
                self.registers.lose_a();
                let operator = if matches!(number, Num::X(_)) { Operator::Modulo } else { Operator::Divide };
                self.binary(operator, &index, &Operand::Const(self.geometry.stride as u32), to);
            }
        }
        self.temporaries = temporaries;
    }

    fn count_places(&mut self, places: &[Place], cells: CellSet, to: &Operand) {
        let total = self.temporary(1);
        self.copy(&Operand::Const(0), &total);
        for place in places {
            let (branch, counts) =
                self.test_cell(&Source::At(place.clone()), cells, self.world.all - cells, &mut None);
            let over = self.out.new_label();
            asm!(
                self,
                "{} {over} | inc {} | {over}:",
                if counts { super::flow::opposite(branch) } else { branch },
                total.byte(0)
            );
            self.registers.lose_a();
        }
        self.copy(&total, to);
    }

    /// Clears the carry if `a` is less than `b`.
    pub(super) fn subtract_to_compare(&mut self, a: &Operand, b: &Operand, low_loaded: bool) {
        for at in 0..a.bytes().max(b.bytes()) {
            if at > 0 || !low_loaded {
                self.load_byte(a, at);
            }
            asm!(self, "{} {}", if at == 0 { "cmp" } else { "sbc" }, b.byte(at));
            self.registers.flags = Flags::Unknown;
            self.registers.a.take_if(|_| at > 0);
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, a: &Operand, b: &Operand, to: &Operand) {
        let over = self.out.new_label();
        match operator {
            Operator::Add | Operator::Subtract => {
                let add = operator == Operator::Add;
                asm!(self, "{}", if add { "clc" } else { "sec" });
                for at in 0..if add { to.bytes() } else { to.bytes().max(a.bytes()).max(b.bytes()) } {
                    self.load_byte(a, at);
                    asm!(self, "{} {}", if add { "adc" } else { "sbc" }, b.byte(at));
                    self.registers.lose_a();
                    if at < to.bytes() {
                        self.store_byte(to, at);
                    }
                }
                if add {
                    return;
                }
                asm!(self, "bcs {over}");
                self.copy(&Operand::Const(0), to);
            }
            Operator::Min | Operator::Max => {
                let (a, b) = if b == to { (b, a) } else { (a, b) };
                self.subtract_to_compare(a, b, false);
                // Copying leaves the carry alone, and `b` is not `to`.
                self.copy(a, to);
                asm!(self, "{} {over}", if operator == Operator::Min { "bcc" } else { "bcs" });
                self.copy(b, to);
            }
            Operator::Multiply | Operator::Divide | Operator::Modulo => {
                let multiply = operator == Operator::Multiply;
                let (a, b) = if multiply && a.bytes() < b.bytes() { (b, a) } else { (a, b) };
                self.copy(a, &maths("a"));
                self.copy(b, &maths("b"));
                self.uses.insert(if multiply { "MULTIPLY" } else { "DIVIDE" });
                asm!(self, "jsr {}", if multiply { "multiply" } else { "divide" });
                self.registers.lose_a();
                self.registers.x_is_chunk &= multiply;
                return self.copy(&maths(if operator == Operator::Divide { "a" } else { "c" }), to);
            }
        }
        asm!(self, "{over}:");
        self.registers.lose_a();
    }

    pub(super) fn test_numbers(&mut self, comparison: Comparison, a: &Num, b: &Num, fork: &mut Fork) -> Exit {
        let early = (b.draws() && a.draws()).then(|| self.operand(a));
        let b = self.operand(b);
        let loaded = early.is_none() && self.evaluate_in_a(a);
        // With its only byte in A, the rest of it reads as zeros.
        let a = if loaded { Operand::Const(0) } else { early.unwrap_or_else(|| self.operand(a)) };
        let bytes = a.bytes().max(b.bytes());
        self.temporaries = 0;
        if !loaded {
            self.load_byte(&a, 0);
        }
        match (comparison, b.known(0)) {
            (Comparison::Equal, Some(byte)) if bytes == 1 => self.compare(byte),
            (Comparison::Less, Some(byte @ 1..)) if bytes == 1 => self.compare(byte),
            (Comparison::Less, _) => self.subtract_to_compare(&a, &b, true),
            (Comparison::Equal, _) if b == Operand::Const(0) => {
                (1..bytes).for_each(|at| asm!(self, "ora {}", a.byte(at)));
                self.registers.lose_a();
            }
            (Comparison::Equal, _) => {
                for at in 0..bytes {
                    if at > 0 {
                        self.branch(("bne", false), fork);
                        self.load_byte(&a, at);
                    }
                    asm!(self, "cmp {}", b.byte(at));
                    self.registers.flags = Flags::Unknown;
                }
            }
        }
        (if comparison == Comparison::Less { "bcc" } else { "beq" }, true)
    }

    pub(super) fn locate(&mut self, cursor: Cursor, x: &Num, y: &Num) {
        let row = match y {
            Num::Const(y) => Num::Const(y.saturating_mul(self.geometry.stride as u32) & 0xFFFF),
            _ => Num::Binary(
                Operator::Multiply,
                Box::new(Num::Const(self.geometry.stride as u32)),
                Box::new(y.clone()),
            ),
        };
        let to = Operand::Memory(self.cursor(cursor), 2);
        self.evaluate(&Num::Binary(Operator::Add, Box::new(row), Box::new(x.clone())), &to);
        self.load_byte(&to, 1);
        asm!(self, "clc | adc #>GRID | sta {}", to.byte(1));
        self.registers.lose_a();
        self.registers.spot = None;
    }
}
