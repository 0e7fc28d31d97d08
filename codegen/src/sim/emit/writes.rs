//! The tables and the macro by which the runtime's `put` wakes sleepers. `cells.s` describes them.

use super::Plan;
use super::tables::Tables;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Assembly, emit};
use crate::sim::readers::Readers;

pub fn write(out: &mut Assembly, plan: Plan, tables: &mut Tables, readers: &Readers) {
    out.heading("Who sleeps because of what.");
    out.constant("READERS", readers.relies.len());
    let is_read = |code| code != plan.world.outside || plan.world.seams.exist();
    let inside = |table: &[u8]| plan.by_cell(|code| is_read(code).then(|| table[code.index()]));
    tables.named(out, "has_rules", inside(&readers.has_rules));
    if readers.relies.is_empty() {
        return;
    }
    tables.named(out, "wakes_old", inside(&readers.wakes_old));
    tables.named(out, "wakes_new", inside(&readers.wakes_new));
    out.define("wake_readers", |out| {
        // How far `probe` is from `spot`.
        let mut base = None;
        for (&offset, relies) in &readers.relies {
            let table = tables.add(plan.by_cell(|code| Some(relies[code.index()])));
            let distance = plan.geometry.distance(offset);
            if base.is_none_or(|base| distance - base > 255) {
                let [low, high, ..] = distance.to_le_bytes();
                emit!(out, Lda.at("spot"), Clc, Adc.byte(low), Sta.at("probe"));
                emit!(out, Lda.at_high("spot"), Adc.byte(high), Sta.at_high("probe"));
                base = Some(distance);
            }
            let (past_probe, asleep) = (distance - base.unwrap_or(distance), out.new_label());
            emit!(out, Ldy.byte(past_probe as u8), Lda.via_y("probe"), Tax, Lda.at_x(table));
            emit!(out, And.at("readers"), Beq.at(&asleep), Jsr.at("wake_probe"));
            out.label(asleep);
        }
    });
}
