//! Counts where a game's 6502 cycles go: by tick, by rule and by cell.
//!
//! Cycles are those between `tick_begin` and `tick_end`, exactly. Firings come from the interpreter, which
//! plays the same ticks.

mod heat;
mod report;

use crate::World;
use crate::codegen::{Build, Owner};
use crate::emulator::{Fault, Machine};
use crate::rules::interpreter::Observer;
use crate::rules::program::{Code, RuleId, VarId};

/// The processor's cycles in a frame and in a second, on a PAL C64.
pub const FRAME_CYCLES: u64 = 19_656;
const CYCLES_PER_SECOND: u64 = 985_248;

/// What one part of the code cost, over all the ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub cycles: u64,
    pub firings: u64,
    pub bytes: usize,
}

/// A level being played and measured.
pub struct Profile {
    /// The cycles of each tick so far.
    pub ticks: Vec<u64>,
    /// Indexed by [`RuleId`]. Cycles in code that rules share count for the rule that ran before it.
    pub rules: Vec<Cost>,
    /// Finding and waking cells: all that belongs to no rule.
    pub runtime: Cost,
    /// The bytes of code that several rules share.
    pub shared_bytes: usize,
    /// The cell codes that never sleep, each with a rule that keeps it awake.
    pub awake: Vec<(Code, RuleId)>,
    /// For each cell, the cycles spent from when the 6502 touched it until it touched another.
    pub heat: Vec<u64>,
    world: World,
    machine: Machine,
    /// By address.
    owners: Vec<Owner>,
}

impl Profile {
    /// Both must have just loaded the same level, with the same seed.
    pub fn new(world: World, machine: Machine, build: &Build) -> Profile {
        let mut rules = vec![Cost::default(); world.program().rules.len()];
        let (mut runtime, mut shared_bytes, mut owners) = (Cost::default(), 0, vec![Owner::Scan; 0x1_0000]);
        for region in &build.owners {
            let length = usize::from(region.len);
            owners[usize::from(region.start)..][..length].fill(region.owner);
            match region.owner {
                Owner::Rule(rule) => rules[rule.0].bytes += length,
                Owner::Shared => shared_bytes += length,
                Owner::Scan => runtime.bytes += length,
                Owner::Shell => {}
            }
        }
        let (awake, heat) = (build.awake.clone(), vec![0; world.cells().len()]);
        Profile { ticks: Vec::new(), rules, runtime, shared_bytes, awake, heat, world, machine, owners }
    }

    pub fn tick(&mut self, input: u8) -> Result<(), Fault> {
        let (grid, mut last_rule, mut cell) = (self.machine.grid(), None, None);
        let cycles = self.machine.tick_watched(input, |step| {
            let rule = match self.owners[usize::from(step.pc)] {
                Owner::Rule(rule) => Some(*last_rule.insert(rule)),
                Owner::Shared => last_rule,
                Owner::Scan | Owner::Shell => None,
            };
            rule.map_or(&mut self.runtime, |rule| &mut self.rules[rule.0]).cycles += u64::from(step.cycles);
            cell = step.operand.and_then(|address| grid.position(address)).or(cell);
            if let Some((x, y)) = cell {
                self.heat[y * grid.width + x] += u64::from(step.cycles);
            }
        })?;
        self.ticks.push(cycles);
        self.world.tick_observed(input, &mut Firings(&mut self.rules));
        Ok(())
    }

    pub fn total(&self) -> u64 {
        self.ticks.iter().sum()
    }

    /// Cycles a tick.
    pub fn mean(&self) -> f64 {
        self.a_tick(self.total())
    }

    /// The costliest tick, counted from 1, and its cycles. Both are 0 if none was played.
    pub fn worst(&self) -> (usize, u64) {
        let worst = self.ticks.iter().enumerate().rev().max_by_key(|(_, cycles)| **cycles);
        worst.map_or((0, 0), |(index, &cycles)| (index + 1, cycles))
    }

    /// The cycles that there are from one tick to the next, at the game's rate.
    pub fn budget(&self) -> u64 {
        u64::from(self.world.var(VarId::TICK_MS)) * CYCLES_PER_SECOND / 1000
    }

    fn a_tick(&self, total: u64) -> f64 {
        total as f64 / self.ticks.len().max(1) as f64
    }
}

struct Firings<'a>(&'a mut [Cost]);

impl Observer for Firings<'_> {
    fn fired(&mut self, rule: RuleId, _: (usize, usize)) {
        self.0[rule.0].firings += 1;
    }
}
