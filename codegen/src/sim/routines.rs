//! Builds the graph for all of a game: each cell code's handler, and the routines around the scan.

use super::Compiler;
use super::facts::Facts;
use super::graph::{self, End, Knowledge, Mark, Node, NodeId, Op, Test};
use super::simplify;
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
    pub start: NodeId,
    pub before_tick: NodeId,
    pub after_tick: NodeId,
    /// Wakes the cells of a new level that are not quiet.
    pub wake: NodeId,
    pub screens: Vec<NodeId>,
}

impl Routines {
    pub fn others(&self) -> impl Iterator<Item = NodeId> {
        [self.start, self.before_tick, self.after_tick, self.wake]
            .into_iter()
            .chain(self.screens.iter().copied())
    }
}

impl Compiler<'_> {
    pub(super) fn routines(&mut self, levels: &[&Level]) -> Routines {
        let (program, done) = (self.world.program, self.graph.end(End::Scan));
        let mut bare = Vec::new();
        for code in self.world.inside.iter() {
            let root = self.lower(&program.tick[code.index()], done);
            let root = self.simplify(root, Facts::here(CellSet::of(code)));
            let quiet = self.quiet(root);
            if !quiet.clauses.is_empty() {
                self.active = self.active | CellSet::of(code);
                bare.push((code, root));
                self.count(if quiet.is_never() { "cell codes that poll" } else { "cell codes that sleep" });
            }
            self.quiet[code.index()] = quiet;
        }
        self.choose_witnesses();
        let handlers = bare.into_iter().map(|(code, root)| (code, self.handler(code, root))).collect();
        let mut routine = |code: &[Stmt]| self.outer_routine(code, Facts::default());
        let mut routines = Routines {
            handlers,
            start: routine(&program.start),
            before_tick: routine(&program.before_tick),
            after_tick: routine(&program.after_tick),
            screens: program.screens.iter().map(|screen| routine(&screen.tick)).collect(),
            wake: self.first_wake(levels),
        };
        self.split_puts(&mut routines);
        routines
    }

    /// A code's rules, then the choice between sleeping and running again.
    fn handler(&mut self, code: Code, rules: NodeId) -> NodeId {
        let (me, done) = (CellSet::of(code), self.graph.end(End::Scan));
        let stay = self.graph.then(Op::Mark(Mark::Next, Offset::HERE), done, None);
        let mut end = self.graph.is(Offset::HERE, self.active, stay, done, None);
        let element = |code: Code| &self.world.program.codes[code.index()].element;
        let states = self
            .active
            .iter()
            .filter(|state| element(*state) == element(code) && !self.quiet[state.index()].is_never());
        for state in states.collect::<Vec<_>>() {
            // In its own state it must get the chance to sleep. In another, such as having landed, that
            // only saves it a turn, and is not worth a test to find out.
            let test = if state == code {
                Test::Is(graph::near(Offset::HERE), me)
            } else {
                Test::Known(Knowledge::Holds(state))
            };
            let check = self.check_quiet(state, done, stay);
            end = self.graph.test(test, check, end, None);
        }
        let root = self.inline_writes(rules, code);
        let end = self.graph.test(Test::Known(Knowledge::HerePut), done, end, None);
        let root = self.rewrite(root, |_, id, _| (id == done).then_some(end));
        let root = self.simplify(root, Facts::here(me));
        self.drop_unread(root)
    }

    fn first_wake(&mut self, levels: &[&Level]) -> NodeId {
        let present: CellSet = levels.iter().flat_map(|level| level.cells.iter().copied()).collect();
        let done = self.graph.end(End::Return);
        let wake = self.graph.then(Op::Wake(Place::HERE), done, None);
        let mut alike = BTreeMap::<NodeId, CellSet>::new();
        for code in (self.active & present).iter() {
            let cells = alike.entry(self.check_quiet(code, done, wake)).or_default();
            *cells = *cells | CellSet::of(code);
        }
        if alike.is_empty() {
            return done;
        }
        let root = alike
            .into_iter()
            .fold(done, |other, (check, cells)| self.graph.is(Offset::HERE, cells, check, other, None));
        let root = self.simplify(root, Facts::default());
        self.graph.then(Op::Sweep(root), done, None)
    }

    /// Splits each `Put` into its halves, throughout.
    fn split_puts(&mut self, routines: &mut Routines) {
        let roots: Vec<NodeId> =
            routines.handlers.iter().map(|(_, root)| *root).chain(routines.others()).collect();
        let mut new = BTreeMap::new();
        for id in self.graph.reachable(roots, true) {
            let (origin, mut node) = (self.graph.origin(id), self.graph[id].redirect(|old| new[&old]));
            if let Node::Do { op, next } = &mut node {
                match op {
                    Op::Call(routine) | Op::Loop(routine) | Op::Visit(_, routine) | Op::Sweep(routine) => {
                        *routine = new[routine]
                    }
                    Op::Put(place, cell) => {
                        *next = self.graph.then(Op::PutLoaded(place.clone()), *next, origin);
                        *op = Op::Load(cell.clone());
                    }
                    _ => {}
                }
            }
            new.insert(id, self.graph.add(node, origin));
        }
        let Routines { handlers, start, before_tick, after_tick, wake, screens } = routines;
        let handlers = handlers.iter_mut().map(|(_, root)| root);
        handlers
            .chain([start, before_tick, after_tick, wake])
            .chain(screens)
            .for_each(|root| *root = new[root]);
    }

    /// What holds at each node of the finished graph, whichever way it is reached.
    pub(super) fn analyse(&self, routines: &Routines) -> Result<BTreeMap<NodeId, Facts>, Diagnostic> {
        let roots = routines.handlers.iter().map(|(_, root)| *root).chain(routines.others());
        let nodes = self.graph.reachable(roots, true);
        if self.graph.full {
            let message = format!("compiling the rules passes the limit of {} steps", graph::MOST_MADE);
            return Err(self.too_large(message, self.graph.ids()));
        }
        if nodes.len() > MOST_NODES {
            let count = nodes.len();
            let message =
                format!("the rules compile to {count} tests and operations, past the limit of {MOST_NODES}");
            return Err(self.too_large(message, nodes.into_iter()));
        }
        let mut entries: Vec<_> =
            routines.handlers.iter().map(|(code, root)| (*root, Facts::here(CellSet::of(*code)))).collect();
        entries.extend(routines.others().map(|root| (root, Facts::default())));
        let mut depths = BTreeMap::new();
        for id in nodes {
            let routine = if let Node::Do { op, .. } = &self.graph[id] { op.routine() } else { None };
            entries.extend(routine.map(|routine| (routine, Facts::default())));
            let depth = self.graph[id]
                .successors()
                .map(|next| depths[&next])
                .chain(routine.map(|routine| depths[&routine] + 1))
                .max();
            depths.insert(id, depth.unwrap_or(0));
            if depth > Some(MOST_CALLS) {
                let span = self.graph.origin(id).map(|rule| self.world.program.rules[rule.0].span);
                let message =
                    format!("walks, passes, `at` and `repeat` nest deeper than the limit of {MOST_CALLS}");
                return Err(Diagnostic::error(span, message)
                    .hint("the 6502's stack is small; do some of it in a later rule"));
            }
        }
        Ok(simplify::analyse(&self.graph, entries, &self.world))
    }

    /// An error at the rule that has the most of these nodes.
    fn too_large(&self, message: String, nodes: impl Iterator<Item = NodeId>) -> Diagnostic {
        let mut sizes = BTreeMap::<RuleId, usize>::new();
        nodes.filter_map(|id| self.graph.origin(id)).for_each(|rule| *sizes.entry(rule).or_default() += 1);
        let largest = sizes.into_iter().max_by_key(|(_, size)| *size);
        Diagnostic::error(largest.map(|(rule, _)| self.world.program.rules[rule.0].span), message)
            .hint("this rule is the largest; templates, lists and states multiply, but `repeat`, tables and passes do not")
    }
}
