//! Prepares `together` rules to be run cell by cell, and works out when a cell is due. `due.s` explains the terms.

use super::looks::Looks;
use super::modes::Modes;
use super::{Rules, number_alike};
use crate::sim::facts::Universe;
use crate::sim::graph::{Graph, Node, NodeId, Op};
use rockfall_rules::program::*;
use std::collections::{BTreeMap, BTreeSet};

/// How far a cell may read and still rest. Each write looks at all the cells that may read it.
const MOST_REACH: i32 = 3;

pub struct Due {
    /// Runs the rules of the cell here, which is one of `cells`.
    pub root: NodeId,
    pub cells: CellSet,
    /// Where the rules leave what the cell becomes, and where any cell code if it is restless.
    pub next: Slot,
    pub restless: Slot,
    /// From a cell to those that may read it, itself among them.
    pub readers: BTreeSet<Offset>,
    /// By code; the same for those that the rules cannot tell apart.
    pub kinds: Vec<u8>,
    /// The codes that are restless whatever their neighbours, each with the rule that makes it so.
    pub never_at_rest: Vec<(Code, RuleId)>,
}

pub fn plan(graph: &mut Graph, world: &Universe, rules: &Rules, modes: &Modes) -> Option<Due> {
    let is_restless = |node: &Node| {
        let looks = Looks::of(node, world);
        let is_near = looks.cells.iter().all(|(at, _)| at.x.abs().max(at.y.abs()) <= MOST_REACH);
        let makes_mode = matches!(node, Node::Test { test, .. } if modes.includes(test));
        !(makes_mode || is_near && looks.is_settled())
    };
    let (mut readers, mut classes) = (BTreeSet::from([Offset::HERE]), BTreeSet::new());
    for id in graph.reachable(rules.roots.values().copied(), false) {
        if !is_restless(&graph[id]) {
            for (at, class) in Looks::of(&graph[id], world).cells {
                readers.insert(-at);
                classes.insert(class);
            }
        }
    }
    let kinds = number_alike(world, |code| {
        let is_known = classes.contains(&None) || rules.roots.contains_key(&code);
        let memberships: Vec<bool> = classes.iter().flatten().map(|class| class.contains(code)).collect();
        (is_known.then_some(code), memberships)
    });

    let restless = Slot(rules.slot.0 + 1);
    let (mut sharing, mut never_at_rest) = (BTreeMap::<NodeId, CellSet>::new(), Vec::new());
    for (&code, &root) in &rules.roots {
        if is_restless(&graph[root]) {
            never_at_rest.extend(graph.origin(root).map(|rule| (code, rule)));
        }
        // From the first restless node on, the rules are as they were.
        let noting = graph.rewrite(root, |graph, id, _| {
            let note = Op::Hold(restless, Cell::Const(world.program.empty));
            is_restless(&graph[id]).then(|| graph.then(note, id, graph.origin(id)))
        });
        let cells = sharing.entry(noting).or_default();
        *cells = *cells | CellSet::of(code);
    }
    let (mut root, _) = sharing.pop_first()?;
    for (routine, cells) in sharing {
        root = graph.is(Offset::HERE, cells, routine, root, None);
    }
    let cells = rules.roots.keys().copied().collect();
    Some(Due { root, cells, next: rules.slot, restless, readers, kinds, never_at_rest })
}
