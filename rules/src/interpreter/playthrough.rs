//! A whole game from power-on: what `play`, `show`, `resume` and the pause key mean.
//!
//! A [`World`] only records what a tick asked for. This follows it, as the main loop of every back end must.

use super::{Endless, Observer, World};
use crate::blueprint::Saves;
use crate::limits;
use crate::program::{Request, SoundId, VarId};
use rockfall_formats::controls::{Input, PAUSE};

/// A game being played. Clones share the program, so keeping one for each tick is cheap.
#[derive(Clone, Debug)]
pub struct Playthrough {
    world: World,
    stage: Stage,
    /// Whether requests and the pause key are followed.
    whole: bool,
    loaded: Option<(usize, usize)>,
    /// Loads since the last tick, and the rounds that they have taken together.
    loads: u32,
    load_rounds: u64,
    level_ticks: usize,
    ticks_shown: usize,
    entered: bool,
    sounds: Vec<SoundId>,
    /// The first joystick and the pause key, in the last step.
    input: u8,
    /// The values of the last `save`. The disk is empty at power-on, and never fails.
    saved: Option<Vec<u32>>,
}

/// What a game is doing, and so what its next step is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The screen is blank, and the level of [`Playthrough::chosen`] starts next.
    Loading,
    World,
    /// The world shows under the pause text, until the pause key or a control of the first joystick is pressed.
    Paused,
    /// An index into [`crate::Program::screens`].
    Screen(usize),
}

impl Playthrough {
    /// Takes a world with no level yet. The first screen shows; if there is none, a level is due.
    pub fn power_on(world: World) -> Playthrough {
        let stage = if world.program().screens.is_empty() { Stage::Loading } else { Stage::Screen(0) };
        Playthrough::at(world, stage, None)
    }

    /// Stays in one level: requests are only recorded, as in a [`World`], and there is no pause.
    pub fn in_one_level(self) -> Playthrough {
        Playthrough { whole: false, ..self }
    }

    /// Takes up a game at any point. `loaded` is the level and difficulty that the world's cells came from.
    pub fn at(world: World, stage: Stage, loaded: Option<(usize, usize)>) -> Playthrough {
        Playthrough {
            world,
            stage,
            whole: true,
            loaded,
            loads: 0,
            load_rounds: 0,
            level_ticks: 0,
            ticks_shown: 0,
            entered: stage == Stage::World,
            sounds: Vec::new(),
            input: 0,
            saved: None,
        }
    }

    /// Goes on from another point, as after a change to the rules. The counts of ticks stay.
    pub fn replace(&mut self, world: World, stage: Stage, loaded: Option<(usize, usize)>) {
        let Playthrough { level_ticks, ticks_shown, .. } = *self;
        *self = Playthrough { level_ticks, ticks_shown, ..Playthrough::at(world, stage, loaded) };
    }

    /// Plays one tick of whatever shows, and starts any level that is due before or after it.
    pub fn tick(&mut self, input: impl Into<Input>) -> Result<(), Endless> {
        self.finish_loading()?;
        self.step(input, &mut ())?;
        self.finish_loading()
    }

    /// Starts the level that is due, if one is, and each that `start` asks for in its turn.
    pub fn finish_loading(&mut self) -> Result<(), Endless> {
        while self.stage == Stage::Loading {
            self.step(0, &mut ())?;
        }
        Ok(())
    }

    /// Does the one thing that [`Playthrough::stage`] says: a load, which takes no input, or a tick.
    /// The time of a tick passes, but no rule runs, as a pause begins, lasts or ends.
    pub fn step(&mut self, input: impl Into<Input>, observer: &mut impl Observer) -> Result<(), Endless> {
        if self.stage == Stage::Loading {
            return self.load(observer);
        }
        let input = self.world.blueprint().additions().controls.resolve(input.into());
        let pressed = input.stick(0) & !self.input;
        (self.input, self.entered, self.loads, self.load_rounds) = (input.stick(0), false, 0, 0);
        self.sounds.clear();
        if self.stage == Stage::Paused {
            self.set_paused(pressed == 0);
            return Ok(());
        }
        self.set_paused(self.whole && pressed & PAUSE != 0);
        if self.stage == Stage::Paused {
            return Ok(());
        }
        let bits = self.world.hold(input);
        if let Some(screen) = self.screen() {
            self.world.screen_tick(screen, bits);
        } else {
            self.world.tick_observed(bits, observer);
            self.level_ticks += 1;
        }
        let pages = &self.world.blueprint().additions().pages.screens;
        let has_picture =
            self.screen().and_then(|it| pages.get(&it)).is_some_and(|page| page.picture.is_some());
        self.ticks_shown += usize::from(!has_picture && (!self.whole || self.world.request().is_none()));
        self.follow()
    }

