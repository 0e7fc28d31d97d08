//! Declarations of the picture and sound.

use super::ast::*;
use super::decl::{entries, new_name, quoted};
use super::expr::{expr, required};
use super::picture::pictures;
use super::rule::rules;
use super::token::*;
use crate::{Diagnostic, Span};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cond, opt};
use nom::sequence::preceded;

/// pair = expr "," expr
pub fn pair(input: Input) -> Parsed<(Expr, Expr)> {
    (required, preceded(expect("`,`", symbol(",")), required)).parse(input)
}

/// line = text [ expr ]
fn line(input: Input) -> Parsed<Line> {
    (quoted, opt(expr)).map(|(text, colour)| Line { text, colour }).parse(input)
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
        "status" => line.map(Setting::Status).parse(rest),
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

/// tile = expr ( "like" expr [ "colour" expr ] | "from" text "at" pair [ "frames" expr ] | entries(pictures) )
pub fn tile(input: Input) -> Parsed<Tile> {
    let after = |word| preceded(keyword(word), required);
    let like = (after("like"), opt(after("colour"))).map(|(cells, colour)| Art::Like { cells, colour });
    let sheet = (keyword("from"), quoted, expect("`at`", keyword("at")), pair, opt(after("frames")))
        .map(|(_, file, _, (column, row), frames)| Art::Sheet { file, column, row, frames });
    let frames = (|input| braces(input, None, "a row of pixels between `|` and `|`", pictures))
        .map(|strips| Art::Frames(strips.into_iter().flatten().collect()));
    let art = expect("`{`, `like` or `from`", alt((like, sheet, frames)));
    (required, art).map(|(cells, art)| Tile { cells, art }).parse(input)
}

/// sound = name [ "priority" expr ] entries(tone)
pub fn sound(input: Input) -> Parsed<Sound> {
    let tones = |input| entries(input, "a step such as `pulse 440 for 100`", tone);
    (new_name, opt(preceded(keyword("priority"), required)), tones)
        .map(|(name, priority, tones)| Sound { name, priority, tones })
        .parse(input)
}

/// tone = ( "rest" | wave expr [ "to" expr ] ) "for" expr
fn tone(input: Input) -> Parsed<Tone> {
    let (rest, wave) = word(input)?;
    let (rest, from) = cond(wave.text != "rest", required).parse(rest)?;
    let (rest, to) = opt(preceded(keyword("to"), required)).parse(rest)?;
    let (rest, ms) = preceded(expect("`for` and a length", keyword("for")), required).parse(rest)?;
    Ok((rest, Tone { wave, from, to, ms }))
}

/// screen = name entries( "row" expr ( "tiles" text | line ) | "tick" rules )
pub fn screen(input: Input) -> Parsed<Screen> {
    enum Part {
        Row(Box<(Expr, Row)>),
        Tick(Vec<Rule>),
    }
    fn part(input: Input) -> Parsed<Part> {
        let content = alt((preceded(keyword("tiles"), quoted).map(Row::Tiles), line.map(Row::Text)));
        let row = preceded(keyword("row"), (required, content)).map(|row| Part::Row(Box::new(row)));
        alt((row, preceded(keyword("tick"), rules).map(Part::Tick))).parse(input)
    }
    let (rest, name) = new_name(input)?;
    let (rest, parts) = entries(rest, "`row` or `tick`", part)?;
    let mut screen = Screen { name, rows: Vec::new(), tick: None };
    for part in parts {
        match part {
            Part::Row(row) => screen.rows.push(*row),
            Part::Tick(rules) => screen.tick.get_or_insert_default().extend(rules),
        }
    }
    Ok((rest, screen))
}
