//! What counts as near in a game with layers, where the bytes of a cell's layers lie side by side.
//!
//! Without layers, both kinds of nearness here are just the cell and its eight neighbours.

use super::facts::Universe;
use rockfall_rules::blueprint::Layers;
use rockfall_rules::program::{Code, Offset, Source};

/// A byte so far to the side lies in the same chunk or the next, and zero page holds a pointer for each.
pub const FURTHEST_POINTER: i32 = 7;

/// How far to each side of `here` the pointers reach, in a game with so many layers.
pub fn pointers_across(layers: usize) -> i32 {
    neighbours_across(layers).min(FURTHEST_POINTER)
}

/// From the bottom of a cell to the top of the next.
fn neighbours_across(layers: usize) -> i32 {
    2 * layers as i32 - 1
}

impl Universe<'_> {
    /// How many bytes a cell has.
    pub fn layers(&self) -> usize {
        self.program.additions().spread.as_ref().map_or(1, Layers::count)
    }

    /// Whether the display shows a scene in place of the grid. See `scene.s`.
    pub fn has_scene(&self) -> bool {
        self.program.additions().spread.is_some()
    }

    /// Whether a code is what some layer holds where it has nothing.
    pub fn is_empty(&self, code: Code) -> bool {
        match &self.program.additions().spread {
            Some(layers) => (0..layers.count()).any(|layer| layers.empty(layer) == code),
            None => code == self.program.empty,
        }
    }

    /// Whether a handler reaches this byte by a pointer, and has routines for its bits in the maps.
    pub fn has_pointer(&self, at: Offset) -> bool {
        at.x.abs() <= pointers_across(self.layers()) && at.y.abs() <= 1
    }

    /// Whether this byte may be some layer of the cell here or of a neighbour. A cell can sleep on those.
    pub fn is_nearby(&self, at: Offset) -> bool {
        at.x.abs() <= neighbours_across(self.layers()) && at.y.abs() <= 1
    }

    /// The offset of a source that is nearby.
    pub fn nearby(&self, source: &Source) -> Option<Offset> {
        match source {
            Source::At(place) => place.offset().filter(|at| self.is_nearby(*at)),
            Source::Held(_) => None,
        }
    }
}
