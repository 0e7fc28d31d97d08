//! How a picture of tiles is laid out.

use super::ast::*;
use super::block::entries;
use super::expr::{equals, required};
use super::token::*;
use nom::Parser;
use nom::branch::alt;
use nom::sequence::preceded;

/// sheet = text entries(line)
pub fn sheet(input: Input) -> Parsed<Sheet> {
    let wanted = "`zoom`, `half_width`, `margin`, `gap`, `transparent`, `colour` or `use`";
    let lines = |input| entries(input, wanted, |input| spanned(line)(input));
    (quoted, lines).map(|(file, lines)| Sheet { file, lines }).parse(input)
}

/// line = ( "zoom" | "margin" | "gap" ) expr | "half_width" | "transparent" text | "colour" text "=" expr
///      | "use" text "if" expr
fn line(input: Input) -> Parsed<SheetLine> {
    alt((
        preceded(keyword("zoom"), required).map(SheetLine::Zoom),
        preceded(keyword("margin"), required).map(SheetLine::Margin),
        preceded(keyword("gap"), required).map(SheetLine::Gap),
        keyword("half_width").map(|()| SheetLine::HalfWidth),
        preceded(keyword("transparent"), quoted).map(SheetLine::Transparent),
        preceded(keyword("colour"), (quoted, equals)).map(|(rgb, colour)| SheetLine::Colour(rgb, colour)),
        (keyword("use"), quoted, expect("`if`", keyword("if")), required)
            .map(|((), file, (), condition)| SheetLine::Use(file, condition)),
    ))
    .parse(input)
}
