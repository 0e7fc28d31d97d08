//! What follows the voices: the filter, the volume, and the capacitor that takes out a steady level.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

/// The cutoff rises evenly from the one to the other, as in the 8580.
const LOWEST_HZ: f32 = 30.0;
const HIGHEST_HZ: f32 = 12_500.0;
const CAPACITOR_HZ: f32 = 16.0;

// Bits of the register that also holds the volume.
const LOW_PASS: u8 = 0x10;
const BAND_PASS: u8 = 0x20;
const HIGH_PASS: u8 = 0x40;
const THIRD_VOICE_OFF: u8 = 0x80;

/// The last four registers that can be written.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub cutoff: u16,
    /// The resonance, and a bit for each voice that goes through the filter.
    pub routing: u8,
    pub mode: u8,
}

/// A state-variable filter whose integrators follow the trapezoid rule, and so are stable at any cutoff.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    band_state: f32,
    low_state: f32,
    steady: f32,
}

impl Filter {
    /// One sample, of which there are `rate` a second. Each voice is from -1 to 1.
    pub fn mix(&mut self, voices: [f32; 3], settings: Settings, rate: f32) -> f32 {
        let (mut filtered, mut direct) = (0.0, 0.0);
        for (index, voice) in voices.into_iter().enumerate() {
            if settings.routing & 1 << index != 0 {
                filtered += voice;
            } else if index < 2 || settings.mode & THIRD_VOICE_OFF == 0 {
                direct += voice;
            }
        }
        let hz = LOWEST_HZ + (HIGHEST_HZ - LOWEST_HZ) * f32::from(settings.cutoff) / 2047.0;
        let gain = (PI * (hz / rate).min(0.49)).tan();
        let damping = 1.0 / (FRAC_1_SQRT_2 + f32::from(settings.routing >> 4) / 15.0);
        let high = (filtered - (damping + gain) * self.band_state - self.low_state)
            / (1.0 + gain * (damping + gain));
        let band = gain * high + self.band_state;
        let low = gain * band + self.low_state;
        (self.band_state, self.low_state) = (band + gain * high, low + gain * band);

        let passes = [(LOW_PASS, low), (BAND_PASS, band), (HIGH_PASS, high)];
        let passed: f32 =
            passes.iter().filter(|(bit, _)| settings.mode & bit != 0).map(|(_, part)| part).sum();
        let level = (direct + passed) * f32::from(settings.mode & 15) / 15.0;
        self.steady += (level - self.steady) * 2.0 * PI * CAPACITOR_HZ / rate;
        level - self.steady
    }
}
