//! Works out whom a write through the runtime's `put` must wake.

use super::facts::Universe;
use super::sleep::Sleep;
use crate::Fault;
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

impl Readers {
    /// Whether a write that changes a cell so has anything to schedule or wake.
    pub fn hear_of(&self, old: Code, new: Code) -> bool {
        let (old, new) = (old.index(), new.index());
        self.has_rules[old] | self.has_rules[new] | (self.wakes_old[old] & self.wakes_new[new]) != 0
    }
}

pub fn readers(world: &Universe, sleep: &Sleep) -> Readers {
    let noted = sleep.plain.as_ref().map_or(sleep.active, |plain| plain.twins);
    let blank = vec![0; world.outside.index() + 1];
    let has_rules = (0..=world.outside.0).map(|code| if noted.contains(Code(code)) { 0x80 } else { 0 });
    let mut readers = Readers {
        has_rules: has_rules.collect(),
        wakes_old: blank.clone(),
        wakes_new: blank.clone(),
        relies: BTreeMap::new(),
    };
    let mut bits = BTreeMap::new();
    for (code, quiet) in sleep.quiet.iter().enumerate().filter(|_| sleep.plain.is_none()) {
        for &(at, cells) in quiet.clauses.iter().flatten() {
            // Classes that have to share a bit only wake too many.
            let next = 1 << (bits.len() % 8);
            let bit = *bits.entry(cells).or_insert(next);
            readers.relies.entry(-at).or_insert_with(|| blank.clone())[code] |= bit;
        }
    }
    for (cells, bit) in bits {
        for code in world.inside.iter() {
            let table = if cells.contains(code) { &mut readers.wakes_old } else { &mut readers.wakes_new };
            table[code.index()] |= bit;
        }
    }
    if world.seams.exist() {
        // Any cell may lie across the edge.
        readers.relies.values_mut().for_each(|relies| relies[world.outside.index()] = u8::MAX);
    }
    if world.fault == Some(Fault::WakeSet) {
        readers.relies.pop_last();
    }
    readers
}
