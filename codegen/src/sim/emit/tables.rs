//! Look-up tables, laid over one another wherever one does not care what the other holds.
//!
//! Cell bytes are even and come in two runs, so tables by cell are mostly holes.

use super::{Emitter, asm};
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// Entries by index. Indices that are left out are never read.
pub type Entries = BTreeMap<usize, u8>;

#[derive(Default)]
pub struct Tables {
    bytes: Vec<Option<u8>>,
    /// Each table, and where its index 0 would lie.
    placed: BTreeMap<Entries, (String, isize)>,
    /// Classes that are tested by a bit in a table, eight to a table.
    classes: Vec<(CellSet, CellSet)>,
}

/// How far back a new table looks for room; further would make large games slow to compile.
const SEARCH: usize = 600;

impl Tables {
    /// The label of a table with these entries.
    pub fn add(&mut self, entries: Entries) -> String {
        let name = format!("table_{}", self.placed.len());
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
        self.placed.insert(entries, (name.clone(), start as isize - first as isize));
        name
    }

    /// The table, and the bit in it, that is set for `yes` and clear for `no`.
    pub fn class(&mut self, yes: CellSet, no: CellSet) -> (String, u8) {
        let at =
            self.classes.iter().position(|known| !known.0.meets(no) && !known.1.meets(yes)).unwrap_or_else(
                || {
                    self.classes.push((yes, no));
                    self.classes.len() - 1
                },
            );
        self.classes[at] = (self.classes[at].0 | yes, self.classes[at].1 | no);
        (format!("classes_{}", at / 8), 1 << (at % 8))
    }
}

impl Emitter<'_> {
    /// Entries for each cell, by its byte.
    pub(super) fn by_cell(&self, entry: impl Fn(Code) -> Option<u8>) -> Entries {
        self.world.all.iter().filter_map(|code| Some((self.byte(code).into(), entry(code)?))).collect()
    }

    /// Gives a table a name that the runtime knows.
    pub(super) fn named_table(&mut self, name: &str, entries: Entries) {
        let label = self.tables.add(entries);
        self.out.constant(name, label);
    }

    pub(super) fn write_tables(&mut self) {
        for (index, eight) in self.tables.classes.clone().chunks(8).enumerate() {
            let bits =
                |code| eight.iter().rfold(0, |bits, (yes, _)| bits << 1 | u8::from(yes.contains(code)));
            let asked = |code| eight.iter().any(|(yes, no)| (*yes | *no).contains(code));
            self.named_table(
                &format!("classes_{index}"),
                self.by_cell(|code| asked(code).then(|| bits(code))),
            );
        }
        self.out.segment("RODATA");
        self.out.comment("Look-up tables, which overlap.");
        asm!(self, "tables:");
        self.out.bytes(&self.tables.bytes.iter().map(|byte| byte.unwrap_or(0)).collect::<Vec<_>>());
        for (name, start) in self.tables.placed.values() {
            self.out.constant(name, format!("tables {} {}", if *start < 0 { '-' } else { '+' }, start.abs()));
        }
        self.out.segment("CODE");
    }
}
