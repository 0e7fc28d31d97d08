//! Builds a game for a command, and says how to split a set of caves that is too large for one program.

use super::arguments::GameArguments;
use super::terminal::{self, progress};
use rockfall::codegen::{self, Build};
use rockfall::rules::limits;
use rockfall::rules::program::Level;
use rockfall::{Error, Game};

impl GameArguments {
    /// Builds a game that these arguments gave, and prints the back end's warnings.
    pub fn build(&self, game: &mut Game) -> Result<Build, Error> {
        let build = game.build().map_err(|error| self.with_ranges(error, game))?;
        game.warnings.extend(codegen::shell::check(&game.program));
        terminal::warn(game);
        Ok(build)
    }

    fn with_ranges(&self, mut error: Error, game: &Game) -> Error {
        // Only a fault of the whole game, which has no place in a source, can be one of size.
        let levels = &game.program.levels;
        if self.levels.is_none() || levels.len() < 2 || error.diagnostics.iter().any(|it| it.span.is_some()) {
            return error;
        }
        let Some(parts) = split(game).filter(|parts| parts.len() > 1) else { return error };
        let range = |part: &&[Vec<Level>]| {
            format!("`--caves {}-{}`", part[0][0].number, part[part.len() - 1][0].number)
        };
        let ranges = parts.iter().map(range).collect::<Vec<_>>().join(", ");
        let advice =
            Error::message(format!("only the first {} of the {} caves fit", parts[0].len(), levels.len()));
        error.diagnostics.extend(advice.hint(format!("build them in parts: {ranges}")).diagnostics);
        error
    }
}

/// The levels in runs that each fit, unless one does not fit even alone.
fn split(game: &Game) -> Option<Vec<&[Vec<Level>]>> {
    let (mut rest, mut parts, mut trial) = (&game.program.levels[..], Vec::new(), game.clone());
    let bar = progress(rest.len(), "Finding what fits");
    while !rest.is_empty() {
        let mut fits = |&count: &usize| {
            trial.set_levels(rest[..count].to_vec());
            trial.build().is_ok()
        };
        // A trial takes as long as it is large, so small ones first narrow the search.
        let most = rest.len().min(limits::LEVELS);
        let mut doubling = (0..).map(|power| 1 << power).take_while(|count| *count <= most);
        let too_many = doubling.find(|count| !fits(count)).unwrap_or(most + 1);
        let least = too_many.next_power_of_two() / 2;
        let fit = least + Vec::from_iter(least + 1..too_many).partition_point(fits);
        parts.push(rest.split_off(..fit).filter(|part| !part.is_empty())?);
        bar.inc(fit as u64);
    }
    Some(parts)
}
