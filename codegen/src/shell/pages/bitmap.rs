//! Turns a picture into one of the VIC's two bitmap modes, or says which cells break their limits.

use rockfall_rules::Diagnostic;
use rockfall_rules::blueprint::pages::Picture;
use rockfall_rules::limits::{COLUMNS, ROWS};
use rockfall_rules::program::COLOURS;
use std::collections::BTreeSet;

/// The cells that an error lists.
const MOST_LISTED: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub multicolour: bool,
    pub background: u8,
    /// Eight bytes for each cell. Unless it fills the screen, a black row follows the picture's.
    pub bits: Vec<u8>,
    /// For each cell, its byte of the screen and of colour RAM.
    pub matrix: Vec<u8>,
    pub colours: Vec<u8>,
    /// Of the picture alone.
    pub rows: usize,
}

struct Cell {
    pixels: [u8; 64],
    colours: BTreeSet<u8>,
}

/// A cell's index, and what is wrong with it.
type Fault = (usize, String);

impl Bitmap {
    pub fn new(picture: &Picture) -> Result<Bitmap, Diagnostic> {
        let cells = Vec::from_iter((0..picture.rows() * COLUMNS).map(|at| Cell::of(picture, at)));
        let crowded =
            |background: &u8| cells.iter().filter(|cell| cell.besides(*background).len() > 3).count();
        let background = (0..16).min_by_key(crowded).unwrap_or(0);
        let faults = |fault: &dyn Fn(&Cell) -> Option<String>| {
            Vec::from_iter(cells.iter().enumerate().filter_map(|(at, cell)| Some((at, fault(cell)?))))
        };
        let (wide, narrow) = (faults(&|cell| cell.multicolour_fault(background)), faults(&Cell::hires_fault));
        let multicolour = wide.len() <= narrow.len();
        let faults = if multicolour { wide } else { narrow };
        if !faults.is_empty() {
            return Err(refusal(picture, multicolour.then_some(background), &faults));
        }
        let (bits, matrix, colours) = Default::default();
        let mut bitmap = Bitmap { multicolour, background, bits, matrix, colours, rows: picture.rows() };
        cells.iter().for_each(|cell| bitmap.add(cell));
        if bitmap.rows < ROWS {
            bitmap.bits.extend([0xFF; 8 * COLUMNS]);
            bitmap.matrix.extend([0; COLUMNS]);
            bitmap.colours.extend([0; COLUMNS]);
        }
        Ok(bitmap)
    }

    fn add(&mut self, cell: &Cell) {
        let mut palette = match self.multicolour {
            true => [vec![self.background], cell.besides(self.background)].concat(),
            false => cell.colours.iter().copied().collect(),
        };
        palette.resize(4, 0);
        let index = |pixel: &u8| palette.iter().position(|colour| colour == pixel).unwrap_or(0) as u8;
        let width = 1 + usize::from(self.multicolour);
        for row in cell.pixels.chunks(8) {
            self.bits.push(row.iter().step_by(width).fold(0, |bits, pixel| bits << width | index(pixel)));
        }
        self.matrix.push(palette[1] << 4 | palette[if self.multicolour { 2 } else { 0 }]);
        self.colours.push(palette[3]);
    }
}

impl Cell {
    fn of(picture: &Picture, at: usize) -> Cell {
        let (left, top) = (at % COLUMNS * 8, at / COLUMNS * 8);
        let pixels =
            std::array::from_fn(|at| picture.pixels[(top + at / 8) * Picture::WIDTH + left + at % 8]);
        Cell { pixels, colours: pixels.into() }
    }

    fn besides(&self, background: u8) -> Vec<u8> {
        self.colours.iter().copied().filter(|colour| *colour != background).collect()
    }

    fn multicolour_fault(&self, background: u8) -> Option<String> {
        let others = self.besides(background);
        if self.pixels.chunks(2).any(|pair| pair[0] != pair[1]) {
            return Some("a pixel that is not two wide".into());
        }
        (others.len() > 3).then(|| names(others))
    }

    fn hires_fault(&self) -> Option<String> {
        (self.colours.len() > 2).then(|| names(self.colours.iter().copied()))
    }
}

fn names(colours: impl IntoIterator<Item = u8>) -> String {
    Vec::from_iter(colours.into_iter().map(|colour| COLOURS[usize::from(colour & 15)])).join(", ")
}

/// A multicolour picture has a background.
fn refusal(picture: &Picture, background: Option<u8>, faults: &[Fault]) -> Diagnostic {
    let describe = |(at, fault): &Fault| {
        format!("the cell at x {}, y {} has {fault}", at % COLUMNS * 8, at / COLUMNS * 8)
    };
    let mut hint = match background {
        Some(background) => format!(
            "in a multicolour picture, a cell of 8 by 8 has pixels in pairs, and three colours besides the one \
             background ({})",
            names([background])
        ),
        None => "in a hires picture, a cell of 8 by 8 has two colours".into(),
    };
    for fault in faults.iter().take(MOST_LISTED).skip(1) {
        hint += &format!("\nalso, {}", describe(fault));
    }
    if faults.len() > MOST_LISTED {
        hint += &format!("\nand there are {} more", faults.len() - MOST_LISTED);
    }
    Diagnostic::error(picture.span, format!("in `{}`, {}", picture.name, describe(&faults[0]))).hint(hint)
}
