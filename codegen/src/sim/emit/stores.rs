//! A handler's own writes to its neighbours, and the marks by which the display finds them.

use super::Emitter;
use super::registers::{Flags, Held};
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, emit};
use crate::sim::changing::look_alike;
use crate::sim::estimate::EACH_TICK;
use crate::sim::facts::Facts;
use crate::sim::graph::near;
use rockfall_rules::program::*;

/// The runs with which a mark is better aimed at each band than called.
const WORTH_A_SITE: u32 = 2 * EACH_TICK as u32;

impl Emitter<'_> {
    pub(super) fn store(&mut self, at: Offset, cell: &Cell, facts: &Facts) {
        let (world, twins) = (self.plan.world, self.plan.twins());
        let new = facts.written(cell, world);
        let as_twin = at > Offset::HERE && new.meets(twins);
        match cell {
            Cell::Const(code) if as_twin => {
                emit!(self.out, Lda.byte(self.plan.byte(*code) + 1));
                self.out.note(&format!("{}, written in this tick", world.program.codes[code.index()].name));
                self.registers.lose_a();
            }
            Cell::Const(_) => self.load_known(cell, facts),
            Cell::Copy(_) | Cell::Pick(..) => {
                self.load_value(cell);
                if new.meets(twins) {
                    emit!(self.out, if as_twin { Ora.byte(1) } else { And.byte(!1) });
                    self.registers.lose_a();
                }
            }
        }
        emit!(self.out, Sta.via_y(self.needs.pointer(at)));
        let old = facts.cells(&near(at), world) & world.inside;
        if look_alike(world, old | new) {
            return;
        }
        if world.has_scene() {
            emit!(self.out, Jsr.at(self.needs.marks.note(at)));
            self.registers.lose_a();
            self.registers.x_is_chunk = false;
        } else if self.plan.marks_changes() {
            self.mark_changed(at.y);
        }
    }

    /// Stores A, which is not `OUTSIDE`, in the mark of the chunk so many rows from here. It keeps A.
    fn mark_changed(&mut self, rows: i32) {
        if std::mem::replace(&mut self.registers.marked[(rows + 1) as usize], true) {
            return;
        }
        if !std::mem::replace(&mut self.registers.x_is_chunk, true) {
            emit!(self.out, Ldx.at("chunk"));
            self.registers.flags = Flags::Unknown;
        }
        let mark = Address::new("changed", rows * self.plan.geometry.row_chunks() as i32);
        if !self.plan.geometry.is_banded() {
            emit!(self.out, Sta.at_x(mark));
        } else if self.out.runs >= WORTH_A_SITE {
            self.out.label(self.needs.marks.changed_site(&mark));
            emit!(self.out, Sta.at_x(mark));
        } else {
            emit!(self.out, Jsr.at(self.needs.marks.changed(rows)));
        }
    }

    /// Loads a cell value, unless A holds a cell that a test has shown to be that one.
    pub(super) fn load_known(&mut self, cell: &Cell, facts: &Facts) {
        if let (Some(Held::Cell(source)), Cell::Const(code)) = (&self.registers.a, cell)
            && facts.cells(source, self.plan.world).only() == Some(*code)
            && !self.plan.twins().contains(*code)
        {
            self.registers.a = Some(Held::Byte(self.plan.byte(*code)));
        }
        self.load_value(cell);
    }
}
