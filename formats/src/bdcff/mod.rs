//! BDCFF, the Boulder Dash Common File Format: text in, each cave's attributes and start maps out.
//!
//! It speaks in BDCFF's own element names, and everything remembers where in the text it came from. Only a
//! fault in the file's outline fails [`read`]; one inside a cave shows when that cave is drawn or asked.

mod attributes;
mod colours;
mod draw;
mod elements;
pub mod gds;
mod objects;
mod prospects;
mod sections;
mod settings;
mod start_map;
#[cfg(test)]
mod tests;
mod token;

pub use draw::{Budget, Cell, Drawing, Map};
pub use elements::{Element, standard_letter};
pub use prospects::Prospects;
pub use sections::read;
pub use settings::{Bearing, Setting, Settings};
pub use token::Token;

use std::collections::BTreeMap;
use std::rc::Rc;

/// The most caves that one game can take from a file.
pub const MAX_CAVES: usize = 255;
/// The most caves in a file, which can be taken in parts.
const MAX_FILE_CAVES: usize = 2000;
/// The most difficulties, which BDCFF calls levels.
pub const MAX_LEVELS: usize = 5;
/// The most cells in a cave, and along one of its sides.
pub const MAX_CELLS: usize = 16_384;
pub const MAX_SIDE: usize = 4096;

#[derive(Debug)]
pub struct File<'a> {
    /// How many difficulties each cave has.
    pub levels: usize,
    pub caves: Vec<Cave<'a>>,
}

#[derive(Debug)]
pub struct Cave<'a> {
    /// Its `[cave]` line.
    pub at: Place,
    pub settings: Settings<'a>,
    /// Tags in it or near it that look like slips.
    pub doubts: Vec<Fault>,
    /// The `[map]` line and the rows.
    map: Option<(Place, Vec<Token<'a>>)>,
    /// Each line of `[objects]`, with a bit for each level that it appears on.
    objects: Vec<(Token<'a>, u8)>,
    /// The file's `[mapcodes]`.
    letters: Rc<BTreeMap<char, Element>>,
    /// The file is from before BDCFF 0.4, when an intermission's size went without saying.
    early: bool,
}

/// A stretch of the text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub at: Place,
    pub message: String,
    pub hint: Option<String>,
    /// It may well be good BDCFF, which this reader cannot follow.
    pub unsupported: bool,
}

impl Fault {
    fn new(at: Place, message: impl Into<String>) -> Fault {
        Fault { at, message: message.into(), hint: None, unsupported: false }
    }

    fn unsupported(at: Place, message: String) -> Fault {
        Fault { unsupported: true, ..Fault::new(at, message) }
    }

    fn hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into()), ..self }
    }
}
