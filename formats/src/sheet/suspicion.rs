//! Finds what an author may not know about a sheet: that it is laid out otherwise than the game says, or that
//! two of its colours come out as one. Nothing here changes how a sheet is read.

use super::{Layout, Picture, Rgb};
use crate::palette;
use std::collections::{BTreeMap, BTreeSet};

/// The largest zoom, margin and gap that are looked for.
const LARGEST: usize = 8;
/// Colours that are nearer than 20 in each channel were meant as one.
const ALIKE: u32 = 9 * 20 * 20;

/// What a game takes from a sheet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cuts {
    /// Pixels a side.
    pub tile: usize,
    pub background: u8,
    /// The two colours that multicolour tiles share, if the game has such tiles.
    pub shared: Option<[u8; 2]>,
    /// Each tile's column and row.
    pub places: BTreeSet<(usize, usize)>,
}

impl Cuts {
    /// None so far.
    pub fn new(tile: usize, background: u8, shared: Option<[u8; 2]>) -> Cuts {
        Cuts { tile: tile.max(2), background, shared, places: BTreeSet::new() }
    }
}

impl Picture {
    /// The layout that the picture plainly has, if that is not the default.
    pub fn likely_layout(&self, cuts: &Cuts) -> Option<Layout> {
        let plain = Layout::default();
        let mut shapes = self.enlargements(cuts.tile);
        shapes.extend(self.spacing(cuts));
        let mut keys = vec![BTreeMap::new()];
        // These leave no trace of their own, so they are suspected only when the tiles cannot be shown.
        if !self.can_show(&plain, cuts) {
            shapes.push(plain.clone());
            shapes.extend(cuts.shared.map(|_| Layout { half_width: true, ..plain.clone() }));
            keys.extend(self.commonest().map(|key| BTreeMap::from([(key, None)])));
        }
        let keyed = |key: &BTreeMap<Rgb, Option<u8>>| {
            let mut layouts = shapes.iter().map(|shape| Layout { colours: key.clone(), ..shape.clone() });
            layouts.find(|layout| self.can_show(layout, cuts))
        };
        keys.iter().find_map(keyed)
    }

    /// The two most unlike colours of the tiles that come out as one C64 colour, and that colour.
    pub fn merged_colours(&self, layout: &Layout, cuts: &Cuts) -> Option<([Rgb; 2], u8)> {
        let numbers = self.numbers(layout);
        let tiles = cuts.places.iter().filter_map(|place| self.tile(layout, cuts.tile, *place));
        let used: BTreeSet<usize> = tiles.flatten().flatten().collect();
        let mut by_number = BTreeMap::<u8, Vec<Rgb>>::new();
        for index in used {
            let colour = self.colours[index];
            if let Some(number) = numbers[index].filter(|_| !layout.colours.contains_key(&colour)) {
                by_number.entry(number).or_default().push(colour);
            }
        }
        let mut widest = (ALIKE, None);
        for (number, colours) in by_number {
            for (at, &first) in colours.iter().enumerate() {
                for &second in &colours[at + 1..] {
                    widest = widest.max((palette::distance(first, second), Some(([first, second], number))));
                }
            }
        }
        widest.1
    }

    /// Each zoom, largest first, at which the picture is all squares that are smaller than a tile.
    fn enlargements(&self, tile: usize) -> Vec<Layout> {
        let is_in_squares = |side: usize| {
            let as_its_corner = |x: usize, y: usize| self.at(x, y) == self.at(x - x % side, y - y % side);
            (0..self.height).all(|y| (0..self.width).all(|x| as_its_corner(x, y)))
        };
        if is_in_squares(tile) {
            return Vec::new();
        }
        let is_whole = |zoom: usize| [self.width, self.height].iter().all(|side| side % (zoom * tile) == 0);
        let zooms = (2..=LARGEST).rev().filter(|&zoom| is_whole(zoom) && is_in_squares(zoom));
        zooms.map(|zoom| Layout { zoom, ..Layout::default() }).collect()
    }

    /// A margin and a gap that account for the picture's size, and in which it has one colour.
    fn spacing(&self, cuts: &Cuts) -> Option<Layout> {
        if self.width.is_multiple_of(cuts.tile) && self.height.is_multiple_of(cuts.tile) {
            return None;
        }
        let pairs = (0..=LARGEST).flat_map(|margin| (0..=LARGEST).map(move |gap| (margin, gap)));
        let mut layouts = pairs.skip(1).map(|(margin, gap)| Layout { margin, gap, ..Layout::default() });
        layouts.find(|layout| self.is_spaced(layout, cuts.tile))
    }

    fn is_spaced(&self, layout: &Layout, tile: usize) -> bool {
        let [axis, _] = layout.axes(tile);
        let fills = |length: usize| {
            let count = axis.tiles(length);
            // After the last tile comes the margin again, or a gap.
            count > 0 && [layout.margin, layout.gap].contains(&(length - axis.start(count - 1) - tile))
        };
        if !fills(self.width) || !fills(self.height) {
            return false;
        }
        let is_between = |at: usize| at < layout.margin || (at - layout.margin) % (tile + layout.gap) >= tile;
        let places = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        let between = places.filter(|&(x, y)| is_between(x) || is_between(y));
        between.map(|(x, y)| self.at(x, y)).collect::<BTreeSet<_>>().len() == 1
    }

    fn commonest(&self) -> Option<Rgb> {
        let mut counts = vec![0; self.colours.len()];
        self.pixels.iter().flatten().for_each(|&index| counts[usize::from(index)] += 1);
        counts.iter().zip(&self.colours).max().map(|(_, colour)| *colour)
    }

    /// Whether every cut lies in the picture and has at most one colour of its own.
    fn can_show(&self, layout: &Layout, cuts: &Cuts) -> bool {
        let numbers = self.numbers(layout);
        cuts.places.iter().all(|place| {
            let Some(pixels) = self.tile(layout, cuts.tile, *place) else { return false };
            let colour =
                |index: &Option<usize>| index.and_then(|index| numbers[index]).unwrap_or(cuts.background);
            let pixels: Vec<u8> = pixels.iter().map(colour).collect();
            let is_wide = pixels.chunks_exact(2).all(|pair| pair[0] == pair[1]);
            let shared = cuts.shared.filter(|_| is_wide).unwrap_or([cuts.background; 2]);
            let own = pixels.iter().filter(|colour| **colour != cuts.background && !shared.contains(colour));
            own.collect::<BTreeSet<_>>().len() <= 1
        })
    }

    /// A tile's pixels as indices into `colours`, if it lies in the picture.
    fn tile(
        &self,
        layout: &Layout,
        tile: usize,
        (column, row): (usize, usize),
    ) -> Option<Vec<Option<usize>>> {
        let [across, down] = layout.axes(tile);
        if column >= across.tiles(self.width) || row >= down.tiles(self.height) {
            return None;
        }
        let pixel = |at: usize| {
            self.at(across.source(column * tile + at % tile), down.source(row * tile + at / tile))
        };
        Some((0..tile * tile).map(pixel).collect())
    }
}
