//! Basic blocks. Each names all its successors, so they can stand in any order.

use crate::Owner;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Assembly, Condition, Instruction, Item, Label, Line, Operand};
use std::collections::{HashMap, HashSet};

pub struct Flow {
    pub blocks: Vec<Block>,
    /// The blocks as they will lie in memory. Those that are left out are dropped.
    pub order: Vec<usize>,
    /// Makes labels, and takes the lines in the end.
    out: Assembly,
}

pub struct Block {
    pub label: Label,
    /// Whether something reaches it other than by an exit: a call, a table or other code.
    pub is_entry: bool,
    /// Comments that stand before the label.
    heading: Vec<Line>,
    pub body: Vec<Line>,
    pub exit: Exit,
    /// Whom the exit counts for.
    pub owner: Owner,
    pub runs: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    Jump(Target),
    Branch {
        condition: Condition,
        taken: Target,
        otherwise: Target,
    },
    Return,
    /// The body ends in an indirect jump.
    Gone,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Block(usize),
    Outside(Label),
}

impl Exit {
    pub fn targets(&self) -> Vec<&Target> {
        match self {
            Exit::Jump(target) => vec![target],
            Exit::Branch { taken, otherwise, .. } => vec![taken, otherwise],
            Exit::Return | Exit::Gone => Vec::new(),
        }
    }

    pub fn targets_mut(&mut self) -> Vec<&mut Target> {
        match self {
            Exit::Jump(target) => vec![target],
            Exit::Branch { taken, otherwise, .. } => vec![taken, otherwise],
            Exit::Return | Exit::Gone => Vec::new(),
        }
    }

    pub fn successors(&self) -> impl Iterator<Item = usize> {
        self.targets().into_iter().filter_map(Target::block)
    }
}

impl Target {
    pub fn block(&self) -> Option<usize> {
        match self {
            Target::Block(index) => Some(*index),
            Target::Outside(_) => None,
        }
    }
}

impl Block {
    /// Whether it is nothing but its exit.
    pub fn is_bare(&self) -> bool {
        self.body.iter().all(|line| line.item == Item::Remark)
    }
}

impl Flow {
    pub fn cut(mut routines: Assembly, entries: &HashSet<Label>) -> Flow {
        let lines = std::mem::take(&mut routines.lines);
        let mut flow = Flow { blocks: Vec::new(), order: Vec::new(), out: routines };
        let (mut heading, mut is_open) = (Vec::new(), false);
        for line in lines {
            if line.item == Item::Nothing {
                heading.push(line);
                continue;
            }
            let label = if let Item::Label(label) = &line.item { Some(label.clone()) } else { None };
            if label.is_some() || !is_open {
                let next = Exit::Jump(Target::Block(flow.blocks.len() + 1));
                let index = flow.add(next, line.owner, line.runs);
                flow.order.push(index);
                flow.blocks[index].heading = std::mem::take(&mut heading);
                is_open = true;
            }
            let next = Target::Block(flow.blocks.len());
            let Some(block) = flow.blocks.last_mut() else { continue };
            (block.owner, block.runs) = (line.owner, line.runs);
            if let Some(label) = label {
                block.label = label;
            } else if let Some(exit) = exit_of(&line.item, next) {
                if exit == Exit::Gone {
                    block.body.push(line);
                }
                (block.exit, is_open) = (exit, false);
            } else {
                block.body.push(line);
            }
        }
        flow.resolve(entries);
        flow
    }

    /// A new block, which is not yet in the order.
    pub fn add(&mut self, exit: Exit, owner: Owner, runs: u32) -> usize {
        let label = self.out.new_label();
        let (heading, body) = (Vec::new(), Vec::new());
        self.blocks.push(Block { label, is_entry: false, heading, body, exit, owner, runs });
        self.blocks.len() - 1
    }

    /// A new block that leads to an entry, and is the entry in its place.
    pub fn put_before(&mut self, entry: usize) -> usize {
        let new =
            self.add(Exit::Jump(Target::Block(entry)), self.blocks[entry].owner, self.blocks[entry].runs);
        if let Ok([entry, new]) = self.blocks.get_disjoint_mut([entry, new]) {
            std::mem::swap(&mut entry.label, &mut new.label);
            std::mem::swap(&mut entry.heading, &mut new.heading);
            std::mem::swap(&mut entry.is_entry, &mut new.is_entry);
        }
        new
    }

