//! From an offset in a decoded text to the same place in the bytes that were saved, and back.

use rockfall_formats::text;

/// The places from which the two texts run side by side again. There are none if they are the same.
#[derive(Clone, Debug, Default)]
pub struct Offsets(Vec<Meeting>);

#[derive(Clone, Copy, Debug, Default)]
struct Meeting {
    decoded: usize,
    saved: usize,
}

impl Offsets {
    /// `None` unless the saved bytes are UTF-8.
    pub fn between(saved: &[u8], decoded: &str) -> Option<Offsets> {
        let saved = std::str::from_utf8(saved).ok()?;
        let (mut at, mut meetings) = (Meeting::default(), Vec::new());
        while let Some(next) = decoded[at.decoded..].chars().next() {
            let rest = &saved[at.saved..];
            if rest.starts_with(next) {
                at = Meeting { decoded: at.decoded + next.len_utf8(), saved: at.saved + next.len_utf8() };
                continue;
            }
            let piece = changed_piece(rest)?;
            let became = text::decode(piece.as_bytes()).ok()?;
            if !decoded[at.decoded..].starts_with(&became) {
                return None;
            }
            at = Meeting { decoded: at.decoded + became.len(), saved: at.saved + piece.len() };
            meetings.push(at);
        }
        Some(Offsets(meetings))
    }

    pub fn to_saved(&self, offset: usize) -> usize {
        let passed = self.0.partition_point(|meeting| meeting.decoded <= offset);
        let last = self.0[..passed].last().copied().unwrap_or_default();
        last.saved + (offset - last.decoded)
    }

    pub fn to_decoded(&self, offset: usize) -> usize {
        let passed = self.0.partition_point(|meeting| meeting.saved <= offset);
        let last = self.0[..passed].last().copied().unwrap_or_default();
        let limit = self.0.get(passed).map_or(usize::MAX, |next| next.decoded);
        (last.decoded + (offset - last.saved)).min(limit)
    }
}

/// The start of a text that decoding changes: a line end, a byte order mark, or a letter with its accents.
fn changed_piece(text: &str) -> Option<&str> {
    let first = text.chars().next()?;
    let length = match first {
        '\r' => {
            let returns = text.len() - text.trim_start_matches('\r').len();
            returns + usize::from(text[returns..].starts_with('\n'))
        }
        '\u{FEFF}' => first.len_utf8(),
        _ => {
            let next_plain = text.char_indices().skip(1).find(|(_, c)| c.is_ascii());
            next_plain.map_or(text.len(), |(at, _)| at)
        }
    };
    Some(&text[..length])
}
