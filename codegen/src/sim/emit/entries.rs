//! The ways into the compiled rules: the labels that the shell calls, and the scan's table of handlers.

use super::Plan;
use super::needs::Needs;
use super::numbers::Value;
use crate::asm::Segment;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Assembly, Byte, Item, emit};
use crate::sim::graph::{Graph, Node, NodeId, Op};
use crate::sim::reads::Reads;
use crate::sim::routines::Routines;
use crate::sim::seam::corners;
use rockfall_rules::program::Code;
use std::collections::BTreeMap;

pub fn write(out: &mut Assembly, plan: Plan, needs: &mut Needs, routines: &Routines) {
    out.heading("One tick. A = the controls.");
    out.label("tick");
    out.label("tick_begin");
    sample_input(out, needs);
    if plan.world.has_scene() {
        // A harness that plays ticks with no display must not be charged for the scene.
        emit!(out, Lda.byte(0), Sta.at("scene_notes"));
    }
    call_outside_scan(out, plan, needs, routines.before_tick);
    if let Some(together) = &routines.together {
        call_outside_scan(out, plan, needs, together.gate);
    }
    match plan.world.program.additions().turns.frozen.map(|frozen| needs.value(plan.world, frozen)) {
        None | Some(Value::Const(0)) => emit!(out, Jsr.at("scan")),
        Some(frozen) => {
            let after = out.new_label();
            emit!(out, Lda.of(frozen.byte(0)), Bne.at(&after), Jsr.at("scan"));
            out.label(after);
        }
    }
    call_outside_scan(out, plan, needs, routines.after_tick);
    out.label("tick_end");
    emit!(out, Rts);
    for (label, routine) in [("rules_start", routines.start), ("rules_wake", routines.wake)] {
        out.label(label);
        call_outside_scan(out, plan, needs, routine);
        emit!(out, Rts);
    }
    if !routines.screens.is_empty() {
        out.heading("One tick of screen X. A = the controls.");
        out.label("screen_tick");
        sample_input(out, needs);
        if plan.world.program.additions().pages.has_code() {
            out.label("screen_rules");
        }
        for (index, screen) in routines.screens.iter().enumerate().rev() {
            let routine = needs.node(plan, *screen, false);
            match index {
                0 => emit!(out, Jmp.at(routine)),
                _ => emit!(out, Cpx.byte(index as u8), Beq.at(routine)),
            }
        }
    }
    if let Some(due) = routines.together.as_ref().and_then(|together| together.due.as_ref()) {
        out.alias("together_rules", needs.node(plan, due.root, false));
    }
    let has_traps = !routines.careful_handlers.is_empty();
    out.constant("SEAM_TRAPS", has_traps.into());
    handler_table(out, plan, needs, "handlers", &routines.handlers, has_traps.then_some("seam_turn"));
    if has_traps {
        for (name, corner) in ["seam_before", "seam_after"].into_iter().zip(corners(plan.world)) {
            out.alias(name, needs.pointer(corner));
        }
        handler_table(out, plan, needs, "careful_handlers", &routines.careful_handlers, None);
    }
}

fn sample_input(out: &mut Assembly, needs: &Needs) {
    match needs.tests_pressed {
        true => emit!(out, Tay, Eor.at("input"), Sty.at("input"), And.at("input"), Sta.at("input_fresh")),
        false => emit!(out, Sta.at("input")),
    }
}

fn call_outside_scan(out: &mut Assembly, plan: Plan, needs: &mut Needs, routine: NodeId) {
    if counts_from_here(plan.graph, routine) {
        emit!(out, Ldy.byte(0), Lda.high("GRID"), Jsr.at("aim"));
    }
    if !plan.is_end(routine) {
        emit!(out, Jsr.at(needs.node(plan, routine, false)));
    }
}

fn counts_from_here(graph: &Graph, routine: NodeId) -> bool {
    let (mut reads, mut open) = (Reads::default(), vec![routine]);
    while let Some(routine) = open.pop() {
        for id in graph.reachable([routine], false) {
            reads.add(&graph[id]);
            if let Node::Do { op: Op::Loop(body), .. } = graph[id] {
                open.push(body);
            }
        }
    }
    reads.here
}

/// `trap` is the handler of the byte beyond the edge.
fn handler_table(
    out: &mut Assembly,
    plan: Plan,
    needs: &mut Needs,
    table: &str,
    handlers: &[(Code, NodeId)],
    trap: Option<&str>,
) {
    let mut entries = BTreeMap::new();
    entries.extend(trap.map(|trap| (plan.byte(plan.world.outside), (trap.into(), "a trap"))));
    for (code, root) in handlers {
        let name = plan.world.program.codes[code.index()].name.as_str();
        entries.insert(plan.byte(*code), (needs.node(plan, *root, true), name));
    }
    out.segment(Segment::Rodata);
    out.heading("The handler of each byte. Cells without rules are never scheduled.");
    if plan.numbering.wide {
        out.label(table);
        for half in [Byte::Low, Byte::High] {
            for byte in 0..=255 {
                let entry = entries.get(&byte).map_or(Byte::Number(0), |(label, _)| half(label.into()));
                out.item(Item::Bytes(vec![entry]));
            }
        }
    } else {
        out.item(Item::Align(256));
        out.label(table);
        let mut at = 0;
        for (byte, (label, name)) in entries {
            if usize::from(byte) > at {
                out.item(Item::Reserve(usize::from(byte) - at));
            }
            out.word(label);
            out.note(name);
            at = usize::from(byte) + 2;
        }
    }
    out.segment(Segment::Code);
}
