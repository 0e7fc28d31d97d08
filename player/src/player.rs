//! A whole game being played, with its past, for rewinding, and its picture.

use crate::moment::Moment;
use crate::{Position, Rulebook, Story};
use rockfall_codegen::picture::{Actors, Camera, Display, Picture};
use rockfall_formats::controls::Input;
use rockfall_rules::interpreter::{Endless, Playthrough, Stage, World};
use rockfall_rules::program::Code;
use rockfall_rules::{Blueprint, Diagnostic};
use std::collections::VecDeque;
use std::sync::Arc;

/// The past is kept for this many ticks, or fewer if that would be more than this many cells.
const PAST_TICKS: usize = 6_000;
const PAST_CELLS: usize = 3_000_000;

/// Where and how play begins.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Start {
    /// These two are indices into the program's levels.
    pub level: usize,
    pub difficulty: usize,
    pub seed: u32,
    /// Whether to begin at the first screen. If not, the level begins just as `run` begins it.
    pub title: bool,
    pub recording: bool,
}

impl Start {
    /// From power-on, as on a C64.
    pub fn new(seed: u32) -> Start {
        Start { level: 0, difficulty: 0, seed, title: true, recording: false }
    }
}

/// Whatever fails here leaves the player as it was.
pub struct Player {
    rules: Rulebook,
    start: Start,
    pub(crate) now: Moment,
    display: Display,
    camera: Camera,
    actors: Actors,
    past: VecDeque<Moment>,
    /// Its first `now.recorded` inputs are the recording.
    moves: Vec<Input>,
}

impl Player {
    /// Fails if the art cannot be shown, or the first level never begins.
    pub fn new(rules: Rulebook, start: Start) -> Result<Player, Vec<Diagnostic>> {
        let display = Display::of(&rules.program)?;
        let now = Moment::power_on(&rules.program, start).map_err(diagnostics)?;
        let camera = Camera::new(&display, now.game.world());
        let actors = Actors::new(&display, now.game.world(), &camera);
        Ok(Player { rules, start, now, display, camera, actors, past: VecDeque::new(), moves: Vec::new() })
    }

    pub fn rules(&self) -> &Rulebook {
        &self.rules
    }

    pub fn start(&self) -> Start {
        self.start
    }

    pub fn game(&self) -> &Playthrough {
        &self.now.game
    }

    pub fn world(&self) -> &World {
        self.now.game.world()
    }

    pub fn tick(&mut self, input: Input) -> Result<(), Endless> {
        let mut next = self.now.clone();
        next.tick(input)?;
        // `run` knows no pause.
        let played = ![&self.now, &next].iter().any(|moment| moment.game.stage() == Stage::Paused);
        if self.now.recording && played {
            self.moves.truncate(next.recorded);
            self.moves.push(input);
            next.recorded += 1;
        }
        self.advance(next);
        if self.now.game.entered() {
            self.camera = Camera::new(&self.display, self.now.game.world());
            self.place_actors();
        } else if played && self.now.game.screen().is_none() {
            self.camera.aim(&self.display, self.now.game.world());
            self.actors.follow(&self.display, self.now.game.world(), &self.camera);
        }
        Ok(())
    }

    /// Goes back one step, if there is one. The rules stay those of today.
    pub fn rewind(&mut self) -> Result<bool, Endless> {
        let Some(mut then) = self.past.pop_back() else { return Ok(false) };
        if !Arc::ptr_eq(then.game.world().program(), self.rules.program.program()) {
            then.adopt(&self.rules.program)?;
        }
        self.now = then;
        self.camera.aim(&self.display, self.now.game.world());
        self.camera.settle();
        self.place_actors();
        Ok(true)
    }

    /// Switches the machine off and on, straight into a level. That begins a new recording.
    pub fn restart(&mut self, level: usize) -> Result<(), Endless> {
        let start = Start { level, difficulty: self.now.game.chosen().1, title: false, ..self.start };
        self.advance(Moment::power_on(&self.rules.program, start)?);
        self.start = start;
        // Older moments count moves of the recording that this one replaces.
        self.past.iter_mut().for_each(|then| (then.recording, then.recorded) = (false, 0));
        self.camera = Camera::new(&self.display, self.now.game.world());
        self.place_actors();
        Ok(())
    }

