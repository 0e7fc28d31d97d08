//! Instruments, and what sound effects share with them: waves, notes and envelopes.

use super::notes::{self, Sign};
use super::once_each;
use crate::Span;
use crate::blueprint::{Envelope, Instrument, InstrumentStep, Note, Vibrato};
use crate::check::eval::Evaluator;
use crate::check::value::{Checked, Stop};
use crate::program::Wave;
use crate::syntax::ast::{self, ExprKind, InstrumentLine, StageKind, Word};
use std::ops::RangeInclusive;

const STEP_MS: u32 = 20;
const VIBRATO_HZ: u32 = 6;
const LONGEST_MS: u32 = 2500;

pub fn instrument(
    eval: &mut Evaluator,
    name: &Word,
    lines: &[(InstrumentLine, Span)],
) -> Checked<Instrument> {
    let stages = lines.iter().filter_map(|(line, _)| match line {
        InstrumentLine::Stage(stage) => Some(stage),
        _ => None,
    });
    let mut instrument = Instrument {
        span: name.span,
        steps: Vec::new(),
        envelope: envelope(eval, &Vec::from_iter(stages))?,
        widths: [128; 2],
        sweep_ms: 0,
        arpeggio: vec![0],
        arpeggio_ms: STEP_MS,
        vibrato: None,
    };
    let settings = lines.iter().filter_map(|(line, span)| match line {
        InstrumentLine::Width(..) => Some(("`width`", *span)),
        InstrumentLine::Arpeggio(..) => Some(("`arpeggio`", *span)),
        InstrumentLine::Vibrato { .. } => Some(("`vibrato`", *span)),
        InstrumentLine::Step(_) | InstrumentLine::Stage(_) => None,
    });
    once_each(eval, settings);
    let results: Vec<_> = lines.iter().map(|(line, _)| add_line(eval, line, &mut instrument)).collect();
    results.into_iter().collect::<Checked<()>>()?;
    if instrument.steps.is_empty() {
        let hint = "add a line that says `triangle`, `saw`, `pulse` or `noise`";
        return eval.error(name.span, "this instrument has no wave", hint);
    }
    Ok(instrument)
}

fn add_line(eval: &mut Evaluator, line: &InstrumentLine, instrument: &mut Instrument) -> Checked<()> {
    match line {
        InstrumentLine::Step(tone) => instrument.steps.push(step(eval, tone)?),
        InstrumentLine::Stage(_) => {}
        InstrumentLine::Width(width, sweep) => {
            instrument.widths = [share(eval, width, 2..=254)?; 2];
            if let Some((to, ms)) = sweep {
                instrument.widths[1] = share(eval, to, 2..=254)?;
                instrument.sweep_ms = eval.constant_in(ms, STEP_MS..=2 * LONGEST_MS)?;
            }
        }
        InstrumentLine::Arpeggio(steps, ms) => {
            let steps = steps.iter().map(|step| eval.constant_in(step, 0..=48).map(|step| step as u8));
            instrument.arpeggio = steps.collect::<Checked<_>>()?;
            instrument.arpeggio_ms = optional(eval, ms, 1..=LONGEST_MS, STEP_MS)?;
        }
        InstrumentLine::Vibrato { cents, rate, after } => {
            instrument.vibrato = Some(Vibrato {
                cents: eval.constant_in(cents, 1..=100)?,
                hz: optional(eval, rate, 1..=12, VIBRATO_HZ)?,
                after_ms: optional(eval, after, 0..=LONGEST_MS, 0)?,
            });
        }
    }
    Ok(())
}

fn optional(
    eval: &mut Evaluator,
    expr: &Option<ast::Expr>,
    range: RangeInclusive<u32>,
    default: u32,
) -> Checked<u32> {
    expr.as_ref().map_or(Ok(default), |expr| eval.constant_in(expr, range))
}

fn step(eval: &mut Evaluator, tone: &ast::Tone) -> Checked<InstrumentStep> {
    let wave = wave(eval, &tone.wave)?;
    if wave == Wave::Rest {
        return eval.error(tone.wave.span, "an instrument cannot rest", "write `.` among the notes");
    }
    let mut nearest_note = |pitch: &ast::Pitch| {
        let off = |hz: u32, note: u8| (f64::from(hz) / Note::hertz(note)).ln().abs();
        let notes = 0..=notes::HIGHEST as u8;
        hertz(eval, pitch).map(|hz| notes.min_by(|a, b| off(hz, *a).total_cmp(&off(hz, *b))).unwrap_or(0))
    };
    let from = tone.from.as_ref().map(&mut nearest_note).transpose()?;
    let to = tone.to.as_ref().map(&mut nearest_note).transpose()?;
    let pitches = from.map(|from| [from, to.unwrap_or(from)]);
    if to.is_some() && tone.ms.is_none() {
        return eval.error(tone.span, "this slide has no length", "add one such as `for 80`");
    }
    Ok(InstrumentStep { wave, pitches, ms: optional(eval, &tone.ms, 1..=LONGEST_MS, STEP_MS)? })
}

