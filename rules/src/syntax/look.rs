//! `display` and tiles.

use super::ast::*;
use super::block::{Lines, entries};
use super::expr::{expr, pair, required};
use super::picture::pictures;
use super::token::*;
use crate::{Diagnostic, Span};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

/// line = text colour
pub fn line(input: Input) -> Parsed<Line> {
    (quoted, colour).map(|(text, colour)| Line { text, colour }).parse(input)
}

/// colour = [ expr ], but an `if` with no `then` begins the row's condition
pub fn colour(input: Input) -> Parsed<Option<Expr>> {
    match (keyword("if"), expr).parse(input) {
        Ok((rest, _)) if keyword("then")(blank_lines(rest)).is_err() => Ok((input, None)),
        _ => opt(expr).parse(input),
    }
}

/// status = entries(row) | line [ "if" expr ]
fn status(input: Input) -> Parsed<Vec<Row>> {
    if blank(input).starts_with('{') {
        return entries(input, "`row`", super::screen::row);
    }
    let (rest, (line, condition)) = (line, opt(preceded(keyword("if"), required))).parse(input)?;
    let row = Expr { kind: ExprKind::Number(0), span: line.text.span, depth: 1 };
    let position = Position { row, from: None, to: None };
    Ok((rest, vec![Row { position, content: Content::Text(line), condition }]))
}

/// display = entries(setting)
pub fn display(input: Input) -> Parsed<Vec<(Setting, Span)>> {
    entries(input, "a setting such as `tiles 16`", |input| spanned(setting)(input))
}

fn setting(input: Input) -> Parsed<Setting> {
    const SETTINGS: [&str; 11] = [
        "tiles",
        "multicolour",
        "hires",
        "background",
        "border",
        "shared",
        "ink",
        "follow",
        "rate",
        "status",
        "pause",
    ];
    let (rest, first) = word(input)?;
    match first.text.as_str() {
        "tiles" => required.map(Setting::Tiles).parse(rest),
        "multicolour" => Ok((rest, Setting::Multicolour(true))),
        "hires" => Ok((rest, Setting::Multicolour(false))),
        "background" => required.map(Setting::Background).parse(rest),
        "border" => required.map(Setting::Border).parse(rest),
        "shared" => pair.map(|(a, b)| Setting::Shared(a, b)).parse(rest),
        "ink" => required.map(Setting::Ink).parse(rest),
        "follow" => required.map(Setting::Follow).parse(rest),
        "rate" => required.map(Setting::Rate).parse(rest),
        "status" => status.map(Setting::Status).parse(rest),
        "pause" => line.map(Setting::Pause).parse(rest),
        other => {
            let hint = match crate::diagnostic::nearest(other, SETTINGS) {
                Some(known) => format!("did you mean `{known}`?"),
                None => format!("the settings are {}", SETTINGS.join(", ")),
            };
            fail(Diagnostic::error(first.span, format!("`display` has no setting `{other}`")).hint(hint))
        }
    }
}

/// tile = expr [ "joins" expr [ "along" expr ] ] [ "if" expr ] art
/// art = "like" expr [ "colour" expr ] | "from" text "at" expr [ "," expr ] [ "frames" expr ] | entries(pictures)
pub fn tile(input: Input) -> Parsed<Tile> {
    let after = |word| preceded(keyword(word), required);
    let like = (after("like"), opt(after("colour"))).map(|(cells, colour)| Art::Like { cells, colour });
    let place = (required, opt(preceded(symbol(","), required)));
    let sheet = (keyword("from"), quoted, expect("`at`", keyword("at")), place, opt(after("frames")))
        .map(|(_, file, _, (column, row), frames)| Art::Sheet { file, column, row, frames });
    let frames = (|input| Lines::new(None, "a row of pixels between `|` and `|`").braces(input, pictures))
        .map(|strips| Art::Frames(strips.into_iter().flatten().collect()));
    let art = expect("`{`, `like` or `from`", alt((like, sheet, frames)));
    let joins = (after("joins"), opt(after("along"))).map(|(cells, sides)| Joins { cells, sides });
    (required, opt(joins), opt(after("if")), art)
        .map(|(cells, joins, condition, art)| Tile { cells, joins, condition, art })
        .parse(input)
}
