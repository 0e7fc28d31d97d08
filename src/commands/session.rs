//! Finds what `run`, `verify` and `profile` play, one level or the whole game, and the moves to play there.

use super::arguments::{GameArguments, PlayArguments, index};
use super::terminal;
use rockfall::codegen::Build;
use rockfall::emulator::Machine;
use rockfall::formats::controls::Input;
use rockfall::rules::import::{Cave, Verdict};
use rockfall::rules::interpreter::{Endless, Playthrough};
use rockfall::rules::limits;
use rockfall::rules::program::{Request, VarId};
use rockfall::{Caves, Error, Game, World, files};
use std::sync::Arc;

const USUAL_TICKS: usize = 1000;

/// A game or one level of it, and what to play there.
pub struct Session {
    pub game: Game,
    /// These two are indices into the program's levels.
    pub level: usize,
    pub difficulty: usize,
    pub seed: u32,
    /// One a tick.
    pub inputs: Vec<Input>,
    /// Whether it is played from power-on, following its requests.
    pub whole: bool,
}

impl Session {
    /// The game at tick 0.
    pub fn playthrough(&self) -> Result<Playthrough, Error> {
        let mut game = self.power_on();
        game.finish_loading().map_err(|endless| self.endless(&endless, 0))?;
        Ok(game)
    }

    /// The game before any level has started.
    pub fn power_on(&self) -> Playthrough {
        self.power_on_as(self.game.blueprint())
    }

    /// The same, for the game as a build has it.
    pub fn power_on_as(&self, game: rockfall::rules::Blueprint) -> Playthrough {
        let mut world = World::of(game, self.seed);
        if self.whole {
            return Playthrough::power_on(world);
        }
        world.set_var(VarId::LEVEL, self.level as u32 + 1);
        world.set_var(VarId::DIFFICULTY, self.difficulty as u32 + 1);
        let mut game = Playthrough::power_on(world).in_one_level();
        game.request(Request::Play);
        game
    }

    pub fn endless(&self, endless: &Endless, tick: usize) -> Error {
        let mut diagnostic = endless.diagnostic();
        diagnostic.message = format!("at tick {tick}, {endless}");
        self.game.error(vec![diagnostic])
    }

    /// The level at tick 0, on the emulated 6502.
    pub fn machine(&self, build: &Build) -> Result<Machine, Error> {
        let mut machine = self.game.machine(build, self.seed)?;
        let loaded = machine.load(self.level, self.difficulty);
        loaded.map(|()| machine).map_err(|fault| self.game.miscompiled(build, fault.at_tick(0)))
    }
}

impl PlayArguments {
    fn inputs(&self, game: &mut Game) -> Result<Vec<Input>, Error> {
        let given = self.moves.as_deref().map(files::read_inputs).transpose()?;
        let mut inputs = given.unwrap_or(vec![Input::default(); USUAL_TICKS]);
        inputs.resize(self.ticks.map_or(inputs.len(), |ticks| ticks as usize), Input::default());
        game.inputs.extend(self.moves.clone());
        Ok(inputs)
    }
}

impl GameArguments {
    /// One level to play. Of a file of caves, the program holds only that one unless `--caves` asks for more,
    /// so that any cave of a set can be played, however large the set.
    pub fn session(&self, play: &PlayArguments) -> Result<Session, Error> {
        let (mut game, caves) = self.open(play.seed)?;
        let inputs = play.inputs(&mut game)?;
        let (level, difficulty) = match caves {
            Some(caves) => self.enter_cave(&mut game, &caves, play.ticks == Some(0))?,
            None => {
                game.require_levels()?;
                (index(self.level, game.program.levels.len(), "level")?, self.difficulty_of(&game)?)
            }
        };
        terminal::warn(&mut game);
        Ok(Session { game, level, difficulty, seed: play.seed, inputs, whole: false })
    }

    /// The game as `build` makes it, to be played from power-on.
    pub fn whole_session(&self, play: &PlayArguments) -> Result<Session, Error> {
        let (mut game, caves) = self.open(play.seed)?;
        let inputs = play.inputs(&mut game)?;
        let game = self.narrow(game, caves.as_ref())?;
        game.require_levels()?;
        Ok(Session { game, level: 0, difficulty: 0, seed: play.seed, inputs, whole: true })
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
        if self.caves.is_none() {
            // The rules see as many levels as they would in a build, though the later ones are not held.
            let levels = picked.iter().filter(|cave| is_playable(cave)).count().min(limits::LEVELS);
            Arc::make_mut(&mut game.program).vars[VarId::LEVELS.0].initial = levels as u32;
        }
        let number = first.map(|first| picked[first].number);
        let level = game.program.levels.iter().position(|level| Some(level[0].number) == number);
        Ok((level.unwrap_or(0), self.difficulty_of(game)?))
    }
}
