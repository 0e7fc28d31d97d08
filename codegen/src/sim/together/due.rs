//! Prepares `together` rules to be run cell by cell, and works out when a cell is due. `due.s` explains the terms.

use super::modes::Modes;
use super::{Rules, number_alike};
use crate::sim::facts::Universe;
use crate::sim::graph::{Graph, NodeId, Op};
use rockfall_rules::program::*;
use std::collections::{BTreeMap, BTreeSet};

pub struct Due {
    /// Runs the rules of the cell here, which is one of `cells`.
    pub root: NodeId,
    pub cells: CellSet,
    /// Where the rules leave what the cell becomes, and where any cell code if it is restless.
    pub next: Slot,
    pub restless: Slot,
    /// By code; the same for those that the rules cannot tell apart.
    pub kinds: Vec<u8>,
    /// The codes that no table watches over, so that writes must make them due; and the kinds for their rules alone.
    pub unwatched: CellSet,
    pub unwatched_kinds: Vec<u8>,
    /// From a cell to those of them that may read it, itself among them.
    pub readers: BTreeSet<Offset>,
    /// The codes that are restless whatever their neighbours, each with the rule that makes it so.
    pub never_at_rest: Vec<(Code, RuleId)>,
}

/// `watched` are the codes for which the table of kept counts says when to run the rules.
pub fn plan(
    graph: &mut Graph,
    world: &Universe,
    rules: &Rules,
    modes: &Modes,
    watched: CellSet,
) -> Option<Due> {
    let cells: CellSet = rules.roots.keys().copied().collect();
    let unwatched = cells - watched;
    let reads =
        |cells: CellSet| cells.iter().flat_map(|code| modes.cells_read(graph, world, rules.roots[&code]));
    let kinds_for = |cells: CellSet| {
        let classes: BTreeSet<Option<CellSet>> = reads(cells).map(|(_, class)| class).collect();
        number_alike(world, |code| {
            let is_known = classes.contains(&None) || cells.contains(code);
            let memberships: Vec<bool> = classes.iter().flatten().map(|class| class.contains(code)).collect();
            (is_known.then_some(code), memberships)
        })
    };
    let (kinds, unwatched_kinds) = (kinds_for(cells), kinds_for(unwatched));
    let itself = (!unwatched.is_empty()).then_some(Offset::HERE);
    let readers = reads(unwatched).map(|(at, _)| -at).chain(itself).collect();

    let restless = Slot(rules.slot.0 + 1);
    let (mut sharing, mut never_at_rest) = (BTreeMap::<NodeId, CellSet>::new(), Vec::new());
    for (&code, &root) in &rules.roots {
        if modes.is_restless(&graph[root], world) {
            never_at_rest.extend(graph.origin(root).map(|rule| (code, rule)));
        }
        // From the first restless node on, the rules are as they were.
        let noting = graph.rewrite(root, |graph, id, _| {
            let note = Op::Hold(restless, Cell::Const(world.program.empty));
            modes.is_restless(&graph[id], world).then(|| graph.then(note, id, graph.origin(id)))
        });
        let cells = sharing.entry(noting).or_default();
        *cells = *cells | CellSet::of(code);
    }
    let (mut root, _) = sharing.pop_first()?;
    for (routine, cells) in sharing {
        root = graph.is(Offset::HERE, cells, routine, root, None);
    }
    let next = rules.slot;
    Some(Due { root, cells, next, restless, kinds, unwatched, unwatched_kinds, readers, never_at_rest })
}
