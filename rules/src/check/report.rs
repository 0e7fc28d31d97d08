//! The diagnostics of one run, and the work that it may still do.

use super::value::{Checked, Stop};
use crate::{Diagnostic, Severity, Span, limits};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Report {
    /// One of each severity for each place, though the code there may be checked for many states.
    diagnostics: BTreeMap<(Option<Span>, Severity), Diagnostic>,
    errors: usize,
    work: usize,
}

impl Report {
    pub fn new(syntax_errors: &[Diagnostic]) -> Report {
        let mut report = Report::default();
        syntax_errors.iter().for_each(|error| report.add(error.clone()));
        report
    }

    /// Past the limit it is dropped, unless it is the first error.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let key = (diagnostic.span, diagnostic.severity);
        if self.takes_more() && !self.diagnostics.contains_key(&key) {
            self.errors += usize::from(diagnostic.is_error());
            self.diagnostics.insert(key, diagnostic);
        }
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.add(Diagnostic::error(span, message).hint(hint));
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.add(Diagnostic::warning(span, message).hint(hint));
    }

    pub fn given_twice(&mut self, what: &str, span: Span, first: Span) {
        let error = Diagnostic::error(span, format!("{what} is given twice"));
        self.add(error.related(first, "first given here").hint("keep one of them"));
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether an error here would be kept. Some hints are costly to find.
    pub fn has_room_at(&self, span: Span) -> bool {
        self.takes_more() && !self.diagnostics.contains_key(&(Some(span), Severity::Error))
    }

    fn takes_more(&self) -> bool {
        !self.is_full() || !self.has_errors()
    }

    fn is_full(&self) -> bool {
        self.diagnostics.len() >= limits::DIAGNOSTICS
    }

    /// Counts work, so that a source that multiplies itself is refused quickly.
    pub fn spend(&mut self, span: Span, work: usize) -> Checked<()> {
        if self.is_exhausted() {
            return Err(Stop::Failed);
        }
        self.work = self.work.saturating_add(work);
        if self.is_exhausted() {
            let message = format!("the rules expand past the limit of {} steps", limits::EXPANSION);
            self.error(
                span,
                message,
                "templates, lists and states multiply; `repeat`, tables and passes do not",
            );
            return Err(Stop::Failed);
        }
        Ok(())
    }

    pub fn is_exhausted(&self) -> bool {
        self.work > limits::EXPANSION
    }

    /// Refuses a long list of fields or parameters. That ends the checking, since each use would search it.
    pub fn few_enough(&mut self, count: usize, things: &str, span: Span) -> Checked<()> {
        if count <= limits::PARAMETERS {
            return Ok(());
        }
        self.work = usize::MAX;
        self.error(
            span,
            format!("this has more than the limit of {} {things}", limits::PARAMETERS),
            "use fewer",
        );
        Err(Stop::Failed)
    }

    /// In order of file and position.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics.into_values().collect()
    }
}
