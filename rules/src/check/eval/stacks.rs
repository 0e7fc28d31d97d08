//! `Crate on Mark` in a test or a count: a cell that holds all of several things.

use super::Evaluator;
use crate::Span;
use crate::check::value::{Checked, Const, Value};
use crate::check::{build, layers};
use crate::program::*;
use crate::syntax::ast;

impl Evaluator<'_> {
    /// One class, or those of a stack.
    pub(super) fn classes_of(&mut self, expr: &ast::Expr) -> Checked<Vec<Value>> {
        let written = expr.stacked();
        if written.len() == 1 {
            return Ok(vec![self.cells_of(expr)?]);
        }
        let parts = layers::parts_of_stack(self, &written)?;
        Ok(parts.into_iter().map(|(_, cells)| Value::Const(Const::Cells(cells))).collect())
    }

    /// `subject is classes`, of what [`Self::classes_of`] gave.
    pub(super) fn holds_all(&mut self, subject: Value, classes: &[Value], span: Span) -> Checked<Cond> {
        if let [only] = classes {
            return self.is(subject, only.clone(), span);
        }
        let subject = self.read(subject, span)?;
        if subject.is_cells() || matches!(subject, Value::OnLayer(..)) {
            let hint = "test a whole place, as in `here is Crate on Mark`";
            return self.error(span, "this is on one layer, so it cannot be a stack", hint);
        }
        let mut tests = Vec::new();
        for class in classes {
            tests.push(self.is(subject.clone(), class.clone(), span)?);
        }
        Ok(build::all(tests))
    }

    /// `count(list is stack)`
    pub(super) fn count_stacks(
        &mut self,
        items: Vec<Value>,
        classes: &[Value],
        wanted: bool,
        span: Span,
    ) -> Checked<Num> {
        let total = self.scratch_var(items.len() as u32);
        let mut code = vec![build::set(total, 0)];
        for item in items {
            let holds = self.holds_all(item, classes, span)?;
            let counts = if wanted { holds } else { build::not(holds) };
            code.push(build::when(counts, vec![build::step(total, Operator::Add)]));
        }
        self.prepare(code);
        Ok(Num::Var(total))
    }
}
