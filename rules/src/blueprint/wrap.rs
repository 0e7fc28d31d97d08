//! Edges that wrap.

use crate::program::{Level, Offset, Program, VarId};

/// How a level's edges join. The variable `wrap` holds the index of one of [`Wrap::NAMES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    #[default]
    None,
    /// Each row and each column is a circle.
    Torus,
    /// All cells are one circle, in scan order.
    Ring,
    /// Each row is a circle.
    Horizontal,
    /// Each column is.
    Vertical,
}

impl Wrap {
    pub const NAMES: [&str; 5] = ["none", "torus", "ring", "horizontal", "vertical"];

    pub fn decode(value: u32) -> Wrap {
        match value {
            1 => Wrap::Torus,
            2 => Wrap::Ring,
            3 => Wrap::Horizontal,
            4 => Wrap::Vertical,
            _ => Wrap::None,
        }
    }

    /// What a level sets the variable to.
    pub fn of_level(program: &Program, var: VarId, level: &Level) -> Wrap {
        let given = level.values.iter().rfind(|(set, _)| *set == var);
        Wrap::decode(given.map_or(program.var(var).initial, |(_, value)| *value))
    }

    /// The cell that a position stands for, in a world of this size. It may still be beyond an edge that does not wrap.
    #[inline(always)]
    pub fn settle(self, at: Offset, width: usize, height: usize) -> Offset {
        let (width, height) = (width.max(1) as i32, height.max(1) as i32);
        let row = match self {
            Wrap::None => return at,
            Wrap::Horizontal => return Offset { x: at.x.rem_euclid(width), ..at },
            Wrap::Vertical => return Offset { y: at.y.rem_euclid(height), ..at },
            Wrap::Torus => at.y,
            Wrap::Ring => at.y + at.x.div_euclid(width),
        };
        Offset { x: at.x.rem_euclid(width), y: row.rem_euclid(height) }
    }
}
