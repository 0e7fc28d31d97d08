//! A level.

use super::{Expr, Picture, Word};

#[derive(Clone, Debug)]
pub struct Level {
    pub name: Word,
    pub size: Option<(Expr, Expr)>,
    pub values: Vec<(Word, Expr)>,
    pub map: Option<Picture>,
}
