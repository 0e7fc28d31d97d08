//! Finds the cheapest form for each branch that cannot reach its target.
//!
//! It can branch to a jump or a return that stands near, and which other branches share. Those that are left
//! as they are, the linker turns into the opposite branch over a jump.

use super::blocks::{Exit, Flow, Target};
use super::{Prices, WORTH_A_CHANGE};
use crate::Owner;
use crate::asm::code::Item;

/// How far a branch is trusted to reach; sizes still change a little while this runs.
const REACH: usize = 116;
const JUMP_BYTES: usize = 3;

pub fn run(flow: &mut Flow, prices: Prices) -> usize {
    (0..flow.order.len()).for_each(|position| face_the_way_on(flow, position));
    let mut layout = Layout::of(flow, prices);
    let mut changes = 0;
    for position in 0..flow.order.len() {
        if layout.is_far(flow, position) {
            changes += usize::from(relax(flow, &mut layout, position));
        }
    }
    let order = std::mem::take(&mut flow.order).into_iter().zip(layout.islands);
    flow.order = order.flat_map(|(index, islands)| [index].into_iter().chain(islands)).collect();
    drop_unused_returns(flow);
    changes
}

/// Turns a branch so that `taken` is what the branch instruction names. If neither target is next, that is
/// the busier, unless only the other can be near.
fn face_the_way_on(flow: &mut Flow, position: usize) {
    let (index, next) = (flow.order[position], flow.order.get(position + 1).copied());
    let Exit::Branch { condition, taken, otherwise } = flow.blocks[index].exit.clone() else { return };
    let is_block = |target: &Target| target.block().is_some_and(|index| !flow.is_return(index));
    let runs = flow.edge_runs(index);
    let turn = match (taken.block(), otherwise.block()) {
        (first, _) if first.is_some() && first == next => true,
        (_, second) if second.is_some() && second == next => false,
        _ if is_block(&otherwise) != is_block(&taken) => is_block(&otherwise),
        _ => u64::from(runs[1]) > u64::from(runs[0]) + WORTH_A_CHANGE,
    };
    if turn {
        let condition = condition.opposite();
        flow.blocks[index].exit = Exit::Branch { condition, taken: otherwise, otherwise: taken };
    }
}

/// Where the blocks lie, by their positions in the order.
struct Layout {
    starts: Vec<usize>,
    ends: Vec<usize>,
    /// By block.
    positions: Vec<usize>,
    /// The blocks, each only a jump or a return, that will follow each.
    islands: Vec<Vec<usize>>,
}

impl Layout {
    fn of(flow: &Flow, prices: Prices) -> Layout {
        let (count, mut positions) = (flow.order.len(), vec![0; flow.blocks.len()]);
        flow.order.iter().enumerate().for_each(|(position, index)| positions[*index] = position);
        let size = |position: usize| {
            let body = flow.blocks[flow.order[position]].body.iter().map(|line| prices.size(&line.item));
            let ending = flow.ending(position).into_iter().map(|it| prices.size(&Item::Instruction(it)));
            body.chain(ending).sum()
        };
        let mut sizes: Vec<usize> = (0..count).map(size).collect();
        let mut layout =
            Layout { starts: Vec::new(), ends: Vec::new(), positions, islands: vec![Vec::new(); count] };
        layout.place(&sizes);
        // Each far branch may grow, or make an island.
        (0..count).filter(|position| layout.is_far(flow, *position)).for_each(|at| sizes[at] += JUMP_BYTES);
        layout.place(&sizes);
        layout
    }

    fn place(&mut self, sizes: &[usize]) {
        (self.starts, self.ends) = (Vec::new(), Vec::new());
        for size in sizes {
            let start = self.ends.last().copied().unwrap_or(0);
            self.starts.push(start);
            self.ends.push(start + size);
        }
    }

    fn is_far(&self, flow: &Flow, position: usize) -> bool {
        let Exit::Branch { taken, .. } = &flow.blocks[flow.order[position]].exit else { return false };
        let target = taken.block().and_then(|index| self.positions.get(index));
        target.is_none_or(|target| self.starts[*target].abs_diff(self.ends[position]) > i8::MAX as usize)
    }

    /// The positions whose ends a branch at this one can reach, the later ones first, as later branches
    /// may share what stands there.
    fn near(&self, position: usize) -> impl Iterator<Item = usize> + use<> {
        let first = self.ends.partition_point(|end| end + REACH < self.ends[position]);
        let last = self.ends.partition_point(|end| *end <= self.ends[position] + REACH);
        (first..last).rev()
    }
}

/// Whether the branch at a position now goes through an island.
fn relax(flow: &mut Flow, layout: &mut Layout, position: usize) -> bool {
    let index = flow.order[position];
    let Exit::Branch { condition, taken, otherwise } = flow.blocks[index].exit.clone() else { return false };
    let returns = taken.block().is_some_and(|index| flow.is_return(index));
    let exit = if returns { Exit::Return } else { Exit::Jump(taken) };
    let existing = layout.near(position).find_map(|near| {
        let blocks = layout.islands[near].iter().chain([&flow.order[near]]);
        blocks.copied().find(|index| flow.blocks[*index].is_bare() && flow.blocks[*index].exit == exit)
    });
    let runs = flow.edge_runs(index);
    // A branch costs a cycle more when it is taken: to the island, or else over the jump.
    let is_worth_it = u64::from(runs[0]) + WORTH_A_CHANGE < u64::from(runs[1]);
    let gap = layout.near(position).find(|near| !runs_on(flow, *near));
    let mut new_island = |after: usize| {
        let island = flow.add(exit.clone(), Owner::Shared, runs[0]);
        layout.islands[after].insert(0, island);
        island
    };
    let island = match (existing, gap) {
        (Some(island), _) if is_worth_it => Some(island),
        (None, Some(gap)) if is_worth_it && gap != position => Some(new_island(gap)),
        // The opposite branch over a return is shorter and quicker than over a jump to one.
        _ if returns => Some(new_island(position)),
        _ => None,
    };
    let Some(island) = island else { return false };
    flow.blocks[index].exit = Exit::Branch { condition, taken: Target::Block(island), otherwise };
    true
}

/// Whether the block at a position runs on into the next.
fn runs_on(flow: &Flow, position: usize) -> bool {
    let next = flow.order.get(position + 1);
    flow.blocks[flow.order[position]].exit.successors().any(|index| Some(&index) == next)
}

/// A jump to a return is written as a return, which can leave that one unused.
fn drop_unused_returns(flow: &mut Flow) {
    let mut is_used = vec![false; flow.blocks.len()];
    for (position, index) in flow.order.iter().enumerate() {
        if let exit @ Exit::Branch { .. } = &flow.blocks[*index].exit {
            exit.successors().for_each(|target| is_used[target] = true);
        }
        if runs_on(flow, position) {
            is_used[flow.order[position + 1]] = true;
        }
    }
    let stays = |index: &usize| is_used[*index] || flow.blocks[*index].is_entry || !flow.is_return(*index);
    flow.order = flow.order.iter().copied().filter(stays).collect();
}
