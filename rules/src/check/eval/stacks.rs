//! `Crate on Mark` and `Mark except Crate` in a test or a count: a cell that holds some things, and lacks others.

use super::{Evaluator, Nesting};
use crate::Span;
use crate::check::value::{Checked, Const, Items, Value};
use crate::check::{build, layers};
use crate::program::*;
use crate::syntax::ast::{self, Binary, ExprKind};

/// What a cell must hold, the highest first, and what it must not.
pub struct Classes {
    held: Vec<Value>,
    lacked: Vec<Value>,
}

impl Classes {
    pub(super) fn of(class: Value) -> Classes {
        Classes { held: vec![class], lacked: Vec::new() }
    }

    /// The class, if that is all there is to it.
    pub(super) fn only(&self) -> Option<&Value> {
        self.held.first().filter(|_| self.held.len() == 1 && self.lacked.is_empty())
    }

    pub(super) fn each_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.held.iter_mut().chain(&mut self.lacked)
    }
}

impl Evaluator<'_> {
    /// One class, or those of a stack, less what `except` names on other layers.
    pub(super) fn classes_of(&mut self, expr: &ast::Expr) -> Checked<Classes> {
        let (written, mut lacked) = (expr.stacked(), Vec::new());
        if written.len() == 1 {
            return Ok(Classes { held: vec![self.class_lacking(expr, &mut lacked)?], lacked });
        }
        let class = |this: &mut Evaluator, part: &ast::Expr| match this.class_lacking(part, &mut lacked)? {
            Value::Const(Const::Cells(cells)) => Ok(cells),
            _ => this.constant_cells(part),
        };
        let parts = layers::parts_of_stack(self, &written, class)?;
        Ok(Classes {
            held: parts.into_iter().map(|(_, cells)| Value::Const(Const::Cells(cells))).collect(),
            lacked,
        })
    }

    /// A class. What `except` cannot take from it, being on other layers, is added to `lacked`.
    fn class_lacking(&mut self, expr: &ast::Expr, lacked: &mut Vec<Value>) -> Checked<Value> {
        let (ExprKind::Binary(Binary::Except, class, less), Some(_)) = (&expr.kind, self.layers()) else {
            return self.cells_of(expr);
        };
        let class = self.deeper(expr.span, |this| this.class_lacking(class, lacked))?;
        let less = self.cells_of(less)?;
        lacked.extend(self.on_other_layers(&class, &less, expr.span)?);
        self.without(class, less, expr.span)
    }

    /// `subject is classes`
    pub(super) fn holds_all(&mut self, subject: Value, classes: &Classes, span: Span) -> Checked<Cond> {
        if let Some(only) = classes.only() {
            return self.is(subject, only.clone(), span);
        }
        let subject = self.read(subject, span)?;
        if subject.is_cells() || matches!(subject, Value::OnLayer(..)) {
            let hint = "test a whole place, as in `here is Crate on Mark`";
            return self.error(span, "this is on one layer, so it cannot be a stack", hint);
        }
        let mut tests = Vec::new();
        for class in &classes.held {
            tests.push(self.is(subject.clone(), class.clone(), span)?);
        }
        for class in &classes.lacked {
            tests.push(build::not(self.is(subject.clone(), class.clone(), span)?));
        }
        Ok(build::all(tests))
    }

    /// `count(list is stack)`, or of a list whose length varies.
    pub(super) fn count_one_by_one(
        &mut self,
        items: &Items,
        classes: &Classes,
        wanted: bool,
        span: Span,
    ) -> Checked<Num> {
        let total = self.scratch_var(items.values.len() as u32);
        let mut code = vec![build::set(total, 0)];
        for (item, is_listed) in items.entries() {
            let holds = self.holds_all(item.clone(), classes, span)?;
            let counts = if wanted { holds } else { build::not(holds) };
            code.push(build::when(build::all([is_listed, counts]), vec![build::step(total, Operator::Add)]));
        }
        self.prepare(code);
        Ok(Num::Var(total))
    }
}
