//! Finds the ways through a handler on which its own tests have proved the cell quiet, so that it need not look again.
//!
//! [`Facts`] cannot tell this. They hold what is known of each cell, but two failed tests that lead to the same rule
//! prove only that one neighbour or another is in the way: a clause.

use super::facts::{Facts, Universe};
use super::graph::{End, Graph, Node, NodeId, Op, near};
use super::simplify;
use super::sleep::{Clause, Sleep};
use rockfall_rules::program::*;
use std::collections::{BTreeMap, BTreeSet};

/// The rules of `code`, going on to `check` wherever the cell may still have something to do.
pub fn ending_in(
    graph: &mut Graph,
    world: &Universe,
    sleep: &Sleep,
    code: Code,
    rules: NodeId,
    check: NodeId,
) -> NodeId {
    let settled = settled_edges(graph, world, sleep, code, rules);
    let mut new = BTreeMap::new();
    for id in graph.reachable([rules], false) {
        let node = graph[id].redirect(|next| if settled.contains(&(id, next)) { next } else { new[&next] });
        let made = if node == Node::End(End::Scan) { check } else { graph.add(node, graph.origin(id)) };
        new.insert(id, made);
    }
    new[&rules]
}

/// The edges after which the cell is certain to end its turn quiet.
fn settled_edges(
    graph: &Graph,
    world: &Universe,
    sleep: &Sleep,
    code: Code,
    rules: NodeId,
) -> BTreeSet<(NodeId, NodeId)> {
    let sleepers: CellSet =
        (world.states(code) & sleep.active).iter().filter(|state| !sleep.polls(*state)).collect();
    let clauses = |state: Code| &sleep.quiet[state.index()].clauses;
    // The cell itself may yet change state.
    let is_about_others = |clause: &&Clause| clause.iter().all(|(at, _)| *at != Offset::HERE);
    let wanted = BTreeSet::from_iter(sleepers.iter().flat_map(clauses).filter(is_about_others));
    let mut settled = BTreeSet::new();
    if wanted.is_empty() {
        return settled;
    }

    let mut open = BTreeMap::from([(rules, (Facts::here(CellSet::of(code)), BTreeSet::<&Clause>::new()))]);
    while let Some((id, (facts, mut proved))) = open.pop_last() {
        if graph[id].op().is_some_and(|op| !leaves_others_alone(op)) {
            proved.clear();
        }
        for (next, facts) in simplify::leave(&graph[id], &facts, world) {
            let holds = |(at, cells): &(Offset, CellSet)| facts.cells(&near(*at), world).is_subset(*cells);
            let shown = wanted.iter().filter(|clause| clause.iter().any(holds));
            let proved = BTreeSet::from_iter(shown.chain(&proved).copied());
            let last_state = last_state(graph, world, next, &facts).filter(|state| sleepers.contains(*state));
            if last_state.is_some_and(|state| clauses(state).iter().all(|clause| proved.contains(clause))) {
                settled.insert((id, next));
            } else if let Some((known, common)) = open.get_mut(&next) {
                known.merge(&facts);
                common.retain(|clause| proved.contains(clause));
            } else {
                open.insert(next, (facts, proved));
            }
        }
    }
    settled
}

/// What the cell is left as, if this node ends its turn, or changes its state and writes nothing more.
fn last_state(graph: &Graph, world: &Universe, id: NodeId, facts: &Facts) -> Option<Code> {
    match &graph[id] {
        Node::End(End::Scan) => facts.cells(&near(Offset::HERE), world).only(),
        Node::Do { op: Op::Store(Offset::HERE, Cell::Const(state)), next } => {
            let writes_nothing = |op: &Op| leaves_others_alone(op) && !matches!(op, Op::Store(..));
            let rest = graph.reachable([*next], false);
            rest.into_iter().all(|id| graph[id].op().is_none_or(writes_nothing)).then_some(*state)
        }
        Node::Do { .. } | Node::Test { .. } | Node::End(_) => None,
    }
}

/// Whether an operation is sure to change no cell but the one here.
fn leaves_others_alone(op: &Op) -> bool {
    matches!(op, Op::Store(Offset::HERE, _) | Op::Mark(..) | Op::Sound(_) | Op::Set(..) | Op::StepTotal(..))
}
