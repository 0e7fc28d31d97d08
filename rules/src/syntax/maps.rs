//! `levels`: a file of them, or how the maps of such files become levels.

use super::ast::*;
use super::block::entries;
use super::expr::{expr, pair, preset, stack};
use super::token::*;
use nom::Parser;
use nom::branch::alt;
use nom::multi::separated_list1;
use nom::sequence::preceded;

/// levels = text | entries(line)
pub fn levels(input: Input) -> Parsed<Decl> {
    if !blank(input).starts_with('{') {
        return quoted.map(Decl::Levels).parse(input);
    }
    let wanted = "`size`, `rule`, or a line such as `3 = Wall`";
    let (rest, lines) = entries(input, wanted, |input| spanned(line)(input))?;
    Ok((rest, Decl::Maps(Maps { lines })))
}

/// line = preset | "size" pair | "rule" text { "," text } | ( letter | expr ) "=" expr
fn line(input: Input) -> Parsed<MapsLine> {
    alt((
        preset.map(MapsLine::Value),
        preceded(keyword("size"), pair).map(|(width, height)| MapsLine::Size(width, height)),
        preceded(keyword("rule"), separated_list1(joint(","), quoted)).map(MapsLine::Rule),
        (letter, stack).map(|(letter, cells)| MapsLine::Letter(Legend { letter, cells })),
        (expr, stack).map(|(numbers, cell)| MapsLine::Numbers(numbers, cell)),
    ))
    .parse(input)
}
