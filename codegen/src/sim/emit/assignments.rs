//! Setting variables: range checks, counting by one, and routines for assignments that recur.

use super::Emitter;
use super::numbers::{Value, bytes_for};
use super::registers::Held;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::emit;
use crate::sim::facts::Facts;
use crate::sim::graph::{Node, Op};
use rockfall_rules::program::*;
use std::collections::HashMap;

impl Emitter<'_> {
    /// Notes the assignments that are long, and made in more than one place.
    pub(super) fn find_shared_sets(&mut self) {
        let mut uses = HashMap::new();
        for id in self.plan.facts.keys() {
            if let Node::Do { op: Op::Set(var, number), .. } = &self.plan.graph[*id] {
                let long = match number {
                    Num::Const(_) | Num::Var(_) => self.plan.world.program.var(*var).bytes() > 2,
                    _ => self.plan.world.program.var(*var).bytes() > 1 || step(*var, number).is_none(),
                };
                let count = uses.entry((*var, number)).or_insert(0);
                *count += 1;
                if long && *count == 2 && !takes_a_step(number) {
                    self.shared_sets.push((*var, number.clone()));
                }
            }
        }
    }

    pub(super) fn shared_set_routines(&mut self) {
        (self.out.owner, self.out.runs) = (crate::Owner::Shared, super::SELDOM);
        for (index, (var, number)) in std::mem::take(&mut self.shared_sets).iter().enumerate() {
            self.out.heading(&format!("Sets {}, for several rules.", self.plan.world.program.var(*var).name));
            self.out.label(format!("assign_{index}"));
            self.registers = Default::default();
            self.set(*var, number, &Facts::default());
            emit!(self.out, Rts);
            self.statistics.count("assignments shared as routines");
        }
    }

    pub(super) fn set(&mut self, id: VarId, number: &Num, facts: &Facts) {
        if let Some(index) = self.shared_sets.iter().position(|(var, shared)| *var == id && shared == number)
        {
            emit!(self.out, Jsr.at(format!("assign_{index}")));
            self.registers = Default::default();
            return;
        }
        let (var, to) = (self.plan.world.program.var(id), self.variable(id));
        let (low, high) = facts.range(number, self.plan.world);
        if let Num::Const(value) = number {
            self.copy(&Value::Const((*value).clamp(var.min, var.max)), &to);
        } else if let Some(up) = step(id, number) {
            let (low, high) = facts.range(&Num::Var(id), self.plan.world);
            let (end, can_be_at_end) =
                if up { (var.max, high == var.max) } else { (var.min, low == var.min) };
            self.step(&to, up, can_be_at_end.then_some(end));
        } else if let Num::Binary(Operator::Add, a, b) = number
            && bytes_for(high) > to.bytes()
            && var.min == 0
            && [a, b].iter().all(|part| bytes_for(self.max(part)) <= to.bytes())
        {
            self.add_up_to(a, b, &to, var.max);
        } else {
            let result =
                if bytes_for(high) > to.bytes() { self.temporary(bytes_for(high)) } else { to.clone() };
            self.evaluate(number, &result);
            let limits = [(Operator::Min, var.max, high > var.max), (Operator::Max, var.min, low < var.min)];
            for (operator, limit, _) in limits.into_iter().filter(|(.., needed)| *needed) {
                self.binary(operator, &result, &Value::Const(limit), &result);
            }
            self.copy(&result, &to);
        }
        self.temporaries = 0;
        // Places that count by this variable have moved.
        self.registers.spot.take_if(|place| matches!(place.step, Step::Pick(key, _) if key == id));
        self.registers
            .a
            .take_if(|held| matches!(held, Held::Cell(Source::At(Place { step: Step::Pick(..), .. }))));
    }

    /// A sum that can need a byte more than `to` has. The carry stands for that byte.
    fn add_up_to(&mut self, a: &Num, b: &Num, to: &Value, max: u32) {
        let (a, b) = (self.operand(a), self.operand(b));
        self.binary(Operator::Add, &a, &b, to);
        let (too_much, over) = (self.out.new_label(), self.out.new_label());
        if max + 1 < 1 << (8 * to.bytes()) {
            emit!(self.out, Bcs.at(&too_much));
            self.subtract_to_compare(to, &Value::Const(max + 1), false);
        }
        emit!(self.out, Bcc.at(&over));
        self.out.label(too_much);
        self.registers.lose_a();
        self.copy(&Value::Const(max), to);
        self.out.label(over);
        self.registers.lose_a();
    }

    /// Adds or takes 1, unless the variable is at its `end`.
    fn step(&mut self, var: &Value, up: bool, end: Option<u32>) {
        let over = self.out.new_label();
        match end {
            Some(end) if up || end > 0 => {
                self.subtract_to_compare(var, &Value::Const(if up { end } else { end + 1 }), false);
                emit!(self.out, if up { Bcs } else { Bcc }.at(&over));
            }
            Some(_) => {
                emit!(self.out, Lda.of(var.byte(0)));
                (1..var.bytes()).for_each(|at| emit!(self.out, Ora.of(var.byte(at))));
                emit!(self.out, Beq.at(&over));
            }
            None => self.statistics.count("range checks dropped"),
        }
        let top = var.bytes() - 1;
        if up {
            (0..top).for_each(|at| emit!(self.out, Inc.of(var.byte(at)), Bne.at(&over)));
            emit!(self.out, Inc.of(var.byte(top)));
        } else {
            // A byte is counted down only if all those below it are 0.
            let stops = Vec::from_iter((0..top).map(|_| self.out.new_label()));
            (0..top).for_each(|at| emit!(self.out, Lda.of(var.byte(at)), Bne.at(&stops[at])));
            emit!(self.out, Dec.of(var.byte(top)));
            for at in (0..top).rev() {
                self.out.label(&stops[at]);
                emit!(self.out, Dec.of(var.byte(at)));
            }
        }
        self.out.label(over);
        self.registers.lose_a();
    }
}

/// Whether an assignment adds 1 to its variable, or takes 1 from it.
fn step(var: VarId, number: &Num) -> Option<bool> {
    match number {
        Num::Binary(operator @ (Operator::Add | Operator::Subtract), a, b)
            if **a == Num::Var(var) && **b == Num::Const(1) =>
        {
            Some(*operator == Operator::Add)
        }
        _ => None,
    }
}

/// Whether it is the column or row of a place that must be found first. The rule has just found that, to see that it
/// is inside, but a shared routine could not know.
fn takes_a_step(number: &Num) -> bool {
    match number {
        Num::X(place) | Num::Y(place) => place.step != Step::Fixed(Offset::HERE),
        Num::Binary(_, a, b) => takes_a_step(a) || takes_a_step(b),
        Num::Const(_) | Num::Var(_) | Num::Pick(..) | Num::Random(_) | Num::Count(..) => false,
    }
}
