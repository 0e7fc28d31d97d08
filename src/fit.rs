//! Finds how many of a game's levels fit in one program.

use crate::Game;

/// The first guess at how many caves fit.
const USUAL_SET: usize = 20;

impl Game {
    /// How many levels fit, from the one at index `first`. It takes a few trial builds; fewer with a good guess.
    pub fn levels_that_fit(&self, first: usize, guess: Option<usize>) -> usize {
        let (levels, mut trial) = (self.program.levels.get(first..).unwrap_or_default(), self.clone());
        largest(levels.len(), guess.unwrap_or(USUAL_SET), |count| {
            trial.set_levels(levels[..count].to_vec());
            trial.build().is_ok()
        })
    }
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
