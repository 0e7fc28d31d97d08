//! How tiles lie in a picture, and what its colours stand for.

use super::{Picture, Sheet};
use crate::palette;
use std::collections::BTreeMap;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The default is tiles that touch, one pixel to the C64's pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// How many times the art is enlarged; at least 1.
    pub zoom: usize,
    /// Whether one pixel stands for a wide multicolour one.
    pub half_width: bool,
    /// The picture's pixels before the first tile, along both axes.
    pub margin: usize,
    /// The picture's pixels between tiles.
    pub gap: usize,
    /// Colours whose C64 colour is given, or which are transparent.
    pub colours: BTreeMap<Rgb, Option<u8>>,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout { zoom: 1, half_width: false, margin: 0, gap: 0, colours: BTreeMap::new() }
    }
}

/// A layout along one side of a picture.
#[derive(Clone, Copy)]
pub(super) struct Axis<'a> {
    layout: &'a Layout,
    /// The C64's pixels in a tile.
    tile: usize,
    /// The picture's pixels in a tile.
    pub span: usize,
}

impl Layout {
    /// Across, then down.
    pub(super) fn axes(&self, tile: usize) -> [Axis<'_>; 2] {
        self.axes_of([tile; 2])
    }

    fn axes_of(&self, [width, height]: [usize; 2]) -> [Axis<'_>; 2] {
        let painted_width = if self.half_width { width / 2 } else { width };
        [(width, painted_width), (height, height)].map(|(tile, span)| Axis {
            layout: self,
            tile,
            span: (span * self.zoom).max(1),
        })
    }
}

impl Axis<'_> {
    /// How many whole tiles a side of this length holds.
    pub fn tiles(self, length: usize) -> usize {
        (length.saturating_sub(self.layout.margin) + self.layout.gap) / (self.span + self.layout.gap)
    }

    /// Where a tile begins in the picture.
    pub fn start(self, tile: usize) -> usize {
        self.layout.margin + tile * (self.span + self.layout.gap)
    }

    /// Where the picture has a pixel of the tiles, counted as if they touched and were not enlarged.
    pub fn source(self, pixel: usize) -> usize {
        self.start(pixel / self.tile) + pixel % self.tile * self.span / self.tile
    }
}

impl Picture {
    /// The whole tiles of `tile` pixels a side, touching and at the C64's size.
    pub fn sheet(&self, layout: &Layout, tile: usize) -> Sheet {
        self.sheet_of(layout, [tile; 2])
    }

    /// The same, for tiles of this width and height.
    pub fn sheet_of(&self, layout: &Layout, size: [usize; 2]) -> Sheet {
        let size = size.map(|side| side.max(1));
        let ([across, down], numbers) = (layout.axes_of(size), self.numbers(layout));
        let (width, height) = (across.tiles(self.width) * size[0], down.tiles(self.height) * size[1]);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            for x in 0..width {
                let colour = self.at(across.source(x), down.source(y));
                pixels.push(colour.and_then(|colour| numbers[colour]));
            }
        }
        Sheet { width, height, pixels }
    }

    /// A pixel's index in `colours`.
    pub(super) fn at(&self, x: usize, y: usize) -> Option<usize> {
        self.pixels[y * self.width + x].map(usize::from)
    }

    /// The C64 colour of each of `colours`, or `None` for a transparent one.
    pub(super) fn numbers(&self, layout: &Layout) -> Vec<Option<u8>> {
        let free: Vec<Rgb> =
            self.colours.iter().copied().filter(|it| !layout.colours.contains_key(it)).collect();
        let mut fitted = palette::fit(&free).into_iter();
        let number = |colour: &Rgb| layout.colours.get(colour).copied().unwrap_or_else(|| fitted.next());
        self.colours.iter().map(number).collect()
    }
}
