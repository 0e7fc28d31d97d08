//! Where the evaluator is, and the ways of going somewhere else for a while.

use super::Evaluator;
use crate::check::storage::Scratch;
use crate::check::value::{Checked, Value};
use crate::program::*;
use crate::{Span, limits};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Scope {
    pub context: Context,
    pub me: Option<Code>,
    /// Whether `here` is the cell whose rules these are, and nothing can have changed it.
    pub here_is_me: bool,
    /// The layer that an `at` has named.
    pub layer: Option<usize>,
    pub locals: Vec<(Rc<str>, Value)>,
    /// The templates and formulas being expanded, the outermost first.
    pub calls: Vec<Call>,
    /// The tests that the enclosing clauses have passed.
    pub passed: Vec<Cond>,
    /// In `all list is cells`, where an absent item may as well make the list absent.
    pub needs_every_item: bool,
    pub labels: u32,
    pub scratch: Scratch,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Context {
    /// Everything must be known when the game is built.
    #[default]
    Declaration,
    World,
    Screen,
    /// What a text shows or a tile follows. It is worked out between ticks, and must change nothing.
    Text,
    Expectation,
}

#[derive(Clone, Copy)]
pub struct Call {
    /// The name in its declaration.
    pub callee: Span,
    pub span: Span,
}

impl Scope {
    pub fn of(context: Context) -> Scope {
        Scope { context, ..Scope::default() }
    }

    pub fn local(&self, name: &str) -> Option<&Value> {
        self.locals.iter().rfind(|(local, _)| **local == *name).map(|(_, value)| value)
    }
}

/// For the evaluator, and for a phase that holds one.
pub trait Nesting<'a>: Sized {
    fn evaluator(&mut self) -> &mut Evaluator<'a>;

    /// Goes one level deeper, within the limit that keeps the stack safe.
    fn deeper<T>(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let eval = self.evaluator();
        eval.spend(span, 1)?;
        if eval.depth >= 2 * limits::NESTING {
            let message = format!("rules and templates nest deeper than the limit of {}", limits::NESTING);
            return eval.error(span, message, "split this into rules that follow one another");
        }
        eval.depth += 1;
        let result = inner(self);
        self.evaluator().depth -= 1;
        result
    }

    /// Whatever `inner` names or takes as scratch is free again afterwards.
    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let scope = &self.evaluator().scope;
        let (locals, scratch, labels) = (scope.locals.len(), scope.scratch, scope.labels);
        let result = inner(self);
        let scope = &mut self.evaluator().scope;
        scope.locals.truncate(locals);
        (scope.scratch, scope.labels) = (scratch, labels);
        result
    }

    /// Runs `inner` in another scope altogether.
    fn within<T>(&mut self, scope: Scope, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.evaluator().scope, scope);
        let (_, result) = self.collecting(inner);
        self.evaluator().scope = outer;
        result
    }

    /// Also returns the guards that `inner` needs.
    fn collecting<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> (Vec<Cond>, T) {
        let outer = std::mem::take(&mut self.evaluator().guards);
        let result = inner(self);
        (std::mem::replace(&mut self.evaluator().guards, outer), result)
    }
}

impl<'a> Nesting<'a> for Evaluator<'a> {
    fn evaluator(&mut self) -> &mut Evaluator<'a> {
        self
    }
}
