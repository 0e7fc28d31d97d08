//! Saves X only on the ways that go on to change it, or to read where it is saved.

use super::blocks::{Exit, Flow, Target};
use super::effects::{self, X};
use crate::Owner;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Instruction, Item, Label, Line, Operand};
use std::collections::HashSet;

/// The routines are written as if `memory` held a copy of X at each of `entries`, though it does not yet.
pub struct LateStore {
    pub memory: Label,
    pub entries: HashSet<Label>,
    /// The code elsewhere that keeps X, and has no use for the copy.
    pub keepers: HashSet<Label>,
}

/// Where the value is. Where ways meet, the greatest holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Both,
    OnlyX,
    OnlyMemory,
}

pub fn run(flow: &mut Flow, late: &LateStore) -> usize {
    let doors = open_doors(flow, late);
    let arrivals = arrivals(flow, late, &doors);
    let mut stores = 0;
    for index in flow.order.clone() {
        let Some(mut place) = arrivals[index] else { continue };
        let block = &mut flow.blocks[index];
        for line in std::mem::take(&mut block.body) {
            if place == Place::OnlyX && !late.is_harmless(&line.item) {
                block.body.push(late.store(line.owner, line.runs));
                stores += 1;
            }
            place = late.after(place, &line.item);
            block.body.push(line);
        }
        if place == Place::OnlyX {
            stores += store_on_exits(flow, late, index, &arrivals);
        }
    }
    stores
}

/// Gives each entry a block of its own, since other code may run on into what it begins with.
fn open_doors(flow: &mut Flow, late: &LateStore) -> HashSet<usize> {
    let mut doors = HashSet::new();
    for index in std::mem::take(&mut flow.order) {
        if late.entries.contains(&flow.blocks[index].label) {
            let door = flow.put_before(index);
            doors.insert(door);
            flow.order.push(door);
        }
        flow.order.push(index);
    }
    doors
}

/// For each block that is reached, where the value is as it begins.
fn arrivals(flow: &Flow, late: &LateStore, doors: &HashSet<usize>) -> Vec<Option<Place>> {
    let mut arrivals = vec![None; flow.blocks.len()];
    let entries = flow.order.iter().filter(|index| flow.blocks[**index].is_entry);
    let first = |index: &usize| if doors.contains(index) { Place::OnlyX } else { Place::OnlyMemory };
    let mut open = Vec::from_iter(entries.map(|index| (*index, first(index))));
    while let Some((index, place)) = open.pop() {
        if arrivals[index] < Some(place) {
            arrivals[index] = Some(place);
            let block = &flow.blocks[index];
            let last = block.body.iter().fold(place, |place, line| late.after(place, &line.item));
            open.extend(block.exit.successors().map(|next| (next, last)));
        }
    }
    arrivals
}

/// Saves X on each way out of a block to code that counts on the copy.
fn store_on_exits(flow: &mut Flow, late: &LateStore, index: usize, arrivals: &[Option<Place>]) -> usize {
    let needs_copy = |target: &Target| match target {
        Target::Block(next) => arrivals[*next] == Some(Place::OnlyMemory),
        Target::Outside(label) => !late.keepers.contains(label),
    };
    let (mut exit, owner) = (flow.blocks[index].exit.clone(), flow.blocks[index].owner);
    if exit.targets().into_iter().all(needs_copy) {
        let block = &mut flow.blocks[index];
        block.body.push(late.store(owner, block.runs));
        return 1;
    }
    let mut stores = 0;
    for (target, runs) in exit.targets_mut().into_iter().zip(flow.edge_runs(index)) {
        if needs_copy(target) {
            let detour = flow.add(Exit::Jump(target.clone()), owner, runs);
            flow.blocks[detour].body.push(late.store(owner, runs));
            flow.order.push(detour);
            *target = Target::Block(detour);
            stores += 1;
        }
    }
    flow.blocks[index].exit = exit;
    stores
}

impl LateStore {
    fn store(&self, owner: Owner, runs: u32) -> Line {
        Line { item: Item::Instruction(Stx.at(&self.memory)), comment: String::new(), owner, runs }
    }

    fn is_harmless(&self, item: &Item) -> bool {
        match item {
            Item::Instruction(Instruction { mnemonic: Jsr, operand: Operand::At(routine) }) => {
                self.keepers.contains(&routine.label)
            }
            _ => effects::of(item).writes & X == 0 && !item.mentions().contains(&&self.memory),
        }
    }

    fn after(&self, place: Place, item: &Item) -> Place {
        match item {
            Item::Instruction(instruction) if *instruction == Ldx.at(&self.memory) => Place::Both,
            _ if self.is_harmless(item) => place,
            _ => Place::OnlyMemory,
        }
    }
}
