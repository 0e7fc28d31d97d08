//! What follows a dot: a table, a field or a coordinate.

use super::Evaluator;
use crate::Diagnostic;
use crate::check::value::{Checked, Const, Options, Stop, Value};
use crate::program::*;
use crate::syntax::ast;
use std::rc::Rc;

impl Evaluator<'_> {
    /// `owner.table`, or else `owner.field`, or else `owner.x` or `owner.y`.
    pub(super) fn member(&mut self, owner: &ast::Expr, member: &ast::Word) -> Checked<Value> {
        let (value, name) = (self.operand(owner)?, member.text.as_str());
        if let Some(layer) = self.layer_named(name) {
            return self.on_layer(value, layer, owner.span);
        }
        let table = self.table_called(member)?;
        let axis = ["x", "y"].iter().position(|axis| *axis == name);
        if table.is_none() && !self.names.is_field(name) {
            let Some(axis) = axis else {
                self.names.unknown_member(member, self.report);
                return Err(Stop::Failed);
            };
            return Ok(Value::Num(self.coordinates(value, owner.span)?[axis].clone()));
        }
        self.warn_of_two_meanings(member, table.is_some(), axis.filter(|_| value.is_place()));
        let has_entry = |code: &Code| match &table {
            Some(table) => matches!(table.get(code.index()), Some(Some(_))),
            None => self.cells.field_of(*code, name).is_some(),
        };
        let value =
            self.where_entries_are(value, self.cells.all().iter().filter(has_entry).collect(), member)?;
        let cell = self.cell_value(value, owner.span)?;
        let found = self.map(cell, owner.span, |this, cell| {
            let Const::Cells(cells) = cell else { return Err(Stop::Failed) };
            let code = this.one_cell(*cells, owner.span)?;
            Ok(match &table {
                Some(table) => table.get(code.index()).cloned().flatten(),
                None => this.cells.field_of(code, name),
            })
        })?;
        self.unpacked(found, owner.span)
    }

    fn table_called(&mut self, name: &ast::Word) -> Checked<Option<Rc<Options>>> {
        if self.is_own(&name.text)
            && let Value::Table(table) = self.lookup(&name.text, name.span)?
        {
            return Ok(Some(table));
        }
        Ok(None)
    }

    fn warn_of_two_meanings(&mut self, member: &ast::Word, is_table: bool, axis: Option<usize>) {
        let name = member.text.as_str();
        let field = self.names.fields.get(name).copied();
        let table = self.names.get(name).map(|global| global.span).filter(|_| is_table);
        let (kind, declared) = match (table, field) {
            (Some(table), _) => ("table", table),
            (None, Some(field)) if !is_table => ("field", field),
            (None, _) => return,
        };
        let hidden = match axis {
            Some(axis) => ["the column", "the row"][axis],
            None if is_table && field.is_some() => "the field",
            None => return,
        };
        let warning = Diagnostic::warning(member.span, format!("`.{name}` is the {kind} here, not {hidden}"));
        let warning = warning.related(declared, "it is declared here, and hides the other for every element");
        self.report.add(warning.hint(format!("give the {kind} another name")));
    }
}
