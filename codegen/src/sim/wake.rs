//! Gives the writes that recur, such as a step of a fall, code of their own to schedule and wake.
//!
//! A write wakes a sleeper only if it can break a clause of the sleeper's [`Quiet`], and nothing that
//! the rule has proved keeps that clause true. Other writes go through the runtime's `put`.

use super::facts::{Facts, Universe};
use super::graph::{Graph, Mark, Node, NodeId, Op, Origin, Test, near};
use super::rehearsal::Rehearsal;
use super::sleep::{Clause, Sleep};
use super::together::Together;
use super::{Statistics, simplify};
use crate::Fault;
use crate::changes::Room;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// A rule that fires so often a tick gets code of its own for any write to a neighbour.
const BUSY: usize = 8;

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

/// By their offset from `here`.
#[derive(Default)]
struct Wakes {
    common: BTreeMap<Offset, Sleepers>,
    /// Those that are looked for only in a level that has had a cell of a rare element.
    rare: BTreeMap<Offset, Sleepers>,
}

/// A write that the `together` rules must hear of stays with the runtime.
pub fn inline_writes(
    graph: &mut Graph,
    world: &Universe,
    sleep: &Sleep,
    together: Option<&Together>,
    rehearsal: &Rehearsal,
    root: NodeId,
    me: Code,
) -> NodeId {
    let facts = simplify::analyse(graph, vec![(root, Facts::here(CellSet::of(me)))], world);
    let mut rebuilt = BTreeMap::new();
    graph.rewrite(root, |graph, id, node| {
        if let Node::Do { next, .. } = node {
            rebuilt.insert(id, *next);
        }
        let (writes, wakes, steps, last) = [2, 1].into_iter().find_map(|count| {
            let (writes, last, after) = writes_from(graph, world, id, count, &facts[&id])?;
            let is_watched =
                |write: &Write| together.is_some_and(|it| it.watches(write.old & world.inside, write.new));
            if writes.iter().any(is_watched) {
                return None;
            }
            let steps = steps_of_totals(world, &writes)?;
            if sleep.plain.is_some() {
                // Whether a cell ahead gets its twin's byte must be known now.
                let is_known =
                    |write: &Write| write.new.is_subset(sleep.active) || !write.new.meets(sleep.active);
                let all_known = writes.iter().all(|write| write.at <= Offset::HERE || is_known(write));
                return all_known.then_some((writes, Wakes::default(), steps, last));
            }
            let wakes = wakes(world, sleep, &mut graph.statistics, &writes, &after);
            let is_busy = graph.origin(id).is_some_and(|rule| rehearsal.fires(rule, BUSY));
            let is_worth_it = (is_busy && world.room == Room::Plenty)
                || is_worth_inlining(
                    world,
                    sleep,
                    &writes,
                    me,
                    wakes.common.is_empty() && wakes.rare.is_empty(),
                );
            is_worth_it.then_some((writes, wakes, steps, last))
        })?;
        graph.statistics.count("writes with their own wake code");
        let origin = graph.origin(id);
        let mut next = steps.into_iter().fold(rebuilt[&last], |next, step| graph.then(step, next, origin));
        if sleep.plain.is_none() {
            next = schedule(graph, world, sleep, &writes, facts[&id].here_marked, next, origin);
        }
        let common = wake_all(graph, world, &wakes.common, next, origin);
        let all = wake_all(graph, world, &wakes.rare, common, origin);
        let next = graph.test(Test::RareSeen, all, common, origin);
        Some(store(graph, world, sleep, &writes, next, origin))
    })
}

