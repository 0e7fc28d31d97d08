//! The library's one error: diagnostics, with the texts that they point into.

use crate::formats::text::visible;
use crate::rules::{Diagnostic, Sources};
use std::fmt;
use std::path::PathBuf;

/// Why something failed. It prints as the command would: file, line, column, source line and hint.
#[derive(Clone)]
pub struct Error {
    /// At least one is an error; the rest may be warnings.
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Sources,
    /// If a game failed to compile, the files that it read or tried to.
    pub inputs: Vec<PathBuf>,
}

impl Error {
    pub fn new(diagnostics: Vec<Diagnostic>, sources: &Sources) -> Error {
        Error { diagnostics, sources: sources.clone(), inputs: Vec::new() }
    }

    /// A fault that has no place in a source.
    pub fn message(message: impl Into<String>) -> Error {
        Error::new(vec![Diagnostic::error(None, message)], &Sources::default())
    }

    /// Gives the last diagnostic a hint.
    pub fn hint(mut self, hint: impl Into<String>) -> Error {
        if let Some(last) = self.diagnostics.last_mut() {
            last.hint = Some(hint.into());
        }
        self
    }

    /// No control character of a name or a text gets through.
    pub fn render(&self, colour: bool) -> String {
        let render = |diagnostic: &Diagnostic| {
            let plain = diagnostic.render(&self.sources, false);
            let shown = visible(&plain);
            // Colours are control characters too, so they are added only to a text that has none of its own.
            if colour && shown == plain { diagnostic.render(&self.sources, true) } else { shown }
        };
        self.diagnostics.iter().map(render).collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// The same as `Display`, so that a `main` that returns it prints something readable.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
