//! Counting: the cells among some places, and the totals of the whole world.

use super::cells::Probe;
use super::numbers::Value;
use super::registers::Flags;
use super::tables::Tables;
use super::{Emitter, Plan};
use crate::asm::Segment;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Assembly, Label, emit};
use crate::sim::graph::neighbour;
use rockfall_rules::program::*;

/// A place, and the cells that count there.
type Term = (Source, CellSet);

pub fn total(index: usize) -> Label {
    format!("total_{index}").into()
}

/// Adds 1 to a total, or takes 1 from it. It changes A.
pub fn step_total(out: &mut Assembly, index: usize, up: bool) {
    let (total, over) = (total(index), out.new_label());
    if up {
        emit!(out, Inc.at(&total), Bne.at(&over), Inc.at_high(&total));
        out.label(over);
    } else {
        emit!(out, Lda.at(&total), Bne.at(&over), Dec.at_high(&total));
        out.label(over);
        emit!(out, Dec.at(&total));
    }
}

/// The totals' memory, and what `put` needs in order to keep them.
pub fn write(out: &mut Assembly, plan: Plan, tables: &mut Tables) {
    let classes = plan.world.totals;
    out.constant("TOTALS", classes.len());
    if classes.is_empty() {
        return;
    }
    out.heading("The counts that writes keep. X is a cell's old byte, and Y its new one.");
    let bits = |code| classes.iter().rfold(0, |bits, class| bits << 1 | u8::from(class.contains(code)));
    tables.named(out, "counted_in", plan.by_cell(|code| Some(bits(code))));
    out.owner = crate::Owner::Shared;
    out.label("totals_change");
    for index in 0..classes.len() {
        let (fewer, done, bit) = (out.new_label(), out.new_label(), 1 << index);
        emit!(out, Lda.at_x("counted_in"), Eor.at_y("counted_in"), And.byte(bit), Beq.at(&done));
        emit!(out, And.at_y("counted_in"), Beq.at(&fewer));
        step_total(out, index, true);
        emit!(out, Jmp.at(&done));
        out.label(fewer);
        step_total(out, index, false);
        out.label(done);
    }
    emit!(out, Rts);
    out.owner = crate::Owner::Scan;
    out.label("totals_clear");
    out.note("A = 0");
    (0..classes.len()).for_each(|index| emit!(out, Sta.at(total(index)), Sta.at_high(total(index))));
    emit!(out, Rts);
    out.segment(Segment::Bss);
    (0..classes.len()).for_each(|index| out.reserve(total(index), 2));
    out.segment(Segment::Code);
}

impl Emitter<'_> {
    /// Counts into A. There are at most 255 terms.
    pub(super) fn count_places(&mut self, terms: &[Term]) {
        let all = self.plan.world.all;
        let keeps_x = |(source, cells): &Term| {
            neighbour(source).is_some() && self.comparisons(*cells, all - *cells).is_some()
        };
        let sum = (!terms.iter().all(keeps_x)).then(|| self.temporary(1));
        match &sum {
            Some(sum) => self.copy(&Value::Const(0), sum),
            None => emit!(self.out, Ldx.byte(0)),
        }
        self.registers.flags = Flags::Unknown;
        for (source, cells) in terms {
            let (counted, over) = (self.out.new_label(), self.out.new_label());
            let way = |counts: bool| if counts { &counted } else { &over };
            let (condition, counts) = self.test_cell(source, *cells, all - *cells, |this, probe: Probe| {
                let (condition, counts) = this.probe(probe);
                emit!(this.out, condition.branch().at(way(counts)));
            });
            emit!(self.out, if counts { condition.opposite() } else { condition }.branch().at(&over));
            self.out.label(&counted);
            emit!(self.out, sum.as_ref().map_or(Inx.into(), |sum| Inc.of(sum.byte(0))));
            self.out.label(over);
            self.registers.lose_a();
        }
        emit!(self.out, sum.as_ref().map_or(Txa.into(), |sum| Lda.of(sum.byte(0))));
        self.registers.x_is_chunk &= sum.is_some();
    }
}
