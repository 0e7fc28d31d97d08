//! Arithmetic, in as many bytes as the ranges of its parts call for.

use super::Emitter;
use super::flow::{Exit, Fork};
use super::needs::Routine;
use super::registers::{Flags, Held};
use crate::asm::code::Condition::*;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Byte, Label, Operand, emit};
use crate::changes::Room;
use crate::sim::graph::counted;
use rockfall_rules::program::*;

/// A number that an instruction can name byte by byte.
#[derive(Clone, PartialEq)]
pub enum Value {
    Const(u32),
    Memory(Label, usize),
}

pub fn bytes_for(max: u32) -> usize {
    (max.max(1).ilog2() / 8 + 1).min(3) as usize
}

impl Value {
    pub fn bytes(&self) -> usize {
        match self {
            Value::Const(value) => bytes_for(*value),
            Value::Memory(_, bytes) => *bytes,
        }
    }

    fn known(&self, at: usize) -> Option<u8> {
        match self {
            Value::Const(value) => Some(value.to_le_bytes()[at]),
            Value::Memory(_, bytes) => (at >= *bytes).then_some(0),
        }
    }

    pub fn byte(&self, at: usize) -> Operand {
        match self {
            Value::Memory(name, bytes) if at < *bytes => Operand::At(name.plus(at as i32)),
            Value::Memory(..) | Value::Const(_) => {
                Operand::Immediate(Byte::Number(self.known(at).unwrap_or(0)))
            }
        }
    }
}

fn maths(name: &str, bytes: usize) -> Value {
    Value::Memory(format!("maths_{name}").into(), bytes)
}

