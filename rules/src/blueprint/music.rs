//! A game's music: tunes as plain lists of notes, or as files, and the instruments that play them.
//!
//! The rules ask for music through two kept variables, so the simulation needs nothing new.

use crate::Span;
use crate::interpreter::World;
use crate::program::{SoundId, VarId, Wave};
use rockfall_formats::sid;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Music {
    pub tunes: Vec<Tune>,
    pub instruments: Vec<Instrument>,
    /// Those of the sound effects that have one.
    pub envelopes: BTreeMap<SoundId, Envelope>,
    /// The variable that holds the tune that was last asked for, from 1, or 0 for none.
    pub wanted: Option<VarId>,
    /// The variable that is 1 if this tick or load has asked for a tune that plays only once.
    pub asked: Option<VarId>,
}

/// What the rules want of the music after a tick or a load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MusicCue {
    /// An index into [`Music::tunes`].
    pub tune: Option<usize>,
    /// Whether it is to start anew if it has ended.
    pub again: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tune {
    pub name: String,
    pub span: Span,
    /// The voice that effects borrow, from 0. With none, they are not played.
    pub lends: Option<usize>,
    pub content: TuneContent,
}

#[derive(Clone, Debug)]
pub enum TuneContent {
    Score(Score),
    File(Arc<sid::Tune>),
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Score {
    /// Beats a minute.
    pub tempo: u32,
    pub voices: Vec<Voice>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Voice {
    /// The notes of each text that it plays. Each lasts a whole number of beats.
    pub phrases: Vec<Vec<Note>>,
    /// The phrase that follows the last. A tune that plays once has none.
    pub loops_to: Option<usize>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Note {
    pub stroke: Stroke,
    /// A beat is [`Note::BEAT`].
    pub length: u32,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stroke {
    Rest,
    /// What was sounding goes on.
    Hold,
    /// An index into [`Music::instruments`], and pitches in semitones above C0. Several take turns; a drum has none.
    Play(usize, Vec<u8>),
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Instrument {
    pub span: Span,
    /// The last lasts as long as the note.
    pub steps: Vec<InstrumentStep>,
    pub envelope: Envelope,
    /// The pulse's width in 256ths. It goes from the first to the second in `sweep_ms`, and back.
    pub widths: [u32; 2],
    pub sweep_ms: u32,
    /// Semitones above the note, which take turns for `arpeggio_ms` each. A chord takes their place.
    pub arpeggio: Vec<u8>,
    pub arpeggio_ms: u32,
    pub vibrato: Option<Vibrato>,
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InstrumentStep {
    pub wave: Wave,
    /// The first and last pitch in semitones above C0, if it does not play the note.
    pub pitches: Option<[u8; 2]>,
    pub ms: u32,
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Envelope {
    pub attack_ms: u32,
    pub decay_ms: u32,
    /// In 256ths of the full level.
    pub sustain: u32,
    pub release_ms: u32,
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Vibrato {
    /// To each side, in hundredths of a semitone.
    pub cents: u32,
    pub hz: u32,
    pub after_ms: u32,
}

impl Music {
    pub fn cue(&self, world: &World) -> MusicCue {
        let value = |var: Option<VarId>| var.map_or(0, |var| world.var(var) as usize);
        MusicCue { tune: value(self.wanted).checked_sub(1), again: value(self.asked) != 0 }
    }
}

impl Note {
    /// It can be halved six times, and divided by 9, 5 and 7.
    pub const BEAT: u32 = 20_160;

    /// The frequency of a pitch in semitones above C0, with A4 at 440 Hz.
    pub fn hertz(pitch: u8) -> f64 {
        440.0 * ((f64::from(pitch) - 57.0) / 12.0).exp2()
    }
}

impl Instrument {
    /// Whether it sounds the same whatever the note.
    pub fn is_drum(&self) -> bool {
        self.steps.iter().all(|step| step.pitches.is_some())
    }
}
