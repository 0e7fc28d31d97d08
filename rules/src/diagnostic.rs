//! Errors and warnings as data, and their rendering.

use crate::{Sources, Span};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// Something wrong with a game. The message says what, the hint what to type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// Absent only for faults of a whole game, such as not fitting in memory.
    pub span: Option<Span>,
    pub severity: Severity,
    pub message: String,
    pub hint: Option<String>,
    /// Other places that bear on it.
    pub related: Vec<(Span, String)>,
}

impl Diagnostic {
    pub fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        let (span, message) = (span.into(), message.into());
        Diagnostic { span, severity: Severity::Error, message, hint: None, related: Vec::new() }
    }

    pub fn warning(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Diagnostic { hint: Some(hint.into()), ..self }
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message with its file, line, column, source line and hint.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(span) = self.span {
            group = group.element(excerpt(sources, span, AnnotationKind::Primary, None));
        }
        for (span, label) in &self.related {
            group = group.element(excerpt(sources, *span, AnnotationKind::Context, Some(label)));
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.with_name("hint").message(hint));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

/// The first line of a span, underlined.
fn excerpt<'a>(
    sources: &'a Sources,
    span: Span,
    kind: AnnotationKind,
    label: Option<&'a str>,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let at = sources.locate(span);
    let line = sources.line(span.file, at.line);
    let within = |offset: usize| {
        let offset = offset.clamp(line.start, line.end) - line.start;
        (0..=offset).rfind(|&offset| at.text.is_char_boundary(offset)).unwrap_or(0)
    };
    let mark = kind.span(within(span.start)..within(span.end.max(span.start))).label(label);
    Snippet::source(at.text).path(at.file).line_start(at.line).annotation(mark)
}

/// "1 row", or "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The parser, letters and maps all give this hint.
pub(crate) const NO_BREAK_SPACE: &str = "this is a no-break space; type an ordinary one";

/// The known name that `name` is most likely a slip for.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let allowed = name.len().div_ceil(3).min(4);
    let close =
        known.into_iter().filter(|known| known.len().abs_diff(name.len()) <= allowed && known.len() < 100);
    let distances = close.map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known));
    distances
        .filter(|(distance, _)| *distance <= allowed && *distance < name.len())
        .min()
        .map(|(_, known)| known)
}
