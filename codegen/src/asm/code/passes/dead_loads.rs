//! Drops loads, transfers and comparisons whose results nothing reads.

use super::blocks::{Exit, Flow, Target};
use super::effects::{self, ALL, Registers};

pub fn run(flow: &mut Flow) -> usize {
    // What each block reads before it writes it. The sets only grow, so this ends.
    let mut wanted = vec![0; flow.blocks.len()];
    let mut grew = true;
    while std::mem::take(&mut grew) {
        for &index in flow.order.iter().rev() {
            let (live, _) = walk_back(flow, index, &wanted);
            grew |= std::mem::replace(&mut wanted[index], live) != live;
        }
    }
    let mut dropped = 0;
    for index in flow.order.clone() {
        let (_, dead) = walk_back(flow, index, &wanted);
        dropped += dead.len();
        for at in dead {
            flow.blocks[index].body.remove(at);
        }
    }
    dropped
}

/// What is live where a block begins, and its dead lines, last first.
fn walk_back(flow: &Flow, index: usize, wanted: &[Registers]) -> (Registers, Vec<usize>) {
    let block = &flow.blocks[index];
    let at = |target: &Target| target.block().map_or(ALL, |next| wanted[next]);
    let mut live = match &block.exit {
        Exit::Jump(target) => at(target),
        Exit::Branch { condition, taken, otherwise } => {
            effects::tested_by(*condition) | at(taken) | at(otherwise)
        }
        Exit::Return | Exit::Gone => ALL,
    };
    let mut dead = Vec::new();
    for (at, line) in block.body.iter().enumerate().rev() {
        let effects = effects::of(&line.item);
        if effects.is_pure && effects.writes & live == 0 {
            dead.push(at);
        } else {
            live = (live & !effects.writes) | effects.reads;
        }
    }
    (live, dead)
}
