//! The first phase: every name that the game declares, and what kind of thing it is.

use super::built_in;
use super::report::Report;
use super::value::Piece;
use crate::program::{PassId, SoundId};
use crate::syntax::ast::{self, Decl, ExprKind, Word};
use crate::syntax::{Damage, Tree};
use crate::{Diagnostic, Sources, Span, diagnostic};
use std::collections::BTreeMap;

pub struct Names<'a> {
    pub sources: &'a Sources,
    pub damage: &'a Damage,
    /// In order of declaration, with the words of states last.
    pub globals: Vec<Global<'a>>,
    by_name: BTreeMap<&'a str, usize>,
    /// Each name of a field, with the first place that declares it.
    pub fields: BTreeMap<&'a str, Span>,
    pub templates: Vec<&'a ast::Template>,
    pub passes: Vec<&'a Word>,
    pub sounds: Vec<&'a ast::Sound>,
    /// Instruments, patterns and tunes.
    pub music: Vec<&'a ast::Music>,
    pub screens: Vec<&'a ast::Screen>,
}

pub struct Global<'a> {
    pub name: &'a str,
    pub span: Span,
    pub declaration: &'a ast::Declaration,
    pub meaning: Meaning<'a>,
}

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Element(&'a ast::Element),
    Layer,
    Class(&'a ast::Expr),
    Const(&'a ast::Expr),
    Formula(&'a ast::Formula),
    Table(&'a [(ast::Expr, ast::Expr)]),
    Var(&'a ast::Var),
    Template(usize),
    Pass(PassId),
    Sound(SoundId),
    Music(Piece, usize),
    Screen(usize),
    /// A state's name, such as `falling`.
    Word,
}

pub fn declare<'a>(tree: &'a Tree, sources: &'a Sources, report: &mut Report) -> Names<'a> {
    let mut names = Names {
        sources,
        damage: &tree.damage,
        globals: Vec::new(),
        by_name: BTreeMap::new(),
        fields: BTreeMap::new(),
        templates: Vec::new(),
        passes: Vec::new(),
        sounds: Vec::new(),
        music: Vec::new(),
        screens: Vec::new(),
    };
    for declaration in &tree.declarations {
        let Some((name, meaning)) = names.enter(&declaration.decl, report) else { continue };
        if let Some(first) = names.get(&name.text) {
            let error = Diagnostic::error(name.span, format!("`{}` is declared twice", name.text));
            report.add(error.related(first.span, "first declared here").hint("rename one of them"));
        } else {
            names.add(Global { name: &name.text, span: name.span, declaration, meaning });
        }
    }
    for declaration in &tree.declarations {
        if let Decl::Var(var) = &declaration.decl {
            names.add_words(&var.domain, declaration);
        }
        if let Decl::Element(element) = &declaration.decl {
            for field in &element.fields {
                names.add_words(&field.domain, declaration);
                if let Some(name) = &field.name {
                    names.fields.entry(&name.text).or_insert(name.span);
                }
            }
        }
    }
    names
}

/// Adds an item to a list, and gives its index.
fn append<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

impl<'a> Names<'a> {
    /// The name that a declaration gives, if it gives one.
    fn enter(&mut self, decl: &'a Decl, report: &mut Report) -> Option<(&'a Word, Meaning<'a>)> {
        Some(match decl {
            Decl::Element(element) => (&element.name, Meaning::Element(element)),
            Decl::Layer(layer) => (&layer.name, Meaning::Layer),
            Decl::Class { name, value } => (name, Meaning::Class(value)),
            Decl::Const { name, value } => (name, Meaning::Const(value)),
            Decl::Formula(formula) => {
                let _ = report.few_enough(formula.parameters.len(), "parameters", formula.name.span);
                (&formula.name, Meaning::Formula(formula))
            }
            Decl::Table { name, entries } => (name, Meaning::Table(entries)),
            Decl::Var(var) => (&var.name, Meaning::Var(var)),
            Decl::Template(template) => {
                let _ = report.few_enough(template.parameters.len(), "parameters", template.name.span);
                (&template.name, Meaning::Template(append(&mut self.templates, template)))
            }
            Decl::Pass(name) => (name, Meaning::Pass(PassId(append(&mut self.passes, name)))),
            Decl::Sound(sound) => (&sound.name, Meaning::Sound(SoundId(append(&mut self.sounds, sound)))),
            Decl::Music(music) => {
                (&music.name, Meaning::Music(Piece::of(music), append(&mut self.music, music)))
            }
            Decl::Screen(screen) => (&screen.name, Meaning::Screen(append(&mut self.screens, screen))),
            Decl::Include(_)
            | Decl::For { .. }
            | Decl::Edge(_)
            | Decl::Together(_)
            | Decl::Wrap(_)
            | Decl::Saves(_)
            | Decl::Empty(_)
            | Decl::Legend(_)
            | Decl::Phase(..)
            | Decl::Level(_)
            | Decl::Levels(_)
            | Decl::Test(_)
            | Decl::Display(_)
            | Decl::Tile(_)
            | Decl::Glide(_)
            | Decl::Sprite(_)
            | Decl::Sheet(_)
            | Decl::Font(_)
            | Decl::Maps(_)
            | Decl::Bdcff(_) => return None,
        })
    }

    fn add(&mut self, global: Global<'a>) {
        self.by_name.insert(global.name, self.globals.len());
        self.globals.push(global);
    }

    /// A new name among the choices of a field or variable declares a word.
    fn add_words(&mut self, domain: &'a ast::Expr, declaration: &'a ast::Declaration) {
        let ExprKind::Union(parts) = &domain.kind else { return };
        for part in parts {
            let ExprKind::Name(name) = &part.kind else { continue };
            let meant = matches!(name.as_str(), "here" | "left" | "up" | "right" | "down" | "true" | "false");
            let has_layers = || self.globals.iter().any(|global| matches!(global.meaning, Meaning::Layer));
            if !meant && self.get(name).is_none() && !(name == "Nothing" && has_layers()) {
                self.add(Global { name, span: part.span, declaration, meaning: Meaning::Word });
            }
        }
    }

    /// The name's place in `globals`.
    pub fn index(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<&Global<'a>> {
        self.index(name).map(|index| &self.globals[index])
    }

    pub fn is_tune(&self, name: &str) -> bool {
        self.get(name).is_some_and(|it| matches!(it.meaning, Meaning::Music(Piece::Tune, _)))
    }

    pub fn is_field(&self, name: &str) -> bool {
        self.fields.contains_key(name)
    }

    /// Reports a name that means nothing, unless text that could not be read may have declared it.
    pub fn unknown(&self, name: &str, span: Span, locals: &[&str], report: &mut Report) {
        if self.damage.may_declare(name) || !report.has_room_at(span) {
            return;
        }
        let known = locals.iter().copied().chain(self.by_name.keys().copied()).chain(built_in::names());
        let hint = match diagnostic::nearest(name, known) {
            Some(known) => format!("did you mean `{known}`{}?", self.where_declared(known, span)),
            None => "declare it with `element`, `class`, `var`, `const` or `let`".into(),
        };
        report.error(span, format!("unknown name `{name}`"), hint);
    }

    fn where_declared(&self, name: &str, used: Span) -> String {
        let Some(global) = self.get(name) else { return String::new() };
        let at = self.sources.locate(global.span);
        match global.span.file == used.file {
            true => format!(", declared on line {}", at.line),
            false => format!(", declared on line {} of {}", at.line, at.file),
        }
    }

    pub fn unknown_member(&self, member: &Word, report: &mut Report) {
        if self.damage.may_declare(&member.text) || !report.has_room_at(member.span) {
            return;
        }
        let tables =
            self.globals.iter().filter(|global| matches!(global.meaning, Meaning::Table(_) | Meaning::Layer));
        let known = self.fields.keys().copied().chain(tables.map(|table| table.name));
        let hint = match diagnostic::nearest(&member.text, known) {
            Some(known) => format!("did you mean `{known}`?"),
            None => "after `.` comes a table, a named field, `x` or `y`".into(),
        };
        report.error(member.span, format!("there is no table or field `{}`", member.text), hint);
    }
}
