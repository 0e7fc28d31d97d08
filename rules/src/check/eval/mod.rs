//! Expressions, for every phase.
//!
//! This is a partial evaluator. States, templates and lists are constants to it, and what is left for run time
//! is a [`Value`] and the guards that must come before it.

mod buttons;
mod calls;
mod choice;
mod conditions;
mod controls;
mod convert;
mod declare;
mod dot;
mod expr;
mod fields;
mod formulas;
mod inputs;
mod layers;
mod lists;
mod lookup;
mod member;
mod places;
mod presets;
mod runner;
mod scope;
mod search;
mod stacks;
mod states;
mod tables;
mod turns;
mod vars;

pub use choice::cases;
pub use controls::ControlVars;
pub use expr::operator;
pub use inputs::STICK;
pub use lookup::Definitions;
pub use runner::Runner;
pub use scope::{Call, Context, Nesting, Scope};

use super::cells::Cells;
use super::names::Names;
use super::report::Report;
use super::storage::Storage;
use super::value::{Checked, Stop, Value};
use crate::program::*;
use crate::{Diagnostic, Span};

pub struct Evaluator<'a> {
    pub names: &'a Names<'a>,
    pub cells: &'a Cells<'a>,
    definitions: &'a mut Definitions,
    pub storage: &'a mut Storage,
    pub report: &'a mut Report,
    pub scope: Scope,
    /// What the expression being checked needs first: preparations, and tests that its parts are present.
    pub guards: Vec<Cond>,
    /// Whether it has mattered, since this was last cleared, which cell `me` is.
    pub asked_me: bool,
    depth: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        names: &'a Names<'a>,
        cells: &'a Cells<'a>,
        definitions: &'a mut Definitions,
        storage: &'a mut Storage,
        report: &'a mut Report,
    ) -> Self {
        Evaluator {
            names,
            cells,
            definitions,
            storage,
            report,
            scope: Scope::default(),
            guards: Vec::new(),
            asked_me: false,
            depth: 0,
        }
    }

    pub fn error<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Checked<T> {
        self.tell(Diagnostic::error(span, message).hint(hint));
        Err(Stop::Failed)
    }

    /// Reports something. In a template, it shows the calls that led there.
    pub fn tell(&mut self, mut diagnostic: Diagnostic) {
        /// Of a longer chain, the innermost calls and the outermost are shown.
        const SHOWN: usize = 3;
        for (depth, call) in self.scope.calls.iter().enumerate().rev() {
            if depth == 0 || depth + SHOWN >= self.scope.calls.len() {
                let callee = self.names.sources.snippet(call.callee);
                diagnostic = diagnostic.related(call.span, format!("in this call of `{callee}`"));
            }
        }
        self.report.add(diagnostic);
    }

    pub fn spend(&mut self, span: Span, work: usize) -> Checked<()> {
        self.report.spend(span, work)
    }

    /// The cell whose rules these are. Rules that never ask are checked once for all the cells that have them.
    pub fn me(&mut self) -> Option<Code> {
        self.asked_me = true;
        self.scope.me
    }

    pub fn prepare(&mut self, code: Vec<Stmt>) {
        self.guards.push(Cond::Do(code));
    }

    pub fn new_label(&mut self) -> Label {
        self.scope.labels += 1;
        Label(self.scope.labels)
    }

    /// Gives a name a value until the scope ends.
    pub fn bind(&mut self, name: &str, value: Value) {
        self.scope.locals.push((name.into(), value));
    }

    pub fn scratch_cursor(&mut self) -> Cursor {
        // Cursor 0 is the camera's.
        self.scope.scratch.cursors += 1;
        self.storage.cursors = self.storage.cursors.max(self.scope.scratch.cursors + 1);
        Cursor(self.scope.scratch.cursors)
    }

    pub fn scratch_slot(&mut self) -> Slot {
        self.scope.scratch.slots += 1;
        self.storage.slots = self.storage.slots.max(self.scope.scratch.slots);
        Slot(self.scope.scratch.slots - 1)
    }

    /// Works a number out now, for use later.
    pub fn remember(&mut self, number: Num) -> VarId {
        if let Num::Var(var) = number
            && self.storage.is_steady(var)
        {
            return var;
        }
        let var = self.scratch_for([&number]);
        self.prepare(vec![Stmt::Set(var, number)]);
        var
    }

    /// A variable that is free until the current rule or action ends.
    pub fn scratch_var(&mut self, max: u32) -> VarId {
        self.scope.scratch.vars += 1;
        let var = self.storage.scratch_var(self.scope.scratch.vars - 1, max);
        self.storage.sizes.scratch.remove(&var);
        var
    }

    /// A scratch variable that can hold any of these numbers.
    pub fn scratch_for<'n>(&mut self, numbers: impl IntoIterator<Item = &'n Num>) -> VarId {
        let (mut most, mut bounds) = (0, [0, 0]);
        for number in numbers {
            let [roomy, own] = self.storage.bounds(number);
            most = most.max(self.storage.most(number));
            bounds = [bounds[0].max(roomy), bounds[1].max(own)];
        }
        let var = self.scratch_var(most);
        self.storage.sizes.scratch.insert(var, bounds);
        var
    }

    /// The number in a form that is cheap to use more than once.
    pub fn plain(&mut self, number: Num) -> Num {
        if matches!(number, Num::Const(_) | Num::Var(_)) { number } else { Num::Var(self.remember(number)) }
    }
}
