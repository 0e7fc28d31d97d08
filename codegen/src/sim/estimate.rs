//! Guesses how often each node runs, from what the levels hold. It steers choices, never results.

use super::facts::{Facts, Universe};
use super::graph::{Graph, Node, NodeId, Test, neighbour};
use super::numbering::Question;
use super::routines::Routines;
use super::sleep::Sleep;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// Runs of each node, on a scale where the busiest handler has `BUSIEST`.
pub type Heat = BTreeMap<NodeId, usize>;

const BUSIEST: usize = 1 << 16;
/// A question's weight for a test that the busiest handler always makes. A test that never runs has 1.
const HOT_WEIGHT: usize = 32;

/// Also sorts the handlers by it.
pub fn estimate(
    graph: &Graph,
    world: &Universe,
    sleep: &Sleep,
    routines: &mut Routines,
    facts: &BTreeMap<NodeId, Facts>,
    levels: &[&Level],
) -> Heat {
    let program = world.program;
    let mut census = vec![0usize; program.codes.len() + 1];
    levels.iter().flat_map(|level| &level.cells).for_each(|code| census[code.index()] += 1);
    // Cells change state, and rules make cells that no level holds; so the census is evened out.
    let share = |code: Code| {
        let states = || world.states(code).iter();
        let cells = states().map(|state| census[state.index()]).sum::<usize>() / levels.len().max(1);
        (4 * cells.isqrt() + 4).div_ceil(states().count().max(1))
    };
    let shares: Vec<usize> = (0..=world.outside.0).map(Code).map(share).collect();
    let mass = |cells: CellSet| cells.iter().map(|code| shares[code.index()]).sum::<usize>();
    let turns = |code: Code| shares[code.index()] * if sleep.polls(code) { 3 } else { 1 };
    routines.handlers.sort_by_key(|(code, _)| turns(*code));

    let (mut heat, most) = (Heat::new(), routines.handlers.last().map_or(1, |(code, _)| turns(*code)));
    for (code, root) in &routines.handlers {
        *heat.entry(*root).or_default() += BUSIEST * turns(*code) / most;
    }
    for (id, facts) in facts.iter().rev() {
        let runs = heat.get(id).copied().unwrap_or(0);
        let first = match &graph[*id] {
            Node::Test { test: Test::Is(source, class), .. } => {
                // Where things happen, about half of the cells are empty.
                let empty = mass(world.all);
                let weigh =
                    |cells: CellSet| mass(cells) + if cells.contains(program.empty) { empty } else { 0 };
                let cells = facts.cells(source, world);
                runs * weigh(cells & *class) / weigh(cells).max(1)
            }
            Node::Test { .. } => runs / 2,
            Node::Do { .. } | Node::End(_) => runs,
        };
        for (next, runs) in graph[*id].successors().zip([first, runs - first]) {
            *heat.entry(next).or_default() += runs;
        }
    }
    heat
}

/// The tests of cells, weighted by their bytes and their cycles.
pub fn questions(
    graph: &Graph,
    world: &Universe,
    facts: &BTreeMap<NodeId, Facts>,
    heat: &Heat,
) -> Vec<Question> {
    let mut found = BTreeMap::<(CellSet, CellSet), (usize, usize)>::new();
    for (id, facts) in facts {
        let Node::Test { test: Test::Is(source, class), yes, no } = &graph[*id] else { continue };
        let (cells, runs) = (facts.cells(source, world), heat.get(id).copied().unwrap_or(0));
        let fuses = matches!(&graph[*no], Node::Test { test: Test::Is(other, same), yes: hit, .. }
            if (same, hit) == (class, yes) && neighbour(source).and(neighbour(other)).is_some());
        let (weight, fused) = found.entry((cells & *class, cells - *class)).or_default();
        *weight += BUSIEST / HOT_WEIGHT / 2 + runs;
        *fused += if fuses { runs } else { 0 };
    }
    let scale = |runs: usize| (runs * HOT_WEIGHT).div_ceil(BUSIEST).min(2 * HOT_WEIGHT);
    let question =
        |((yes, no), (weight, fused))| Question { yes, no, weight: scale(weight), fused: scale(fused) };
    found.into_iter().map(question).collect()
}
