//! Rows between bars: maps, art, and the before and after of a test.

use super::ast::{Picture, Word};
use super::token::*;
use crate::Diagnostic;
use nom::Input as _;

/// Pictures side by side, each with the arrow that stands before it, if any.
pub type Strip = Vec<(Option<Word>, Picture)>;

/// strip = row { line break row }, with as many pictures in each row
pub fn strip(input: Input) -> Parsed<Strip> {
    let (mut input, first) = row(input)?;
    let mut strip: Strip = first.into_iter().map(|(arrow, row)| (arrow, vec![row])).collect();
    // A blank line ends a strip, so that a test can hold one picture under another.
    while let Some(next) = blank(input).strip_prefix('\n').map(|_| blank(blank(input).take_from(1))) {
        if !next.starts_with('|') {
            break;
        }
        let (rest, (parts, span)) = spanned(row)(next)?;
        if parts.len() != strip.len() {
            let message = format!(
                "rows differ in their number of pictures: {} here, {} in the first",
                parts.len(),
                strip.len()
            );
            return fail(Diagnostic::error(span, message).hint("give each picture a `|` on both sides"));
        }
        for ((arrow, picture), (new_arrow, row)) in strip.iter_mut().zip(parts) {
            if let (Some(_), Some(second)) = (&arrow, &new_arrow) {
                let error =
                    Diagnostic::error(second.span, "these pictures already have an arrow between them");
                return fail(error.hint("write the arrow on one row only"));
            }
            *arrow = arrow.take().or(new_arrow);
            picture.push(row);
        }
        input = rest;
    }
    Ok((input, strip))
}

/// row = [ arrow ] "|" letters "|" { [ arrow ] "|" letters "|" }
fn row(mut input: Input) -> Parsed<Vec<(Option<Word>, Word)>> {
    let mut parts = Vec::new();
    loop {
        let (rest, arrow) = arrow(input).map_or((input, None), |(rest, arrow)| (rest, Some(arrow)));
        if !blank(rest).starts_with('|') {
            return match arrow {
                Some(_) => fail(unexpected(rest, "a picture between `|` and `|`")),
                None if parts.is_empty() => mismatch(),
                None => Ok((input, parts)),
            };
        }
        let (rest, letters) = between('|', rest)?;
        parts.push((arrow, letters));
        input = rest;
    }
}

/// arrow = "->" | "-" moves "->"
fn arrow(input: Input) -> Parsed<Word> {
    let input = blank(input);
    let line = input.split(['\n', '|']).next().unwrap_or("");
    let Some(end) = line.find("->").filter(|_| line.starts_with('-')) else { return mismatch() };
    let start = end.min(1);
    let span = span_between(input.take_from(start), input.take_from(end));
    Ok((input.take_from(end + 2), Word { text: line[start..end].to_string(), span }))
}

/// A strip with no arrows.
pub fn pictures(input: Input) -> Parsed<Vec<Picture>> {
    let (rest, strip) = strip(input)?;
    if let Some(arrow) = strip.iter().find_map(|(arrow, _)| arrow.as_ref()) {
        return fail(Diagnostic::error(arrow.span, "only a test has arrows").hint("remove the arrow"));
    }
    Ok((rest, strip.into_iter().map(|(_, picture)| picture).collect()))
}
