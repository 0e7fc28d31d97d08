//! `=`, `+=` and `-=`: of a variable, of a cell, or of one field of a cell.

use super::Lowering;
use crate::Diagnostic;
use crate::check::build;
use crate::check::eval::operator;
use crate::check::names::Meaning;
use crate::check::value::{Checked, Const, Value};
use crate::program::*;
use crate::syntax::ast::{self, ExprKind};

impl Lowering<'_, '_> {
    pub(super) fn assignment(
        &mut self,
        target: &ast::Expr,
        explicit: bool,
        change: Option<ast::Binary>,
        value: &ast::Expr,
    ) -> Checked<Vec<Stmt>> {
        let change = change.and_then(operator);
        if let ExprKind::Member(owner, field) = &target.kind
            && self.eval.names.is_field(&field.text)
            && (explicit || change.is_some() || !self.is_a_place(&field.text))
        {
            return self.set_field(owner, field, change, value);
        }
        match (self.eval.value_of(target)?, change) {
            (variable, None) if variable.is_variable() => self.set(variable, target, explicit, value),
            (variable, Some(operator)) if variable.is_variable() => {
                self.change(variable, target, operator, value)
            }
            (place, None) if place.is_place() && !explicit => {
                self.doubts.written.insert(target.span);
                let (place, found) = (self.eval.place(place, target.span)?, self.eval.value_of(value)?);
                self.doubt_field(target, &found, value);
                let cell = self.eval.cell(found, value.span)?;
                self.put(place, cell, target.span)
            }
            (other, _) => {
                let hint = match &target.kind {
                    ExprKind::Name(name) if self.eval.names.is_field(name) => {
                        format!("write `here.{name}` to change this cell")
                    }
                    _ if matches!(other, Value::List(_)) => {
                        "set one item, or all of them with `each item in list { item = … }`".into()
                    }
                    _ if explicit && other.is_place() => "to write a cell, leave out `set`".into(),
                    ExprKind::Member(..) => {
                        "only a named field can be set; for a place, write `target = cell(x, y)`".into()
                    }
                    _ => "set a variable or a place; change this cell's state with `become`".into(),
                };
                self.eval.error(target.span, format!("cannot set this: it is {}", other.kind()), hint)
            }
        }
    }

    /// Whether `place.name` is itself a place, so that `=` writes the cell there: a table, or a field of directions.
    fn is_a_place(&self, name: &str) -> bool {
        let is_table =
            self.eval.names.get(name).is_some_and(|global| matches!(global.meaning, Meaning::Table(_)));
        let is_direction = |code| matches!(self.eval.cells.field_of(code, name), Some(Const::Direction(_)));
        is_table || self.eval.cells.all().iter().any(is_direction)
    }

    fn set_field(
        &mut self,
        owner: &ast::Expr,
        field: &ast::Word,
        change: Option<Operator>,
        value: &ast::Expr,
    ) -> Checked<Vec<Stmt>> {
        let found = self.eval.operand(owner)?;
        if found.is_cells() {
            let hint = format!("for this cell, write `here.{0}`; to make a cell, `me({0}: …)`", field.text);
            return self.eval.error(owner.span, "only the cell at a place can have a field set", hint);
        }
        let place = self.eval.holder_of(found, field, owner.span)?;
        let cell = self.eval.with_field(&place, field, change, value)?;
        self.put(place, cell, owner.span)
    }

    fn set(
        &mut self,
        variable: Value,
        target: &ast::Expr,
        explicit: bool,
        value: &ast::Expr,
    ) -> Checked<Vec<Stmt>> {
        let found = self.eval.value_of(value)?;
        if !explicit && self.holds_a_place(&variable) {
            if self.is_a_cell(&found) {
                let (place, cell) =
                    (self.eval.place(variable, target.span)?, self.eval.cell(found, value.span)?);
                return self.put(place, cell, target.span);
            }
            self.doubt_argument(target, value);
        }
        match &variable {
            Value::PlaceVar(var) => self.eval.assign_place(var, found, value.span),
            _ => self.eval.assign(&variable, target.span, found, value.span),
        }
    }

