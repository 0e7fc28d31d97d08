//! The game's own names. A name is worked out when it is first used.

use super::built_in::built_in_names;
use super::value::{Checked, Const, Options, Stop, Value};
use super::{Checker, Scope};
use crate::program::*;
use crate::syntax::ast::{self, Decl};
use crate::{Diagnostic, Span, diagnostic};

pub struct Global<'a> {
    span: Span,
    state: State<'a>,
}

enum State<'a> {
    Waiting(&'a Decl),
    /// Being worked out; meeting it again is a circle.
    Open,
    Done(Checked<Value>),
}

impl<'a> Checker<'a> {
    /// Enters every declared name.
    pub(super) fn declare(&mut self) {
        self.add_built_in_vars();
        for decl in self.decls {
            let known = |value| State::Done(Ok(value));
            let (name, state) = match decl {
                Decl::Element(ast::Element { name, .. })
                | Decl::Class { name, .. }
                | Decl::Const { name, .. }
                | Decl::Table { name, .. }
                | Decl::Var(ast::Var { name, .. }) => (name, State::Waiting(decl)),
                Decl::Template(template) => {
                    let _ = self.few_enough(template.parameters.len(), "parameters", template.name.span);
                    self.templates.push(template);
                    (&template.name, known(Value::Template(self.templates.len() - 1)))
                }
                Decl::Pass(name) => {
                    self.program.passes.push(Pass { name: name.text.clone(), bodies: Vec::new() });
                    (name, known(Value::Const(Const::Pass(PassId(self.program.passes.len() - 1)))))
                }
                Decl::Sound(ast::Sound { name, .. }) => {
                    let sound =
                        Sound { name: name.text.clone(), span: name.span, priority: 1, steps: Vec::new() };
                    self.program.sounds.push(sound);
                    (name, known(Value::Const(Const::Sound(SoundId(self.program.sounds.len() - 1)))))
                }
                Decl::Screen(ast::Screen { name, .. }) => {
                    let screen = Screen { name: name.text.clone(), rows: Vec::new(), tick: Vec::new() };
                    self.program.screens.push(screen);
                    (name, known(Value::Const(Const::Screen(self.program.screens.len() - 1))))
                }
                _ => continue,
            };
            if let Some(first) = self.globals.get(name.text.as_str()) {
                let error = Diagnostic::error(name.span, format!("`{}` is declared twice", name.text));
                self.report(error.related(first.span, "first declared here").hint("rename one of them"));
            } else {
                self.globals.insert(&name.text, Global { span: name.span, state });
            }
        }
        for decl in self.decls {
            match decl {
                Decl::Element(element) => {
                    element.fields.iter().for_each(|field| self.declare_words(&field.domain))
                }
                Decl::Var(var) => self.declare_words(&var.domain),
                _ => {}
            }
        }
    }

    /// A new name among the choices of a field or variable declares a word.
    fn declare_words(&mut self, domain: &'a ast::Expr) {
        let ast::ExprKind::Union(parts) = &domain.kind else { return };
        for part in parts {
            let ast::ExprKind::Name(name) = &part.kind else { continue };
            let meant = matches!(name.as_str(), "here" | "left" | "up" | "right" | "down" | "true" | "false");
            if !meant && !self.globals.contains_key(name.as_str()) {
                let word = Value::Const(Const::Word(name.as_str().into()));
                self.globals.insert(name, Global { span: part.span, state: State::Done(Ok(word)) });
            }
        }
    }

    /// Works out every name, used or not, and the declarations that have none.
    pub(super) fn define_all(&mut self) {
        self.add_letters();
        let (mut edge, mut empty) = (None, None);
        for decl in self.decls {
            match decl {
                Decl::Class { name, .. }
                | Decl::Const { name, .. }
                | Decl::Table { name, .. }
                | Decl::Element(ast::Element { name, .. })
                | Decl::Var(ast::Var { name, .. }) => _ = self.global(&name.text, name.span),
                Decl::Legend(legend) => _ = self.add_legend(legend),
                Decl::Edge(cell) => edge = self.only_cell(cell, edge, "edge").or(edge),
                Decl::Empty(cell) => empty = self.only_cell(cell, empty, "empty").or(empty),
                _ => {}
            }
        }
        self.program.empty = empty.unwrap_or_default();
        self.program.edge = edge.unwrap_or(self.program.empty);
    }

