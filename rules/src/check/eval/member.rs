//! `value in 2..3`: whether a value is one of several.

use super::Evaluator;
use crate::check::build;
use crate::check::value::{Checked, Items, Value};
use crate::program::*;
use crate::syntax::ast::{self, ExprKind};

impl Evaluator<'_> {
    /// `choices` are values, ranges and lists, joined by `|`. The subject is worked out once.
    pub(super) fn is_among(&mut self, subject: &ast::Expr, choices: &ast::Expr) -> Checked<Cond> {
        let value = self.operand(subject)?;
        if value.is_cells() {
            return self.error(
                subject.span,
                "`in` tests a number, a word, a direction or a place",
                "test a cell with `is`",
            );
        }
        let value = self.snapshot(value, subject.span)?;
        let parts =
            if let ExprKind::Union(parts) = &choices.kind { parts } else { std::slice::from_ref(choices) };
        let mut cases = Vec::new();
        for part in parts {
            // A part that is absent fails by itself.
            cases.push(self.guarding(|this| this.is_in_part((&value, subject), part))?);
        }
        Ok(build::any(cases))
    }

    fn is_in_part(&mut self, (value, subject): (&Value, &ast::Expr), part: &ast::Expr) -> Checked<Cond> {
        let items = match self.value_of(part)? {
            Value::Range(low, high) => {
                let number = self.num(value.clone(), subject.span)?;
                let is_below = |bound| build::less(number.clone(), Num::Const(bound));
                let from = (low > 0).then(|| build::not(is_below(low)));
                return Ok(build::all(
                    from.into_iter().chain((high < Num::LIMIT).then(|| is_below(high + 1))),
                ));
            }
            list @ (Value::List(_) | Value::Uneven(..)) => self.items(list, part.span)?,
            item => Items { values: vec![item], length: None },
        };
        let mut cases = Vec::new();
        for (item, is_listed) in items.entries() {
            cases.push(self.guarding(|this| {
                this.guards.push(is_listed);
                let item = this.read(item.clone(), part.span)?;
                this.equal_values((value.clone(), subject), (item, part), part.span)
            })?);
        }
        Ok(build::any(cases))
    }
}
