//! The declaration of a table, and the lists that one can hold.

use super::Evaluator;
use crate::Span;
use crate::check::value::{Checked, Const, Options, Stop, Value};
use crate::syntax::ast;

impl Evaluator<'_> {
    pub(super) fn table(&mut self, entries: &[(ast::Expr, ast::Expr)]) -> Checked<Value> {
        let mut table: Options = vec![None; self.cells.codes.len()];
        let (mut kind, mut kind_of_items) = (None, None);
        let mut result = Ok(());
        for (cells, entry) in entries {
            let (Ok(cells), Ok(value)) = (self.constant_cells(cells), self.table_entry(entry)) else {
                result = Err(Stop::Failed);
                continue;
            };
            let kind = *kind.get_or_insert(value.kind());
            let is_odd = |item: &&Const| item.kind() != *kind_of_items.get_or_insert(item.kind());
            if value.kind() != kind {
                let message = format!("this is {}, but the table's first entry is {kind}", value.kind());
                result = self.error(entry.span, message, "a table holds values of one kind");
            } else if let Some(odd) = value.items().iter().find(is_odd) {
                let message = format!("this list has {}, unlike the table's first item", odd.kind());
                result = self.error(entry.span, message, "a table's lists hold values of one kind");
            }
            for code in cells.iter() {
                table[code.index()].get_or_insert_with(|| value.clone());
            }
        }
        result.map(|()| Value::Table(table.into()))
    }

    /// A constant, or a list of them.
    fn table_entry(&mut self, entry: &ast::Expr) -> Checked<Const> {
        let constant = |this: &mut Self, value| match value {
            Value::Const(value) => Ok(value),
            Value::List(_) | Value::Range(..) => this.error(
                entry.span,
                "a table's list cannot hold lists",
                "give each of them a table of its own",
            ),
            other => this.mistyped(&other, "a constant", entry.span),
        };
        match self.known(entry)? {
            list @ (Value::List(_) | Value::Range(..)) => {
                let items = self.list(list, entry.span)?.into_iter().map(|item| constant(self, item));
                items.collect::<Checked<_>>().map(Const::List)
            }
            other => constant(self, other),
        }
    }

    /// What a look-up has found. Where that is one of several lists, it becomes a list of choices.
    pub(super) fn unpacked(&mut self, found: Value, span: Span) -> Checked<Value> {
        let Some(Const::List(_)) = found.sample() else { return Ok(found) };
        let found = self.snapshot(found, span)?;
        let lists = found.constants();
        let longest = lists.iter().map(|list| list.items()).max_by_key(|items| items.len()).unwrap_or(&[]);
        let mut items = Vec::new();
        // As in `select_list`, a shorter list is filled from the longest.
        for (at, filler) in longest.iter().enumerate() {
            let item = |_: &mut Self, list: &Const| Ok(Some(list.items().get(at).unwrap_or(filler).clone()));
            items.push(self.map(found.clone(), span, item)?);
        }
        if lists.iter().all(|list| list.items().len() == longest.len()) {
            return Ok(Value::List(items.into()));
        }
        let length = self.map(found, span, |_, list| Ok(Some(Const::Number(list.items().len() as u32))))?;
        let length = self.num(length, span)?;
        Ok(Value::Uneven(items.into(), self.remember(length)))
    }
}
