//! The values that make the SID play a wave, a note or an envelope.

use crate::c64::PAL_CLOCK_HZ;
use rockfall_rules::blueprint::{Envelope, Note};
use rockfall_rules::program::Wave;
use rockfall_rules::{Diagnostic, Span};

pub const GATE: u8 = 0x01;
/// A#7, in semitones above C0.
pub const HIGHEST_NOTE: u8 = 94;
/// On PAL and on NTSC.
pub const CLOCKS_HZ: [f64; 2] = [PAL_CLOCK_HZ, 1_022_727.0];
/// What each of the sixteen rates takes to rise to the full level. Falling from there takes three times as long.
const ATTACKS_MS: [u32; 16] = [2, 8, 16, 24, 38, 56, 68, 80, 100, 250, 500, 800, 1000, 3000, 5000, 8000];

pub fn waveform(wave: Wave) -> u8 {
    match wave {
        Wave::Rest => 0x00,
        Wave::Triangle => 0x10,
        Wave::Saw => 0x20,
        Wave::Pulse => 0x40,
        Wave::Noise => 0x80,
    }
}

pub fn frequency(pitch: u8, clock_hz: f64) -> u16 {
    (Note::hertz(pitch) * f64::from(1 << 24) / clock_hz).round() as u16
}

/// The two registers: attack and decay, sustain and release.
pub fn envelope(envelope: Envelope) -> [u8; 2] {
    let nearest = |ms: u32, scale: u32| {
        (0..16u8).min_by_key(|&rate| (ATTACKS_MS[usize::from(rate)] * scale).abs_diff(ms)).unwrap_or(0)
    };
    let sustain = ((envelope.sustain * 15 + 128) / 256) as u8;
    [
        nearest(envelope.attack_ms, 1) << 4 | nearest(envelope.decay_ms, 3),
        sustain << 4 | nearest(envelope.release_ms, 3),
    ]
}

pub fn too_high(span: Span, what: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{what} is higher than the SID can play"))
        .hint("the highest note is A#7, with `up`, any arpeggio and any vibrato counted")
}
