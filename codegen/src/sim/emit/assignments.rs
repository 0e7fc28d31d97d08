//! Setting variables: range checks, counting by one, and routines for assignments that recur.

use super::numbers::{Operand, bytes_for};
use super::{Emitter, Held, asm};
use crate::sim::facts::Facts;
use crate::sim::graph::{Node, Op};
use rockfall_rules::program::*;
use std::collections::HashMap;

impl Emitter<'_> {
    /// Notes the assignments that are long, and made in more than one place.
    pub(super) fn find_shared_sets(&mut self) {
        let mut uses = HashMap::new();
        for id in self.facts.keys() {
            if let Node::Do { op: Op::Set(var, number), .. } = &self.graph[*id] {
                let long = match number {
                    Num::Const(_) | Num::Var(_) => self.world.program.var(*var).bytes() > 2,
                    _ => self.world.program.var(*var).bytes() > 1 || step(*var, number).is_none(),
                };
                let count = uses.entry((*var, number)).or_insert(0);
                *count += 1;
                self.shared_sets.extend((long && *count == 2).then(|| (*var, number.clone())));
            }
        }
    }

    pub(super) fn shared_set_routines(&mut self) {
        self.out.owner = crate::Owner::Shared;
        for (index, (var, number)) in std::mem::take(&mut self.shared_sets).iter().enumerate() {
            self.out.comment(&format!("Sets {}, for several rules.", self.world.program.var(*var).name));
            asm!(self, "assign_{index}:");
            self.registers = Default::default();
            self.set(*var, number, &Facts::default());
            asm!(self, "rts");
            self.count("assignments shared as routines");
        }
    }

    pub(super) fn set(&mut self, id: VarId, number: &Num, facts: &Facts) {
        if let Some(index) = self.shared_sets.iter().position(|(var, shared)| *var == id && shared == number)
        {
            asm!(self, "jsr assign_{index}");
            self.registers = Default::default();
            return;
        }
        let (var, to) = (self.world.program.var(id), self.variable(id));
        let (low, high) = facts.range(number, &self.world);
        if let Num::Const(value) = number {
            self.copy(&Operand::Const((*value).clamp(var.min, var.max)), &to);
        } else if let Some(up) = step(id, number) {
            let (low, high) = facts.range(&Num::Var(id), &self.world);
            self.step(
                &to,
                up,
                if up { (high == var.max).then_some(var.max) } else { (low == var.min).then_some(var.min) },
            );
        } else {
            let result =
                if bytes_for(high) > to.bytes() { self.temporary(bytes_for(high)) } else { to.clone() };
            self.evaluate(number, &result);
            let limits = [(Operator::Min, var.max, high > var.max), (Operator::Max, var.min, low < var.min)];
            for (operator, limit, _) in limits.into_iter().filter(|(.., needed)| *needed) {
                self.binary(operator, &result, &Operand::Const(limit), &result);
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

    /// Adds or takes 1, unless the variable is at its `end`.
    fn step(&mut self, var: &Operand, up: bool, end: Option<u32>) {
        let over = self.out.new_label();
        match end {
            Some(end) if up || end > 0 => {
                self.subtract_to_compare(var, &Operand::Const(if up { end } else { end + 1 }), false);
                asm!(self, "{} {over}", if up { "bcs" } else { "bcc" });
            }
            Some(_) => {
                asm!(self, "lda {}", var.byte(0));
                (1..var.bytes()).for_each(|at| asm!(self, "ora {}", var.byte(at)));
                asm!(self, "beq {over}");
            }
            None => self.count("range checks dropped"),
        }
        if up {
            (1..var.bytes()).for_each(|at| asm!(self, "inc {} | bne {over}", var.byte(at - 1)));
            asm!(self, "inc {}", var.byte(var.bytes() - 1));
        } else {
            (1..var.bytes()).for_each(|at| asm!(self, "lda {} | bne {over}_{at}", var.byte(at - 1)));
            asm!(self, "dec {}", var.byte(var.bytes() - 1));
            (1..var.bytes()).rev().for_each(|at| asm!(self, "{over}_{at}: | dec {}", var.byte(at - 1)));
        }
        asm!(self, "{over}:");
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
