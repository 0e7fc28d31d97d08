//! The levels as data, in the form that `levels.s` describes.
//!
//! Each level and difficulty has a record: the variables that differ between levels, the address of
//! its map, and where the camera starts. Levels that have the same map share it.
//!
//! Where it saves room, the variables are kept apart, as each record's changes to the one before.

use super::Plan;
use super::memory::{Blocks, value_bytes};
use super::needs::Needs;
use crate::asm::Segment;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, Assembly, emit};
use rockfall_rules::Diagnostic;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// What one index register reaches, less a record's two addresses.
const MOST_RECORD_BYTES: usize = 250;
/// Ends a record's changes, each of which is a position in the record and its new byte.
const END_OF_CHANGES: u8 = 255;
/// What changes must save to be worth their code, and the time that it takes to go through them.
const LEAST_SAVING: usize = 512;

pub fn write(out: &mut Assembly, plan: Plan, needs: &mut Needs) -> Result<(), Diagnostic> {
    let program = plan.world.program;
    let levels: Vec<&Level> = program.levels.iter().flatten().collect();
    let blank = levels.iter().flat_map(|level| level.cells.iter().copied()).collect::<CellSet>().only();
    let wide = levels.iter().any(|level| level.width.max(level.height) > 255);
    out.heading("The levels.");
    out.constant("HAS_LEVELS", usize::from(!levels.is_empty()));
    out.constant("PACKED_MAPS", usize::from(blank.is_none()));
    out.constant("WIDE_LEVELS", usize::from(wide));
    out.constant("BLANK", blank.map_or(0, |code| plan.byte(code).into()));
    for (name, var, counter) in
        [("level_width", VarId::WIDTH, "level_columns"), ("level_height", VarId::HEIGHT, "level_rows")]
    {
        let side = needs.value(plan.world, var);
        out.define(name, |out| {
            for at in 0..=usize::from(wide) {
                emit!(out, Lda.of(side.byte(at)), Sta.at(Address::new(counter, at as i32)));
            }
        });
    }
    if levels.is_empty() {
        out.label("level_load");
        emit!(out, Rts);
        return Ok(());
    }

    let varying = Blocks::of(plan.world).by_level;
    let size: usize = varying.iter().map(|var| program.var(*var).bytes()).sum();
    if size > MOST_RECORD_BYTES {
        let message = format!("levels set {size} bytes of variables, past the limit of {MOST_RECORD_BYTES}");
        let span = levels.iter().max_by_key(|level| level.values.len()).and_then(|level| level.span);
        return Err(Diagnostic::error(span, message).hint("set some of them in `start` instead"));
    }
    let addresses = [("level_map", blank.is_none()), ("camera", !program.follow.is_empty())];
    let addresses: Vec<&str> =
        addresses.into_iter().filter_map(|(name, needed)| needed.then_some(name)).collect();
    let variables = |level: &&Level| -> Vec<u8> {
        let values =
            program.level_values(level).into_iter().filter(|(var, _)| varying.binary_search(var).is_ok());
        values.flat_map(|(var, value)| value_bytes(program, var, value)).collect()
    };
    let variables: Vec<Vec<u8>> = levels.iter().map(variables).collect();
    let changes = changes(&variables);
    let by_changes = changes.len() + LEAST_SAVING <= size * levels.len();
    out.label("level_read");
    if by_changes {
        change_reader(out, plan, needs);
    }
    level_reader(out, plan, needs, if by_changes { 0 } else { size }, &addresses);

    let mut maps = BTreeMap::new();
    out.segment(Segment::Rodata);
    out.label("level_records");
    for (level, variables) in levels.into_iter().zip(&variables) {
        out.remark(&level.name);
        if !by_changes {
            out.bytes(variables);
        }
        if blank.is_none() {
            let next = maps.len();
            out.word(format!("level_map_{}", maps.entry(&level.cells).or_insert(next)));
        }
        if !program.follow.is_empty() {
            let (x, y) = program.camera_start(level);
            out.word(Address::new("GRID", (y * plan.geometry.stride + x) as i32));
        }
    }
    if by_changes {
        out.label("level_changes");
        out.bytes(&changes);
    }
    let in_order: BTreeMap<usize, _> = maps.into_iter().map(|(cells, number)| (number, cells)).collect();
    for (number, cells) in in_order {
        out.label(format!("level_map_{number}"));
        out.bytes(&pack(&cells.iter().map(|code| plan.byte(*code)).collect::<Vec<_>>()));
    }
    out.segment(Segment::Code);
    Ok(())
}

