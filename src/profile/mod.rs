//! Counts where a game's 6502 cycles go: by tick, by rule and by cell.
//!
//! A [`Profile`]'s cycles are those between `tick_begin` and `tick_end`, exactly. Firings come from the
//! interpreter, which plays the same ticks. A [`WholeTick`] has all else that a C64 does meanwhile.

mod heat;
mod report;
mod start;
mod together;
mod whole;
mod whole_report;

pub use start::slow_start;
pub use whole::{Part, Stopwatch, WholeTick};

use crate::World;
use crate::codegen::{Build, Owner};
use crate::emulator::{Fault, Machine, Standard};
use crate::formats::controls::Input;
use crate::rules::interpreter::{Observer, Playthrough, Stage};
use crate::rules::program::{Code, RuleId, VarId};
use rockfall_emulator::Step;

/// The processor's cycles in a frame and in a second, on a PAL C64.
pub const FRAME_CYCLES: u64 = Standard::Pal.cycles_per_frame();
const CYCLES_PER_SECOND: u64 = Standard::Pal.cycles_per_second();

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
    /// Indexed by [`RuleId`]. Cycles in code that rules share count for the rule that led there.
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
    /// The costliest start of a level that it has seen.
    start: Option<start::Start>,
    whole: Option<WholeTick>,
    together: together::Ways,
}

impl Profile {
    /// Both must have the same seed, and be at power-on or have just loaded the same level.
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
        let together = together::Ways::of(build);
        let (ticks, start, whole) = (Vec::new(), None, None);
        Profile {
            ticks,
            rules,
            runtime,
            shared_bytes,
            awake,
            heat,
            world,
            machine,
            owners,
            start,
            whole,
            together,
        }
    }

    pub fn tick(&mut self, input: u8) -> Result<(), Fault> {
        let (grid, mut cell) = (self.machine.grid(), None);
        let mut charger = Charger::new(&self.owners, &mut self.rules, &mut self.runtime);
        let cycles = self.machine.tick_traced(input, &mut |step| {
            charger.charge(step);
            cell = step.operand.and_then(|address| grid.position(address)).or(cell);
            if let Some((x, y)) = cell {
                self.heat[y * grid.width + x] += u64::from(step.cycles);
            }
        })?;
        self.ticks.push(cycles);
        self.world.tick_observed(input, &mut Firings(&mut self.rules));
        Ok(())
    }

    /// Does and measures what a playthrough does next, with this input.
    pub fn step_as(&mut self, playthrough: &Playthrough, input: Input) -> Result<(), Fault> {
        if playthrough.stage() == Stage::Loading {
            let (level, difficulty) = playthrough.chosen();
            return self.load(level, difficulty);
        }
        let mut after = playthrough.clone();
        let is_endless = after.step(input, &mut ()).is_err();
        if is_endless || [playthrough.stage(), after.stage()].contains(&Stage::Paused) {
            return Ok(());
        }
        let bits = self.hold(input);
        let Some(screen) = playthrough.screen() else { return self.tick(bits) };
        let mut charger = Charger::new(&self.owners, &mut self.rules, &mut self.runtime);
        self.ticks.push(self.machine.screen_tick_traced(screen, bits, &mut |step| charger.charge(step))?);
        self.world.screen_tick(screen, bits);
        Ok(())
    }

    /// Holds the keys and the second joystick down for the next tick, and gives the bits to play it with.
    pub fn hold(&mut self, input: Input) -> u8 {
        self.machine.hold(self.world.blueprint(), input);
        self.world.hold(input)
    }

    /// Adds the same ticks, as a whole C64 played them, to the reports.
    pub fn set_whole_tick(&mut self, whole: Option<WholeTick>) {
        self.whole = whole;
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

/// Charges each instruction of one call to its rule.
struct Charger<'a> {
    owners: &'a [Owner],
    rules: &'a mut [Cost],
    runtime: &'a mut Cost,
    /// For each value of the stack pointer, the rule that ran last at that depth or called down to it. So a loop
    /// over cells counts for the line that has it, and not for what it last did at a cell.
    last_rules: [Option<RuleId>; 256],
    stack: usize,
}

impl<'a> Charger<'a> {
    fn new(owners: &'a [Owner], rules: &'a mut [Cost], runtime: &'a mut Cost) -> Charger<'a> {
        Charger { owners, rules, runtime, last_rules: [None; 256], stack: 255 }
    }

    fn charge(&mut self, step: Step) {
        let (before, now) = (self.stack, usize::from(step.stack));
        if now < before {
            let caller = self.last_rules[before];
            self.last_rules[now..before].fill(caller);
        }
        let rule = match self.owners[usize::from(step.pc)] {
            Owner::Rule(rule) => Some(rule),
            Owner::Shared => self.last_rules[now],
            Owner::Scan | Owner::Shell => None,
        };
        (self.last_rules[now], self.stack) = (rule, now);
        rule.map_or(&mut *self.runtime, |rule| &mut self.rules[rule.0]).cycles += u64::from(step.cycles);
    }
}

struct Firings<'a>(&'a mut [Cost]);

impl Observer for Firings<'_> {
    fn fired(&mut self, rule: RuleId, _: (usize, usize)) {
        self.0[rule.0].firings += 1;
    }
}
