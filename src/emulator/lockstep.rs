//! Plays a game on the interpreter and on the 6502 together, and compares them after every step: each cell,
//! each variable that is not scratch, the sounds, the random generator and the camera.

use super::compare::{self, Blame};
use super::{Fault, FaultKind, Machine};
use crate::World;
use crate::formats::controls::Input;
use crate::rules::interpreter::seed_state;
use crate::rules::program::{Level, RuleId, VarId};
use std::fmt;

#[derive(Clone)]
pub struct Lockstep {
    pub world: World,
    /// Without one, the interpreter plays alone and nothing can differ.
    pub machine: Option<Machine>,
    /// Since the level was loaded.
    pub ticks: usize,
}

/// The first way in which the 6502 failed to do as the interpreter did.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// 0 is before the first tick.
    pub tick: usize,
    pub message: String,
    /// The rule that, in the interpreter, last changed what differs.
    pub rule: Option<RuleId>,
    /// The address of the instruction that last changed it, or that was at fault.
    pub pc: Option<u16>,
    /// What stopped the 6502, if it did not come to the end of the step.
    pub fault: Option<FaultKind>,
}

impl Lockstep {
    /// Both must be at power-on, with the same seed.
    pub fn new(world: World, machine: Option<Machine>) -> Lockstep {
        Lockstep { world, machine, ticks: 0 }
    }

    pub fn set_seed(&mut self, seed: u32) {
        self.world.set_random_state(seed_state(seed));
        if let Some(machine) = &mut self.machine {
            machine.set_random_state(seed_state(seed));
        }
    }

    pub fn load(&mut self, level: usize, difficulty: usize) -> Result<(), Mismatch> {
        self.ticks = 0;
        let before = self.world.clone();
        self.world.load(level, difficulty);
        self.follow(
            |machine| machine.load(level, difficulty),
            |blame| { before }.load_observed(level, difficulty, blame),
        )
    }

    pub fn load_picture(&mut self, level: &Level) -> Result<(), Mismatch> {
        let spread = self.world.blueprint().additions().layers.as_ref().map(|layers| layers.spread(level));
        for (id, value) in self.world.program().level_values(spread.as_ref().unwrap_or(level)) {
            self.require_settable(id, value)?;
        }
        self.ticks = 0;
        self.world.load_picture(level);
        self.follow(|machine| machine.load_picture(level), |_| ())
    }

    /// Fails, and changes nothing, if the variable is a constant of the build.
    pub fn set_var(&mut self, id: VarId, value: u32) -> Result<(), Mismatch> {
        let mut changed = self.world.clone();
        changed.set_var(id, value);
        let value = changed.var(id);
        self.require_settable(id, value)?;
        self.world = changed;
        let set = |machine: &mut Machine| {
            machine.set_var(id, value);
            Ok(())
        };
        self.follow(set, |_| ())
    }

    /// Holds the keys and the second joystick down for the next tick, and gives the bits to play it with.
    pub fn hold(&mut self, input: Input) -> u8 {
        if let Some(machine) = &mut self.machine {
            machine.hold(self.world.blueprint(), input);
        }
        self.world.hold(input)
    }

    /// Plays one tick, and gives the 6502's cycles.
    pub fn tick(&mut self, input: u8) -> Result<u64, Mismatch> {
        self.ticks += 1;
        let before = self.world.clone();
        self.world.tick(input);
        self.follow(|machine| machine.tick(input), |blame| { before }.tick_observed(input, blame))
    }

    pub fn screen_tick(&mut self, screen: usize, input: u8) -> Result<(), Mismatch> {
        self.world.screen_tick(screen, input);
        self.follow(|machine| machine.screen_tick(screen, input), |_| ())
    }

    /// Has the 6502 do what the interpreter has just done. `replay` does that again, to find the rule to blame.
    fn follow<T: Default>(
        &mut self,
        act: impl FnOnce(&mut Machine) -> Result<T, Fault>,
        replay: impl FnOnce(&mut Blame),
    ) -> Result<T, Mismatch> {
        let (tick, Some(machine)) = (self.ticks, &mut self.machine) else { return Ok(T::default()) };
        if let Err(endless) = self.world.finished() {
            let fault = Some(FaultKind::TooLong(machine.cpu.cycle_limit));
            return Err(Mismatch { fault, ..Mismatch::plain(tick, endless.diagnostic().message) });
        }
        let result = act(machine).map_err(|fault| fault.at_tick(tick))?;
        compare::check(&self.world, &machine.state(), tick, replay).map(|()| result)
    }

    /// Fails if the build has made a constant of the variable, with another value.
    fn require_settable(&self, id: VarId, value: u32) -> Result<(), Mismatch> {
        let constant = self.machine.as_ref().and_then(|machine| machine.state().labels.layout.constant(id));
        let Some(constant) = constant.filter(|&constant| constant != value) else { return Ok(()) };
        let name = &self.world.program().var(id).name;
        let message = format!(
            "`{name}` cannot be set to {value}: no rule or level changes it, so this build has it as the constant \
             {constant}; set it in one of the game's tests, and use `Game::build_for_tests`"
        );
        Err(Mismatch::plain(self.ticks, message))
    }
}

impl Mismatch {
    /// One that no rule and no instruction is to blame for.
    pub(super) fn plain(tick: usize, message: String) -> Mismatch {
        Mismatch { tick, message, rule: None, pc: None, fault: None }
    }
}

impl Fault {
    pub fn at_tick(self, tick: usize) -> Mismatch {
        Mismatch { tick, message: self.to_string(), rule: None, pc: Some(self.pc), fault: Some(self.kind) }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "at tick {}, {}", self.tick, self.message)
    }
}

impl std::error::Error for Mismatch {}
