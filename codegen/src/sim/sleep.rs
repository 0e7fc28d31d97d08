//! Works out, from a cell's rules, when it may sleep.
//!
//! A cell is *quiet* when its neighbours alone show that its rules would do nothing, whatever the
//! variables and the joystick. The promise is that every cell with rules is either quiet or scheduled.

use super::Compiler;
use super::graph::{Node, NodeId, Op, Origin, Test, neighbour};
use rockfall_rules::program::*;
use std::collections::{BTreeMap, BTreeSet};

/// Holds if one of these neighbours is among its cells. The first is the first that the rules read.
pub type Clause = Vec<(Offset, CellSet)>;

/// Holds if all its clauses do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quiet {
    pub clauses: Vec<Clause>,
    /// For one that never holds, a rule that is the reason.
    pub kept_awake_by: Origin,
}

/// Beyond this, checking costs more than polling.
const MOST_CLAUSES: usize = 16;

fn implies(strong: &Clause, weak: &Clause) -> bool {
    strong.iter().all(|(at, cells)| weak.iter().any(|(other, more)| other == at && cells.is_subset(*more)))
}

impl Quiet {
    fn never(reason: Origin) -> Quiet {
        Quiet { clauses: vec![Clause::new()], kept_awake_by: reason }
    }

    pub fn is_never(&self) -> bool {
        self.clauses.iter().any(Clause::is_empty)
    }

    fn all_of(clauses: impl IntoIterator<Item = Clause>, reason: Origin) -> Quiet {
        let mut kept: Vec<Clause> = Vec::new();
        for clause in clauses {
            if !kept.iter().any(|known| implies(known, &clause)) {
                kept.retain(|known| !implies(&clause, known));
                kept.push(clause);
            }
        }
        if kept.len() > MOST_CLAUSES {
            Quiet::never(reason)
        } else {
            Quiet { clauses: kept, kept_awake_by: reason }
        }
    }
}

impl Compiler<'_> {
    /// When the rules that start at `root` are quiet.
    pub(super) fn quiet(&self, root: NodeId) -> Quiet {
        let mut found: BTreeMap<NodeId, Quiet> = BTreeMap::new();
        for id in self.graph.reachable([root], false) {
            let origin = self.graph.origin(id);
            let quiet = match &self.graph[id] {
                Node::End(_) => Quiet::default(),
                Node::Do { op, next } if self.is_scratch_work(op) => found[next].clone(),
                Node::Do { .. } => Quiet::never(origin),
                Node::Test { test, yes, no } => self.quiet_either(test, &found[yes], &found[no], origin),
            };
            found.insert(id, quiet);
        }
        found.remove(&root).unwrap_or_default()
    }

    fn is_scratch_work(&self, op: &Op) -> bool {
        match op {
            Op::Hold(..) | Op::Locate(..) => true,
            Op::Point(cursor, _) => *cursor != Cursor::CAMERA,
            Op::Set(var, number) => {
                self.world.program.var(*var).lifetime == Lifetime::Scratch && !number.draws()
            }
            _ => false,
        }
    }

    fn quiet_either(&self, test: &Test, yes: &Quiet, no: &Quiet, origin: Origin) -> Quiet {
        let reason =
            [yes, no].into_iter().find(|side| side.is_never()).and_then(|side| side.kept_awake_by).or(origin);
        let both = || Quiet::all_of(yes.clauses.iter().chain(&no.clauses).cloned(), reason);
        match test {
            Test::Compare(_, a, b) if a.draws() || b.draws() => Quiet::never(origin),
            Test::Is(source, cells) if let Some(at) = neighbour(source) => {
                // A clause of one branch need not hold when the other is taken.
                let unless = |side: &Quiet, other: &Quiet, cells: CellSet| -> Vec<Clause> {
                    let widen =
                        |clause: &Clause| match other.clauses.iter().any(|known| implies(known, clause)) {
                            true => Some(clause.clone()),
                            false => self.widen(clause, at, cells),
                        };
                    side.clauses.iter().filter_map(widen).collect()
                };
                Quiet::all_of(
                    [unless(yes, no, self.world.all - *cells), unless(no, yes, *cells)].concat(),
                    reason,
                )
            }
            // A count of neighbours is at least known to be 0 when none of them counts.
            Test::Compare(comparison, Num::Count(places, cells), Num::Const(bound)) if both().is_never() => {
                let at_zero = if (*comparison == Comparison::Equal) == (*bound == 0) { yes } else { no };
                let uncounted = |place: &Place| {
                    let at = neighbour(&Source::At(place.clone())).filter(|at| *at != Offset::HERE);
                    Vec::from_iter(at.map(|at| (at, self.world.all - *cells)))
                };
                Quiet::all_of(places.iter().map(uncounted).chain(at_zero.clauses.iter().cloned()), reason)
            }
            _ => both(),
        }
    }

    /// The clause with one more way to hold; `None` if it then always does.
    fn widen(&self, clause: &Clause, at: Offset, mut cells: CellSet) -> Option<Clause> {
        let mut wider = clause.clone();
        wider.retain(|(other, more)| {
            cells = if *other == at { cells | *more } else { cells };
            *other != at
        });
        wider.insert(0, (at, cells));
        (cells != self.world.all).then_some(wider)
    }

    /// Stops sleepers from relying on restless neighbours. Such a neighbour then wakes nobody as it
    /// moves through empty cells, which is most of what happens; those beside it poll instead.
    pub(super) fn choose_witnesses(&mut self) {
        let program = self.world.program;
        let element = |code: Code| &program.codes[code.index()].element;
        let at_rest = self.world.inside.iter().filter(|code| !self.quiet[code.index()].is_never());
        let can_rest: BTreeSet<_> = at_rest.map(element).collect();
        let restless: CellSet =
            self.world.inside.iter().filter(|code| !can_rest.contains(element(*code))).collect();
        for quiet in &mut self.quiet {
            let trim = |(at, cells): &(Offset, CellSet)| {
                let cells = if cells.contains(program.empty) { *cells } else { *cells - restless };
                (!cells.is_empty()).then_some((*at, cells))
            };
            let clauses = quiet.clauses.iter().map(|clause| clause.iter().filter_map(trim).collect());
            *quiet = Quiet::all_of(clauses.collect::<Vec<_>>(), quiet.kept_awake_by);
        }
    }

    /// Goes to `asleep` if the cell here, which holds `code`, is quiet.
    pub(super) fn check_quiet(&mut self, code: Code, asleep: NodeId, awake: NodeId) -> NodeId {
        self.quiet[code.index()].clauses.clone().iter().rfold(asleep, |holds, clause| {
            clause.iter().rfold(awake, |fails, (at, cells)| self.graph.is(*at, *cells, holds, fails, None))
        })
    }
}
