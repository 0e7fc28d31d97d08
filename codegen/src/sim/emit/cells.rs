//! Reading and testing cells.

use super::Emitter;
use super::flow::Exit;
use super::registers::{Flags, Held};
use crate::asm::code::Condition::*;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Label, Operand, emit};
use rockfall_rules::program::*;

/// One comparison of a test.
pub enum Probe {
    Equal(u8, bool),
    Below(u8, bool),
    /// Bit 7 is clear.
    Low(bool),
}

/// More comparisons than this take longer, or more room, than a table.
const MOST_PROBES: usize = 2;

impl Emitter<'_> {
    pub(super) fn load_cell(&mut self, source: &Source) {
        let held = Held::Cell(source.clone());
        let world = self.plan.world;
        match (source, world.nearby(source).filter(|at| world.has_pointer(*at))) {
            (_, Some(at)) => {
                let operand = Operand::ViaY(self.needs.pointer(at).into());
                self.load(held, operand);
            }
            (Source::Held(slot), _) => {
                let operand = Operand::At(self.needs.slot(*slot).into());
                self.load(held, operand);
            }
            (Source::At(_), _) if self.registers.a.as_ref() == Some(&held) => {
                self.statistics.count("loads saved by tracking registers")
            }
            (Source::At(place), _) if self.registers.spot.as_ref() == Some(place) => {
                emit!(self.out, Ldx.byte(0));
                self.registers.x_is_chunk = false;
                self.load(held, Operand::ViaX("spot".into()));
            }
            (Source::At(place), _) => self.call_place(place),
        }
    }

    /// Tests a cell that is in `yes` or `no`, and returns the last branch. `early` makes each probe before that.
    pub(super) fn test_cell(
        &mut self,
        source: &Source,
        yes: CellSet,
        no: CellSet,
        mut early: impl FnMut(&mut Self, Probe),
    ) -> Exit {
        if yes.is_empty() || no.is_empty() {
            return self.constant_outcome(no.is_empty());
        }
        self.load_cell(source);
        let mut probes = self.comparisons(yes, no).unwrap_or_default();
        let Some(last) = probes.pop() else {
            let (table, bit) = self.needs.tables.class(yes, no);
            emit!(self.out, Tax, Lda.at_x(table), And.byte(bit));
            self.registers.lose_a();
            self.registers.x_is_chunk = false;
            self.statistics.count("classes tested by table");
            return (NotZero, true);
        };
        self.statistics.count("classes tested by comparison");
        probes.into_iter().for_each(|probe| early(self, probe));
        self.probe(last)
    }

    /// The probes that tell the sets apart, unless a table is better.
    pub(super) fn comparisons(&self, yes: CellSet, no: CellSet) -> Option<Vec<Probe>> {
        let probes = self.probes(yes, no);
        let early = probes.iter().rev().skip(1).filter(|probe| !matches!(probe, Probe::Equal(0, _)));
        (early.count() < MOST_PROBES).then_some(probes)
    }

    pub(super) fn probe(&mut self, probe: Probe) -> Exit {
        match probe {
            Probe::Low(outcome) if self.registers.flags == Flags::OfA => (Plus, outcome),
            Probe::Low(outcome) => self.probe(Probe::Below(128, outcome)),
            Probe::Equal(byte, outcome) => {
                self.compare(byte);
                (Zero, outcome)
            }
            Probe::Below(byte, outcome) => {
                self.compare(byte);
                (NoCarry, outcome)
            }
        }
    }

    /// Comparisons that tell the sets apart, from the lowest byte up.
    fn probes(&self, yes: CellSet, no: CellSet) -> Vec<Probe> {
        let mut bytes: Vec<(u8, bool)> =
            self.plan.bytes_of(yes | no).map(|(byte, code)| (byte, yes.contains(code))).collect();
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
                if let Some(run) = runs.last_mut() {
                    run.0 = first;
                }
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
    ) -> Vec<Label> {
        let keys = match key {
            Key::Cell(source) => {
                self.load_cell(source);
                emit!(self.out, Tax);
                let bytes = self.plan.bytes_of(self.plan.world.all);
                bytes.map(|(byte, code)| (byte.into(), self.plan.world.seen(code).index())).collect()
            }
            Key::Var(var) => {
                emit!(self.out, Ldx.at(self.needs.var(self.plan.world, *var)));
                Vec::from_iter((0..=self.plan.world.program.var(*var).max as usize).map(|at| (at, at)))
            }
        };
        self.registers.lose_a();
        self.registers.x_is_chunk = false;
        let table = |byte: usize| {
            keys.iter().filter_map(|(index, key)| Some((*index, entry(*key)?.to_le_bytes()[byte]))).collect()
        };
        (0..bytes).map(|byte| self.needs.tables.add(table(byte))).collect()
    }

    pub(super) fn load_value(&mut self, cell: &Cell) {
        match cell {
            Cell::Const(code) if self.registers.a == Some(Held::Byte(self.plan.byte(*code))) => {
                self.statistics.count("loads saved by tracking registers")
            }
            Cell::Const(code) => {
                let byte = self.plan.byte(*code);
                emit!(self.out, Lda.byte(byte));
                self.out.note(&self.plan.world.program.codes[code.index()].name);
                (self.registers.a, self.registers.flags) = (Some(Held::Byte(byte)), Flags::OfA);
            }
            Cell::Copy(source) => self.load_cell(source),
            Cell::Pick(key, table) => {
                let bytes = &self.plan.numbering.bytes;
                let tables = self.look_up(key, 1, |at| Some(bytes[(*table.get(at)?)?.index()].into()));
                emit!(self.out, Lda.at_x(&tables[0]));
            }
        }
    }
}
