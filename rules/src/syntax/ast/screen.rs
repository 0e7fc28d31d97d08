//! A screen.

use super::{Expr, Line, Rule, Word};

#[derive(Clone, Debug)]
pub struct Screen {
    pub name: Word,
    /// Its `music` lines, of which it may have one.
    pub music: Vec<Expr>,
    pub rows: Vec<(Expr, Row)>,
    pub tick: Option<Vec<Rule>>,
}

#[derive(Clone, Debug)]
pub enum Row {
    Text(Line),
    Tiles(Word),
}
