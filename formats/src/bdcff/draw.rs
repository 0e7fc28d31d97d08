//! A map being drawn: cells that remember which text put them there, and the original game's random fill.

use super::{Element, Fault, Place, Token};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Map {
    pub width: usize,
    pub height: usize,
    /// The part that the player may see: left, top, width and height.
    pub view: [usize; 4],
    /// Every element that was named while drawing; some may be in no cell.
    pub elements: Vec<Element>,
    /// In scan order.
    pub cells: Vec<Cell>,
}

/// A start map, and what else was learnt in drawing it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// Its elements are [`Element::as_written`].
    pub map: Map,
    /// The two bytes of the original game's generator when play starts, high and low.
    pub generator: u16,
    /// If the cave's fill is left to chance and can be made again alone: for each cell, whether it is of the fill.
    pub refill: Option<Vec<bool>>,
    /// Where something else is left to chance, or an object depends on such a fill.
    pub fixed_chance: Option<Place>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    /// An index into [`Map::elements`].
    pub element: usize,
    pub at: Place,
}

/// The work that drawing may still do, shared by all the caves of a file so that none takes long.
#[derive(Debug)]
pub struct Budget(usize);

impl Budget {
    /// Cells visited. A large real file needs a twentieth of this.
    const CELLS: usize = 6_000_000;

    pub(super) fn spend(&mut self, cells: usize, at: Place) -> Result<(), Fault> {
        let left = self.0.checked_sub(cells);
        self.0 = left.unwrap_or(0);
        let message = || format!("drawing this file passes the limit of {} cells", Self::CELLS);
        left.map(drop).ok_or_else(|| Fault::new(at, message()))
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget(Budget::CELLS)
    }
}

/// What becomes of an object that reaches past the edge.
#[derive(Clone, Copy)]
pub(super) enum Overflow {
    Clip,
    Wrap,
    /// Past the right edge comes the start of the next row, as in a C64's memory.
    NextRow,
}

/// What to draw with. `None` is the element `NONE`, which leaves a cell as it was.
pub(super) type Pen = Option<Cell>;

pub(super) struct Canvas {
    pub map: Map,
    pub overflow: Overflow,
    indices: BTreeMap<Element, usize>,
    pub generator: u16,
    pub chance: Option<ChanceFill>,
    pub fixed_chance: Option<Place>,
}

/// A cave's fill that is left to chance.
pub(super) struct ChanceFill {
    /// For each cell, whether the fill still shows there.
    pub shows: Vec<bool>,
    /// Indices of the elements that it can draw.
    pub elements: Vec<usize>,
}

/// The Construction Kit starts it so.
const GENERATOR_AFTER_MAP: u16 = 30;

impl Canvas {
    /// A canvas full of space.
    pub fn new(width: usize, height: usize, at: Place) -> Canvas {
        let cells = vec![Cell { element: 0, at }; width * height];
        let map = Map { width, height, view: [0, 0, width, height], elements: Vec::new(), cells };
        let mut canvas = Canvas {
            map,
            overflow: Overflow::Clip,
            indices: BTreeMap::new(),
            generator: GENERATOR_AFTER_MAP,
            chance: None,
            fixed_chance: None,
        };
        canvas.pen_for(Element::named("SPACE"), at);
        canvas
    }

    pub fn pen(&mut self, name: Token) -> Pen {
        self.pen_for(Element::as_written(name.shown()), name.at)
    }

    pub fn pen_for(&mut self, element: Element, at: Place) -> Pen {
        if matches!(&element, Element::Named(name) if name == "NONE") {
            return None;
        }
        let elements = &mut self.map.elements;
        let index = self.indices.entry(element).or_insert_with_key(|element| {
            elements.push(element.clone());
            elements.len() - 1
        });
        Some(Cell { element: *index, at })
    }

    pub fn size(&self) -> (i32, i32) {
        (self.map.width as i32, self.map.height as i32)
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        let (width, height) = self.size();
        (0..width).contains(&x) && (0..height).contains(&y)
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Cell> {
        self.index(x, y).map(|index| self.map.cells[index])
    }

    pub fn holds(&self, x: i32, y: i32, pen: Pen) -> bool {
        self.get(x, y).zip(pen).is_some_and(|(cell, pen)| cell.element == pen.element)
    }

    pub fn put(&mut self, x: i32, y: i32, pen: Pen) {
        if let (Some(index), Some(cell)) = (self.index(x, y), pen) {
            self.map.cells[index] = cell;
            if let Some(fill) = &mut self.chance {
                fill.shows[index] = false;
            }
        }
    }

    /// Notes an object that looks for an element, or with `None` copies all. The fill is fixed if that may be its.
    pub fn looks_for(&mut self, sought: Pen, at: Place) {
        let is_sought = |element: &usize| sought.is_none_or(|sought| sought.element == *element);
        if self.chance.take_if(|fill| fill.elements.iter().any(is_sought)).is_some() {
            self.fixed_chance = Some(at);
        }
    }

    pub fn finish(self) -> Drawing {
        let Canvas { map, generator, chance, fixed_chance, .. } = self;
        Drawing { map, generator, refill: chance.map(|fill| fill.shows), fixed_chance }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (width, height) = self.size();
        let (x, y) = match self.overflow {
            Overflow::Clip => (x, y),
            Overflow::Wrap => (x.rem_euclid(width), y.rem_euclid(height)),
            Overflow::NextRow => (x.rem_euclid(width), y.saturating_add(x.div_euclid(width))),
        };
        self.contains(x, y).then(|| (y * width + x) as usize)
    }
}

/// A fill by the original game's generator.
pub(super) struct Scatter {
    a: u8,
    b: u8,
    base: Pen,
    /// Each is drawn if the number is below its threshold; the last such wins.
    choices: Vec<(Pen, i32)>,
}

impl Scatter {
    /// `pairs` are elements and thresholds. A negative `seed` asks for `chance`, which differs between builds.
    pub fn new(
        canvas: &mut Canvas,
        seed: i32,
        chance: u32,
        base: Token,
        pairs: &[[Token; 2]],
    ) -> Result<Scatter, Fault> {
        if let Some([extra, _]) = pairs.get(16) {
            return Err(Fault::new(extra.at, "a random fill takes at most 16 elements"));
        }
        let [_, _, a, b] =
            u32::try_from(seed).unwrap_or(chance.wrapping_mul(0x9E37_79B1) >> 16).to_be_bytes();
        let choices = pairs.iter().map(|&[name, below]| Ok((canvas.pen(name), below.whole_number()?)));
        Ok(Scatter { a, b, choices: choices.collect::<Result<_, Fault>>()?, base: canvas.pen(base) })
    }

    pub fn state(&self) -> u16 {
        u16::from_be_bytes([self.a, self.b])
    }

    /// Indices of the elements that it can draw.
    pub fn elements(&self) -> Vec<usize> {
        let drawn = self.choices.iter().filter(|(_, below)| *below > 0).map(|(pen, _)| *pen);
        drawn.chain([self.base]).flatten().map(|cell| cell.element).collect()
    }

    pub fn next(&mut self) -> Pen {
        let (a, b) = (u16::from(self.a), u16::from(self.b));
        let s = b + 128 * (b % 2);
        let s = s % 256 + s / 256 + 19;
        let t = a + s / 256 + 128 * (a % 2);
        (self.a, self.b) = ((t % 256 + t / 256 + b / 2) as u8, s as u8);
        self.choices
            .iter()
            .rfind(|(_, below)| i32::from(self.a) < *below)
            .map_or(self.base, |choice| choice.0)
    }
}
