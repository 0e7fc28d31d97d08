//! `display` and tiles.

use super::{Expr, Picture, Row, Word};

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
    Status(Vec<Row>),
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
    pub joins: Option<Joins>,
    pub condition: Option<Expr>,
    pub art: Art,
}

#[derive(Clone, Debug)]
pub struct Joins {
    pub cells: Expr,
    pub sides: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Art {
    Frames(Vec<Picture>),
    Like {
        cells: Expr,
        colour: Option<Expr>,
    },
    /// With no row, `column` counts the tiles in reading order.
    Sheet {
        file: Word,
        column: Expr,
        row: Option<Expr>,
        frames: Option<Expr>,
    },
}
