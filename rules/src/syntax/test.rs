//! A rule test, line by line.

use super::ast::*;
use super::block::entries;
use super::expr::{legend, preset, required};
use super::music::after_music;
use super::picture::strip;
use super::rule::action;
use super::token::*;
use crate::Span;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek};
use nom::sequence::preceded;

/// test = text entries( strip | test line )
pub fn test(input: Input) -> Parsed<Test> {
    let (rest, name) = quoted(input)?;
    let (rest, lines) =
        entries(rest, "a picture, `moves`, `ticks`, `expect` or `variable = value`", |input| {
            alt((pictures_and_arrows, spanned(test_line).map(|line| vec![line]))).parse(input)
        })?;
    Ok((rest, Test { name, lines: lines.into_iter().flatten().collect() }))
}

fn pictures_and_arrows(input: Input) -> Parsed<Vec<(TestLine, Span)>> {
    let (rest, strip) = strip(input)?;
    let mut lines = Vec::new();
    for (arrow, picture) in strip {
        if let Some(arrow) = arrow {
            let span = arrow.span;
            lines.push((TestLine::Arrow(arrow), span));
        }
        let span = picture[0].span;
        lines.push((TestLine::Picture(picture), span));
    }
    Ok((rest, lines))
}

fn test_line(input: Input) -> Parsed<TestLine> {
    let after = |word| preceded(keyword(word), required);
    alt((
        preset.map(TestLine::Set),
        (after("level"), opt(after("difficulty")))
            .map(|(level, difficulty)| TestLine::Level { level, difficulty }),
        after("ticks").map(TestLine::Ticks),
        preceded(keyword("moves"), quoted).map(TestLine::Moves),
        preceded(keyword("legend"), legend).map(TestLine::Legend),
        (keyword("power"), keyword("on")).map(|_| TestLine::PowerOn),
        (keyword("follow"), keyword("requests")).map(|_| TestLine::FollowRequests),
        after("show").map(TestLine::Show),
        after("seed").map(TestLine::Seed),
        (after("seeds"), opt(after("passing"))).map(|(count, passing)| TestLine::Seeds { count, passing }),
        preceded(keyword("expect"), expectation),
    ))
    .parse(input)
}

/// expectation = "silence" | ["no"] "sound" expr | "music" expr | "play" | "resume" | "show" expr
///     | "screen" name | "no" "screen" | ["no"] "text" text | expr
fn expectation(input: Input) -> Parsed<TestLine> {
    if let Some(rest) = after_music(input) {
        return required.map(TestLine::ExpectMusic).parse(rest);
    }
    let request = peek(alt((keyword("play"), keyword("resume"), keyword("show"))));
    alt((
        keyword("silence").map(|()| TestLine::ExpectSilence),
        (opt(keyword("no")), keyword("sound"), required)
            .map(|(no, (), sound)| TestLine::ExpectSound(sound, no.is_none())),
        preceded((keyword("screen"), peek(name)), required)
            .map(|screen| TestLine::ExpectScreen(Some(screen))),
        (keyword("no"), keyword("screen"), peek(line_end)).map(|_| TestLine::ExpectScreen(None)),
        (opt(keyword("no")), keyword("text"), text)
            .map(|(no, (), words)| TestLine::ExpectText(words, no.is_none())),
        preceded(request, action).map(TestLine::ExpectRequest),
        required.map(TestLine::Expect),
    ))
    .parse(input)
}
