//! Follows each byte of a tune through registers and memory, to find those that end up as the page of an address.

use super::Tune;
use crate::Step;
use crate::opcodes::Form;
use crate::ram::Ram;
use mos6502::instruction::{AddressingMode, Instruction};
use std::collections::BTreeSet;
use std::ops::Range;

/// The offset in the tune of the byte that a value was made from, if it was.
type Origin = Option<u16>;

pub struct Origins {
    own: Range<usize>,
    /// By offset: whether the byte's value is one of the tune's pages, and whether it has been used as one.
    could_be_page: Vec<bool>,
    is_page: Vec<bool>,
    memory: Vec<Origin>,
    a: Origin,
    x: Origin,
    y: Origin,
}

impl Origins {
    pub fn new(tune: Tune, own: Range<usize>) -> Origins {
        let mut memory = vec![None; 0x1_0000];
        (0..tune.bytes.len()).for_each(|offset| memory[own.start + offset] = Some(offset as u16));
        let pages = own.start >> 8..=(own.end - 1) >> 8;
        let could_be_page = tune.bytes.iter().map(|&byte| pages.contains(&byte.into())).collect();
        let is_page = vec![false; tune.bytes.len()];
        Origins { own, could_be_page, is_page, memory, a: None, x: None, y: None }
    }

    /// The offsets of the pages.
    pub fn finish(self) -> BTreeSet<usize> {
        (0..self.is_page.len()).filter(|&offset| self.is_page[offset]).collect()
    }

    /// Takes in an instruction that has just run, and led to `next`.
    pub fn follow(&mut self, step: Step, form: &Form, next: u16, ram: &Ram) {
        self.note_addresses(step, form, next, ram);
        let place = step.operand.unwrap_or(step.pc.wrapping_add(1));
        let (operand, top) = (self.at(place), 0x0100 + usize::from(step.stack));
        match form.instruction {
            Instruction::LDA => self.a = operand,
            Instruction::LDX => self.x = operand,
            Instruction::LDY => self.y = operand,
            Instruction::STA => self.memory[usize::from(place)] = self.a,
            Instruction::STX => self.memory[usize::from(place)] = self.x,
            Instruction::STY => self.memory[usize::from(place)] = self.y,
            Instruction::TAX => self.x = self.a,
            Instruction::TAY => self.y = self.a,
            Instruction::TXA => self.a = self.x,
            Instruction::TYA => self.a = self.y,
            Instruction::PHA => self.memory[top] = self.a,
            Instruction::PLA => self.a = self.memory[top + 1],
            Instruction::JSR => self.memory[top - 1..=top].fill(None),
            // A page plus something is still a page.
            Instruction::ADC if !self.could_be_page(self.a) => self.a = operand,
            Instruction::AND | Instruction::EOR | Instruction::ORA => self.a = None,
            Instruction::ASL | Instruction::LSR | Instruction::ROL | Instruction::ROR => match step.operand {
                Some(address) => self.memory[usize::from(address)] = None,
                None => self.a = None,
            },
            _ => {}
        }
    }

    fn note_addresses(&mut self, step: Step, form: &Form, next: u16, ram: &Ram) {
        let (low, high) = (step.pc.wrapping_add(1), step.pc.wrapping_add(2));
        if matches!(form.instruction, Instruction::RTS) {
            self.note_page(0x0102 + u16::from(step.stack), next);
        }
        let Some(address) = step.operand else { return };
        if let Some(pointer) = step.pointer {
            self.note_page(pointer.wrapping_add(1).into(), address);
        } else if matches!(form.mode, AddressingMode::BuggyIndirect) {
            let vector = u16::from_le_bytes([ram.peek(low), ram.peek(high)]);
            self.note_page(high, vector);
            self.note_page(vector.wrapping_add(1), address);
        } else if form.size == 3 {
            self.note_page(high, address);
        }
    }

    /// The byte at `place` has been the page of `address`.
    fn note_page(&mut self, place: u16, address: u16) {
        if let Some(offset) = self.at(place).filter(|_| self.own.contains(&address.into())) {
            self.is_page[usize::from(offset)] = true;
        }
    }

    fn at(&self, address: u16) -> Origin {
        self.memory[usize::from(address)]
    }

    fn could_be_page(&self, origin: Origin) -> bool {
        origin.is_some_and(|offset| self.could_be_page[usize::from(offset)])
    }
}
