//! The eight sprites: the cycles that the VIC-II takes for them, and their pixels.
//!
//! A sprite's row is read, and its place and colours are taken, as the line that shows it begins. One that is to go
//! behind the characters is not drawn, and collisions are not noted.

use super::graphics::Sight;
use super::{Frame, MEMORY, SPRITES};

type Registers = [u8; 0x40];

const HIGH_BITS: usize = 0x10;
const TALL: usize = 0x17;
const BEHIND: usize = 0x1B;
const WIDE_PIXELS: usize = 0x1C;
const BROAD: usize = 0x1D;
const SHARED: usize = 0x25;
const COLOURS: usize = 0x27;

const ROWS: u8 = 21;
/// Where the pointers lie, from the start of the screen.
const POINTERS: u16 = 0x3F8;
/// The place of a sprite whose left edge is the window's.
const WINDOW_LEFT: usize = 24;
/// The processor is stopped for the first sprite this many cycles before the end of a line.
pub const LEAD: u64 = 9;

#[derive(Clone, Default)]
pub struct Sprites {
    /// For each that is read at the end of this line, twice the row, plus 1 if it is tall and that row is repeated.
    next: [Option<u8>; 8],
    /// The same, for those that this line shows.
    shown: [Option<u8>; 8],
}

impl Sprites {
    pub fn start_line(&mut self, registers: &Registers) {
        self.shown = self.next;
        for (sprite, half_rows) in self.next.iter_mut().enumerate() {
            let step = if registers[TALL] >> sprite & 1 != 0 { 1 } else { 2 };
            *half_rows = half_rows.map(|half_rows| half_rows + step).filter(|it| *it < 2 * ROWS);
        }
    }

    /// Starts those that begin after this line. Call it again whenever a register changes before they are read.
    pub fn compare(&mut self, line: u16, registers: &Registers) {
        for (sprite, half_rows) in
            self.next.iter_mut().enumerate().filter(|(_, it)| it.is_none_or(|it| it == 0))
        {
            let is_due = registers[SPRITES] >> sprite & 1 != 0 && registers[2 * sprite + 1] == line as u8;
            *half_rows = is_due.then_some(0);
        }
    }

    /// Whether none is being read, or switched on.
    #[inline]
    pub fn are_idle(&self, registers: &Registers) -> bool {
        registers[SPRITES] == 0 && self.next == [None; 8] && self.shown == [None; 8]
    }

    /// A bit for each cycle of a line of this length in which the processor cannot read. Each sprite takes two, after
    /// a warning of three.
    pub fn stolen(&self, length: u64) -> u128 {
        let cycles = |sprites: &[Option<u8>; 8]| {
            let read = (0..8).filter(|sprite| sprites[*sprite as usize].is_some());
            read.fold(0, |cycles, sprite: u64| cycles | 0b11111 << (length - LEAD + 2 * sprite))
        };
        let (before, now): (u128, u128) = (cycles(&self.shown), cycles(&self.next));
        before >> length | now & ((1 << length) - 1)
    }

    /// This line's pixels, each with its column in a [`Frame`]. The one that is to be on top comes last.
    pub fn pixels(&self, registers: &Registers, sight: Sight) -> Vec<(usize, u8)> {
        let mut pixels = Vec::new();
        for sprite in (0..8).rev() {
            let has = |register: usize| registers[register] >> sprite & 1 != 0;
            let Some(half_rows) = self.shown[sprite].filter(|_| !has(BEHIND)) else { continue };
            let pointer = sight.read(u16::from(registers[MEMORY]) >> 4 << 10 | POINTERS | sprite as u16);
            let row = u16::from(pointer) * 64 + u16::from(half_rows / 2) * 3;
            let bits = (row..row + 3).fold(0, |bits, at| bits << 8 | usize::from(sight.read(at)));
            let [one, own, two] = [SHARED, COLOURS + sprite, SHARED + 1].map(|at| Some(registers[at] & 15));
            let colour = |x: usize| match has(WIDE_PIXELS) {
                true => [None, one, own, two][bits >> (22 - (x & !1)) & 3],
                false => [None, own][bits >> (23 - x) & 1],
            };
            let place = usize::from(registers[2 * sprite]) + 256 * usize::from(has(HIGH_BITS));
            let (left, zoom) = (place + Frame::LEFT - WINDOW_LEFT, 1 + usize::from(has(BROAD)));
            let coloured = (0..24 * zoom).filter_map(|x| Some((left + x, colour(x / zoom)?)));
            pixels.extend(coloured.filter(|(x, _)| *x < Frame::WIDTH));
        }
        pixels
    }
}
