//! The constants that a declaration, a level or a test gives to variables.

use super::Evaluator;
use crate::check::value::{Checked, PlaceVar, Stop, Value};
use crate::diagnostic;
use crate::program::*;
use crate::syntax::ast::{self, ExprKind};

impl Evaluator<'_> {
    /// Each variable that a line of a level or a test sets, with its number.
    pub fn preset(&mut self, preset: &ast::Preset) -> Checked<Vec<(VarId, u32)>> {
        let ast::Preset { name, index, value } = preset;
        let mut target = self.lookup(&name.text, name.span)?;
        if let Some(index) = index {
            let items = self.list(target, name.span)?;
            target = items[self.constant_in(index, 1..=items.len() as u32)? as usize - 1].clone();
        }
        let items = if let Value::List(items) = &target { items } else { std::slice::from_ref(&target) };
        for item in items {
            if !item.is_variable() {
                return self.mistyped(&target, "a variable", name.span);
            }
            item.model().map_or(Ok(()), |var| self.writable(var, name.span))?;
        }
        self.preset_values(&target, value)
    }

    /// A list takes a list of as many values, or one value for all of its items.
    pub(super) fn preset_values(&mut self, target: &Value, value: &ast::Expr) -> Checked<Vec<(VarId, u32)>> {
        let Value::List(items) = target else { return self.preset_value(target, value) };
        self.spend(value.span, items.len())?;
        let mut values = Vec::new();
        if let ExprKind::List(parts) = &value.kind {
            self.as_many(items.len(), parts.len(), value)?;
            for (item, part) in items.iter().zip(parts) {
                values.extend(self.preset_value(item, part)?);
            }
        } else if items.first().is_some_and(|item| item.model().is_some())
            && let list @ (Value::List(_) | Value::Range(..)) = self.known(value)?
        {
            let parts = self.list(list, value.span)?;
            self.as_many(items.len(), parts.len(), value)?;
            for (item, part) in items.iter().zip(parts) {
                let (Some(var), Value::Const(part)) = (item.model(), &part) else {
                    return self.mistyped(&part, "a constant", value.span);
                };
                values.push((var, self.stored_in(var, part, value.span)?));
            }
        } else {
            for item in items.iter() {
                values.extend(self.preset_value(item, value)?);
            }
        }
        Ok(values)
    }

    fn as_many(&mut self, wanted: usize, found: usize, list: &ast::Expr) -> Checked<()> {
        if wanted == found {
            return Ok(());
        }
        let message =
            format!("this has {}, but the variable has {wanted}", diagnostic::counted(found, "item"));
        self.error(list.span, message, "give a value for each item, or one for all")
    }

    fn preset_value(&mut self, target: &Value, value: &ast::Expr) -> Checked<Vec<(VarId, u32)>> {
        if let Value::PlaceVar(var) = target {
            return self.preset_place(var, value);
        }
        let var = target.model().ok_or(Stop::Failed)?;
        if self.storage.wrap == Some(var) {
            return Ok(vec![(var, crate::check::wrap::value(self, var, value)?)]);
        }
        let constant = self.constant(value)?;
        Ok(vec![(var, self.stored_in(var, &constant, value.span)?)])
    }

    fn preset_place(&mut self, var: &PlaceVar, value: &ast::Expr) -> Checked<Vec<(VarId, u32)>> {
        let side = 0..=var.x.model().map_or(0, |x| self.storage.var(x).max);
        let numbers = match &value.kind {
            _ if self.is_built_in(value, "nowhere") => [0, 0, 0],
            ExprKind::Call(name, arguments)
                if let ("cell", [x, y]) = (name.text.as_str(), &arguments[..]) =>
            {
                [self.constant_in(&x.value, side.clone())?, self.constant_in(&y.value, side)?, 1]
            }
            _ => {
                return self.error(
                    value.span,
                    "expected a place that is known when the game is built",
                    "write `cell(3, 4)` or `nowhere`",
                );
            }
        };
        self.storage.sizes.farthest = self.storage.sizes.farthest.max(numbers[0]).max(numbers[1]);
        Ok([&var.x, &var.y, &var.known].into_iter().filter_map(Value::model).zip(numbers).collect())
    }
}
