//! Where variables and scratch values live, and how they get their starting values.

use super::Plan;
use super::needs::{Needs, pointer_name};
use super::tables::Tables;
use crate::asm::Segment;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, Assembly, Label, emit};
use crate::changes::Room;
use crate::sim::facts::Universe;
use rockfall_rules::program::*;

/// Zero page for pointers, cursors and variables: the simulation's 150 bytes, less the runtime's own.
const ZERO_PAGE: usize = 110;
/// What the files for `together` rules and for edges that wrap take of it.
const MORE_RUNTIME_ZERO_PAGE: usize = 11;
/// The most bytes that a loop which counts X down to -1 can copy.
const LOOP_BYTES: usize = 128;

/// Variables that lie side by side, so that one loop sets them all.
pub struct Blocks {
    /// Those that differ from level to level.
    pub by_level: Vec<VarId>,
    /// Those that every level starts alike.
    pub each_level: Vec<VarId>,
    pub kept: Vec<VarId>,
    /// The same two for lists that are indexed. They stand apart, so as not to crowd the others out of zero page.
    pub lists_each_level: Vec<VarId>,
    pub lists_kept: Vec<VarId>,
}

impl Blocks {
    pub fn of(world: &Universe) -> Blocks {
        let program = world.program;
        let mut differs = vec![false; program.vars.len()];
        for (var, value) in program.levels.iter().flatten().flat_map(|level| program.level_values(level)) {
            differs[var.0] |= value != program.var(var).initial;
        }
        let mut is_item = vec![false; program.vars.len()];
        for list in &program.additions().lists {
            let list_differs = list.iter().any(|item| differs[item.0]);
            for item in list {
                (differs[item.0], is_item[item.0]) = (list_differs, true);
            }
        }
        let block = |lifetime, differing| -> Vec<VarId> {
            let ids = (0..program.vars.len())
                .filter(|id| world.constants[*id].is_none() && differs[*id] == differing);
            ids.map(VarId).filter(|id| program.var(*id).lifetime == lifetime).collect()
        };
        let (lists_each_level, each_level) =
            block(Lifetime::Level, false).iter().partition(|var| is_item[var.0]);
        let (lists_kept, kept) = block(Lifetime::Kept, false).iter().partition(|var| is_item[var.0]);
        Blocks { by_level: block(Lifetime::Level, true), each_level, kept, lists_each_level, lists_kept }
    }
}

pub fn value_bytes(program: &Program, var: VarId, value: u32) -> Vec<u8> {
    value.to_le_bytes()[..program.var(var).bytes()].to_vec()
}

pub fn write(out: &mut Assembly, plan: Plan, needs: &mut Needs) {
    let (program, blocks) = (plan.world.program, Blocks::of(plan.world));
    let initial = |vars: &[VarId]| -> Vec<u8> {
        vars.iter().flat_map(|var| value_bytes(program, *var, program.var(*var).initial)).collect()
    };
    out.heading("Sets the simulation up, at power-on.");
    out.label("sim_init");
    // The two bytes of input follow the pointers.
    let pointers = needs.pointers.iter().flat_map(|offset| [plan.geometry.distance(*offset) as u8, 0]);
    fill(out, &mut needs.tables, "pointers", &pointers.chain([0, 0]).collect::<Vec<_>>());
    fill(out, &mut needs.tables, "vars_by_level", &initial(&blocks.by_level));
    fill(out, &mut needs.tables, "vars_kept", &initial(&blocks.kept));
    fill(out, &mut needs.tables, "lists_kept", &initial(&blocks.lists_kept));
    emit!(out, Jsr.at("scan_init"));
    if needs.routines.iter().any(|routine| routine.is_for_coordinates()) {
        emit!(out, Jsr.at("coordinates_init"));
    }
    out.label("reset_level_vars");
    fill(out, &mut needs.tables, "vars_each_level", &initial(&blocks.each_level));
    fill(out, &mut needs.tables, "lists_each_level", &initial(&blocks.lists_each_level));
    emit!(out, Rts);
    reserve(out, plan.world, needs, &blocks);
}

/// Copies starting values to a block.
fn fill(out: &mut Assembly, tables: &mut Tables, name: &str, values: &[u8]) {
    for (part, values) in values.chunks(LOOP_BYTES).enumerate() {
        let table = tables.add(values.iter().copied().enumerate().collect());
        emit!(out, Ldx.byte(values.len() as u8 - 1));
        let again = out.here();
        emit!(out, Lda.at_x(table), Sta.at_x(Address::new(name, (part * LOOP_BYTES) as i32)));
        emit!(out, Dex, Bpl.at(again));
    }
}

fn reserve(out: &mut Assembly, world: &Universe, needs: &mut Needs, blocks: &Blocks) {
    out.segment(Segment::ZeroPage);
    out.label("pointers");
    needs.pointers.iter().for_each(|offset| out.reserve(pointer_name(*offset), 2));
    out.reserve("input", 1);
    out.reserve("input_fresh", 1);
    out.reserve("camera", 2);
    // The rest goes to zero page while there is room, the busiest first.
    let mut room = ZERO_PAGE.saturating_sub(2 * (needs.pointers.len() + 2));
    let has_more_runtime = world.seams.exist() || world.program.additions().together.is_some();
    room = room.saturating_sub(if has_more_runtime { MORE_RUNTIME_ZERO_PAGE } else { 0 });
    if world.room == Room::Tight {
        room /= 2;
    }
    let cursors = Vec::from_iter(needs.cursors.iter().map(|name| (name.clone(), 2)));
    let scratch = Vec::from_iter(std::mem::take(&mut needs.scratch));
    let mut sized = |vars: &[VarId]| -> Vec<(Label, usize)> {
        vars.iter().map(|var| (needs.var(world, *var), world.program.var(*var).bytes())).collect()
    };
    let lists =
        [("lists_each_level", sized(&blocks.lists_each_level)), ("lists_kept", sized(&blocks.lists_kept))];
    let blocks = [
        ("cursors", cursors),
        ("vars_each_level", sized(&blocks.each_level)),
        ("vars_scratch", scratch),
        ("vars_kept", sized(&blocks.kept)),
        ("vars_by_level", sized(&blocks.by_level)),
        ("sound_flags", vec![("sound_flag_bytes".into(), world.program.sounds.len())]),
    ];
    for (name, parts) in blocks.into_iter().chain(lists.into_iter().filter(|(_, parts)| !parts.is_empty())) {
        let size: usize = parts.iter().map(|(_, bytes)| bytes).sum();
        if size <= room {
            room -= size;
            out.segment(Segment::ZeroPage);
        } else {
            out.segment(Segment::Bss);
        }
        out.label(name);
        parts.into_iter().for_each(|(name, bytes)| out.reserve(name, bytes));
    }
    out.segment(Segment::Code);
}
