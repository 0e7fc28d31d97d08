//! Finds the variables, slots and places that a piece of the graph reads.

use super::graph::{Node, Op, Test};
use rockfall_rules::program::*;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Reads {
    pub vars: BTreeSet<VarId>,
    pub slots: BTreeSet<Slot>,
    /// Whether anything counts from `here`.
    pub here: bool,
}

impl Reads {
    pub fn add(&mut self, node: &Node) {
        match node {
            Node::Test { test: Test::Is(source, _), .. } => self.source(source),
            Node::Test { test: Test::Compare(_, a, b), .. } => {
                self.number(a);
                self.number(b);
            }
            Node::Do { op, .. } => match op {
                Op::Put(place, cell) => {
                    self.place(place);
                    self.cell(cell);
                }
                Op::Load(cell) | Op::Store(_, cell) | Op::Hold(_, cell) => self.cell(cell),
                Op::PutLoaded(place) | Op::Wake(place) | Op::Point(_, place) | Op::Visit(place, _) => {
                    self.place(place)
                }
                Op::Set(_, number) | Op::Runtime(_, number) => self.number(number),
                Op::Call(_) | Op::Run(_) | Op::Journal(_) | Op::Turn(_) => self.here = true,
                Op::Total(..) | Op::StepTotal(..) | Op::SeeRare(_) => {}
                Op::Item(access) => {
                    self.vars.extend([access.key, access.value].into_iter().chain(access.items()))
                }
                Op::Locate(_, x, y) => [x, y].into_iter().for_each(|number| self.number(number)),
                Op::Mark(..) | Op::Sound(_) | Op::Loop(_) | Op::Sweep(_) => {}
            },
            Node::Test {
                test: Test::Input { .. } | Test::Same(..) | Test::RareSeen | Test::Known(_),
                ..
            } => {}
            Node::End(_) => {}
        }
    }

    /// The numbers in code that touches no cell.
    pub fn code(&mut self, code: &[Stmt]) {
        for stmt in code {
            match stmt {
                Stmt::Set(_, number) => self.number(number),
                Stmt::Block(_, inner) | Stmt::Loop(_, inner) => self.code(inner),
                Stmt::If { cond, then, .. } => {
                    self.condition(cond);
                    self.code(then);
                }
                Stmt::At(_, inner) | Stmt::Everywhere(inner) => self.code(inner),
                Stmt::Write(..) | Stmt::Hold(..) | Stmt::Point(..) | Stmt::Locate(..) | Stmt::Run(_) => {}
                Stmt::Fire(_) | Stmt::Leave(_) | Stmt::Sound(_) => {}
            }
        }
    }

    fn condition(&mut self, cond: &Cond) {
        match cond {
            Cond::Compare(_, a, b) => [a, b].into_iter().for_each(|number| self.number(number)),
            Cond::Not(inner) => self.condition(inner),
            Cond::All(parts) | Cond::Any(parts) => parts.iter().for_each(|part| self.condition(part)),
            Cond::Do(code) => self.code(code),
            Cond::Const(_) | Cond::Is(..) | Cond::Inside(_) | Cond::Same(..) | Cond::Input { .. } => {}
        }
    }

    fn number(&mut self, number: &Num) {
        match number {
            Num::Const(_) => {}
            Num::Var(var) => _ = self.vars.insert(*var),
            Num::Pick(key, _) => self.key(key),
            Num::Random(bound) => self.number(bound),
            Num::Binary(_, a, b) => [a, b].into_iter().for_each(|part| self.number(part)),
            Num::Count(places, _) => places.iter().for_each(|place| self.place(place)),
            Num::X(place) | Num::Y(place) => self.place(place),
        }
    }

    fn cell(&mut self, cell: &Cell) {
        match cell {
            Cell::Const(_) => {}
            Cell::Copy(source) => self.source(source),
            Cell::Pick(key, _) => self.key(key),
        }
    }

    fn key(&mut self, key: &Key) {
        match key {
            Key::Var(var) => _ = self.vars.insert(*var),
            Key::Cell(source) => self.source(source),
        }
    }

    fn source(&mut self, source: &Source) {
        match source {
            Source::At(place) => self.place(place),
            Source::Held(slot) => _ = self.slots.insert(*slot),
        }
    }

    fn place(&mut self, place: &Place) {
        self.here |= place.from.is_none_or(|cursor| cursor == super::seam::ACROSS);
        if let Step::Pick(var, _) = place.step {
            self.vars.insert(var);
        }
    }
}
