//! The reference interpreter: a checked program and its inputs in, the state of the world out.
//!
//! It defines the language. It is a plain full scan on columns and rows, and every back end must agree
//! with it on each cell, variable, sound and random number.

mod endless;
mod journal;
mod layers;
mod observer;
pub(crate) mod pages;
mod playthrough;
mod random;
mod run;
#[cfg(test)]
mod tests;
mod text;

pub use endless::Endless;
pub use observer::Observer;
#[doc(hidden)]
pub use pages::Mark;
pub use playthrough::{Playthrough, Stage};
pub use random::seed_state;

use crate::blueprint::Wrap;
use crate::program::{Code, Cond, Cursor, Level, Offset, Program, Request, RuleId, SoundId, VarId};
use crate::{Blueprint, limits};
use random::Random;
use rockfall_formats::controls::{Input, PAUSE};
use run::Run;
use std::sync::Arc;

/// A running game. Clones share the program, so keeping one for each tick is cheap.
#[derive(Clone, Debug)]
pub struct World {
    program: Blueprint,
    state: State,
    /// In a game with layers, the code that shows each cell's stack.
    shown: Vec<Code>,
}

/// All that the rules can change or see. In a game with layers, this is the spread world.
#[derive(Clone, Debug)]
struct State {
    width: usize,
    height: usize,
    cells: Vec<Code>,
    vars: Vec<u32>,
    cursors: Vec<Offset>,
    slots: Vec<Code>,
    /// In order of id, each once.
    sounds: Vec<SoundId>,
    random: Random,
    input: u8,
    /// The bits of `input` that were clear in the tick before.
    fresh: u8,
    /// Rounds of loops in this tick or load, which [`limits::ROUNDS`] bounds.
    rounds: u64,
    /// The rule that fired last, and the last that made a request.
    last_rule: Option<RuleId>,
    requester: Option<RuleId>,
    /// Shared with earlier copies of the world, until it changes.
    journal: Arc<journal::Entries>,
}

/// Copies the program. To make many worlds of one, share an `Arc` instead.
impl From<&Program> for Arc<Program> {
    fn from(program: &Program) -> Arc<Program> {
        Arc::new(program.clone())
    }
}

impl World {
    /// [`World::of`] a program with no additions.
    pub fn new(program: impl Into<Arc<Program>>, seed: u32) -> World {
        World::of(Blueprint::bare(program), seed)
    }

    /// The game at power-on. It has no cells until a level is loaded.
    pub fn of(program: Blueprint, seed: u32) -> World {
        let state = State {
            width: 0,
            height: 0,
            cells: Vec::new(),
            vars: program.vars.iter().map(|var| var.initial).collect(),
            cursors: vec![Offset::HERE; program.cursors.max(1)],
            slots: vec![program.empty; program.slots],
            sounds: Vec::new(),
            random: Random::from_state(seed_state(seed)),
            input: 0,
            fresh: 0,
            rounds: 0,
            last_rule: None,
            requester: None,
            journal: Arc::default(),
        };
        World { program, state, shown: Vec::new() }
    }

    /// Starts a level and runs `start`. Both indices count from 0.
    ///
    /// # Panics
    /// If [`Program::levels`] has no such level or difficulty.
    pub fn load(&mut self, level: usize, difficulty: usize) {
        self.load_observed(level, difficulty, &mut ());
    }

    /// [`World::load`], telling the observer what `start` does.
    pub fn load_observed(&mut self, level: usize, difficulty: usize, observer: &mut impl Observer) {
        self.set_var(VarId::LEVEL, level as u32 + 1);
        self.set_var(VarId::DIFFICULTY, difficulty as u32 + 1);
        self.state.fill(&self.program, &self.program.levels[level][difficulty]);
        Run::new(&self.program, &mut self.state, observer).outside_scan(&self.program.start);
        self.show_stacks();
    }

    /// Takes a level's cells and starting values, but does not run `start`.
    pub fn load_picture(&mut self, level: &Level) {
        self.state.fill(&self.program, level);
        self.show_stacks();
    }

    /// Holds down the keys and the second joystick until the next call, and gives the input bits for a tick.
    pub fn hold(&mut self, input: Input) -> u8 {
        let (bits, values) = self.program.additions().controls.sample(input);
        for (var, value) in values {
            self.state.vars[var.0] = value;
        }
        bits & !PAUSE
    }

    /// Plays one tick with these input bits.
    pub fn tick(&mut self, input: u8) {
        self.tick_observed(input, &mut ());
    }

    /// [`World::tick`], telling the observer what the rules do.
    pub fn tick_observed(&mut self, input: u8, observer: &mut impl Observer) {
        self.state.begin_tick(input);
        let mut run = Run::new(&self.program, &mut self.state, observer);
        run.outside_scan(&self.program.before_tick);
        run.together();
        run.scan();
        run.outside_scan(&self.program.after_tick);
        self.show_stacks();
    }

