//! Reads a game's first file and all that it includes, into one list of declarations.

use crate::syntax::{self, ast::Decl};
use crate::{Diagnostic, Files, Sources, Span, limits};
use rockfall_formats::text;

/// Includes are replaced by what they name. The list is whole only if no error was added.
pub fn load(
    files: &mut dyn Files,
    root: &str,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Decl> {
    let mut loader = Loader {
        files,
        sources,
        diagnostics,
        open: Vec::new(),
        read: Vec::new(),
        bytes: 0,
        decls: Vec::new(),
    };
    loader.include(root, None);
    loader.decls
}

/// The path of a file that the file `from` names.
pub fn resolve(from: &str, named: &str) -> String {
    let named = named.replace('\\', "/");
    let folder = from.rsplit_once('/').filter(|_| !named.starts_with('/')).map(|(folder, _)| folder);
    let mut parts: Vec<&str> = folder.map_or(Vec::new(), |folder| folder.split('/').collect());
    for part in named.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| !matches!(*last, ".." | "." | "")) => _ = parts.pop(),
            part => parts.push(part),
        }
    }
    if parts.is_empty() { ".".into() } else { parts.join("/") }
}

struct Loader<'a> {
    files: &'a mut dyn Files,
    sources: &'a mut Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The files whose includes are being followed.
    open: Vec<String>,
    read: Vec<String>,
    bytes: usize,
    decls: Vec<Decl>,
}

impl Loader<'_> {
    fn include(&mut self, path: &str, named_at: Option<Span>) {
        let text = match self.read(path) {
            Ok(Some(text)) => text,
            Ok(None) => return,
            Err((message, hint)) => {
                return self.diagnostics.push(Diagnostic::error(named_at, message).hint(hint));
            }
        };
        let file = self.sources.add(path, text);
        self.open.push(path.into());
        for decl in syntax::parse(file, self.sources.text(file), self.diagnostics) {
            match decl {
                Decl::Include(_) if self.diagnostics.len() >= limits::DIAGNOSTICS => {}
                Decl::Include(named) => self.include(&resolve(path, &named.text), Some(named.span)),
                other => self.decls.push(other),
            }
        }
        self.open.pop();
    }

    /// A file's text, unless it has been read before; or a message and a hint.
    fn read(&mut self, path: &str) -> Result<Option<String>, (String, &'static str)> {
        if let Some(first) = self.open.iter().position(|open| open == path) {
            let circle = self.open[first..].join(" -> ");
            return Err((format!("`{path}` includes itself: {circle} -> {path}"), "remove this `include`"));
        }
        if self.read.iter().any(|read| read == path) {
            return Ok(None);
        }
        if self.read.len() == limits::FILES {
            return Err((format!("this passes the limit of {} files", limits::FILES), "join some of them"));
        }
        self.read.push(path.into());
        let unreadable =
            |reason| (format!("cannot read `{path}`: {reason}"), "a path counts from the file that names it");
        let bytes = self.files.read(path).map_err(unreadable)?;
        self.bytes += bytes.len();
        if self.bytes > limits::SOURCE_BYTES {
            let message =
                format!("`{path}` takes the source past the limit of {} bytes", limits::SOURCE_BYTES);
            return Err((message, "a game that fits a C64 is far smaller; is this the right file?"));
        }
        text::decode(&bytes)
            .map(Some)
            .map_err(|reason| (format!("cannot read `{path}`: {reason}"), "save it as plain text"))
    }
}
