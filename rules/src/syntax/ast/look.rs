//! `display` and tiles.

use super::{Expr, Picture, Word};

#[derive(Clone, Debug)]
pub enum Setting {
    Tiles(Expr),
    Multicolour(bool),
    Background(Expr),
    Border(Expr),
    Shared(Expr, Expr),
    Ink(Expr),
    Follow(Expr),
    Rate(Expr),
    Status(Line),
    Pause(Line),
}

/// A text and its colour.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: Word,
    pub colour: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub cells: Expr,
    pub art: Art,
}

#[derive(Clone, Debug)]
pub enum Art {
    Frames(Vec<Picture>),
    Like { cells: Expr, colour: Option<Expr> },
    Sheet { file: Word, column: Expr, row: Expr, frames: Option<Expr> },
}
