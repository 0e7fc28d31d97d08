//! Works out what the simulation can promise the display.

use super::facts::{Facts, Universe};
use super::graph::{Graph, NodeId, Op, near};
use super::routines::Routines;
use crate::changes::{Changes, Room};
use rockfall_rules::program::*;
use std::collections::BTreeMap;

pub fn of(graph: &Graph, world: &Universe, routines: &Routines, facts: &BTreeMap<NodeId, Facts>) -> Changes {
    let unknown = Changes { marked: is_marked(world), changing: world.inside };
    if routines.together.is_some() || world.program.additions().journal.is_some() {
        return unknown;
    }
    let handlers = routines.all_handlers().map(|(_, root)| *root);
    let mut changing = CellSet::EMPTY;
    for id in graph.reachable(handlers.chain([routines.before_tick, routines.after_tick]), true) {
        let facts = &facts[&id];
        match graph[id].op() {
            Some(Op::Store(at, cell)) => {
                changing = changing | facts.cells(&near(*at), world) | facts.written(cell, world)
            }
            Some(Op::Load(cell)) => changing = changing | facts.written(cell, world),
            Some(Op::PutLoaded(place)) => {
                changing = changing | facts.cells(&Source::At(place.clone()), world)
            }
            // It may write anything.
            Some(Op::Runtime(..)) => return unknown,
            Some(_) | None => {}
        }
    }
    Changes { changing: changing & world.inside, ..unknown }
}

/// Whether writes tell the display where they were. With layers they tell the scene instead.
pub fn is_marked(world: &Universe) -> bool {
    world.room != Room::Tight && !world.is_searched && !world.has_scene()
}

/// Whether all these cells are drawn alike, so that a write of one over another need not be marked.
pub fn look_alike(world: &Universe, cells: CellSet) -> bool {
    let look = &world.program.look;
    let mut tiles = cells.iter().map(|code| look.tile_of.get(code.index()).copied().flatten());
    let first = tiles.next().flatten();
    // An 8-pixel cell's character is its own byte.
    look.tile_size == 16
        && first.is_some()
        && tiles.all(|tile| tile == first)
        && !world.program.additions().disguises.iter().any(|disguise| disguise.cells.meets(cells))
}
