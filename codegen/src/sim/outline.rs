//! Makes one routine of a stretch of rules that many handlers have alike.
//!
//! Equal tails are one node already. But a line that carries on, and uses no field, comes out once for each
//! state, since what follows it differs. So does the code that wakes the sleepers around a write.

use super::estimate::rehearsed;
use super::graph::{End, Graph, Node, NodeId, Op, Test};
use super::rehearsal::Rehearsal;
use super::routines::Routines;
use rockfall_rules::program::*;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// The most nodes in a stretch.
const LONGEST: usize = 48;
const CALL_BYTES: usize = 3;
const LEAST_SAVING: usize = 48;
/// A call takes 12 cycles and forgets what is known, so in code that runs in every tick it must save many bytes.
const LEAST_HOT_SAVING: usize = 256;
const LEAST_BYTES: usize = 12;

/// The nodes from one to another that every way from it comes to.
struct Stretch {
    /// Last first.
    nodes: Vec<NodeId>,
    next: NodeId,
}

/// A stretch's nodes, with successors numbered within it: 0 for what follows it.
type Shape = Vec<Node>;

pub fn share(graph: &mut Graph, routines: &mut Routines, rehearsal: &Rehearsal) {
    let runs = rehearsed(graph, routines, rehearsal);
    let is_hot =
        |stretch: &Stretch| stretch.nodes.last().and_then(|first| runs.get(first)) > Some(&rehearsal.ticks());
    let is_mark = |id: &NodeId| matches!(graph[*id].op(), Some(Op::Mark(..)));
    let nodes = graph.reachable(routines.all_handlers().map(|(_, root)| *root), false);
    // For each shape, the stretches that have it.
    let (mut shapes, mut alike) = (FxHashMap::<Shape, usize>::default(), Vec::<Vec<Stretch>>::new());
    for stretch in nodes.iter().flat_map(|id| stretches(graph, *id)) {
        let index = *shapes.entry(shape(graph, &stretch)).or_insert(alike.len());
        alike.resize_with(alike.len().max(index + 1), Vec::new);
        alike[index].push(stretch);
    }
    let saving = |stretches: &[Stretch]| {
        let bytes = stretches.first().map_or(0, |first| bytes(graph, first));
        bytes.saturating_sub(CALL_BYTES) * stretches.len().saturating_sub(1)
    };
    alike.sort_by_cached_key(|stretches| std::cmp::Reverse(saving(stretches)));
    let (mut taken, mut chosen) = (BTreeSet::new(), Vec::new());
    for mut stretches in alike {
        stretches.retain(|stretch| stretch.nodes.iter().all(|id| !taken.contains(id)));
        if saving(&stretches) < LEAST_HOT_SAVING || stretches[0].nodes.iter().any(is_mark) {
            stretches.retain(|stretch| !is_hot(stretch));
        }
        if saving(&stretches) >= LEAST_SAVING {
            taken.extend(stretches.iter().flat_map(|stretch| stretch.nodes.iter().copied()));
            chosen.push(stretches);
        }
    }

    let mut calls = BTreeMap::new();
    for stretches in chosen {
        let routine = routine_of(graph, &stretches[0]);
        graph.statistics.count("stretches shared as routines");
        calls.extend(stretches.iter().filter_map(|it| Some((*it.nodes.last()?, (routine, it.next)))));
    }
    if calls.is_empty() {
        return;
    }
    let mut new = BTreeMap::new();
    for id in nodes {
        let node = match calls.get(&id) {
            Some((routine, next)) => Node::Do { op: Op::Call(*routine), next: new[next] },
            None => graph[id].redirect(|old| new[&old]),
        };
        new.insert(id, graph.add(node, graph.origin(id)));
    }
    routines
        .handlers
        .iter_mut()
        .chain(&mut routines.careful_handlers)
        .for_each(|(_, root)| *root = new[root]);
}

/// The stretches that begin at a node and are long enough.
fn stretches(graph: &Graph, first: NodeId) -> Vec<Stretch> {
    let (mut open, mut nodes, mut found) = (BTreeSet::from([first]), Vec::new(), Vec::new());
    while let Some(id) = open.pop_last().filter(|id| nodes.len() < LONGEST && can_move(&graph[*id])) {
        nodes.insert(0, id);
        open.extend(graph[id].successors());
        if let (Some(&next), 1) = (open.first(), open.len()) {
            found.push(Stretch { nodes: nodes.clone(), next });
        }
    }
    found.retain(|stretch| bytes(graph, stretch) >= LEAST_BYTES);
    found
}

/// A store counts on what its handler knows, and a call inside a call takes more of the stack.
fn can_move(node: &Node) -> bool {
    match node {
        Node::Do { op, .. } => op.routine().is_none() && !matches!(op, Op::Store(..)),
        Node::Test { .. } => true,
        Node::End(_) => false,
    }
}

fn shape(graph: &Graph, stretch: &Stretch) -> Shape {
    let number = |id: NodeId| NodeId(stretch.nodes.binary_search(&id).map_or(0, |index| index + 1));
    stretch.nodes.iter().map(|id| graph[*id].redirect(number)).collect()
}

/// A guess. Long assignments are calls already.
fn bytes(graph: &Graph, stretch: &Stretch) -> usize {
    let of_node = |id: &NodeId| match &graph[*id] {
        Node::Test { test: Test::Compare(_, Num::Var(_), Num::Const(_)) | Test::Is(..), .. } => 5,
        Node::Test { .. } => 8,
        Node::Do { op: Op::Point(..) | Op::Locate(..), .. } => 12,
        Node::Do { .. } | Node::End(_) => 4,
    };
    stretch.nodes.iter().map(of_node).sum()
}

fn routine_of(graph: &mut Graph, stretch: &Stretch) -> NodeId {
    let mut made = graph.end(End::Return);
    let mut new = BTreeMap::from([(stretch.next, made)]);
    for &id in &stretch.nodes {
        made = graph.add(graph[id].redirect(|old| new[&old]), graph.origin(id));
        new.insert(id, made);
    }
    made
}
