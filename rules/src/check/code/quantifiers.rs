//! `first`, `each` and `any`: the rest of a rule, once for each item of a list.

use super::Lowering;
use super::rules::Rest;
use crate::check::build;
use crate::check::eval::Nesting;
use crate::check::value::{Items, Value};
use crate::program::*;
use crate::syntax::ast::Quantifier;
use crate::{Diagnostic, Span};

/// A list, the name that its items take in turn, and what is left of the rule.
pub(super) struct Over<'r> {
    pub name: &'r str,
    pub items: Items,
    pub rest: Rest<'r>,
    /// Of the clause.
    pub span: Span,
}

impl Lowering<'_, '_> {
    pub(super) fn over(&mut self, quantifier: Quantifier, over: &Over, exit: &[Stmt]) -> Vec<Stmt> {
        match quantifier {
            Quantifier::First => self.first(over, exit),
            Quantifier::Each => self.each(over, exit),
            Quantifier::Any => self.any(over, exit),
        }
    }

    pub(super) fn for_item(&mut self, over: &Over, item: &Value, exit: &[Stmt]) -> Vec<Stmt> {
        self.scoped(|this| {
            this.eval.bind(over.name, item.clone());
            this.clauses(over.rest, exit).unwrap_or_default()
        })
    }

    /// The same, for an item that may lie past the list's end.
    pub(super) fn for_entry(
        &mut self,
        over: &Over,
        (item, is_listed): (&Value, Cond),
        exit: &[Stmt],
    ) -> Vec<Stmt> {
        build::guarded(vec![is_listed], self.for_item(over, item, exit), None)
    }

    fn first(&mut self, over: &Over, exit: &[Stmt]) -> Vec<Stmt> {
        self.leaving(exit, |this, stop| {
            let mut code = Vec::new();
            for entry in over.items.entries() {
                if !build::ends_in_leave(&code) {
                    code.extend(this.for_entry(over, entry, stop));
                }
            }
            this.note_first(over, &code, stop);
            code
        })
    }

    /// `first` ends when a rule fires. Lines that only act, or that `continue`, run for every item.
    fn note_first(&mut self, over: &Over, code: &[Stmt], stop: &[Stmt]) {
        let mut acts = 0;
        each_statement(code, &mut |stmt| acts += usize::from(matches!(stmt, Stmt::Fire(_))));
        let ways_out = [stop.last(), self.breaking.as_ref().and_then(|code| code.last())];
        let ends =
            ways_out.iter().any(|way| matches!(way, Some(Stmt::Leave(label)) if build::leaves(code, *label)));
        if ends || acts > 1 {
            self.doubts.note(over.span, !ends && over.items.values.len() > 1, || {
                Diagnostic::warning(over.span, "this acts for every item that fits, since no rule in its block fires")
                    .hint("to stop at the first, write `conditions -> actions`, with no block; to act for all, write `each`")
            });
        }
    }

    fn each(&mut self, over: &Over, exit: &[Stmt]) -> Vec<Stmt> {
        if !build::ends_in_leave(exit) {
            return over.items.entries().flat_map(|entry| self.for_entry(over, entry, exit)).collect();
        }
        let fired = self.eval.scratch_var(1);
        let mut code = vec![build::set(fired, 0)];
        for entry in over.items.entries() {
            code.extend(self.for_entry(over, entry, &[build::set(fired, 1)]));
        }
        code.push(build::when(build::not(build::var_is(fired, 0)), exit.to_vec()));
        code
    }

    /// Item `byte * n / 256`, found by comparing instead of multiplying.
    fn any(&mut self, over: &Over, exit: &[Stmt]) -> Vec<Stmt> {
        let Some((last, others)) = over.items.values.split_last() else { return Vec::new() };
        let (byte, done) = (self.eval.scratch_var(255), self.eval.new_label());
        let (mut code, mut drawn) = (Vec::new(), build::random_byte());
        // A byte that is compared only once need not be kept.
        if others.len() != 1 {
            code.push(Stmt::Set(byte, drawn));
            drawn = Num::Var(byte);
        }
        for (item, taken) in others.iter().zip(1..) {
            let mut case = self.for_item(over, item, exit);
            if !build::ends_in_leave(&case) {
                case.push(Stmt::Leave(done));
            }
            let bound = self.bound_of(taken, &over.items);
            code.push(build::when(build::less(drawn.clone(), bound), case));
        }
        code.extend(self.for_item(over, last, exit));
        let is_not_empty = over.items.entries().take(1).map(|(_, is_listed)| is_listed).collect();
        build::guarded(is_not_empty, build::block(done, code), None)
    }

    /// The bytes below this pick one of the first so many items.
    fn bound_of(&self, taken: u32, items: &Items) -> Num {
        let bound = |length: u32| (256 * taken).div_ceil(length.max(taken));
        let Some(length) = items.length else { return Num::Const(bound(items.values.len() as u32)) };
        Num::Pick(Key::Var(length), (0..=self.eval.storage.var(length).max).map(bound).map(Some).collect())
    }
}
