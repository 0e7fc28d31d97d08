//! One version of a game, with the texts that it was made from.

use rockfall_rules::program::RuleId;
use rockfall_rules::{Blueprint, Sources, Span};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rulebook {
    pub program: Blueprint,
    pub sources: Sources,
}

impl Rulebook {
    pub fn new(program: Blueprint, sources: Sources) -> Rulebook {
        Rulebook { program, sources }
    }

    /// A rule's file and line, and its text on one line.
    pub(crate) fn cite(&self, rule: RuleId) -> (&str, String) {
        let span = self.program.rules[rule.0].span;
        let (at, text) = (self.sources.locate(span), self.sources.snippet(span));
        let end = span.start + text.find("{\n").map_or(text.len(), |open| open + 1);
        (at.file, format!("{}  {}", at.line, self.sources.one_line(Span { end, ..span })))
    }
}