    /// Plays one tick of a screen, given as an index into [`Program::screens`].
    pub fn screen_tick(&mut self, screen: usize, input: u8) {
        self.state.begin_tick(input);
        Run::new(&self.program, &mut self.state, &mut ()).outside_scan(&self.program.screens[screen].tick);
    }

    /// Fails if the last tick or load was given up halfway, at [`limits::ROUNDS`].
    pub fn finished(&self) -> Result<(), Endless> {
        if self.state.is_spent() { Err(Endless::loops(self)) } else { Ok(()) }
    }

    /// Whether a condition holds, with `here` at the top left. The world does not change.
    pub fn holds(&self, cond: &Cond) -> bool {
        Run::new(&self.program, &mut self.state.clone(), &mut ()).holds(cond)
    }

    pub fn program(&self) -> &Arc<Program> {
        self.program.program()
    }

    pub fn blueprint(&self) -> &Blueprint {
        &self.program
    }

    pub fn width(&self) -> usize {
        self.state.width / self.program.layer_count()
    }

    pub fn height(&self) -> usize {
        self.state.height
    }

    /// How the level's edges join.
    pub fn wrap(&self) -> Wrap {
        self.state.wrap(&self.program)
    }

    /// In scan order. In a game with layers, each is the code whose letter shows the cell's [`World::stack`].
    pub fn cells(&self) -> &[Code] {
        if self.shown.is_empty() { &self.state.cells } else { &self.shown }
    }

    /// The content of a cell, or `None` beyond the edge.
    pub fn cell(&self, x: usize, y: usize) -> Option<Code> {
        (x < self.width() && y < self.height()).then(|| self.cells()[y * self.width() + x])
    }

    /// Writes a cell as a map would, unless it is beyond the edge.
    pub fn set_cell(&mut self, x: usize, y: usize, code: Code) {
        match &self.program.additions().layers {
            Some(layers) => self.set_stack(x, y, &layers.stack(code)),
            None => self.set_stack(x, y, &[code]),
        }
    }

    pub fn var(&self, id: VarId) -> u32 {
        self.state.vars[id.0]
    }

    /// Sets a variable, stopping at the ends of its range.
    pub fn set_var(&mut self, id: VarId, value: u32) {
        self.state.set_var(&self.program, id, value);
    }

    /// The sounds requested in the last tick or load, in order of id.
    pub fn sounds(&self) -> &[SoundId] {
        &self.state.sounds
    }

    /// What the last tick asked for. The world itself follows no request.
    pub fn request(&self) -> Option<Request> {
        Request::decode(self.var(VarId::REQUEST))
    }

    /// The column and row of the cell that the view follows.
    pub fn camera(&self) -> (usize, usize) {
        let Offset { x, y } = self.state.cursors[Cursor::CAMERA.0];
        let within = |at: i32, size: usize| (at.max(0) as usize).min(size.saturating_sub(1));
        (within(x / self.program.layer_count() as i32, self.width()), within(y, self.height()))
    }

    /// Points the view at a cell, unless it is beyond the edge.
    pub fn set_camera(&mut self, x: usize, y: usize) {
        if self.cell(x, y).is_some() {
            let x = x * self.program.layer_count();
            self.state.cursors[Cursor::CAMERA.0] = Offset { x: x as i32, y: y as i32 };
        }
    }

    /// The generator's state: the low and high bytes of `x`, then `c`.
    pub fn random_state(&self) -> [u8; 3] {
        self.state.random.state()
    }

    pub fn set_random_state(&mut self, state: [u8; 3]) {
        self.state.random = Random::from_state(state);
    }
}

impl State {
    fn fill(&mut self, program: &Blueprint, level: &Level) {
        let spread = program.additions().layers.as_ref().map(|layers| layers.spread(level));
        let level = spread.as_ref().unwrap_or(level);
        (self.width, self.height) = (level.width, level.height);
        self.cells.clone_from(&level.cells);
        for (var, value) in program.level_values(level) {
            self.vars[var.0] = value;
        }
        let (x, y) = program.camera_start(level);
        self.cursors[Cursor::CAMERA.0] = Offset { x: x as i32, y: y as i32 };
        self.sounds.clear();
        self.rounds = 0;
    }

    fn begin_tick(&mut self, input: u8) {
        self.fresh = input & !self.input;
        self.input = input;
        self.sounds.clear();
        self.rounds = 0;
    }

    fn wrap(&self, program: &Blueprint) -> Wrap {
        program.additions().wrap.map_or(Wrap::None, |var| Wrap::decode(self.vars[var.0]))
    }

    fn is_spent(&self) -> bool {
        self.rounds > limits::ROUNDS
    }

    fn set_var(&mut self, program: &Program, id: VarId, value: u32) {
        let var = program.var(id);
        self.vars[id.0] = value.max(var.min).min(var.max);
    }

    /// A position's index in `cells`, or `None` beyond the edge.
    #[inline]
    fn index(&self, at: Offset) -> Option<usize> {
        let (x, y) = (usize::try_from(at.x).ok()?, usize::try_from(at.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }
}
