//! A sound.

use super::{Expr, Word};
use crate::Span;

#[derive(Clone, Debug)]
pub struct Sound {
    pub name: Word,
    pub priority: Option<Expr>,
    pub tones: Vec<Tone>,
    pub stages: Vec<Stage>,
}

/// A step of a sound, or of an instrument. Only the latter may lack its pitch or its length.
#[derive(Clone, Debug)]
pub struct Tone {
    pub wave: Word,
    pub from: Option<Pitch>,
    pub to: Option<Pitch>,
    pub ms: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Pitch {
    Hertz(Expr),
    Notes(Word),
}

/// A line of an envelope.
#[derive(Clone, Debug)]
pub struct Stage {
    pub kind: StageKind,
    pub value: Expr,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageKind {
    Attack,
    Decay,
    Sustain,
    Release,
}
