//! What one node of the rules depends on.

use crate::sim::facts::Universe;
use crate::sim::graph::{Node, Op, Test};
use rockfall_rules::program::*;

#[derive(Default)]
pub struct Looks {
    /// Cells counted from `here`, each with the class that is asked about, unless the whole content is read.
    pub cells: Vec<(Offset, Option<CellSet>)>,
    /// The variables that last.
    pub vars: Vec<VarId>,
    pub controls: bool,
    /// Whether it reads anything that differs from cell to cell.
    pub local: bool,
    /// Whether it draws a random number, reads further afield, or does more than decide.
    pub more: bool,
}

impl Looks {
    pub fn of(node: &Node, world: &Universe) -> Looks {
        let mut looks = Looks::default();
        match node {
            Node::End(_) => {}
            Node::Test { test: Test::Is(source, class), .. } => looks.source(source, Some(*class), world),
            Node::Test { test: Test::Compare(_, a, b), .. } => {
                looks.number(a, world);
                looks.number(b, world);
            }
            Node::Test { test: Test::Input { .. }, .. } => looks.controls = true,
            Node::Do { op: Op::Hold(_, cell), .. } => match cell {
                Cell::Const(_) => {}
                Cell::Copy(source) => looks.source(source, None, world),
                Cell::Pick(key, _) => looks.key(key, world),
            },
            Node::Do { op: Op::Set(var, number), .. } if is_scratch(*var, world) => {
                looks.number(number, world)
            }
            Node::Test { .. } | Node::Do { .. } => looks.more = true,
        }
        looks
    }

    /// Whether the cells near `here` settle what it does.
    pub fn is_settled(&self) -> bool {
        self.vars.is_empty() && !self.controls && !self.more
    }

    fn number(&mut self, number: &Num, world: &Universe) {
        match number {
            Num::Const(_) => {}
            Num::Var(var) => self.var(*var, world),
            Num::Pick(key, _) => self.key(key, world),
            Num::Random(_) => self.more = true,
            Num::Binary(_, a, b) => {
                self.number(a, world);
                self.number(b, world);
            }
            Num::Count(places, class) => {
                places.iter().for_each(|place| self.place(place, Some(*class), world))
            }
            Num::X(place) | Num::Y(place) => self.place(place, Some(world.all), world),
        }
    }

    fn var(&mut self, var: VarId, world: &Universe) {
        match is_scratch(var, world) {
            true => self.local = true,
            false => self.vars.push(var),
        }
    }

    fn key(&mut self, key: &Key, world: &Universe) {
        match key {
            Key::Var(var) => self.var(*var, world),
            Key::Cell(source) => self.source(source, None, world),
        }
    }

    fn source(&mut self, source: &Source, class: Option<CellSet>, world: &Universe) {
        match source {
            Source::At(place) => self.place(place, class, world),
            Source::Held(_) => self.local = true,
        }
    }

    fn place(&mut self, place: &Place, class: Option<CellSet>, world: &Universe) {
        self.local = true;
        if place.from.is_some() {
            self.more = true;
            return;
        }
        if let Step::Pick(var, _) = place.step {
            self.var(var, world);
        }
        self.cells.extend(place.step.offsets().iter().map(|at| (*at, class)));
    }
}

pub fn is_scratch(var: VarId, world: &Universe) -> bool {
    world.program.var(var).lifetime == Lifetime::Scratch
}
