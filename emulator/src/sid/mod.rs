//! The SID: three voices, each an oscillator with an envelope, and a filter.
//!
//! Pitch, timing and envelopes are exact to the cycle. The tone is that of an ideal chip: the filter does not
//! distort, and waveforms that are chosen together are only ANDed. Until someone listens, the voices stand still.

mod envelope;
mod filter;
mod oscillator;

use crate::Standard;
use envelope::Envelope;
use filter::{Filter, Settings};
use oscillator::{Oscillator, WAVE_TOP};

const REGISTERS_PER_VOICE: usize = 7;
const CUTOFF: usize = 0x15;
const ROUTING: usize = 0x17;
const MODE: usize = 0x18;
const THIRD_WAVE: usize = 0x1B;
const THIRD_ENVELOPE: usize = 0x1C;
const GATE: u8 = 0x01;
/// One voice at its loudest, as a sample. Three leave room for the filter's resonance.
const VOICE_SCALE: f32 = 7000.0;

#[derive(Clone, Debug, Default)]
pub struct Sid {
    registers: [u8; 32],
    oscillators: [Oscillator; 3],
    envelopes: [Envelope; 3],
    /// The time up to which it has run.
    clock: u64,
    output: Option<Output>,
}

/// Makes each sample the mean of the cycles that it covers.
#[derive(Clone, Debug, Default)]
struct Output {
    rate: u32,
    cycles_per_second: u32,
    /// How far the next sample has come, in parts of which it has `cycles_per_second`.
    progress: u32,
    sums: [i32; 3],
    cycles: i32,
    filter: Filter,
    samples: Vec<i16>,
}

impl Sid {
    /// The sound since the last time, if someone [listens](crate::C64::listen).
    pub fn take_samples(&mut self) -> Vec<i16> {
        self.output.as_mut().map(|output| std::mem::take(&mut output.samples)).unwrap_or_default()
    }

    /// What was last written to a register.
    pub fn written(&self, register: usize) -> u8 {
        self.registers[register % 32]
    }

    pub(crate) fn listen(&mut self, rate: u32, standard: Standard) {
        let cycles_per_second = standard.cycles_per_second() as u32;
        self.output =
            Some(Output { rate: rate.clamp(4_000, 192_000), cycles_per_second, ..Output::default() });
    }

    pub(crate) fn read(&self, register: usize) -> u8 {
        match register % 32 {
            THIRD_WAVE => (self.oscillators[2].wave >> 4) as u8,
            THIRD_ENVELOPE => self.envelopes[2].level,
            _ => 0,
        }
    }

    pub(crate) fn write(&mut self, register: usize, value: u8) {
        self.registers[register % 32] = value;
        let voice = register % 32 / REGISTERS_PER_VOICE;
        let (voices, _) = self.registers[..CUTOFF].as_chunks::<REGISTERS_PER_VOICE>();
        let Some(&[low, high, width_low, width_high, control, attack_decay, sustain_release]) =
            voices.get(voice)
        else {
            return;
        };
        let (oscillator, envelope) = (&mut self.oscillators[voice], &mut self.envelopes[voice]);
        oscillator.frequency = u16::from_le_bytes([low, high]);
        oscillator.pulse_width = u16::from_le_bytes([width_low, width_high]) & WAVE_TOP;
        oscillator.control = control;
        (envelope.attack_decay, envelope.sustain_release) = (attack_decay, sustain_release);
        envelope.set_gate(control & GATE != 0);
    }

    pub(crate) fn run_to(&mut self, clock: u64) {
        let cycles = clock - std::mem::replace(&mut self.clock, clock);
        let Some(output) = &mut self.output else { return };
        let cutoff = u16::from(self.registers[CUTOFF] & 7) | u16::from(self.registers[CUTOFF + 1]) << 3;
        let settings = Settings { cutoff, routing: self.registers[ROUTING], mode: self.registers[MODE] };
        for _ in 0..cycles {
            self.oscillators.iter_mut().for_each(Oscillator::clock);
            for voice in 0..3 {
                let source = self.oscillators[(voice + 2) % 3];
                self.oscillators[voice].shape(&source);
                self.envelopes[voice].clock();
                let wave = i32::from(self.oscillators[voice].wave) - i32::from(WAVE_TOP / 2);
                output.sums[voice] += wave * i32::from(self.envelopes[voice].level);
            }
            output.end_cycle(settings);
        }
    }
}

impl Output {
    #[inline]
    fn end_cycle(&mut self, settings: Settings) {
        self.cycles += 1;
        self.progress += self.rate;
        if self.progress < self.cycles_per_second {
            return;
        }
        self.progress -= self.cycles_per_second;
        let loudest = std::mem::take(&mut self.cycles) as f32 * f32::from(WAVE_TOP / 2) * f32::from(u8::MAX);
        let voices = std::mem::take(&mut self.sums).map(|sum| sum as f32 / loudest);
        self.samples.push((self.filter.mix(voices, settings, self.rate as f32) * VOICE_SCALE) as i16);
    }
}
