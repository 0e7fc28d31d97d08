//! A built game on the emulated 6502, entered through the labels of its simulation.
//!
//! Its methods mirror those of the interpreter's `World`.

use super::{Cpu, Fault, FaultKind, Step};
use crate::codegen::Layout;
use crate::codegen::asm::Image;
use crate::rules::Program;
use crate::rules::interpreter::seed_state;
use crate::rules::program::{Code, Level, SoundId, VarId};
use std::sync::Arc;

const RTS_CYCLES: u64 = 6;
/// A sound's flag keeps this bit unless the sound is requested.
const SILENT: u8 = 0x80;

#[derive(Clone)]
pub struct Machine {
    pub cpu: Cpu,
    program: Arc<Program>,
    labels: Arc<Labels>,
    grid: Grid,
}

/// The place of a level's cells in memory.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    origin: u16,
    stride: usize,
}

impl Grid {
    pub fn address(&self, x: usize, y: usize) -> u16 {
        self.origin.wrapping_add((y * self.stride + x) as u16)
    }

    /// The column and row of the cell at an address, if that is inside the world.
    pub fn position(&self, address: u16) -> Option<(usize, usize)> {
        let index = usize::from(address.wrapping_sub(self.origin));
        (index < self.height * self.stride)
            .then(|| (index % self.stride, index / self.stride))
            .filter(|at| at.0 < self.width)
    }
}

/// Where things are in the image.
struct Labels {
    layout: Layout,
    /// The cell code for each byte of the grid.
    codes: [Option<Code>; 256],
    vars: Vec<Option<u16>>,
    random_state: u16,
    tick: u16,
    tick_end: u16,
    // These are there only if the game needs them.
    sound_flags: Option<u16>,
    camera: Option<u16>,
    level_load: Option<u16>,
    level_clear: Option<u16>,
    level_wake: Option<u16>,
    screen_tick: Option<u16>,
}

impl Machine {
    /// The game at power-on, in RAM made dirty by the same seed as the game's random numbers.
    pub fn new(program: Arc<Program>, image: &Image, layout: &Layout, seed: u32) -> Result<Machine, Fault> {
        let needed = |name| image.symbol(name).ok_or(NO_LABEL);
        let mut codes = [None; 256];
        for (code, &byte) in layout.bytes.iter().enumerate() {
            codes[usize::from(byte)] = Some(Code(code as u8));
        }
        let labels = Labels {
            layout: layout.clone(),
            codes,
            vars: program.vars.iter().map(|var| image.symbol(&format!("var_{}", var.name))).collect(),
            random_state: needed("random_state")?,
            tick: needed("tick_begin")?,
            tick_end: needed("tick_end")?,
            sound_flags: image.symbol("sound_flags"),
            camera: image.symbol("camera").filter(|_| !program.follow.is_empty()),
            level_load: image.symbol("level_load"),
            level_clear: image.symbol("level_clear"),
            level_wake: image.symbol("level_wake"),
            screen_tick: image.symbol("screen_tick"),
        };
        let grid = Grid { width: 0, height: 0, origin: needed("GRID")?, stride: layout.stride };
        let cpu = Cpu::new(image, seed.into());
        let mut machine = Machine { cpu, program, labels: Arc::new(labels), grid };
        machine.call(image.symbol("sim_init"))?;
        machine.set_random_state(seed_state(seed));
        Ok(machine)
    }

    /// Starts a level and runs `start`. Both indices count from 0, and must exist.
    pub fn load(&mut self, level: usize, difficulty: usize) -> Result<(), Fault> {
        let Level { width, height, .. } = self.program.levels[level][difficulty];
        (self.grid.width, self.grid.height) = (width, height);
        self.set_var(VarId::LEVEL, level as u32 + 1);
        self.set_var(VarId::DIFFICULTY, difficulty as u32 + 1);
        self.call(self.labels.level_load)
    }

    /// Takes a level's cells and starting values, but does not run `start`. The layout must have room for it.
    pub fn load_picture(&mut self, level: &Level) -> Result<(), Fault> {
        (self.grid.width, self.grid.height) = (level.width, level.height);
        self.call(self.labels.level_clear)?;
        for (y, row) in level.cells.chunks(level.width.max(1)).enumerate() {
            let bytes: Vec<_> = row.iter().map(|code| self.labels.layout.bytes[code.index()]).collect();
            self.cpu.poke(self.grid.address(0, y), &bytes);
        }
        for (var, value) in self.program.level_values(level) {
            self.set_var(var, value);
        }
        if let Some(camera) = self.labels.camera {
            let (x, y) = self.program.camera_start(level);
            self.cpu.poke(camera, &self.grid.address(x, y).to_le_bytes());
        }
        self.call(self.labels.level_wake)
    }

