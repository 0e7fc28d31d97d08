//! Turns the processor's cycles into the machine's time, in which the VIC-II takes some for itself.

use super::board::Board;
use crate::vic::{LAST_SHOWN_LINE, STOLEN_CYCLES};

impl Board {
    /// Lets the processor have some cycles. `writes` has a bit for each in which it writes.
    #[inline(always)]
    pub fn spend(&mut self, cycles: u8, writes: u8) {
        if self.clock + u64::from(cycles) < self.next_event {
            self.clock += u64::from(cycles);
        } else {
            self.spend_one_by_one(cycles, writes);
        }
    }

    /// Spends what is left of an instruction that took this many cycles in all.
    #[inline(always)]
    pub fn finish_instruction(&mut self, cycles: u8) {
        self.spend(cycles - self.running.spent, self.running.writes >> self.running.spent);
    }

    /// Passes whole lines in which nothing can interrupt the processor, but none that ends after `limit`.
    /// Gives the cycles that were the processor's.
    pub fn pass_quiet_lines(&mut self, limit: u64) -> u64 {
        if self.irq_since != u64::MAX || self.is_nmi_due || self.cias.iter().any(|cia| cia.can_interrupt()) {
            return 0;
        }
        let (length, mut spent) = (self.standard.cycles_per_line(), 0);
        while self.vic.next_line() != self.vic.compare()
            && self.vic.line != LAST_SHOWN_LINE
            && self.line_start + length <= limit
        {
            spent += length - self.cycle() - u64::from(self.sprite_cycles_ahead().count_ones());
            if self.vic.is_bad_line() {
                spent -= STOLEN_CYCLES.end.saturating_sub(self.cycle().max(STOLEN_CYCLES.start));
            }
            self.clock = self.line_start + length;
            self.start_line();
        }
        self.plan();
        spent
    }

    /// The cycle of the line.
    #[inline]
    pub(super) fn cycle(&self) -> u64 {
        self.clock - self.line_start
    }

    /// Brings the clock to the cycle in which the running instruction uses its operand.
    pub(super) fn reach_last_cycle(&mut self) {
        let last = self.running.cycles.saturating_sub(1);
        self.finish_instruction(last);
        self.running.spent = last;
        if self.running.writes == 0 {
            self.wait_for_bus();
        }
    }

    pub(super) fn plan(&mut self) {
        let is_bad_ahead = self.vic.is_bad_line() && self.cycle() < STOLEN_CYCLES.end;
        self.next_event = self.line_start
            + if is_bad_ahead { STOLEN_CYCLES.start } else { self.standard.cycles_per_line() };
        if self.vic.sprite_cycles != 0 {
            let to_sprite = u64::from(self.sprite_cycles_ahead().trailing_zeros());
            self.next_event = self.next_event.min(self.clock + to_sprite);
        }
    }

    /// A bit for each cycle that is taken for sprites, from this one to the end of the line.
    #[inline]
    fn sprite_cycles_ahead(&self) -> u128 {
        self.vic.sprite_cycles >> self.cycle()
    }

    fn spend_one_by_one(&mut self, cycles: u8, mut writes: u8) {
        for _ in 0..cycles {
            if writes & 1 == 0 {
                self.wait_for_bus();
            }
            writes >>= 1;
            self.clock += 1;
            if self.cycle() == self.standard.cycles_per_line() {
                self.start_line();
            }
        }
        self.plan();
    }

    #[inline]
    fn wait_for_bus(&mut self) {
        self.wait_for_sprites();
        if STOLEN_CYCLES.contains(&self.cycle()) && self.vic.is_bad_line() {
            self.clock = self.line_start + STOLEN_CYCLES.end;
            // The row is read now, before the processor can change it.
            self.run_vic_to(STOLEN_CYCLES.end + 1);
            self.wait_for_sprites();
        }
    }

    #[inline]
    fn wait_for_sprites(&mut self) {
        while self.sprite_cycles_ahead() & 1 != 0 {
            self.clock += 1;
            if self.cycle() == self.standard.cycles_per_line() {
                self.start_line();
            }
        }
    }

    fn start_line(&mut self) {
        self.run_vic_to(self.standard.cycles_per_line());
        self.frames += u64::from(self.vic.line == LAST_SHOWN_LINE);
        self.line_start = self.clock;
        self.vic.start_line();
        // So a timer's interrupt comes up to a line late.
        for cia in self.cias.iter_mut().filter(|cia| cia.can_interrupt()) {
            cia.run_to(self.clock);
        }
        self.update_interrupts();
    }
}
