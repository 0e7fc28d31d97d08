//! Plays the start of a few levels on the interpreter, to see what is busy. It steers choices, never results.

use super::facts::Universe;
use super::graph::is_neighbour;
use super::sleep::Sleep;
use rockfall_rules::Span;
use rockfall_rules::interpreter::{Observer, World};
use rockfall_rules::program::*;
use std::collections::BTreeMap;

const TICKS: usize = 24;
const LEVELS: usize = 8;
/// Turns, tests and assignments after which a level is left: a millisecond or two.
const WORK: usize = 60_000;
/// The cells that are awake in a tick of a busy level.
const BUSY: usize = 32;
/// A level seethes if one in so many of its cells is written in every tick.
const SEETHING: usize = 8;

/// A cell and its neighbours, in scan order.
pub type Neighbourhood = [Code; 9];

#[derive(Default)]
pub struct Rehearsal {
    pub levels: Vec<Bustle>,
    /// How often the scan would visit a cell with such neighbours, in all the levels.
    pub visits: BTreeMap<Neighbourhood, usize>,
}

/// What happened in a level, over all its ticks.
#[derive(Default)]
pub struct Bustle {
    pub ticks: usize,
    /// By code: the turns of its cells.
    pub turns: BTreeMap<Code, usize>,
    /// The turns of cells that were not asleep.
    pub awake: usize,
    pub writes: usize,
    /// The ticks in which it seethed.
    seething: usize,
    fired: BTreeMap<RuleId, usize>,
}

/// Where a neighbour stands in a [`Neighbourhood`].
pub fn index_of(at: Offset) -> Option<usize> {
    is_neighbour(at).then(|| (3 * at.y + at.x + 4) as usize)
}

impl Rehearsal {
    pub fn of(world: &Universe, sleep: &Sleep) -> Rehearsal {
        let mut rehearsal = Rehearsal::default();
        let count = if sleep.active.is_empty() { 0 } else { world.program.levels.len() };
        for level in (0..count).step_by(count.div_ceil(LEVELS).max(1)) {
            let mut game = World::of(world.program.clone(), 1);
            game.load(level, 0);
            if game.finished().is_err() {
                break;
            }
            let mut watcher = Watcher {
                world,
                sleep,
                width: game.width(),
                cells: game.cells().to_vec(),
                is_fresh: vec![false; game.cells().len()],
                bustle: Bustle::default(),
                visits: &mut rehearsal.visits,
                work: 0,
            };
            while watcher.bustle.ticks < TICKS && watcher.work < WORK && game.finished().is_ok() {
                let earlier = watcher.bustle.writes;
                game.tick_observed(0, &mut watcher);
                let writes = watcher.bustle.writes - earlier;
                watcher.bustle.seething += usize::from(SEETHING * writes >= watcher.cells.len());
                watcher.bustle.ticks += 1;
            }
            rehearsal.levels.push(watcher.bustle);
            if game.finished().is_err() {
                break;
            }
        }
        rehearsal
    }

    pub fn ticks(&self) -> usize {
        self.levels.iter().map(|level| level.ticks).sum()
    }

    pub fn is_busy(&self) -> bool {
        self.levels.iter().any(|level| level.awake >= BUSY * level.ticks)
    }

    /// Whether every level is busy, and seethes from first to last.
    pub fn seethes(&self) -> bool {
        let seethes = |level: &Bustle| level.seething == level.ticks && level.awake >= BUSY * level.ticks;
        !self.levels.is_empty() && self.levels.iter().all(seethes)
    }

    /// Whether three quarters of all writes are in levels where none of these cells has a turn.
    pub fn is_rare(&self, cells: CellSet) -> bool {
        let writes = |level: &Bustle| level.writes;
        let beside = self.levels.iter().filter(|level| level.turns.keys().any(|code| cells.contains(*code)));
        4 * beside.map(writes).sum::<usize>() < self.levels.iter().map(writes).sum()
    }

    /// Whether a rule fires at least so many times a tick in some level.
    pub fn fires(&self, rule: RuleId, times: usize) -> bool {
        self.levels.iter().any(|level| level.fired.get(&rule).is_some_and(|all| *all >= times * level.ticks))
    }
}

struct Watcher<'a> {
    world: &'a Universe<'a>,
    sleep: &'a Sleep,
    /// A copy of the world, which the interpreter does not lend while it runs.
    width: usize,
    cells: Vec<Code>,
    /// For each cell, whether it has been written since its last turn, and so is scheduled.
    is_fresh: Vec<bool>,
    bustle: Bustle,
    visits: &'a mut BTreeMap<Neighbourhood, usize>,
    work: usize,
}

impl Watcher<'_> {
    fn neighbourhood(&self, (x, y): (usize, usize)) -> Neighbourhood {
        std::array::from_fn(|index| {
            let column = (x + index % 3).checked_sub(1).filter(|column| *column < self.width);
            let row = (y + index / 3).checked_sub(1);
            let cell = column.zip(row).and_then(|(column, row)| self.cells.get(row * self.width + column));
            cell.copied().unwrap_or(self.world.outside)
        })
    }
}

impl Observer for Watcher<'_> {
    fn turn(&mut self, (x, y): (usize, usize), code: Code) {
        self.work += 1;
        if !self.sleep.active.contains(code) {
            return;
        }
        *self.bustle.turns.entry(code).or_default() += 1;
        let around = self.neighbourhood((x, y));
        let holds =
            |(at, cells): &(Offset, CellSet)| index_of(*at).is_some_and(|at| cells.contains(around[at]));
        let is_quiet = self.sleep.quiet[code.index()].clauses.iter().all(|clause| clause.iter().any(holds));
        if std::mem::take(&mut self.is_fresh[y * self.width + x]) || !is_quiet {
            self.bustle.awake += 1;
            *self.visits.entry(around).or_default() += 1;
        }
    }

    fn fired(&mut self, rule: RuleId, _: (usize, usize)) {
        self.work += 1;
        *self.bustle.fired.entry(rule).or_default() += 1;
    }

    fn failed(&mut self, _: RuleId, _: Span, _: (usize, usize)) {
        self.work += 1;
    }

    fn wrote(&mut self, (x, y): (usize, usize), code: Code) {
        self.cells[y * self.width + x] = code;
        self.is_fresh[y * self.width + x] = true;
        self.bustle.writes += 1;
    }

    fn set(&mut self, _: VarId, _: u32) {
        self.work += 1;
    }
}
