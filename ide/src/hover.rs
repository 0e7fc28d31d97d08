//! What to show of the name or the rule under the mouse.

use crate::Snapshot;
use crate::snapshot::covers;
use rockfall_rules::Span;
use rockfall_rules::analysis::{Symbol, SymbolKind};
use rockfall_rules::program::RuleId;

/// Plain text: none of it is markup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The head of a declaration, in the rule language.
    pub code: Option<String>,
    /// Paragraphs.
    pub notes: Vec<String>,
}

/// What a rule cost on the 6502, as the caller measured it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RuleCost {
    pub cycles: u64,
    pub firings: u64,
    pub bytes: usize,
    /// How long the first level was played, with no moves.
    pub ticks: u64,
}

impl RuleCost {
    pub fn new(cycles: u64, firings: u64, bytes: usize, ticks: u64) -> RuleCost {
        RuleCost { cycles, firings, bytes, ticks }
    }
}

impl Snapshot {
    /// `cost` is asked only for a rule at this byte, since measuring takes a moment.
    pub fn hover(
        &self,
        path: &str,
        offset: usize,
        cost: impl FnOnce(RuleId) -> Option<RuleCost>,
    ) -> Option<Hover> {
        let at = self.span(path, offset)?;
        let mut hover = self.analysis.symbol_at(at).map(|symbol| self.describe(symbol)).unwrap_or_default();
        if let Some(RuleCost { cycles, firings, bytes, ticks }) = self.rule_at(at).and_then(cost) {
            hover.notes.push(format!(
                "This rule: {} cycles a tick and {bytes} bytes. It fired {firings} times in {ticks} ticks of level 1, with no moves.",
                cycles.div_ceil(ticks.max(1))
            ));
        }
        (hover != Hover::default()).then_some(hover)
    }

    /// The innermost rule around a place.
    fn rule_at(&self, at: Span) -> Option<RuleId> {
        let around = self.blueprint()?.rules.iter().enumerate().filter(|(_, rule)| covers(rule.span, at));
        around.min_by_key(|(_, rule)| rule.span.end - rule.span.start).map(|(id, _)| RuleId(id))
    }

    fn describe(&self, symbol: &Symbol) -> Hover {
        let Some(name) = symbol.declared else { return Hover::default() };
        if symbol.kind == SymbolKind::Local {
            return Hover { code: Some(self.sources.locate(name).text.trim().into()), notes: Vec::new() };
        }
        let Some(declaration) = self.declaration_around(name) else { return Hover::default() };
        let mut notes = Vec::from_iter(self.comment_on(declaration));
        if let Some(game) = self.blueprint().filter(|_| symbol.kind == SymbolKind::Element) {
            let codes = game.codes.iter().filter(|code| code.element == symbol.name);
            let states: Vec<String> = codes.map(|code| format!("{} '{}'", code.name, code.letter)).collect();
            if states.len() > 1 {
                notes.push(format!("{} states: {}", states.len(), states.join(", ")));
            }
        }
        Hover { code: Some(self.head(declaration)), notes }
    }

    /// The comments directly above a declaration, and the one that ends its first line.
    fn comment_on(&self, declaration: Span) -> Option<String> {
        let first = self.sources.locate(declaration).line;
        let on_line = |line: usize| {
            let whole = self.sources.line(declaration.file, line);
            self.analysis.comments.iter().find(|comment| covers(whole, **comment)).copied()
        };
        let stands_alone = |comment: &Span| self.sources.locate(*comment).text.trim_start().starts_with('#');
        let mut comments: Vec<Span> =
            (1..first).rev().map_while(|line| on_line(line).filter(stands_alone)).collect();
        comments.reverse();
        comments.extend(on_line(first));
        let texts = comments.iter().map(|span| self.sources.snippet(*span).trim_start_matches('#').trim());
        Some(texts.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
    }
}
