//! What is known at a point of the graph: what each cell can hold, and the range of each variable.

use super::graph::{Knowledge, Op, Test, near};
use super::seam::Seams;
use crate::Fault;
use crate::changes::Room;
use rockfall_rules::Blueprint;
use rockfall_rules::blueprint::TurnService;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// What every stage knows of the game: above all the cell codes that can occur, with one more for the cells
/// beyond the edge.
#[derive(Clone, Copy)]
pub struct Universe<'a> {
    pub program: &'a Blueprint,
    /// For each variable, its value if it never has another.
    pub constants: &'a [Option<u32>],
    pub seams: &'a Seams,
    pub outside: Code,
    pub inside: CellSet,
    pub all: CellSet,
    pub fault: Option<Fault>,
    pub room: Room,
    /// Whether the display is quicker to compare all that it shows than to follow the marks of writes.
    pub is_searched: bool,
    /// The classes whose counts the writes keep.
    pub totals: &'a [CellSet],
    /// The last column and row of any level.
    pub last: (u32, u32),
}

impl<'a> Universe<'a> {
    pub fn of(
        program: &'a Blueprint,
        constants: &'a [Option<u32>],
        seams: &'a Seams,
        inside: CellSet,
    ) -> Self {
        let outside = Code(program.codes.len() as u8);
        Universe {
            program,
            constants,
            seams,
            outside,
            inside,
            all: inside | CellSet::of(outside),
            fault: None,
            room: Room::Plenty,
            is_searched: false,
            totals: &[],
            last: (0, 0),
        }
    }

    /// The codes that can occur of the same element as this one.
    pub fn states(&self, code: Code) -> CellSet {
        let element = |code: Code| self.program.codes.get(code.index()).map(|info| &info.element);
        self.inside.iter().filter(|other| element(*other) == element(code)).collect()
    }

    /// Whether the scan and `put` are all that run cells and write them.
    pub fn scans_alone(&self) -> bool {
        let additions = self.program.additions();
        let is_service = |pass| additions.turns.service(PassId(pass)).is_some();
        let has_more =
            additions.together.is_some() || additions.journal.is_some() || additions.spread.is_some();
        !has_more && !self.seams.exist() && !(0..self.program.passes.len()).any(is_service)
    }

    /// A bound that a number never passes. Unlike [`Num::max`], it knows how large the levels are.
    pub fn max(&self, number: &Num) -> u32 {
        match number {
            Num::X(_) => self.last.0,
            Num::Y(_) => self.last.1,
            Num::Var(id) if *id == VarId::HEIGHT => self.program.var(*id).initial.max(self.last.1 + 1),
            Num::Var(id) if self.is_width(*id) => self.program.var(*id).initial.max(self.last.0 + 1),
            Num::Random(bound) => self.max(bound).saturating_sub(1),
            Num::Binary(operator, a, b) => match (operator, &**b) {
                (Operator::Subtract | Operator::Divide, Num::Const(b)) => operator.apply(self.max(a), *b),
                (Operator::Subtract | Operator::Divide, _) => self.max(a),
                (Operator::Modulo, _) => self.max(a).min(self.max(b).saturating_sub(1)),
                (Operator::Add | Operator::Multiply | Operator::Min | Operator::Max, _) => {
                    operator.apply(self.max(a), self.max(b))
                }
            },
            Num::Const(_) | Num::Var(_) | Num::Pick(..) | Num::Count(..) => number.max(self.program),
        }
    }

    /// In a game with layers there are two: in cells, and in bytes.
    fn is_width(&self, var: VarId) -> bool {
        var == VarId::WIDTH
            || self.program.additions().spread.as_ref().is_some_and(|layers| layers.width() == var)
    }

    /// What the rules see in a cell.
    pub fn seen(&self, code: Code) -> Code {
        if code == self.outside { self.program.edge } else { code }
    }

    /// The cells that the rules see as members of a class.
    pub fn members(&self, class: CellSet) -> CellSet {
        self.all.iter().filter(|code| class.contains(self.seen(*code))).collect()
    }
}

/// Facts that are kept at once; more would make long blocks slow to compile.
const MEMORY: usize = 40;

