//! A built game in a whole C64, from `RUN` on. It stops each time that the main loop calls the rules.

use super::cpu::{CYCLE_LIMIT, writable};
use super::state::{Labels, NO_LABEL, State};
use super::{Fault, FaultKind};
use crate::codegen::Build;
use crate::rules::Blueprint;
use crate::rules::program::VarId;
use rockfall_emulator::{C64, Chips, Standard, Stop, Watcher};
use std::sync::Arc;

#[derive(Clone)]
pub struct Console {
    c64: C64,
    labels: Arc<Labels>,
    /// Where the main loop enters a tick.
    tick: u16,
    /// Where a `save` or a `load` ends, in a game that has them.
    disk_served: Option<u16>,
}

/// What the main loop asks of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Call {
    /// To start the level that the variables name.
    Load,
    Tick,
    /// An index into [`crate::rules::Program::screens`].
    ScreenTick(usize),
}

impl Console {
    /// The game just after `RUN`. `seed` decides what RAM holds, and where the beam is.
    pub fn new(
        program: Blueprint,
        build: &Build,
        standard: Standard,
        chips: Chips,
        seed: u32,
    ) -> Result<Console, Fault> {
        let image = &build.image;
        let labels = Labels::new(program, image, &build.layout)?;
        let (start, tick) = image.symbol("start").zip(image.symbol("tick")).ok_or(NO_LABEL)?;
        let mut c64 = C64::new(&image.prg, start, standard, chips, seed.into());
        writable(image).for_each(|addresses| c64.allow(addresses));
        // The runtime clears all of zero page, and keeps characters in the RAM under the chips.
        c64.allow(image.map.zero_page.clone());
        c64.allow(image.map.main.end..image.map.high.start);
        [Some(tick), labels.level_load, labels.screen_tick]
            .into_iter()
            .flatten()
            .for_each(|at| c64.stop_at(at));
        let disk_served = image.symbol("disk_served");
        disk_served.into_iter().for_each(|at| c64.stop_at(at));
        Ok(Console { c64, labels: Arc::new(labels), tick, disk_served })
    }

    pub fn c64(&mut self) -> &mut C64 {
        &mut self.c64
    }

    /// Runs until the rules are called. A tick's input is then in the accumulator.
    pub fn next_call(&mut self, watcher: &mut dyn Watcher) -> Result<Call, Fault> {
        let entries = [Some(self.tick), self.labels.level_load, self.labels.screen_tick];
        self.run_until(watcher, |address| entries.contains(&Some(address)))?;
        Ok(match Some(self.c64.pc()) {
            at if at == self.labels.level_load => Call::Load,
            at if at == self.labels.screen_tick => Call::ScreenTick(self.c64.index_x().into()),
            _ => Call::Tick,
        })
    }

    /// Runs the call that [`Console::next_call`] stopped at, until it has returned.
    pub fn finish_call(&mut self, watcher: &mut dyn Watcher) -> Result<(), Fault> {
        let back = self.c64.return_address();
        self.c64.stop_at(back);
        self.run_until(watcher, |address| address == back)
    }

    /// After a call in which a rule asked for a `save` or a `load`, runs until that is done.
    pub fn finish_disk(&mut self, watcher: &mut dyn Watcher) -> Result<(), Fault> {
        let served = self.disk_served.ok_or(NO_LABEL)?;
        self.run_until(watcher, |address| address == served)
    }

    /// Sets a variable to a value in its range, unless it is a constant of the build. Says whether it was not.
    pub fn set_var(&mut self, id: VarId, value: u32) -> bool {
        let Some(address) = self.labels.var_address(id) else { return false };
        self.c64.poke(address, &value.to_le_bytes()[..self.labels.program.var(id).bytes()]);
        true
    }

    pub fn random_state(&self) -> [u8; 3] {
        self.state(0, 0).random_state()
    }

    pub fn set_random_state(&mut self, state: [u8; 3]) {
        self.c64.poke(self.labels.random_state, &state);
    }

    pub(super) fn state(&self, width: usize, height: usize) -> State<'_, C64> {
        State { labels: &self.labels, grid: self.labels.grid(width, height), memory: &self.c64 }
    }

    fn run_until(&mut self, watcher: &mut dyn Watcher, is_there: impl Fn(u16) -> bool) -> Result<(), Fault> {
        let end = self.c64.clock() + CYCLE_LIMIT;
        while self.c64.clock() < end {
            match self.c64.run(watcher).map_err(Fault::of)? {
                Stop::At(address) if is_there(address) => return Ok(()),
                Stop::At(_) | Stop::Frame => {}
            }
        }
        Err(Fault { kind: FaultKind::TooLong(CYCLE_LIMIT), pc: self.c64.pc() })
    }
}
