//! Elements, their states and their letters: from declarations to cell codes.

use super::Checker;
use super::value::{Checked, Const, Stop, Value};
use crate::program::*;
use crate::syntax::ast::{self, Binary, Decl, ExprKind};
use crate::{Diagnostic, Span, diagnostic, limits};
use std::collections::BTreeSet;

pub struct Element<'a> {
    pub decl: &'a ast::Element,
    first: usize,
    count: usize,
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    name: Option<&'a str>,
    size: usize,
    /// How far apart the codes of two successive values are.
    stride: usize,
    /// Empty until every element has its codes, as a value may itself be an element.
    values: Vec<Const>,
}

impl Element<'_> {
    pub fn cells(&self) -> CellSet {
        CellSet::all(self.first + self.count) - CellSet::all(self.first)
    }

    fn position(&self, field: &Field, code: Code) -> usize {
        (code.index() - self.first) / field.stride % field.size
    }

    fn value(&self, field: &Field, code: Code) -> Option<Const> {
        field.values.get(self.position(field, code)).cloned()
    }
}

impl<'a> Checker<'a> {
    /// Gives each state of each element its code.
    pub(super) fn number_codes(&mut self) -> Checked<()> {
        for decl in self.decls {
            if let Decl::Element(element) = decl {
                self.add_element(element)?;
            }
        }
        if self.elements.is_empty() {
            let error = Diagnostic::error(Span::default(), "this game declares no element");
            self.report(error.hint("begin with one such as `element Space ' '`"));
            return Err(Stop::Failed);
        }
        let mut result = Ok(());
        for element in 0..self.elements.len() {
            result = self.define_fields(element).and(result);
        }
        result
    }

    fn add_element(&mut self, decl: &'a ast::Element) -> Checked<()> {
        self.few_enough(decl.fields.len(), "fields", decl.name.span)?;
        let (mut fields, mut count) = (Vec::new(), 1usize);
        for field in decl.fields.iter().rev() {
            let size = self.field_size(&field.domain)?;
            let name = field.name.as_ref().map(|name| name.text.as_str());
            fields.insert(0, Field { name, size, stride: count, values: Vec::new() });
            count = count.saturating_mul(size);
        }
        let first = self.program.codes.len();
        if count > limits::CODES - first {
            let message = format!(
                "too many cell codes: `{}` needs {count}, and {} of the {} are left",
                decl.name.text,
                limits::CODES - first,
                limits::CODES
            );
            return self.error(decl.name.span, message, "use fewer states, or keep a count in a variable");
        }
        let letters: Vec<char> = decl.letters.text.chars().collect();
        if letters.len() != 1 && letters.len() != count {
            let message = format!("`{}` has {count} states but {} letters", decl.name.text, letters.len());
            let _ = self.error::<()>(decl.letters.span, message, "give one letter, or one for each state");
        }
        if letters.iter().any(|letter| *letter == '|' || letter.is_control()) {
            let _ = self.error::<()>(decl.letters.span, "a map cannot hold this letter", "choose another");
        }
        for state in 0..count {
            let letter = letters.get(state).or(letters.first()).copied().unwrap_or('?');
            let element = decl.name.text.clone();
            self.program.codes.push(CodeInfo { name: element.clone(), element, letter });
            self.element_of.push(self.elements.len());
        }
        self.elements.push(Element { decl, first, count, fields });
        Ok(())
    }

    fn field_size(&mut self, domain: &'a ast::Expr) -> Checked<usize> {
        match &domain.kind {
            ExprKind::Union(parts) => Ok(parts.len()),
            ExprKind::Binary(Binary::Range, ..) | ExprKind::Name(_) | ExprKind::List(_) => {
                match self.known(domain)? {
                    Value::Range(low, high) => Ok((high - low) as usize + 1),
                    Value::List(items) if !items.is_empty() => Ok(items.len()),
                    _ => self.no_domain(domain.span),
                }
            }
            _ => self.no_domain(domain.span),
        }
    }

    pub(super) fn no_domain<T>(&mut self, span: Span) -> Checked<T> {
        self.error(span, "expected a range or a choice", "write one such as `1..4` or `resting | falling`")
    }

    /// The values of a field or variable that are listed one by one.
    pub(super) fn choices(&mut self, domain: &'a ast::Expr) -> Checked<Vec<Const>> {
        let mut values = Vec::new();
        if let ExprKind::Union(parts) = &domain.kind {
            for part in parts {
                values.push(self.constant(part)?.stored());
            }
        } else {
            let list = self.known(domain)?;
            for item in self.list(list, domain.span)? {
                let Value::Const(item) = item else { return self.no_domain(domain.span) };
                values.push(item.stored());
            }
        }
        if values.is_empty() || values.len() > limits::LIST {
            let message = format!("a choice has from 1 to {} values", limits::LIST);
            return self.error(domain.span, message, "use a range for more");
        }
        for (at, value) in values.iter().enumerate() {
            if value.kind() != values[0].kind() {
                let message = format!("these choices mix {} with {}", values[0].kind(), value.kind());
                return self.error(
                    domain.span,
                    message,
                    "a name that is declared elsewhere keeps that meaning here",
                );
            }
            if values[..at].contains(value) {
                let message = format!("`{}` stands twice among these choices", self.show(value));
                return self.error(domain.span, message, "remove one");
            }
        }
        Ok(values)
    }

    fn define_fields(&mut self, index: usize) -> Checked<()> {
        let decl = self.elements[index].decl;
        for (at, field) in decl.fields.iter().enumerate() {
            self.elements[index].fields[at].values = self.choices(&field.domain)?;
        }
        let element = &self.elements[index];
        for code in element.cells().iter().filter(|_| !element.fields.is_empty()) {
            let values = element.fields.iter().filter_map(|field| element.value(field, code));
            let shown = values.map(|value| match value {
                Const::Cells(cells) => cells
                    .first()
                    .map_or(String::new(), |code| self.program.codes[code.index()].element.clone()),
                other => self.show(&other),
            });
            let name = format!("{}({})", decl.name.text, shown.collect::<Vec<_>>().join(", "));
            self.program.codes[code.index()].name = name;
        }
        Ok(())
    }

    pub(super) fn element_cells(&mut self, decl: &ast::Element) -> Checked<CellSet> {
        match self.elements.iter().find(|element| std::ptr::eq(element.decl, decl)) {
            Some(element) => Ok(element.cells()),
            None => self.error(
                decl.name.span,
                "the number of states depends on this element",
                "list them with `|`",
            ),
        }
    }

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
        let hint = self.states_hint(code);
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

    /// A constant as the language writes it.
    pub(super) fn show(&self, value: &Const) -> String {
        match value {
            Const::Number(number) => number.to_string(),
            Const::Bool(value) => value.to_string(),
            Const::Direction(offset) => offset.to_string(),
            Const::Word(word) => word.to_string(),
            Const::Cells(cells) => cells
                .iter()
                .map(|code| self.program.codes[code.index()].name.as_str())
                .collect::<Vec<_>>()
                .join(" | "),
            Const::Sound(sound) => self.program.sounds[sound.0].name.clone(),
            Const::Pass(pass) => self.program.passes[pass.0].name.clone(),
            Const::Screen(screen) => self.program.screens[*screen].name.clone(),
        }
    }
}
