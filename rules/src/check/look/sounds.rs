//! Sounds and their steps.

use crate::check::eval::Evaluator;
use crate::check::value::Checked;
use crate::program::*;
use crate::syntax::ast;

/// In order of [`SoundId`].
pub fn sounds(eval: &mut Evaluator) -> Vec<Sound> {
    eval.names.sounds.iter().map(|decl| sound(eval, decl)).collect()
}

fn sound(eval: &mut Evaluator, decl: &ast::Sound) -> Sound {
    let priority = decl.priority.as_ref().and_then(|priority| eval.constant_in(priority, 0..=255).ok());
    let steps = decl.tones.iter().filter_map(|step| tone(eval, step).ok()).collect();
    let is_whole = eval.names.get(&decl.name.text).is_some_and(|global| global.declaration.whole);
    if decl.tones.is_empty() && is_whole {
        eval.report.error(decl.name.span, "this sound has no steps", "add one such as `pulse 440 for 100`");
    }
    Sound { name: decl.name.text.clone(), span: decl.name.span, priority: priority.unwrap_or(1) as u8, steps }
}

fn tone(eval: &mut Evaluator, tone: &ast::Tone) -> Checked<Tone> {
    let wave = match tone.wave.text.as_str() {
        "rest" => Wave::Rest,
        "triangle" => Wave::Triangle,
        "saw" => Wave::Saw,
        "pulse" => Wave::Pulse,
        "noise" => Wave::Noise,
        other => {
            return eval.error(
                tone.wave.span,
                format!("there is no wave `{other}`"),
                "write triangle, saw, pulse, noise or rest",
            );
        }
    };
    let from_hz = tone.from.as_ref().map_or(Ok(0), |pitch| eval.constant_in(pitch, 1..=20_000))?;
    let to_hz = tone.to.as_ref().map_or(Ok(from_hz), |pitch| eval.constant_in(pitch, 1..=20_000))?;
    let ms = eval.constant_in(&tone.ms, 1..=60_000)?;
    Ok(Tone { wave, from_hz, to_hz, ms, span: tone.wave.span.to(tone.ms.span) })
}
