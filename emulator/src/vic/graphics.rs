//! Reads characters or a bitmap as the VIC-II does, cycle by cycle, and turns them into pixels inside the border.
//!
//! Each call covers some cycles of one line, during which no register changes.

use super::{
    BACKGROUNDS, BITMAP, BORDER, COLUMNS, CONTROL, DISPLAY_ON, EXTENDED, Frame, MEMORY, MULTICOLOUR, SHIFT,
    WIDE,
};
use crate::ram::Ram;
use std::ops::Range;

type Registers = [u8; 0x40];

/// The cycles in which a line goes back to the start of its row, reads its 40 columns, and moves on.
const REWIND_CYCLE: u64 = 13;
const COLUMN_CYCLES: Range<u64> = 15..55;
const ADVANCE_CYCLE: u64 = 57;
/// What is read between rows, and the lines of an address that the extended mode holds low.
const IDLE_ADDRESS: u16 = 0x3FFF;
const EXTENDED_LINES: u16 = 0x0600;

/// The 16 KB of RAM that the VIC-II sees.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub ram: &'a Ram,
    pub bank: u16,
}

#[derive(Clone)]
pub struct Graphics {
    /// The place on the screen at which this row begins, and the next place to read.
    row_start: u16,
    place: u16,
    /// The line within the row.
    row_line: u16,
    is_in_row: bool,
    /// The row's characters and colours, as the last bad line read them, and the next of them.
    row: [(u8, u8); 40],
    next_in_row: usize,
    /// Before this cycle, a bad line does not have the bus yet.
    bus_from: u64,
    columns: [Column; 40],
    /// What shows to the left of a line that is shifted: no bits, in the colours of the column before.
    gap: Column,
    /// What the sprites put on this line.
    pub sprite_pixels: Vec<(usize, u8)>,
    is_above_or_below: bool,
    is_in_border: bool,
}

/// Eight pixels of a line.
#[derive(Clone, Copy, Default)]
struct Column {
    bits: u8,
    character: u8,
    colour: u8,
}

impl Default for Graphics {
    fn default() -> Graphics {
        Graphics {
            row_start: 0,
            place: 0,
            row_line: 7,
            is_in_row: false,
            row: [(0, 0); 40],
            next_in_row: 0,
            bus_from: 0,
            columns: [Column::default(); 40],
            gap: Column::default(),
            sprite_pixels: Vec::new(),
            is_above_or_below: true,
            is_in_border: true,
        }
    }
}

impl Graphics {
    pub fn start_frame(&mut self) {
        *self = Graphics::default();
    }

    /// A write has made the line bad. The processor keeps the bus for three more cycles.
    pub fn start_late(&mut self, cycle: u64) {
        self.bus_from = cycle + 4;
    }

    pub fn fetch(
        &mut self,
        cycles: Range<u64>,
        is_bad: bool,
        registers: &Registers,
        colours: &[u8],
        sight: Sight,
    ) {
        if cycles.start == 0 {
            (self.bus_from, self.gap) = (0, Column { bits: 0, ..self.columns[39] });
        }
        self.is_in_row |= is_bad && !cycles.is_empty();
        if cycles.contains(&REWIND_CYCLE) {
            (self.place, self.next_in_row) = (self.row_start, 0);
            self.row_line = if is_bad { 0 } else { self.row_line };
        }
        let (control, memory) = (registers[CONTROL], u16::from(registers[MEMORY]));
        let (screen, characters, bitmap) = (memory >> 4 << 10, (memory & 14) << 10, (memory & 8) << 10);
        let address_lines = if control & EXTENDED == 0 { 0x3FFF } else { !EXTENDED_LINES };
        for cycle in cycles.start.max(COLUMN_CYCLES.start)..cycles.end.min(COLUMN_CYCLES.end) {
            let column = &mut self.columns[(cycle - COLUMN_CYCLES.start) as usize];
            if !self.is_in_row {
                *column = Column { bits: sight.read(IDLE_ADDRESS & address_lines), character: 0, colour: 0 };
                continue;
            }
            if is_bad {
                let read = (sight.read(screen | self.place), colours[usize::from(self.place)]);
                self.row[self.next_in_row] = if cycle >= self.bus_from { read } else { (0xFF, 15) };
            }
            let (character, colour) = self.row[self.next_in_row];
            let shape = if control & BITMAP == 0 {
                characters | u16::from(character) << 3
            } else {
                bitmap | self.place << 3
            };
            *column = Column { bits: sight.read((shape | self.row_line) & address_lines), character, colour };
            (self.place, self.next_in_row) = ((self.place + 1) % 0x400, self.next_in_row + 1);
        }
        if cycles.contains(&ADVANCE_CYCLE) {
            if self.row_line == 7 {
                (self.row_start, self.is_in_row) = (self.place, is_bad);
            }
            self.row_line = (self.row_line + u16::from(self.is_in_row)) % 8;
        }
    }

