//! Lays a game out with `fmt`, which must change no byte of its program, and nothing the second time.

use super::compile;
use rockfall_rules::{Blueprint, Sources};

/// The outer error is a difference; the inner one says that the game is too large for a C64.
pub fn agrees(source: &str) -> Result<Result<(), String>, String> {
    let tidy = |text: &str| {
        rockfall_ide::format("game.rules", text, &mut Sources::default())
            .map_err(|errors| format!("{errors:?}"))
    };
    let once = tidy(source)?;
    if tidy(&once)? != once {
        return Err(format!("laying it out again changes it:\n{once}"));
    }
    let prg = |text: &str| -> Result<Option<Vec<u8>>, String> {
        let (program, sources) = compile(text)?;
        let built =
            rockfall_codegen::build_blueprint(&Blueprint::new(program, &sources), &Default::default());
        Ok(built.ok().map(|build| build.image.prg))
    };
    match (prg(source)?, prg(&once)?) {
        (before, after) if before != after => {
            Err(format!("its program changes when it is laid out:\n{once}"))
        }
        (None, _) => Ok(Err("it does not build".into())),
        (Some(_), _) => Ok(Ok(())),
    }
}
