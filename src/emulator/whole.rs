//! Plays a whole game from power-on on the interpreter and on a C64 together, and compares them at every step.
//!
//! The C64 must show the same screen, start the same level, and then agree in all that [`super::Lockstep`]
//! compares. Nothing is copied from it: it is given the input, and the random numbers' seed.

use super::console::{Call, Console};
use super::{Fault, Mismatch, Viewer, compare};
use crate::formats::controls::{Input, PAUSE};
use crate::rules::interpreter::{Endless, Playthrough, Stage};
use crate::rules::program::{Request, VarId};
use rockfall_emulator::Watcher;
use std::fmt;

/// A tick's picture must be whole in one of these frames, counted from when the next tick is due.
const FRAMES_TO_SHOW: std::ops::RangeInclusive<usize> = 3..=6;
/// Sprites can make a scrolling picture tear. It must then be whole once the view is at rest, as it is by this frame.
const FRAMES_TO_REST: usize = 400;
const VIC_SPRITES_ON: u16 = 0xD015;

#[derive(Clone)]
pub struct WholeLockstep {
    playthrough: Playthrough,
    console: Console,
    /// The call that the C64 stands at, if it has come to the next.
    call: Option<Call>,
    follows_requests: bool,
    /// Since power-on, on screens and in the world.
    ticks: usize,
}

/// Why a whole game could not go on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The game's own fault.
    Endless(Endless),
    /// The compiler's.
    Mismatch(Mismatch),
}

impl WholeLockstep {
    /// Takes both at power-on. The C64 gets the playthrough's level and difficulty, and leaves its first screen at
    /// once if the playthrough has. There is none if the game has no way to do that.
    pub fn new(playthrough: Playthrough, mut console: Console) -> Result<Option<WholeLockstep>, Failure> {
        let mut call = console.next_call(&mut ()).map_err(|fault| fault.at_tick(0))?;
        for id in [VarId::LEVEL, VarId::DIFFICULTY] {
            console.set_var(id, playthrough.world().var(id));
        }
        if call != Call::Load && playthrough.stage() == Stage::Loading {
            if !console.set_var(VarId::REQUEST, Request::Play.encode()) {
                return Ok(None);
            }
            console.c64().skip_call();
            call = console.next_call(&mut ()).map_err(|fault| fault.at_tick(0))?;
        }
        Ok(Some(WholeLockstep { playthrough, console, call: Some(call), follows_requests: true, ticks: 0 }))
    }

    /// From now on, `play`, `show` and `resume` do nothing.
    pub fn ignore_requests(&mut self) {
        self.follows_requests = false;
        self.playthrough = self.playthrough.clone().in_one_level();
    }

    pub fn playthrough(&self) -> &Playthrough {
        &self.playthrough
    }

    pub fn console(&mut self) -> &mut Console {
        &mut self.console
    }

    /// Runs the C64 until it calls the rules, which must be for what the interpreter does next.
    pub fn await_call(&mut self, watcher: &mut dyn Watcher) -> Result<(), Failure> {
        let call = match self.call {
            Some(call) => call,
            None => self.console.next_call(watcher).map_err(|fault| self.failure(fault))?,
        };
        self.call = Some(call);
        let due = match self.playthrough.screen() {
            Some(screen) => Call::ScreenTick(screen),
            None if self.playthrough.stage() == Stage::Loading => Call::Load,
            None => Call::Tick,
        };
        if call == due {
            return Ok(());
        }
        let message = format!("the interpreter {}, but the C64 {}", self.describe(due), self.describe(call));
        Err(Mismatch::plain(self.ticks, message).into())
    }