/// One write, or two in a row of which only the second is to `here`; the node of the last; and what
/// holds afterwards.
fn writes_from(
    graph: &Graph,
    world: &Universe,
    mut id: NodeId,
    count: usize,
    facts: &Facts,
) -> Option<(Vec<Write>, NodeId, Facts)> {
    let (mut writes, mut facts, mut last) = (Vec::new(), facts.clone(), id);
    for index in 0..count {
        let Node::Do { op: Op::Put(place, cell), next } = &graph[id] else { return None };
        let at = place.offset().filter(|at| world.has_pointer(*at))?;
        if count == 2 && (at == Offset::HERE) != (index == 1) {
            return None;
        }
        // Only the runtime turns the byte from beyond the edge into the edge's element.
        if facts.value(cell, world).contains(world.outside) {
            return None;
        }
        let (old, new) = (facts.cells(&near(at), world), facts.written(cell, world));
        writes.push(Write { at, cell: cell.clone(), old, new });
        facts.apply(&Op::Store(at, cell.clone()), world);
        (last, id) = (id, *next);
    }
    Some((writes, last, facts))
}

/// What the writes do to the counts that are kept, if that is certain. A move does nothing to them.
fn steps_of_totals(world: &Universe, writes: &[Write]) -> Option<Vec<Op>> {
    let mut steps = Vec::new();
    for (index, class) in world.totals.iter().enumerate() {
        let counts = |cells: CellSet| match cells.is_subset(*class) {
            true => Some(1),
            false => (!cells.meets(*class)).then_some(0),
        };
        let mut change = 0i32;
        for write in writes.iter().filter(|write| write.old.meets(world.inside)) {
            let gain = counts(write.new)? - counts(write.old & world.inside)?;
            if gain != 0 && write.old.contains(world.outside) {
                return None;
            }
            change += gain;
        }
        steps.extend((0..change.abs()).map(|_| Op::StepTotal(index, change > 0)));
    }
    Some(steps)
}

/// A write recurs if it leaves the element that made it, ready to make it again. One that needs
/// no more than a store is hardly longer than a call, and a cell that vanishes can share the wake code of
/// its moves.
fn is_worth_inlining(world: &Universe, sleep: &Sleep, writes: &[Write], me: Code, wakes_none: bool) -> bool {
    let again = world.states(me) & sleep.active;
    let recurs = writes.iter().any(|write| write.new.meets(again) && write.new.len() <= 8);
    let vanishes =
        |write: &Write| write.at == Offset::HERE && write.new.only().is_some_and(|code| world.is_empty(code));
    recurs || matches!(writes, [only] if wakes_none || vanishes(only))
}

fn wakes(
    world: &Universe,
    sleep: &Sleep,
    statistics: &mut Statistics,
    writes: &[Write],
    after: &Facts,
) -> Wakes {
    let all = sleepers(world, sleep, sleep.active, statistics, writes, after);
    // Asking whether the level has had any takes nearly as long as one look.
    if all.values().filter(|sleepers| sleepers.cells.is_subset(sleep.rare)).count() < 2 {
        return Wakes { common: all, ..Wakes::default() };
    }
    statistics.count("wakes of rare elements set apart");
    let [common, rare] = [sleep.active - sleep.rare, sleep.rare]
        .map(|among| sleepers(world, sleep, among, &mut Statistics::default(), writes, after));
    Wakes { common, rare }
}

fn sleepers(
    world: &Universe,
    sleep: &Sleep,
    among: CellSet,
    statistics: &mut Statistics,
    writes: &[Write],
    after: &Facts,
) -> BTreeMap<Offset, Sleepers> {
    let mut found = BTreeMap::<Offset, Sleepers>::new();
    let known = |at: Offset| after.cells(&near(at), world);
    for (code, quiet) in among.iter().map(|code| (code, &sleep.quiet[code.index()])) {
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
                let others =
                    clause.iter().filter(|(at, _)| *at != read_at).map(|(at, cells)| (sleeper + *at, *cells));
                if !known(sleeper).contains(code)
                    || others.clone().any(|(at, cells)| known(at).is_subset(cells))
                {
                    statistics.count("wakes pruned by what a rule proved");
                    continue;
                }
                let unless: Clause =
                    others.filter(|(at, cells)| world.has_pointer(*at) && known(*at).meets(*cells)).collect();
                let entry = found
                    .entry(sleeper)
                    .or_insert(Sleepers { cells: CellSet::EMPTY, unless: unless.clone() });
                entry.cells = entry.cells | CellSet::of(code);
                entry.unless.retain(|way| unless.contains(way));
            }
        }
    }
    if world.fault == Some(Fault::WakeSet) {
        found.pop_first();
    }
    found
}

