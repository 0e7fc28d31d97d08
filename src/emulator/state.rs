//! Where a built game keeps its state, and what that memory means in the interpreter's terms.

use super::{Cpu, Fault, FaultKind};
use crate::codegen::Layout;
use crate::codegen::asm::Image;
use crate::rules::Blueprint;
use crate::rules::program::{Code, SoundId, VarId};
use rockfall_emulator::C64;

/// A sound's flag keeps this bit unless the sound is requested.
pub const SILENT: u8 = 0x80;
pub const NO_LABEL: Fault = Fault { kind: FaultKind::Contract("lacks a label of the simulation"), pc: 0 };

/// The place of a level's cells in memory.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    origin: u16,
    stride: usize,
    /// The bytes of a cell, which lie side by side.
    layers: usize,
}

impl Grid {
    /// In a game with layers, that of the cell's bottom layer.
    pub fn address(&self, x: usize, y: usize) -> u16 {
        self.origin.wrapping_add((y * self.stride + x * self.layers) as u16)
    }

    /// The column and row of the cell at an address, if that is inside the world.
    pub fn position(&self, address: u16) -> Option<(usize, usize)> {
        let index = usize::from(address.wrapping_sub(self.origin));
        (index < self.height * self.stride)
            .then(|| (index % self.stride / self.layers, index / self.stride))
            .filter(|at| at.0 < self.width)
    }
}

/// Where things are in the image.
pub struct Labels {
    pub program: Blueprint,
    pub layout: Layout,
    /// The cell code for each byte of the grid.
    codes: [Option<Code>; 256],
    vars: Vec<Option<u16>>,
    origin: u16,
    pub random_state: u16,
    pub tick: u16,
    pub tick_end: u16,
    // These are there only if the game needs them.
    pub sound_flags: Option<u16>,
    pub camera: Option<u16>,
    pub level_load: Option<u16>,
    pub level_clear: Option<u16>,
    pub level_wake: Option<u16>,
    pub screen_tick: Option<u16>,
}

impl Labels {
    pub fn new(program: Blueprint, image: &Image, layout: &Layout) -> Result<Labels, Fault> {
        let needed = |name| image.symbol(name).ok_or(NO_LABEL);
        let mut codes = [None; 256];
        for (code, &byte) in layout.bytes.iter().enumerate() {
            codes[usize::from(byte)] = Some(Code(code as u8));
        }
        Ok(Labels {
            layout: layout.clone(),
            codes,
            vars: program.vars.iter().map(|var| image.symbol(&format!("var_{}", var.name))).collect(),
            origin: needed("GRID")?,
            random_state: needed("random_state")?,
            tick: needed("tick_begin")?,
            tick_end: needed("tick_end")?,
            sound_flags: image.symbol("sound_flags"),
            camera: image.symbol("camera").filter(|_| !program.follow.is_empty()),
            level_load: image.symbol("level_load"),
            level_clear: image.symbol("level_clear"),
            level_wake: image.symbol("level_wake"),
            screen_tick: image.symbol("screen_tick"),
            program,
        })
    }

    /// Where a level of this size lies.
    pub fn grid(&self, width: usize, height: usize) -> Grid {
        Grid {
            width,
            height,
            origin: self.origin,
            stride: self.layout.stride,
            layers: self.program.layer_count(),
        }
    }

    pub fn var_address(&self, id: VarId) -> Option<u16> {
        self.vars[id.0].filter(|_| self.layout.constant(id).is_none())
    }
}

/// The RAM of either kind of emulator.
pub trait Memory {
    fn peek(&self, address: u16) -> u8;
    fn writer(&self, address: u16) -> Option<u16>;
}

impl Memory for Cpu {
    #[inline]
    fn peek(&self, address: u16) -> u8 {
        Cpu::peek(self, address)
    }

    fn writer(&self, address: u16) -> Option<u16> {
        Cpu::writer(self, address)
    }
}

impl Memory for C64 {
    #[inline]
    fn peek(&self, address: u16) -> u8 {
        C64::peek(self, address)
    }

    fn writer(&self, address: u16) -> Option<u16> {
        C64::writer(self, address)
    }
}

/// A game's memory, to read. [`super::Machine`] says what each method gives.
pub struct State<'a, M> {
    pub labels: &'a Labels,
    pub grid: Grid,
    pub memory: &'a M,
}

impl<M: Memory> State<'_, M> {
    pub fn cell(&self, x: usize, y: usize) -> Option<Code> {
        let first = self.grid.address(x, y);
        let Some(layers) = &self.labels.program.additions().layers else { return self.code_at(first) };
        let stack: Option<Vec<Code>> =
            (0..layers.count() as u16).map(|up| self.code_at(first + up)).collect();
        Some(layers.shown(&stack?))
    }

    #[inline]
    pub fn code_at(&self, address: u16) -> Option<Code> {
        self.labels.codes[usize::from(self.memory.peek(address))]
    }

    pub fn breach(&self) -> Option<u16> {
        let bytes = Grid { width: self.grid.width * self.grid.layers, layers: 1, ..self.grid };
        let Grid { width, height, stride, .. } = bytes;
        if width == 0 {
            return None;
        }
        let corner = stride as u16 + 1;
        let rows = (0..width + 2).flat_map(|x| [(x, 0), (x, height + 1)]);
        let columns = (1..=height).flat_map(|y| [(0, y), (width + 1, y)]);
        let mut ring = rows.chain(columns).map(|(x, y)| bytes.address(x, y).wrapping_sub(corner));
        ring.find(|&address| self.memory.peek(address) != self.labels.layout.outside)
    }

    pub fn var(&self, id: VarId) -> Option<u32> {
        let Some(address) = self.labels.var_address(id) else { return self.labels.layout.constant(id) };
        Some(self.number(address, self.labels.program.var(id).bytes()))
    }

    pub fn sounds(&self) -> Vec<SoundId> {
        let Some(flags) = self.labels.sound_flags else { return Vec::new() };
        let is_requested = |&sound: &usize| self.memory.peek(flags + sound as u16) & SILENT == 0;
        (0..self.labels.program.sounds.len()).filter(is_requested).map(SoundId).collect()
    }

    pub fn camera(&self) -> Option<u16> {
        self.labels.camera.map(|camera| self.number(camera, 2) as u16)
    }

    pub fn random_state(&self) -> [u8; 3] {
        [0, 1, 2].map(|at| self.memory.peek(self.labels.random_state + at))
    }

    fn number(&self, address: u16, bytes: usize) -> u32 {
        let from_the_highest = (0..bytes as u16).rev().map(|at| self.memory.peek(address + at));
        from_the_highest.fold(0, |value, byte| value << 8 | u32::from(byte))
    }
}
