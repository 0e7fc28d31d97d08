//! Rockfall's font: capitals, digits and punctuation, 7 pixels square.
//!
//! The last pixel row of every glyph is empty, which hides the change of mode under the status line.

/// Blocks of nine lines: the characters, one in every eighth column; seven rows of pixels; an empty line.
const SHEET: &str = include_str!("font.txt");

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
