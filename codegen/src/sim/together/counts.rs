//! Finds the cell codes whose `together` rules a table can stand for. `counts.s` explains the terms.
//!
//! The rules are tried on every pattern of neighbours, so it does not matter how they are written: `count`, `some`
//! and a chain of tests that come to the same get the same table.

use super::Rules;
use super::looks::Looks;
use super::modes::Modes;
use super::outcome::{AROUND, Outcome, Situation};
use crate::changes::Room;
use crate::sim::facts::Universe;
use crate::sim::geometry::Geometry;
use crate::sim::graph::{Graph, Origin};
use rockfall_rules::program::*;
use std::collections::{BTreeMap, BTreeSet};

/// A list's length is a byte, and a neighbour must lie within a page.
const MOST_STRIDE: usize = 248;
/// The tallies and lists take three times the grid's memory again.
const MOST_PAGES: usize = 32;
/// Classes that are tried.
const MOST_CLASSES: usize = 6;
const PATTERNS: usize = 1 << AROUND.len();

pub struct Counts {
    /// The codes that need no other way.
    pub served: CellSet,
    /// What the sums count. It never holds the cell beyond the edge.
    pub class: CellSet,
    /// The neighbours that count, and for how much.
    pub weights: Vec<(Offset, u8)>,
    /// For each code that can change: by mode and by sum, what it becomes.
    pub rows: BTreeMap<Code, Vec<Vec<Code>>>,
    /// Each old and new code, and the rule that makes that change.
    pub changes: BTreeMap<(Code, Code), Origin>,
}

/// What a code becomes, by mode and by pattern, and the neighbours that make a difference to that.
struct Behaviour {
    outcomes: Vec<Vec<Outcome>>,
    neighbours: usize,
}

pub fn plan(
    graph: &Graph,
    world: &Universe,
    rules: &Rules,
    modes: &Modes,
    geometry: Geometry,
) -> Option<Counts> {
    if geometry.stride > MOST_STRIDE || geometry.pages() > MOST_PAGES || world.room == Room::Tight {
        return None;
    }
    let mut best: Option<((usize, usize), Counts)> = None;
    for class in classes(graph, world, rules) {
        let behaviours = behaviours(graph, world, rules, modes, class);
        let mut neighbourhoods: BTreeSet<usize> = behaviours.values().map(|it| it.neighbours).collect();
        neighbourhoods.insert(neighbourhoods.iter().fold(0, |all, more| all | more));
        for (neighbours, by_pattern) in neighbourhoods.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let counts = Counts::serving(world, class, weights(neighbours, by_pattern), &behaviours);
            let lookers = counts.served.iter().filter(|code| behaviours[code].neighbours != 0).count();
            let merit = (lookers, counts.served.len());
            // Beside the other way, a table for cells that only age would be all cost.
            let is_useful = lookers > 0 || counts.served.len() == rules.roots.len();
            if is_useful && best.as_ref().is_none_or(|(known, _)| merit > *known) {
                best = Some((merit, counts));
            }
        }
    }
    best.map(|(_, counts)| counts)
}

/// The classes that neighbours are tested for, or else their opposites.
fn classes(graph: &Graph, world: &Universe, rules: &Rules) -> Vec<CellSet> {
    let mut found = Vec::new();
    for id in graph.reachable(rules.roots.values().copied(), false) {
        for (at, class) in Looks::of(&graph[id], world).cells {
            // Of two states, one tells the other.
            let class = class.unwrap_or(CellSet::of(world.program.edge) | CellSet::of(world.outside));
            let class = if class.contains(world.outside) { world.all - class } else { world.all & class };
            if at != Offset::HERE && !found.contains(&class) && found.len() < MOST_CLASSES {
                found.push(class);
            }
        }
    }
    if found.is_empty() { vec![CellSet::EMPTY] } else { found }
}

