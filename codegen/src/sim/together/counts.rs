//! Makes the table of kept counts from the `together` rules. `counts.s` explains the terms.
//!
//! The rules are tried on every pattern of neighbours, so it does not matter how they are written: `count`, `some`
//! and a chain of tests that come to the same get the same table.

use super::Rules;
use super::modes::Modes;
use super::outcome::{AROUND, Outcome, Situation};
use crate::changes::Room;
use crate::sim::facts::Universe;
use crate::sim::geometry::Geometry;
use crate::sim::graph::{Graph, Origin, is_neighbour};
use rockfall_rules::program::*;
use std::collections::{BTreeMap, BTreeSet};

/// A list's length is a byte, and a neighbour must lie within a page.
const MOST_STRIDE: usize = 248;
/// The tallies and lists take three times the grid's memory again.
const MOST_PAGES: usize = 32;
/// Classes that are tried.
const MOST_CLASSES: usize = 6;
const PATTERNS: usize = 1 << AROUND.len();
/// Row 0, and the two that serve any number of codes by always asking.
const SPARE_ROWS: usize = 3;

pub struct Counts {
    /// The codes that the table watches over, and those of them for which it sometimes asks the rules.
    pub served: CellSet,
    pub asking: CellSet,
    /// What the sums count. It never holds the cell beyond the edge.
    pub class: CellSet,
    /// The neighbours that count, and for how much.
    pub weights: Vec<(Offset, u8)>,
    /// The neighbours that matter to a cell, counted or not.
    pub looks: BTreeSet<Offset>,
    /// The resting rows, from row 1.
    pub rows: Vec<Row>,
    /// Each verdict but rest of each of those, with the rule that it stands for.
    pub changes: BTreeMap<(usize, Verdict), Origin>,
}

pub struct Row {
    /// Only codes that the table never changes itself share a row.
    pub cells: CellSet,
    /// By mode and by sum.
    pub verdicts: Vec<Vec<Verdict>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Rest,
    Become(Code),
    /// The sum does not settle it, so the cell's rules must run.
    Ask,
}

/// What a code becomes, by mode and by pattern, where that is settled; and the neighbours that make a difference.
struct Behaviour {
    outcomes: Vec<Vec<Option<Outcome>>>,
    neighbours: usize,
}

/// The neighbours that each code reads, for those that read nothing further off.
type Reads = BTreeMap<Code, Vec<(Offset, Option<CellSet>)>>;

pub fn plan(
    graph: &Graph,
    world: &Universe,
    rules: &Rules,
    modes: &Modes,
    geometry: Geometry,
) -> Option<Counts> {
    let mut reads: Reads =
        rules.roots.iter().map(|(code, root)| (*code, modes.cells_read(graph, world, *root))).collect();
    reads.retain(|_, cells| cells.iter().all(|(at, _)| is_neighbour(*at)));
    reads.values_mut().for_each(|cells| cells.retain(|(at, _)| *at != Offset::HERE));
    // Beside cells that read further off, a table for those that only age would be all cost.
    let is_useful = reads.len() == rules.roots.len() || reads.values().any(|cells| !cells.is_empty());
    if !is_useful
        || geometry.stride > MOST_STRIDE
        || geometry.pages() > MOST_PAGES
        || world.room == Room::Tight
        || world.has_scene()
    {
        return None;
    }
    let mut best: Option<(usize, Counts)> = None;
    for class in classes(world, &reads) {
        let behaviour = |code: &Code| (*code, Behaviour::of(graph, world, rules, modes, *code, class));
        let behaviours: BTreeMap<_, _> = reads.keys().map(behaviour).collect();
        let mut neighbourhoods: BTreeSet<usize> = behaviours.values().map(|it| it.neighbours).collect();
        neighbourhoods.extend([0, neighbourhoods.iter().fold(0, |all, more| all | more)]);
        for (neighbours, by_pattern) in neighbourhoods.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let candidate = Counts::of(world, class, weights(neighbours, by_pattern), &behaviours, &reads);
            if candidate.as_ref().map(|it| it.0) > best.as_ref().map(|it| it.0) {
                best = candidate;
            }
        }
    }
    best.map(|(_, counts)| counts)
}

