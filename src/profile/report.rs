//! Writes a profile out, as a table for people and as JSON.

use super::{Cost, FRAME_CYCLES, Profile, WholeTick};
use crate::rules::Sources;
use crate::rules::program::{Code, RuleId};
use indicatif::HumanCount;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fmt::Write;

/// A rule's text is cut to this many characters in the table.
const RULE_WIDTH: usize = 70;

impl Profile {
    /// The summary, the `most` costliest rules, and what never sleeps.
    pub fn text(&self, sources: &Sources, most: usize) -> String {
        let mut text = self.summary();
        text.extend(self.whole.as_ref().map(WholeTick::text));
        let ranked = self.ranked();
        let (shown, rest) = ranked.split_at(most.min(ranked.len()));
        let _ = writeln!(
            text,
            "\n{:>11} {:>6} {:>12} {:>6}  rule",
            "cycles/tick", "share", "firings/tick", "bytes"
        );
        let mut row = |cost: Cost, fires: bool, what: &str| {
            let (cycles, share) = (self.a_tick(cost.cycles), percent(cost.cycles as f64, self.total()));
            let firings = if fires { format!("{:.2}", self.a_tick(cost.firings)) } else { String::new() };
            let _ = writeln!(text, "{cycles:>11.1} {share:>5.1}% {firings:>12} {:>6}  {what}", cost.bytes);
        };
        row(self.runtime, false, "the runtime: finding and waking cells");
        for &rule in shown {
            row(self.rules[rule.0], true, &self.describe(rule, sources));
        }
        if !rest.is_empty() {
            let sum = rest.iter().map(|rule| self.rules[rule.0]).fold(Cost::default(), |sum, cost| Cost {
                cycles: sum.cycles + cost.cycles,
                firings: sum.firings + cost.firings,
                bytes: sum.bytes + cost.bytes,
            });
            row(sum, true, &format!("{} more, which --all lists", rest.len()));
        }
        let _ =
            writeln!(text, "{:>38}  code that rules share; its cycles are counted above", self.shared_bytes);
        text + &self.start_text(sources) + &self.together.text() + &self.sleepless(sources)
    }

    pub fn json(&self, sources: &Sources) -> String {
        let program = self.world.program();
        let located = |rule, value| self.located(rule, sources, value);
        let rules = self.ranked().into_iter().map(|rule| {
            let Cost { cycles, firings, bytes } = self.rules[rule.0];
            located(rule, json!({ "cycles": cycles, "firings": firings, "bytes": bytes }))
        });
        let awake = self
            .awake
            .iter()
            .map(|&(code, rule)| located(rule, json!({ "cell": program.codes[code.index()].name })));
        let (worst_tick, max) = self.worst();
        let whole = json!({
            "ticks": self.ticks.len(),
            "cycles": self.total(),
            "cycles_per_tick": {
                "mean": self.mean(),
                "min": self.ticks.iter().min().unwrap_or(&0),
                "max": max,
                "max_after_first": self.ticks.iter().skip(1).max().unwrap_or(&0),
            },
            "worst_tick": worst_tick,
            "budget": { "frame": FRAME_CYCLES, "tick": self.budget() },
            "runtime": { "cycles": self.runtime.cycles, "bytes": self.runtime.bytes },
            "shared_bytes": self.shared_bytes,
            "rules": rules.collect::<Vec<_>>(),
            "never_asleep": awake.collect::<Vec<_>>(),
            "together": self.together.json(),
            "start": self.start_json(sources),
            "whole_tick": self.whole.as_ref().map(WholeTick::json),
        });
        format!("{whole:#}\n")
    }

    /// Adds a rule's place and text to an object.
    pub(super) fn located(&self, rule: RuleId, sources: &Sources, mut value: Value) -> Value {
        let span = self.world.program().rules[rule.0].span;
        let at = sources.locate(span);
        value["file"] = at.file.into();
        value["line"] = at.line.into();
        value["column"] = at.column.into();
        value["source"] = sources.one_line(span).into();
        value
    }

    fn summary(&self) -> String {
        let line = |name: &str, cycles: f64| {
            let (frame, tick) = (percent(cycles, FRAME_CYCLES), percent(cycles, self.budget()));
            format!(
                "{name:<22} {:>10} {frame:>8.1}% {tick:>8.1}%\n",
                HumanCount(cycles.round() as u64).to_string()
            )
        };
        let (worst_tick, worst) = self.worst();
        [
            format!(
                "{:<22} {:>10} {:>9} {:>9}\n",
                format!("{} tick{}", self.ticks.len(), if self.ticks.len() == 1 { "" } else { "s" }),
                "cycles",
                "of frame",
                "of tick"
            ),
            line("mean", self.mean()),
            line(&format!("worst (tick {worst_tick})"), worst as f64),
            format!(
                "A PAL frame has {} cycles, and a tick of this game {}. The display needs some of them.\n",
                HumanCount(FRAME_CYCLES),
                HumanCount(self.budget())
            ),
        ]
        .concat()
    }

    /// The cells that never sleep, under the rule that keeps them awake.
    fn sleepless(&self, sources: &Sources) -> String {
        let codes = &self.world.program().codes;
        let mut by_rule = BTreeMap::<_, Vec<Code>>::new();
        self.awake.iter().for_each(|&(code, rule)| by_rule.entry(rule).or_default().push(code));
        let mut text =
            String::from(if by_rule.is_empty() { "\nEvery cell can sleep.\n" } else { "\nNever asleep:\n" });
        for (rule, awake) in by_rule {
            let names =
                awake.chunk_by(|a, b| codes[a.index()].element == codes[b.index()].element).map(|states| {
                    let element = &codes[states[0].index()].element;
                    if codes.iter().filter(|code| code.element == *element).count() == states.len() {
                        return element.clone();
                    }
                    states.iter().map(|code| codes[code.index()].name.as_str()).collect::<Vec<_>>().join(", ")
                });
            let _ = writeln!(
                text,
                "  {}\n      {}",
                names.collect::<Vec<_>>().join(", "),
                self.describe(rule, sources)
            );
        }
        text
    }

    /// The rules that have any cost, the most cycles first.
    fn ranked(&self) -> Vec<RuleId> {
        let mut rules: Vec<_> =
            (0..self.rules.len()).filter(|&rule| self.rules[rule] != Cost::default()).collect();
        rules.sort_by_key(|&rule| std::cmp::Reverse((self.rules[rule].cycles, self.rules[rule].bytes)));
        rules.into_iter().map(RuleId).collect()
    }

    pub(super) fn describe(&self, rule: RuleId, sources: &Sources) -> String {
        let span = self.world.program().rules[rule.0].span;
        let (at, source) = (sources.locate(span), sources.one_line(span));
        let more = if source.chars().count() > RULE_WIDTH { "..." } else { "" };
        format!("{}:{}  {}{more}", at.file, at.line, source.chars().take(RULE_WIDTH).collect::<String>())
    }
}

pub(super) fn percent(part: f64, whole: u64) -> f64 {
    100.0 * part / whole.max(1) as f64
}
