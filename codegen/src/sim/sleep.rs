//! Works out, from a cell's rules, when it may sleep.
//!
//! A cell is *quiet* when its neighbours alone show that its rules would do nothing, whatever the
//! variables and the joystick. The promise is that every cell with rules is either quiet or scheduled.

use super::facts::Universe;
use super::graph::{Graph, Node, NodeId, Op, Origin, Test};
use super::plain::Plain;
use rockfall_rules::blueprint::TurnService;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// Holds if one of these neighbours is among its cells. The first is the first that the rules read.
pub type Clause = Vec<(Offset, CellSet)>;

/// Holds if all its clauses do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quiet {
    pub clauses: Vec<Clause>,
    /// For one that never holds, a rule that is the reason.
    pub kept_awake_by: Origin,
}

/// When each code may sleep.
pub struct Sleep {
    /// By code.
    pub quiet: Vec<Quiet>,
    /// The codes whose `tick` rules can do something.
    pub active: CellSet,
    /// The elements that the busy levels lack. Writes look for their sleepers only once the level has had one.
    pub rare: CellSet,
    /// With a plain scan, no cell sleeps after all.
    pub plain: Option<Plain>,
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

impl Sleep {
    /// Stops sleepers from relying on restless neighbours. Such a neighbour then wakes nobody as it
    /// moves through empty cells, which is most of what happens; those beside it poll instead.
    pub fn new(world: &Universe, quiet: Vec<Quiet>) -> Sleep {
        let can_act: CellSet =
            world.inside.iter().filter(|code| !quiet[code.index()].clauses.is_empty()).collect();
        // Only writes to cells with rules are noted, and `due` asks about those.
        let active = can_act | (world.program.additions().turns.asked & world.inside);
        let polls: CellSet = world.inside.iter().filter(|code| quiet[code.index()].is_never()).collect();
        let restless: CellSet = polls.iter().filter(|code| world.states(*code).is_subset(polls)).collect();
        let trim = |(at, cells): &(Offset, CellSet)| {
            let cells = if cells.contains(world.program.empty) { *cells } else { *cells - restless };
            (!cells.is_empty()).then_some((*at, cells))
        };
        let trimmed = |quiet: &Quiet| {
            let clauses = quiet.clauses.iter().map(|clause| clause.iter().filter_map(trim).collect());
            Quiet::all_of(clauses, quiet.kept_awake_by)
        };
        Sleep { quiet: quiet.iter().map(trimmed).collect(), active, rare: CellSet::EMPTY, plain: None }
    }

    pub fn polls(&self, code: Code) -> bool {
        self.quiet[code.index()].is_never()
    }

    /// Goes to `asleep` if the cell here, which holds `code`, is quiet.
    pub fn check(&self, graph: &mut Graph, code: Code, asleep: NodeId, awake: NodeId) -> NodeId {
        self.quiet[code.index()].clauses.iter().rfold(asleep, |holds, clause| {
            clause.iter().rfold(awake, |fails, (at, cells)| graph.is(*at, *cells, holds, fails, None))
        })
    }
}

/// When the rules that start at `root` are quiet.
pub fn quiet(graph: &Graph, world: &Universe, root: NodeId) -> Quiet {
    let mut found: BTreeMap<NodeId, Quiet> = BTreeMap::new();
    for id in graph.reachable([root], false) {
        let origin = graph.origin(id);
        let quiet = match &graph[id] {
            Node::End(_) => Quiet::default(),
            Node::Do { op, next } if is_scratch_work(world, op) => found[next].clone(),
            Node::Do { .. } => Quiet::never(origin),
            Node::Test { test, yes, no } => quiet_either(world, test, &found[yes], &found[no], origin),
        };
        found.insert(id, quiet);
    }
    found.remove(&root).unwrap_or_default()
}

fn is_scratch_work(world: &Universe, op: &Op) -> bool {
    match op {
        Op::Hold(..) | Op::Locate(..) | Op::Total(..) | Op::Turn(TurnService::Due(_)) => true,
        Op::StepTotal(..) | Op::SeeRare(_) | Op::Turn(TurnService::Wake) => false,
        Op::Point(cursor, _) => *cursor != Cursor::CAMERA,
        Op::Set(var, number) => world.program.var(*var).lifetime == Lifetime::Scratch && !number.draws(),
        Op::Item(access) => !access.stores && world.program.var(access.value).lifetime == Lifetime::Scratch,
        Op::Put(..) | Op::Load(_) | Op::PutLoaded(_) | Op::Store(..) | Op::Mark(..) | Op::Wake(_) => false,
        Op::Journal(_) => false,
        Op::Sound(_) | Op::Run(_) | Op::Call(_) | Op::Loop(_) | Op::Visit(..) | Op::Sweep(_) => false,
        Op::Runtime(..) => false,
    }
}

fn quiet_either(world: &Universe, test: &Test, yes: &Quiet, no: &Quiet, origin: Origin) -> Quiet {
    // A rule that comes first is guarded by this test, but the later one is reached whenever that fails.
    let restless = [yes, no].into_iter().filter(|side| side.is_never());
    let reason = match (restless.clone().count(), test) {
        (1, Test::Compare(..) | Test::Input { .. }) => {
            origin.or(restless.filter_map(|side| side.kept_awake_by).max())
        }
        _ => restless.filter_map(|side| side.kept_awake_by).max().or(origin),
    };
    let both = || Quiet::all_of(yes.clauses.iter().chain(&no.clauses).cloned(), reason);
    match test {
        Test::Compare(_, a, b) if a.draws() || b.draws() => Quiet::never(origin),
        Test::Is(source, cells) if let Some(at) = world.nearby(source) => {
            // A clause of one branch need not hold when the other is taken.
            let unless = |side: &Quiet, other: &Quiet, cells: CellSet| -> Vec<Clause> {
                let widen = |clause: &Clause| match other.clauses.iter().any(|known| implies(known, clause)) {
                    true => Some(clause.clone()),
                    false => widen(world, clause, at, cells),
                };
                side.clauses.iter().filter_map(widen).collect()
            };
            Quiet::all_of([unless(yes, no, world.all - *cells), unless(no, yes, *cells)].concat(), reason)
        }
        // A count of neighbours is at least known to be 0 when none of them counts.
        Test::Compare(comparison, Num::Count(places, cells), Num::Const(bound)) if both().is_never() => {
            let at_zero = if (*comparison == Comparison::Equal) == (*bound == 0) { yes } else { no };
            let uncounted = |place: &Place| {
                let at = world.nearby(&Source::At(place.clone())).filter(|at| *at != Offset::HERE);
                Vec::from_iter(at.map(|at| (at, world.all - *cells)))
            };
            Quiet::all_of(places.iter().map(uncounted).chain(at_zero.clauses.iter().cloned()), reason)
        }
        Test::Is(..) | Test::Compare(..) | Test::Input { .. } | Test::Same(..) => both(),
        Test::RareSeen | Test::Known(_) => both(),
    }
}

/// The clause with one more way to hold; `None` if it then always does.
fn widen(world: &Universe, clause: &Clause, at: Offset, mut cells: CellSet) -> Option<Clause> {
    let (same, mut wider): (Clause, Clause) = clause.iter().partition(|(other, _)| *other == at);
    for (_, more) in same {
        cells = cells | more;
    }
    wider.insert(0, (at, cells));
    (cells != world.all).then_some(wider)
}
