//! From a name to its declaration and its uses; renaming; a file's outline.

use crate::snapshot::covers;
use crate::tokens::{self, Kind};
use crate::{Place, Snapshot};
use rockfall_rules::analysis::{self, Symbol, SymbolKind};
use rockfall_rules::{FileId, Span};

/// A declaration, as an outline lists it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Heading {
    pub title: String,
    /// What it declares, if that has a name.
    pub kind: Option<SymbolKind>,
    pub place: Place,
}

impl Snapshot {
    /// Where the name at this byte is declared.
    pub fn definition(&self, path: &str, offset: usize) -> Option<Place> {
        self.place(self.symbol(path, offset)?.declared?)
    }

    /// Every place that names the same thing, its declaration included.
    pub fn references(&self, path: &str, offset: usize) -> Vec<Place> {
        let mentions = self.symbol(path, offset).map_or(&[][..], |symbol| &symbol.mentions);
        mentions.iter().filter_map(|span| self.place(*span)).collect()
    }

    /// The places at which to write the new name, or why that would change the game.
    pub fn rename(&self, path: &str, offset: usize, name: &str) -> Result<Vec<Place>, String> {
        let symbol = self.symbol(path, offset).ok_or("there is no name here")?;
        if symbol.declared.is_none() {
            return Err(format!("`{}` belongs to the language", symbol.name));
        }
        if !self.analysis.is_well_formed {
            return Err("mend the syntax errors first: a line that cannot be read may use the name".into());
        }
        let is_one_word = matches!(tokens::lines(name).concat()[..], [only] if only.text == name);
        if !is_one_word || !analysis::syntax_errors(FileId(0), &format!("const {name} = 0")).is_empty() {
            return Err(format!("`{name}` cannot be a name"));
        }
        if self
            .analysis
            .symbols
            .iter()
            .any(|other| other.name == name && name != symbol.name && clash(symbol, other))
        {
            return Err(format!("`{name}` already means something here"));
        }
        Ok(self.references(path, offset))
    }

    /// The declarations of a file, in order.
    pub fn outline(&self, path: &str) -> Vec<Heading> {
        let is_here = |span: &&Span| self.sources.name(span.file) == path;
        self.analysis.declarations.iter().filter(is_here).filter_map(|span| self.heading(*span)).collect()
    }

    fn heading(&self, span: Span) -> Option<Heading> {
        let is_its_own = |symbol: &&Symbol| {
            let is_part = [SymbolKind::State, SymbolKind::Field, SymbolKind::Local].contains(&symbol.kind);
            !is_part && symbol.declared.is_some_and(|name| covers(span, name))
        };
        let symbol = self.analysis.symbols.iter().filter(is_its_own).min_by_key(|symbol| symbol.declared);
        let title = symbol.map_or_else(|| self.head(span), |symbol| symbol.name.clone());
        Some(Heading { title, kind: symbol.map(|symbol| symbol.kind), place: self.place(span)? })
    }

    /// A declaration's first line, up to its block or its comment.
    pub(crate) fn head(&self, declaration: Span) -> String {
        let first_line = self.sources.snippet(declaration).lines().next().unwrap_or("");
        let line = tokens::lines(first_line).concat();
        let head = line.iter().take_while(|token| !token.is(&["{"]) && token.kind != Kind::Comment);
        head.flat_map(|token| [if token.gap > 0 { " " } else { "" }, token.text]).collect()
    }
}

/// Whether two things could not share a name: one would take over a mention of the other.
fn clash(a: &Symbol, b: &Symbol) -> bool {
    let reaches = |one: &Symbol, other: &Symbol| {
        other.mentions.iter().any(|mention| one.scope.is_none_or(|scope| covers(scope, *mention)))
    };
    reaches(a, b) || reaches(b, a) && b.declared.is_some()
}
