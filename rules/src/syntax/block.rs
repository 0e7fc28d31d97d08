//! Lines between braces. A faulty line is noted and passed over, so that the next can be read.

use super::recover;
use super::token::*;
use super::words::DECLARATIONS;
use crate::{Diagnostic, Span};
use nom::{Err, Input as _};

/// What a block is made of.
pub struct Lines<T> {
    /// What may end an item, as the end of the line does.
    pub separator: Option<&'static str>,
    /// An item, as a message names it.
    pub wanted: &'static str,
    /// What stands in the tree for a faulty line, if anything does.
    pub broken: fn(Span) -> Option<T>,
}

/// entries(item) = "{" { item ( ";" | line break ) } "}"
pub fn entries<'a, T>(
    input: Input<'a>,
    wanted: &'static str,
    item: fn(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    expect("`{`", |input| Lines::new(Some(";"), wanted).braces(input, item))(input)
}

impl<T> Lines<T> {
    pub fn new(separator: Option<&'static str>, wanted: &'static str) -> Self {
        Lines { separator, wanted, broken: |_| None }
    }

    /// braces(item) = "{" { item ( line break | separator ) } "}"
    pub fn braces<'a>(
        &self,
        input: Input<'a>,
        mut item: impl FnMut(Input<'a>) -> Parsed<'a, T>,
    ) -> Parsed<'a, Vec<T>> {
        let (inside, (_, open)) = spanned(symbol("{"))(input)?;
        let unclosed = || Diagnostic::error(open, "this `{` is never closed");
        nested(inside, false, |start| {
            let (mut input, mut items) = (start, Vec::new());
            loop {
                input = blank_lines(input);
                if let Ok((rest, ())) = symbol("}")(input) {
                    return Ok((rest, items));
                }
                if input.is_empty() {
                    return give_up(unclosed().hint("add a `}`"));
                }
                let error = match self.line(input, &mut item) {
                    Ok((rest, found)) => {
                        items.push(found);
                        input = rest;
                        continue;
                    }
                    Err(error) => error,
                };
                if let Some(next) = declaration_among(input, blank_lines(start).get_column()) {
                    let error = unclosed().related(next, "the next declaration begins here");
                    return give_up(
                        error.hint("add a `}` before that; the block that lacks it may be an inner one"),
                    );
                }
                let (rest, broken) = self.pass_over(input, error)?;
                items.extend(broken);
                input = rest;
            }
        })
    }

    fn line<'a>(&self, input: Input<'a>, item: impl FnMut(Input<'a>) -> Parsed<'a, T>) -> Parsed<'a, T> {
        let (rest, found) = expect(self.wanted, item)(input)?;
        if let Some(separator) = self.separator
            && let Ok((rest, ())) = symbol(separator)(rest)
        {
            return Ok((rest, found));
        }
        if blank(rest).starts_with('}') {
            return Ok((rest, found));
        }
        let (rest, ()) = line_end(rest)?;
        Ok((rest, found))
    }

    fn pass_over<'a>(&self, line: Input<'a>, error: Err<Error>) -> Parsed<'a, Option<T>> {
        let Err::Failure(Error::InLine(error)) = error else { return Err(error) };
        let fault = error.span.map_or(0, |span| span.start).saturating_sub(line.location_offset());
        let mut notes = line.extra.notes.borrow_mut();
        let length = recover::faulty_line(&line, line.get_column() - 1, fault);
        let Some(length) = length.filter(|_| notes.skipped.len() < crate::limits::DIAGNOSTICS) else {
            return give_up(*error);
        };
        let rest = line.take_from(length);
        let span = span_between(line, rest);
        let broken = (self.broken)(span);
        notes.skipped.push(Skipped { span, error: *error, marked: broken.is_some() });
        Ok((rest, broken))
    }
}

/// Among indented lines, a faulty one that starts as declarations do is one. This is its first word.
fn declaration_among(line: Input, first_column: usize) -> Option<Span> {
    let (_, first) = word(line).ok()?;
    let stands_out = first_column > 1 && line.get_column() == 1;
    (stands_out && DECLARATIONS.contains(&first.text.as_str())).then_some(first.span)
}
