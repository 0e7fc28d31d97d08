//! A sound and its steps.

use super::ast::*;
use super::block::entries;
use super::expr::required;
use super::token::*;
use nom::Parser;
use nom::combinator::{cond, opt};
use nom::sequence::preceded;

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
