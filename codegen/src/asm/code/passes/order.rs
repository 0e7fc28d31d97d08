//! Orders the blocks so that the dearest jumps and branches are not taken.
//!
//! Blocks are joined into chains, by the edge that saves most first. The chains keep the order in which they
//! were written, which keeps branches short.

use super::blocks::{Exit, Flow};
use super::{Prices, WORTH_A_CHANGE};
use crate::asm::code::Mnemonic::Jmp;
use std::cmp::Reverse;

pub fn run(flow: &mut Flow, prices: Prices) -> usize {
    let count = flow.blocks.len();
    let mut written_next = vec![None; count];
    flow.order.windows(2).for_each(|pair| written_next[pair[0]] = Some(pair[1]));
    let mut edges = Vec::new();
    for &from in &flow.order {
        let (block, runs) = (&flow.blocks[from], flow.edge_runs(from));
        for (target, edge_runs) in block.exit.targets().into_iter().zip(&runs) {
            let Some(to) = target.block() else { continue };
            let jump = |runs| prices.price(&Jmp.at(&block.label), runs);
            let saving = match block.exit {
                // A jump to a return becomes a return.
                _ if flow.is_return(to) => 0,
                // Either way on saves the jump for the rarer, and this one saves the cycle of a taken branch.
                Exit::Branch { .. } => jump(runs[0].min(runs[1])) + u64::from(*edge_runs),
                Exit::Jump(_) | Exit::Return | Exit::Gone => jump(*edge_runs),
            };
            // The estimates are rough, so the order as written stays unless another is clearly better.
            if written_next[from] == Some(to) {
                edges.push((Reverse(2 * saving + WORTH_A_CHANGE), from, to));
            } else if saving > WORTH_A_CHANGE {
                edges.push((Reverse(saving), from, to));
            }
        }
    }
    edges.sort();

    let (mut next, mut is_led_into) = (vec![None; count], vec![false; count]);
    // For the first and the last block of a chain, the other of the two.
    let mut other_end = Vec::from_iter(0..count);
    for (_, from, to) in edges {
        if next[from].is_none() && !is_led_into[to] && other_end[from] != to {
            (next[from], is_led_into[to]) = (Some(to), true);
            let (first, last) = (other_end[from], other_end[to]);
            (other_end[first], other_end[last]) = (last, first);
        }
    }
    let firsts = flow.order.iter().filter(|index| !is_led_into[**index]);
    flow.order = firsts.flat_map(|first| std::iter::successors(Some(*first), |index| next[*index])).collect();
    (0..count).filter(|index| next[*index].is_some() && next[*index] != written_next[*index]).count()
}
