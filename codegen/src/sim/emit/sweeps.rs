//! Lets a visit of the whole world pass quickly over the cells for which it has nothing to do.

use super::Emitter;
use super::registers::{Held, Registers};
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Label, emit};
use crate::changes::Room;
use crate::sim::graph::{Node, NodeId, Test, near};
use rockfall_rules::program::*;
use std::collections::BTreeMap;

impl Emitter<'_> {
    /// What the runtime's `sweep` is to call for a routine.
    pub(super) fn swept(&mut self, routine: NodeId) -> Label {
        let (world, wanted) = (self.plan.world, self.wanted_by(routine));
        if world.room == Room::Tight || world.inside.is_subset(wanted) || wanted.is_empty() {
            return self.label(routine);
        }
        self.seekers.insert(routine, wanted);
        seeker_label(routine)
    }

    /// The cells at which a routine may do something.
    fn wanted_by(&self, routine: NodeId) -> CellSet {
        let (graph, inside) = (self.plan.graph, self.plan.world.inside);
        let mut found = BTreeMap::<NodeId, CellSet>::new();
        for id in graph.reachable([routine], false) {
            let wanted = match &graph[id] {
                Node::End(_) => CellSet::EMPTY,
                Node::Do { .. } => inside,
                Node::Test { test: Test::Compare(_, a, b), .. } if a.draws() || b.draws() => inside,
                Node::Test { test: Test::Is(Source::At(Place::HERE), class), yes, no } => {
                    (found[yes] & *class) | (found[no] - *class)
                }
                Node::Test { yes, no, .. } => found[yes] | found[no],
            };
            found.insert(id, wanted);
        }
        found[&routine]
    }

    /// Each moves Y on to the next wanted cell of the page, and runs the routine there. `sweep` goes on from Y.
    pub(super) fn seeker_routines(&mut self) {
        (self.out.owner, self.out.runs) = (crate::Owner::Shared, super::SELDOM);
        for (routine, wanted) in std::mem::take(&mut self.seekers) {
            let [next, found, last] = [(); 3].map(|()| self.out.new_label());
            self.out.heading("Passes over the cells that a routine does nothing for.");
            self.out.label(&next);
            emit!(self.out, Iny, Beq.at(&last), Lda.via_y("p_here"));
            self.out.label(seeker_label(routine));
            let here = near(Offset::HERE);
            self.registers = Registers { a: Some(Held::Cell(here.clone())), ..Registers::default() };
            let way = |outcome| if outcome { &found } else { &next };
            let (condition, outcome) =
                self.test_cell(&here, wanted, self.plan.world.all - wanted, |this, probe| {
                    let (condition, outcome) = this.probe(probe);
                    emit!(this.out, condition.branch().at(way(outcome)));
                });
            let unwanted = if outcome { condition.opposite() } else { condition };
            emit!(self.out, unwanted.branch().at(&next));
            self.out.label(found);
            self.load_cell(&here);
            emit!(self.out, Jmp.at(self.label(routine)));
            self.out.label(last);
            emit!(self.out, Dey, Rts);
            self.statistics.count("visits of the world that pass over cells");
        }
    }
}

fn seeker_label(routine: NodeId) -> Label {
    format!("seek_{}", routine.0).into()
}