impl Emitter<'_> {
    pub(super) fn max(&self, number: &Num) -> u32 {
        self.plan.world.max(number)
    }

    pub(super) fn variable(&mut self, var: VarId) -> Value {
        self.needs.value(self.plan.world, var)
    }

    pub(super) fn load_byte(&mut self, value: &Value, at: usize) {
        let operand = value.byte(at);
        let held = match operand.address() {
            Some(address) => Held::Memory(address.clone()),
            None => Held::Byte(value.known(at).unwrap_or(0)),
        };
        self.load(held, operand);
    }

    pub(super) fn store_byte(&mut self, to: &Value, at: usize) {
        emit!(self.out, Sta.of(to.byte(at)));
        if self.registers.a.is_none() {
            self.registers.a = to.byte(at).address().cloned().map(Held::Memory);
        }
    }

    pub(super) fn copy(&mut self, from: &Value, to: &Value) {
        for at in (0..to.bytes()).filter(|at| from.byte(*at) != to.byte(*at)) {
            self.load_byte(from, at);
            self.store_byte(to, at);
        }
    }

    pub(super) fn temporary(&mut self, bytes: usize) -> Value {
        self.temporaries += 1;
        Value::Memory(self.needs.reserve(format!("number_{}", self.temporaries), bytes), bytes)
    }

    /// Works a number out, if it is more than a constant or a variable.
    pub(super) fn operand(&mut self, number: &Num) -> Value {
        match number {
            Num::Const(value) => Value::Const(*value),
            Num::Var(var) => match self.variable(*var) {
                Value::Memory(name, bytes) => Value::Memory(name, bytes.min(bytes_for(self.max(number)))),
                constant => constant,
            },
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
            _ if let Some(terms) = counted(number) => self.count_places(&terms),
            Num::X(place) | Num::Y(place) if self.has_coordinate_tables() => {
                self.coordinate(place, matches!(number, Num::Y(_)))
            }
            Num::Pick(key, table) => {
                let tables = self.look_up(key, 1, |at| *table.get(at)?);
                emit!(self.out, Lda.at_x(&tables[0]));
            }
            Num::Random(bound) => match **bound {
                Num::Const(bound) if bound.is_power_of_two() && bound >= 16 => {
                    emit!(self.out, Jsr.at(self.needs.routine(Routine::Random)));
                    (bound.ilog2()..8).for_each(|_| emit!(self.out, Lsr));
                }
                _ if self.max(bound) > 255 => return false,
                _ => {
                    let bound = self.operand(bound);
                    self.load_byte(&bound, 0);
                    emit!(self.out, Jsr.at(self.needs.routine(Routine::RandomBelow)));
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
                    Operator::Modulo => emit!(self.out, And.byte(factor as u8 - 1)),
                    Operator::Divide => (0..factor.ilog2()).for_each(|_| emit!(self.out, Lsr)),
                    _ => (0..factor.ilog2()).for_each(|_| emit!(self.out, Asl)),
                }
            }
            Num::Binary(operator @ (Operator::Multiply | Operator::Divide | Operator::Modulo), a, b)
                if let Num::Const(factor) = **b
                    && self.is_worth_a_table(a) =>
            {
                let results = (0..=self.max(a)).map(|at| (at as usize, operator.apply(at, factor) as u8));
                let (table, a) = (self.needs.tables.add(results.collect()), self.operand(a));
                emit!(self.out, Ldx.of(a.byte(0)), Lda.at_x(table));
                self.registers.x_is_chunk = false;
            }
            _ => return false,
        }
        self.registers.lose_a();
        true
    }

    /// Whether to look up a function of this number, at a byte for each value. With three layers, each `.x` is one.
    fn is_worth_a_table(&self, number: &Num) -> bool {
        let most = if let Num::X(_) = number { 255 } else { 63 };
        self.plan.world.room != Room::Tight && self.max(number) <= most
    }

    /// Stores the low bytes of a number. `to` may be one of its variables.
    pub(super) fn evaluate(&mut self, number: &Num, to: &Value) {
        let temporaries = self.temporaries;
        match number {
            _ if self.evaluate_in_a(number) => {
                self.store_byte(to, 0);
                for at in 1..to.bytes() {
                    self.load_byte(&Value::Const(0), at);
                    self.store_byte(to, at);
                }
            }
            Num::Const(_) | Num::Var(_) => {
                let from = self.operand(number);
                self.copy(&from, to);
            }
            Num::Pick(key, table) => {
                for (at, table) in self.look_up(key, to.bytes(), |at| *table.get(at)?).iter().enumerate() {
                    emit!(self.out, Lda.at_x(table), Sta.of(to.byte(at)));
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
            Num::Count(..) => unreachable!("a count has at most 255 places"),
            Num::X(place) | Num::Y(place) => self.long_coordinate(place, matches!(number, Num::Y(_)), to),
        }
        self.temporaries = temporaries;
    }

    /// Clears the carry if `a` is less than `b`.
    pub(super) fn subtract_to_compare(&mut self, a: &Value, b: &Value, low_loaded: bool) {
        for at in 0..a.bytes().max(b.bytes()) {
            if at > 0 || !low_loaded {
                self.load_byte(a, at);
            }
            emit!(self.out, if at == 0 { Cmp } else { Sbc }.of(b.byte(at)));
            self.registers.flags = Flags::Unknown;
            if at > 0 {
                self.registers.a = None;
            }
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, a: &Value, b: &Value, to: &Value) {
        let over = self.out.new_label();
        match operator {
            Operator::Add | Operator::Subtract => {
                let add = operator == Operator::Add;
                emit!(self.out, if add { Clc } else { Sec });
                for at in 0..if add { to.bytes() } else { to.bytes().max(a.bytes()).max(b.bytes()) } {
                    self.load_byte(a, at);
                    emit!(self.out, if add { Adc } else { Sbc }.of(b.byte(at)));
                    self.registers.lose_a();
                    if at < to.bytes() {
                        self.store_byte(to, at);
                    }
                }
                if add {
                    return;
                }
                emit!(self.out, Bcs.at(&over));
                self.copy(&Value::Const(0), to);
            }
            Operator::Min | Operator::Max => {
                let (a, b) = if b == to { (b, a) } else { (a, b) };
                self.subtract_to_compare(a, b, false);
                // Copying leaves the carry alone, and `b` is not `to`.
                self.copy(a, to);
                emit!(self.out, if operator == Operator::Min { Bcc } else { Bcs }.at(&over));
                self.copy(b, to);
            }
            Operator::Multiply if matches!((a, b), (Value::Const(_), Value::Memory(..))) => {
                return self.binary(operator, b, a, to);
            }
            Operator::Multiply | Operator::Divide | Operator::Modulo
                if let Value::Const(factor @ (2 | 4 | 8 | 16 | 256)) = *b =>
            {
                return self.by_power_of_two(operator, a, factor, to);
            }
            Operator::Divide | Operator::Modulo if a.bytes() <= 2 && b.bytes() == 1 => {
                self.copy(a, &maths("a", 2));
                self.copy(b, &maths("b", 1));
                emit!(self.out, Jsr.at(self.needs.routine(Routine::DivideShort)));
                self.registers.lose_a();
                self.registers.x_is_chunk = false;
                return self
                    .copy(&if operator == Operator::Divide { maths("a", 2) } else { maths("c", 1) }, to);
            }
            Operator::Multiply | Operator::Divide | Operator::Modulo => {
                let multiply = operator == Operator::Multiply;
                let (a, b) = if multiply && a.bytes() < b.bytes() { (b, a) } else { (a, b) };
                self.copy(a, &maths("a", 3));
                self.copy(b, &maths("b", 3));
                let routine = if multiply { Routine::Multiply } else { Routine::Divide };
                emit!(self.out, Jsr.at(self.needs.routine(routine)));
                self.registers.lose_a();
                self.registers.x_is_chunk &= multiply;
                return self.copy(&maths(if operator == Operator::Divide { "a" } else { "c" }, 3), to);
            }
        }
        self.out.label(over);
        self.registers.lose_a();
    }

    /// Multiplies, divides or takes a remainder by shifting or masking. `factor` is at most 256.
    fn by_power_of_two(&mut self, operator: Operator, a: &Value, factor: u32, to: &Value) {
        let (bytes, bits) = (factor.ilog2() as usize / 8, factor.ilog2() % 8);
        let is_division = operator == Operator::Divide;
        let work = self.temporary(if is_division { a.bytes() } else { to.bytes() });
        for at in 0..work.bytes() {
            let from = match operator {
                Operator::Divide => Some(at + bytes),
                Operator::Modulo => (at == 0).then_some(0),
                _ => at.checked_sub(bytes),
            };
            match from {
                Some(from) => self.load_byte(a, from),
                None => self.load_byte(&Value::Const(0), 0),
            }
            if operator == Operator::Modulo && at == 0 {
                emit!(self.out, And.byte((factor - 1) as u8));
                self.registers.lose_a();
            }
            self.store_byte(&work, at);
        }
        let mut order = Vec::from_iter(0..work.bytes());
        if is_division {
            order.reverse();
        }
        let (first, others) = if is_division { (Lsr, Ror) } else { (Asl, Rol) };
        for _ in (0..bits).filter(|_| operator != Operator::Modulo) {
            emit!(self.out, first.of(work.byte(order[0])));
            order[1..].iter().for_each(|at| emit!(self.out, others.of(work.byte(*at))));
        }
        self.registers.lose_a();
        self.copy(&work, to);
    }

    pub(super) fn test_numbers(&mut self, comparison: Comparison, a: &Num, b: &Num, fork: &mut Fork) -> Exit {
        let early = (b.draws() && a.draws()).then(|| self.operand(a));
        let b = self.operand(b);
        let loaded = early.is_none() && self.evaluate_in_a(a);
        // With its only byte in A, the rest of it reads as zeros.
        let a = if loaded { Value::Const(0) } else { early.unwrap_or_else(|| self.operand(a)) };
        let bytes = a.bytes().max(b.bytes());
        self.temporaries = 0;
        if !loaded {
            self.load_byte(&a, 0);
        }
        match (comparison, b.known(0)) {
            (Comparison::Equal, Some(byte)) if bytes == 1 => self.compare(byte),
            (Comparison::Less, Some(byte @ 1..)) if bytes == 1 => self.compare(byte),
            (Comparison::Less, _) => self.subtract_to_compare(&a, &b, true),
            (Comparison::Equal, _) if b == Value::Const(0) => {
                (1..bytes).for_each(|at| emit!(self.out, Ora.of(a.byte(at))));
                self.registers.lose_a();
            }
            (Comparison::Equal, _) => {
                for at in 0..bytes {
                    if at > 0 {
                        self.branch((NotZero, false), fork);
                        self.load_byte(&a, at);
                    }
                    emit!(self.out, Cmp.of(b.byte(at)));
                    self.registers.flags = Flags::Unknown;
                }
            }
        }
        (if comparison == Comparison::Less { NoCarry } else { Zero }, true)
    }
}
