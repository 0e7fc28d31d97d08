//! BDCFF, the Boulder Dash Common File Format: text in, each cave's attributes and start maps out.
//!
//! It speaks in BDCFF's own element names, and everything remembers where in the text it came from. Only a
//! fault in the file's outline fails [`read`]; one inside a cave shows when that cave is drawn or asked.

mod attributes;
mod colours;
mod draw;
mod elements;
mod objects;
mod sections;
mod settings;
mod start_map;
#[cfg(test)]
mod tests;

pub use draw::{Budget, Cell, Map};
pub use elements::{Element, standard_letter};
pub use sections::read;
pub use settings::{Bearing, Setting, Settings};

use std::collections::BTreeMap;
use std::rc::Rc;

/// The most caves in a file.
pub const MAX_CAVES: usize = 255;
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

/// Some text, and where it stands. A default is placed at the line that implies it.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub at: Place,
    written: bool,
}

impl<'a> Token<'a> {
    fn whole(text: &'a str) -> Token<'a> {
        Token { text, at: Place { start: 0, end: text.len() }, written: true }
    }

    fn implied(text: &'a str, at: Place) -> Token<'a> {
        Token { text, at, written: false }
    }

    /// `text` must be a slice of this token's text.
    fn part(self, text: &'a str) -> Token<'a> {
        let start = self.at.start + (text.as_ptr().addr() - self.text.as_ptr().addr());
        let at = if self.written { Place { start, end: start + text.len() } } else { self.at };
        Token { text, at, ..self }
    }

    fn trim(self) -> Token<'a> {
        self.part(self.text.trim())
    }

    fn words(self) -> impl Iterator<Item = Token<'a>> {
        self.text.split_whitespace().map(move |word| self.part(word))
    }

    /// The two sides of `name=value`.
    fn pair(self) -> Option<(Token<'a>, Token<'a>)> {
        let (name, value) = self.text.split_once('=')?;
        Some((self.part(name).trim(), self.part(value).trim()))
    }

    fn first_chars(self, count: usize) -> Token<'a> {
        self.text.char_indices().nth(count).map_or(self, |(end, _)| self.part(&self.text[..end]))
    }

    pub fn is(self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    /// As much of it as suits a message.
    pub fn shown(self) -> &'a str {
        self.first_chars(60).text
    }

    pub fn number(self) -> Result<f64, Fault> {
        let plain = self.text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
        self.text.parse().ok().filter(|number: &f64| plain && number.is_finite()).ok_or_else(|| {
            let fault = Fault::new(self.at, format!("`{}` is not a number", self.shown()));
            match self.text.contains(',') {
                true => fault.hint("write decimals with a point, and put only spaces between values"),
                false => fault,
            }
        })
    }

    fn whole_number(self) -> Result<i32, Fault> {
        let number = self.text.parse().ok().filter(|number| (-99_999..=99_999).contains(number));
        let message = || format!("`{}` is not a whole number of up to five digits", self.shown());
        number.ok_or_else(|| Fault::new(self.at, message()))
    }

    pub fn flag(self) -> Result<bool, Fault> {
        let among = |words: [&str; 4]| words.iter().any(|word| self.is(word));
        match (among(["true", "on", "yes", "1"]), among(["false", "off", "no", "0"])) {
            (false, false) => {
                Err(Fault::new(self.at, format!("`{}` is not `true` or `false`", self.shown())))
            }
            (set, _) => Ok(set),
        }
    }

    pub fn element(self) -> Element {
        Element::named(self.shown())
    }
}
