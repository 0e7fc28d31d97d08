//! The code of each operation.

use super::Emitter;
use super::needs::Routine;
use super::registers::{Flags, Held, Registers};
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, emit};
use crate::sim::facts::Facts;
use crate::sim::graph::{NodeId, Op};
use rockfall_rules::program::*;

impl Emitter<'_> {
    pub(super) fn operation(&mut self, op: &Op, facts: &Facts) {
        match op {
            Op::Load(cell) => self.load_value(cell),
            Op::PutLoaded(place) => self.put(place),
            Op::Put(place, cell) => {
                self.load_value(cell);
                self.put(place);
            }
            Op::Store(at, cell) => {
                self.load_known(cell, facts);
                emit!(self.out, Sta.via_y(self.needs.pointer(*at)));
            }
            Op::Hold(slot, cell) => {
                self.load_known(cell, facts);
                emit!(self.out, Sta.at(self.needs.slot(*slot)));
                if !matches!(self.registers.a, Some(Held::Byte(_))) {
                    self.registers.a = Some(Held::Cell(Source::Held(*slot)));
                }
            }
            Op::Mark(mark, at) => {
                emit!(self.out, Jsr.at(self.needs.marks.call(*mark, *at)));
                self.registers.lose_a();
                self.registers.x_is_chunk = true;
            }
            Op::Wake(place) => {
                self.find(place);
                self.call(Routine::Wake);
            }
            Op::Set(var, number) => self.set(*var, number, facts),
            Op::Point(cursor, place) => {
                let to = self.needs.cursor(*cursor);
                self.address(place, &to);
                self.cross_seam(place, &to);
                self.registers.spot.take_if(|spot| spot.from == Some(*cursor));
            }
            Op::Locate(cursor, x, y) => self.locate(*cursor, x, y),
            Op::Sound(sound) => {
                emit!(self.out, Lsr.at(Address::new("sound_flags", sound.0 as i32)));
                self.out.note(&self.plan.world.program.sounds[sound.0].name);
                self.registers.flags = Flags::Unknown;
            }
            Op::Visit(place, routine) => {
                self.find(place);
                self.call_with(*routine, Routine::Visit);
            }
            Op::Sweep(routine) => self.call_with(*routine, Routine::Sweep),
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

    /// Loads a cell value, unless A holds a cell that a test has shown to be that one.
    fn load_known(&mut self, cell: &Cell, facts: &Facts) {
        if let (Some(Held::Cell(source)), Cell::Const(code)) = (&self.registers.a, cell)
            && facts.cells(source, self.plan.world).only() == Some(*code)
        {
            self.registers.a = Some(Held::Byte(self.plan.byte(*code)));
        }
        self.load_value(cell);
    }

    fn call(&mut self, routine: Routine) {
        emit!(self.out, Jsr.at(self.needs.routine(routine)));
        self.registers = Registers::default();
    }

    fn call_with(&mut self, argument: NodeId, routine: Routine) {
        let label = self.label(argument);
        emit!(self.out, Lda.low(&label), Ldx.high(&label));
        self.call(routine);
    }
}
