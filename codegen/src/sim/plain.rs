//! Chooses a plain scan of every cell, for a game in which so much moves that keeping track of it costs more.
//!
//! Nothing then sleeps or wakes. A cell with rules that is written ahead of the scan gets its byte plus 1, its
//! *twin*, which all tests take for the same cell. The scan turns it back in place of running it.

use super::facts::{Facts, Universe};
use super::geometry::Geometry;
use super::graph::{Graph, Node, NodeId, Op, Test, is_neighbour, neighbour};
use super::rehearsal::{Bustle, Rehearsal};
use super::usage::{self, shown};
use crate::changes::Room;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// Each page of the grid has eight copies of the busiest handlers.
const MOST_PAGES: usize = 9;
/// Tests and operations in all the copies together: about 7 KB.
const MOST_NODES: usize = 800;

// Cycles beyond those of the rules themselves, as measured on falling sand.
const PLAIN_CELL: usize = 9;
/// The display is not told what changed, and so looks at each cell.
const SEARCH_CELL: usize = 8;
const COPIED_TURN: usize = 30;
const CALLED_TURN: usize = 90;
const TRACKED_TURN: usize = 70;
/// Waking, marking and drawing.
const TRACKED_WRITE: usize = 60;
/// What a tick must save to be worth the memory.
const LEAST_SAVING: usize = 1000;

pub struct Plain {
    /// The codes that can have a twin in the grid.
    pub twins: CellSet,
    /// The codes whose handlers are copied into the scan, the busiest first. The others are called.
    pub copied: Vec<Code>,
    /// For each page of the grid, the codes with rules that can be in it.
    pub by_page: Vec<CellSet>,
}

/// `rules` has the root of each code that has rules. The plain scan must be the quicker in each level.
pub fn choose(
    graph: &Graph,
    world: &Universe,
    geometry: Geometry,
    rules: &BTreeMap<Code, NodeId>,
    levels: &[&Level],
    rehearsal: &Rehearsal,
) -> Option<Plain> {
    let has_twin_bytes = world.outside.index() < 128 || (world.all | shown(world.program)).len() < 128;
    if world.room != Room::Plenty || !has_twin_bytes || geometry.pages() > MOST_PAGES || !world.scans_alone()
    {
        return None;
    }
    let active = rules.keys().copied().collect();
    let (ahead, behind) = written(graph, world, rules);
    let twins = ahead & active;
    // The byte 0 is tested for free, which leaves no place for a twin.
    if twins.contains(world.program.empty) || rehearsal.levels.is_empty() {
        return None;
    }
    let copied = busiest(graph, rules, rehearsal, MOST_NODES / (8 * geometry.pages()));
    let is_quicker = |level: &Bustle| {
        let turn = |code| if copied.contains(code) { COPIED_TURN } else { CALLED_TURN };
        let turns: usize = level.turns.iter().map(|(code, turns)| turns * turn(code)).sum();
        let fixed = geometry.bytes() * (PLAIN_CELL + SEARCH_CELL) + LEAST_SAVING;
        turns + fixed * level.ticks < level.awake * TRACKED_TURN + level.writes * TRACKED_WRITE
    };
    let anywhere = ahead | behind | usage::written_around_scan(world.program);
    let by_page = || by_page(geometry, levels, active, anywhere);
    rehearsal.levels.iter().all(is_quicker).then(|| Plain { twins, copied, by_page: by_page() })
}

/// A cell that no rule writes is only ever where a level has it.
fn by_page(geometry: Geometry, levels: &[&Level], active: CellSet, written: CellSet) -> Vec<CellSet> {
    let mut pages = vec![written & active; geometry.pages()];
    for level in levels {
        for (index, code) in level.cells.iter().enumerate().filter(|(_, code)| active.contains(**code)) {
            let page = (index / level.width * geometry.stride + index % level.width) / 256;
            pages[page] = pages[page] | CellSet::of(*code);
        }
    }
    pages
}

/// The cells that a handler may write where the scan has yet to come, and those that it writes where it has been.
fn written(graph: &Graph, world: &Universe, rules: &BTreeMap<Code, NodeId>) -> (CellSet, CellSet) {
    let own = graph.reachable(rules.values().copied(), false);
    let routines = own.iter().filter_map(|id| graph[*id].op()?.routine());
    let called = graph.reachable(routines, true);
    let (mut ahead, mut behind) = (CellSet::EMPTY, CellSet::EMPTY);
    for id in own.union(&called) {
        let Some(Op::Put(place, cell)) = graph[*id].op() else { continue };
        let may_be_ahead = called.contains(id) || place.offset().is_none_or(|at| at > Offset::HERE);
        let cells = if may_be_ahead { &mut ahead } else { &mut behind };
        *cells = *cells | Facts::default().written(cell, world);
    }
    (ahead, behind)
}

/// The codes with the most turns whose rules can be copied, as far as `room` nodes go.
fn busiest(
    graph: &Graph,
    rules: &BTreeMap<Code, NodeId>,
    rehearsal: &Rehearsal,
    mut room: usize,
) -> Vec<Code> {
    let turns =
        |code: &Code| rehearsal.levels.iter().filter_map(|level| level.turns.get(code)).sum::<usize>();
    let mut codes = Vec::from_iter(rules.keys().copied().filter(|code| turns(code) >= 4 * rehearsal.ticks()));
    codes.sort_by_key(|code| std::cmp::Reverse(turns(code)));
    let mut copied = Vec::new();
    for code in codes {
        let nodes = graph.reachable([rules[&code]], false);
        let size = nodes.len() - 1;
        if size <= room && nodes.iter().all(|id| stays_near(&graph[*id])) {
            room -= size;
            copied.push(code);
        }
    }
    copied
}

/// Whether a node is likely to reach cells only by the neighbours' pointers.
fn stays_near(node: &Node) -> bool {
    match node {
        Node::Test { test: Test::Is(source, _), .. } => neighbour(source).is_some(),
        Node::Do { op: Op::Put(place, _), .. } => place.offset().is_some_and(is_neighbour),
        Node::Do { op, .. } => matches!(op, Op::Set(..) | Op::Hold(..) | Op::Sound(_)),
        Node::Test { .. } | Node::End(_) => true,
    }
}