    /// Begins or ends a pause. Only the world can be paused, and only in a game with a pause text.
    pub fn set_paused(&mut self, paused: bool) {
        if matches!(self.stage, Stage::World | Stage::Paused) && self.world.program().look.pause.is_some() {
            self.stage = if paused { Stage::Paused } else { Stage::World };
        }
    }

    /// Does what a rule's `play`, `show` or `resume` would. A level is then only due, not yet loaded.
    pub fn request(&mut self, request: Request) {
        // By this a screen's rules know that it has just been entered.
        if let Request::Show(_) = request {
            self.world.set_var(VarId::REQUEST, request.encode());
        }
        self.stage = match request {
            Request::Show(screen) => Stage::Screen(screen),
            Request::Resume if self.world.width() > 0 => Stage::World,
            Request::Play | Request::Resume => Stage::Loading,
        };
        self.entered = self.stage == Stage::World;
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The screen that shows in place of the world.
    pub fn screen(&self) -> Option<usize> {
        match self.stage {
            Stage::Screen(screen) => Some(screen),
            Stage::Loading | Stage::World | Stage::Paused => None,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The level and difficulty that were last started, from 0.
    pub fn loaded(&self) -> Option<(usize, usize)> {
        self.loaded
    }

    /// The level and difficulty that `play` would start, from 0.
    pub fn chosen(&self) -> (usize, usize) {
        let levels = &self.world.program().levels;
        let index = |var, count: usize| (self.world.var(var) as usize).min(count).saturating_sub(1);
        (index(VarId::LEVEL, levels.len()), index(VarId::DIFFICULTY, levels.first().map_or(0, Vec::len)))
    }

    /// Ticks of the world since its level started.
    pub fn level_ticks(&self) -> usize {
        self.level_ticks
    }

    /// Ticks since power-on that asked for nothing. Only those are shown, and move animations on.
    /// Those of a screen with a picture do not count.
    pub fn ticks_shown(&self) -> usize {
        self.ticks_shown
    }

    /// Whether the world has come on the screen since the last tick began. The view then cuts, and does not glide.
    pub fn entered(&self) -> bool {
        self.entered
    }

    /// The sounds of the last tick and of the loads after it, in order of id.
    pub fn sounds(&self) -> &[SoundId] {
        &self.sounds
    }

    fn load(&mut self, observer: &mut impl Observer) -> Result<(), Endless> {
        if self.world.program().levels.is_empty() {
            return Err(Endless::no_level());
        }
        if self.loads == limits::LOADS || self.load_rounds > limits::ROUNDS {
            return Err(Endless::restarts(&self.world, self.loads));
        }
        let (level, difficulty) = self.chosen();
        self.world.load_observed(level, difficulty, observer);
        self.loads += 1;
        self.load_rounds += self.world.state.rounds + self.world.cells().len() as u64;
        (self.loaded, self.level_ticks) = (Some((level, difficulty)), 0);
        self.request(Request::Resume);
        self.follow()
    }

    /// Follows a `save` or a `load`.
    fn use_disk(&mut self) {
        let game = self.world.blueprint().clone();
        let Some(saves) = &game.additions().saves else { return };
        match self.world.var(saves.order) {
            Saves::SAVE => self.saved = Some(saves.vars.iter().map(|var| self.world.var(*var)).collect()),
            Saves::LOAD => {
                for (var, value) in saves.vars.iter().zip(self.saved.iter().flatten()) {
                    self.world.set_var(*var, *value);
                }
            }
            _ => return,
        }
        self.world.set_var(saves.order, 0);
        self.world.set_var(saves.outcome, if self.saved.is_some() { Saves::OK } else { Saves::EMPTY });
    }

    /// Takes in what the rules have just done.
    fn follow(&mut self) -> Result<(), Endless> {
        self.world.finished()?;
        self.sounds.extend(self.world.sounds());
        self.sounds.sort();
        self.sounds.dedup();
        if self.whole {
            self.use_disk();
        }
        if let Some(request) = self.world.request().filter(|_| self.whole) {
            self.request(request);
        }
        Ok(())
    }
}
