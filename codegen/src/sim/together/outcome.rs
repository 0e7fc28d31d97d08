//! Follows a cell's rules at compile time, knowing of each neighbour only whether it is in one class.

use super::looks::is_scratch;
use super::modes::{Mode, Modes};
use crate::sim::facts::Universe;
use crate::sim::graph::{Graph, Node, NodeId, Op, Origin, Test};
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// The neighbours, in the order of the bits of a pattern.
pub const AROUND: [Offset; 8] = {
    const fn at(x: i32, y: i32) -> Offset {
        Offset { x, y }
    }
    [at(-1, -1), at(0, -1), at(1, -1), at(-1, 0), at(1, 0), at(-1, 1), at(0, 1), at(1, 1)]
};

/// What a cell becomes, and the rule that says so.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub code: Code,
    pub rule: Origin,
}

pub struct Situation<'a> {
    pub world: &'a Universe<'a>,
    pub modes: &'a Modes,
    pub mode: Mode,
    pub me: Code,
    pub class: CellSet,
    /// A bit for each neighbour that is in the class.
    pub pattern: usize,
}

/// The scratch values that have been set on the way.
#[derive(Default)]
struct Scratch {
    vars: BTreeMap<VarId, u32>,
    slots: BTreeMap<Slot, CellSet>,
}

impl Situation<'_> {
    /// `None` if the rules need to know more, or do more than decide.
    pub fn follow(&self, graph: &Graph, mut id: NodeId, result: Slot) -> Option<Outcome> {
        let (mut scratch, mut outcome) = (Scratch::default(), Outcome { code: self.me, rule: None });
        loop {
            id = match &graph[id] {
                Node::End(_) => return Some(outcome),
                Node::Test { test, yes, no } => *if self.holds(test, &scratch)? { yes } else { no },
                Node::Do { op: Op::Hold(slot, cell), next } => {
                    let cells = self.cell(cell, &scratch)?;
                    if *slot == result {
                        let code = agreed(cells.iter().map(|code| Some(self.world.seen(code))))?;
                        outcome = Outcome { code, rule: graph.origin(id) };
                    }
                    scratch.slots.insert(*slot, cells);
                    *next
                }
                Node::Do { op: Op::Set(id, number), next } if is_scratch(*id, self.world) => {
                    let var = self.world.program.var(*id);
                    scratch.vars.insert(*id, self.number(number, &scratch)?.clamp(var.min, var.max));
                    *next
                }
                Node::Do { .. } => return None,
            };
        }
    }

    fn holds(&self, test: &Test, scratch: &Scratch) -> Option<bool> {
        match test {
            _ if self.modes.includes(test) => self.modes.outcome(self.mode, test),
            Test::Is(source, class) => is_in(self.source(source, scratch)?, *class),
            Test::Compare(comparison, a, b) => {
                let (a, b) = (self.number(a, scratch)?, self.number(b, scratch)?);
                Some(if *comparison == Comparison::Less { a < b } else { a == b })
            }
            Test::Input { .. } | Test::Same(..) | Test::RareSeen | Test::Known(_) => None,
        }
    }

    fn number(&self, number: &Num, scratch: &Scratch) -> Option<u32> {
        match number {
            Num::Const(value) => Some(*value),
            Num::Var(var) => scratch.vars.get(var).copied(),
            Num::Pick(key, table) => self.pick(key, table, scratch),
            Num::Binary(operator, a, b) => {
                Some(operator.apply(self.number(a, scratch)?, self.number(b, scratch)?))
            }
            Num::Count(places, class) => {
                places.iter().map(|place| is_in(self.place(place, scratch)?, *class).map(u32::from)).sum()
            }
            Num::Random(_) | Num::X(_) | Num::Y(_) => None,
        }
    }

    fn pick<T: Copy + PartialEq>(&self, key: &Key, table: &[Option<T>], scratch: &Scratch) -> Option<T> {
        match key {
            Key::Var(var) => *table.get(*scratch.vars.get(var)? as usize)?,
            Key::Cell(source) => {
                let entry = |code| *table.get(self.world.seen(code).index())?;
                agreed(self.source(source, scratch)?.iter().map(entry))
            }
        }
    }

    /// This and the next two give the codes that a cell can be.
    fn cell(&self, cell: &Cell, scratch: &Scratch) -> Option<CellSet> {
        match cell {
            Cell::Const(code) => Some(CellSet::of(*code)),
            Cell::Copy(source) => self.source(source, scratch),
            Cell::Pick(key, table) => self.pick(key, table, scratch).map(CellSet::of),
        }
    }

    fn source(&self, source: &Source, scratch: &Scratch) -> Option<CellSet> {
        match source {
            Source::At(place) => self.place(place, scratch),
            Source::Held(slot) => scratch.slots.get(slot).copied(),
        }
    }

    fn place(&self, place: &Place, scratch: &Scratch) -> Option<CellSet> {
        let at = match &place.step {
            _ if place.from.is_some() => return None,
            Step::Fixed(at) => *at,
            Step::Pick(var, offsets) => *offsets.get(*scratch.vars.get(var)? as usize)?,
        };
        if at == Offset::HERE {
            return Some(CellSet::of(self.me));
        }
        let bit = AROUND.iter().position(|neighbour| *neighbour == at)?;
        let is_member = self.pattern >> bit & 1 != 0 && !self.class.is_empty();
        Some(if is_member { self.class } else { self.world.all - self.class })
    }
}

fn is_in(cells: CellSet, class: CellSet) -> Option<bool> {
    let is_member = cells.is_subset(class);
    (is_member || !cells.meets(class)).then_some(is_member)
}

/// The value that all of them have.
fn agreed<T: PartialEq>(mut values: impl Iterator<Item = Option<T>>) -> Option<T> {
    let first = values.next()??;
    values.all(|value| value.as_ref() == Some(&first)).then_some(first)
}
