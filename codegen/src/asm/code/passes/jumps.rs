//! Shortens the ways between blocks.

use super::blocks::{Exit, Flow, Target};
use crate::asm::code::{Instruction, Item, Mnemonic, Operand};

/// Sends each exit past the blocks that only jump on.
pub fn thread(flow: &mut Flow) -> usize {
    let mut changes = 0;
    for index in flow.order.clone() {
        let mut exit = flow.blocks[index].exit.clone();
        for target in exit.targets_mut() {
            let end = end_of(flow, target);
            changes += usize::from(end != *target);
            *target = end;
        }
        flow.blocks[index].exit = match exit {
            Exit::Branch { taken, otherwise, .. } if taken == otherwise => Exit::Jump(taken),
            exit => exit,
        };
    }
    flow.drop_unreached();
    changes
}

fn end_of(flow: &Flow, target: &Target) -> Target {
    let mut target = target;
    // The bound is for jumps that go round in a circle.
    for _ in 0..flow.blocks.len() {
        let Some(block) = target.block().map(|index| &flow.blocks[index]) else { break };
        let (true, Exit::Jump(next)) = (block.is_bare(), &block.exit) else { break };
        target = next;
    }
    target.clone()
}

/// Makes a call that only a return follows into a jump.
pub fn tail_calls(flow: &mut Flow) -> usize {
    let mut changes = 0;
    for index in flow.order.clone() {
        let block = &flow.blocks[index];
        let returns = match &block.exit {
            Exit::Return => true,
            Exit::Jump(target) => target.block().is_some_and(|next| flow.is_return(next)),
            Exit::Branch { .. } | Exit::Gone => false,
        };
        let Some(last) = block.body.last().filter(|_| returns) else { continue };
        let Item::Instruction(Instruction { mnemonic: Mnemonic::Jsr, operand: Operand::At(routine) }) =
            &last.item
        else {
            continue;
        };
        if routine.offset != 0 {
            continue;
        }
        let inside = flow.blocks.iter().position(|block| block.label == routine.label);
        let (target, owner) =
            (inside.map_or(Target::Outside(routine.label.clone()), Target::Block), last.owner);
        let block = &mut flow.blocks[index];
        block.body.pop();
        (block.exit, block.owner) = (Exit::Jump(target), owner);
        changes += 1;
    }
    changes + thread(flow)
}
