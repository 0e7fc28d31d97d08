//! `value in 2..3`: whether a value is one of several.

use super::Evaluator;
use crate::check::build;
use crate::check::value::{Checked, Value};
use crate::program::*;
use crate::syntax::ast::{self, ExprKind};

impl Evaluator<'_> {
    /// `choices` are values, ranges and lists, joined by `|`. The subject is worked out once.
    pub(super) fn is_among(&mut self, subject: &ast::Expr, choices: &ast::Expr) -> Checked<Cond> {
        let value = self.operand(subject)?;
        if value.is_cells() || value.is_fixed_place() {
            return self.error(
                subject.span,
                "`in` tests a number, a word or a direction",
                "test a cell with `is`",
            );
        }
        let value = self.snapshot(value, subject.span)?;
        let parts =
            if let ExprKind::Union(parts) = &choices.kind { parts } else { std::slice::from_ref(choices) };
        let mut cases = Vec::new();
        for part in parts {
            let items = match self.known(part)? {
                Value::Range(low, high) => {
                    let number = self.num(value.clone(), subject.span)?;
                    let is_below = |bound| build::less(number.clone(), Num::Const(bound));
                    let from = (low > 0).then(|| build::not(is_below(low)));
                    cases.push(build::all(
                        from.into_iter().chain((high < Num::LIMIT).then(|| is_below(high + 1))),
                    ));
                    continue;
                }
                list @ Value::List(_) => self.list(list, part.span)?,
                item => vec![item],
            };
            for item in items {
                cases.push(self.equal_values((value.clone(), subject), (item, part), part.span)?);
            }
        }
        Ok(build::any(cases))
    }
}