/// Of the codes for which it is enough to know which neighbours are in the class.
fn behaviours(
    graph: &Graph,
    world: &Universe,
    rules: &Rules,
    modes: &Modes,
    class: CellSet,
) -> BTreeMap<Code, Behaviour> {
    let behaviour = |me: Code, root| {
        let in_mode = |mode| -> Option<Vec<Outcome>> {
            let situation = |pattern| Situation { world, modes, mode, me, class, pattern };
            (0..PATTERNS).map(|pattern| situation(pattern).follow(graph, root, rules.slot)).collect()
        };
        let outcomes: Vec<_> = modes.all().iter().copied().map(in_mode).collect::<Option<_>>()?;
        let matters = |bit: &usize| {
            outcomes.iter().any(|row| (0..PATTERNS).any(|at| row[at].code != row[at ^ bit].code))
        };
        let neighbours = (0..AROUND.len()).map(|at| 1 << at).filter(matters).sum();
        Some((me, Behaviour { outcomes, neighbours }))
    };
    rules.roots.iter().filter_map(|(code, root)| behaviour(*code, *root)).collect()
}

/// For each of [`AROUND`].
fn weights(neighbours: usize, by_pattern: bool) -> [u8; 8] {
    std::array::from_fn(|at| {
        let earlier = (neighbours & ((1 << at) - 1)).count_ones();
        let weight = if by_pattern { 1 << earlier } else { 1 };
        if neighbours >> at & 1 != 0 { weight } else { 0 }
    })
}

impl Counts {
    /// Serves as many of the codes as a byte has room for, and first those that look at their neighbours.
    fn serving(
        world: &Universe,
        class: CellSet,
        weights: [u8; 8],
        all: &BTreeMap<Code, Behaviour>,
    ) -> Counts {
        let mut counts = Counts {
            served: CellSet::EMPTY,
            class,
            weights: AROUND.into_iter().zip(weights).filter(|(_, weight)| *weight > 0).collect(),
            rows: BTreeMap::new(),
            changes: BTreeMap::new(),
        };
        let room = 256 / counts.sums() / if world.seams.exist() { 2 } else { 1 };
        let mut in_order: Vec<_> = all.iter().collect();
        in_order.sort_by_key(|(_, behaviour)| behaviour.neighbours == 0);
        for (&code, behaviour) in in_order {
            let row = behaviour.outcomes.iter().map(|outcomes| by_sum(outcomes, weights, counts.sums()));
            let Some(row) = row.collect::<Option<Vec<_>>>() else { continue };
            let changed = behaviour.outcomes.iter().flatten().filter(|outcome| outcome.code != code);
            let changes: BTreeMap<_, _> =
                changed.map(|outcome| ((code, outcome.code), outcome.rule)).collect();
            if !changes.is_empty() {
                // Row 0, and then one for each code and each change.
                if 1 + (counts.rows.len() + 1) + (counts.changes.len() + changes.len()) > room {
                    continue;
                }
                counts.rows.insert(code, row);
                counts.changes.extend(changes);
            }
            counts.served = counts.served | CellSet::of(code);
        }
        counts
    }

    /// How many values a sum can have.
    pub fn sums(&self) -> usize {
        1 + self.weights.iter().map(|(_, weight)| usize::from(*weight)).sum::<usize>()
    }

    /// Codes of one kind have the same effect on every tally.
    pub fn kind(&self, code: Code) -> (Option<Code>, bool) {
        (self.rows.contains_key(&code).then_some(code), self.class.contains(code))
    }

    pub fn description(&self) -> &'static str {
        match self.weights.iter().all(|(_, weight)| *weight == 1) {
            true => "cell codes that step by kept counts",
            false => "cell codes that step by kept patterns",
        }
    }
}

/// `None` if patterns with the same sum have different outcomes.
fn by_sum(outcomes: &[Outcome], weights: [u8; 8], sums: usize) -> Option<Vec<Code>> {
    let mut row = vec![None; sums];
    for (pattern, outcome) in outcomes.iter().enumerate() {
        let members = (0..AROUND.len()).filter(|at| pattern >> at & 1 != 0);
        let sum: usize = members.map(|at| usize::from(weights[at])).sum();
        if *row[sum].get_or_insert(outcome.code) != outcome.code {
            return None;
        }
    }
    row.into_iter().collect()
}
