//! Reading a cell's fields, and choosing an element's states by their values.

use super::Checker;
use super::elements::{Element, Field};
use super::value::{Checked, Const, Value};
use crate::program::*;
use crate::syntax::ast::{self, Decl};
use crate::{Span, diagnostic};
use std::collections::BTreeSet;

impl<'a> Checker<'a> {
    fn element(&self, code: Code) -> &Element<'a> {
        &self.elements[self.element_of[code.index()]]
    }

    pub(super) fn is_field(&self, name: &str) -> bool {
        self.elements.iter().flat_map(|element| &element.fields).any(|field| field.name == Some(name))
    }

    pub(super) fn field_of(&self, code: Code, name: &str) -> Option<Const> {
        let element = self.element(code);
        element.value(element.fields.iter().find(|field| field.name == Some(name))?, code)
    }

    /// Every value of the fields that vary, in the elements that a value can be.
    pub(super) fn field_values(&self, cells: &Value) -> Vec<Const> {
        let options = if let Value::Choice(_, options) = cells {
            options.iter().flatten().collect()
        } else {
            Vec::from_iter(cells.sample())
        };
        let firsts = options
            .into_iter()
            .filter_map(|it| if let Const::Cells(cells) = it { cells.first() } else { None });
        let elements: BTreeSet<usize> = firsts.map(|code| self.element_of[code.index()]).collect();
        let fields = elements.into_iter().flat_map(|element| &self.elements[element].fields);
        fields.filter(|field| field.size > 1).flat_map(|field| field.values.clone()).collect()
    }

    /// Whether the code is in that state, if its element has such a state.
    pub(super) fn in_state(&self, code: Code, word: &Const) -> Option<bool> {
        let element = self.element(code);
        let field = element.fields.iter().find(|field| field.values.contains(word))?;
        Some(element.value(field, code).as_ref() == Some(word))
    }

    /// The cell that a class names, if it lies within one element.
    pub(super) fn one_cell(&mut self, cells: CellSet, span: Span) -> Checked<Code> {
        match cells.first() {
            Some(first) if cells.is_subset(self.element(first).cells()) => Ok(first),
            _ => self.error(span, "expected one element, found a class", "name one element, such as `Space`"),
        }
    }

    /// `cells(arguments)`: the given fields are replaced, and the others stay as they are in `cells`.
    /// A value that its field lacks is an error if it is `certain`, and otherwise gives `None`.
    pub(super) fn with_states(
        &mut self,
        cells: CellSet,
        span: Span,
        arguments: &[(&ast::Argument, Const, bool)],
    ) -> Checked<Option<CellSet>> {
        let first = self.one_cell(cells, span)?;
        self.spend(span, self.element(first).count / 16)?;
        let (mut cells, mut given) = (cells, Vec::new());
        for (argument, value, certain) in arguments {
            let (element, value) = (self.element(first), value.stored());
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
        let decl = self.element(code).decl;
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

    pub(super) fn states_hint(&self, code: Code) -> String {
        let decl = self.element(code).decl;
        let field = |field: &ast::Field| {
            let start = field.name.as_ref().map_or(field.domain.span, |name| name.span);
            self.sources.snippet(start.to(field.domain.span))
        };
        let fields: Vec<&str> = decl.fields.iter().map(field).collect();
        match fields.is_empty() {
            true => format!("`{}` is declared with no states", decl.name.text),
            false => format!("it is declared as `{}({})`", decl.name.text, fields.join(", ")),
        }
    }

    pub(super) fn unknown_member<T>(&mut self, member: &ast::Word) -> Checked<T> {
        let fields = self.elements.iter().flat_map(|element| &element.fields).filter_map(|field| field.name);
        let tables = self.decls.iter().filter_map(|decl| match decl {
            Decl::Table { name, .. } => Some(name.text.as_str()),
            _ => None,
        });
        let hint = match diagnostic::nearest(&member.text, fields.chain(tables)) {
            Some(known) => format!("did you mean `{known}`?"),
            None => "after `.` comes a table, a named field, `x` or `y`".into(),
        };
        self.error(member.span, format!("there is no table or field `{}`", member.text), hint)
    }
}
