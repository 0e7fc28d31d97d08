//! A game as its files stand at one moment, faults and all.

use rockfall_rules::analysis::{Analysis, Symbol};
use rockfall_rules::{Blueprint, Diagnostic, Files, Sources, Span};
use std::ops::Range;

/// Bytes of a file, as the editor has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// As [`Files::read`] was asked for it.
    pub path: String,
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// A fault of the whole game is placed at the start of its first file.
    pub place: Place,
    pub is_error: bool,
    pub message: String,
    pub hint: Option<String>,
    pub related: Vec<(Place, String)>,
}

pub struct Snapshot {
    root: String,
    pub(crate) sources: Sources,
    pub(crate) analysis: Analysis,
    blueprint: Option<Blueprint>,
}

impl Snapshot {
    /// Reads and checks the game whose first file is `root`. Its texts must be UTF-8.
    pub fn new(files: &mut dyn Files, root: &str) -> Snapshot {
        let mut sources = Sources::default();
        let mut analysis = rockfall_rules::analyse(files, root, &mut sources);
        let blueprint = analysis.compiled.program.take().map(|program| Blueprint::new(program, &sources));
        Snapshot { root: root.into(), sources, analysis, blueprint }
    }

    /// The checked game, unless it has errors.
    pub fn blueprint(&self) -> Option<&Blueprint> {
        self.blueprint.as_ref()
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The paths of its texts, the first file first.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.sources.files().map(|file| self.sources.name(file))
    }

    /// The checker's errors and warnings, and then those of building the game for a C64.
    pub fn problems(&self) -> Vec<Problem> {
        let mut diagnostics = self.analysis.compiled.diagnostics.clone();
        if let Some(game) = &self.blueprint {
            let built = (!game.levels.is_empty())
                .then(|| rockfall_codegen::build_blueprint(game, &Default::default()));
            diagnostics
                .extend(built.and_then(Result::err).unwrap_or_else(|| rockfall_codegen::shell::check(game)));
        }
        diagnostics.into_iter().map(|diagnostic| self.problem(diagnostic)).collect()
    }

    fn problem(&self, diagnostic: Diagnostic) -> Problem {
        let place = diagnostic.span.and_then(|span| self.place(span));
        let related =
            diagnostic.related.iter().filter_map(|(span, why)| Some((self.place(*span)?, why.clone())));
        Problem {
            place: place.unwrap_or_else(|| Place { path: self.root.clone(), bytes: 0..0 }),
            is_error: diagnostic.is_error(),
            related: related.collect(),
            message: diagnostic.message,
            hint: diagnostic.hint,
        }
    }

    pub(crate) fn place(&self, span: Span) -> Option<Place> {
        Some(Place { path: self.sources.name(span.file).into(), bytes: self.sources.saved_range(span)? })
    }

    /// The empty span at a byte of a file.
    pub(crate) fn span(&self, path: &str, offset: usize) -> Option<Span> {
        let file = self.sources.files().find(|file| self.sources.name(*file) == path)?;
        self.sources.at_saved(file, offset)
    }

    pub(crate) fn symbol(&self, path: &str, offset: usize) -> Option<&Symbol> {
        self.analysis.symbol_at(self.span(path, offset)?)
    }

    /// The declaration that a span lies in. A layer's elements lie in it, so the innermost counts.
    pub(crate) fn declaration_around(&self, inner: Span) -> Option<Span> {
        let around = self.analysis.declarations.iter().filter(|outer| covers(**outer, inner));
        around.min_by_key(|span| span.end - span.start).copied()
    }
}

pub(crate) fn covers(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}
