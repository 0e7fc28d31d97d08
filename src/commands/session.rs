//! Finds the one level that `run`, `verify` and `profile` play, and the moves to play there.

use super::arguments::{GameArguments, PlayArguments, index};
use super::terminal;
use rockfall::codegen::Build;
use rockfall::emulator::Machine;
use rockfall::rules::import::{Cave, Verdict};
use rockfall::{Caves, Error, Game, World, files};

/// One level of a game, and what to play in it.
pub struct Session {
    pub game: Game,
    /// These two are indices into the program's levels.
    pub level: usize,
    pub difficulty: usize,
    pub seed: u32,
    /// One byte of input bits a tick.
    pub inputs: Vec<u8>,
}

impl Session {
    /// The level at tick 0.
    pub fn world(&self) -> World {
        let mut world = World::of(self.game.blueprint(), self.seed);
        world.load(self.level, self.difficulty);
        world
    }

    /// The same on the emulated 6502.
    pub fn machine(&self, build: &Build) -> Result<Machine, Error> {
        let mut machine = self.game.machine(build, self.seed)?;
        let loaded = machine.load(self.level, self.difficulty);
        loaded.map(|()| machine).map_err(|fault| self.game.miscompiled(build, fault.at_tick(0)))
    }
}

impl GameArguments {
    /// One level to play. Of a file of caves, the program holds only that one unless `--caves` asks for more,
    /// so that any cave of a set can be played, however large the set.
    pub fn session(&self, play: &PlayArguments) -> Result<Session, Error> {
        let (mut game, caves) = self.open(play.seed)?;
        let mut inputs = play.moves.as_deref().map(files::read_moves).transpose()?.unwrap_or(vec![0; 1000]);
        inputs.resize(play.ticks.map_or(inputs.len(), |ticks| ticks as usize), 0);
        game.inputs.extend(play.moves.clone());
        let (level, difficulty) = match caves {
            Some(caves) => self.enter_cave(&mut game, &caves, play.ticks == Some(0))?,
            None => {
                game.require_levels()?;
                (index(self.level, game.program.levels.len(), "level")?, self.difficulty_of(&game)?)
            }
        };
        terminal::warn(&mut game);
        Ok(Session { game, level, difficulty, seed: play.seed, inputs })
    }

    /// Gives the game its levels, and finds the one to play: the one asked for, or else the first that can be.
    fn enter_cave(&self, game: &mut Game, caves: &Caves, only_looks: bool) -> Result<(usize, usize), Error> {
        let picked = self.picked(caves)?;
        let is_playable = |cave: &Cave| cave.verdict() == Verdict::Playable;
        if let [cave, ..] = picked
            && only_looks
            && cave.verdict() == Verdict::LeftOut
            && let Some(map) = &cave.levels[index(self.difficulty, cave.levels.len(), "difficulty")?]
        {
            game.warn_or_fail(cave.diagnostics(self.strict))?;
            game.set_levels(vec![vec![map.clone()]]);
            return Ok((0, 0));
        }
        let first = picked.iter().position(is_playable).filter(|&first| first == 0 || !only_looks);
        let held = match (first, &self.caves) {
            (Some(_), Some(range)) => caves.range(range.clone())?,
            (Some(first), None) => &picked[..=first],
            (None, _) => &picked[..if only_looks { 1 } else { picked.len() }],
        };
        game.set_caves(held, self.strict)?;
        let number = first.map(|first| picked[first].number);
        let level = game.program.levels.iter().position(|level| Some(level[0].number) == number);
        Ok((level.unwrap_or(0), self.difficulty_of(game)?))
    }
}