#[derive(Clone, Default)]
pub struct Facts {
    cells: BTreeMap<Source, CellSet>,
    ranges: BTreeMap<VarId, (u32, u32)>,
    here_put: bool,
    /// The runtime may have set the bit of `here` for the next tick.
    pub here_marked: bool,
}

impl Facts {
    pub fn here(cells: CellSet) -> Facts {
        Facts { cells: [(near(Offset::HERE), cells)].into(), ..Facts::default() }
    }

    /// Keeps what also holds on another path.
    pub fn merge(&mut self, other: &Facts) {
        self.cells.retain(|source, cells| {
            let Some(more) = other.cells.get(source) else { return false };
            *cells = *cells | *more;
            true
        });
        self.ranges.retain(|var, range| {
            let Some(more) = other.ranges.get(var) else { return false };
            *range = (range.0.min(more.0), range.1.max(more.1));
            true
        });
        self.here_put &= other.here_put;
        self.here_marked |= other.here_marked;
    }

    pub fn cells(&self, source: &Source, world: &Universe) -> CellSet {
        let unknown = if *source == near(Offset::HERE) { world.inside } else { world.all };
        self.cells.get(source).copied().unwrap_or(unknown)
    }

    pub fn range(&self, number: &Num, world: &Universe) -> (u32, u32) {
        match number {
            Num::Const(value) => (*value, *value),
            Num::Var(id) => {
                let var = world.program.var(*id);
                self.ranges.get(id).copied().unwrap_or((var.min, var.max))
            }
            other => (0, world.max(other)),
        }
    }

    /// The indices that a key can be.
    pub fn keys(&self, key: &Key, world: &Universe) -> Vec<usize> {
        match key {
            Key::Cell(source) => {
                self.cells(source, world).iter().map(|code| world.seen(code).index()).collect()
            }
            Key::Var(var) => {
                let (low, high) = self.range(&Num::Var(*var), world);
                (low as usize..=high as usize).collect()
            }
        }
    }

    /// The bytes that a cell value can be, the one for beyond the edge among them.
    pub fn value(&self, cell: &Cell, world: &Universe) -> CellSet {
        match cell {
            Cell::Const(code) => CellSet::of(*code),
            Cell::Copy(source) => self.cells(source, world),
            Cell::Pick(key, table) => {
                self.keys(key, world).into_iter().filter_map(|at| *table.get(at)?).collect()
            }
        }
    }

    /// The cells that a write can leave in a place inside the world.
    pub fn written(&self, cell: &Cell, world: &Universe) -> CellSet {
        self.value(cell, world).iter().map(|code| world.seen(code)).collect()
    }

    /// The outcome of a test, if that is certain and making it has no effect.
    pub fn decide(&self, test: &Test, world: &Universe) -> Option<bool> {
        let certain = |yes: bool, no: bool| (yes || no).then_some(yes);
        match test {
            Test::Is(source, class) => {
                let cells = self.cells(source, world);
                certain(cells.is_subset(*class), !cells.meets(*class))
            }
            Test::Compare(_, a, b) if a.draws() || b.draws() => None,
            Test::Compare(comparison, a, b) => {
                let (a, b) = (self.range(a, world), self.range(b, world));
                match comparison {
                    Comparison::Less => certain(a.1 < b.0, a.0 >= b.1),
                    Comparison::Equal => certain(a.0 == a.1 && a == b, a.1 < b.0 || b.1 < a.0),
                }
            }
            Test::Known(knowledge) => Some(self.knows(*knowledge, world)),
            Test::Input { .. } | Test::Same(..) | Test::RareSeen => None,
        }
    }

    pub fn knows(&self, knowledge: Knowledge, world: &Universe) -> bool {
        match knowledge {
            Knowledge::Holds(code) => self.cells(&near(Offset::HERE), world).only() == Some(code),
            Knowledge::HerePut => self.here_put,
        }
    }

