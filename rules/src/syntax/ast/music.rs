//! Tunes, and the instruments and patterns that they are made of.

use super::{Expr, Stage, Tone, Word};
use crate::Span;

#[derive(Clone, Debug)]
pub struct Music {
    pub name: Word,
    pub kind: MusicKind,
}

#[derive(Clone, Debug)]
pub enum MusicKind {
    Instrument(Vec<(InstrumentLine, Span)>),
    Pattern(Vec<VoiceLine>),
    /// The file that it comes from, if any, and its lines.
    Tune(Option<Word>, Vec<(TuneLine, Span)>),
}

#[derive(Clone, Debug)]
pub enum InstrumentLine {
    Step(Tone),
    Stage(Stage),
    /// The width, and the one that it sweeps to with the time that this takes.
    Width(Expr, Option<(Expr, Expr)>),
    Arpeggio(Vec<Expr>, Option<Expr>),
    Vibrato {
        cents: Expr,
        rate: Option<Expr>,
        after: Option<Expr>,
    },
}

#[derive(Clone, Debug)]
pub enum TuneLine {
    Tempo(Expr),
    Beats(Expr),
    Once,
    Song(Expr),
    /// `lend none` has no number.
    Lend(Option<Expr>),
    Voice(Option<Word>, Vec<VoiceLine>),
}

#[derive(Clone, Debug)]
pub enum VoiceLine {
    Loop(Span),
    /// An instrument that takes over, what is played, and how.
    Play(Option<Word>, Passage, Vec<(Manner, Expr)>),
}

#[derive(Clone, Debug)]
pub enum Passage {
    Notes(Word),
    /// A pattern, or an instrument that stands alone.
    Named(Word),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Up,
    Down,
    Times,
}
