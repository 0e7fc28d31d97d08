//! Finds the tests that come out the same for every cell of a step, so that they are made once, before it.

use super::Rules;
use super::looks::{Looks, is_scratch};
use crate::sim::facts::Universe;
use crate::sim::graph::{End, Graph, Node, NodeId, Op, Test};
use rockfall_rules::program::*;
use std::collections::BTreeSet;

/// Each doubles the modes that there can be. Cells that make further ones stay restless instead.
const MOST_TESTS: usize = 4;
/// How far a cell may read and still rest. Each write looks at all the cells that may read it.
const MOST_REACH: i32 = 3;

pub struct Modes {
    tests: Vec<Test>,
    /// Those in which something can happen.
    modes: Vec<Mode>,
}

/// A bit for each test.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mode {
    /// The tests that the rules come to.
    asked: usize,
    holding: usize,
}

impl Modes {
    pub fn of(graph: &Graph, world: &Universe, rules: &Rules) -> Modes {
        let mut set = BTreeSet::new();
        for id in graph.reachable(rules.roots.values().copied(), true) {
            match graph[id] {
                Node::Do { op: Op::Set(var, _), .. } => _ = set.insert(var),
                Node::Do { op: Op::Item(access), .. } if access.stores => set.extend(access.items()),
                Node::Do { .. } | Node::Test { .. } | Node::End(_) => {}
            }
        }
        let mut tests = Vec::new();
        // The earliest tests come first, as they rule out the most.
        for id in graph.reachable(rules.roots.values().copied(), false).into_iter().rev() {
            let Node::Test { test, .. } = &graph[id] else { continue };
            let looks = Looks::of(&graph[id], world);
            let is_common = !looks.local && !looks.more && !looks.vars.iter().any(|var| set.contains(var));
            if is_common && tests.len() < MOST_TESTS && !tests.contains(test) {
                tests.push(test.clone());
            }
        }
        let mut modes = Modes { tests, modes: Vec::new() };
        for holding in 0..1 << modes.tests.len() {
            let mode = modes.explore(graph, world, rules, holding);
            modes.modes.extend(mode.filter(|mode| !modes.modes.contains(mode)));
        }
        modes
    }

    pub fn all(&self) -> &[Mode] {
        &self.modes
    }

    pub fn includes(&self, test: &Test) -> bool {
        self.tests.contains(test)
    }

    /// Whether a cell whose rules come to this node must run them again, though nothing near it changes.
    pub fn is_restless(&self, node: &Node, world: &Universe) -> bool {
        let looks = Looks::of(node, world);
        let can_watch = |at: Offset| at.x.abs().max(at.y.abs()) <= MOST_REACH || world.is_nearby(at);
        let is_near = looks.cells.iter().all(|(at, _)| can_watch(*at));
        let makes_mode = matches!(node, Node::Test { test, .. } if self.includes(test));
        !(makes_mode || is_near && looks.is_settled())
    }

    /// The cells on which a cell's rest depends, as in [`Looks::cells`].
    pub fn cells_read(
        &self,
        graph: &Graph,
        world: &Universe,
        root: NodeId,
    ) -> Vec<(Offset, Option<CellSet>)> {
        let nodes = graph.reachable([root], false).into_iter().map(|id| &graph[id]);
        nodes
            .filter(|node| !self.is_restless(node, world))
            .flat_map(|node| Looks::of(node, world).cells)
            .collect()
    }

    /// How a test comes out in a mode, if it is one of those that make the modes.
    pub fn outcome(&self, mode: Mode, test: &Test) -> Option<bool> {
        self.bit(test).map(|bit| mode.holding & bit != 0)
    }

    fn bit(&self, test: &Test) -> Option<usize> {
        self.tests.iter().position(|known| known == test).map(|at| 1 << at)
    }

    /// The mode in which just these tests hold, if anything can happen in it.
    fn explore(&self, graph: &Graph, world: &Universe, rules: &Rules, holding: usize) -> Option<Mode> {
        let (mut asked, mut acts) = (0, false);
        let (mut seen, mut open) = (BTreeSet::new(), Vec::from_iter(rules.roots.values().copied()));
        while let Some(id) = open.pop() {
            if !seen.insert(id) {
                continue;
            }
            match &graph[id] {
                Node::Test { test, yes, no } if let Some(bit) = self.bit(test) => {
                    asked |= bit;
                    open.push(if holding & bit != 0 { *yes } else { *no });
                    continue;
                }
                Node::Test { test: Test::Compare(_, a, b), .. } => acts |= a.draws() || b.draws(),
                Node::Do { op: Op::Set(var, number), .. } if is_scratch(*var, world) => {
                    acts |= number.draws()
                }
                Node::Do { .. } => acts = true,
                Node::Test { .. } | Node::End(_) => {}
            }
            open.extend(graph[id].successors());
        }
        acts.then_some(Mode { asked, holding: holding & asked })
    }

    /// A routine that makes the tests, and then the step.
    pub fn gate(&self, graph: &mut Graph) -> NodeId {
        self.choose(graph, 0, 0)
    }

    fn choose(&self, graph: &mut Graph, made: usize, holding: usize) -> NodeId {
        if let Some(test) = self.tests.get(made) {
            let yes = self.choose(graph, made + 1, holding | 1 << made);
            let no = self.choose(graph, made + 1, holding);
            return graph.test(test.clone(), yes, no, None);
        }
        let done = graph.end(End::Return);
        match self.modes.iter().position(|mode| holding & mode.asked == mode.holding) {
            Some(mode) => graph.then(Op::Runtime("together_step", Num::Const(mode as u32)), done, None),
            None => done,
        }
    }
}