    pub fn assume(&mut self, test: &Test, holds: bool, world: &Universe) {
        match test {
            Test::Is(source, class) => {
                let cells = self.cells(source, world) & if holds { *class } else { !*class };
                self.know(source.clone(), cells);
            }
            Test::Compare(comparison, number @ Num::Var(var), Num::Const(bound)) => {
                let (low, high) = self.range(number, world);
                let range = match (comparison, holds) {
                    (Comparison::Less, true) => (low, high.min(bound.saturating_sub(1))),
                    (Comparison::Less, false) => (low.max(*bound), high),
                    (Comparison::Equal, true) => (*bound, *bound),
                    (Comparison::Equal, false) if *bound == low => (low + 1, high),
                    (Comparison::Equal, false) if *bound == high => (low, high - 1),
                    (Comparison::Equal, false) => (low, high),
                };
                self.know_range(*var, range);
            }
            Test::Compare(..) | Test::Input { .. } | Test::Same(..) | Test::RareSeen | Test::Known(_) => {}
        }
    }

    fn know(&mut self, source: Source, cells: CellSet) {
        if self.cells.len() < MEMORY || self.cells.contains_key(&source) {
            self.cells.insert(source, cells);
        }
    }

    fn know_range(&mut self, var: VarId, range: (u32, u32)) {
        if self.ranges.len() < MEMORY || self.ranges.contains_key(&var) {
            self.ranges.insert(var, range);
        }
    }

    fn forget_places(&mut self, stale: impl Fn(&Place) -> bool) {
        self.cells.retain(|source, _| !matches!(source, Source::At(place) if stale(place)));
    }

    pub fn apply(&mut self, op: &Op, world: &Universe) {
        match op {
            Op::Put(place, cell) => self.put(place, self.written(cell, world), world),
            Op::PutLoaded(place) => self.put(place, world.inside, world),
            Op::Store(offset, cell) => {
                self.write(&Place::near(*offset), self.written(cell, world), world);
                self.here_put &= *offset != Offset::HERE;
            }
            Op::Hold(slot, cell) => self.know(Source::Held(*slot), self.value(cell, world)),
            Op::Set(id, number) => {
                let (var, (low, high)) = (world.program.var(*id), self.range(number, world));
                self.know_range(*id, (low.clamp(var.min, var.max), high.clamp(var.min, var.max)));
                self.forget_places(|place| matches!(place.step, Step::Pick(key, _) if key == *id));
            }
            Op::Item(access) => {
                let is_set = |var: VarId| if access.stores { access.has(var) } else { var == access.value };
                self.ranges.retain(|var, _| !is_set(*var));
                self.forget_places(|place| matches!(place.step, Step::Pick(key, _) if is_set(key)));
            }
            Op::Point(cursor, place) => self.point(*cursor, self.cells(&Source::At(place.clone()), world)),
            Op::Locate(cursor, ..) => self.point(*cursor, world.inside),
            Op::Total(var, _) | Op::Turn(TurnService::Due(var)) => _ = self.ranges.remove(var),
            Op::StepTotal(..) | Op::SeeRare(_) | Op::Turn(TurnService::Wake) => {}
            Op::Wake(_) => self.here_marked = true,
            Op::Load(_) | Op::Mark(..) | Op::Sound(_) => {}
            Op::Journal(_)
            | Op::Run(_)
            | Op::Call(_)
            | Op::Loop(_)
            | Op::Visit(..)
            | Op::Sweep(_)
            | Op::Runtime(..) => {
                // A routine writes only with `Put`, so what has scheduled `here` still has.
                *self = Facts { here_marked: true, here_put: self.here_put, ..Facts::default() };
            }
        }
    }

    fn point(&mut self, cursor: Cursor, cells: CellSet) {
        self.forget_places(|place| place.from == Some(cursor));
        self.know(Source::At(Place::at(cursor)), cells);
    }

    fn put(&mut self, place: &Place, new: CellSet, world: &Universe) {
        self.write(place, new, world);
        self.here_put |= *place == Place::HERE;
        self.here_marked = true;
    }

    fn write(&mut self, place: &Place, new: CellSet, world: &Universe) {
        let target = Source::At(place.clone());
        let old = self.cells(&target, world);
        for (source, cells) in &mut self.cells {
            let Source::At(other) = source else { continue };
            let apart = other.from == place.from
                && matches!((&other.step, &place.step), (Step::Fixed(a), Step::Fixed(b)) if !world.seams.may_meet(*a, *b));
            // Places that cannot hold the same are not the same place.
            if !apart && cells.meets(old & world.inside) {
                *cells = *cells | new;
            }
        }
        let dropped = old - world.inside;
        self.know(target, if old.meets(world.inside) { new | dropped } else { dropped });
    }
}
