//! Turns sounds into steps of SID register values, for `sound.s`.
//!
//! Each sound keeps to one of the three voices, which it shares with those nearest to it in priority.

use super::tables::Tables;
use crate::c64::{HIGHEST_HZ, PAL_CLOCK_HZ, REGISTERS_PER_VOICE, VOICES};
use rockfall_rules::Diagnostic;
use rockfall_rules::program::{Sound, Tone, Wave};

/// The runtime plays sounds in beats of this many milliseconds, on PAL and NTSC alike.
const BEAT_MS: u32 = 20;
const STEPS: usize = 255;

struct Step {
    control: u8,
    beats: u8,
    pitch: u16,
    /// Added to the pitch at each beat after the first.
    slide: u16,
}

pub fn check(sounds: &[Sound]) -> Vec<Diagnostic> {
    let tones = sounds.iter().flat_map(|sound| &sound.steps);
    let too_high = tones.filter(|tone| tone.wave != Wave::Rest && tone.from_hz.max(tone.to_hz) > HIGHEST_HZ);
    let error = |tone: &Tone| {
        let message = format!("{} Hz is higher than the SID can play", tone.from_hz.max(tone.to_hz));
        Diagnostic::error(tone.span, message).hint(format!("the highest pitch is {HIGHEST_HZ}"))
    };
    let mut errors: Vec<Diagnostic> = too_high.map(error).collect();
    let mut count = 0;
    for sound in sounds {
        count += sound.steps.iter().map(|tone| beats(tone).div_ceil(255) as usize).sum::<usize>().max(1);
        if count > STEPS {
            let message =
                format!("with sound {}, the game's sounds have more than {STEPS} steps", sound.name);
            errors
                .push(Diagnostic::error(sound.span, message).hint("a step counts again for every 5 seconds"));
            break;
        }
    }
    errors
}

pub fn write(out: &mut Tables) {
    let sounds = &out.program.sounds;
    out.constant("SOUND_COUNT", sounds.len());
    let mut all = Vec::new();
    let mut firsts = vec![0];
    for sound in sounds {
        all.extend(sound.steps.iter().flat_map(steps));
        firsts.push(all.len() as u8);
    }
    let mut ranked: Vec<usize> = (0..sounds.len()).collect();
    ranked.sort_by_key(|id| sounds[*id].priority);
    let rank = |id| ranked.iter().position(|ranked| *ranked == id).unwrap_or(0);
    let voice = |id| rank(id) * VOICES / sounds.len();
    out.table("sound_firsts", firsts);
    out.table("sound_voices", (0..sounds.len()).map(|id| (voice(id) * REGISTERS_PER_VOICE) as u8));
    out.table("sound_priorities", sounds.iter().map(|sound| sound.priority));
    out.table("sound_controls", all.iter().map(|step| step.control));
    out.table("sound_beats", all.iter().map(|step| step.beats));
    out.table("sound_pitches_high", all.iter().map(|step| (step.pitch >> 8) as u8));
    out.table("sound_slides_high", all.iter().map(|step| (step.slide >> 8) as u8));
    out.table("sound_pitches_low", all.iter().map(|step| step.pitch as u8));
    out.table("sound_slides_low", all.iter().map(|step| step.slide as u8));
}

fn beats(tone: &Tone) -> u32 {
    (tone.ms.saturating_add(BEAT_MS / 2) / BEAT_MS).max(1)
}

fn steps(tone: &Tone) -> Vec<Step> {
    // The waveform and the gate, and how far off the pitch may be: 0.3% is a twentieth of a semitone.
    let (control, tolerance) = match tone.wave {
        Wave::Rest => (0x00, 1.0),
        Wave::Triangle => (0x11, 0.003),
        Wave::Saw => (0x21, 0.003),
        Wave::Pulse => (0x41, 0.003),
        Wave::Noise => (0x81, 0.04),
    };
    let register = |hz: u32| f64::from(hz.min(HIGHEST_HZ)) * f64::from(1 << 24) / PAL_CLOCK_HZ;
    let (from, to, total) = (register(tone.from_hz), register(tone.to_hz), beats(tone));
    let pitch_at = |beat: u32| from + (to - from) * f64::from(beat) / f64::from((total - 1).max(1));
    let step = |first: u32| {
        let beats = (total - first).min(255);
        let (start, end) = (pitch_at(first), pitch_at(first + beats - 1));
        let tolerance = if from == to { tolerance } else { f64::max(tolerance, 0.02) };
        let pitch = roundest(start, start * tolerance, |pitch| pitch <= 0xFFFF);
        let slides = f64::from((beats - 1).max(1));
        let fits = |slide: i32| (0..=0xFFFF).contains(&(pitch + slide * (beats as i32 - 1)));
        let slide = match from == to {
            true => 0,
            false => roundest((end - f64::from(pitch)) / slides, end * tolerance / slides, fits),
        };
        Step { control, beats: beats as u8, pitch: pitch as u16, slide: slide as u16 }
    };
    (0..total).step_by(255).map(step).collect()
}

/// The fitting number near `value` with the most zero bits at its end, since those compress.
fn roundest(value: f64, tolerance: f64, fits: impl Fn(i32) -> bool) -> i32 {
    let mut rounded = (0..=8).rev().map(|bits| ((value / f64::from(1 << bits)).round() as i32) << bits);
    rounded.find(|near| (f64::from(*near) - value).abs() <= tolerance && fits(*near)).unwrap_or(value as i32)
}
