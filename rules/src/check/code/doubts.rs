//! Warnings about a line that is checked many times, for many states or calls. They wait until all are seen.

use super::Lowering;
use crate::check::names::Meaning;
use crate::check::report::Report;
use crate::check::value::Value;
use crate::syntax::ast::{self, ExprKind};
use crate::{Diagnostic, Span};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(super) struct Doubts {
    /// By the place that they are about. `None` once it has been seen to be sound.
    open: BTreeMap<Span, Option<Diagnostic>>,
    /// Parameters before `=` that were given a variable, and whether that alone deserves the warning.
    pub arguments: BTreeMap<Span, (Diagnostic, bool)>,
    /// Whatever stands before `=` and has been a cell to write.
    pub written: BTreeSet<Span>,
}

impl Doubts {
    /// The warning stands only if the place is doubtful every time that it is checked.
    pub fn note(&mut self, span: Span, is_doubtful: bool, warning: impl FnOnce() -> Diagnostic) {
        if is_doubtful {
            self.open.entry(span).or_insert_with(|| Some(warning()));
        } else {
            self.open.insert(span, None);
        }
    }

    /// In a game with errors they may be mere echoes. A rule that another hides gets a warning which says so.
    pub fn report(self, hidden: &BTreeSet<Span>, report: &mut Report) {
        if report.has_errors() {
            return;
        }
        for warning in self.open.into_values().flatten() {
            if warning.span.is_none_or(|rule| !hidden.contains(&rule)) {
                report.add(warning);
            }
        }
        for (span, (warning, is_enough)) in self.arguments {
            if is_enough || self.written.contains(&span) {
                report.add(warning);
            }
        }
    }
}

impl Lowering<'_, '_> {
    /// Notes whether a rule's test is false before the game even runs.
    pub(super) fn note_test(&mut self, rule: &ast::Rule, test: &ast::Expr, is_false: bool) {
        let is_switch = self.is_switch(test);
        if is_switch {
            self.reachability.switches.insert(test.span);
        }
        // A template may serve other games, in which the test can hold.
        let is_doubtful = is_false && !is_switch && self.eval.scope.calls.is_empty();
        self.doubts.note(test.span, is_doubtful, || {
            Diagnostic::warning(rule.span, "this rule can never fire")
                .related(test.span, "this is false in every state, whatever the cells hold")
                .hint("test for a class that has cells, or a state that the element has; or remove the rule")
        });
    }

    /// Whether a test may be meant to turn its rule off: it names a constant, a parameter, or `false`.
    fn is_switch(&self, test: &ast::Expr) -> bool {
        let ExprKind::Name(name) = &test.kind else {
            return test.kind.parts().into_iter().any(|part| self.is_switch(part));
        };
        let is_constant = self
            .eval
            .names
            .get(name)
            .is_some_and(|global| matches!(global.meaning, Meaning::Const(_) | Meaning::Formula(_)));
        let is_given = self.eval.scope.local(name).is_some_and(|value| matches!(value, Value::Const(_)));
        is_constant || is_given || name == "false" || name == "true"
    }
}
