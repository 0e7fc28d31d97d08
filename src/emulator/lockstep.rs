//! Plays a game on the interpreter and on the 6502 together, and compares them after every step: each cell,
//! each variable that is not scratch, the sounds, the random generator and the camera.

use super::{Fault, FaultKind, Machine};
use crate::World;
use crate::rules::interpreter::{Observer, seed_state};
use crate::rules::program::{Code, Level, Lifetime, RuleId, SoundId, VarId};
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

/// Something that the two must agree on.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Cell(usize, usize),
    Var(VarId),
    Sound(SoundId),
    Other,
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
        self.ticks = 0;
        self.world.load_picture(level);
        self.follow(|machine| machine.load_picture(level), |_| ())
    }

    pub fn set_var(&mut self, id: VarId, value: u32) -> Result<(), Mismatch> {
        self.world.set_var(id, value);
        let value = self.world.var(id);
        let set = |machine: &mut Machine| {
            machine.set_var(id, value);
            Ok(())
        };
        self.follow(set, |_| ())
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
        let result = act(machine).map_err(|fault| fault.at_tick(tick))?;
        let Some((subject, message)) = difference(&self.world, machine) else {
            let Some(address) = machine.breach() else { return Ok(result) };
            let pc = machine.cpu.writer(address).unwrap_or(0);
            let fault = Fault { kind: FaultKind::Contract("changed a cell beyond the edge"), pc };
            return Err(fault.at_tick(tick));
        };
        let mut blame = Blame { subject, running: None, culprit: None };
        replay(&mut blame);
        let address = match subject {
            Subject::Cell(x, y) => Some(machine.grid().address(x, y)),
            Subject::Var(id) => machine.var_address(id),
            _ => None,
        };
        Err(Mismatch {
            tick,
            message,
            rule: blame.culprit,
            pc: address.and_then(|it| machine.cpu.writer(it)),
            fault: None,
        })
    }
}

fn difference(world: &World, machine: &Machine) -> Option<(Subject, String)> {
    let program = world.program();
    let differ = |subject, what: &str, native: &str, other: &str| {
        Some((subject, format!("{what} is {native} in the interpreter, but {other} on the 6502")))
    };
    let name = |code: Code| program.codes[code.index()].name.clone();
    for (y, row) in world.cells().chunks(world.width().max(1)).enumerate() {
        if let Some(x) = (0..row.len()).find(|&x| machine.cell(x, y) != Some(row[x])) {
            let byte = format!("the byte ${:02X}", machine.cpu.peek(machine.grid().address(x, y)));
            let other = machine.cell(x, y).map_or(byte, name);
            return differ(Subject::Cell(x, y), &format!("cell {x},{y}"), &name(row[x]), &other);
        }
    }
    let is_loaded = world.width() > 0;
    for (id, var) in program.vars.iter().enumerate().map(|(id, var)| (VarId(id), var)) {
        let is_set = var.lifetime == Lifetime::Kept || var.lifetime == Lifetime::Level && is_loaded;
        if is_set && machine.var(id) != Some(world.var(id)) {
            let other = machine.var(id).map_or("missing".into(), |value| value.to_string());
            return differ(Subject::Var(id), &format!("`{}`", var.name), &world.var(id).to_string(), &other);
        }
    }
    let (native, other) = (world.sounds(), machine.sounds());
    if let Some(&sound) = native.iter().chain(&other).find(|it| native.contains(it) != other.contains(it)) {
        let state = |sounds: &[SoundId]| if sounds.contains(&sound) { "requested" } else { "silent" };
        let what = format!("the sound `{}`", program.sounds[sound.0].name);
        return differ(Subject::Sound(sound), &what, state(native), state(&other));
    }
    if world.random_state() != machine.random_state() {
        let [native, other] =
            [world.random_state(), machine.random_state()].map(|state| format!("{state:?}"));
        return differ(Subject::Other, "the random generator", &native, &other);
    }
    let (x, y) = world.camera();
    let camera = machine.camera().filter(|&camera| is_loaded && camera != machine.grid().address(x, y))?;
    let other =
        machine.grid().position(camera).map_or("beyond the edge".into(), |(x, y)| format!("at {x},{y}"));
    differ(Subject::Other, "the camera", &format!("at {x},{y}"), &other)
}

/// Finds the rule that last changed a subject.
struct Blame {
    subject: Subject,
    running: Option<RuleId>,
    culprit: Option<RuleId>,
}

impl Blame {
    fn changed(&mut self, subject: Subject) {
        if subject == self.subject {
            self.culprit = self.running;
        }
    }
}

impl Observer for Blame {
    fn fired(&mut self, rule: RuleId, _: (usize, usize)) {
        self.running = Some(rule);
    }

    fn wrote(&mut self, (x, y): (usize, usize), _: Code) {
        self.changed(Subject::Cell(x, y));
    }

    fn set(&mut self, var: VarId, _: u32) {
        self.changed(Subject::Var(var));
    }

    fn sound(&mut self, sound: SoundId) {
        self.changed(Subject::Sound(sound));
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