    /// Goes on under new rules.
    pub fn reload(&mut self, rules: Rulebook) -> Result<(), Vec<Diagnostic>> {
        let (levels, mut start) = (&rules.program.levels, self.start);
        start.level = start.level.min(levels.len().saturating_sub(1));
        start.difficulty = start.difficulty.min(levels.first().map_or(0, |level| level.len() - 1));
        let mut next = Player::new(rules, start)?;
        if self.now.recording {
            // Only so does the recording still lead to what is shown.
            for &input in self.recording() {
                if next.now.recording {
                    next.tick(input).map_err(diagnostics)?;
                }
            }
            next.camera.settle();
        } else {
            next.now = self.now.clone();
            next.now.adopt(&next.rules.program).map_err(diagnostics)?;
            next.camera = Camera::new(&next.display, next.now.game.world());
            (next.past, next.moves) = (std::mem::take(&mut self.past), std::mem::take(&mut self.moves));
        }
        *self = next;
        self.place_actors();
        Ok(())
    }

    /// Paints a cell, as a step that can be rewound.
    pub fn paint(&mut self, (x, y): Position, code: Code) {
        let Some(old) = self.world().stack(x, y) else { return };
        let new = painted(self.world().blueprint(), old, code);
        if new != old {
            let mut next = self.now.clone();
            next.paint((x, y), &new);
            self.advance(next);
            self.place_actors();
        }
    }

    /// Which rules would fire at a cell in the next tick, and why the others would not. Nothing changes.
    pub fn why(&self, cell: Position, input: Input) -> Result<String, Endless> {
        Story::of_tick(&self.rules, &mut self.now.game.clone(), input, cell)
    }

    pub fn recording(&self) -> &[Input] {
        &self.moves[..self.now.recorded]
    }

    /// Moves the camera and the sprites on by one PAL frame.
    pub fn glide(&mut self) {
        self.camera.glide();
        self.actors.glide();
    }

    pub fn picture(&self) -> Picture {
        crate::picture(&self.display, &self.now.game, &self.camera, &self.actors)
    }

    /// The cell that a pixel of the picture shows.
    pub fn cell_at(&self, (x, y): Position) -> Option<Position> {
        match self.now.game.screen() {
            Some(_) => None,
            None => self.display.cell_at(self.world(), self.camera.scroll(), x, y),
        }
    }

    /// Puts the sprites on their cells, after a change that was no tick.
    fn place_actors(&mut self) {
        self.actors = Actors::new(&self.display, self.now.game.world(), &self.camera);
    }

    fn advance(&mut self, next: Moment) {
        self.past.push_back(std::mem::replace(&mut self.now, next));
        let room = PAST_TICKS.min(PAST_CELLS / self.world().cells().len().max(1));
        self.past.drain(..self.past.len().saturating_sub(room));
    }
}

/// What a C64 shows of a game just now.
pub fn picture(display: &Display, game: &Playthrough, camera: &Camera, actors: &Actors) -> Picture {
    let (world, frame) = (game.world(), display.frame_after(game.ticks_shown()));
    let mut picture = match game.screen() {
        Some(screen) => return display.screen(world, screen, frame),
        None if game.stage() == Stage::Paused => display.paused(world, camera.scroll(), frame),
        None => display.world(world, camera.scroll(), frame),
    };
    display.draw_actors(&mut picture, world, actors, camera.scroll(), frame);
    picture
}

fn diagnostics(endless: Endless) -> Vec<Diagnostic> {
    vec![endless.diagnostic()]
}

/// With layers, a brush leaves those that it does not name. `Nothing` clears all above the ground, and the empty
/// ground clears the cell.
fn painted(game: &Blueprint, old: &[Code], brush: Code) -> Vec<Code> {
    let Some(layers) = &game.additions().layers else { return vec![brush] };
    let mut stack = layers.stack(brush);
    if stack != layers.stack(layers.empty(0)) {
        stack = old.to_vec();
        layers.lay(brush, &mut stack);
    } else if brush != layers.empty(0) {
        stack[0] = old[0];
    }
    stack
}
