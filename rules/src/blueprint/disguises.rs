//! Cells that each level can draw with the tile of another.

use crate::program::{CellSet, Code, VarId};

/// `tile cells like variable`. Only loading a level sets the variable.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disguise {
    pub cells: CellSet,
    pub var: VarId,
    /// For each value of the variable, the cell whose own tile is taken. With `None`, each keeps its own.
    pub models: Vec<Option<Code>>,
}

impl Disguise {
    pub fn model(&self, value: u32) -> Option<Code> {
        self.models.get(value as usize).copied().flatten()
    }
}
