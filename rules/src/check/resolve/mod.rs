//! Finds what each name refers to, in the text as written, and reports those that refer to nothing.
//!
//! The later phases skip code that no state reaches, stop at an expression's first fault, and may not run at all
//! after a syntax error. This one sees everything that was parsed.

mod declarations;
mod music;
mod rules;

use super::built_in;
use super::names::{Meaning, Names};
use super::report::Report;
use super::value::Piece;
use crate::Span;
use crate::analysis::{Symbol, SymbolKind};
use crate::syntax::Tree;
use crate::syntax::ast::{self, ExprKind, Word};
use std::collections::BTreeMap;

/// The symbols begin with [`Names::globals`], in the same order.
pub fn resolve(tree: &Tree, names: &Names, report: &mut Report) -> Vec<Symbol> {
    let mut resolver = Resolver {
        names,
        report,
        symbols: Vec::new(),
        fields: BTreeMap::new(),
        built_ins: BTreeMap::new(),
        locals: Vec::new(),
        ended: Vec::new(),
        owner: Owner::Nobody,
        reports: false,
    };
    for global in &names.globals {
        resolver.add(global.name, kind(global.meaning), Some(global.span));
    }
    for (name, span) in &names.fields {
        let symbol = resolver.add(name, SymbolKind::Field, Some(*span));
        resolver.fields.insert(name, symbol);
    }
    for name in built_in::names() {
        let symbol = resolver.add(name, SymbolKind::BuiltIn, None);
        resolver.built_ins.insert(name, symbol);
    }
    for declaration in &tree.declarations {
        resolver.declaration(declaration, !tree.errors.is_empty());
    }
    for symbol in &mut resolver.symbols {
        symbol.mentions.sort();
        symbol.mentions.dedup();
    }
    resolver.symbols
}

fn kind(meaning: Meaning) -> SymbolKind {
    match meaning {
        Meaning::Element(_) => SymbolKind::Element,
        Meaning::Layer => SymbolKind::Layer,
        Meaning::Class(_) => SymbolKind::Class,
        Meaning::Const(_) => SymbolKind::Constant,
        Meaning::Formula(_) => SymbolKind::Formula,
        Meaning::Table(_) => SymbolKind::Table,
        Meaning::Var(_) => SymbolKind::Variable,
        Meaning::Template(_) => SymbolKind::Template,
        Meaning::Pass(_) => SymbolKind::Pass,
        Meaning::Sound(_) => SymbolKind::Sound,
        Meaning::Music(Piece::Instrument, _) => SymbolKind::Instrument,
        Meaning::Music(Piece::Pattern, _) => SymbolKind::Pattern,
        Meaning::Music(Piece::Tune, _) => SymbolKind::Tune,
        Meaning::Screen(_) => SymbolKind::Screen,
        Meaning::Word => SymbolKind::State,
    }
}

/// Symbols are held as their indices in `symbols`.
struct Resolver<'a> {
    names: &'a Names<'a>,
    report: &'a mut Report,
    symbols: Vec<Symbol>,
    fields: BTreeMap<&'a str, usize>,
    built_ins: BTreeMap<&'a str, usize>,
    /// Those in scope, the innermost last.
    locals: Vec<usize>,
    /// Those that the `least` and `most` of this declaration gave before `by`, each with the offset where its rule ends.
    ended: Vec<(usize, usize)>,
    owner: Owner<'a>,
    /// Whether an unknown name is reported now. If not, that is left to the phase that works it out.
    reports: bool,
}

/// Whose fields can be named here.
#[derive(Clone, Copy)]
enum Owner<'a> {
    Nobody,
    Element(&'a ast::Element),
    /// In a template or a `for`, it depends on the cell.
    Anybody,
}

