//! Turns a text file, however an editor saved it, into a string whose lines end in `\n`.
//!
//! A letter and an accent that are saved apart become one character, so that they take one place in a map or a text.

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The most bytes that a text file may have.
pub const MAX_BYTES: usize = 4 << 20;

/// Decodes UTF-8, UTF-16 or Latin-1, with or without a byte order mark. The error says why the file is not text.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("it is larger than the limit of {} MB", MAX_BYTES >> 20));
    }
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err("it is UTF-32; save it as UTF-8".into());
        }
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8_or_latin1(bytes),
    };
    // DOS editors end a file with Ctrl-Z. Joining files leaves byte order marks in the middle.
    let text = text.trim_end_matches(['\x1A', '\0']).replace('\u{FEFF}', "");
    if text.contains('\0') {
        return Err("it is not a text file: it holds zero bytes".into());
    }
    Ok(unify_line_ends(&if is_nfc(&text) { text } else { text.nfc().collect() }))
}

/// The other way to spell a decoded name, which some systems use for their files.
pub fn with_accents_apart(name: &str) -> String {
    name.nfd().collect()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok().filter(|_| odd.is_empty()).ok_or_else(|| "it is not a text file, or is damaged UTF-16".into())
}

/// Files that have been through several editors mix the two, so each stretch is judged alone.
fn utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| windows_1252(byte)));
    }
    text
}

/// Latin-1 as Windows writes it, with punctuation in place of the second set of control codes.
fn windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    byte.checked_sub(128).and_then(|at| FROM_128.chars().nth(at.into())).unwrap_or(byte.into())
}

/// `\r\r\n`, which comes of converting a file twice, is one line end.
fn unify_line_ends(text: &str) -> String {
    let parts = text.split_inclusive('\n').flat_map(|line| match line.strip_suffix('\n') {
        Some(line) => [line.trim_end_matches('\r'), "\n"],
        None => [line, ""],
    });
    parts.collect::<String>().replace('\r', "\n")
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
        assert!(decode(&vec![b' '; MAX_BYTES + 1]).unwrap_err().contains("4 MB"));
    }
}
