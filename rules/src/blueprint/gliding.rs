//! Cells that move by pixels, as sprites. None of this changes how a game plays.

use crate::Span;
use crate::program::{CellSet, Code, VarId};

/// The `glide` and `sprite` declarations.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Gliding {
    pub actors: Vec<Actor>,
    /// By cell code. It is empty if nothing glides.
    pub gliders: Vec<Option<Glider>>,
}

/// How a cell glides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glider {
    /// An index into [`Gliding::actors`].
    pub actor: usize,
    /// What is drawn in its cell while it is a sprite. Above the bottom layer, the layers under it are instead.
    pub under: Code,
}

/// States of one element that look and move alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Actor {
    /// As its `sprite` or `tile` declaration names it, and where.
    pub name: String,
    pub span: Span,
    /// Its element's place among those that glide. The first have the first claim to a sprite.
    pub rank: usize,
    /// How many ticks it takes to cross a cell.
    pub ticks: usize,
    /// Whether it has art of its own. If not, it has its tile's, and is a sprite only while it moves.
    pub has_sprite: bool,
    /// Its frames for going right, down, left and up.
    pub poses: [Vec<Drawing>; 4],
    /// A variable that [`super::pages::Pages::tile_code`] sets, and the actors whose art shows when it is 1, 2 and so on.
    pub stand_ins: Option<(VarId, Vec<usize>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    pub width: usize,
    /// Row by row: a colour, or `None` where it is see-through.
    pub pixels: Vec<Option<u8>>,
}

impl Gliding {
    pub fn glider(&self, code: Code) -> Option<Glider> {
        self.gliders.get(code.index()).copied().flatten()
    }

    /// Whether a condition changes any sprite.
    pub fn has_stand_ins(&self) -> bool {
        self.actors.iter().any(|actor| actor.stand_ins.is_some())
    }

    /// The actor whose art this one shows, given the variables.
    pub fn worn(&self, actor: usize, vars: &[u32]) -> usize {
        match &self.actors[actor].stand_ins {
            Some((key, others)) if vars[key.0] > 0 => others[vars[key.0] as usize - 1],
            _ => actor,
        }
    }

    /// The cells that can be drawn under a sprite.
    pub(crate) fn unders(&self) -> CellSet {
        self.gliders.iter().flatten().map(|glider| glider.under).collect()
    }
}

impl Glider {
    /// The same, over another cell.
    pub fn over(self, under: Code) -> Glider {
        Glider { under, ..self }
    }
}

impl Drawing {
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Option<u8>]> + ExactSizeIterator {
        self.pixels.chunks(self.width)
    }

    pub(crate) fn mirrored(&self) -> Drawing {
        Drawing { width: self.width, pixels: self.rows().flat_map(|row| row.iter().rev().copied()).collect() }
    }
}