/// The classes that neighbours are tested for, or else their opposites.
fn classes(world: &Universe, reads: &Reads) -> Vec<CellSet> {
    let mut found = Vec::new();
    for (_, class) in reads.values().flatten() {
        // Of two states, one tells the other.
        let class = class.unwrap_or(CellSet::of(world.program.edge) | CellSet::of(world.outside));
        let class = if class.contains(world.outside) { world.all - class } else { world.all & class };
        if !found.contains(&class) && found.len() < MOST_CLASSES {
            found.push(class);
        }
    }
    if found.is_empty() { vec![CellSet::EMPTY] } else { found }
}

/// For each of [`AROUND`].
fn weights(neighbours: usize, by_pattern: bool) -> [u8; 8] {
    std::array::from_fn(|at| {
        let earlier = (neighbours & ((1 << at) - 1)).count_ones();
        let weight = if by_pattern { 1 << earlier } else { 1 };
        if neighbours >> at & 1 != 0 { weight } else { 0 }
    })
}

fn sum(pattern: usize, weights: [u8; 8]) -> usize {
    (0..AROUND.len()).filter(|at| pattern >> at & 1 != 0).map(|at| usize::from(weights[at])).sum()
}

impl Behaviour {
    fn of(
        graph: &Graph,
        world: &Universe,
        rules: &Rules,
        modes: &Modes,
        me: Code,
        class: CellSet,
    ) -> Behaviour {
        let in_mode = |mode| -> Vec<Option<Outcome>> {
            let situation = |pattern| Situation { world, modes, mode, me, class, pattern };
            (0..PATTERNS)
                .map(|pattern| situation(pattern).follow(graph, rules.roots[&me], rules.slot))
                .collect()
        };
        let outcomes: Vec<_> = modes.all().iter().copied().map(in_mode).collect();
        let differ = |a: Option<Outcome>, b: Option<Outcome>| a.map(|it| it.code) != b.map(|it| it.code);
        let matters =
            |bit: &usize| outcomes.iter().any(|row| (0..PATTERNS).any(|at| differ(row[at], row[at ^ bit])));
        let neighbours = (0..AROUND.len()).map(|at| 1 << at).filter(matters).sum();
        Behaviour { outcomes, neighbours }
    }

    /// By mode and by sum. `sums` gives the sum of each pattern.
    fn verdicts(&self, me: Code, sums: &[usize]) -> Vec<Vec<Verdict>> {
        let in_mode = |outcomes: &Vec<Option<Outcome>>| {
            let mut row = vec![None; sums[PATTERNS - 1] + 1];
            for (outcome, sum) in outcomes.iter().zip(sums) {
                let verdict = match outcome {
                    Some(outcome) if outcome.code == me => Verdict::Rest,
                    Some(outcome) => Verdict::Become(outcome.code),
                    None => Verdict::Ask,
                };
                row[*sum] =
                    Some(if row[*sum].is_none_or(|known| known == verdict) { verdict } else { Verdict::Ask });
            }
            row.into_iter().flatten().collect()
        };
        self.outcomes.iter().map(in_mode).collect()
    }

    fn rule_for(&self, verdict: Verdict) -> Origin {
        self.outcomes.iter().flatten().flatten().find(|it| verdict == Verdict::Become(it.code))?.rule
    }
}

