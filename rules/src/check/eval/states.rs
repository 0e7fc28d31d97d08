//! Choosing an element's states by the values of their fields.

use super::Evaluator;
use crate::Span;
use crate::check::cells::Field;
use crate::check::value::{Checked, Const};
use crate::program::*;
use crate::syntax::ast;

impl Evaluator<'_> {
    /// The cell that a class names, if it lies within one element.
    pub fn one_cell(&mut self, cells: CellSet, span: Span) -> Checked<Code> {
        match cells.first() {
            Some(first) if cells.is_subset(self.cells.element(first).cells()) => Ok(first),
            _ => self.error(span, "expected one element, found a class", "name one element, such as `Space`"),
        }
    }

    /// `cells(arguments)`: the given fields are replaced, and the others stay as they are in `cells`.
    /// A value that its field lacks is an error if it is `certain`, and otherwise gives `None`.
    pub fn with_states(
        &mut self,
        cells: CellSet,
        span: Span,
        arguments: &[(&ast::Argument, Const, bool)],
    ) -> Checked<Option<CellSet>> {
        let first = self.one_cell(cells, span)?;
        self.spend(span, self.cells.element(first).count / 16)?;
        let (mut cells, mut given) = (cells, Vec::new());
        for (argument, value, certain) in arguments {
            let (element, value) = (self.cells.element(first), value.stored());
            let free = || element.fields.iter().enumerate().filter(|(at, _)| !given.contains(at));
            let fits = |field: &Field| field.values.first().is_some_and(|first| first.kind() == value.kind());
            let found = match &argument.name {
                Some(name) => free().find(|(_, field)| field.name == Some(&name.text)),
                None if matches!(value, Const::Word(_)) => free()
                    .find(|(_, field)| field.values.contains(&value))
                    .or(free().find(|(_, field)| fits(field))),
                None => free().find(|(_, field)| fits(field)),
            };
            let position = found.and_then(|(_, field)| field.values.iter().position(|known| *known == value));
            let (Some((at, field)), Some(position)) = (found, position) else {
                if !certain && found.is_some_and(|(_, field)| fits(field)) {
                    return Ok(None);
                }
                return self.no_such_state(first, argument, &value, found.is_some());
            };
            let moved = |code: Code| {
                code.index() - element.position(field, code) * field.stride + position * field.stride
            };
            cells = cells.iter().map(|code| Code(moved(code) as u8)).collect();
            given.push(at);
        }
        Ok(Some(cells))
    }

    fn no_such_state<T>(
        &mut self,
        code: Code,
        argument: &ast::Argument,
        value: &Const,
        has_field: bool,
    ) -> Checked<T> {
        let decl = self.cells.element(code).decl;
        let (span, lack) = match &argument.name {
            Some(name) if !has_field => (name.span, format!("no free field `{}`", name.text)),
            _ => (argument.value.span, format!("no state `{}`", self.show(value))),
        };
        let mut hint = self.states_hint(code);
        if matches!(argument.value.kind, ast::ExprKind::Binary(ast::Binary::Add | ast::Binary::Subtract, ..))
        {
            hint += "; put a condition first that keeps this in range";
        }
        self.error(span, format!("`{}` has {lack}", decl.name.text), hint)
    }

    pub fn states_hint(&self, code: Code) -> String {
        let decl = self.cells.element(code).decl;
        let field = |field: &ast::Field| {
            let start = field.name.as_ref().map_or(field.domain.span, |name| name.span);
            self.names.sources.snippet(start.to(field.domain.span))
        };
        let fields: Vec<&str> = decl.fields.iter().map(field).collect();
        match fields.is_empty() {
            true => format!("`{}` is declared with no states", decl.name.text),
            false => format!("it is declared as `{}({})`", decl.name.text, fields.join(", ")),
        }
    }
}
