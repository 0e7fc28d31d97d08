//! Turns a text file, however an editor saved it, into a string whose lines end in `\n`.
//!
//! A letter and an accent that are saved apart become one character, so that they take one place in a map or a text.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// The most bytes that a text file may have.
pub const MAX_BYTES: usize = 4 << 20;

/// Decodes UTF-8, UTF-16 or Latin-1, with or without a byte order mark. The error says why the file is not text.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("it is larger than the limit of {} MB", MAX_BYTES >> 20));
    }
    // A byte order mark overrules this. The first release opened UTF-16 without one, so those files must open.
    let unmarked = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let text = match unmarked.decode(bytes) {
        (text, _, false) => text,
        (_, encoding, true) if encoding == UTF_8 => with_latin_1(bytes).into(),
        (_, _, true) => return Err("it is not a text file, or is damaged UTF-16".into()),
    };
    // DOS editors end a file with Ctrl-Z. Joining files leaves byte order marks in the middle.
    let text = text.trim_end_matches(['\x1A', '\0']).replace('\u{FEFF}', "");
    if text.contains('\0') {
        return Err("it is not a text file, or is UTF-32: it holds zero bytes".into());
    }
    Ok(unify_line_ends(&text.nfc().collect::<String>()))
}

/// The text with a sign in place of each control character but tabs and line ends, which a terminal would obey.
pub fn visible(text: &str) -> String {
    const SIGNS: u32 = '␀' as u32;
    let shown = |character: char| match character {
        '\t' | '\n' => character,
        ..' ' => char::from_u32(SIGNS + u32::from(character)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}

/// The other way to spell a decoded name, which some systems use for their files.
pub fn with_accents_apart(name: &str) -> String {
    name.nfd().collect()
}

/// The first release read each stretch that is not UTF-8 as Windows writes Latin-1, so those files must open.
fn with_latin_1(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let (latin, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
        text += chunk.valid();
        text += &latin.replace(char::is_control, "?");
    }
    text
}

/// `\r\r\n`, which comes of converting a file twice, is one line end.
fn unify_line_ends(text: &str) -> String {
    let mut unified = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        match line.strip_suffix('\n') {
            Some(line) => unified.extend([line.trim_end_matches('\r'), "\n"]),
            None => unified += line,
        }
    }
    unified.replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "Café “1”\n b \n";
        let wide = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(unit).collect()
        };
        for bytes in [
            format!("\u{FEFF}{text}").into_bytes(),
            b"Caf\xE9 \x931\x94\r\n b \r\n\x1A".to_vec(),
            b"Caf\xC3\xA9 \x931\x94\r b \r".to_vec(),
            text.replace('é', "e\u{301}").into_bytes(),
            text.replace('\n', "\r\r\n").into_bytes(),
            wide("\u{FEFF}", u16::to_le_bytes),
            wide("\u{FEFF}", u16::to_be_bytes),
            wide("", u16::to_le_bytes),
            wide("", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).as_deref(), Ok(text), "{bytes:x?}");
        }
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert!(decode(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR").unwrap_err().contains("not a text file"));
        assert!(decode(b"\xFF\xFEa").unwrap_err().contains("UTF-16"));
        assert!(decode(b"\xFF\xFE\0\0a\0\0\0").unwrap_err().contains("UTF-32"));
        assert!(decode(&vec![b' '; MAX_BYTES + 1]).unwrap_err().contains("4 MB"));
    }
}
