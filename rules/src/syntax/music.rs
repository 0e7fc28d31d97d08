//! Tunes, instruments and patterns. Notes stand in texts, where `#` is a sharp; the checker reads those.

use super::ast::*;
use super::block::entries;
use super::expr::required;
use super::sound::{stage, tone};
use super::token::*;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, peek, value};
use nom::multi::{many0, separated_list1};
use nom::sequence::preceded;

/// instrument = name entries(instrument line)
pub fn instrument(input: Input) -> Parsed<Music> {
    let wanted = "a wave such as `pulse`, or a line such as `decay 200`";
    let lines = |input| entries(input, wanted, |input| spanned(instrument_line)(input));
    (new_name, lines).map(|(name, lines)| Music { name, kind: MusicKind::Instrument(lines) }).parse(input)
}

/// instrument line = "width" expr [ "to" expr "for" expr ] | "arpeggio" expr { "," expr } [ "for" expr ]
///     | "vibrato" expr [ "rate" expr ] [ "after" expr ] | stage | tone
fn instrument_line(input: Input) -> Parsed<InstrumentLine> {
    let length = || preceded(keyword("for"), required);
    let sweep = (preceded(keyword("to"), required), expect("`for` and a length", length()));
    let (rate, after) = (preceded(keyword("rate"), required), preceded(keyword("after"), required));
    alt((
        preceded(keyword("width"), (required, opt(sweep)))
            .map(|(width, sweep)| InstrumentLine::Width(width, sweep)),
        preceded(keyword("arpeggio"), (separated_list1(joint(","), required), opt(length())))
            .map(|(steps, ms)| InstrumentLine::Arpeggio(steps, ms)),
        preceded(keyword("vibrato"), (required, opt(rate), opt(after)))
            .map(|(cents, rate, after)| InstrumentLine::Vibrato { cents, rate, after }),
        stage.map(InstrumentLine::Stage),
        tone.map(InstrumentLine::Step),
    ))
    .parse(input)
}

/// pattern = name entries(voice line)
pub fn pattern(input: Input) -> Parsed<Music> {
    (new_name, voice_lines).map(|(name, lines)| Music { name, kind: MusicKind::Pattern(lines) }).parse(input)
}

/// tune = name ( "from" text { "song" expr | lend } | entries(tune line) )
pub fn tune(input: Input) -> Parsed<Music> {
    let (rest, name) = new_name(input)?;
    let (rest, file) = opt(preceded(keyword("from"), quoted)).parse(rest)?;
    let (rest, lines) = if file.is_some() {
        let song = preceded(keyword("song"), required).map(TuneLine::Song);
        many0(spanned(alt((song, lend)))).parse(rest)?
    } else {
        entries(rest, "`voice`, `tempo`, `beats`, `once` or `lend`", |input| spanned(tune_line)(input))?
    };
    Ok((rest, Music { name, kind: MusicKind::Tune(file, lines) }))
}

/// tune line = ( "tempo" | "beats" ) expr | "once" | lend | "voice" [ name ] entries(voice line)
fn tune_line(input: Input) -> Parsed<TuneLine> {
    alt((
        preceded(keyword("tempo"), required).map(TuneLine::Tempo),
        preceded(keyword("beats"), required).map(TuneLine::Beats),
        keyword("once").map(|()| TuneLine::Once),
        lend,
        preceded(keyword("voice"), (opt(name), voice_lines))
            .map(|(instrument, lines)| TuneLine::Voice(instrument, lines)),
    ))
    .parse(input)
}

/// lend = "lend" ( "none" | expr )
fn lend(input: Input) -> Parsed<TuneLine> {
    let voice = alt((keyword("none").map(|()| None), required.map(Some)));
    preceded(keyword("lend"), voice).map(TuneLine::Lend).parse(input)
}

fn voice_lines(input: Input) -> Parsed<Vec<VoiceLine>> {
    entries(input, "notes in double quotes, or the name of a pattern", voice_line)
}

/// voice line = "loop" | [ name ] ( text | name ) { ( "up" | "down" | "times" ) expr }
fn voice_line(input: Input) -> Parsed<VoiceLine> {
    if let Ok((rest, ((), span))) = spanned(keyword("loop"))(input) {
        return Ok((rest, VoiceLine::Loop(span)));
    }
    let passage = || alt((text.map(Passage::Notes), name.map(Passage::Named)));
    let instrument = (name, not(manner), peek(passage())).map(|(name, (), _)| name);
    (opt(instrument), passage(), many0((manner, required)))
        .map(|(instrument, passage, manners)| VoiceLine::Play(instrument, passage, manners))
        .parse(input)
}

fn manner(input: Input) -> Parsed<Manner> {
    let (up, down) = (value(Manner::Up, keyword("up")), value(Manner::Down, keyword("down")));
    alt((up, down, value(Manner::Times, keyword("times")))).parse(input)
}

/// What follows `music`, which is a word of the language only before the name of a tune, or `if`.
pub fn after_music(input: Input) -> Option<Input> {
    let (rest, ()) = keyword("music")(input).ok()?;
    let names_a_tune = name(rest).is_ok_and(|(_, next)| next.text != "in" && next.text != "on");
    (names_a_tune || keyword("if")(rest).is_ok()).then_some(rest)
}
