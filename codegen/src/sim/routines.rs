//! Builds the graph for all of a game: each cell code's handler, and the routines around the scan.

use super::facts::{Facts, Universe};
use super::geometry::Geometry;
use super::graph::{self, End, Graph, Knowledge, Mark, Node, NodeId, Op, Test};
use super::lower::Lowering;
use super::rehearsal::Rehearsal;
use super::simplify::{self, drop_unread, simplify};
use super::sleep::{self, Quiet, Sleep};
use super::together::{self, Together};
use super::{outline, plain, seam, settled, wake};
use crate::together::Deciding;
use rockfall_rules::Diagnostic;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// Routines inside one another. Each takes up to 8 bytes of the stack, which interrupts share.
const MOST_CALLS: usize = 20;
/// Far more tests and operations than fit in a C64.
const MOST_NODES: usize = 20_000;

/// Where the graph is entered from outside.
pub struct Routines {
    /// Once they have been estimated, the busiest comes last.
    pub handlers: Vec<(Code, NodeId)>,
    /// Those for cells on an edge that wraps, if the scan tells them apart by traps.
    pub careful_handlers: Vec<(Code, NodeId)>,
    pub start: NodeId,
    pub before_tick: NodeId,
    pub after_tick: NodeId,
    /// Wakes the cells of a new level that are not quiet.
    pub wake: NodeId,
    pub screens: Vec<NodeId>,
    pub together: Option<Together>,
}

impl Routines {
    pub fn others(&self) -> impl Iterator<Item = NodeId> {
        [self.start, self.before_tick, self.after_tick, self.wake]
            .into_iter()
            .chain(self.screens.iter().copied())
            .chain(self.together.iter().flat_map(Together::roots))
    }

    pub fn all_handlers(&self) -> impl Iterator<Item = &(Code, NodeId)> {
        self.careful_handlers.iter().chain(&self.handlers)
    }

    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.all_handlers().map(|(_, root)| *root).chain(self.others())
    }

    pub fn roots_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        let Routines { handlers, careful_handlers, start, before_tick, after_tick, wake, screens, together } =
            self;
        let handlers = handlers.iter_mut().chain(careful_handlers).map(|(_, root)| root);
        let together = together.iter_mut().flat_map(Together::roots_mut);
        handlers.chain([start, before_tick, after_tick, wake]).chain(screens).chain(together)
    }
}

