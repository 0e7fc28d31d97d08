//! A world with layers, as those outside the rules see it: one code a cell.

use super::World;
use crate::program::Code;

impl World {
    /// What each layer of a cell holds, from the bottom, or `None` beyond the edge.
    pub fn stack(&self, x: usize, y: usize) -> Option<&[Code]> {
        let count = self.program.layer_count();
        let first = (x < self.width() && y < self.height()).then(|| (y * self.width() + x) * count)?;
        Some(&self.state.cells[first..first + count])
    }

    /// All that a cell holds, in words: `Ghost on Dot`. Beyond the edge, it is the edge's element.
    pub fn describe(&self, x: usize, y: usize) -> String {
        match (self.stack(x, y), &self.program.additions().layers) {
            (Some(stack), Some(layers)) => layers.name(&self.program, stack),
            (stack, _) => {
                self.program.codes[stack.map_or(self.program.edge, |it| it[0]).index()].name.clone()
            }
        }
    }

    /// Writes one layer of a cell, unless it is beyond the edge.
    pub fn set_layer(&mut self, x: usize, y: usize, layer: usize, code: Code) {
        let Some(mut stack) = self.stack(x, y).filter(|it| layer < it.len()).map(<[Code]>::to_vec) else {
            return;
        };
        stack[layer] = code;
        self.set_stack(x, y, &stack);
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