pub fn wave(eval: &mut Evaluator, word: &Word) -> Checked<Wave> {
    match word.text.as_str() {
        "rest" => Ok(Wave::Rest),
        "triangle" => Ok(Wave::Triangle),
        "saw" => Ok(Wave::Saw),
        "pulse" => Ok(Wave::Pulse),
        "noise" => Ok(Wave::Noise),
        other => {
            let hint = "write triangle, saw, pulse, noise or rest";
            eval.error(word.span, format!("there is no wave `{other}`"), hint)
        }
    }
}

/// A pitch in hertz, or one note.
pub fn hertz(eval: &mut Evaluator, pitch: &ast::Pitch) -> Checked<u32> {
    match pitch {
        ast::Pitch::Hertz(expr) => eval.constant_in(expr, 1..=20_000),
        ast::Pitch::Notes(text) => match melody(eval, text)?[..] {
            [(Some(hz), 1)] => Ok(hz),
            _ => eval.error(text.span, "only one note can stand here", "write one such as \"C4\""),
        },
    }
}

/// The notes of an effect in hertz, or its rests, each with the number of signs that it lasts.
pub fn melody(eval: &mut Evaluator, text: &Word) -> Checked<Vec<(Option<u32>, u32)>> {
    let signs = notes::signs(text).map_err(|error| {
        eval.report.add(*error);
        Stop::Failed
    })?;
    let mut melody: Vec<(Option<u32>, u32)> = Vec::new();
    for (sign, span) in signs {
        match (sign, melody.last_mut()) {
            (Sign::Hold, Some((_, count))) => *count += 1,
            (Sign::Rest | Sign::Hold, _) => melody.push((None, 1)),
            (Sign::Pitches(pitches), _) if pitches.len() == 1 => {
                melody.push((Some(Note::hertz(pitches[0]).round() as u32), 1))
            }
            (Sign::Pitches(_) | Sign::Drum(_), _) => {
                let hint = "write one such as `C4` or `F#3`; only tunes have chords and drums";
                return eval.error(span, "this is not a single note", hint);
            }
        }
    }
    if melody.is_empty() {
        return eval.error(text.span, "this text has no notes", "write some, such as \"C4 E G\"");
    }
    Ok(melody)
}

/// With a decay and no sustain, a note dies away at that one pace, held or not.
pub fn envelope(eval: &mut Evaluator, stages: &[&ast::Stage]) -> Checked<Envelope> {
    let name = |kind| match kind {
        StageKind::Attack => "`attack`",
        StageKind::Decay => "`decay`",
        StageKind::Sustain => "`sustain`",
        StageKind::Release => "`release`",
    };
    once_each(eval, stages.iter().map(|stage| (name(stage.kind), stage.span)));
    let given = |kind| stages.iter().find(|stage| stage.kind == kind).map(|stage| &stage.value);
    let mut time = |kind, most| given(kind).map(|ms| eval.constant_in(ms, 0..=most)).transpose();
    let (attack, decay, release) =
        (time(StageKind::Attack, 8000), time(StageKind::Decay, 24_000), time(StageKind::Release, 24_000));
    let sustain = given(StageKind::Sustain).map(|level| share(eval, level, 0..=256)).transpose()?;
    let (attack_ms, decay_ms) = (attack?.unwrap_or(0), decay?.unwrap_or(0));
    let sustain = sustain.unwrap_or(if decay_ms == 0 { 256 } else { 0 });
    let release_ms = release?.unwrap_or(if sustain == 0 { decay_ms } else { 0 });
    Ok(Envelope { attack_ms, decay_ms, sustain, release_ms })
}

/// A percentage, in 256ths. A bare number is most likely meant on another scale.
fn share(eval: &mut Evaluator, expr: &ast::Expr, range: RangeInclusive<u32>) -> Checked<u32> {
    let [least, most] = [range.start(), range.end()].map(|end| (end * 100 + 128) / 256);
    let hint = format!("write one from {least}% to {most}%");
    let value = eval.constant_in(expr, 0..=u32::MAX)?;
    if matches!(expr.kind, ExprKind::Number(1..)) {
        return eval.error(expr.span, "this is not a percentage", hint);
    } else if !range.contains(&value) {
        return eval.error(expr.span, "this percentage is out of range", hint);
    }
    Ok(value)
}
