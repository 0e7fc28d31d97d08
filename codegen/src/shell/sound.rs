//! Turns sounds into steps of SID register values, for `sound.s`.
//!
//! Each sound keeps to one of the three voices, which it shares with those nearest to it in priority.

use super::tables::Tables;
use crate::c64::{HIGHEST_HZ, PAL_CLOCK_HZ, REGISTERS_PER_VOICE, VOICES};
use crate::music::{BEAT_MS, sid};
use rockfall_rules::blueprint::Envelope;
use rockfall_rules::program::{Sound, SoundId, Tone, Wave};
use rockfall_rules::{Blueprint, Diagnostic};

const STEPS: usize = 255;
/// The envelope's registers for a sound that has none: at full level at once, and silent at once.
const SQUARE: [u8; 2] = [0x00, 0xF0];
/// The beats for which an envelope must be at its fastest, if the next attack is to come on time.
const SETTLING: u8 = 2;

#[derive(Clone, Copy)]
struct Step {
    control: u8,
    envelope: [u8; 2],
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
            errors.push(too_many_steps(sound));
            break;
        }
    }
    errors
}

fn too_many_steps(sound: &Sound) -> Diagnostic {
    let message = format!("with sound {}, the game's sounds have more than {STEPS} steps", sound.name);
    Diagnostic::error(sound.span, message)
        .hint("a step counts again for every 5 seconds, and twice in a sound with an envelope")
}

pub fn write(game: &Blueprint, out: &mut Tables) -> Result<(), Vec<Diagnostic>> {
    let (sounds, music) = (&game.sounds, &game.additions().music);
    out.constant("SOUND_COUNT", sounds.len());
    out.switch("SOUND_ENVELOPES", !music.envelopes.is_empty());
    out.constant("MUSIC_TUNES", music.tunes.len());
    let mut all = Vec::new();
    let mut firsts = vec![0];
    for (id, sound) in sounds.iter().enumerate() {
        match music.envelopes.get(&SoundId(id)) {
            Some(envelope) => all.extend(struck_steps(sound, *envelope)),
            None => all.extend(sound.steps.iter().flat_map(steps)),
        }
        firsts.push(u8::try_from(all.len()).map_err(|_| vec![too_many_steps(sound)])?);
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
    if !music.envelopes.is_empty() {
        out.table("sound_attacks", all.iter().map(|step| step.envelope[0]));
        out.table("sound_sustains", all.iter().map(|step| step.envelope[1]));
    }
    Ok(())
}

/// The steps of a sound with an envelope. Each tone is struck anew, and a rest or the end releases it.
fn struck_steps(sound: &Sound, envelope: Envelope) -> Vec<Step> {
    let mut all: Vec<Step> = Vec::new();
    let Some(last) = sound.steps.last() else { return all };
    let release = Tone { wave: Wave::Rest, ms: envelope.release_ms + u32::from(SETTLING) * BEAT_MS, ..*last };
    for tone in sound.steps.iter().chain([&release]) {
        if tone.wave != Wave::Rest {
            settle(&mut all);
        }
        for step in steps(tone) {
            let step = match all.last() {
                Some(before) if tone.wave == Wave::Rest => Step { beats: step.beats, ..before.released() },
                _ => step,
            };
            all.push(Step { envelope: sid::envelope(envelope), ..step });
        }
    }
    settle(&mut all);
    all
}

/// Ends the last step with the envelope at its fastest. The SID then holds its level for most of that time. A step
/// that is too short for this runs on into the next.
fn settle(all: &mut Vec<Step>) {
    let Some(last) = all.last_mut().filter(|last| last.beats > SETTLING) else { return };
    last.beats -= SETTLING;
    let pitch = last.pitch_at(last.beats);
    let settling = Step { beats: SETTLING, envelope: [0, 0], pitch, slide: last.slide, ..last.released() };
    all.push(settling);
}

impl Step {
    fn pitch_at(self, beat: u8) -> u16 {
        self.pitch.wrapping_add(self.slide.wrapping_mul(beat.into()))
    }

    /// With the gate closed, at the pitch that it ends on.
    fn released(self) -> Step {
        Step { control: self.control & !sid::GATE, pitch: self.pitch_at(self.beats - 1), slide: 0, ..self }
    }
}

fn beats(tone: &Tone) -> u32 {
    (tone.ms.saturating_add(BEAT_MS / 2) / BEAT_MS).max(1)
}

fn steps(tone: &Tone) -> Vec<Step> {
    // How far off the pitch may be: 0.3% is a twentieth of a semitone.
    let (gate, tolerance) = match tone.wave {
        Wave::Rest => (0, 1.0),
        Wave::Triangle | Wave::Saw | Wave::Pulse => (sid::GATE, 0.003),
        Wave::Noise => (sid::GATE, 0.04),
    };
    let control = sid::waveform(tone.wave) | gate;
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
        Step { control, envelope: SQUARE, beats: beats as u8, pitch: pitch as u16, slide: slide as u16 }
    };
    (0..total).step_by(255).map(step).collect()
}

/// The fitting number near `value` with the most zero bits at its end, since those compress.
fn roundest(value: f64, tolerance: f64, fits: impl Fn(i32) -> bool) -> i32 {
    let mut rounded = (0..=8).rev().map(|bits| ((value / f64::from(1 << bits)).round() as i32) << bits);
    rounded.find(|near| (f64::from(*near) - value).abs() <= tolerance && fits(*near)).unwrap_or(value as i32)
}
