//! A built game on the emulated 6502, entered through the labels of its simulation.
//!
//! Its methods mirror those of the interpreter's `World`.

use super::cpu::Trace;
use super::state::{Labels, NO_LABEL, SILENT, State};
use super::{Cpu, Fault, FaultKind, Grid, Step};
use crate::codegen::Layout;
use crate::codegen::asm::Image;
use crate::formats::controls::{Input, PAUSE};
use crate::rules::interpreter::seed_state;
use crate::rules::program::{Code, Level, SoundId, VarId};
use crate::rules::{Blueprint, Program};
use std::sync::Arc;

const RTS_CYCLES: u64 = 6;

#[derive(Clone)]
pub struct Machine {
    pub cpu: Cpu,
    labels: Arc<Labels>,
    grid: Grid,
}

impl Machine {
    /// [`Machine::of`] a program with no additions.
    pub fn new(program: Arc<Program>, image: &Image, layout: &Layout, seed: u32) -> Result<Machine, Fault> {
        Machine::of(Blueprint::bare(program), image, layout, seed)
    }

    /// The game at power-on, in RAM made dirty by the same seed as the game's random numbers.
    pub fn of(program: Blueprint, image: &Image, layout: &Layout, seed: u32) -> Result<Machine, Fault> {
        let labels = Arc::new(Labels::new(program, image, layout)?);
        let mut machine = Machine { cpu: Cpu::new(image, seed.into()), grid: labels.grid(0, 0), labels };
        machine.call(image.symbol("sim_init"))?;
        machine.set_random_state(seed_state(seed));
        Ok(machine)
    }

    /// Starts a level and runs `start`. Both indices count from 0, and must exist.
    pub fn load(&mut self, level: usize, difficulty: usize) -> Result<(), Fault> {
        self.load_traced(level, difficulty, &mut |_| ()).map(drop)
    }

    /// [`Machine::load`], showing `watch` each instruction. Gives the cycles.
    pub(crate) fn load_traced(
        &mut self,
        level: usize,
        difficulty: usize,
        watch: Trace,
    ) -> Result<u64, Fault> {
        let Level { width, height, .. } = self.labels.program.levels[level][difficulty];
        (self.grid.width, self.grid.height) = (width, height);
        self.set_var(VarId::LEVEL, level as u32 + 1);
        self.set_var(VarId::DIFFICULTY, difficulty as u32 + 1);
        self.silence();
        self.cpu.enter(self.labels.level_load.ok_or(NO_LABEL)?, None, None);
        self.cpu.trace(watch)
    }

    /// Takes a level's cells and starting values, but does not run `start`. The layout must have room for it.
    pub fn load_picture(&mut self, level: &Level) -> Result<(), Fault> {
        (self.grid.width, self.grid.height) = (level.width, level.height);
        let spread = self.labels.program.additions().layers.as_ref().map(|layers| layers.spread(level));
        let level = spread.as_ref().unwrap_or(level);
        self.call(self.labels.level_clear)?;
        for (y, row) in level.cells.chunks(level.width.max(1)).enumerate() {
            let bytes: Vec<_> = row.iter().map(|code| self.labels.layout.bytes[code.index()]).collect();
            self.cpu.poke(self.grid.address(0, y), &bytes);
        }
        for (var, value) in self.labels.program.level_values(level) {
            self.set_var(var, value);
        }
        if let Some(camera) = self.labels.camera {
            let (x, y) = self.labels.program.camera_start(level);
            self.cpu.poke(camera, &self.grid.address(0, y).wrapping_add(x as u16).to_le_bytes());
        }
        self.call(self.labels.level_wake)
    }

    /// Holds the keys and the second joystick down for the next tick, and gives the bits to play it with.
    pub fn hold(&mut self, game: &Blueprint, input: Input) -> u8 {
        let (bits, values) = game.additions().controls.sample(input);
        values.for_each(|(id, value)| self.set_var(id, value));
        bits & !PAUSE
    }

    /// Plays one tick, and gives the cycles from `tick_begin` to `tick_end`.
    pub fn tick(&mut self, input: u8) -> Result<u64, Fault> {
        self.begin_tick(input);
        let cycles = self.cpu.run()?;
        self.end_tick(cycles)
    }