fn changes(records: &[Vec<u8>]) -> Vec<u8> {
    let mut changes = Vec::new();
    let mut before: &[u8] = &[];
    for record in records {
        for (at, byte) in record.iter().enumerate().filter(|(at, byte)| before.get(*at) != Some(byte)) {
            changes.extend([at as u8, *byte]);
        }
        changes.push(END_OF_CHANGES);
        before = record;
    }
    changes
}

/// Makes the changes of every record up to that of `level` and `difficulty`, which `probe` counts down.
fn change_reader(out: &mut Assembly, plan: Plan, needs: &mut Needs) {
    let difficulties = plan.world.program.levels[0].len() as u8;
    let [level, difficulty] =
        [VarId::LEVEL, VarId::DIFFICULTY].map(|var| needs.value(plan.world, var).byte(0));
    let advance = |out: &mut Assembly| {
        let done = out.new_label();
        emit!(out, Inc.at("spot"), Bne.at(&done), Inc.at_high("spot"));
        out.label(done);
    };
    let (counted, ended) = (out.new_label(), out.new_label());
    emit!(out, Lda.low("level_changes"), Sta.at("spot"), Lda.high("level_changes"), Sta.at_high("spot"));
    emit!(out, Lda.of(level), Sta.at_high("probe"), Ldy.byte(0));

    let next_level = out.here();
    emit!(out, Lda.byte(difficulties), Dec.at_high("probe"), Bne.at(&counted), Lda.of(difficulty));
    out.label(counted);
    emit!(out, Sta.at("probe"));

    let next_change = out.here();
    emit!(out, Lda.via_y("spot"), Tax);
    advance(out);
    emit!(out, Cpx.byte(END_OF_CHANGES), Beq.at(&ended), Lda.via_y("spot"), Sta.at_x("vars_by_level"));
    advance(out);
    emit!(out, Jmp.at(&next_change));

    out.label(ended);
    emit!(out, Dec.at("probe"), Bne.at(next_change), Lda.at_high("probe"), Bne.at(next_level));
}

/// Finds the record, and copies it out.
fn level_reader(out: &mut Assembly, plan: Plan, needs: &mut Needs, size: usize, addresses: &[&str]) {
    let levels = &plan.world.program.levels;
    let record = size + 2 * addresses.len();
    let single = levels.len() * levels[0].len() == 1;
    if !single {
        emit!(out, Lda.low("level_records"), Sta.at("spot"), Lda.high("level_records"), Sta.at_high("spot"));
    }
    for (var, count, step) in
        [(VarId::LEVEL, levels.len(), record * levels[0].len()), (VarId::DIFFICULTY, levels[0].len(), record)]
    {
        if count > 1 {
            let [low, high, ..] = step.to_le_bytes();
            emit!(out, Ldx.at(needs.var(plan.world, var)));
            let (again, done) = (out.here(), out.new_label());
            emit!(out, Dex, Beq.at(&done));
            emit!(out, Lda.at("spot"), Clc, Adc.byte(low), Sta.at("spot"));
            emit!(out, Lda.at_high("spot"), Adc.byte(high), Sta.at_high("spot"), Jmp.at(again));
            out.label(done);
        }
    }
    if size > 0 {
        emit!(out, Ldy.byte(0));
        let again = out.here();
        emit!(out, if single { Lda.at_y("level_records") } else { Lda.via_y("spot") });
        emit!(out, Sta.at_y("vars_by_level"), Iny, Cpy.byte(size as u8), Bne.at(again));
    }
    let bytes = addresses.iter().flat_map(|name| [0, 1].map(|byte| Address::new(*name, byte)));
    for (at, byte) in (size..).zip(bytes) {
        match single {
            true => emit!(out, Lda.at(Address::new("level_records", at as i32)), Sta.at(byte)),
            false => emit!(out, Ldy.byte(at as u8), Lda.via_y("spot"), Sta.at(byte)),
        }
    }
    emit!(out, Jmp.at("reset_level_vars"));
}

fn pack(cells: &[u8]) -> Vec<u8> {
    let mut counts = [0usize; 256];
    cells.iter().for_each(|byte| counts[usize::from(*byte)] += 1);
    let mut kinds: Vec<u8> = (0..=u8::MAX).filter(|byte| counts[usize::from(*byte)] > 0).collect();
    kinds.sort_by_key(|byte| std::cmp::Reverse(counts[usize::from(*byte)]));
    let ones = |byte: &u8| kinds.iter().position(|kind| kind == byte).unwrap_or(0);
    let bits: Vec<u8> = cells.iter().flat_map(|byte| std::iter::repeat_n(1, ones(byte)).chain([0])).collect();
    let packed =
        bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit) << (8 - bits.len()));
    [kinds.len() as u8].into_iter().chain(kinds.iter().copied()).chain(packed).collect()
}
