//! Tiles that stand in for others: by a condition, or by a cell's neighbours.
//!
//! All tiles are in [`crate::program::Look::tiles`]. A cell's code names its *plain* tile, which is what screens show.

use crate::program::{CellSet, Offset, VarId};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Wardrobe {
    /// By plain tile.
    pub joins: BTreeMap<usize, Join>,
    /// By plain tile, or by one that a join gives.
    pub choices: BTreeMap<usize, Choice>,
}

#[derive(Clone, Debug)]
pub struct Join {
    /// A neighbour joins if any of its layers holds one of these. Nothing beyond the edge does.
    pub cells: CellSet,
    /// By the neighbours that join: a bit for each of [`Join::SIDES`], the first lowest.
    pub tiles: [usize; 16],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// Variables that [`super::pages::Pages::tile_code`] sets, each with its number of values.
    pub keys: Vec<(VarId, usize)>,
    /// By the number that has the keys as its digits, the first lowest. Entry 0 is the tile itself.
    pub tiles: Vec<usize>,
}

impl Join {
    pub const SIDES: [Offset; 4] = [Offset::LEFT, Offset::UP, Offset::RIGHT, Offset::DOWN];
    /// The different classes that a game's tiles can join.
    pub const MOST_CLASSES: usize = 8;
}

impl Choice {
    /// The entry for these keys, given each one's value.
    pub fn index(keys: &[(VarId, usize)], value: impl Fn(VarId) -> usize) -> usize {
        keys.iter().rev().fold(0, |index, (key, count)| index * count + value(*key))
    }
}
