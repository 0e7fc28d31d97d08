//! Arguments that several commands take: which game, which of its levels, and what to play there.

use super::terminal;
use clap::builder::{PathBufValueParser, TypedValueParser};
use rockfall::rules::import::{Cave, Verdict};
use rockfall::rules::limits;
use rockfall::rules::program::VarId;
use rockfall::{Caves, Error, Game, moves};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

pub const DEFAULT_SEED: u32 = 1;

#[derive(Clone, clap::Args)]
pub struct GameArguments {
    /// A .rules file, a folder with a game.rules, or a bundled game's name
    pub game: PathBuf,

    /// Use the levels of a file in place of the game's own: .bd, .gds, .xsb, .sok, .rle or .tmx
    #[arg(long, value_name = "FILE", help_heading = "Levels")]
    pub levels: Option<PathBuf>,

    /// Take only these caves of the file, by its own numbers
    #[arg(long, value_name = "A-B", requires = "levels", value_parser = range, help_heading = "Levels")]
    pub caves: Option<RangeInclusive<usize>>,

    /// Pick one level, from 1; with --levels, by the file's own cave numbers
    #[arg(long, value_name = "N", value_parser = from_one, help_heading = "Levels")]
    pub level: Option<NonZeroUsize>,

    /// Pick one difficulty (BDCFF's "level"), from 1
    #[arg(long, value_name = "D", value_parser = from_one, help_heading = "Levels")]
    pub difficulty: Option<NonZeroUsize>,

    /// Fail on a cave that the game cannot play, instead of leaving it out
    #[arg(long, help_heading = "Levels")]
    pub strict: bool,
}

#[derive(Clone, clap::Args)]
pub struct PlayArguments {
    /// How many ticks to play [default: as many as there are moves, or else 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=moves::MAX_TICKS as i64))]
    pub ticks: Option<u32>,

    /// A file of moves, one a tick, such as `.5 r3 UL F`, or a .lurd solution; when they run out the player rests
    #[arg(long, value_name = "FILE")]
    pub moves: Option<PathBuf>,

    /// The seed of the random numbers
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    pub seed: u32,
}

/// What plays a game.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Engine {
    Native,
    #[value(name = "6502")]
    Mos6502,
}

impl GameArguments {
    /// The game with only the levels and difficulties that were picked, as `build` makes it.
    pub fn whole(&self) -> Result<Game, Error> {
        let (game, caves) = self.open(DEFAULT_SEED)?;
        self.narrow(game, caves.as_ref())
    }

    /// Compiles the game and reads the file of caves, if there is one.
    pub fn open(&self, seed: u32) -> Result<(Game, Option<Caves>), Error> {
        let mut game = Game::open(&self.game)?;
        terminal::warn(&mut game);
        let caves = self.levels.as_ref().map(|path| game.read_caves(path, seed)).transpose()?;
        Ok((game, caves))
    }

    /// The second half of [`GameArguments::whole`].
    pub fn narrow(&self, mut game: Game, caves: Option<&Caves>) -> Result<Game, Error> {
        if let Some(caves) = caves {
            game.set_caves(self.picked(caves)?, self.strict || self.level.is_some())?;
            if let Some((range, level)) = self.caves.clone().zip(self.level) {
                let playable = caves.range(range)?.iter().filter(|cave| cave.verdict() == Verdict::Playable);
                let number = playable.clone().filter(|cave| cave.number <= level.get()).count();
                // The other caves are not held, but the rules count them, as they do in `run`.
                let [number, count] = [number, playable.count()].map(|it| it.min(limits::LEVELS) as u32);
                let vars = &mut Arc::make_mut(&mut game.program).vars;
                vars[VarId::LEVEL.0].fix(number);
                vars[VarId::LEVELS.0].initial = count;
            }
        } else if self.level.is_some() {
            let level = index(self.level, game.program.levels.len(), "level")?;
            Arc::make_mut(&mut game.program).keep_level(level);
        }
        if self.difficulty.is_some() {
            let difficulty = self.difficulty_of(&game)?;
            Arc::make_mut(&mut game.program).keep_difficulty(difficulty);
        }
        terminal::warn(&mut game);
        Ok(game)
    }

    /// The caves that `--caves` and `--level` leave.
    pub fn picked<'a>(&self, caves: &'a Caves) -> Result<&'a [Cave], Error> {
        let range = self.caves.clone().unwrap_or(1..=usize::MAX);
        match self.level.map(NonZeroUsize::get) {
            Some(level) if range.contains(&level) => caves.range(level..=level),
            Some(level) => Err(Error::message(format!("cave {level} is not among those of `--caves`"))),
            None => caves.range(range),
        }
    }

    pub fn difficulty_of(&self, game: &Game) -> Result<usize, Error> {
        index(self.difficulty, game.program.levels.first().map_or(0, Vec::len), "difficulty")
    }
}

/// The index of a level or difficulty that is counted from 1; the first if none was given.
pub fn index(number: Option<NonZeroUsize>, count: usize, what: &str) -> Result<usize, Error> {
    match number.map_or(1, NonZeroUsize::get) {
        number if number <= count => Ok(number - 1),
        number if count == 0 => {
            Err(Error::message(format!("there is no {what} {number}: the game has no level")))
        }
        number => Err(Error::message(format!("there is no {what} {number}: the last is {count}"))),
    }
}

/// Refuses a name with another ending, which is likely to be that of some other file.
pub fn ending_in(ending: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| match path.extension() {
        Some(other) if !other.eq_ignore_ascii_case(ending) => {
            Err(format!("expected a name that ends in .{ending}"))
        }
        _ => Ok(path),
    })
}

fn from_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a number, counted from 1")
}

/// `3-7`, `3-` or `3`.
fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), if last.is_empty() { Ok(usize::MAX) } else { last.parse() }) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a range of caves such as 1-20, or 21- for the rest".into()),
    }
}
