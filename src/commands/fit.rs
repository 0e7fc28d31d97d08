//! Builds a game for a command, and says how to split a set of caves that is too large for one program.

use super::arguments::GameArguments;
use super::terminal;
use rockfall::codegen::Build;
use rockfall::rules::program::Level;
use rockfall::{Error, Game};

/// Each range takes a few trial builds, so only this many are looked for.
const RANGES: usize = 3;
/// The first guess at how many caves fit.
const USUAL_SET: usize = 20;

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
    let (mut rest, mut parts, mut trial) = (&game.program.levels[..], Vec::<Levels>::new(), game.clone());
    while !rest.is_empty() && parts.len() < RANGES {
        // The caves of a set are much alike, so the last run is a good guess at the next.
        let count = largest(rest.len(), parts.last().map_or(USUAL_SET, |last| last.len()), |count| {
            trial.set_levels(rest[..count].to_vec());
            trial.build().is_ok()
        });
        parts.push(rest.split_off(..count).filter(|part| !part.is_empty())?);
    }
    Some((parts, rest))
}

/// The largest count up to `most` that fits, or 0. It steps out from a guess in doubling strides, then bisects.
fn largest(most: usize, guess: usize, mut fits: impl FnMut(usize) -> bool) -> usize {
    let (mut enough, mut too_many) = (0, most + 1);
    let (mut next, mut stride) = (guess.min(most), 1);
    while enough + 1 < too_many {
        let count = if (enough + 1..too_many).contains(&next) { next } else { enough.midpoint(too_many) };
        if fits(count) {
            (enough, next) = (count, count + stride);
        } else {
            (too_many, next) = (count, count.saturating_sub(stride));
        }
        stride = most.min(2 * stride);
    }
    enough
}

#[test]
fn the_search_finds_the_last_count_that_fits_from_any_guess() {
    for (most, guess) in (1..40).flat_map(|most| (1..45).map(move |guess| (most, guess))) {
        for limit in 0..=most {
            let mut trials = 0;
            let fits = |count| {
                trials += 1;
                count <= limit
            };
            assert_eq!(largest(most, guess, fits), limit);
            assert!(trials <= if guess == limit { 2 } else { 11 }, "{trials} from {guess} to {limit}");
        }
    }
}