    /// Finds the blocks that labels name.
    fn resolve(&mut self, entries: &HashSet<Label>) {
        let lines = self.blocks.iter().flat_map(|block| &block.body);
        let called: HashSet<Label> = lines.flat_map(|line| line.item.mentions()).cloned().collect();
        let indices: HashMap<Label, usize> =
            self.blocks.iter().enumerate().map(|(index, block)| (block.label.clone(), index)).collect();
        for block in &mut self.blocks {
            block.is_entry = entries.contains(&block.label) || called.contains(&block.label);
            for target in block.exit.targets_mut() {
                if let Target::Outside(label) = target
                    && let Some(index) = indices.get(label)
                {
                    *target = Target::Block(*index);
                }
            }
        }
    }

    /// Takes the blocks that nothing reaches out of the order.
    pub fn drop_unreached(&mut self) {
        let mut reached = vec![false; self.blocks.len()];
        let mut open = Vec::from_iter((0..self.blocks.len()).filter(|index| self.blocks[*index].is_entry));
        while let Some(index) = open.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                open.extend(self.blocks[index].exit.successors());
            }
        }
        self.order.retain(|index| reached[*index]);
    }

    /// How often a block goes to each of its exit's targets, as far as the runs of blocks tell.
    pub fn edge_runs(&self, index: usize) -> Vec<u32> {
        let block = &self.blocks[index];
        let most =
            |target: &Target| target.block().map_or(u32::MAX, |to| self.blocks[to].runs.min(block.runs));
        match &block.exit {
            Exit::Jump(_) => vec![block.runs],
            // A target that runs less often than this block bounds its edge, and the other has the rest.
            Exit::Branch { taken, otherwise, .. } => match (most(taken), most(otherwise)) {
                (first, second) if first == second => vec![block.runs / 2; 2],
                (first, second) if first < second => vec![first, block.runs - first],
                (_, second) => vec![block.runs - second, second],
            },
            Exit::Return | Exit::Gone => Vec::new(),
        }
    }

    /// The instructions that the exit of the block at a position in the order comes to.
    pub fn ending(&self, position: usize) -> Vec<Instruction> {
        let next = self.order.get(position + 1).map(|index| Target::Block(*index));
        let is_next = |target: &Target| Some(target) == next.as_ref();
        let label = |target: &Target| match target {
            Target::Block(index) => self.blocks[*index].label.clone(),
            Target::Outside(label) => label.clone(),
        };
        let jump = |target: &Target| match target {
            _ if is_next(target) => None,
            Target::Block(index) if self.is_return(*index) => Some(Rts.into()),
            _ => Some(Jmp.at(label(target))),
        };
        match &self.blocks[self.order[position]].exit {
            Exit::Jump(target) => Vec::from_iter(jump(target)),
            Exit::Branch { condition, taken, otherwise } if is_next(taken) => {
                vec![condition.opposite().branch().at(label(otherwise))]
            }
            Exit::Branch { condition, taken, otherwise } => {
                [condition.branch().at(label(taken))].into_iter().chain(jump(otherwise)).collect()
            }
            Exit::Return => vec![Rts.into()],
            Exit::Gone => Vec::new(),
        }
    }

    pub fn is_return(&self, index: usize) -> bool {
        self.blocks[index].is_bare() && self.blocks[index].exit == Exit::Return
    }

    /// The blocks as lines again, with only the labels that are needed.
    pub fn join(mut self) -> Assembly {
        let endings = Vec::from_iter((0..self.order.len()).map(|position| self.ending(position)));
        let targets = endings.iter().flatten().filter_map(|instruction| instruction.operand.label());
        let targets: HashSet<Label> = targets.cloned().collect();
        for (index, ending) in self.order.iter().zip(endings) {
            let block = &mut self.blocks[*index];
            (self.out.owner, self.out.runs) = (block.owner, block.runs);
            self.out.lines.append(&mut block.heading);
            if block.is_entry || targets.contains(&block.label) {
                self.out.label(&block.label);
            }
            self.out.lines.append(&mut block.body);
            ending.into_iter().for_each(|instruction| self.out.push(instruction));
        }
        self.out
    }
}

/// The exit that a line makes, if it ends a block.
fn exit_of(item: &Item, next: Target) -> Option<Exit> {
    let Item::Instruction(Instruction { mnemonic, operand }) = item else { return None };
    match (mnemonic, operand) {
        (Rts, _) => Some(Exit::Return),
        (Jmp, Operand::At(address)) if address.offset == 0 => {
            Some(Exit::Jump(Target::Outside(address.label.clone())))
        }
        (Jmp, _) => Some(Exit::Gone),
        _ => {
            let condition = Condition::of_branch(*mnemonic)?;
            Some(Exit::Branch {
                condition,
                taken: Target::Outside(operand.label()?.clone()),
                otherwise: next,
            })
        }
    }
}
