//! Statements: follows each way through a block, notes what it can write and set, and keeps what can be reached.

use super::Pruner;
use super::conditions::{Fork, has_effect};
use super::values::{Reached, Scratch, join};
use crate::program::*;

/// The labels in sight, each with what is known wherever it is left.
type Exits = Vec<(Label, Reached)>;

impl Pruner<'_> {
    /// Code that is called from outside any other.
    pub(super) fn body(&mut self, code: &[Stmt]) -> Vec<Stmt> {
        self.apart(code, Scratch::default()).0
    }

    /// Code that no `Leave` leads out of, and what is known after it.
    pub(super) fn apart(&mut self, code: &[Stmt], scratch: Scratch) -> (Vec<Stmt>, Scratch) {
        let (code, after) = self.statements(code, Some(scratch), &mut Exits::new());
        (code, after.unwrap_or_default())
    }

    fn statements(&mut self, code: &[Stmt], mut reached: Reached, exits: &mut Exits) -> (Vec<Stmt>, Reached) {
        let mut kept = Vec::new();
        for stmt in code {
            let Some(scratch) = reached else { break };
            reached = self.statement(stmt, scratch, exits, &mut kept);
        }
        (kept, reached)
    }

    fn statement(
        &mut self,
        stmt: &Stmt,
        mut scratch: Scratch,
        exits: &mut Exits,
        kept: &mut Vec<Stmt>,
    ) -> Reached {
        match stmt {
            Stmt::If { cond, then, origin } => {
                let Fork { cond, yes, no } = self.condition(cond, scratch);
                let (then, after) = self.statements(then, yes, exits);
                if !then.is_empty() || has_effect(&cond) {
                    kept.push(Stmt::If { cond, then, origin: *origin });
                }
                return join(after, no);
            }
            Stmt::Block(label, code) => {
                exits.push((*label, None));
                let (code, after) = self.statements(code, Some(scratch), exits);
                // An access to a list is cheapest whole, however few of its items can be picked.
                if self.game.additions().indexed(stmt).is_some() {
                    kept.push(stmt.clone());
                } else if !code.is_empty() {
                    kept.push(Stmt::Block(*label, code));
                }
                return join(after, exits.pop().and_then(|(_, left)| left));
            }
            Stmt::Loop(label, code) => {
                exits.push((*label, None));
                let (code, _) = self.statements(code, Some(before_rounds(scratch, code)), exits);
                kept.push(Stmt::Loop(*label, code));
                return exits.pop().and_then(|(_, left)| left);
            }
            Stmt::Leave(label) => {
                if let Some((_, left)) = exits.iter_mut().rfind(|(known, _)| known == label) {
                    *left = join(left.take(), Some(scratch));
                }
                kept.push(stmt.clone());
                return None;
            }
            Stmt::At(place, code) => {
                let place = self.place(place, &scratch);
                let (code, after) = self.apart(code, scratch.clone());
                kept.extend(does_something(&code).then_some(Stmt::At(place, code)));
                return join(Some(scratch), Some(after));
            }
            Stmt::Everywhere(code) => {
                scratch = before_rounds(scratch, code);
                let (code, _) = self.apart(code, scratch.clone());
                kept.extend(does_something(&code).then_some(Stmt::Everywhere(code)));
            }
            Stmt::Write(place, cell) => {
                let (cell, cells) = self.cell(cell, &scratch);
                self.known.cells = self.known.cells | cells;
                kept.push(Stmt::Write(self.place(place, &scratch), cell));
            }
            Stmt::Hold(slot, cell) => {
                let (cell, cells) = self.cell(cell, &scratch);
                scratch.slots.insert(*slot, cells);
                kept.push(Stmt::Hold(*slot, cell));
            }
            Stmt::Set(id, number) => {
                let ((number, values), var) = (self.number(number, &scratch), self.game.var(*id));
                let values = values.map(|value| value.max(var.min).min(var.max));
                match var.lifetime {
                    Lifetime::Scratch => _ = scratch.vars.insert(*id, values),
                    Lifetime::Level | Lifetime::Kept => self.note_value(*id, &values),
                }
                kept.push(Stmt::Set(*id, number));
            }
            Stmt::Point(cursor, place) => kept.push(Stmt::Point(*cursor, self.place(place, &scratch))),
            Stmt::Locate(cursor, x, y) => {
                kept.push(Stmt::Locate(*cursor, self.number(x, &scratch).0, self.number(y, &scratch).0));
            }
            Stmt::Run(pass) => {
                self.known.passes.insert(*pass);
                kept.push(stmt.clone());
                // An author's pass has scratch values of its own, but a service answers in its caller's.
                if self.game.passes[pass.0].bodies.iter().all(Vec::is_empty) {
                    return Some(Scratch::default());
                }
            }
            Stmt::Fire(_) | Stmt::Sound(_) => kept.push(stmt.clone()),
        }
        Some(scratch)
    }
}

/// What still holds of the scratch values after any number of rounds of this code.
fn before_rounds(mut scratch: Scratch, code: &[Stmt]) -> Scratch {
    each_statement_within(code, &mut |stmt| match stmt {
        Stmt::Set(var, _) => _ = scratch.vars.remove(var),
        Stmt::Hold(slot, _) => _ = scratch.slots.remove(slot),
        _ => {}
    });
    scratch
}

/// [`each_statement`], with those inside conditions too.
fn each_statement_within(code: &[Stmt], visit: &mut dyn FnMut(&Stmt)) {
    each_statement(code, &mut |stmt| {
        visit(stmt);
        if let Stmt::If { cond, .. } = stmt {
            each_preparation(cond, visit);
        }
    });
}

fn each_preparation(cond: &Cond, visit: &mut dyn FnMut(&Stmt)) {
    match cond {
        Cond::Do(code) => each_statement_within(code, visit),
        Cond::Not(inner) => each_preparation(inner, visit),
        Cond::All(parts) | Cond::Any(parts) => parts.iter().for_each(|part| each_preparation(part, visit)),
        Cond::Const(_) | Cond::Is(..) | Cond::Inside(_) | Cond::Same(..) => {}
        Cond::Compare(..) | Cond::Input { .. } => {}
    }
}

/// Whether it is more than the shell of rules that have been cut away.
fn does_something(code: &[Stmt]) -> bool {
    let mut found = false;
    each_statement(code, &mut |stmt| {
        found |= match stmt {
            Stmt::If { cond, .. } => has_effect(cond),
            Stmt::Fire(_) | Stmt::Block(..) | Stmt::Leave(_) => false,
            _ => true,
        }
    });
    found
}
