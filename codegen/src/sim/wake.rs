//! Gives the writes that recur, such as a step of a fall, code of their own to schedule and wake.
//!
//! A write wakes a sleeper only if it can break a clause of the sleeper's [`Quiet`], and nothing that
//! the rule has proved keeps that clause true. Other writes go through the runtime's `put`.

use super::facts::Facts;
use super::graph::{Mark, Node, NodeId, Op, Origin, is_neighbour, near};
use super::sleep::Clause;
use super::{Compiler, Fault, simplify};
use rockfall_rules::program::*;
use std::collections::BTreeMap;

struct Write {
    at: Offset,
    cell: Cell,
    old: CellSet,
    new: CellSet,
}

/// Who may need waking at some offset.
struct Sleepers {
    cells: CellSet,
    /// While this holds, they can sleep on.
    unless: Clause,
}

impl Compiler<'_> {
    pub(super) fn inline_writes(&mut self, root: NodeId, me: Code) -> NodeId {
        let facts = simplify::analyse(&self.graph, vec![(root, Facts::here(CellSet::of(me)))], &self.world);
        let mut rebuilt = BTreeMap::new();
        self.rewrite(root, |this, id, node| {
            if let Node::Do { next, .. } = node {
                rebuilt.insert(id, *next);
            }
            let (writes, wakes, last) = [2, 1].into_iter().find_map(|count| {
                let (writes, last, after) = this.writes_from(id, count, &facts[&id])?;
                let wakes = this.sleepers(&writes, &after);
                this.is_worth_inlining(&writes, me, wakes.is_empty()).then_some((writes, wakes, last))
            })?;
            this.count("writes with their own wake code");
            Some(this.expand(&writes, wakes, facts[&id].here_marked, rebuilt[&last], this.graph.origin(id)))
        })
    }

    /// One write, or two in a row of which only the second is to `here`; the node of the last; and what
    /// holds afterwards.
    fn writes_from(
        &self,
        mut id: NodeId,
        count: usize,
        facts: &Facts,
    ) -> Option<(Vec<Write>, NodeId, Facts)> {
        let (mut writes, mut facts, mut last) = (Vec::new(), facts.clone(), id);
        for index in 0..count {
            let Node::Do { op: Op::Put(place, cell), next } = &self.graph[id] else { return None };
            let at = place
                .offset()
                .filter(|at| is_neighbour(*at) && (count == 1 || (*at == Offset::HERE) == (index == 1)))?;
            // Only the runtime turns the byte from beyond the edge into the edge's element.
            if facts.value(cell, &self.world).contains(self.world.outside) {
                return None;
            }
            let (old, new) = (facts.cells(&near(at), &self.world), facts.written(cell, &self.world));
            writes.push(Write { at, cell: cell.clone(), old, new });
            facts.apply(&Op::Store(at, cell.clone()), &self.world);
            (last, id) = (id, *next);
        }
        Some((writes, last, facts))
    }

    /// A write recurs if it leaves the element that made it, ready to make it again. One that needs
    /// no more than a store is hardly longer than a call, and a cell that vanishes can share the wake code of
    /// its moves.
    fn is_worth_inlining(&self, writes: &[Write], me: Code, wakes_none: bool) -> bool {
        let element = |code: Code| &self.world.program.codes[code.index()].element;
        let recurs = writes.iter().any(|write| {
            (write.new & self.active).iter().any(|code| element(code) == element(me)) && write.new.len() <= 8
        });
        let vanishes =
            |write: &Write| write.at == Offset::HERE && write.new == CellSet::of(self.world.program.empty);
        recurs || matches!(writes, [only] if wakes_none || vanishes(only))
    }

    fn sleepers(&mut self, writes: &[Write], after: &Facts) -> BTreeMap<Offset, Sleepers> {
        let (mut found, mut pruned) = (BTreeMap::<Offset, Sleepers>::new(), 0);
        let known = |at: Offset| after.cells(&near(at), &self.world);
        for (code, quiet) in (0..=255).map(Code).zip(&self.quiet) {
            for (clause, write) in
                quiet.clauses.iter().flat_map(|clause| writes.iter().map(move |write| (clause, write)))
            {
                for &(read_at, cells) in clause {
                    let sleeper = write.at - read_at;
                    // A cell that has just been written is scheduled anyway, and the handler's end sees to `here`.
                    if !write.old.meets(cells)
                        || write.new.is_subset(cells)
                        || sleeper == Offset::HERE
                        || writes.iter().any(|write| write.at == sleeper)
                    {
                        continue;
                    }
                    let others = clause
                        .iter()
                        .filter(|(at, _)| *at != read_at)
                        .map(|(at, cells)| (sleeper + *at, *cells));
                    if !known(sleeper).contains(code)
                        || others.clone().any(|(at, cells)| known(at).is_subset(cells))
                    {
                        pruned += 1;
                        continue;
                    }
                    let unless: Clause =
                        others.filter(|(at, cells)| is_neighbour(*at) && known(*at).meets(*cells)).collect();
                    let entry = found
                        .entry(sleeper)
                        .or_insert(Sleepers { cells: CellSet::EMPTY, unless: unless.clone() });
                    entry.cells = entry.cells | CellSet::of(code);
                    entry.unless.retain(|way| unless.contains(way));
                }
            }
        }
        (0..pruned).for_each(|_| self.count("wakes pruned by what a rule proved"));
        if self.fault == Some(Fault::WakeSet) {
            found.pop_first();
        }
        found
    }

    /// Built from the end: the stores, the turns that are lost, the wakes, and the new cell's schedule.
    fn expand(
        &mut self,
        writes: &[Write],
        wakes: BTreeMap<Offset, Sleepers>,
        here_marked: bool,
        mut next: NodeId,
        origin: Origin,
    ) -> NodeId {
        // The end of the handler schedules `here`.
        for write in writes {
            let may_be_scheduled =
                if write.at == Offset::HERE { here_marked } else { write.old.meets(self.active) };
            let mut mark = |mark, wanted: bool| {
                if wanted { self.graph.then(Op::Mark(mark, write.at), next, origin) } else { next }
            };
            let (with_rules, without) =
                (mark(Mark::Next, write.at != Offset::HERE), mark(Mark::NotNext, may_be_scheduled));
            let without = self.graph.is(write.at, self.world.inside, without, next, origin);
            next = self.graph.is(write.at, self.active, with_rules, without, origin);
        }
        next = self.wake_all(&wakes, next, origin);
        // The test before a move has just loaded what the move leaves behind.
        let constant = writes.iter().all(|write| matches!(write.cell, Cell::Const(_)));
        let mut backwards: Vec<&Write> = writes.iter().collect();
        if !constant {
            backwards.reverse();
        }
        for write in backwards {
            let mut store = next;
            if write.at > Offset::HERE && write.old.meets(self.active) {
                store = self.graph.then(Op::Mark(Mark::NotNow, write.at), store, origin);
            }
            store = self.graph.then(Op::Store(write.at, write.cell.clone()), store, origin);
            next = self.graph.is(write.at, self.world.inside, store, next, origin);
        }
        next
    }

    /// A neighbour that can keep several sleepers asleep is read first, and once.
    fn wake_all(&mut self, wakes: &BTreeMap<Offset, Sleepers>, next: NodeId, origin: Origin) -> NodeId {
        let mut ways = wakes.values().flat_map(|sleepers| &sleepers.unless);
        let common =
            ways.find(|way| wakes.values().filter(|sleepers| sleepers.unless.contains(way)).count() > 1);
        let mut chain = |holds: bool| {
            let open = wakes
                .iter()
                .filter(|(_, sleepers)| !holds || common.is_none_or(|way| !sleepers.unless.contains(way)));
            // What the common test has settled comes first, where it folds away.
            let (first, rest): (Vec<_>, Vec<_>) =
                open.partition(|(at, _)| common.is_some_and(|way| way.0 == **at));
            first.into_iter().chain(rest).rfold(next, |next, (&at, Sleepers { cells, unless })| {
                let op = match at {
                    _ if !is_neighbour(at) => Op::Wake(Place::near(at)),
                    _ => Op::Mark(if at < Offset::HERE { Mark::Next } else { Mark::Now }, at),
                };
                let wake = self.graph.then(op, next, origin);
                let own = unless.iter().filter(|way| Some(*way) != common);
                let wake =
                    own.rfold(wake, |wake, (at, cells)| self.graph.is(*at, *cells, next, wake, origin));
                self.graph.is(at, *cells, wake, next, origin)
            })
        };
        let (some, all) = (chain(true), chain(false));
        common.map_or(all, |(at, cells)| self.graph.is(*at, *cells, some, all, origin))
    }
}