    /// Draws the part of a frame's row that the beam passes in these cycles.
    pub fn draw(&mut self, cycles: Range<u64>, line: u16, registers: &Registers, pixels: &mut [u8]) {
        let (top, bottom) = if registers[CONTROL] & WIDE != 0 { (51, 251) } else { (55, 247) };
        if line == bottom {
            self.is_above_or_below = true;
        } else if line == top && registers[CONTROL] & DISPLAY_ON != 0 {
            self.is_above_or_below = false;
        }
        let span = beam_after(cycles.start)..beam_after(cycles.end);
        let border = registers[BORDER] & 15;
        if self.is_in_border && self.is_above_or_below {
            return pixels[span].fill(border);
        }
        let inside = self.whole_line(registers);
        let (left, right) = if registers[COLUMNS] & WIDE != 0 { (0, 320) } else { (7, 311) };
        let edges = [(Frame::LEFT + left, self.is_above_or_below), (Frame::LEFT + right, true)];
        let mut from = span.start;
        for (edge, is_border_next) in edges.into_iter().filter(|(edge, _)| span.contains(edge)) {
            self.draw_part(from..edge, border, &inside, pixels);
            (from, self.is_in_border) = (edge, is_border_next);
        }
        self.draw_part(from..span.end, border, &inside, pixels);
    }

    fn draw_part(&self, part: Range<usize>, border: u8, inside: &[u8], pixels: &mut [u8]) {
        match self.is_in_border {
            true => pixels[part].fill(border),
            false => pixels[part.clone()].copy_from_slice(&inside[part]),
        }
    }

    /// The line as it would be with no border, if the registers had been like this all along.
    fn whole_line(&self, registers: &Registers) -> [u8; Frame::WIDTH] {
        let mut pixels = [self.gap.pixels(registers)[0]; Frame::WIDTH];
        let start = Frame::LEFT + usize::from(registers[COLUMNS] & SHIFT);
        for (eight, column) in pixels[start..].chunks_exact_mut(8).zip(&self.columns) {
            eight.copy_from_slice(&column.pixels(registers));
        }
        self.sprite_pixels.iter().for_each(|&(x, colour)| pixels[x] = colour);
        pixels
    }
}

/// The first pixel of a frame's row that is still to be drawn after this many cycles of its line.
fn beam_after(cycles: u64) -> usize {
    (cycles as usize * 8 + Frame::LEFT).saturating_sub(132).min(Frame::WIDTH)
}

impl Sight<'_> {
    /// In two of the banks, the character ROM hides 4 KB. There is none here, so those are blank.
    #[inline]
    pub(super) fn read(self, address: u16) -> u8 {
        let address = self.bank | address;
        if address & 0x7000 == 0x1000 { 0 } else { self.ram.peek(address) }
    }
}

impl Column {
    #[inline(always)]
    fn pixels(self, registers: &Registers) -> [u8; 8] {
        let Column { bits, character, colour } = self;
        let background = |index: u8| registers[BACKGROUNDS + usize::from(index)] & 15;
        let is_multicolour = registers[COLUMNS] & MULTICOLOUR != 0;
        match (registers[CONTROL] & (EXTENDED | BITMAP), is_multicolour) {
            (0, true) if colour >= 8 => wide(bits, [background(0), background(1), background(2), colour & 7]),
            (0, _) => narrow(bits, [background(0), colour]),
            (BITMAP, false) => narrow(bits, [character & 15, character >> 4]),
            (BITMAP, true) => wide(bits, [background(0), character >> 4, character & 15, colour]),
            (EXTENDED, false) => narrow(bits, [background(character >> 6), colour]),
            _ => [0; 8],
        }
    }
}

/// Eight pixels of two colours.
#[inline(always)]
fn narrow(bits: u8, colours: [u8; 2]) -> [u8; 8] {
    choose(bits, colours.map(|colour| [colour; 8]))
}

/// Four double pixels of four colours.
#[inline(always)]
fn wide(bits: u8, [a, b, c, d]: [u8; 4]) -> [u8; 8] {
    let (high, low) = (bits & 0xAA, bits & 0x55);
    let (high, low) = (high | high >> 1, low | low << 1);
    choose(high, [narrow(low, [a, b]), narrow(low, [c, d])])
}

/// Takes each of eight pixels from the first or the second, as its bit says.
#[inline(always)]
fn choose(bits: u8, pixels: [[u8; 8]; 2]) -> [u8; 8] {
    let [clear, set] = pixels.map(u64::from_ne_bytes);
    let mask = u64::from_ne_bytes(MASKS[usize::from(bits)]);
    (clear & !mask | set & mask).to_ne_bytes()
}

/// For each byte, its bits from the highest down, each widened to a byte.
static MASKS: [[u8; 8]; 256] = {
    let (mut masks, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        let (bits, pixel) = (index / 8, index % 8);
        masks[bits][pixel] = if bits & 0x80 >> pixel != 0 { 0xFF } else { 0 };
        index += 1;
    }
    masks
};
