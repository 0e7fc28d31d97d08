//! What the runtime's files for `together` rules need from the compiler: constants, tables, and `counts_step`.

mod pages;
mod step;
mod tallies;

use super::Plan;
use super::needs::Needs;
use crate::asm::code::Assembly;
use crate::sim::readers::Readers;
use crate::sim::together::Together;
use crate::sim::together::due::Due;
use rockfall_rules::program::*;
use tallies::Tallies;

/// Past one change in so many cells, running the rules of all is cheaper than finding those that are due.
const CELLS_A_CHANGE: usize = 8;

pub fn write(out: &mut Assembly, plan: Plan, needs: &mut Needs, together: &Together, readers: &Readers) {
    out.heading("The step of the `together` rules.");
    out.constant("TOGETHER_MODES", together.modes);
    out.constant("TOGETHER_COUNTS", together.counts.is_some().into());
    out.constant("TOGETHER_DUE", together.due.is_some().into());
    needs.tables.named(out, "together_kinds", plan.by_cell(|code| Some(together.kinds[code.index()])));
    if let Some(due) = &together.due {
        due_tables(out, plan, needs, due);
    }
    if let Some(counts) = &together.counts {
        let is_heard = |old: Code, new: Code| {
            let is_read = |due: &Due| due.unwatched_kinds[old.index()] != due.unwatched_kinds[new.index()];
            readers.hear_of(old, new) || together.due.as_ref().is_some_and(is_read)
        };
        let tallies = Tallies::of(counts, plan.world.seams.exist(), is_heard);
        tallies.write(out, plan, &mut needs.tables, together.modes);
        step::write(out, plan, &tallies, together.due.is_some());
    }
}

fn due_tables(out: &mut Assembly, plan: Plan, needs: &mut Needs, due: &Due) {
    out.constant("DUE_READERS", due.readers.len());
    out.constant("DUE_MANY", plan.geometry.bytes() / CELLS_A_CHANGE + 8);
    out.alias("due_next", needs.slot(due.next));
    out.alias("due_restless", needs.slot(due.restless));
    needs.tables.named(out, "due_has_rules", plan.by_cell(|code| Some(due.cells.contains(code).into())));
    if due.readers.is_empty() {
        return;
    }
    needs.tables.named(out, "due_unwatched", plan.by_cell(|code| Some(due.unwatched.contains(code).into())));
    needs.tables.named(out, "due_kinds", plan.by_cell(|code| Some(due.unwatched_kinds[code.index()])));
    for (byte, name) in ["due_reader_low", "due_reader_high"].into_iter().enumerate() {
        let bytes = due.readers.iter().map(|at| plan.geometry.distance(*at).to_le_bytes()[byte]);
        needs.tables.named(out, name, bytes.enumerate().collect());
    }
}
