//! How the maps of other programs become levels.

use super::{Expr, Legend, Preset, Word};
use crate::Span;

/// A `levels { … }` block.
#[derive(Clone, Debug)]
pub struct Maps {
    pub lines: Vec<(MapsLine, Span)>,
}

#[derive(Clone, Debug)]
pub enum MapsLine {
    Size(Expr, Expr),
    Rule(Vec<Word>),
    Letter(Legend),
    /// A number or a list of them, and their cell.
    Numbers(Expr, Expr),
    Value(Preset),
}