    /// The first thing that a variable of words, directions or cells can hold.
    fn first_option(&self, variable: &Value) -> Option<&Const> {
        self.eval.storage.options.get(&variable.model()?)?.first()
    }

    fn holds_a_place(&self, variable: &Value) -> bool {
        matches!(variable, Value::PlaceVar(_))
            || matches!(self.first_option(variable), Some(Const::Direction(_)))
    }

    fn is_a_cell(&self, value: &Value) -> bool {
        value.is_cells() || matches!(self.first_option(value), Some(Const::Cells(_)))
    }

    /// `right.facing = left` copies a cell to where `right` faces, and `facing = left` to where this cell does.
    fn doubt_field(&mut self, target: &ast::Expr, found: &Value, value: &ast::Expr) {
        let (name, owner) = match &target.kind {
            ExprKind::Member(_, field) => (&field.text, ""),
            ExprKind::Name(name) if !self.eval.is_own(name) => (name, "here."),
            _ => return,
        };
        let is_step = |value: &&Const| matches!(value, Const::Direction(step) if *step != Offset::HERE);
        if self.eval.names.is_field(name) && found.constants().iter().any(is_step) {
            let [to, from] = [target, value].map(|expr| self.eval.names.sources.one_line(expr.span));
            let hint = format!(
                "to change the field, write `set {owner}{to} = {from}`; to copy the cell, `{to} = content({from})`"
            );
            self.eval.report.warning(target.span, "this copies a cell to where the field points", hint);
        }
    }

    /// In a template, `to = from` copies a cell if `to` is given a place, and sets `to` if it is given a variable.
    fn doubt_argument(&mut self, target: &ast::Expr, value: &ast::Expr) {
        let Some(call) = self.eval.scope.calls.last().copied() else { return };
        let template = self.eval.names.templates.iter().find(|it| it.name.span == call.callee);
        let Some(ast::Template { parameters, .. }) = template else { return };
        let parameter = |expr: &ast::Expr| {
            parameters
                .iter()
                .find(|parameter| matches!(&expr.kind, ExprKind::Name(name) if *name == parameter.text))
        };
        let Some(name) = parameter(target).map(|parameter| &parameter.text) else { return };
        let from = self.eval.names.sources.one_line(value.span);
        let warning = Diagnostic::warning(
            target.span,
            format!("this sets the variable given for `{name}`, and writes no cell"),
        )
        .related(call.span, "a variable is given here")
        .hint(format!(
            "to write the cell, put `{name} = content({from})`; to set the variable, `set {name} = {from}`"
        ));
        self.doubts.arguments.entry(target.span).or_insert((warning, parameter(value).is_some()));
    }

    fn change(
        &mut self,
        variable: Value,
        target: &ast::Expr,
        operator: Operator,
        value: &ast::Expr,
    ) -> Checked<Vec<Stmt>> {
        if let Value::PlaceVar(var) = &variable {
            let (old, step) =
                (self.eval.read(variable.clone(), target.span)?, self.eval.direction_of(value)?);
            let new = self.eval.arithmetic(operator, (old, target.span), (step, value.span), value.span)?;
            return self.eval.assign_place(var, new, value.span);
        }
        let (old, change) = (self.eval.num(variable.clone(), target.span)?, self.eval.num_of(value)?);
        let mut new = build::binary(operator, old.clone(), change.clone());
        if self.eval.storage.most(&new) > Num::LIMIT {
            // Counted down from the top, a sum stops there.
            let from_top = |number| build::binary(Operator::Subtract, Num::Const(Num::LIMIT), number);
            new = from_top(build::binary(Operator::Subtract, from_top(old), change));
        }
        self.eval.assign(&variable, target.span, Value::Num(new), value.span)
    }
}
