//! The routines that find places, and write there.

use super::Emitter;
use super::needs::spelled;
use super::registers::{Flags, Held, Registers};
use crate::Owner;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Byte, Label, Operand, emit};
use crate::sim::seam::ACROSS;
use rockfall_rules::program::*;

pub struct PlaceRoutine {
    name: String,
    found: bool,
    written: bool,
}

impl Emitter<'_> {
    fn place_routine(&mut self, place: &Place) -> &mut PlaceRoutine {
        let name = place.offset().map_or(self.needs.places.len().to_string(), spelled);
        self.needs.places.entry(place.clone()).or_insert(PlaceRoutine { name, found: false, written: false })
    }

    /// Makes `spot` the address of a place.
    pub(super) fn find(&mut self, place: &Place) {
        if self.registers.spot.as_ref() != Some(place) {
            self.call_place(place);
        }
    }

    pub(super) fn call_place(&mut self, place: &Place) {
        let routine = self.place_routine(place);
        routine.found = true;
        emit!(self.out, Jsr.at(format!("place_{}", routine.name)));
        let a = Some(Held::Cell(Source::At(place.clone())));
        self.registers =
            Registers { a, flags: Flags::OfA, spot: Some(place.clone()), ..Registers::default() };
    }

    /// Writes A to a place.
    pub(super) fn put(&mut self, place: &Place) {
        if self.registers.spot.as_ref() == Some(place) {
            emit!(self.out, Jsr.at("put_at_spot"));
        } else {
            let routine = self.place_routine(place);
            routine.written = true;
            emit!(self.out, Jsr.at(format!("put_{}", routine.name)));
        }
        self.registers = Registers { spot: Some(place.clone()), ..Default::default() };
    }

    /// Stores a place's address in a pointer.
    pub(super) fn address(&mut self, place: &Place, to: &Label) {
        let distances: Vec<i32> =
            place.step.offsets().iter().map(|offset| self.plan.geometry.distance(*offset)).collect();
        let step = match &place.step {
            Step::Fixed(Offset::HERE) => None,
            Step::Fixed(_) => {
                Some([0, 1].map(|byte| Operand::Immediate(Byte::Number(distances[0].to_le_bytes()[byte]))))
            }
            Step::Pick(var, _) => {
                let tables = self.look_up(&Key::Var(*var), 2, |at| Some(*distances.get(at)? as u32));
                Some([0, 1].map(|byte| Operand::AtX(tables[byte].plus(0))))
            }
        };
        let (low, high) =
            match place.from.filter(|from| *from != ACROSS).map(|cursor| self.needs.cursor(cursor)) {
                Some(cursor) => (Lda.at(&cursor), Lda.at_high(&cursor)),
                None => (Tya.into(), Lda.at_high("p_here")),
            };
        match step {
            Some([near, far]) => {
                emit!(self.out, low, Clc, Adc.of(near), Sta.at(to), high, Adc.of(far), Sta.at_high(to))
            }
            None => emit!(self.out, low, Sta.at(to), high, Sta.at_high(to)),
        }
        self.registers.lose_a();
    }

    /// Whether a step from a cell can lead across an edge that wraps.
    fn may_cross(&self, place: &Place) -> bool {
        self.plan.world.seams.exist() && place.step != Step::Fixed(Offset::HERE)
    }

    /// Carries a pointer that has just been aimed at a place across the edge, if it is beyond one that wraps.
    /// A is its high byte.
    pub(super) fn cross_seam(&mut self, place: &Place, pointer: &Label) {
        if self.may_cross(place) {
            // Only a pointer in zero page can be followed, and a cursor need not lie there.
            let (inside, outside) = (self.out.new_label(), self.plan.byte(self.plan.world.outside));
            emit!(self.out, Sta.at_high("probe"), Lda.at(pointer), Sta.at("probe"));
            emit!(self.out, Ldx.byte(0), Lda.via_x("probe"), Cmp.byte(outside), Bne.at(&inside));
            emit!(self.out, Ldx.low("probe"), Jsr.at("seam_cross"));
            emit!(self.out, Lda.at("probe"), Sta.at(pointer), Lda.at_high("probe"), Sta.at_high(pointer));
            self.out.label(inside);
            self.registers.x_is_chunk = false;
        }
    }

    pub(super) fn place_routines(&mut self) {
        self.out.heading(
            "A place_ routine makes `spot` a cell's address and A its byte. A put_ routine writes A there.",
        );
        self.out.owner = Owner::Shared;
        for (place, PlaceRoutine { name, found, written }) in std::mem::take(&mut self.needs.places) {
            if written {
                self.out.label(format!("put_{name}"));
                emit!(self.out, Sta.at("put_value"));
                self.address(&place, &"spot".into());
                emit!(self.out, Jmp.at("put"));
            }
            if found {
                self.out.label(format!("place_{name}"));
                self.address(&place, &"spot".into());
                emit!(self.out, Ldx.byte(0), Lda.via_x("spot"));
                if self.may_cross(&place) {
                    let outside = self.plan.byte(self.plan.world.outside);
                    emit!(self.out, Cmp.byte(outside), Beq.at("seam_cross_spot"), Tax);
                }
                emit!(self.out, Rts);
            }
        }
        self.out.owner = Owner::Scan;
    }
}
