//! A level.

use super::{Expr, Picture, Preset, Word};

#[derive(Clone, Debug)]
pub struct Level {
    pub name: Word,
    pub size: Option<(Expr, Expr)>,
    pub values: Vec<Preset>,
    pub texts: Vec<Word>,
    pub map: Option<Picture>,
}
