//! Plans the step of the `together` rules. `step.s` explains the terms.
//!
//! A table over [`counts`] that writes keep up to date settles what it can. For the rest, a cell's rules run
//! whenever it is [`due`]. Nothing here fails, as that serves any rule.

pub mod counts;
pub mod due;
mod looks;
mod modes;
mod outcome;

use super::facts::{Facts, Universe};
use super::geometry::Geometry;
use super::graph::{End, NodeId};
use super::lower::Lowering;
use super::simplify::simplify;
use crate::together::Deciding;
use counts::Counts;
use due::Due;
use modes::Modes;
use rockfall_rules::program::*;
use rockfall_runtime6502::together as runtime;
use std::collections::BTreeMap;

pub struct Together {
    /// Finds the mode, and makes the step.
    pub gate: NodeId,
    pub modes: usize,
    pub counts: Option<Counts>,
    pub due: Option<Due>,
    /// By code. A write that leaves a cell of the same kind is nothing to the step.
    pub kinds: Vec<u8>,
}

/// The rules of each code that has any. They leave what the cell becomes in `slot`.
pub struct Rules {
    roots: BTreeMap<Code, NodeId>,
    slot: Slot,
}

/// `None` if the rules can never do anything.
pub fn plan(
    lowering: &mut Lowering,
    world: &Universe,
    deciding: &Deciding,
    geometry: Geometry,
) -> Option<Together> {
    let (mut roots, done) = (BTreeMap::new(), lowering.graph.end(End::Return));
    for code in world.inside.iter() {
        let root = lowering.lower(&deciding.bodies[code.index()], done);
        let root = simplify(&mut lowering.graph, world, root, Facts::here(CellSet::of(code)));
        roots.extend((root != done).then_some((code, root)));
    }
    let (graph, mut rules) = (&mut lowering.graph, Rules { roots, slot: deciding.slot });
    let modes = Modes::of(graph, world, &rules);
    if modes.all().is_empty() {
        return None;
    }
    let counts = counts::plan(graph, world, &rules, &modes, geometry);
    let (served, asking) = counts.as_ref().map_or_else(Default::default, |it| (it.served, it.asking));
    for &code in rules.roots.keys() {
        let table = counts.as_ref().filter(|_| served.contains(code));
        graph
            .statistics
            .count(table.map_or("cell codes that step by their rules", |it| it.description(code)));
    }
    rules.roots.retain(|code, _| !(served - asking).contains(*code));
    let due = due::plan(graph, world, &rules, &modes, asking);
    let kinds = number_alike(world, |code| {
        let by_counts = counts.as_ref().map(|counts| counts.kind(code));
        (by_counts, due.as_ref().map(|due| due.kinds[code.index()]))
    });
    Some(Together { gate: modes.gate(graph), modes: modes.all().len(), counts, due, kinds })
}

impl Together {
    /// The runtime's files for it, by name.
    pub fn runtime(&self) -> Vec<(&'static str, &'static str)> {
        let counts = self.counts.as_ref().map(|_| ("counts.s", runtime::COUNTS));
        let due = self.due.as_ref().map(|_| ("due.s", runtime::DUE));
        [("step.s", runtime::STEP)].into_iter().chain(counts).chain(due).collect()
    }

    /// Its routines in the graph.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.due.iter().map(|due| due.root).chain([self.gate])
    }

    pub fn roots_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        self.due.iter_mut().map(|due| &mut due.root).chain([&mut self.gate])
    }

    /// Whether the step must hear of a write that puts one of `new` in place of one of `old`.
    pub fn watches(&self, old: CellSet, new: CellSet) -> bool {
        let mut kinds = (old | new).iter().map(|code| self.kinds[code.index()]);
        let first = kinds.next();
        kinds.any(|kind| Some(kind) != first)
    }
}

/// A number for each code, which those with the same key share.
fn number_alike<K: Ord>(world: &Universe, key: impl Fn(Code) -> K) -> Vec<u8> {
    let (mut numbers, mut known) = (vec![0; world.outside.index() + 1], BTreeMap::new());
    for code in world.all.iter() {
        let next = known.len() as u8;
        numbers[code.index()] = *known.entry(key(code)).or_insert(next);
    }
    numbers
}
