//! Sounds and their steps.

use crate::check::eval::Evaluator;
use crate::check::music::instruments::{hertz, melody, wave};
use crate::check::value::Checked;
use crate::program::*;
use crate::syntax::ast;

/// In order of [`SoundId`].
pub fn sounds(eval: &mut Evaluator) -> Vec<Sound> {
    eval.names.sounds.iter().map(|decl| sound(eval, decl)).collect()
}

fn sound(eval: &mut Evaluator, decl: &ast::Sound) -> Sound {
    let priority = decl.priority.as_ref().and_then(|priority| eval.constant_in(priority, 0..=255).ok());
    let steps = decl.tones.iter().flat_map(|step| tones(eval, step).unwrap_or_default()).collect();
    let is_whole = eval.names.get(&decl.name.text).is_some_and(|global| global.declaration.whole);
    if decl.tones.is_empty() && is_whole {
        eval.report.error(decl.name.span, "this sound has no steps", "add one such as `pulse 440 for 100`");
    }
    Sound { name: decl.name.text.clone(), span: decl.name.span, priority: priority.unwrap_or(1) as u8, steps }
}

/// A step with several notes gives each of their signs its length.
fn tones(eval: &mut Evaluator, tone: &ast::Tone) -> Checked<Vec<Tone>> {
    let (wave, span) = (wave(eval, &tone.wave)?, tone.span);
    let notes = match (&tone.from, &tone.to) {
        (Some(ast::Pitch::Notes(text)), None) => melody(eval, text)?,
        (from, _) => vec![(from.as_ref().map(|pitch| hertz(eval, pitch)).transpose()?, 1)],
    };
    let to_hz = tone.to.as_ref().map(|pitch| hertz(eval, pitch)).transpose()?;
    let ms = tone.ms.as_ref().map_or(Ok(0), |ms| eval.constant_in(ms, 1..=60_000))?;
    let tones = notes.into_iter().map(|(hz, signs)| {
        let (wave, from_hz) = hz.map_or((Wave::Rest, 0), |hz| (wave, hz));
        Tone { wave, from_hz, to_hz: to_hz.unwrap_or(from_hz), ms: ms.saturating_mul(signs), span }
    });
    Ok(tones.collect())
}
