//! A piece of a file's text that knows its place, and reads as a number, a flag or an element.

use super::{Element, Fault, Place};

/// Some text, and where it stands. A default is placed at the line that implies it.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub at: Place,
    pub(super) written: bool,
}

impl<'a> Token<'a> {
    pub(super) fn whole(text: &'a str) -> Token<'a> {
        Token { text, at: Place { start: 0, end: text.len() }, written: true }
    }

    pub(super) fn implied(text: &'a str, at: Place) -> Token<'a> {
        Token { text, at, written: false }
    }

    /// `text` must be a slice of this token's text.
    pub(super) fn part(self, text: &'a str) -> Token<'a> {
        let start = self.at.start + (text.as_ptr().addr() - self.text.as_ptr().addr());
        let at = if self.written { Place { start, end: start + text.len() } } else { self.at };
        Token { text, at, ..self }
    }

    /// From one of this token's words to another, both included.
    pub(super) fn between(self, first: Token<'a>, last: Token<'a>) -> Token<'a> {
        let offset = |word: Token| word.text.as_ptr().addr() - self.text.as_ptr().addr();
        self.part(&self.text[offset(first)..offset(last) + last.text.len()])
    }

    pub(super) fn trim(self) -> Token<'a> {
        self.part(self.text.trim())
    }

    pub(super) fn words(self) -> impl Iterator<Item = Token<'a>> {
        self.text.split_whitespace().map(move |word| self.part(word))
    }

    /// The two sides of `name=value`.
    pub(super) fn pair(self) -> Option<(Token<'a>, Token<'a>)> {
        let (name, value) = self.text.split_once('=')?;
        Some((self.part(name).trim(), self.part(value).trim()))
    }

    pub(super) fn first_chars(self, count: usize) -> Token<'a> {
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

    pub(super) fn whole_number(self) -> Result<i32, Fault> {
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
