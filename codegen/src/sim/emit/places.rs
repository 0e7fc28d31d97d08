//! The pointers and routines that find places, and the tables by which the runtime writes there.

use super::{Emitter, Flags, Held, Registers, asm};
use crate::sim::readers::Readers;
use rockfall_rules::program::*;

pub struct PlaceRoutine {
    name: String,
    found: bool,
    written: bool,
}

/// An offset, as it can stand in a label.
pub fn spelled(offset: Offset) -> String {
    offset.to_string().replace(['+', '*'], "_")
}

impl Emitter<'_> {
    pub(super) fn pointer(&mut self, offset: Offset) -> String {
        self.pointers.insert(offset);
        format!("p_{}", spelled(offset))
    }

    fn place_name(&mut self, place: &Place, written: bool) -> String {
        let name = place.offset().map_or(format!("{}", self.places.len()), spelled);
        let routine =
            self.places.entry(place.clone()).or_insert(PlaceRoutine { name, found: false, written });
        routine.found |= !written;
        routine.written |= written;
        routine.name.clone()
    }

    /// Makes `spot` the address of a place.
    pub(super) fn find(&mut self, place: &Place) {
        if self.registers.spot.as_ref() != Some(place) {
            self.call_place(place);
        }
    }

    pub(super) fn call_place(&mut self, place: &Place) {
        asm!(self, "jsr place_{}", self.place_name(place, false));
        self.registers.a = Some(Held::Cell(Source::At(place.clone())));
        (self.registers.flags, self.registers.x_is_chunk, self.registers.spot) =
            (Flags::OfA, false, Some(place.clone()));
    }

    /// Writes A to a place.
    pub(super) fn put(&mut self, place: &Place) {
        asm!(self, "jsr put_{}", self.place_name(place, true));
        self.registers = Registers { spot: Some(place.clone()), ..Default::default() };
    }

    /// Stores a place's address in a pointer.
    pub(super) fn address(&mut self, place: &Place, to: &str) {
        let distances: Vec<i32> =
            place.step.offsets().iter().map(|offset| self.geometry.distance(*offset)).collect();
        let step = match &place.step {
            Step::Fixed(Offset::HERE) => None,
            Step::Fixed(_) => {
                Some([format!("#{}", distances[0] as u8), format!("#{}", (distances[0] >> 8) as u8)])
            }
            Step::Pick(var, _) => {
                let tables = self.look_up(&Key::Var(*var), 2, |at| Some(*distances.get(at)? as u32));
                Some([0, 1].map(|byte| format!("{},x", tables[byte])))
            }
        };
        let (low, high) = match place.from.map(|cursor| self.cursor(cursor)) {
            Some(cursor) => (format!("lda {cursor}"), format!("lda {cursor}+1")),
            None => ("tya".into(), "lda p_here+1".into()),
        };
        match step {
            Some([near, far]) => {
                asm!(self, "{low} | clc | adc {near} | sta {to} | {high} | adc {far} | sta {to}+1")
            }
            None => asm!(self, "{low} | sta {to} | {high} | sta {to}+1"),
        }
        self.registers.lose_a();
    }

    pub(super) fn place_routines(&mut self) {
        self.out.comment(
            "A place_ routine makes `spot` a cell's address and A its byte. A put_ routine writes A there.",
        );
        self.out.owner = crate::Owner::Shared;
        for (place, PlaceRoutine { name, found, written }) in std::mem::take(&mut self.places) {
            if written {
                asm!(self, "put_{name}: | sta put_value");
                self.address(&place, "spot");
                asm!(self, "jmp put");
            }
            if found {
                asm!(self, "place_{name}:");
                self.address(&place, "spot");
                asm!(self, "ldx #0 | lda (spot,x) | rts");
            }
        }
        self.out.owner = crate::Owner::Scan;
    }

    pub(super) fn put_tables(&mut self, readers: &Readers) {
        self.out.comment("Who sleeps because of what.");
        self.out.constant("READERS", readers.relies.len());
        let inside = |this: &Self, table: &[u8]| {
            this.by_cell(|code| (code != this.world.outside).then(|| table[code.index()]))
        };
        self.named_table("has_rules", inside(self, &readers.has_rules));
        if readers.relies.is_empty() {
            return;
        }
        self.named_table("wakes_old", inside(self, &readers.wakes_old));
        self.named_table("wakes_new", inside(self, &readers.wakes_new));
        asm!(self, ".macro wake_readers");
        let mut base = None;
        for (&offset, relies) in &readers.relies {
            let table = self.tables.add(self.by_cell(|code| Some(relies[code.index()])));
            let distance = self.geometry.distance(offset);
            let from = base.filter(|base| distance - base < 256).unwrap_or_else(|| {
                let [low, high, ..] = distance.to_le_bytes();
                asm!(
                    self,
                    "lda spot | clc | adc #{low} | sta probe | lda spot+1 | adc #{high} | sta probe+1"
                );
                distance
            });
            base = Some(from);
            asm!(self, "ldy #{} | lda (probe),y | tax | lda {table},x | and readers", distance - from);
            asm!(self, "beq :+ | jsr wake_probe | :");
        }
        asm!(self, ".endmacro");
    }
}
