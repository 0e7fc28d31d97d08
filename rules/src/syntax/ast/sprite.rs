//! `glide` and `sprite`.

use super::{Expr, Picture, Word};

#[derive(Clone, Debug)]
pub struct Glide {
    pub cells: Expr,
    pub over: Option<Expr>,
    pub every: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Sprite {
    pub cells: Expr,
    pub going: Option<Expr>,
    pub condition: Option<Expr>,
    pub art: SpriteArt,
}

#[derive(Clone, Debug)]
pub enum SpriteArt {
    Frames(Vec<Picture>),
    Like { cells: Expr, colour: Option<Expr> },
    File(Box<SpriteFile>),
}

/// A PNG sheet has columns and rows, and a SpritePad file only numbers.
#[derive(Clone, Debug)]
pub struct SpriteFile {
    pub file: Word,
    pub first: Expr,
    pub row: Option<Expr>,
    pub frames: Option<Expr>,
    pub size: Option<(Expr, Expr)>,
}