    fn only_cell(&mut self, cell: &'a ast::Expr, earlier: Option<Code>, what: &str) -> Option<Code> {
        if earlier.is_some() {
            return self.error(cell.span, format!("`{what}` is declared twice"), "keep one of them").ok();
        }
        let cells = self.constant_cells(cell).ok()?;
        self.one_cell(cells, cell.span).ok()
    }

    /// What a name means here.
    pub(super) fn lookup(&mut self, name: &str, span: Span) -> Checked<Value> {
        if let Some((_, value)) = self.scope.locals.iter().rfind(|(local, _)| *local == name) {
            return Ok(value.clone());
        }
        if let Some(value) = self.scope.me.and_then(|me| self.field_of(me, name)) {
            return Ok(Value::Const(value));
        }
        self.global(name, span)
            .or_else(|| self.built_in(name, span))
            .unwrap_or_else(|| self.unknown(name, span))
    }

    /// Whether the game, or the block being checked, gives the name a meaning of its own.
    pub(super) fn is_own(&self, name: &str) -> bool {
        self.globals.contains_key(name) || self.scope.locals.iter().any(|(local, _)| *local == name)
    }

    pub(super) fn known_names(&self) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        let locals = self.scope.locals.iter().map(|(name, _)| *name);
        locals.chain(self.globals.keys().copied()).chain(built_in_names())
    }

    pub(super) fn unknown<T>(&mut self, name: &str, span: Span) -> Checked<T> {
        let reported = self.diagnostics.contains_key(&(Some(span), crate::Severity::Error));
        if reported || self.diagnostics.len() >= crate::limits::DIAGNOSTICS {
            return Err(Stop::Failed);
        }
        if self.is_field(name) {
            let message = format!("the element whose rules these are has no field `{name}`");
            return self.error(span, message, format!("for another cell's field, write `place.{name}`"));
        }
        let hint = match diagnostic::nearest(name, self.known_names()) {
            Some(known) => match self.globals.get(known) {
                Some(global) => {
                    let at = self.sources.locate(global.span);
                    let file = if global.span.file == span.file {
                        String::new()
                    } else {
                        format!(" of {}", at.file)
                    };
                    format!("did you mean `{known}`, declared on line {}{file}?", at.line)
                }
                None => format!("did you mean `{known}`?"),
            },
            None => "declare it with `element`, `class`, `var`, `const` or `let`".into(),
        };
        self.error(span, format!("unknown name `{name}`"), hint)
    }

    pub(super) fn global(&mut self, name: &str, used: Span) -> Option<Checked<Value>> {
        let global = self.globals.get_mut(name)?;
        let decl = match &global.state {
            State::Done(value) => return Some(value.clone()),
            State::Waiting(decl) => *decl,
            State::Open => {
                let message = format!("`{name}` is defined in terms of itself");
                return Some(self.error(used, message, "write out what it stands for"));
            }
        };
        global.state = State::Open;
        let value = self.within(Scope::default(), |this| this.deeper(used, |this| this.define(decl)));
        self.globals.get_mut(name)?.state = State::Done(value.clone());
        Some(value)
    }

    fn define(&mut self, decl: &'a Decl) -> Checked<Value> {
        match decl {
            Decl::Element(element) => {
                self.element_cells(element).map(|cells| Value::Const(Const::Cells(cells)))
            }
            Decl::Class { value, .. } => {
                self.constant_cells(value).map(|cells| Value::Const(Const::Cells(cells)))
            }
            Decl::Const { value, .. } => self.known(value),
            Decl::Table { name, entries } => {
                self.spend(name.span, self.program.codes.len()).and_then(|()| self.table(entries))
            }
            Decl::Var(var) => self.define_var(var),
            _ => Err(Stop::Failed),
        }
    }

    fn table(&mut self, entries: &'a [(ast::Expr, ast::Expr)]) -> Checked<Value> {
        let mut table: Options = vec![None; self.program.codes.len()];
        let mut kind = None;
        let mut result = Ok(());
        for (cells, entry) in entries {
            let (Ok(cells), Ok(value)) = (self.constant_cells(cells), self.constant(entry)) else {
                result = Err(Stop::Failed);
                continue;
            };
            let kind = *kind.get_or_insert(value.kind());
            if value.kind() != kind {
                let message = format!("this is {}, but the table's first entry is {kind}", value.kind());
                result = self.error(entry.span, message, "a table holds values of one kind");
            }
            for code in cells.iter() {
                table[code.index()].get_or_insert_with(|| value.clone());
            }
        }
        result.map(|()| Value::Table(table.into()))
    }
}
