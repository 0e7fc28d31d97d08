//! Look-up tables, laid over one another wherever one does not care what the other holds.
//!
//! Cell bytes are even and come in two runs, so tables by cell are mostly holes.

use super::Plan;
use crate::asm::Segment;
use crate::asm::code::{Address, Assembly, Label};
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// Entries by index. Indices that are left out are never read.
pub type Entries = BTreeMap<usize, u8>;

#[derive(Default)]
pub struct Tables {
    bytes: Vec<Option<u8>>,
    /// Each table, and where its index 0 would lie.
    placed: BTreeMap<Entries, (Label, i32)>,
    /// Classes that are tested by a bit in a table, eight to a table.
    classes: Vec<(CellSet, CellSet)>,
}

/// How far back a new table looks for room; further would make large games slow to compile.
const SEARCH: usize = 600;

impl Tables {
    /// The label of a table with these entries.
    pub fn add(&mut self, entries: Entries) -> Label {
        let name = Label::from(format!("table_{}", self.placed.len()));
        if let Some((known, _)) = self.placed.get(&entries) {
            return known.clone();
        }
        let first = entries.keys().next().copied().unwrap_or(0);
        let fits = |start: &usize| {
            entries.iter().all(|(at, byte)| {
                self.bytes.get(start + at - first).copied().flatten().is_none_or(|known| known == *byte)
            })
        };
        let start = (self.bytes.len().saturating_sub(SEARCH)..).find(fits).unwrap_or(self.bytes.len());
        for (at, byte) in &entries {
            let at = start + at - first;
            self.bytes.resize(self.bytes.len().max(at + 1), None);
            self.bytes[at] = Some(*byte);
        }
        self.placed.insert(entries, (name.clone(), start as i32 - first as i32));
        name
    }

    /// The table, and the bit in it, that is set for `yes` and clear for `no`.
    pub fn class(&mut self, yes: CellSet, no: CellSet) -> (Label, u8) {
        let agreeing = self.classes.iter().position(|known| !known.0.meets(no) && !known.1.meets(yes));
        let at = agreeing.unwrap_or(self.classes.len());
        if agreeing.is_none() {
            self.classes.push((yes, no));
        }
        self.classes[at] = (self.classes[at].0 | yes, self.classes[at].1 | no);
        (format!("classes_{}", at / 8).into(), 1 << (at % 8))
    }

    /// Adds a table under a name that the runtime knows.
    pub fn named(&mut self, out: &mut Assembly, name: impl Into<Label>, entries: Entries) {
        out.alias(name, self.add(entries));
    }

    pub fn write(mut self, out: &mut Assembly, plan: Plan) {
        for (index, eight) in self.classes.clone().chunks(8).enumerate() {
            let bits =
                |code| eight.iter().rfold(0, |bits, (yes, _)| bits << 1 | u8::from(yes.contains(code)));
            let asked = |code| eight.iter().any(|(yes, no)| (*yes | *no).contains(code));
            self.named(out, format!("classes_{index}"), plan.by_cell(|code| asked(code).then(|| bits(code))));
        }
        out.segment(Segment::Rodata);
        out.heading("Look-up tables, which overlap.");
        out.label("tables");
        out.bytes(&self.bytes.iter().map(|byte| byte.unwrap_or(0)).collect::<Vec<_>>());
        for (name, start) in self.placed.values() {
            out.alias(name, Address::new("tables", *start));
        }
        out.segment(Segment::Code);
    }
}
