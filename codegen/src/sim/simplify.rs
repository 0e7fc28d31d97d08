//! Turns a routine into a decision tree that shares its branches.
//!
//! Each edge skips the tests whose outcome it knows, and operands that are known become constants.
//! Nothing is copied, so code never grows.

use super::facts::{Facts, Universe};
use super::graph::{End, Graph, Node, NodeId, Op, Test};
use super::{Compiler, Fault};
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
fn leave(node: &Node, facts: &Facts, world: &Universe) -> Vec<(NodeId, Facts)> {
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

impl Compiler<'_> {
    pub(super) fn simplify(&mut self, root: NodeId, entry: Facts) -> NodeId {
        let (mut open, mut plan) = (BTreeMap::from([(root, entry)]), Vec::new());
        while let Some((id, facts)) = open.pop_last() {
            if !self.graph.has_room_for(plan.len()) {
                return self.graph.end(End::Return);
            }
            // Edges that stopped short may all agree on this test.
            let next = self.skip_known(id, &facts);
            if next != id {
                arrive(&mut open, next, facts);
                plan.push((id, Plan::Skip(next)));
                continue;
            }
            let node = self.fold(self.graph[id].clone(), &facts);
            let mut targets = Vec::new();
            for (next, facts) in leave(&node, &facts, &self.world) {
                let next = self.skip_known(next, &facts);
                arrive(&mut open, next, facts);
                targets.push(next);
            }
            let mut targets = targets.into_iter();
            plan.push((id, Plan::Keep(node.redirect(|old| targets.next().unwrap_or(old)))));
        }
        let mut new = BTreeMap::new();
        for (id, plan) in plan.into_iter().rev() {
            let made = match plan {
                Plan::Keep(node) => self.graph.add(node.redirect(|old| new[&old]), self.graph.origin(id)),
                Plan::Skip(next) => new[&next],
            };
            new.insert(id, made);
        }
        new[&root]
    }

    fn skip_known(&mut self, mut id: NodeId, facts: &Facts) -> NodeId {
        for skipped in 0.. {
            id = match &self.graph[id] {
                // A `Known` test must be decided on each edge, before their facts are merged.
                Node::Test { test, .. } if skipped >= MOST_SKIPS && !matches!(test, Test::Known(_)) => break,
                Node::Test { test, yes, no } => match facts.decide(test, &self.world) {
                    Some(true) => *yes,
                    Some(false) => *no,
                    None if self.fault == Some(Fault::DecisionTree) && narrowed(test, facts, &self.world) => {
                        *no
                    }
                    None => break,
                },
                _ => break,
            };
            self.count("tests decided at compile time");
        }
        id
    }

    fn fold(&mut self, node: Node, facts: &Facts) -> Node {
        let folded = match node.clone() {
            Node::Test { test: Test::Compare(comparison, a, b), yes, no } => Node::Test {
                test: Test::Compare(comparison, self.fold_num(a, facts), self.fold_num(b, facts)),
                yes,
                no,
            },
            Node::Do { op, next } => Node::Do { op: self.fold_op(op, facts), next },
            other => other,
        };
        if folded != node {
            self.count("operands folded to constants");
        }
        folded
    }

    fn fold_op(&self, op: Op, facts: &Facts) -> Op {
        let cell = |cell: Cell| facts.written(&cell, &self.world).only().map_or(cell, Cell::Const);
        match op {
            Op::Put(place, value) => Op::Put(place, cell(value)),
            Op::Store(offset, value) => Op::Store(offset, cell(value)),
            Op::Hold(slot, value) => Op::Hold(slot, cell(value)),
            Op::Set(var, number) => Op::Set(var, self.fold_num(number, facts)),
            Op::Run(pass) => {
                let Some(routines) = &self.passes[pass.0] else { return op };
                let here = facts.cells(&Source::At(Place::HERE), &self.world);
                Op::Call(here.only().map_or(routines.dispatch, |code| routines.bodies[code.index()]))
            }
            other => other,
        }
    }

    fn fold_num(&self, number: Num, facts: &Facts) -> Num {
        match number {
            Num::Var(_) => match facts.range(&number, &self.world) {
                (low, high) if low == high => Num::Const(low),
                _ => number,
            },
            Num::Pick(ref key, ref table) => {
                let mut entries = facts.keys(key, &self.world).into_iter().filter_map(|at| *table.get(at)?);
                let first = entries.next().unwrap_or(0);
                if entries.all(|entry| entry == first) { Num::Const(first) } else { number }
            }
            Num::Binary(operator, a, b) => match (self.fold_num(*a, facts), self.fold_num(*b, facts)) {
                (Num::Const(a), Num::Const(b)) => Num::Const(operator.apply(a, b)),
                (a, b) => Num::Binary(operator, Box::new(a), Box::new(b)),
            },
            Num::Random(bound) => Num::Random(Box::new(self.fold_num(*bound, facts))),
            other => other,
        }
    }

    /// Drops writes to scratch values that nothing reads, given what the routine's caller may read.
    pub(super) fn drop_unread(&mut self, root: NodeId) -> NodeId {
        let everything = self.graph.reachable([root], true);
        let mut read = super::reads::Reads::default();
        everything.iter().for_each(|id| read.add(&self.graph[*id]));
        self.rewrite(root, |this, _, node| match node {
            Node::Do { op: Op::Hold(slot, _), next } if !read.slots.contains(slot) => Some(*next),
            Node::Do { op: Op::Set(var, number), next }
                if this.world.program.var(*var).lifetime == Lifetime::Scratch
                    && !read.vars.contains(var)
                    && !number.draws() =>
            {
                Some(*next)
            }
            _ => None,
        })
    }

    /// Rebuilds a routine from its end. `change` sees each node with its successors already rebuilt,
    /// and may give a node to stand in its place.
    pub(super) fn rewrite(
        &mut self,
        root: NodeId,
        mut change: impl FnMut(&mut Self, NodeId, &Node) -> Option<NodeId>,
    ) -> NodeId {
        let mut new = BTreeMap::new();
        for id in self.graph.reachable([root], false) {
            let node = self.graph[id].redirect(|old| new[&old]);
            let made = change(self, id, &node).unwrap_or_else(|| self.graph.add(node, self.graph.origin(id)));
            new.insert(id, made);
        }
        new[&root]
    }
}

/// Whether an earlier test has read the same neighbour.
fn narrowed(test: &Test, facts: &Facts, world: &Universe) -> bool {
    matches!(test, Test::Is(source, _) if facts.cells(source, world).len() < world.inside.len())
}