/// Schedules each written cell for the next tick if it has rules, and otherwise sees that it is not.
fn schedule(
    graph: &mut Graph,
    world: &Universe,
    sleep: &Sleep,
    writes: &[Write],
    here_marked: bool,
    mut next: NodeId,
    origin: Origin,
) -> NodeId {
    // The end of the handler schedules `here`.
    for write in writes {
        let may_be_scheduled =
            if write.at == Offset::HERE { here_marked } else { write.old.meets(sleep.active) };
        let mut mark = |mark, wanted: bool| {
            if wanted { graph.then(Op::Mark(mark, write.at), next, origin) } else { next }
        };
        let (with_rules, without) =
            (mark(Mark::Next, write.at != Offset::HERE), mark(Mark::NotNext, may_be_scheduled));
        let without = graph.is(write.at, world.inside, without, next, origin);
        next = graph.is(write.at, sleep.active, with_rules, without, origin);
    }
    next
}

/// Stores the cells, and takes their turns from those ahead of the scan.
fn store(
    graph: &mut Graph,
    world: &Universe,
    sleep: &Sleep,
    writes: &[Write],
    mut next: NodeId,
    origin: Origin,
) -> NodeId {
    // The test before a move has just loaded what the move leaves behind.
    let constant = writes.iter().all(|write| matches!(write.cell, Cell::Const(_)));
    let mut backwards: Vec<&Write> = writes.iter().collect();
    if !constant {
        backwards.reverse();
    }
    for write in backwards {
        let mut store = next;
        if write.at > Offset::HERE && write.old.meets(sleep.active) && sleep.plain.is_none() {
            store = graph.then(Op::Mark(Mark::NotNow, write.at), store, origin);
        }
        store = graph.then(Op::Store(write.at, write.cell.clone()), store, origin);
        next = graph.is(write.at, world.inside, store, next, origin);
    }
    next
}

/// A neighbour that can keep several sleepers asleep is read first, and once.
fn wake_all(
    graph: &mut Graph,
    world: &Universe,
    wakes: &BTreeMap<Offset, Sleepers>,
    next: NodeId,
    origin: Origin,
) -> NodeId {
    let mut ways = wakes.values().flat_map(|sleepers| &sleepers.unless);
    let common = ways.find(|way| wakes.values().filter(|sleepers| sleepers.unless.contains(way)).count() > 1);
    let mut chain = |holds: bool| {
        let open = wakes
            .iter()
            .filter(|(_, sleepers)| !holds || common.is_none_or(|way| !sleepers.unless.contains(way)));
        // What the common test has settled comes first, where it folds away.
        let (first, rest): (Vec<_>, Vec<_>) =
            open.partition(|(at, _)| common.is_some_and(|way| way.0 == **at));
        first.into_iter().chain(rest).rfold(next, |next, (&at, Sleepers { cells, unless })| {
            let op = match at {
                _ if !world.has_pointer(at) => Op::Wake(Place::near(at)),
                _ => Op::Mark(if at < Offset::HERE { Mark::Next } else { Mark::Now }, at),
            };
            let wake = graph.then(op, next, origin);
            let own = unless.iter().filter(|way| Some(*way) != common);
            let wake = own.rfold(wake, |wake, (at, cells)| graph.is(*at, *cells, next, wake, origin));
            graph.is(at, *cells, wake, next, origin)
        })
    };
    let (some, all) = (chain(true), chain(false));
    common.map_or(all, |(at, cells)| graph.is(*at, *cells, some, all, origin))
}
