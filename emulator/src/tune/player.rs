//! Runs a tune's routines, and stops it at anything that it could not do inside a game.

use super::origins::Origins;
use super::{Survey, Tune, explain};
use crate::processor::Processor;
use crate::ram::Ram;
use crate::{Noise, Step};
use mos6502::registers::Status;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

const SID: Range<usize> = 0xD400..0xD420;
const CHIPS: Range<usize> = 0xD000..0xE000;
const STACK: Range<usize> = 0x0100..0x0200;
/// Where a call returns to.
const RETURN: u16 = 0x0001;
/// The registers that give the third voice's wave and envelope.
const SID_READINGS: u16 = 0xD41B;
/// `STY`, `STA` and `STX` to an address, and `STA` to an address plus Y or X.
const PLAIN_STORES: [u8; 5] = [0x8C, 0x8D, 0x8E, 0x99, 0x9D];
const LOOSE_FLAGS: Status =
    Status::PS_CARRY.union(Status::PS_ZERO).union(Status::PS_OVERFLOW).union(Status::PS_NEGATIVE);
const MOST_CYCLES: u64 = 200_000;

pub struct Player {
    processor: Processor<Ram>,
    own: Range<usize>,
    /// The address after its last byte.
    end: usize,
    origins: Option<Origins>,
    /// Each address that it has written to, but for the stack and the SID, and whether each address is among those.
    written: Vec<u16>,
    is_written: Vec<bool>,
    /// Whether each address has been read or written as data.
    is_data: Vec<bool>,
    /// Of all that it has written to the SID.
    music: DefaultHasher,
    /// The addresses of the instructions that have done that.
    sid_writers: BTreeSet<usize>,
    /// A tune that reads the SID gets other values in each frame, and so never comes round.
    readings: Noise,
    reads_of_sid: u64,
    dirt: Option<Noise>,
    survey: Survey,
}

impl Player {
    /// `own` is the memory that it may use.
    pub fn new(tune: Tune, own: Range<usize>, origins: Option<Origins>) -> Player {
        let mut ram = Ram::dirty(&mut Noise::new(0));
        ram.unguard();
        ram.poke(0, &[0; 0x1_0000]);
        ram.poke(tune.load, tune.bytes);
        Player {
            processor: Processor::new(ram),
            own,
            end: usize::from(tune.load) + tune.bytes.len(),
            origins,
            written: Vec::new(),
            is_written: vec![false; 0x1_0000],
            is_data: vec![false; 0x1_0000],
            music: DefaultHasher::new(),
            sid_writers: BTreeSet::new(),
            readings: Noise::new(1),
            reads_of_sid: 0,
            dirt: None,
            survey: Survey::default(),
        }
    }

    /// From now on, what a game does not set for a tune has any value: other memory, X, Y and the flags.
    pub fn soil(&mut self) {
        let mut dirt = Noise::new(2);
        for address in (STACK.start..0x1_0000).filter(|address| !self.own.contains(address)) {
            self.processor.core.memory.poke(address as u16, &dirt.bytes()[..1]);
        }
        self.dirt = Some(dirt);
    }

    /// Gives the cycles.
    pub fn call(&mut self, address: u16, accumulator: u8) -> Result<u64, String> {
        self.processor.core.memory.poke(SID_READINGS, &self.readings.bytes()[..2]);
        let registers = &mut self.processor.core.registers;
        (registers.accumulator, registers.program_counter) = (accumulator, RETURN);
        (registers.stack_pointer.0, registers.status) = (0xFF, Status::PS_DISABLE_INTERRUPTS);
        if let Some([x, y, flags, ..]) = self.dirt.as_mut().map(Noise::bytes) {
            (registers.index_x, registers.index_y) = (x, y);
            registers.status |= Status::from_bits_truncate(flags) & LOOSE_FLAGS;
        }
        self.processor.call(address);
        let start = self.processor.core.cycles;
        while self.pc() != RETURN {
            if !self.own.contains(&self.pc().into()) {
                return Err(format!("runs code outside itself, at ${:04X}", self.pc()));
            } else if self.processor.core.cycles - start > MOST_CYCLES {
                return Err(format!("has a routine at ${address:04X} that does not return"));
            }
            let (step, form) = self.processor.execute().map_err(|fault| explain(fault.kind, fault.pc))?;
            self.note(step, form.writes != 0 && step.operand != Some(self.pc()))?;
            let (next, ram) = (self.pc(), &self.processor.core.memory);
            self.origins.iter_mut().for_each(|origins| origins.follow(step, form, next, ram));
        }
        Ok(self.processor.core.cycles - start)
    }

    /// A digest of all that decides what it does next.
    pub fn state(&self) -> u64 {
        let mut state = DefaultHasher::new();
        Vec::from_iter(self.written.iter().map(|&address| self.processor.core.memory.peek(address)))
            .hash(&mut state);
        self.reads_of_sid.hash(&mut state);
        state.finish()
    }

    /// What has been seen of it.
    pub fn finish(self) -> Survey {
        let is_plain = |&at: &usize| {
            let is_fixed = self.is_data.get(at..at + 3).is_some_and(|bytes| !bytes.contains(&true));
            is_fixed
                && at + 3 <= self.end
                && PLAIN_STORES.contains(&self.processor.core.memory.peek(at as u16))
        };
        let offsets = self.sid_writers.iter().map(|at| at - self.own.start);
        let sid_writes = self.sid_writers.iter().all(is_plain).then(|| offsets.collect());
        let pages = self.origins.map(Origins::finish).unwrap_or_default();
        Survey { pages, sid_writes, music: self.music.finish(), ..self.survey }
    }

    fn note(&mut self, step: Step, is_write: bool) -> Result<(), String> {
        let Some(operand) = step.operand else { return Ok(()) };
        self.survey.zero_page.extend(step.pointer.into_iter().flat_map(|at| [at, at.wrapping_add(1)]));
        let address = usize::from(operand);
        self.is_data[address] |= operand != self.pc();
        if SID.contains(&address) {
            if is_write {
                (operand, self.processor.core.memory.peek(operand)).hash(&mut self.music);
                self.sid_writers.insert(step.pc.into());
            } else {
                self.reads_of_sid += 1;
            }
            return Ok(());
        } else if STACK.contains(&address) && operand as u8 > step.stack {
            return Ok(());
        } else if self.own.contains(&address) {
            self.survey.length = self.survey.length.max(address + 1 - self.own.start);
        } else if (2..0x100).contains(&address) {
            self.survey.zero_page.insert(operand as u8);
        } else if CHIPS.contains(&address) || address < 2 {
            return Err(format!("uses another chip than the SID, at ${address:04X}"));
        } else if is_write {
            return Err(format!("writes outside itself, to ${address:04X}"));
        }
        if is_write && !std::mem::replace(&mut self.is_written[address], true) {
            self.written.push(operand);
        }
        Ok(())
    }

    fn pc(&self) -> u16 {
        self.processor.core.registers.program_counter
    }
}
