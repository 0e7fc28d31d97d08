//! The code of each operation.

use super::{Emitter, Flags, Held, Registers, asm};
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
                asm!(self, "sta ({}),y", self.pointer(*at));
            }
            Op::Hold(slot, cell) => {
                self.load_known(cell, facts);
                asm!(self, "sta {}", self.slot(*slot));
                if !matches!(self.registers.a, Some(Held::Byte(_))) {
                    self.registers.a = Some(Held::Cell(Source::Held(*slot)));
                }
            }
            Op::Mark(mark, at) => {
                asm!(self, "jsr {}", self.marks.call(*mark, *at));
                self.registers.lose_a();
                self.registers.x_is_chunk = true;
            }
            Op::Wake(place) => {
                self.find(place);
                self.call("WAKE", "wake_spot");
            }
            Op::Set(var, number) => self.set(*var, number, facts),
            Op::Point(cursor, place) => {
                let to = self.cursor(*cursor);
                self.address(place, &to);
                self.registers.spot.take_if(|spot| spot.from == Some(*cursor));
            }
            Op::Locate(cursor, x, y) => self.locate(*cursor, x, y),
            Op::Sound(sound) => {
                self.out
                    .noted(&format!("lsr sound_flags+{}", sound.0), &self.world.program.sounds[sound.0].name);
                self.registers.flags = Flags::Unknown;
            }
            Op::Visit(place, routine) => {
                self.find(place);
                self.call_with(*routine, "VISIT", "visit");
            }
            Op::Sweep(routine) => self.call_with(*routine, "SWEEP", "sweep"),
            Op::Call(routine) => {
                asm!(self, "jsr {}", self.label(*routine));
                self.registers = Registers::default();
            }
            Op::Loop(routine) => {
                let again = self.out.new_label();
                asm!(self, "{again}: | jsr {} | bcs {again}", self.label(*routine));
                self.registers = Registers::default();
            }
            // Simplifying has made each of these a `Call`.
            Op::Run(_) => {}
        }
    }

    /// Loads a cell value, unless A holds a cell that a test has shown to be that one.
    fn load_known(&mut self, cell: &Cell, facts: &Facts) {
        if let (Some(Held::Cell(source)), Cell::Const(code)) = (&self.registers.a, cell)
            && facts.cells(source, &self.world).only() == Some(*code)
        {
            self.registers.a = Some(Held::Byte(self.byte(*code)));
        }
        self.load_value(cell);
    }

    fn call(&mut self, part: &'static str, routine: &str) {
        self.uses.insert(part);
        asm!(self, "jsr {routine}");
        self.registers = Registers::default();
    }

    fn call_with(&mut self, argument: NodeId, part: &'static str, routine: &str) {
        let label = self.label(argument);
        asm!(self, "lda #<{label} | ldx #>{label}");
        self.call(part, routine);
    }
}
