//! Builds a game for a command, and says how to split a set of caves that is too large for one program.

use super::arguments::GameArguments;
use super::terminal;
use rockfall::codegen::Build;
use rockfall::rules::program::Level;
use rockfall::{Error, Game};

/// Each range takes a few trial builds, so only this many are looked for.
const RANGES: usize = 3;

impl GameArguments {
    /// Builds a game that these arguments gave, and prints the warnings that are left.
    pub fn build(&self, game: &mut Game) -> Result<Build, Error> {
        let build = game.build().map_err(|error| self.with_ranges(error, game))?;
        game.warnings.extend(game.left_out(&build));
        terminal::warn(game);
        Ok(build)
    }

    fn with_ranges(&self, mut error: Error, game: &Game) -> Error {
        // Only a fault of the whole game, which has no place in a source, can be one of size.
        let levels = &game.program.levels;
        if self.levels.is_none() || levels.len() < 2 || error.diagnostics.iter().any(|it| it.span.is_some()) {
            return error;
        }
        let Some((parts, rest)) = split(game).filter(|(parts, _)| parts.len() > 1) else { return error };
        let range =
            |part: &Levels| format!("`--caves {}-{}`", part[0][0].number, part[part.len() - 1][0].number);
        let ranges = parts.iter().map(range).collect::<Vec<_>>().join(", ");
        let more =
            rest.first().map_or(String::new(), |next| format!(", and so on from cave {}", next[0].number));
        let advice =
            Error::message(format!("only the first {} of the {} caves fit", parts[0].len(), levels.len()));
        error.diagnostics.extend(advice.hint(format!("build them in parts: {ranges}{more}")).diagnostics);
        error
    }
}

type Levels<'a> = &'a [Vec<Level>];

/// The first few runs of levels that each fit, and the rest; or nothing, if a level does not fit even alone.
fn split(game: &Game) -> Option<(Vec<Levels<'_>>, Levels<'_>)> {
    let (mut rest, mut parts) = (&game.program.levels[..], Vec::<Levels>::new());
    while !rest.is_empty() && parts.len() < RANGES {
        // The caves of a set are much alike, so the last run is a good guess at the next.
        let first = game.program.levels.len() - rest.len();
        let count = game.levels_that_fit(first, parts.last().map(|last| last.len()));
        parts.push(rest.split_off(..count).filter(|part| !part.is_empty())?);
    }
    Some((parts, rest))
}
