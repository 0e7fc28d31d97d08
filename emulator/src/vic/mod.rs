//! The VIC-II: its registers, the beam, bad lines and the raster interrupt. `graphics.rs` makes the pixels.
//!
//! It runs behind the processor, and catches up at the end of each line and before each write that would change
//! what it does. Cycles of a line count from 0.

mod frame;
mod graphics;
mod sprites;

pub use frame::Frame;
pub use graphics::Sight;

use crate::{Noise, Standard};
use graphics::Graphics;
use sprites::Sprites;
use std::ops::{Range, RangeInclusive};

const CONTROL: usize = 0x11;
const RASTER: usize = 0x12;
const SPRITES: usize = 0x15;
const COLUMNS: usize = 0x16;
const MEMORY: usize = 0x18;
const INTERRUPTS: usize = 0x19;
const INTERRUPTS_ENABLED: usize = 0x1A;
const BORDER: usize = 0x20;
const BACKGROUNDS: usize = 0x21;
pub const REGISTERS: usize = 0x2F;

// Bits of CONTROL. The first two are the same in COLUMNS.
const SHIFT: u8 = 0x07;
const WIDE: u8 = 0x08;
const DISPLAY_ON: u8 = 0x10;
const BITMAP: u8 = 0x20;
const EXTENDED: u8 = 0x40;
/// A bit of COLUMNS.
const MULTICOLOUR: u8 = 0x10;

/// Every eighth of these lines is bad: the VIC-II reads a row of the screen, and the processor must wait.
const TEXT_LINES: RangeInclusive<u16> = 48..=247;
pub const STOLEN_CYCLES: Range<u64> = 11..54;
/// The lines of a [`Frame`].
const SHOWN_LINES: RangeInclusive<u16> = 51 - Frame::TOP as u16..=LAST_SHOWN_LINE;
pub const LAST_SHOWN_LINE: u16 = 262;
const MIDDLE_LINE: u16 = 150;

#[derive(Clone)]
pub struct Vic {
    registers: [u8; 0x40],
    pub line: u16,
    standard: Standard,
    /// The cycles of this line that have been run.
    done: u64,
    /// Whether the display was on in the first text line, without which the frame has no bad lines.
    has_text: bool,
    /// Whether the beam was on the interrupt's line when that was last checked. Only coming to it counts.
    was_on_compare: bool,
    /// Whether frames are to be drawn, and whether this one is.
    pub wants_frames: bool,
    is_drawing: bool,
    graphics: Graphics,
    sprites: Sprites,
    /// A bit for each cycle of this line that is taken for sprites.
    pub sprite_cycles: u128,
    pub colour_ram: [u8; 0x400],
    unfinished: Frame,
    /// The last frame that was drawn to its end.
    pub frame: Frame,
    pub is_frame_fresh: bool,
}

impl Vic {
    pub fn new(standard: Standard, noise: &mut Noise) -> Vic {
        Vic {
            registers: [0; 0x40],
            line: noise.byte().into(),
            standard,
            done: 0,
            has_text: false,
            was_on_compare: false,
            wants_frames: false,
            is_drawing: false,
            graphics: Graphics::default(),
            sprites: Sprites::default(),
            sprite_cycles: 0,
            colour_ram: std::array::from_fn(|_| noise.byte() & 15),
            unfinished: Frame::black(),
            frame: Frame::black(),
            is_frame_fresh: false,
        }
    }

    #[inline]
    pub fn is_bad_line(&self) -> bool {
        self.line as u8 & SHIFT == self.registers[CONTROL] & SHIFT
            && self.has_text
            && TEXT_LINES.contains(&self.line)
    }

    pub fn interrupts(&self) -> bool {
        self.registers[INTERRUPTS] & self.registers[INTERRUPTS_ENABLED] & 15 != 0
    }

    /// The line on which the raster interrupt comes.
    pub fn compare(&self) -> u16 {
        u16::from_le_bytes([self.registers[RASTER], self.registers[CONTROL] >> 7])
    }

    pub fn next_line(&self) -> u16 {
        if self.line + 1 == self.standard.lines() { 0 } else { self.line + 1 }
    }

    pub fn read(&self, register: usize) -> u8 {
        let [line_low, line_high] = self.line.to_le_bytes();
        let value = self.registers[register];
        // Bits that hold nothing read as 1.
        match register {
            CONTROL => value & 0x7F | line_high << 7,
            RASTER => line_low,
            COLUMNS => value | 0xC0,
            MEMORY => value | 0x01,
            INTERRUPTS => value | 0x70 | u8::from(self.interrupts()) << 7,
            INTERRUPTS_ENABLED | BORDER..REGISTERS => value | 0xF0,
            REGISTERS.. => 0xFF,
            _ => value,
        }
    }

    /// The VIC-II must have been run up to the write.
    pub fn write(&mut self, register: usize, value: u8) {
        let was_bad = self.is_bad_line();
        match register {
            INTERRUPTS => self.registers[INTERRUPTS] &= !value,
            _ => self.registers[register] = value,
        }
        self.check_line();
        if self.done < self.standard.cycles_per_line() - sprites::LEAD {
            self.check_sprites();
        }
        if self.is_bad_line() && !was_bad {
            self.graphics.start_late(self.done);
        }
    }

    /// Makes these causes of an interrupt happen.
    pub fn raise(&mut self, causes: u8) {
        self.registers[INTERRUPTS] |= causes & 15;
    }

    /// Runs the line's cycles that lie before `end`.
    pub fn run_to(&mut self, end: u64, sight: Sight) {
        let cycles = std::mem::replace(&mut self.done, end)..end;
        let is_bad = self.is_bad_line();
        if self.is_drawing && SHOWN_LINES.contains(&self.line) {
            let row = usize::from(self.line - SHOWN_LINES.start());
            let pixels = &mut self.unfinished.pixels[row * Frame::WIDTH..][..Frame::WIDTH];
            if cycles.start == 0 {
                self.graphics.sprite_pixels = self.sprites.pixels(&self.registers, sight);
            }
            self.graphics.fetch(cycles.clone(), is_bad, &self.registers, &self.colour_ram, sight);
            self.graphics.draw(cycles, self.line, &self.registers, pixels);
        }
    }

    /// Goes on from a line that has been run to its end.
    pub fn start_line(&mut self) {
        if self.line == MIDDLE_LINE {
            self.unfinished.controls = [self.registers[CONTROL], self.registers[COLUMNS]];
        } else if self.line == LAST_SHOWN_LINE {
            self.is_frame_fresh = self.is_drawing;
            if self.is_drawing {
                std::mem::swap(&mut self.frame, &mut self.unfinished);
            }
        }
        (self.line, self.done) = (self.next_line(), 0);
        if self.line == *SHOWN_LINES.start() {
            (self.has_text, self.is_drawing) = (false, self.wants_frames);
            self.graphics.start_frame();
        }
        self.check_line();
        if !self.sprites.are_idle(&self.registers) {
            self.sprites.start_line(&self.registers);
            self.check_sprites();
        }
    }

    fn check_sprites(&mut self) {
        self.sprites.compare(self.line, &self.registers);
        self.sprite_cycles = self.sprites.stolen(self.standard.cycles_per_line());
    }

    fn check_line(&mut self) {
        self.has_text |= self.line == *TEXT_LINES.start() && self.registers[CONTROL] & DISPLAY_ON != 0;
        let is_on_compare = self.line == self.compare();
        self.raise((is_on_compare && !self.was_on_compare).into());
        self.was_on_compare = is_on_compare;
    }
}
