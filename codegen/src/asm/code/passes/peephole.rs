//! Follows the carry and the constants in the registers, and drops what would only set them again.

use super::blocks::{Exit, Flow};
use super::effects::{self, CARRY, X};
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Condition, Instruction, Item, Operand};

/// What is certain at a point.
#[derive(Clone, Default, PartialEq)]
struct Known {
    carry: Option<bool>,
    /// The constant or the memory that X was loaded from.
    x: Option<Operand>,
}

pub fn run(flow: &mut Flow) -> usize {
    let mut ways_in = vec![0; flow.blocks.len()];
    flow.blocks.iter().flat_map(|block| block.exit.successors()).for_each(|next| ways_in[next] += 1);
    let (mut arrivals, mut dropped) = (vec![Known::default(); flow.blocks.len()], 0);
    for index in flow.order.clone() {
        let (block, mut known) = (&mut flow.blocks[index], arrivals[index].clone());
        let mut lines = std::mem::take(&mut block.body).into_iter().peekable();
        while let Some(line) = lines.next() {
            if known.makes_needless(&line.item, lines.peek().map(|next| &next.item)) {
                dropped += 1;
            } else {
                known.follow(&line.item);
                block.body.push(line);
            }
        }
        if let Exit::Branch { condition, taken, otherwise } = &block.exit
            && let (Some(wanted), Some(carry)) = (carry_for(*condition), known.carry)
        {
            block.exit = Exit::Jump(if wanted == carry { taken } else { otherwise }.clone());
            dropped += 1;
        }
        let exit = block.exit.clone();
        for (side, target) in exit.targets().into_iter().enumerate() {
            let Some(next) =
                target.block().filter(|next| ways_in[*next] == 1 && !flow.blocks[*next].is_entry)
            else {
                continue;
            };
            arrivals[next] = known.clone();
            if let Exit::Branch { condition, .. } = exit {
                let holds = if side == 0 { condition } else { condition.opposite() };
                arrivals[next].carry = carry_for(holds).or(known.carry);
            }
        }
    }
    dropped
}

/// The carry with which a condition holds, if it tests that.
fn carry_for(condition: Condition) -> Option<bool> {
    match condition {
        Condition::Carry => Some(true),
        Condition::NoCarry => Some(false),
        Condition::Zero | Condition::NotZero | Condition::Minus | Condition::Plus => None,
    }
}

impl Known {
    fn makes_needless(&self, item: &Item, next: Option<&Item>) -> bool {
        let Item::Instruction(Instruction { mnemonic, operand }) = item else { return false };
        // A load also sets N and Z, so it can go only if the next line sets them afresh.
        let signs_are_set_next =
            || next.map(effects::of).is_some_and(|next| next.writes & !next.reads & effects::SIGNS != 0);
        match mnemonic {
            Clc => self.carry == Some(false),
            Sec => self.carry == Some(true),
            Ldx => self.x.as_ref() == Some(operand) && signs_are_set_next(),
            _ => false,
        }
    }

    fn follow(&mut self, item: &Item) {
        let effects = effects::of(item);
        if effects.writes & CARRY != 0 {
            self.carry = None;
        }
        let may_be_stored_to = !effects.is_pure && matches!(self.x, Some(Operand::At(_)));
        if effects.writes & X != 0 || may_be_stored_to {
            self.x = None;
        }
        let Item::Instruction(Instruction { mnemonic, operand }) = item else { return };
        match (mnemonic, operand) {
            (Clc | Sec, _) => self.carry = Some(*mnemonic == Sec),
            (Ldx, Operand::Immediate(_) | Operand::At(_)) => self.x = Some(operand.clone()),
            _ => {}
        }
    }
}
