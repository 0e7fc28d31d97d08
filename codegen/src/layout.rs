//! Where the simulation keeps the world: what the shell and the emulator harness need to know of it.

use rockfall_rules::program::VarId;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// Bytes from one row of the grid to the next.
    pub stride: usize,
    /// The byte that stands in the grid for each cell code.
    pub bytes: Vec<u8>,
    /// The byte in the cells beyond the level's edge.
    pub outside: u8,
    /// Indexed by [`VarId`]; see [`Layout::constant`].
    pub constants: Vec<Option<u32>>,
}

impl Layout {
    /// The value of a variable that never changes. Such a variable has no memory and no label.
    pub fn constant(&self, var: VarId) -> Option<u32> {
        self.constants.get(var.0).copied().flatten()
    }
}
