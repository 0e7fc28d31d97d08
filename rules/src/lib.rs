//! The Rockfall rule language: parser, checker and reference interpreter.
//!
//! It knows neither the 6502 nor the file system, and no input makes it panic.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod blueprint;
mod check;
mod diagnostic;
pub mod import;
pub mod interpreter;
pub mod limits;
mod load;
pub mod program;
mod source;
mod syntax;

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
    let mut diagnostics = Vec::new();
    let decls = load::load(files, root, sources, &mut diagnostics);
    // A declaration that did not parse would make every use of its name an error too.
    let program = diagnostics.is_empty().then(|| check::check(&decls, files, sources, &mut diagnostics));
    Compiled { program: program.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), diagnostics }
}
