//! Counts what random games really did, since a rule that never fires tests little.

use rockfall_rules::interpreter::Observer;
use rockfall_rules::program::{Code, RuleId};
use rockfall_rules::{Program, Sources};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Coverage {
    fired: BTreeSet<RuleId>,
    /// By row and column, how many turns in a row have done nothing.
    idle: Vec<Vec<usize>>,
    turn: Option<(usize, usize)>,
    /// How often a cell that had been idle for two turns or more then acted: the 6502 had to wake it.
    pub wakings: usize,
}

impl Observer for Coverage {
    fn turn(&mut self, at: (usize, usize), _: Code) {
        *self.idle(at) += 1;
        self.turn = Some(at);
    }

    fn lost_turn(&mut self, at: (usize, usize), _: Code) {
        *self.idle(at) = 0;
    }

    fn scan_ended(&mut self) {
        self.turn = None;
    }

    fn fired(&mut self, rule: RuleId, _: (usize, usize)) {
        self.fired.insert(rule);
        let turns = self.turn.take().map(|at| std::mem::take(self.idle(at)));
        self.wakings += usize::from(turns > Some(2));
    }
}

impl Coverage {
    fn idle(&mut self, (x, y): (usize, usize)) -> &mut usize {
        self.idle.resize(self.idle.len().max(y + 1), Vec::new());
        let row = &mut self.idle[y];
        row.resize(row.len().max(x + 1), 0);
        &mut row[x]
    }

    /// The constructs that stand in a declaration, or on a line in whose rule something fired.
    pub fn exercised<'a>(
        &self,
        program: &Program,
        sources: &Sources,
        written: &'a [(usize, String)],
    ) -> BTreeSet<&'a str> {
        let line =
            |span: rockfall_rules::Span, start| sources.locate(rockfall_rules::Span { start, ..span }).line;
        let fired: Vec<_> = self.fired.iter().map(|rule| program.rules[rule.0].span).collect();
        let mut live: BTreeSet<usize> = BTreeSet::new();
        for span in program.rules.iter().map(|rule| rule.span) {
            if fired.iter().any(|inner| span.start <= inner.start && inner.end <= span.end) {
                live.insert(line(span, span.start));
            }
        }
        // These lines cannot fire by themselves; they count when they are part of the game.
        let text: Vec<&str> = sources.text(Default::default()).lines().collect();
        let passive = |(line, name): &(usize, String)| {
            !text[line - 1].starts_with(' ')
                || [
                    "let line",
                    "template as a line",
                    "level value",
                    "size",
                    "follow",
                    "status",
                    "hires",
                    "ink",
                    "rate",
                    "pause",
                ]
                .contains(&name.as_str())
        };
        written.iter().filter(|it| live.contains(&it.0) || passive(it)).map(|it| it.1.as_str()).collect()
    }
}
