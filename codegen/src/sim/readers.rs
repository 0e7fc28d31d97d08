//! Works out whom a write through the runtime's `put` must wake.

use super::{Compiler, Fault};
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// The tables by cell code that `cells.s` describes.
pub struct Readers {
    pub has_rules: Vec<u8>,
    pub wakes_old: Vec<u8>,
    pub wakes_new: Vec<u8>,
    /// For each offset from a written cell, the classes that a cell there relies on it being in.
    pub relies: BTreeMap<Offset, Vec<u8>>,
}

impl Compiler<'_> {
    pub(super) fn readers(&self) -> Readers {
        let blank = vec![0; self.world.outside.index() + 1];
        let has_rules =
            (0..=self.world.outside.0).map(|code| if self.active.contains(Code(code)) { 0x80 } else { 0 });
        let mut readers = Readers {
            has_rules: has_rules.collect(),
            wakes_old: blank.clone(),
            wakes_new: blank.clone(),
            relies: BTreeMap::new(),
        };
        let mut bits = BTreeMap::new();
        for (code, quiet) in self.quiet.iter().enumerate() {
            for &(at, cells) in quiet.clauses.iter().flatten() {
                // Classes that have to share a bit only wake too many.
                let next = 1 << (bits.len() % 8);
                readers.relies.entry(-at).or_insert_with(|| blank.clone())[code] |=
                    *bits.entry(cells).or_insert(next);
            }
        }
        for (cells, bit) in bits {
            for code in self.world.inside.iter() {
                let table =
                    if cells.contains(code) { &mut readers.wakes_old } else { &mut readers.wakes_new };
                table[code.index()] |= bit;
            }
        }
        if self.fault == Some(Fault::WakeSet) {
            readers.relies.pop_last();
        }
        readers
    }
}
