//! The sizes of the grid and of its maps. `scan.s` explains the terms.

use super::layers::pointers_across;
use rockfall_rules::Blueprint;
use rockfall_rules::blueprint::Layers;
use rockfall_rules::program::{Level, Offset};

/// How far the scan's loops may run past where they should stop.
const SKIP: usize = 12;

#[derive(Clone, Copy)]
pub struct Geometry {
    pub stride: usize,
    pub columns: usize,
    pub rows: usize,
    /// Bytes that rules can reach before the first cell and after the last.
    margin: usize,
    /// Bytes that rules can reach to each side of a row.
    pub beside: usize,
    /// The bytes of a cell, in a game with layers.
    pub layers: Option<usize>,
}

impl Geometry {
    pub fn of(levels: &[&Level], program: &Blueprint, wraps: bool) -> Geometry {
        let (reach, layers) = (program.reach, program.additions().spread.as_ref().map(Layers::count));
        let longest = |side: fn(&Level) -> usize| levels.iter().map(|level| side(level)).max().unwrap_or(1);
        let (width, beside) = (longest(|level| level.width), reach.x.max(1) as usize);
        // The cells beyond a row's right end are also those beyond the next row's left end, unless edges wrap.
        // Then the two must be told apart, and a whole chunk of them serves as a trap.
        let stride =
            if wraps { (width + 2 * beside).max(width.next_multiple_of(8) + 8) } else { width + beside };
        // A row of the scene is whole chunks too.
        let stride = stride.next_multiple_of(8 * layers.unwrap_or(1));
        // A write to a neighbour looks for sleepers one cell further.
        let across = if layers.is_some() { 2 * beside } else { beside.max(2) };
        let margin = reach.y.max(2) as usize * stride + across;
        Geometry { stride, columns: width, rows: longest(|level| level.height), margin, beside, layers }
    }

    /// Of the grid, without its margin.
    pub fn bytes(&self) -> usize {
        self.rows * self.stride
    }

    pub fn pages(&self) -> usize {
        self.bytes().div_ceil(256)
    }

    /// Whether the byte so far into the grid is a cell of a level as large as any.
    pub fn may_be_inside(&self, at: usize) -> bool {
        at < self.bytes() && at % self.stride < self.columns
    }

    pub fn distance(&self, offset: Offset) -> i32 {
        offset.y * self.stride as i32 + offset.x
    }

    pub fn row_chunks(&self) -> usize {
        self.stride / 8
    }

    fn chunks(&self) -> usize {
        self.rows * self.row_chunks()
    }

    pub fn is_banded(&self) -> bool {
        // One index register must reach them all, and as far past them as the scan may look.
        self.chunks() + self.mark_reach() + SKIP > 255
    }

    /// How many chunks from `here` a handler may mark.
    fn mark_reach(&self) -> usize {
        self.row_chunks() + 1
    }

    /// The bytes of a map before chunk 0: its summary, and room for marks that reach back.
    pub fn map_bias(&self) -> usize {
        self.mark_reach() + if self.is_banded() { 256 } else { 0 }
    }

    /// How many pages before its band a handler may mark.
    pub fn group_bias(&self) -> usize {
        self.mark_reach().div_ceil(32)
    }

    /// The constants that the runtime's files need.
    pub fn constants(&self) -> Vec<(&'static str, usize)> {
        let (cells, bias) = (self.bytes(), self.map_bias());
        let (grid_pages, group_bias) = (self.pages(), self.group_bias());
        let map_bytes = bias + self.chunks() + self.mark_reach() + SKIP;
        vec![
            ("STRIDE", self.stride),
            ("LAYERS", self.layers.unwrap_or(0)),
            ("POINTERS_ACROSS", pointers_across(self.layers.unwrap_or(1)) as usize),
            ("GRID_ROWS", self.rows),
            ("MARGIN_PAGES", self.margin.div_ceil(256)),
            ("GRID_PAGES", grid_pages),
            ("TAIL_PAGES", (cells + self.margin).div_ceil(256) - grid_pages),
            ("CHUNKS", self.chunks()),
            ("MAP_BIAS", bias),
            ("MAP_PAGES", map_bytes.div_ceil(256)),
            ("BANDED", self.is_banded().into()),
            ("GROUP_BIAS", group_bias),
            ("PAGE_OF_PAGES", (256 + 64 * group_bias).div_ceil(256)),
        ]
    }
}
