//! The Rockfall rule language: parser, checker and reference interpreter.
//!
//! It knows neither the 6502 nor the file system, and no input makes it panic.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod analysis;
pub mod blueprint;
mod check;
mod diagnostic;
pub mod import;
pub mod interpreter;
pub mod limits;
mod load;
mod offsets;
pub mod program;
mod prune;
mod source;
mod syntax;

use analysis::Analysis;

pub use blueprint::Blueprint;
pub use diagnostic::{Diagnostic, Severity};
pub use program::Program;
pub use source::{FileId, Files, Location, Sources, Span};

/// The outcome of [`compile`].
#[derive(Debug)]
pub struct Compiled {
    /// Absent if any diagnostic is an error.
    pub program: Option<Program>,
    /// In order of file and position.
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads, parses and checks the game whose first file is `root`. Its texts are added to `sources`.
///
/// [`Blueprint::new`] makes the whole checked game of the program and those sources.
pub fn compile(files: &mut dyn Files, root: &str, sources: &mut Sources) -> Compiled {
    analyse(files, root, sources).compiled
}

/// [`compile`], with all else that an editor needs.
///
/// ```
/// use rockfall_rules::{Sources, analyse};
///
/// let text = "element Rock 'o' # falls\nedge Rock\nvar oops 0..9";
/// let analysis = analyse(&mut &[("game.rules", text)][..], "game.rules", &mut Sources::default());
/// let rock = analysis.symbols.iter().find(|symbol| symbol.name == "Rock").unwrap();
/// assert_eq!((rock.mentions.len(), analysis.comments.len(), analysis.is_well_formed), (2, 1, false));
/// ```
pub fn analyse(files: &mut dyn Files, root: &str, sources: &mut Sources) -> Analysis {
    let tree = load::load(files, root, sources);
    let check::Outcome { game, symbols, diagnostics } = check::check(&tree, files, sources);
    let (program, additions) = game.unzip();
    sources.additions = additions.unwrap_or_default().into();
    Analysis {
        compiled: Compiled { program, diagnostics },
        is_well_formed: tree.errors.is_empty(),
        declarations: tree.declarations.iter().map(|declaration| declaration.span).collect(),
        comments: tree.comments,
        symbols,
    }
}
