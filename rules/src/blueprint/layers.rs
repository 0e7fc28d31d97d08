//! Layers: several things in one cell.
//!
//! Levels, tests, screens and [`crate::interpreter::World::cells`] have one code a cell, which stands for a whole
//! *stack*: an element alone, or what a `legend` lists with `on`. The checked code runs on the *spread* world, in
//! which a cell's layers lie side by side, bottom first. So to the interpreter and the back ends another layer is
//! just a place nearby.

use super::{Additions, Blueprint};
use crate::program::{CellSet, Code, Level, Program, TestWorld, VarId};

/// The layers of a game that declares some. They count from 0, the bottom.
#[derive(Clone, Debug)]
pub struct Layers {
    pub(crate) layers: Vec<Layer>,
    /// The layer of rules that belong to no element.
    pub(crate) main: usize,
    /// The code after the elements'.
    pub(crate) nothing: Code,
    /// Their codes follow `nothing`.
    pub(crate) stacks: Vec<Stack>,
    pub(crate) width: VarId,
    /// By tile, frame and pixel.
    pub(crate) see_through: Vec<Vec<Vec<bool>>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub name: Option<String>,
    pub cells: CellSet,
    /// One of `cells`, or `Nothing`.
    pub empty: Code,
}

/// What a `legend` with `on` stands for.
#[derive(Clone, Debug)]
pub(crate) struct Stack {
    pub name: String,
    pub letter: char,
    /// A layer and the cells that may be on it, the highest first.
    pub parts: Vec<(usize, CellSet)>,
    /// Whether the whole game knows its letter, rather than one test or the files of levels.
    pub is_printed: bool,
}

impl Stack {
    fn fits(&self, stack: &[Code], top: usize) -> bool {
        self.parts[0].0 >= top && self.parts.iter().all(|(layer, cells)| cells.contains(stack[*layer]))
    }
}

impl Layers {
    pub fn count(&self) -> usize {
        self.layers.len()
    }

    /// The codes of a layer's elements.
    pub fn cells(&self, layer: usize) -> CellSet {
        self.layers[layer].cells
    }

    /// What a layer holds where it has nothing.
    pub fn empty(&self, layer: usize) -> Code {
        self.layers[layer].empty
    }

    /// All that a layer can hold.
    pub fn holds(&self, layer: usize) -> CellSet {
        self.cells(layer) | CellSet::of(self.empty(layer))
    }

    /// `Nothing` and the codes of stacks are on no one layer.
    pub fn layer_of(&self, code: Code) -> Option<usize> {
        self.layers.iter().position(|layer| layer.cells.contains(code))
    }

    /// The variable that holds a level's width in cells. [`VarId::WIDTH`] is that of the spread world.
    pub fn width(&self) -> VarId {
        self.width
    }

    /// For each frame of a tile, which pixels show what lies under it.
    pub fn see_through(&self, tile: usize) -> &[Vec<bool>] {
        &self.see_through[tile]
    }

    /// What a code puts on each layer.
    pub fn stack(&self, code: Code) -> Vec<Code> {
        let mut stack: Vec<Code> = self.layers.iter().map(|layer| layer.empty).collect();
        self.lay(code, &mut stack);
        stack
    }

    /// Lays what a code stands for on a stack. The layers that it does not name stay as they are.
    pub fn lay(&self, code: Code, stack: &mut [Code]) {
        if let Some(layer) = self.layer_of(code) {
            stack[layer] = code;
        }
        for (layer, cells) in self.listed(code).iter().flat_map(|listed| &listed.parts) {
            stack[*layer] = cells.first().unwrap_or(code);
        }
    }

    /// The first code that stands for just this stack.
    pub(crate) fn code_of(&self, stack: &[Code]) -> Option<Code> {
        let last = self.numbered().last().map_or(self.nothing, |(code, _)| code);
        (0..=last.0).map(Code).find(|code| self.stack(*code) == stack)
    }

    /// A stack as a `legend` would list it: `Ghost on Dot`. Empty layers are left out.
    pub fn name(&self, program: &Program, stack: &[Code]) -> String {
        let things = (0..self.count()).rev().filter(|layer| stack[*layer] != self.empty(*layer));
        let name = |layer: usize| program.codes[stack[layer].index()].name.as_str();
        let names: Vec<&str> = things.map(name).collect();
        if names.is_empty() { name(0).into() } else { names.join(" on ") }
    }