    /// Has both do the one thing that is due: a load, which takes no input, or a tick.
    /// The C64 is not told of a pause, and stands still through it.
    pub fn step(&mut self, input: impl Into<Input>, watcher: &mut dyn Watcher) -> Result<(), Failure> {
        self.await_call(watcher)?;
        let (input, mut before) = (input.into(), self.playthrough.clone());
        let is_load = before.stage() == Stage::Loading;
        self.ticks += usize::from(!is_load);
        self.playthrough.step(input, &mut ()).map_err(Failure::Endless)?;
        if [before.stage(), self.playthrough.stage()].contains(&Stage::Paused) {
            return Ok(());
        }
        // Here the runtime has just seeded the generator from a timer.
        if is_load || before.loaded().is_none() {
            self.console.set_random_state(before.world().random_state());
        }
        let controls = &before.world().blueprint().additions().controls;
        self.console.c64().set_accumulator(controls.sample(input).0 & !PAUSE);
        for (_, id) in controls.iter() {
            self.console.set_var(id, self.playthrough.world().var(id));
        }
        self.call = None;
        self.console.finish_call(watcher).map_err(|fault| self.failure(fault))?;
        self.use_disk(watcher)?;

        let world = self.playthrough.world();
        let state = self.console.state(world.width(), world.height());
        compare::check(world, &state, self.ticks, |blame| drop(before.step(input, blame)))?;
        if !self.follows_requests && world.request().is_some() {
            self.console.set_var(VarId::REQUEST, 0);
        }
        Ok(())
    }

    /// Has the C64 catch up with a `save` or a `load`, or both forget it if requests are ignored.
    fn use_disk(&mut self, watcher: &mut dyn Watcher) -> Result<(), Failure> {
        let saves = &self.playthrough.world().blueprint().additions().saves;
        let Some(order) = saves.as_ref().map(|saves| saves.order) else { return Ok(()) };
        if self.console.state(0, 0).var(order) == Some(0) {
            return Ok(());
        }
        if self.follows_requests {
            return self.console.finish_disk(watcher).map_err(|fault| self.failure(fault));
        }
        self.console.set_var(order, 0);
        self.playthrough.world_mut().set_var(order, 0);
        Ok(())
    }

    /// Checks that the C64 would show exactly the native picture if the tick that is due were slow to start.
    /// `viewer` must have seen each step and frame.
    pub fn check_picture(&mut self, viewer: &mut Viewer) -> Result<(), Failure> {
        self.await_call(viewer)?;
        if matches!(self.playthrough.stage(), Stage::Loading | Stage::Paused) {
            return Ok(());
        }
        let (mut c64, mut why) = (self.console.c64().clone(), String::new());
        c64.hold(u64::MAX);
        let (mut last_frame, mut last_shift) = (*FRAMES_TO_SHOW.end(), None);
        for frame in 1..=FRAMES_TO_REST {
            let is_due = frame >= *FRAMES_TO_SHOW.start();
            c64.draw_frames(is_due);
            c64.run_frame().map_err(|fault| self.failure(Fault::of(fault)))?;
            let has_sprites = c64.read_chip(VIC_SPRITES_ON) != 0;
            if let Some(shown) = c64.frame().filter(|_| is_due) {
                let Err(difference) = viewer.compare(shown, frame) else { return Ok(()) };
                why = difference;
                let has_moved = last_shift.replace(shown.shift()).is_some_and(|last| last != shown.shift());
                if has_sprites && has_moved {
                    last_frame = frame + FRAMES_TO_SHOW.count();
                }
            }
            if frame == last_frame {
                break;
            }
        }
        Err(Mismatch::plain(self.ticks, why).into())
    }

    fn describe(&self, call: Call) -> String {
        match call {
            Call::Load => "starts a level".into(),
            Call::Tick => "plays the world".into(),
            Call::ScreenTick(screen) => match self.playthrough.world().program().screens.get(screen) {
                Some(screen) => format!("shows the screen `{}`", screen.name),
                None => "shows a screen that does not exist".into(),
            },
        }
    }

    fn failure(&self, fault: Fault) -> Failure {
        fault.at_tick(self.ticks).into()
    }
}

impl From<Mismatch> for Failure {
    fn from(mismatch: Mismatch) -> Failure {
        Failure::Mismatch(mismatch)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Endless(endless) => f.write_str(&endless.diagnostic().message),
            Failure::Mismatch(mismatch) => mismatch.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}
