//! All that an editor can learn of a game, whether or not it has errors.

use crate::syntax::{self, words};
use crate::{Compiled, Diagnostic, FileId, Span};

/// The words that begin a declaration.
pub const DECLARATIONS: &[&str] = words::DECLARATIONS;
/// The reserved words that begin an action.
pub const ACTIONS: &[&str] = &words::ACTIONS;

/// What cannot be read of one text, whatever its names mean and whatever it includes.
pub fn syntax_errors(file: FileId, text: &str) -> Vec<Diagnostic> {
    syntax::parse(file, text).errors
}

/// The outcome of [`crate::analyse`]. [`crate::Sources::saved_range`] turns its spans into bytes of the files.
#[derive(Debug)]
#[non_exhaustive]
pub struct Analysis {
    pub compiled: Compiled,
    /// Whether every line could be read.
    pub is_well_formed: bool,
    /// Each from its `#` to the end of its line, in order of file and position.
    pub comments: Vec<Span>,
    /// Each declaration but `include`, in the order that the game has them.
    pub declarations: Vec<Span>,
    /// Every name that the game declares, and every built-in one.
    pub symbols: Vec<Symbol>,
}

/// A thing that has a name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    /// Its name where it is first declared. A built-in one has none.
    pub declared: Option<Span>,
    /// For a parameter or a name that a rule gives, the text in which it can be used.
    pub scope: Option<Span>,
    /// Every place that names it, its declaration included, in order of file and position.
    pub mentions: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    Element,
    Layer,
    Class,
    Constant,
    /// What `define` declares.
    Formula,
    Table,
    Variable,
    Template,
    Pass,
    Sound,
    Instrument,
    Pattern,
    Tune,
    Screen,
    /// A word such as `falling`.
    State,
    /// The fields of one name are one symbol, whichever elements have them.
    Field,
    /// A template's parameter, or what `let`, `first` and the like name.
    Local,
    BuiltIn,
}

impl Analysis {
    /// What the name at a place refers to. The place may be the empty span just after the name.
    pub fn symbol_at(&self, at: Span) -> Option<&Symbol> {
        self.symbols.iter().find(|symbol| symbol.mentions.iter().any(|mention| covers(*mention, at)))
    }

    /// The symbols whose names can be written at a place.
    pub fn symbols_in_scope(&self, at: Span) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(move |symbol| symbol.scope.is_none_or(|scope| covers(scope, at)))
    }
}

fn covers(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}
