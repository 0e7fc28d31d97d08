//! A sound.

use super::{Expr, Word};

#[derive(Clone, Debug)]
pub struct Sound {
    pub name: Word,
    pub priority: Option<Expr>,
    pub tones: Vec<Tone>,
}

#[derive(Clone, Debug)]
pub struct Tone {
    pub wave: Word,
    pub from: Option<Expr>,
    pub to: Option<Expr>,
    pub ms: Expr,
}