impl Resolver<'_> {
    fn add(&mut self, name: &str, kind: SymbolKind, declared: Option<Span>) -> usize {
        let mentions = declared.into_iter().collect();
        self.symbols.push(Symbol { name: name.into(), kind, declared, scope: None, mentions });
        self.symbols.len() - 1
    }

    /// Gives a name a meaning of its own within `scope`.
    fn bind(&mut self, name: &Word, scope: Span) {
        let symbol = self.add(&name.text, SymbolKind::Local, Some(name.span));
        self.symbols[symbol].scope = Some(scope);
        self.locals.push(symbol);
    }

    fn mention(&mut self, symbol: Option<usize>, span: Span) {
        if let Some(symbol) = symbol {
            self.symbols[symbol].mentions.push(span);
        }
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().copied().rfind(|local| self.symbols[*local].name == name)
    }

    fn find(&self, name: &str) -> Option<usize> {
        let (field, global) = (self.fields.get(name).copied(), self.names.index(name));
        let built_in = self.built_ins.get(name).copied();
        let is_named = |field: &ast::Field| field.name.as_ref().is_some_and(|own| own.text == name);
        self.local(name).or(match self.owner {
            Owner::Element(element)
                if element.fields.iter().take(crate::limits::PARAMETERS).any(is_named) =>
            {
                field
            }
            Owner::Anybody => global.or(field).or(built_in),
            Owner::Element(_) | Owner::Nobody => global.or(built_in).or(field),
        })
    }

    fn name(&mut self, name: &str, span: Span) {
        let symbol = self.find(name);
        self.mention(symbol, span);
        if symbol.is_none() && self.reports && self.report.has_room_at(span) {
            if self.ended.iter().any(|(local, end)| span.end <= *end && self.symbols[*local].name == name) {
                let hint =
                    "a name from before `by` lasts only for the contest: repeat its `let` after the number";
                return self.report.error(span, format!("unknown name `{name}`"), hint);
            }
            let locals: Vec<&str> =
                self.locals.iter().map(|local| self.symbols[*local].name.as_str()).collect();
            self.names.unknown(name, span, &locals, self.report);
        }
    }

    fn field(&mut self, name: &Word) {
        self.mention(self.fields.get(name.text.as_str()).copied(), name.span);
    }

    fn call(&mut self, name: &Word, arguments: &[ast::Argument]) {
        // Only what can be called hides a function.
        let can_be_called = |symbol: usize| {
            matches!(
                self.symbols[symbol].kind,
                SymbolKind::Element | SymbolKind::Class | SymbolKind::Template | SymbolKind::Formula
            )
        };
        let function = name.text.as_str();
        if built_in::FUNCTIONS.contains(&function) && !self.find(function).is_some_and(can_be_called) {
            self.mention(self.built_ins.get(function).copied(), name.span);
        } else {
            self.name(function, name.span);
        }
        for argument in arguments {
            argument.name.iter().for_each(|name| self.field(name));
            self.expr(&argument.value);
        }
    }

    fn member(&mut self, member: &Word) {
        let name = member.text.as_str();
        let own = self.local(name).or(self.names.index(name));
        let table =
            own.filter(|symbol| matches!(self.symbols[*symbol].kind, SymbolKind::Table | SymbolKind::Layer));
        let is_coordinate = name == "x" || name == "y";
        let other = own.filter(|_| !is_coordinate);
        self.mention(table.or(self.fields.get(name).copied()).or(other), member.span);
    }

    fn expr(&mut self, expr: &ast::Expr) {
        if let ExprKind::Call(name, arguments) = &expr.kind {
            return self.call(name, arguments);
        }
        if let ExprKind::Name(name) = &expr.kind {
            self.name(name, self.without_brackets(name, expr.span));
        }
        if let ExprKind::Member(_, member) = &expr.kind {
            self.member(member);
        }
        self.exprs(expr.kind.parts());
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e ast::Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    /// The span of `(name)` takes in its brackets.
    fn without_brackets(&self, name: &str, span: Span) -> Span {
        let start = span.start + self.names.sources.snippet(span).find(name).unwrap_or(0);
        Span { start, end: start + name.len(), ..span }
    }

    /// A colour's name means the colour here, even if the game has another use for it.
    fn colour(&mut self, expr: &ast::Expr) {
        match &expr.kind {
            ExprKind::Name(name) if built_in::colour(name).is_some() => {
                self.mention(self.built_ins.get(name.as_str()).copied(), expr.span)
            }
            _ => self.expr(expr),
        }
    }

    /// The names between `{` and `}` in a text.
    fn text(&mut self, text: &Word) {
        let (mut inside, mut start) = (false, None);
        for (at, letter) in text.text.char_indices() {
            if inside && (letter.is_ascii_alphanumeric() || letter == '_') {
                start.get_or_insert(at);
            } else if let Some(start) = start.take() {
                let span = Span { start: text.span.start + start, end: text.span.start + at, ..text.span };
                self.mention(self.find(&text.text[start..at]), span);
            }
            inside = letter == '{' || (inside && letter != '}');
        }
    }
}
