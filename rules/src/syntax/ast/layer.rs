//! Layers.

use super::{Declaration, Word};
use crate::Span;

#[derive(Clone, Debug)]
pub struct Layer {
    pub name: Word,
    /// Its braces. With none, it has the elements that stand in no other layer.
    pub body: Option<Span>,
    /// Only while it is parsed: in a tree they follow it, as declarations of their own.
    pub elements: Vec<Declaration>,
}
