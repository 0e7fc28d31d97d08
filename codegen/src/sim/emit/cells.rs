//! Reading and testing cells, and the routines that find places.

use super::flow::{Exit, Fork};
use super::{Emitter, Flags, Held, asm};
use crate::sim::graph::neighbour;
use crate::sim::wake::Readers;
use rockfall_rules::program::*;

pub struct PlaceRoutine {
    name: String,
    found: bool,
    written: bool,
}

/// One comparison of a test.
enum Probe {
    Equal(u8, bool),
    Below(u8, bool),
    /// Bit 7 is clear.
    Low(bool),
}

/// More comparisons than this take longer, or more room, than a table.
const MOST_PROBES: usize = 2;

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

    fn call_place(&mut self, place: &Place) {
        asm!(self, "jsr place_{}", self.place_name(place, false));
        self.registers.a = Some(Held::Cell(Source::At(place.clone())));
        (self.registers.flags, self.registers.x_is_chunk, self.registers.spot) =
            (Flags::OfA, false, Some(place.clone()));
    }

    /// Writes A to a place.
    pub(super) fn put(&mut self, place: &Place) {
        asm!(self, "jsr put_{}", self.place_name(place, true));
        self.registers = super::Registers { spot: Some(place.clone()), ..Default::default() };
    }

    pub(super) fn load_cell(&mut self, source: &Source) {
        let held = Held::Cell(source.clone());
        match (source, neighbour(source)) {
            (_, Some(at)) => {
                let operand = format!("({}),y", self.pointer(at));
                self.load(held, &operand);
            }
            (Source::Held(slot), _) => {
                let operand = self.slot(*slot);
                self.load(held, &operand);
            }
            (Source::At(_), _) if self.registers.a == Some(held) => {
                self.count("loads saved by tracking registers")
            }
            (Source::At(place), _) => self.call_place(place),
        }
    }

    /// Tests a cell that is in `yes` or `no`, and returns the last branch. With no `fork` to branch
    /// to, it takes only one.
    pub(super) fn test_cell(
        &mut self,
        source: &Source,
        yes: CellSet,
        no: CellSet,
        fork: &mut Option<&mut Fork>,
    ) -> Exit {
        let mut probes = self.plan(yes, no);
        let Some(last) = probes.pop() else { return self.constant_outcome(no.is_empty()) };
        self.load_cell(source);
        let comparisons = probes.iter().filter(|probe| !matches!(probe, Probe::Equal(0, _))).count() + 1;
        if comparisons > MOST_PROBES || (fork.is_none() && !probes.is_empty()) {
            let (table, bit) = self.tables.class(yes, no);
            asm!(self, "tax | lda {table},x | and #{bit}");
            self.registers.lose_a();
            self.registers.x_is_chunk = false;
            self.count("classes tested by table");
            return ("bne", true);
        }
        self.count("classes tested by comparison");
        for probe in probes {
            let exit = self.probe(probe);
            fork.iter_mut().for_each(|fork| self.branch(exit, fork));
        }
        self.probe(last)
    }

    fn probe(&mut self, probe: Probe) -> Exit {
        match probe {
            Probe::Low(outcome) if self.registers.flags == Flags::OfA => ("bpl", outcome),
            Probe::Low(outcome) => self.probe(Probe::Below(128, outcome)),
            Probe::Equal(byte, outcome) => {
                self.compare(byte);
                ("beq", outcome)
            }
            Probe::Below(byte, outcome) => {
                self.compare(byte);
                ("bcc", outcome)
            }
        }
    }

    /// Comparisons that tell the sets apart, from the lowest byte up.
    fn plan(&self, yes: CellSet, no: CellSet) -> Vec<Probe> {
        let mut bytes: Vec<(u8, bool)> =
            (yes | no).iter().map(|code| (self.byte(code), yes.contains(code))).collect();
        bytes.sort();
        let mut runs: Vec<(u8, u8, bool)> = bytes
            .chunk_by(|a, b| a.1 == b.1)
            .map(|run| (run[0].0, run[run.len() - 1].0, run[0].1))
            .rev()
            .collect();
        let mut probes = Vec::new();
        while let [.., (next, next_last, _), (first, last, outcome)] = runs[..] {
            runs.pop();
            if last == 0 {
                probes.push(Probe::Equal(0, outcome));
            } else if next == next_last && runs.len() > 1 {
                // One cell in the middle of a run: take it out, and the run is whole again.
                probes.push(Probe::Equal(next, !outcome));
                runs.pop();
                runs.last_mut().into_iter().for_each(|run| run.0 = first);
            } else {
                probes.push(if last < 128 && next >= 128 {
                    Probe::Low(outcome)
                } else {
                    Probe::Below(next, outcome)
                });
            }
        }
        probes
    }

    /// Loads X with a key, and returns a table's label for each of `bytes` bytes of its entries.
    pub(super) fn look_up(
        &mut self,
        key: &Key,
        bytes: usize,
        entry: impl Fn(usize) -> Option<u32>,
    ) -> Vec<String> {
        let keys = match key {
            Key::Cell(source) => {
                self.load_cell(source);
                asm!(self, "tax");
                self.world
                    .all
                    .iter()
                    .map(|code| (self.byte(code).into(), self.world.seen(code).index()))
                    .collect()
            }
            Key::Var(var) => {
                asm!(self, "ldx {}", self.var(*var));
                Vec::from_iter((0..=self.world.program.var(*var).max as usize).map(|at| (at, at)))
            }
        };
        self.registers.lose_a();
        self.registers.x_is_chunk = false;
        let table = |byte: usize| {
            keys.iter().filter_map(|(index, key)| Some((*index, entry(*key)?.to_le_bytes()[byte]))).collect()
        };
        (0..bytes).map(|byte| self.tables.add(table(byte))).collect()
    }

    pub(super) fn load_value(&mut self, cell: &Cell) {
        match cell {
            Cell::Const(code) if self.registers.a == Some(Held::Byte(self.byte(*code))) => {
                self.count("loads saved by tracking registers")
            }
            Cell::Const(code) => {
                let byte = self.byte(*code);
                self.out.noted(&format!("lda #{byte}"), &self.world.program.codes[code.index()].name);
                (self.registers.a, self.registers.flags) = (Some(Held::Byte(byte)), Flags::OfA);
            }
            Cell::Copy(source) => self.load_cell(source),
            Cell::Pick(key, table) => {
                let bytes = &self.numbering.bytes;
                let tables = self.look_up(key, 1, |at| Some(bytes[(*table.get(at)?)?.index()].into()));
                asm!(self, "lda {},x", tables[0]);
            }
        }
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
