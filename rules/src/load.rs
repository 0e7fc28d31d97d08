//! Reads a game's first file and all that it includes, into one list of declarations.

use crate::syntax::{self, Tree, ast::Decl};
use crate::{Diagnostic, FileId, Files, Sources, Span, limits};
use rockfall_formats::text;

/// The declarations of an included file stand in place of its `include`.
pub fn load(files: &mut dyn Files, root: &str, sources: &mut Sources) -> Tree {
    let mut loader =
        Loader { files, sources, open: Vec::new(), read: Vec::new(), bytes: 0, game: Tree::default() };
    loader.include(root, None);
    loader.game.comments.sort();
    loader.game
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
    /// The files whose includes are being followed: the identity and the path of each.
    open: Vec<(String, String)>,
    /// The identities of the files that have been read.
    read: Vec<String>,
    bytes: usize,
    game: Tree,
}

impl Loader<'_> {
    fn include(&mut self, path: &str, named_at: Option<Span>) {
        let identity = self.files.identity(path);
        let file = match self.read(path, &identity) {
            Ok(Some(file)) => file,
            Ok(None) => return,
            Err((message, hint)) => {
                self.game.damage.lose_file();
                return self.game.errors.push(Diagnostic::error(named_at, message).hint(hint));
            }
        };
        let tree = syntax::parse(file, self.sources.text(file));
        self.game.comments.extend(tree.comments);
        self.game.errors.extend(tree.errors);
        self.game.damage.add(tree.damage);
        self.open.push((identity, path.into()));
        for declaration in tree.declarations {
            let Decl::Include(named) = &declaration.decl else {
                self.game.declarations.push(declaration);
                continue;
            };
            if self.game.errors.len() < limits::DIAGNOSTICS {
                self.include(&resolve(path, &named.text), Some(named.span));
            } else {
                self.game.damage.lose_file();
            }
        }
        self.open.pop();
    }

    /// Adds a file to the sources, unless it has been read before. An error is a message and a hint.
    fn read(&mut self, path: &str, identity: &str) -> Result<Option<FileId>, (String, &'static str)> {
        if let Some(first) = self.open.iter().position(|(open, _)| open == identity) {
            let circle: Vec<&str> = self.open[first..].iter().map(|(_, path)| path.as_str()).collect();
            let circle = circle.join(" -> ");
            return Err((format!("`{path}` includes itself: {circle} -> {path}"), "remove this `include`"));
        }
        if self.read.iter().any(|read| read == identity) {
            return Ok(None);
        }
        if self.read.len() == limits::FILES {
            return Err((format!("this passes the limit of {} files", limits::FILES), "join some of them"));
        }
        self.read.push(identity.into());
        let unreadable =
            |reason| (format!("cannot read `{path}`: {reason}"), "a path counts from the file that names it");
        let bytes = self.files.read(path).map_err(unreadable)?;
        self.bytes += bytes.len();
        if self.bytes > limits::SOURCE_BYTES {
            let message =
                format!("`{path}` takes the source past the limit of {} bytes", limits::SOURCE_BYTES);
            return Err((message, "a game that fits a C64 is far smaller; is this the right file?"));
        }
        let text = text::decode(&bytes)
            .map_err(|reason| (format!("cannot read `{path}`: {reason}"), "save it as plain text"))?;
        Ok(Some(self.sources.add_saved(path, text, &bytes)))
    }
}
