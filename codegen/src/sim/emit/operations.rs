//! The code of each operation.

use super::needs::Routine;
use super::numbers::Value;
use super::registers::{Flags, Held, Registers};
use super::{Emitter, counts};
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, Label, emit};
use crate::sim::facts::Facts;
use crate::sim::graph::{NodeId, Op};
use rockfall_rules::blueprint::TurnService;
use rockfall_rules::program::*;

impl Emitter<'_> {
    pub(super) fn operation(&mut self, op: &Op, facts: &Facts, next: NodeId) {
        match op {
            Op::Load(cell) => self.load_for_put(cell, facts),
            Op::PutLoaded(place) => self.put(place),
            Op::Put(place, cell) => {
                self.load_for_put(cell, facts);
                self.put(place);
            }
            Op::Store(at, cell) => self.store(*at, cell, facts),
            Op::Total(var, index) => {
                let to = self.variable(*var);
                // A may still hold what was read of it before a write.
                self.registers.lose_a();
                self.copy(&Value::Memory(counts::total(*index), 2), &to);
            }
            Op::StepTotal(index, up) => {
                counts::step_total(&mut self.out, *index, *up);
                self.registers.lose_a();
            }
            Op::SeeRare(true) => {
                emit!(self.out, Lsr.at(self.needs.rare_unseen()));
                self.registers.flags = Flags::Unknown;
            }
            Op::SeeRare(false) => {
                emit!(self.out, Lda.byte(0x80), Sta.at(self.needs.rare_unseen()));
                self.registers.lose_a();
            }
            Op::Turn(TurnService::Wake) => self.call(Routine::TurnBack),
            Op::Turn(TurnService::Due(answer)) => {
                self.call(Routine::TurnDue);
                emit!(self.out, Sta.at(self.needs.var(self.plan.world, *answer)));
            }
            Op::Hold(slot, cell) => {
                self.load_known(cell, facts);
                emit!(self.out, Sta.at(self.needs.slot(*slot)));
                if !matches!(self.registers.a, Some(Held::Byte(_))) {
                    self.registers.a = Some(Held::Cell(Source::Held(*slot)));
                }
            }
            Op::Mark(mark, at) => {
                emit!(self.out, Jsr.at(self.needs.marks.call(*mark, *at, self.registers.x_is_chunk)));
                self.registers.lose_a();
                self.registers.x_is_chunk = true;
            }
            Op::Wake(place) => {
                self.find(place);
                self.call(Routine::Wake);
            }
            Op::Set(var, number) => self.set(*var, number, facts),
            Op::Item(access) => self.item(access),
            Op::Point(cursor, place) => {
                let to = self.needs.cursor(*cursor);
                self.address(place, &to);
                self.cross_seam(place, &to);
                self.registers.spot.take_if(|spot| spot.from == Some(*cursor));
            }
            Op::Locate(cursor, x, y) => self.locate(*cursor, x, y, next),
            Op::Sound(sound) => {
                emit!(self.out, Lsr.at(Address::new("sound_flags", sound.0 as i32)));
                self.out.note(&self.plan.world.program.sounds[sound.0].name);
                self.registers.flags = Flags::Unknown;
            }
            Op::Journal(service) => self.journal(*service),
            Op::Visit(place, routine) => {
                self.find(place);
                let routine = self.label(*routine);
                self.call_with(routine, Routine::Visit);
            }
            Op::Sweep(routine) => {
                let routine = self.swept(*routine);
                self.call_with(routine, Routine::Sweep);
            }
            Op::Call(routine) | Op::Run(routine) => {
                emit!(self.out, Jsr.at(self.label(*routine)));
                self.registers = Registers::default();
            }
            Op::Runtime(routine, number) => {
                let value = self.operand(number);
                emit!(self.out, Lda.of(value.byte(0)), Jsr.at(*routine));
                self.registers = Registers::default();
            }
            Op::Loop(routine) => {
                let again = self.out.here();
                emit!(self.out, Jsr.at(self.label(*routine)), Bcs.at(again));
                self.registers = Registers::default();
            }
        }
    }

    fn load_for_put(&mut self, cell: &Cell, facts: &Facts) {
        self.needs.puts_outside |= facts.value(cell, self.plan.world).contains(self.plan.world.outside);
        self.load_value(cell);
    }

    fn call(&mut self, routine: Routine) {
        emit!(self.out, Jsr.at(self.needs.routine(routine)));
        self.registers = Registers::default();
    }

    fn call_with(&mut self, label: Label, routine: Routine) {
        emit!(self.out, Lda.low(&label), Ldx.high(&label));
        self.call(routine);
    }
}
