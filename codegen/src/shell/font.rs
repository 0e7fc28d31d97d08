//! Rockfall's font: capitals, digits and punctuation, 7 pixels square.
//!
//! The last pixel row of every glyph is empty, which hides the change of mode under the status line.

use rockfall_rules::{Diagnostic, Span};
use std::collections::BTreeMap;

pub const CONTENTS: &str = "it has the letters, digits and signs of ASCII, and © £ ♥ ← ↑ → ↓";

/// Blocks of nine lines: the characters, one in every eighth column; seven rows of pixels; an empty line.
const SHEET: &str = include_str!("font.txt");

/// A game's own glyphs, and Rockfall's for the rest.
#[derive(Clone, Debug)]
pub struct Font(pub BTreeMap<char, [u8; 8]>);

impl Font {
    /// The character that stands for this one.
    pub fn fold(&self, character: char) -> Option<char> {
        Some(character).filter(|own| self.0.contains_key(own)).or_else(|| fold(character))
    }

    /// With a `?` for each character that is lacking.
    pub fn fold_all(&self, text: &str) -> String {
        text.chars().map(|character| self.fold(character).unwrap_or('?')).collect()
    }

    pub fn glyph(&self, character: char) -> [u8; 8] {
        self.0.get(&character).copied().unwrap_or_else(|| glyph(character))
    }

    /// Whether a folded text has a pixel in its last row.
    pub fn descends(&self, text: &str) -> bool {
        text.chars().any(|character| self.glyph(character)[7] != 0)
    }

    /// The error for a text with a character that is lacking.
    pub fn check(&self, text: &str, span: Span) -> Option<Diagnostic> {
        let lacking = text.chars().find(|character| self.fold(*character).is_none())?;
        Some(Diagnostic::error(span, format!("the font has no {lacking:?}")).hint(CONTENTS))
    }
}

/// The character of the font that stands for this one: its capital, without an accent.
pub fn fold(character: char) -> Option<char> {
    rockfall_formats::letters::plain(character).next().filter(|plain| find(*plain).is_some())
}

/// The pixel rows of a character that [`fold`] gave.
pub fn glyph(character: char) -> [u8; 8] {
    find(character).unwrap_or_default()
}

fn find(character: char) -> Option<[u8; 8]> {
    static GLYPHS: std::sync::LazyLock<Vec<(char, [u8; 8])>> = std::sync::LazyLock::new(read_sheet);
    GLYPHS.iter().find(|glyph| glyph.0 == character).map(|glyph| glyph.1)
}

fn read_sheet() -> Vec<(char, [u8; 8])> {
    let lines: Vec<&str> = SHEET.lines().collect();
    let mut glyphs = vec![(' ', [0; 8])];
    for block in lines.chunks(9) {
        for (at, character) in block[0].chars().step_by(8).enumerate() {
            let mut rows = [0; 8];
            for (row, line) in rows.iter_mut().zip(&block[1..8]) {
                let pixels = line[8 * at..][..7].bytes();
                *row = pixels.fold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#')) << 1;
            }
            glyphs.push((character, rows));
        }
    }
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_ascii_has_a_glyph_of_its_own() {
        let glyphs: std::collections::BTreeSet<_> = (' '..='~').map(|c| glyph(fold(c).unwrap())).collect();
        assert_eq!(glyphs.len(), 95 - 26);
    }

    #[test]
    fn accents_fall_away_and_other_scripts_are_lacking() {
        assert_eq!("Höhle ß’é".chars().filter_map(fold).collect::<String>(), "HOHLE S'E");
        assert_eq!(fold('Ж'), None);
    }
}