    /// [`Machine::tick`], showing `watch` each instruction that is counted.
    pub fn tick_watched(&mut self, input: u8, mut watch: impl FnMut(Step)) -> Result<u64, Fault> {
        self.tick_traced(input, &mut |step| watch(Step::of(step)))
    }

    pub(crate) fn tick_traced(&mut self, input: u8, watch: Trace) -> Result<u64, Fault> {
        let end = self.labels.tick_end;
        self.begin_tick(input);
        let cycles = self.cpu.trace(&mut |step| {
            if step.pc != end {
                watch(step);
            }
        })?;
        self.end_tick(cycles)
    }

    fn end_tick(&self, cycles: u64) -> Result<u64, Fault> {
        if self.cpu.last_pc() != self.labels.tick_end {
            return Err(self.cpu.fault(FaultKind::Contract("left a tick without passing `tick_end`")));
        }
        Ok(cycles - RTS_CYCLES)
    }

    /// Enters a tick, for the caller to run through [`Machine::cpu`].
    pub fn begin_tick(&mut self, input: u8) {
        self.silence();
        self.cpu.enter(self.labels.tick, Some(input), None);
    }

    pub fn screen_tick(&mut self, screen: usize, input: u8) -> Result<(), Fault> {
        self.screen_tick_traced(screen, input, &mut |_| ()).map(drop)
    }

    /// [`Machine::screen_tick`], showing `watch` each instruction. Gives the cycles.
    pub(crate) fn screen_tick_traced(
        &mut self,
        screen: usize,
        input: u8,
        watch: Trace,
    ) -> Result<u64, Fault> {
        self.silence();
        self.cpu.enter(self.labels.screen_tick.ok_or(NO_LABEL)?, Some(input), Some(screen as u8));
        self.cpu.trace(watch)
    }

    /// Where the loaded level lies.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The content of a cell inside the world, unless its byte is no cell code.
    pub fn cell(&self, x: usize, y: usize) -> Option<Code> {
        self.state().cell(x, y)
    }

    /// In scan order.
    pub fn cells(&self) -> Result<Vec<Code>, Fault> {
        let cells = (0..self.grid.height).flat_map(|y| (0..self.grid.width).map(move |x| self.cell(x, y)));
        let fault = self.cpu.fault(FaultKind::Contract("left a byte in the world that is no cell code"));
        cells.collect::<Option<_>>().ok_or(fault)
    }

    /// The address of a cell next to the world that does not hold `OUTSIDE`, as all should.
    pub fn breach(&self) -> Option<u16> {
        self.state().breach()
    }

    /// The address of a variable that has one.
    pub fn var_address(&self, id: VarId) -> Option<u16> {
        self.labels.var_address(id)
    }

    /// A variable's value. A scratch one may have none.
    pub fn var(&self, id: VarId) -> Option<u32> {
        self.state().var(id)
    }

    /// Sets a variable to a value in its range. No cell sleeps on a variable, so none needs waking.
    /// One that has no [address](Machine::var_address) is a constant of the build, and stays as it is.
    pub fn set_var(&mut self, id: VarId, value: u32) {
        if let Some(address) = self.var_address(id) {
            self.cpu.poke(address, &value.to_le_bytes()[..self.labels.program.var(id).bytes()]);
        }
    }

    /// The sounds requested in the last tick or load, in order of id.
    pub fn sounds(&self) -> Vec<SoundId> {
        self.state().sounds()
    }

    /// The address of the cell that the view follows, if the game follows one.
    pub fn camera(&self) -> Option<u16> {
        self.state().camera()
    }

    pub fn random_state(&self) -> [u8; 3] {
        self.state().random_state()
    }

    pub fn set_random_state(&mut self, state: [u8; 3]) {
        self.cpu.poke(self.labels.random_state, &state);
    }

    pub(super) fn state(&self) -> State<'_, Cpu> {
        State { labels: &self.labels, grid: self.grid, memory: &self.cpu }
    }

    fn silence(&mut self) {
        if let Some(flags) = self.labels.sound_flags {
            self.cpu.poke(flags, &vec![SILENT; self.labels.program.sounds.len()]);
        }
    }

    fn call(&mut self, label: Option<u16>) -> Result<(), Fault> {
        self.silence();
        self.cpu.call(label.ok_or(NO_LABEL)?).map(drop)
    }
}
