//! A world with layers, as those outside the rules see it: one code a cell.

use super::World;
use crate::program::Code;

impl World {
    /// What each layer of a cell holds, from the bottom, or `None` beyond the edge.
    pub fn stack(&self, x: usize, y: usize) -> Option<&[Code]> {
        let count = self.program.layer_count();
        let first = (y * self.width() + x) * count;
        (x < self.width() && y < self.height()).then(|| &self.state.cells[first..first + count])
    }

    /// Every [`World::stack`], in scan order.
    pub fn stacks(&self) -> &[Code] {
        &self.state.cells
    }

    /// Writes all layers of a cell, unless it is beyond the edge.
    pub fn set_stack(&mut self, x: usize, y: usize, stack: &[Code]) {
        if self.stack(x, y).is_none_or(|old| old.len() != stack.len()) {
            return;
        }
        let index = y * self.width() + x;
        self.state.cells[index * stack.len()..][..stack.len()].copy_from_slice(stack);
        if let Some(layers) = &self.program.additions().layers {
            self.shown[index] = layers.shown(stack);
        }
    }

    /// Brings [`World::cells`] up to date.
    pub(super) fn show_stacks(&mut self) {
        if let Some(layers) = &self.program.additions().layers {
            self.shown = self.state.cells.chunks(layers.count()).map(|stack| layers.shown(stack)).collect();
        }
    }
}