pub fn build(world: &Universe, levels: &[&Level], geometry: Geometry) -> (Graph, Routines, Sleep, Rehearsal) {
    let (program, mut lowering) = (world.program, Lowering::new(world));
    let done = lowering.graph.end(End::Scan);
    let (mut rules, mut quiet) = (BTreeMap::new(), vec![Quiet::default(); program.codes.len()]);
    for code in world.inside.iter() {
        let root = lowering.lower(&program.tick[code.index()], done);
        let root = simplify(&mut lowering.graph, world, root, Facts::here(CellSet::of(code)));
        quiet[code.index()] = sleep::quiet(&lowering.graph, world, root);
        rules.insert(code, root);
    }
    let mut sleep = Sleep::new(world, quiet);
    let rehearsal = Rehearsal::of(world, &sleep);
    rules.retain(|code, _| sleep.active.contains(*code));
    sleep.plain = plain::choose(&lowering.graph, world, geometry, &rules, levels, &rehearsal);
    let drawn: CellSet = levels.iter().flat_map(|level| level.cells.iter().copied()).collect();
    let is_rare = |code: &Code| world.states(*code).meets(drawn) && rehearsal.is_rare(world.states(*code));
    sleep.rare = sleep.active.iter().filter(is_rare).collect();
    let together =
        Deciding::of(program).and_then(|rules| together::plan(&mut lowering, world, &rules, geometry));
    let (mut handlers, mut careful_handlers) = (Vec::new(), Vec::new());
    for code in sleep.active.iter() {
        let graph = &mut lowering.graph;
        graph.statistics.count(if sleep.polls(code) {
            "cell codes that poll"
        } else {
            "cell codes that sleep"
        });
        let inlined =
            wake::inline_writes(graph, world, &sleep, together.as_ref(), &rehearsal, rules[&code], code);
        handlers.push((code, handler(graph, world, &sleep, code, inlined)));
        if world.seams.exist() {
            careful_handlers.push((code, handler(graph, world, &sleep, code, rules[&code])));
        }
    }
    let asks = |id| matches!(lowering.graph[id], Node::Test { test: Test::RareSeen, .. });
    let can_sleep = |code: &Code| world.states(*code).iter().any(|state| !sleep.polls(state));
    let is_asked = lowering.graph.ids().any(asks);
    sleep.rare = sleep.rare.iter().filter(|code| is_asked && can_sleep(code)).collect();
    for (code, root) in handlers.iter_mut().chain(&mut careful_handlers) {
        if sleep.rare.contains(*code) {
            *root = lowering.graph.then(Op::SeeRare(true), *root, None);
        }
    }
    let mut routine = |code: &[Stmt]| lowering.outer_routine(code, Facts::default());
    let mut routines = Routines {
        handlers,
        careful_handlers,
        together,
        start: routine(&program.start),
        before_tick: routine(&program.before_tick),
        after_tick: routine(&program.after_tick),
        screens: program.screens.iter().map(|screen| routine(&screen.tick)).collect(),
        wake: first_wake(&mut lowering.graph, world, &sleep, drawn),
    };
    if is_asked {
        routines.wake = lowering.graph.then(Op::SeeRare(false), routines.wake, None);
    }
    routines.wake = first_count(&mut lowering.graph, world, routines.wake);
    if routines.together.is_some() {
        routines.wake =
            lowering.graph.then(Op::Runtime("together_begin", Num::Const(0)), routines.wake, None);
    }
    seam::cross(&mut lowering.graph, world, geometry, &mut routines);
    outline::share(&mut lowering.graph, &mut routines, &rehearsal);
    split_puts(&mut lowering.graph, &mut routines);
    (lowering.graph, routines, sleep, rehearsal)
}

/// A code's rules, then the choice between sleeping and running again.
fn handler(graph: &mut Graph, world: &Universe, sleep: &Sleep, code: Code, rules: NodeId) -> NodeId {
    if sleep.plain.is_some() {
        let root = simplify(graph, world, rules, Facts::here(CellSet::of(code)));
        return drop_unread(graph, world, root);
    }
    let (me, done) = (CellSet::of(code), graph.end(End::Scan));
    let stay = graph.then(Op::Mark(Mark::Next, Offset::HERE), done, None);
    let mut end = graph.is(Offset::HERE, sleep.active, stay, done, None);
    for state in (world.states(code) & sleep.active).iter().filter(|state| !sleep.polls(*state)) {
        // In its own state it must get the chance to sleep. In another, such as having landed, that
        // only saves it a turn, and is not worth a test to find out.
        let test = if state == code {
            Test::Is(graph::near(Offset::HERE), me)
        } else {
            Test::Known(Knowledge::Holds(state))
        };
        let check = sleep.check(graph, state, done, stay);
        end = graph.test(test, check, end, None);
    }
    let end = graph.test(Test::Known(Knowledge::HerePut), done, end, None);
    let root = settled::ending_in(graph, world, sleep, code, rules, end);
    let root = simplify(graph, world, root, Facts::here(me));
    drop_unread(graph, world, root)
}

fn first_wake(graph: &mut Graph, world: &Universe, sleep: &Sleep, drawn: CellSet) -> NodeId {
    let done = graph.end(End::Return);
    let wake = graph.then(Op::Wake(Place::HERE), done, None);
    let mut alike = BTreeMap::<NodeId, CellSet>::new();
    for code in (sleep.active & drawn).iter() {
        let asleep = if sleep.rare.contains(code) { graph.then(Op::SeeRare(true), done, None) } else { done };
        let cells = alike.entry(sleep.check(graph, code, asleep, wake)).or_default();
        *cells = *cells | CellSet::of(code);
    }
    if alike.is_empty() || sleep.plain.is_some() {
        return done;
    }
    let root = alike
        .into_iter()
        .fold(done, |other, (check, cells)| graph.is(Offset::HERE, cells, check, other, None));
    let root = simplify(graph, world, root, Facts::default());
    graph.then(Op::Sweep(root), done, None)
}