    /// Plays one tick, and gives the cycles from `tick_begin` to `tick_end`.
    pub fn tick(&mut self, input: u8) -> Result<u64, Fault> {
        self.tick_watched(input, |_| ())
    }

    /// [`Machine::tick`], showing `watch` each instruction that is counted.
    pub fn tick_watched(&mut self, input: u8, mut watch: impl FnMut(Step)) -> Result<u64, Fault> {
        let (end, mut last) = (self.labels.tick_end, 0);
        self.begin_tick(input);
        let cycles = self.cpu.finish(|step| {
            last = step.pc;
            if last != end {
                watch(step);
            }
        })?;
        if last != end {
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
        self.silence();
        self.cpu.enter(self.labels.screen_tick.ok_or(NO_LABEL)?, Some(input), Some(screen as u8));
        self.cpu.finish(|_| ()).map(drop)
    }

    /// Where the loaded level lies.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The content of a cell inside the world, unless its byte is no cell code.
    pub fn cell(&self, x: usize, y: usize) -> Option<Code> {
        self.labels.codes[usize::from(self.cpu.peek(self.grid.address(x, y)))]
    }

    /// In scan order.
    pub fn cells(&self) -> Result<Vec<Code>, Fault> {
        let cells = (0..self.grid.height).flat_map(|y| (0..self.grid.width).map(move |x| self.cell(x, y)));
        let fault = self.cpu.fault(FaultKind::Contract("left a byte in the world that is no cell code"));
        cells.collect::<Option<_>>().ok_or(fault)
    }

    /// The address of a cell next to the world that does not hold `OUTSIDE`, as all should.
    pub fn breach(&self) -> Option<u16> {
        if self.grid.width == 0 {
            return None;
        }
        let corner = self.grid.stride as u16 + 1;
        let rows = (0..self.grid.width + 2).flat_map(|x| [(x, 0), (x, self.grid.height + 1)]);
        let columns = (1..=self.grid.height).flat_map(|y| [(0, y), (self.grid.width + 1, y)]);
        let mut ring = rows.chain(columns).map(|(x, y)| self.grid.address(x, y).wrapping_sub(corner));
        ring.find(|&address| self.cpu.peek(address) != self.labels.layout.outside)
    }

    /// The address of a variable that has one.
    pub fn var_address(&self, id: VarId) -> Option<u16> {
        self.labels.vars[id.0].filter(|_| self.labels.layout.constant(id).is_none())
    }

    /// A variable's value. A scratch one may have none.
    pub fn var(&self, id: VarId) -> Option<u32> {
        let Some(address) = self.var_address(id) else { return self.labels.layout.constant(id) };
        let bytes = (0..self.program.var(id).bytes() as u16).rev().map(|at| self.cpu.peek(address + at));
        Some(bytes.fold(0, |value, byte| value << 8 | u32::from(byte)))
    }

    /// Sets a variable to a value in its range. No cell sleeps on a variable, so none needs waking.
    pub fn set_var(&mut self, id: VarId, value: u32) {
        if let Some(address) = self.var_address(id) {
            self.cpu.poke(address, &value.to_le_bytes()[..self.program.var(id).bytes()]);
        }
    }

    /// The sounds requested in the last tick or load, in order of id.
    pub fn sounds(&self) -> Vec<SoundId> {
        let flag = |sound: usize| self.labels.sound_flags.map(|flags| self.cpu.peek(flags + sound as u16));
        let is_requested = |&sound: &usize| flag(sound).is_some_and(|flag| flag & SILENT == 0);
        (0..self.program.sounds.len()).filter(is_requested).map(SoundId).collect()
    }

    /// The address of the cell that the view follows, if the game follows one.
    pub fn camera(&self) -> Option<u16> {
        self.labels
            .camera
            .map(|camera| u16::from_le_bytes([self.cpu.peek(camera), self.cpu.peek(camera + 1)]))
    }

    pub fn random_state(&self) -> [u8; 3] {
        [0, 1, 2].map(|at| self.cpu.peek(self.labels.random_state + at))
    }

    pub fn set_random_state(&mut self, state: [u8; 3]) {
        self.cpu.poke(self.labels.random_state, &state);
    }

    fn silence(&mut self) {
        if let Some(flags) = self.labels.sound_flags {
            self.cpu.poke(flags, &vec![SILENT; self.program.sounds.len()]);
        }
    }

    fn call(&mut self, label: Option<u16>) -> Result<(), Fault> {
        self.silence();
        self.cpu.call(label.ok_or(NO_LABEL)?).map(drop)
    }
}

const NO_LABEL: Fault = Fault { kind: FaultKind::Contract("lacks a label of the simulation"), pc: 0 };
