//! Levels as other programs keep them: Sokoban collections, Life patterns, and Tiled and CharPad maps.
//!
//! A map comes out as letters and numbers. What those stand for is the game's to say.

mod charpad;
mod life;
mod runs;
mod sokoban;
#[cfg(test)]
mod tests;
mod tiled;

pub use sokoban::solution;

use std::ops::Range;

/// The most cells that a map may have. It bounds what a short file can ask for.
const MAX_CELLS: usize = 1 << 16;
/// The most cells in all of a file's maps.
const MAX_FILE_CELLS: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Sokoban,
    Life,
    Tiled,
    CharPad,
}

impl Format {
    /// The format that a file's ending names.
    pub fn of(path: &str) -> Option<Format> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "xsb" | "sok" => Some(Format::Sokoban),
            "rle" => Some(Format::Life),
            "tmx" => Some(Format::Tiled),
            "ctm" => Some(Format::CharPad),
            _ => None,
        }
    }

    /// A file as the text that [`Format::read`] takes. The error says what is wrong with it.
    pub fn text(self, bytes: &[u8]) -> Result<String, String> {
        match self {
            Format::Sokoban | Format::Life | Format::Tiled => crate::text::decode(bytes),
            Format::CharPad => charpad::text(bytes),
        }
    }

    /// Every map of a file. It fails only if the file as a whole cannot be read.
    pub fn read(self, text: &str) -> Result<Vec<Map>, Fault> {
        match self {
            Format::Sokoban => sokoban::read(text),
            Format::Life => life::read(text).map(|map| vec![map]),
            Format::Tiled => tiled::read(text).map(|map| vec![map]),
            Format::CharPad => charpad::read(text).map(|map| vec![map]),
        }
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// Empty if the file gives none.
    pub name: String,
    /// The bytes of its first line.
    pub at: Range<usize>,
    pub grid: Result<Grid, Fault>,
    /// What it says besides its cells, such as a Tiled map's properties.
    pub properties: Vec<Property>,
    /// What the file holds and the map leaves out.
    pub warnings: Vec<Fault>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    /// Whether the size is that of the pattern alone, which needs room around it.
    pub is_open: bool,
    /// Later ones lie on earlier ones. A cell may have none.
    pub marks: Vec<Mark>,
}

/// Something in a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    pub x: usize,
    pub y: usize,
    /// The letter that it usually has, if any.
    pub letter: Option<char>,
    /// Its number: a Life state, or a tile counted from 0.
    pub number: Option<u32>,
    /// The bytes that gave it.
    pub at: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Property {
    pub name: String,
    pub value: String,
    pub at: Range<usize>,
}

/// What is wrong, as a clause, and the bytes at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    pub at: Range<usize>,
    pub message: String,
    pub hint: Option<String>,
}

impl Fault {
    fn new(at: Range<usize>, message: impl Into<String>) -> Fault {
        Fault { at, message: message.into(), hint: None }
    }

    fn hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into()), ..self }
    }
}

impl Map {
    fn new(name: &str, at: Range<usize>, grid: Result<Grid, Fault>) -> Map {
        Map { name: name.trim().into(), at, grid, properties: Vec::new(), warnings: Vec::new() }
    }
}

/// A line without its trailing spaces, and where it starts.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    text: &'a str,
}

impl Line<'_> {
    fn at(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut start = 0;
    let mut lines = Vec::new();
    for line in text.split_inclusive('\n') {
        lines.push(Line { start, text: line.trim_end() });
        start += line.len();
    }
    lines
}

fn check_size(width: usize, height: usize, at: &Range<usize>) -> Result<(), Fault> {
    if width.max(1).saturating_mul(height.max(1)) > MAX_CELLS {
        return Err(Fault::new(at.clone(), format!("a world of {width} by {height} is too large")));
    }
    Ok(())
}
