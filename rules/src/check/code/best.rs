//! `least` and `most`: the rest of a rule, for the item that gives the lowest or highest number.

use super::Lowering;
use super::quantifiers::Over;
use super::rules::Rest;
use crate::Span;
use crate::check::build;
use crate::check::value::{Checked, Items, Value};
use crate::program::*;
use crate::syntax::ast;

/// Up to this many items, the rest of the rule is made for each, as with `first`. Past it, once for all.
const UNROLLED: usize = 9;

/// One item's try.
pub(super) struct Contest<'r> {
    best: &'r ast::Best,
    /// The item's number, from 1.
    entrant: u32,
    /// The number of the item that leads, or 0.
    leader: VarId,
    /// What it scored.
    record: VarId,
}

impl Lowering<'_, '_> {
    pub(super) fn best(&mut self, best: &ast::Best, over: &Over, exit: &[Stmt]) -> Checked<Vec<Stmt>> {
        if over.items.values.is_empty() {
            return Ok(Vec::new());
        }
        let leader = self.eval.scratch_var(over.items.values.len() as u32);
        let mut code = vec![build::set(leader, 0)];
        let record = self.record_of(over.span);
        code.extend(self.contests(best, over, leader, record));
        let origin = Some((over.rest.id, over.span));
        let winner = self.for_leader(over, leader, exit)?;
        code.extend(build::guarded(vec![build::not(build::var_is(leader, 0))], winner, origin));
        Ok(code)
    }

    /// Each clause has a variable of its own for the best number, which grows to hold any that turns up.
    fn record_of(&mut self, clause: Span) -> VarId {
        let name = format!("scratch_best_{}", self.records.len());
        *self.records.entry(clause).or_insert_with(|| self.eval.storage.add(&name, 0, Lifetime::Scratch))
    }

    fn contests(&mut self, best: &ast::Best, over: &Over, leader: VarId, record: VarId) -> Vec<Stmt> {
        let mut code = Vec::new();
        for (entry, entrant) in over.items.entries().zip(1..) {
            let contest = Contest { best, entrant, leader, record };
            let rest = Rest { clauses: &best.filters, contest: Some(&contest), ..over.rest };
            code.extend(self.for_entry(&Over { rest, items: Items::default(), ..*over }, entry, &[]));
        }
        code
    }

    /// Takes the lead if the item's number is better. Of equals, the earliest wins.
    pub(super) fn enter(&mut self, contest: &Contest) -> Checked<Vec<Stmt>> {
        let Contest { best, entrant, leader, record } = *contest;
        Ok(self.step(|this| {
            let score = this.eval.num_of(&best.by)?;
            let most = this.eval.storage.most(&score);
            let room = &mut this.eval.storage.vars[record.0].max;
            *room = most.max(*room);
            if entrant == 1 {
                return Ok(vec![Stmt::Set(record, score), build::set(leader, entrant)]);
            }
            let (score, old) = (this.eval.plain(score), Num::Var(record));
            let better =
                if best.most { build::less(old, score.clone()) } else { build::less(score.clone(), old) };
            let leads = build::any([build::var_is(leader, 0), better]);
            Ok(vec![build::when(leads, vec![Stmt::Set(record, score), build::set(leader, entrant)])])
        }))
    }

    fn for_leader(&mut self, over: &Over, leader: VarId, exit: &[Stmt]) -> Checked<Vec<Stmt>> {
        let items = &over.items.values;
        let alike = |item: &Value| matches!(item, Value::Const(_)) && item.kind() == items[0].kind();
        if items.len() > UNROLLED && items.iter().all(alike) {
            let item = self.eval.select(items.clone(), leader, over.span)?;
            return Ok(self.for_item(over, &item, exit));
        }
        let mut code = Vec::new();
        for (item, entrant) in items.iter().zip(1..) {
            let then = self.for_item(over, item, exit);
            code.push(build::when(build::var_is(leader, entrant), then));
        }
        Ok(code)
    }
}
