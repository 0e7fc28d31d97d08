//! A voice's loudness: attack, decay, sustain and release.

/// For each of the sixteen rates, the cycles between two steps.
const PERIODS: [u16; 16] =
    [9, 32, 63, 95, 149, 220, 267, 313, 392, 977, 1954, 3126, 3907, 11720, 19532, 31251];
/// The counter of those cycles has 15 bits. If a shorter period is chosen once it has passed that, it must go all
/// the way round, which delays a note by up to 33 ms.
const COUNTER_STATES: u16 = 0x7FFF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    Attack,
    /// With sustain, which is a decay that has arrived.
    Decay,
    #[default]
    Release,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Envelope {
    pub attack_decay: u8,
    pub sustain_release: u8,
    pub level: u8,
    phase: Phase,
    cycles: u16,
    /// The steps that a falling level has let pass.
    passed: u8,
}

impl Envelope {
    pub fn set_gate(&mut self, is_open: bool) {
        match (self.phase, is_open) {
            (Phase::Release, true) => self.phase = Phase::Attack,
            (Phase::Attack | Phase::Decay, false) => self.phase = Phase::Release,
            (Phase::Release, false) | (Phase::Attack | Phase::Decay, true) => {}
        }
    }

    /// One cycle.
    #[inline]
    pub fn clock(&mut self) {
        let rate = match self.phase {
            Phase::Attack => self.attack_decay >> 4,
            Phase::Decay => self.attack_decay & 15,
            Phase::Release => self.sustain_release & 15,
        };
        self.cycles = if self.cycles == COUNTER_STATES { 1 } else { self.cycles + 1 };
        if self.cycles == PERIODS[usize::from(rate)] {
            self.cycles = 0;
            self.step();
        }
    }

    fn step(&mut self) {
        if self.phase == Phase::Attack {
            (self.level, self.passed) = (self.level.saturating_add(1), 0);
            self.phase = if self.level == u8::MAX { Phase::Decay } else { Phase::Attack };
            return;
        }
        self.passed += 1;
        if self.passed < steps_to_fall(self.level) {
            return;
        }
        self.passed = 0;
        let sustain = (self.sustain_release >> 4) * 0x11;
        if self.phase == Phase::Release || self.level != sustain {
            self.level = self.level.saturating_sub(1);
        }
    }
}

/// A level falls ever more slowly, which is near enough to an exponential.
fn steps_to_fall(level: u8) -> u8 {
    match level {
        94.. | 0 => 1,
        55..=93 => 2,
        27..=54 => 4,
        15..=26 => 8,
        7..=14 => 16,
        1..=6 => 30,
    }
}
