//! Numbers, cells and places: each is made as plain as what is known allows, and given with its possible values.

use super::Pruner;
use super::values::{Scratch, Values};
use crate::program::*;

impl Pruner<'_> {
    pub(super) fn number(&self, number: &Num, scratch: &Scratch) -> (Num, Values) {
        let (number, values) = match number {
            Num::Const(value) => (number.clone(), Values::one(*value)),
            Num::Var(var) => (number.clone(), self.values_of(*var, scratch)),
            Num::Pick(key, table) => {
                let (key, table) = self.table(key, table, scratch);
                let values = Values::Few(table.iter().flatten().copied().collect());
                let is_its_key =
                    table.iter().zip(0..).all(|(entry, at)| entry.is_none_or(|entry| entry == at));
                match key {
                    // Only in code that turns out to be dead does a table have no entry.
                    _ if table.iter().all(Option::is_none) => (Num::Const(0), Values::one(0)),
                    Key::Var(var) if is_its_key && self.holds_cells[var.0] => (Num::Var(var), values),
                    key => (Num::Pick(key, table), values),
                }
            }
            Num::Random(bound) => (Num::Random(Box::new(self.number(bound, scratch).0)), Values::Many),
            Num::Binary(operator, a, b) => {
                binary(*operator, self.number(a, scratch), self.number(b, scratch))
            }
            Num::Count(_, cells) if !cells.meets(self.known.cells) => (Num::Const(0), Values::one(0)),
            Num::Count(places, cells) => {
                let places = places.iter().map(|place| self.place(place, scratch)).collect();
                (Num::Count(places, *cells), Values::Many)
            }
            Num::X(place) => (Num::X(self.place(place, scratch)), Values::Many),
            Num::Y(place) => (Num::Y(self.place(place, scratch)), Values::Many),
        };
        match values.only() {
            Some(value) if !number.draws() => (Num::Const(value), values),
            _ => (number, values),
        }
    }

    pub(super) fn cell(&self, cell: &Cell, scratch: &Scratch) -> (Cell, CellSet) {
        match cell {
            Cell::Const(code) => (cell.clone(), CellSet::of(*code)),
            Cell::Copy(source) => (Cell::Copy(self.source(source, scratch)), self.cells_in(source, scratch)),
            Cell::Pick(key, table) => {
                let (key, table) = self.table(key, table, scratch);
                let cells: CellSet = table.iter().flatten().copied().collect();
                match cells.len() {
                    0 | 1 => (Cell::Const(cells.first().unwrap_or(self.game.empty)), cells),
                    _ => (Cell::Pick(key, table), cells),
                }
            }
        }
    }

    /// A table without the entries that its key cannot reach.
    fn table<T: Copy>(&self, key: &Key, table: &[Option<T>], scratch: &Scratch) -> (Key, Vec<Option<T>>) {
        let (key, keys) = match key {
            Key::Var(var) => (key.clone(), self.values_of(*var, scratch)),
            Key::Cell(source) => {
                (Key::Cell(self.source(source, scratch)), self.cells_in(source, scratch).into())
            }
        };
        (key, table.iter().zip(0..).map(|(entry, at)| entry.filter(|_| keys.allows(at))).collect())
    }

    pub(super) fn source(&self, source: &Source, scratch: &Scratch) -> Source {
        match source {
            Source::At(place) => Source::At(self.place(place, scratch)),
            Source::Held(_) => source.clone(),
        }
    }

    pub(super) fn place(&self, place: &Place, scratch: &Scratch) -> Place {
        match &place.step {
            Step::Pick(var, offsets) if let Some(at) = self.values_of(*var, scratch).only() => {
                let offset = offsets.get(at as usize).copied().unwrap_or_default();
                Place { from: place.from, step: Step::Fixed(offset) }
            }
            Step::Pick(..) | Step::Fixed(_) => place.clone(),
        }
    }

    pub(super) fn cells_in(&self, source: &Source, scratch: &Scratch) -> CellSet {
        match source {
            Source::Held(slot) => scratch.slots.get(slot).copied().unwrap_or(self.known.cells),
            Source::At(_) => self.known.cells,
        }
    }

    fn values_of(&self, var: VarId, scratch: &Scratch) -> Values {
        match self.game.var(var).lifetime {
            Lifetime::Scratch => scratch.vars.get(&var).cloned().unwrap_or(Values::Many),
            Lifetime::Level | Lifetime::Kept => self.known.vars[var.0].clone(),
        }
    }
}

fn binary(operator: Operator, a: (Num, Values), b: (Num, Values)) -> (Num, Values) {
    let values = match (operator, a.1.only(), b.1.only()) {
        (_, Some(a), Some(b)) => Values::one(operator.apply(a, b)),
        (Operator::Multiply, Some(0), _) | (Operator::Multiply, _, Some(0)) => Values::one(0),
        _ => Values::Many,
    };
    match (operator, a.0, b.0) {
        (Operator::Add | Operator::Subtract, same, Num::Const(0)) => (same, a.1),
        (Operator::Add, Num::Const(0), same) => (same, b.1),
        (_, a, b) => (Num::Binary(operator, Box::new(a), Box::new(b)), values),
    }
}
