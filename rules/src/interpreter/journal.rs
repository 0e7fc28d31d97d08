//! The journal's services, just as [`crate::blueprint::JournalService`] describes each of them.

use super::State;
use crate::blueprint::{Journal, JournalService};
use crate::program::{Code, Offset};
use crate::{Program, limits};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    entries: VecDeque<Entry>,
    /// The cells that need not be added again.
    noted: BTreeSet<usize>,
    saved: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Entry {
    Checkpoint,
    Cell(u32, Code),
    /// An index into [`Entries::saved`], and the byte that was there.
    Saved(u32, u8),
}

impl State {
    pub(super) fn serve_journal(
        &mut self,
        program: &Program,
        journal: &Journal,
        service: JournalService,
        here: Offset,
    ) {
        match service {
            JournalService::Note => {
                let Some(index) = self.index(here).filter(|index| !self.journal.noted.contains(index)) else {
                    return;
                };
                Arc::make_mut(&mut self.journal).noted.insert(index);
                self.add(journal, Entry::Cell(index as u32, self.cells[index]));
            }
            JournalService::Open => {
                if self.vars[journal.checkpoints.0] == 0 {
                    self.journal = Arc::default();
                }
                Arc::make_mut(&mut self.journal).noted.clear();
                self.add(journal, Entry::Checkpoint);
            }
            JournalService::Save => self.save(program, journal),
            JournalService::Restore => {
                let mut saved = &self.journal.saved[..];
                for var in &journal.vars {
                    let Some(bytes) = saved.split_off(..program.var(*var).bytes()) else { return };
                    self.vars[var.0] = bytes.iter().rfold(0, |value, byte| value << 8 | u32::from(*byte));
                }
            }
            JournalService::Pop => self.pop(journal),
        }
    }

    fn save(&mut self, program: &Program, journal: &Journal) {
        let bytes = journal
            .vars
            .iter()
            .flat_map(|var| self.vars[var.0].to_le_bytes().into_iter().take(program.var(*var).bytes()));
        let now: Vec<u8> = bytes.collect();
        let before = std::mem::replace(&mut Arc::make_mut(&mut self.journal).saved, now.clone());
        for (at, (old, new)) in before.into_iter().zip(now).enumerate() {
            if old != new && self.vars[journal.checkpoints.0] > 1 {
                self.add(journal, Entry::Saved(at as u32, old));
            }
        }
    }

    fn pop(&mut self, journal: &Journal) {
        let past = Arc::make_mut(&mut self.journal);
        past.noted.clear();
        loop {
            match past.entries.pop_back() {
                Some(Entry::Saved(at, byte)) => past.saved[at as usize] = byte,
                Some(Entry::Cell(index, code)) => {
                    let (x, y) = (index as usize % self.width, index as usize / self.width);
                    self.cursors[journal.cursor.0] = Offset { x: x as i32, y: y as i32 };
                    self.slots[journal.slot.0] = code;
                    return;
                }
                Some(Entry::Checkpoint) | None => {
                    self.vars[journal.undoing.0] = 0;
                    return;
                }
            }
        }
    }

    fn add(&mut self, journal: &Journal, entry: Entry) {
        let entries = &mut Arc::make_mut(&mut self.journal).entries;
        entries.push_back(entry);
        if entries.len() > limits::JOURNAL {
            let oldest = 1 + entries.iter().skip(1).take_while(|entry| **entry != Entry::Checkpoint).count();
            entries.drain(..oldest);
            self.vars[journal.checkpoints.0] = self.vars[journal.checkpoints.0].saturating_sub(1);
        }
    }
}