/// Counts the cells of a new level, for the counts that the writes then keep.
fn first_count(graph: &mut Graph, world: &Universe, next: NodeId) -> NodeId {
    if world.totals.is_empty() {
        return next;
    }
    graph.statistics.count("games whose writes keep counts");
    let mut visit = graph.end(End::Return);
    for (index, class) in world.totals.iter().enumerate() {
        let count = graph.then(Op::StepTotal(index, true), visit, None);
        visit = graph.is(Offset::HERE, *class & world.inside, count, visit, None);
    }
    let sweep = graph.then(Op::Sweep(visit), next, None);
    graph.then(Op::Runtime("totals_clear", Num::Const(0)), sweep, None)
}

/// Splits each `Put` into its halves, throughout.
fn split_puts(graph: &mut Graph, routines: &mut Routines) {
    let mut new = BTreeMap::new();
    for id in graph.reachable(routines.roots(), true) {
        let origin = graph.origin(id);
        let node = match graph[id].redirect(|old| new[&old]) {
            Node::Do { op: Op::Put(place, cell), next } => {
                Node::Do { op: Op::Load(cell), next: graph.then(Op::PutLoaded(place), next, origin) }
            }
            Node::Do { op, next } if let Some(routine) = op.routine() => {
                Node::Do { op: op.calling(new[&routine]), next }
            }
            node => node,
        };
        new.insert(id, graph.add(node, origin));
    }
    routines.roots_mut().for_each(|root| *root = new[root]);
}

/// What holds at each node of the finished graph, whichever way it is reached.
pub fn analyse(
    graph: &Graph,
    world: &Universe,
    routines: &Routines,
) -> Result<BTreeMap<NodeId, Facts>, Diagnostic> {
    let nodes = graph.reachable(routines.roots(), true);
    if graph.full {
        let message = format!("compiling the rules passes the limit of {} steps", graph::MOST_MADE);
        return Err(too_large(graph, world, message, graph.ids()));
    }
    if nodes.len() > MOST_NODES {
        let count = nodes.len();
        let message =
            format!("the rules compile to {count} tests and operations, past the limit of {MOST_NODES}");
        return Err(too_large(graph, world, message, nodes.into_iter()));
    }
    let mut entries: Vec<_> =
        routines.all_handlers().map(|(code, root)| (*root, Facts::here(CellSet::of(*code)))).collect();
    entries.extend(routines.others().map(|root| (root, Facts::default())));
    let mut depths = BTreeMap::new();
    for id in nodes {
        let routine = if let Node::Do { op, .. } = &graph[id] { op.routine() } else { None };
        entries.extend(routine.map(|routine| (routine, Facts::default())));
        let depth = graph[id]
            .successors()
            .map(|next| depths[&next])
            .chain(routine.map(|routine| depths[&routine] + 1))
            .max();
        depths.insert(id, depth.unwrap_or(0));
        if depth > Some(MOST_CALLS) {
            let span = graph.origin(id).map(|rule| world.program.rules[rule.0].span);
            let message =
                format!("walks, passes, `at` and `repeat` nest deeper than the limit of {MOST_CALLS}");
            return Err(Diagnostic::error(span, message)
                .hint("the 6502's stack is small; do some of it in a later rule"));
        }
    }
    Ok(simplify::analyse(graph, entries, world))
}

/// An error at the rule that has the most of these nodes.
fn too_large(
    graph: &Graph,
    world: &Universe,
    message: String,
    nodes: impl Iterator<Item = NodeId>,
) -> Diagnostic {
    let mut sizes = BTreeMap::<RuleId, usize>::new();
    nodes.filter_map(|id| graph.origin(id)).for_each(|rule| *sizes.entry(rule).or_default() += 1);
    let largest = sizes.into_iter().max_by_key(|(_, size)| *size);
    Diagnostic::error(largest.map(|(rule, _)| world.program.rules[rule.0].span), message)
        .hint("this rule is the largest; templates, lists and states multiply, but `repeat`, tables and passes do not")
}
