//! Improves routines: cuts them into basic blocks, runs each pass over those, and lays them out again.
//!
//! The routines must not change their own code, and must end in a jump or a return. A choice between two
//! forms goes to the one with the lower price, which comes from the table of opcodes.

mod blocks;
mod dead_loads;
mod effects;
mod jumps;
mod late_store;
mod order;
mod peephole;
mod relax;
#[cfg(test)]
mod tests;

pub use late_store::LateStore;

use super::{Assembly, Instruction, Item, Label, Line};
use crate::asm::Opcode;
use blocks::Flow;
use std::collections::{BTreeMap, HashSet};

/// The cycles, times [`Assembly::runs`], that a change to the layout must save. Code that keeps the shape in
/// which it was written repeats itself, and so crunches far better than code that is a little shorter.
pub const WORTH_A_CHANGE: u64 = 1 << 15;

/// What the rest of the program has to say about the routines.
#[derive(Default)]
pub struct Surroundings {
    /// The labels that it refers to, or that must stay for another reason.
    pub entries: HashSet<Label>,
    pub zero_page: HashSet<Label>,
    pub late_store: Option<LateStore>,
}

/// The better routines, and how often each pass changed something.
pub fn improve(routines: Assembly, around: &Surroundings) -> (Assembly, BTreeMap<&'static str, usize>) {
    let (mut flow, prices) = (Flow::cut(routines, &around.entries), Prices(&around.zero_page));
    let changes = BTreeMap::from([
        ("instructions dropped by the peephole", peephole::run(&mut flow)),
        ("jumps sent straight to their ends", jumps::thread(&mut flow)),
        ("calls turned into jumps", jumps::tail_calls(&mut flow)),
        ("dead loads dropped", dead_loads::run(&mut flow)),
        ("stores of X made late", around.late_store.as_ref().map_or(0, |it| late_store::run(&mut flow, it))),
        ("blocks moved to save a jump", order::run(&mut flow, prices)),
        ("far branches sent through a near jump", relax::run(&mut flow, prices)),
    ]);
    (flow.join(), changes)
}

/// The lines that can follow from a label, without the routines that they call.
pub fn reached_from(routines: &Assembly, entry: &Label) -> Vec<Line> {
    let mut flow = Flow::cut(routines.clone(), &HashSet::new());
    flow.blocks.iter_mut().for_each(|block| block.is_entry = block.label == *entry);
    flow.drop_unreached();
    flow.join().lines
}

/// Knows which labels are in zero page.
#[derive(Clone, Copy)]
struct Prices<'a>(&'a HashSet<Label>);

impl Prices<'_> {
    /// The form that the linker will choose.
    fn opcode(self, instruction: &Instruction) -> Option<Opcode> {
        let is_short = instruction.operand.label().is_some_and(|label| self.0.contains(label));
        if is_short { instruction.forms().next() } else { instruction.forms().last() }
    }

    /// A macro counts as nothing, which can only leave a branch for the linker to lengthen.
    fn size(self, item: &Item) -> usize {
        let Item::Instruction(instruction) = item else { return 0 };
        self.opcode(instruction).map_or(0, Opcode::size)
    }

    /// The cycles of running an instruction so often.
    fn price(self, instruction: &Instruction, runs: u32) -> u64 {
        self.opcode(instruction).map_or(0, |opcode| u64::from(opcode.cycles) * u64::from(runs))
    }
}