impl Counts {
    /// The table for one class and one set of weights, if a byte has room for any; and how much it settles.
    fn of(
        world: &Universe,
        class: CellSet,
        weights: [u8; 8],
        behaviours: &BTreeMap<Code, Behaviour>,
        reads: &Reads,
    ) -> Option<(usize, Counts)> {
        let counted: Vec<_> = AROUND.into_iter().zip(weights).filter(|(_, weight)| *weight > 0).collect();
        let mut counts = Counts {
            served: behaviours.keys().copied().collect(),
            asking: CellSet::EMPTY,
            class,
            looks: counted.iter().map(|(at, _)| *at).collect(),
            weights: counted,
            rows: Vec::new(),
            changes: BTreeMap::new(),
        };
        let rows = 256 / counts.sums() / if world.seams.exist() { 2 } else { 1 };
        let room = rows.checked_sub(SPARE_ROWS)?;
        let sums: Vec<usize> = (0..PATTERNS).map(|pattern| sum(pattern, weights)).collect();
        let mut merit = 0;
        // A cell that looks at its neighbours is asked far more often than one that only ages.
        let mut in_order: Vec<_> = behaviours.iter().collect();
        in_order.sort_by_key(|(code, _)| reads[code].is_empty());
        for (&code, behaviour) in in_order {
            let mut verdicts = behaviour.verdicts(code, &sums);
            let changes = acts(&verdicts).len();
            if changes > 0 && counts.rows.len() + 1 + counts.changes.len() + changes > room {
                verdicts.iter_mut().for_each(|row| row.fill(Verdict::Ask));
            }
            let settled = |row: &Vec<Verdict>| {
                let with_no_member = if row[0] == Verdict::Ask { 0 } else { PATTERNS };
                with_no_member + sums.iter().filter(|sum| row[**sum] != Verdict::Ask).count()
            };
            merit +=
                verdicts.iter().map(settled).sum::<usize>() * if reads[&code].is_empty() { 1 } else { 16 };
            if acts(&verdicts).contains(&Verdict::Ask) {
                counts.asking = counts.asking | CellSet::of(code);
                counts.looks.extend(reads[&code].iter().map(|(at, _)| *at));
            }
            counts.add(code, verdicts, behaviour);
        }
        Some((merit, counts))
    }

    fn add(&mut self, code: Code, verdicts: Vec<Vec<Verdict>>, behaviour: &Behaviour) {
        let acts = acts(&verdicts);
        let may_share = acts.iter().all(|verdict| *verdict == Verdict::Ask);
        if let Some(row) = self.rows.iter_mut().find(|row| may_share && row.verdicts == verdicts) {
            row.cells = row.cells | CellSet::of(code);
        } else if !acts.is_empty() {
            let row = self.rows.len();
            self.changes
                .extend(acts.into_iter().map(|verdict| ((row, verdict), behaviour.rule_for(verdict))));
            self.rows.push(Row { cells: CellSet::of(code), verdicts });
        }
    }

    /// How many values a sum can have.
    pub fn sums(&self) -> usize {
        1 + self.weights.iter().map(|(_, weight)| usize::from(*weight)).sum::<usize>()
    }

    /// An index into `rows`, for a code that has one.
    pub fn row(&self, code: Code) -> Option<usize> {
        self.rows.iter().position(|row| row.cells.contains(code))
    }

    /// Codes of one kind have the same effect on every tally.
    pub fn kind(&self, code: Code) -> (Option<usize>, bool) {
        (self.row(code), self.class.contains(code))
    }

    /// The way by which one of the served codes steps.
    pub fn description(&self, code: Code) -> &'static str {
        match self.weights.iter().all(|(_, weight)| *weight == 1) {
            _ if self.asking.contains(code) => "cell codes that step by their rules when the counts ask",
            true => "cell codes that step by kept counts",
            false => "cell codes that step by kept patterns",
        }
    }
}

/// The verdicts of a row, apart from rest.
fn acts(verdicts: &[Vec<Verdict>]) -> BTreeSet<Verdict> {
    verdicts.iter().flatten().copied().filter(|verdict| *verdict != Verdict::Rest).collect()
}
