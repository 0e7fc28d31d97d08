//! Lays out the rows of the table of kept counts. `counts.s` explains the terms.

use crate::asm::Segment;
use crate::asm::code::{Assembly, Item};
use crate::sim::emit::Plan;
use crate::sim::emit::tables::{Entries, Tables};
use crate::sim::graph::Origin;
use crate::sim::together::counts::{Counts, Verdict};
use rockfall_rules::program::*;

/// The rows are: row 0, the resting ones, the quick changes, the others; and all those again for cells on the edge.
pub struct Tallies<'a> {
    pub counts: &'a Counts,
    changes: Vec<Change>,
    /// How many of them need no more than a store and new sums.
    quick: usize,
    wraps: bool,
}

/// A row of listed cells.
#[derive(Clone, Copy)]
pub struct Change {
    /// One of the codes that it is for.
    pub old: Code,
    /// The same as `old` if the verdict is to ask.
    pub new: Code,
    verdict: Verdict,
    row: usize,
    pub rule: Origin,
    /// 1 if the cell joins the class, and -1 if it leaves.
    pub sign: i32,
}

impl<'a> Tallies<'a> {
    /// `is_heard` says whether a change has to go through the runtime's `put`.
    pub fn of(counts: &'a Counts, wraps: bool, is_heard: impl Fn(Code, Code) -> bool) -> Self {
        let counted = |code| i32::from(counts.class.contains(code));
        let mut changes = Vec::new();
        for (&(row, verdict), &rule) in &counts.changes {
            let old = counts.rows[row].cells.first().unwrap_or_default();
            let new = if let Verdict::Become(new) = verdict { new } else { old };
            changes.push(Change { old, new, verdict, row, rule, sign: counted(new) - counted(old) });
        }
        let is_slow = |change: &Change| change.verdict == Verdict::Ask || is_heard(change.old, change.new);
        changes.sort_by_key(|change| (is_slow(change), change.sign));
        let quick = changes.iter().filter(|change| !is_slow(change)).count();
        Tallies { counts, changes, quick, wraps }
    }

    pub fn asks(&self) -> bool {
        !self.counts.asking.is_empty()
    }

    pub fn quick(&self) -> &[Change] {
        &self.changes[..self.quick]
    }

    pub fn has_slow(&self) -> bool {
        self.wraps || self.quick < self.changes.len()
    }

    /// Where a code's resting row starts.
    pub fn resting(&self, code: Code) -> usize {
        self.counts.row(code).map_or(0, |at| at + 1) * self.counts.sums()
    }

    /// Where the row of a change starts, by its index.
    pub fn listed(&self, change: usize) -> usize {
        (1 + self.counts.rows.len() + change) * self.counts.sums()
    }

    fn edge(&self) -> usize {
        self.listed(self.changes.len())
    }

    /// Where each copy of the rows starts.
    fn copies(&self) -> Vec<usize> {
        if self.wraps { vec![0, self.edge()] } else { vec![0] }
    }

    fn acts(&self, mode: usize) -> Vec<u8> {
        let mut table = vec![0; self.edge() * self.copies().len()];
        for (index, change) in self.changes.iter().enumerate() {
            let row = &self.counts.rows[change.row].verdicts[mode];
            for sum in (0..row.len()).filter(|sum| row[*sum] == change.verdict) {
                for copy in self.copies() {
                    table[copy + self.resting(change.old) + sum] = (copy + self.listed(index) + sum) as u8;
                }
            }
        }
        table
    }

    pub fn write(&self, out: &mut Assembly, plan: Plan, tables: &mut Tables, modes: usize) {
        out.constant("COUNTS_TALLIES", self.acts(0).len());
        out.constant("COUNTS_EDGE", self.edge());
        out.constant("COUNTS_ASKS", self.asks().into());
        out.constant("COUNTS_HAS_SLOW", self.has_slow().into());
        tables.named(out, "counts_row", plan.by_cell(|code| Some(self.resting(code) as u8)));
        tables.named(
            out,
            "counts_counted",
            plan.by_cell(|code| Some(self.counts.class.contains(code).into())),
        );
        if self.has_slow() {
            self.write_slow(out, plan, tables);
        }
        out.segment(Segment::Rodata);
        if modes == 1 {
            // A table that crossed a page would cost a cycle a look.
            out.item(Item::Align(self.acts(0).len().next_power_of_two()));
            out.label("counts_acts");
            out.bytes(&self.acts(0));
        } else {
            out.label("counts_tables");
            for mode in 0..modes {
                out.word(tables.add(self.acts(mode).into_iter().enumerate().collect()));
            }
        }
        out.segment(Segment::Code);
    }

    fn write_slow(&self, out: &mut Assembly, plan: Plan, tables: &mut Tables) {
        let (mut back, mut becomes) = (Entries::new(), Entries::new());
        for copy in self.copies() {
            let first = if copy == 0 && !self.asks() { self.quick } else { 0 };
            for (index, change) in self.changes.iter().enumerate().skip(first) {
                for tally in (0..self.counts.sums()).map(|sum| copy + self.listed(index) + sum) {
                    back.insert(tally, self.resting(change.old).wrapping_sub(self.listed(index)) as u8);
                    let new = if change.verdict == Verdict::Ask { plan.world.outside } else { change.new };
                    becomes.insert(tally, plan.byte(new));
                }
            }
        }
        tables.named(out, "counts_back", back);
        tables.named(out, "counts_becomes", becomes);
    }
}
