//! Adds up a [`C64`]'s steps by address, and tells work from waiting.

use crate::c64::LONGEST_WAIT_LOOP;
use crate::{C64, Step, Watcher};

#[derive(Clone)]
pub struct Meter {
    cycles: Vec<u64>,
    is_waiting: Vec<bool>,
    /// The addresses of the last few steps, as a ring.
    recent: [u16; LONGEST_WAIT_LOOP],
    steps: usize,
}

impl Default for Meter {
    fn default() -> Meter {
        let recent = [0; LONGEST_WAIT_LOOP];
        Meter { cycles: vec![0; 0x1_0000], is_waiting: vec![false; 0x1_0000], recent, steps: 0 }
    }
}

impl Watcher for Meter {
    fn step(&mut self, _: &mut C64, step: Step) {
        self.cycles[usize::from(step.pc)] += u64::from(step.cycles);
        self.recent[self.steps % LONGEST_WAIT_LOOP] = step.pc;
        self.steps += 1;
        for ago in 1..=self.steps.min(step.wait_loop.into()) {
            let pc = self.recent[(self.steps - ago) % LONGEST_WAIT_LOOP];
            self.is_waiting[usize::from(pc)] = true;
        }
    }
}

impl Meter {
    /// Each instruction that has run and has never been part of a wait, with its cycles.
    pub fn work(&self) -> impl Iterator<Item = (u16, u64)> {
        let all = (0..=u16::MAX).zip(self.cycles.iter().copied());
        all.filter(|&(pc, cycles)| cycles > 0 && !self.is_waiting[usize::from(pc)])
    }

    /// The cycles of all other instructions.
    pub fn waiting(&self) -> u64 {
        self.cycles.iter().sum::<u64>() - self.work().map(|(_, cycles)| cycles).sum::<u64>()
    }
}
