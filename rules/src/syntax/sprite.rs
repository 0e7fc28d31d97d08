//! `glide` and `sprite`.

use super::ast::*;
use super::block::Lines;
use super::expr::{pair, required};
use super::picture::pictures;
use super::token::*;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

/// glide = expr [ "over" expr ] [ "every" expr ]
pub fn glide(input: Input) -> Parsed<Glide> {
    let after = |word| opt(preceded(keyword(word), required));
    (required, after("over"), after("every"))
        .map(|(cells, over, every)| Glide { cells, over, every })
        .parse(input)
}

/// sprite = expr [ "going" expr ] [ "if" expr ] ( "like" expr [ "colour" expr ] | file | entries(pictures) )
pub fn sprite(input: Input) -> Parsed<Sprite> {
    let after = |word| preceded(keyword(word), required);
    let like = (after("like"), opt(after("colour"))).map(|(cells, colour)| SpriteArt::Like { cells, colour });
    let frames = (|input| Lines::new(None, "a row of pixels between `|` and `|`").braces(input, pictures))
        .map(|strips| SpriteArt::Frames(strips.into_iter().flatten().collect()));
    let art = expect("`{`, `going`, `if`, `like` or `from`", alt((like, file, frames)));
    (required, opt(after("going")), opt(after("if")), art)
        .map(|(cells, going, condition, art)| Sprite { cells, going, condition, art })
        .parse(input)
}

/// file = "from" text "at" expr [ "," expr ] [ "frames" expr ] [ "size" pair ]
fn file(input: Input) -> Parsed<SpriteArt> {
    let (rest, (_, file, _, first)) =
        (keyword("from"), quoted, expect("`at`", keyword("at")), required).parse(input)?;
    let (rest, row) = opt(preceded(joint(","), required)).parse(rest)?;
    let (rest, frames) = opt(preceded(keyword("frames"), required)).parse(rest)?;
    let (rest, size) = opt(preceded(keyword("size"), pair)).parse(rest)?;
    Ok((rest, SpriteArt::File(Box::new(SpriteFile { file, first, row, frames, size }))))
}
