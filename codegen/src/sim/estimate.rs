//! Guesses how often each node runs, from a rehearsal and from what the levels hold.
//! It steers choices, never results.

use super::facts::{Facts, Universe};
use super::graph::{Graph, Node, NodeId, Op, Test, counted, neighbour};
use super::numbering::Question;
use super::rehearsal::{Rehearsal, index_of};
use super::routines::Routines;
use super::sleep::Sleep;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// Runs of each node, in parts of [`EACH_TICK`].
pub type Heat = BTreeMap<NodeId, usize>;

/// Once a tick.
pub const EACH_TICK: usize = 1 << 12;
/// A rehearsal has no player, so each handler is also given runs by a guess: this many for the busiest.
const BUSIEST: usize = 4 * EACH_TICK;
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
    rehearsal: &Rehearsal,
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

    let (mut heat, most) =
        (Heat::new(), routines.handlers.iter().map(|(code, _)| turns(*code)).max().unwrap_or(1));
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
            Node::Test { test: Test::RareSeen, .. } => runs / 4,
            Node::Test { .. } => runs / 2,
            Node::Do { .. } | Node::End(_) => runs,
        };
        for (next, runs) in graph[*id].successors().zip([first, runs - first]) {
            *heat.entry(next).or_default() += runs;
        }
    }
    for (id, runs) in rehearsed(graph, routines, rehearsal) {
        *heat.entry(id).or_default() += runs * EACH_TICK / rehearsal.ticks();
    }
    routines.handlers.sort_by_key(|(_, root)| heat[root]);
    heat
}

/// How often each node ran in the rehearsal. A test of anything but a neighbour goes each way in turn.
pub fn rehearsed(graph: &Graph, routines: &Routines, rehearsal: &Rehearsal) -> BTreeMap<NodeId, usize> {
    let roots: BTreeMap<Code, NodeId> = routines.handlers.iter().copied().collect();
    let mut runs = BTreeMap::<NodeId, usize>::new();
    for (&(mut around), visits) in &rehearsal.visits {
        let mut next = index_of(Offset::HERE).and_then(|here| roots.get(&around[here])).copied();
        while let Some(id) = next {
            *runs.entry(id).or_default() += visits;
            next = match &graph[id] {
                Node::Test { test: Test::Is(source, cells), yes, no }
                    if let Some(at) = neighbour(source).and_then(index_of) =>
                {
                    Some(if cells.contains(around[at]) { *yes } else { *no })
                }
                Node::Test { test: Test::RareSeen, no, .. } => Some(*no),
                Node::Test { yes, no, .. } => Some(if runs.get(yes) < runs.get(no) { *yes } else { *no }),
                Node::Do { op, next } => {
                    if let Op::Store(at, Cell::Const(code)) = op
                        && let Some(at) = index_of(*at)
                    {
                        around[at] = *code;
                    }
                    Some(*next)
                }
                Node::End(_) => None,
            };
        }
    }
    runs
}

/// The tests of cells, weighted by their bytes and their cycles.
pub fn questions(
    graph: &Graph,
    world: &Universe,
    sleep: &Sleep,
    facts: &BTreeMap<NodeId, Facts>,
    heat: &Heat,
) -> Vec<Question> {
    let mut found = BTreeMap::<(CellSet, CellSet), (usize, usize)>::new();
    let busiest = heat.values().copied().fold(BUSIEST, usize::max);
    for (id, facts) in facts {
        let runs = heat.get(id).copied().unwrap_or(0);
        if let Node::Test { test: Test::Compare(_, number, _), .. }
        | Node::Do { op: Op::Set(_, number), .. } = &graph[*id]
        {
            for (_, class) in counted(number).unwrap_or_default() {
                found.entry((class, world.all - class)).or_default().0 += busiest / HOT_WEIGHT / 2 + runs;
            }
        }
        let Node::Test { test: Test::Is(source, class), yes, no } = &graph[*id] else { continue };
        let cells = facts.cells(source, world);
        let fuses = matches!(&graph[*no], Node::Test { test: Test::Is(other, same), yes: hit, .. }
            if (same, hit) == (class, yes) && neighbour(source).and(neighbour(other)).is_some());
        let (weight, fused) = found.entry((cells & *class, cells - *class)).or_default();
        *weight += busiest / HOT_WEIGHT / 2 + runs;
        *fused += if fuses { runs } else { 0 };
    }
    let scale = |runs: usize| (runs * HOT_WEIGHT).div_ceil(busiest).min(2 * HOT_WEIGHT);
    let question =
        |((yes, no), (weight, fused))| Question { yes, no, weight: scale(weight), fused: scale(fused) };
    let mut questions: Vec<Question> = found.into_iter().map(question).collect();
    if sleep.plain.is_some() {
        // The scan asks this of every cell, which outweighs all else.
        let (yes, weight) = (sleep.active, 4 * HOT_WEIGHT);
        questions.push(Question { yes, no: world.all - yes, weight, fused: weight });
    }
    questions
}
