//! Elements, their states and their letters: from declarations to cell codes.

use super::Checker;
use super::value::{Checked, Const, Stop, Value};
use crate::program::*;
use crate::syntax::ast::{self, Binary, Decl, ExprKind};
use crate::{Diagnostic, Span, limits};

pub struct Element<'a> {
    pub decl: &'a ast::Element,
    first: usize,
    pub count: usize,
    pub fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    pub name: Option<&'a str>,
    pub size: usize,
    /// How far apart the codes of two successive values are.
    pub stride: usize,
    /// Empty until every element has its codes, as a value may itself be an element.
    pub values: Vec<Const>,
}

impl Element<'_> {
    pub fn cells(&self) -> CellSet {
        CellSet::all(self.first + self.count) - CellSet::all(self.first)
    }

    pub fn position(&self, field: &Field, code: Code) -> usize {
        (code.index() - self.first) / field.stride % field.size
    }

    pub fn value(&self, field: &Field, code: Code) -> Option<Const> {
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
                "too many cell codes: `{}` needs {}, and {} of the {} are left",
                decl.name.text,
                if count > 1_000_000 { "over a million".into() } else { count.to_string() },
                limits::CODES - first,
                limits::CODES
            );
            return self.error(decl.name.span, message, "use fewer states, or keep a count in a variable");
        }
        let letters: Vec<char> = decl.letters.text.chars().collect();
        if letters.len() != 1 && letters.len() != count {
            let states = crate::diagnostic::counted(count, "state");
            let message = format!("`{}` has {states} but {} letters", decl.name.text, letters.len());
            let _ = self.error::<()>(decl.letters.span, message, "give one letter, or one for each state");
        }
        for (letter, span) in super::levels::letters(&decl.letters) {
            let hint = match letter {
                '|' => "bars mark the ends of its rows; choose another",
                '\u{a0}' | '\u{202f}' => crate::diagnostic::NO_BREAK_SPACE,
                _ if letter.is_control() => "choose another",
                _ => continue,
            };
            let _ = self.error::<()>(span, format!("a map cannot hold the letter {letter:?}"), hint);
            break;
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
