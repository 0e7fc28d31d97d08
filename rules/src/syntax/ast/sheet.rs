//! How a picture of tiles is laid out.

use super::{Expr, Word};
use crate::Span;

#[derive(Clone, Debug)]
pub struct Sheet {
    pub file: Word,
    pub lines: Vec<(SheetLine, Span)>,
}

#[derive(Clone, Debug)]
pub enum SheetLine {
    Zoom(Expr),
    HalfWidth,
    Margin(Expr),
    Gap(Expr),
    Transparent(Word),
    Colour(Word, Expr),
    /// Another file that takes this one's place while a condition holds.
    Use(Word, Expr),
}
