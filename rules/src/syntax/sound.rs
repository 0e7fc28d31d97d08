//! A sound and its steps.

use super::ast::*;
use super::block::entries;
use super::expr::{expr, required};
use super::token::*;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cond, not, opt, value};
use nom::sequence::preceded;

/// sound = name [ "priority" expr ] entries( stage | step )
pub fn sound(input: Input) -> Parsed<Sound> {
    enum Line {
        Stage(Stage),
        Step(Box<Tone>),
    }
    fn line(input: Input) -> Parsed<Line> {
        alt((stage.map(Line::Stage), step.map(|tone| Line::Step(Box::new(tone))))).parse(input)
    }
    let (rest, (name, priority)) = (new_name, opt(preceded(keyword("priority"), required))).parse(input)?;
    let (rest, lines) = entries(rest, "a step such as `pulse 440 for 100`", line)?;
    let mut sound = Sound { name, priority, tones: Vec::new(), stages: Vec::new() };
    for line in lines {
        match line {
            Line::Stage(stage) => sound.stages.push(stage),
            Line::Step(tone) => sound.tones.push(*tone),
        }
    }
    Ok((rest, sound))
}

/// step = ( "rest" | wave pitch [ "to" pitch ] ) "for" expr
fn step(input: Input) -> Parsed<Tone> {
    let (rest, wave) = word(input)?;
    let (rest, from) = cond(wave.text != "rest", pitch).parse(rest)?;
    let (rest, to) = opt(preceded(keyword("to"), pitch)).parse(rest)?;
    let (rest, ms) = preceded(expect("`for` and a length", keyword("for")), required).parse(rest)?;
    Ok((rest, Tone { span: wave.span.to(ms.span), wave, from, to, ms: Some(ms) }))
}

/// tone = wave [ pitch [ "to" pitch ] ] [ "for" expr ]
pub fn tone(input: Input) -> Parsed<Tone> {
    let first = preceded(not(keyword("for")), alt((text.map(Pitch::Notes), expr.map(Pitch::Hertz))));
    let pitches = opt((first, opt(preceded(keyword("to"), pitch))));
    let (rest, ((wave, pitches, ms), span)) =
        spanned((word, pitches, opt(preceded(keyword("for"), required))))(input)?;
    let (from, to) = pitches.unzip();
    Ok((rest, Tone { wave, from, to: to.flatten(), ms, span }))
}

/// pitch = text | expr
fn pitch(input: Input) -> Parsed<Pitch> {
    alt((text.map(Pitch::Notes), required.map(Pitch::Hertz))).parse(input)
}

/// stage = ( "attack" | "decay" | "sustain" | "release" ) expr
pub fn stage(input: Input) -> Parsed<Stage> {
    let kind = alt((
        value(StageKind::Attack, keyword("attack")),
        value(StageKind::Decay, keyword("decay")),
        value(StageKind::Sustain, keyword("sustain")),
        value(StageKind::Release, keyword("release")),
    ));
    spanned((kind, required)).map(|((kind, value), span)| Stage { kind, value, span }).parse(input)
}
