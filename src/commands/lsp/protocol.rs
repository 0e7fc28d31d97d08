//! The protocol's names for files and for places in them.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};
use std::ops::Range;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The path of the file that a message is about, with `/` between its parts.
pub fn document(params: &Value) -> Option<String> {
    let escaped = params["textDocument"]["uri"].as_str()?.strip_prefix("file://")?;
    let path = percent_decode_str(escaped).decode_utf8().ok()?;
    // There, `/c:/games` means `c:/games`.
    Some(if cfg!(windows) { path.trim_start_matches('/').into() } else { path.into() })
}

pub fn uri(path: &str) -> String {
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}

/// The byte at a position. The protocol counts a line's characters in UTF-16.
pub fn offset(text: &str, position: &Value) -> Option<usize> {
    let (line, mut units) = (position["line"].as_u64()? as usize, position["character"].as_u64()? as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    for (at, character) in text[start..].char_indices() {
        if units < character.len_utf16() || ['\r', '\n'].contains(&character) {
            return Some(start + at);
        }
        units -= character.len_utf16();
    }
    Some(text.len())
}

pub fn range(text: &str, bytes: &Range<usize>) -> Value {
    let position = |offset: usize| {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or("");
        json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
    };
    json!({ "start": position(bytes.start), "end": position(bytes.end) })
}