    /// Forgets the elements that none of these codes stands for, so that they get no looks.
    pub(crate) fn keep_only(&mut self, seen: CellSet) {
        let parts: CellSet = seen.iter().flat_map(|code| self.stack(code)).collect();
        for layer in &mut self.layers {
            layer.cells = layer.cells & (parts | CellSet::of(layer.empty));
        }
    }

    /// The code whose letter shows a stack: the first of [`Layers::printed`] that fits, or else its highest thing.
    pub fn shown(&self, stack: &[Code]) -> Code {
        let top = self.top(stack);
        let fitting = self.numbered().filter(|(_, listed)| listed.is_printed && listed.fits(stack, top));
        fitting
            .min_by_key(|(_, listed)| self.count() - listed.parts.len())
            .map_or(stack[top], |(code, _)| code)
    }

    /// The stacks that have a letter throughout the game, those with most parts first: each one's code, and the
    /// layers and cells of its parts from the top. One fits if its parts are there, and no thing is above them.
    pub fn printed(&self) -> Vec<(Code, &[(usize, CellSet)])> {
        let printed = self.numbered().filter(|(_, listed)| listed.is_printed);
        let mut printed: Vec<_> = printed.map(|(code, listed)| (code, &listed.parts[..])).collect();
        printed.sort_by_key(|(_, parts)| self.count() - parts.len());
        printed
    }

    /// Whether a stack is what a letter in a test's picture stands for.
    pub fn matches(&self, stack: &[Code], letter: CellSet) -> bool {
        let is_own_stack = |code| {
            self.listed(code).is_some_and(|listed| !listed.is_printed && listed.fits(stack, self.top(stack)))
        };
        // A class such as `Any` has no eye for the other layers.
        let is_wide = letter.contains(self.nothing) || self.holds(self.main).is_subset(letter);
        let is_of_main_layer = is_wide && letter.contains(stack[self.main]);
        letter.contains(self.shown(stack)) || letter.iter().any(is_own_stack) || is_of_main_layer
    }

    /// The level with each cell's layers side by side.
    pub fn spread(&self, level: &Level) -> Level {
        Level {
            width: level.width * self.count(),
            cells: level.cells.iter().flat_map(|code| self.stack(*code)).collect(),
            values: level.values.iter().copied().chain([(self.width, level.width as u32)]).collect(),
            name: level.name.clone(),
            ..*level
        }
    }

    fn top(&self, stack: &[Code]) -> usize {
        (1..self.count()).rfind(|layer| stack[*layer] != self.empty(*layer)).unwrap_or(0)
    }

    pub(crate) fn listed(&self, code: Code) -> Option<&Stack> {
        self.stacks.get(code.index().checked_sub(self.nothing.index() + 1)?)
    }

    fn numbered(&self) -> impl Iterator<Item = (Code, &Stack)> {
        (self.nothing.0..=u8::MAX).skip(1).map(Code).zip(&self.stacks)
    }
}

impl Blueprint {
    /// How many things can share a cell.
    pub fn layer_count(&self) -> usize {
        self.additions.layers.as_ref().map_or(1, Layers::count)
    }

    /// The game as the back ends take it, with its levels and the worlds of its tests spread. It has no layers, but
    /// keeps them as [`Additions::spread`].
    pub fn spread(&self) -> Blueprint {
        let Some(layers) = &self.additions.layers else { return self.clone() };
        let mut program = (*self.program).clone();
        for level in program.levels.iter_mut().flatten() {
            *level = layers.spread(level);
        }
        for test in &mut program.tests {
            if let TestWorld::Picture(level) = &mut test.world {
                *level = layers.spread(level);
            }
        }
        self.with(program, |additions| additions.spread = additions.layers.take())
    }

    /// The same for a back end that draws. Tiles that join need a scene, so a game that has those gets one layer.
    #[doc(hidden)]
    pub fn spread_for_drawing(&self) -> Blueprint {
        let Additions { layers, spread, wardrobe, .. } = self.additions();
        if layers.is_some() || spread.is_some() || wardrobe.joins.is_empty() {
            return self.spread();
        }
        let layers = Layers {
            layers: vec![Layer { name: None, cells: CellSet::all(self.codes.len()), empty: self.empty }],
            main: 0,
            nothing: Code(self.codes.len() as u8),
            stacks: Vec::new(),
            width: VarId::WIDTH,
            see_through: vec![Vec::new(); self.look.tiles.len()],
        };
        self.with((*self.program).clone(), |additions| additions.spread = Some(layers))
    }

    /// Another program with these additions, for a back end that draws one program as another.
    #[doc(hidden)]
    pub fn drawn_as(&self, program: Program, change: impl FnOnce(&mut Additions)) -> Blueprint {
        self.with(program, change)
    }
}
