//! Turns a routine into a decision tree that shares its branches.
//!
//! Each edge skips the tests whose outcome it knows, and operands that are known become constants.
//! Nothing is copied, so code never grows.

use super::facts::{Facts, Universe};
use super::graph::{End, Graph, Node, NodeId, Op, Test};
use super::reads::Reads;
use crate::Fault;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// Tests that one edge skips. Without a bound, a long run of rules that decide one another takes quadratic time.
const MOST_SKIPS: usize = 100;

/// What holds at each node that follows from these entries.
pub fn analyse(graph: &Graph, entries: Vec<(NodeId, Facts)>, world: &Universe) -> BTreeMap<NodeId, Facts> {
    let (mut open, mut done) = (BTreeMap::new(), BTreeMap::new());
    entries.into_iter().for_each(|(id, facts)| arrive(&mut open, id, facts));
    while let Some((id, facts)) = open.pop_last() {
        for (next, facts) in leave(&graph[id], &facts, world) {
            arrive(&mut open, next, facts);
        }
        done.insert(id, facts);
    }
    done
}

fn arrive(open: &mut BTreeMap<NodeId, Facts>, id: NodeId, facts: Facts) {
    open.entry(id).and_modify(|known| known.merge(&facts)).or_insert(facts);
}

/// Each successor, with what holds on the way to it.
pub fn leave(node: &Node, facts: &Facts, world: &Universe) -> Vec<(NodeId, Facts)> {
    let edge = |(next, holds)| {
        let mut facts = facts.clone();
        match node {
            Node::Test { test, .. } => facts.assume(test, holds, world),
            Node::Do { op, .. } => facts.apply(op, world),
            Node::End(_) => {}
        }
        (next, facts)
    };
    node.successors().zip([true, false]).map(edge).collect()
}

/// What becomes of a node.
enum Plan {
    Keep(Node),
    Skip(NodeId),
}

pub fn simplify(graph: &mut Graph, world: &Universe, root: NodeId, entry: Facts) -> NodeId {
    let (mut open, mut plan) = (BTreeMap::from([(root, entry)]), Vec::new());
    while let Some((id, facts)) = open.pop_last() {
        if !graph.has_room_for(plan.len()) {
            return graph.end(End::Return);
        }
        // Edges that stopped short may all agree on this test.
        let next = skip_known(graph, world, id, &facts);
        if next != id {
            arrive(&mut open, next, facts);
            plan.push((id, Plan::Skip(next)));
            continue;
        }
        let node = fold(graph, world, id, &facts);
        let mut targets = Vec::new();
        for (next, facts) in leave(&node, &facts, world) {
            let next = skip_known(graph, world, next, &facts);
            arrive(&mut open, next, facts);
            targets.push(next);
        }
        let mut targets = targets.into_iter();
        plan.push((id, Plan::Keep(node.redirect(|old| targets.next().unwrap_or(old)))));
    }
    let mut new = BTreeMap::new();
    for (id, plan) in plan.into_iter().rev() {
        let made = match plan {
            Plan::Keep(node) => graph.add(node.redirect(|old| new[&old]), graph.origin(id)),
            Plan::Skip(next) => new[&next],
        };
        new.insert(id, made);
    }
    new[&root]
}

fn skip_known(graph: &mut Graph, world: &Universe, mut id: NodeId, facts: &Facts) -> NodeId {
    for skipped in 0.. {
        id = match &graph[id] {
            // A `Known` test must be decided on each edge, before their facts are merged.
            Node::Test { test, .. } if skipped >= MOST_SKIPS && !matches!(test, Test::Known(_)) => break,
            Node::Test { test, yes, no } => match facts.decide(test, world) {
                Some(true) => *yes,
                Some(false) => *no,
                None if world.fault == Some(Fault::DecisionTree) && narrowed(test, facts, world) => *no,
                None => break,
            },
            _ => break,
        };
        graph.statistics.count("tests decided at compile time");
    }
    id
}

fn fold(graph: &mut Graph, world: &Universe, id: NodeId, facts: &Facts) -> Node {
    let node = graph[id].clone();
    let folded = match node.clone() {
        Node::Test { test: Test::Compare(comparison, a, b), yes, no } => Node::Test {
            test: Test::Compare(comparison, fold_num(world, a, facts), fold_num(world, b, facts)),
            yes,
            no,
        },
        Node::Do { op, next } => Node::Do { op: fold_op(graph, world, op, facts), next },
        other => other,
    };
    if folded != node {
        graph.statistics.count("operands folded to constants");
    }
    folded
}

fn fold_op(graph: &Graph, world: &Universe, op: Op, facts: &Facts) -> Op {
    let cell = |cell: Cell| facts.written(&cell, world).only().map_or(cell, Cell::Const);
    match op {
        Op::Put(place, value) => Op::Put(place, cell(value)),
        Op::Store(offset, value) => Op::Store(offset, cell(value)),
        Op::Hold(slot, value) => Op::Hold(slot, cell(value)),
        Op::Set(var, number) => Op::Set(var, fold_num(world, number, facts)),
        Op::Run(pass) => match facts.cells(&Source::At(Place::HERE), world).only() {
            Some(code) => Op::Call(rules_of(graph, pass, code)),
            None => Op::Call(pass),
        },
        other => other,
    }
}

/// Where a pass goes on once it has told that `code` is here.
fn rules_of(graph: &Graph, mut id: NodeId, code: Code) -> NodeId {
    while let Node::Test { test: Test::Is(Source::At(Place::HERE), cells), yes, no } = &graph[id] {
        id = if cells.contains(code) { *yes } else { *no };
    }
    id
}

fn fold_num(world: &Universe, number: Num, facts: &Facts) -> Num {
    match number {
        Num::Var(_) => match facts.range(&number, world) {
            (low, high) if low == high => Num::Const(low),
            _ => number,
        },
        Num::Pick(ref key, ref table) => {
            let mut entries = facts.keys(key, world).into_iter().filter_map(|at| *table.get(at)?);
            let first = entries.next().unwrap_or(0);
            if entries.all(|entry| entry == first) { Num::Const(first) } else { number }
        }
        Num::Binary(operator, a, b) => match (fold_num(world, *a, facts), fold_num(world, *b, facts)) {
            (Num::Const(a), Num::Const(b)) => Num::Const(operator.apply(a, b)),
            (a, b) => Num::Binary(operator, Box::new(a), Box::new(b)),
        },
        Num::Random(bound) => Num::Random(Box::new(fold_num(world, *bound, facts))),
        other => other,
    }
}

/// Drops writes to scratch values that nothing reads, given what the routine's caller may read.
pub fn drop_unread(graph: &mut Graph, world: &Universe, root: NodeId) -> NodeId {
    let everything = graph.reachable([root], true);
    let mut read = Reads::default();
    everything.iter().for_each(|id| read.add(&graph[*id]));
    graph.rewrite(root, |_, _, node| match node {
        Node::Do { op: Op::Hold(slot, _), next } if !read.slots.contains(slot) => Some(*next),
        Node::Do { op: Op::Set(var, number), next }
            if world.program.var(*var).lifetime == Lifetime::Scratch
                && !read.vars.contains(var)
                && !number.draws() =>
        {
            Some(*next)
        }
        _ => None,
    })
}

/// Whether an earlier test has read the same neighbour.
fn narrowed(test: &Test, facts: &Facts, world: &Universe) -> bool {
    matches!(test, Test::Is(source, _) if facts.cells(source, world).len() < world.inside.len())
}
