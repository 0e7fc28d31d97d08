//! What it costs to start a level: unpacking it, running `start`, and finding the cells that are awake.
//!
//! The screen is blank all the while, so the video chip takes no cycles.

use super::report::percent;
use super::{CYCLES_PER_SECOND, Charger, Cost, Profile};
use crate::codegen::Build;
use crate::emulator::{Fault, FaultKind};
use crate::rules::program::RuleId;
use crate::rules::{Diagnostic, Sources};
use crate::{Game, World};
use indicatif::HumanCount;
use serde_json::{Value, json};
use std::fmt::Write;

/// A longer blank screen looks like a crash.
const PATIENCE: u64 = 2 * CYCLES_PER_SECOND;
const RULES_SHOWN: usize = 5;

pub struct Start {
    /// From 0.
    level: usize,
    cycles: u64,
    /// The costliest first.
    rules: Vec<(RuleId, u64)>,
}

/// A warning if a level keeps the screen blank for more than two seconds.
pub fn slow_start(game: &Game, build: &Build) -> Option<Diagnostic> {
    const SEED: u32 = 1;
    let (levels, at_power_on) = (&game.program.levels, game.machine(build, SEED).ok()?);
    let is_slow = |level: usize, difficulty: usize| {
        let mut machine = at_power_on.clone();
        machine.cpu.cycle_limit = PATIENCE;
        matches!(machine.load(level, difficulty), Err(Fault { kind: FaultKind::TooLong(_), .. }))
    };
    let mut all = (0..levels.len()).flat_map(|level| (0..levels[level].len()).map(move |it| (level, it)));
    let (level, difficulty) = all.find(|&(level, difficulty)| is_slow(level, difficulty))?;

    let mut profile = Profile::new(World::of(game.blueprint(), SEED), at_power_on, build);
    let has_ended = profile.load(level, difficulty).is_ok();
    let start = profile.start?;
    let (name, more) = (&levels[level][difficulty].name, if has_ended { "" } else { "more than " });
    let message =
        format!("on a C64, the screen is blank for {more}{:.1} seconds as `{name}` starts", start.seconds());
    let culprit = start.rules.first().filter(|(_, cycles)| *cycles > start.cycles / 4);
    Some(match culprit {
        Some(&(rule, cycles)) => Diagnostic::warning(game.program.rules[rule.0].span, message).hint(format!(
            "this line takes {:.0}% of that; draw what it makes in the level's map, or spread it over the first ticks",
            percent(cycles as f64, start.cycles)
        )),
        None => Diagnostic::warning(None, message).hint(format!(
            "make the level smaller, or do less in `start`; `rockfall profile --level {}` lists the cost",
            level + 1
        )),
    })
}

impl Profile {
    /// Starts a level, and measures that. Both indices count from 0, and must exist.
    pub fn load(&mut self, level: usize, difficulty: usize) -> Result<(), Fault> {
        let (mut costs, mut runtime) = (vec![Cost::default(); self.rules.len()], Cost::default());
        let mut charger = Charger::new(&self.owners, &mut costs, &mut runtime);
        let loaded = self.machine.load_traced(level, difficulty, &mut |step| charger.charge(step));

        let costs = costs.iter().enumerate().map(|(rule, cost)| (RuleId(rule), cost.cycles));
        let mut rules = Vec::from_iter(costs.filter(|&(_, cycles)| cycles > 0));
        rules.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
        let cycles = runtime.cycles + rules.iter().map(|(_, cycles)| cycles).sum::<u64>();
        if self.start.as_ref().is_none_or(|start| start.cycles < cycles) {
            self.start = Some(Start { level, cycles, rules });
        }
        loaded?;

        let size = (self.world.width(), self.world.height());
        self.world.load(level, difficulty);
        if size != (self.world.width(), self.world.height()) {
            self.heat = vec![0; self.world.cells().len()];
        }
        Ok(())
    }

    pub(super) fn start_text(&self, sources: &Sources) -> String {
        let Some(start) = &self.start else { return String::new() };
        let mut text = format!(
            "\nStarting `{}` takes {} cycles, for which the screen is blank {:.2} seconds.\n",
            self.world.program().levels[start.level][0].name.escape_debug(),
            HumanCount(start.cycles),
            start.seconds()
        );
        for &(rule, cycles) in start.rules.iter().take(RULES_SHOWN) {
            let (share, cycles) = (percent(cycles as f64, start.cycles), HumanCount(cycles).to_string());
            let _ = writeln!(text, "{cycles:>11} {share:>5.1}%  {}", self.describe(rule, sources));
        }
        text
    }

    pub(super) fn start_json(&self, sources: &Sources) -> Option<Value> {
        let start = self.start.as_ref()?;
        let rules = start
            .rules
            .iter()
            .map(|&(rule, cycles)| self.located(rule, sources, json!({ "cycles": cycles })));
        Some(json!({ "cycles": start.cycles, "seconds": start.seconds(), "rules": Vec::from_iter(rules) }))
    }
}

impl Start {
    fn seconds(&self) -> f64 {
        self.cycles as f64 / CYCLES_PER_SECOND as f64
    }
}
