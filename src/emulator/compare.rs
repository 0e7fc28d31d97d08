//! Holds a game's memory against the interpreter's world, and finds the rule to blame for a difference.

use super::state::{Memory, State};
use super::{Fault, FaultKind, Mismatch};
use crate::World;
use crate::rules::interpreter::Observer;
use crate::rules::program::{Code, Lifetime, RuleId, SoundId, VarId};

/// Something that the two must agree on.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Cell(usize, usize),
    Var(VarId),
    Sound(SoundId),
    Other,
}

/// Both have just taken a step. `replay` has the interpreter take it again, and is called only if they differ.
pub fn check(
    world: &World,
    machine: &State<impl Memory>,
    tick: usize,
    replay: impl FnOnce(&mut Blame),
) -> Result<(), Mismatch> {
    let Some((subject, message)) = difference(world, machine) else {
        let Some(address) = machine.breach() else { return Ok(()) };
        let pc = machine.memory.writer(address).unwrap_or(0);
        return Err(Fault { kind: FaultKind::Contract("changed a cell beyond the edge"), pc }.at_tick(tick));
    };
    let mut blame = Blame { subject, running: None, culprit: None };
    replay(&mut blame);
    let address = match subject {
        Subject::Cell(x, y) => Some(machine.grid.address(x, y)),
        Subject::Var(id) => machine.labels.var_address(id),
        Subject::Sound(_) | Subject::Other => None,
    };
    let pc = address.and_then(|address| machine.memory.writer(address));
    Err(Mismatch { rule: blame.culprit, pc, ..Mismatch::plain(tick, message) })
}

fn difference(world: &World, machine: &State<impl Memory>) -> Option<(Subject, String)> {
    let program = world.program();
    let differ = |subject, what: &str, native: &str, other: &str| {
        Some((subject, format!("{what} is {native} in the interpreter, but {other} on the 6502")))
    };
    let name = |code: Code| program.codes[code.index()].name.clone();
    let layers = world.blueprint().layer_count();
    for (y, row) in world.stacks().chunks(world.width().max(1) * layers).enumerate() {
        let address = |at: usize| machine.grid.address(0, y).wrapping_add(at as u16);
        if let Some(at) = (0..row.len()).find(|&at| machine.code_at(address(at)) != Some(row[at])) {
            let byte = format!("the byte ${:02X}", machine.memory.peek(address(at)));
            let (x, other) = (at / layers, machine.code_at(address(at)).map_or(byte, name));
            return differ(Subject::Cell(x, y), &format!("cell {x},{y}"), &name(row[at]), &other);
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
    let camera =
        machine.camera().filter(|&camera| is_loaded && machine.grid.position(camera) != Some((x, y)))?;
    let other =
        machine.grid.position(camera).map_or("beyond the edge".into(), |(x, y)| format!("at {x},{y}"));
    differ(Subject::Other, "the camera", &format!("at {x},{y}"), &other)
}

/// Finds the rule that last changed a subject.
pub struct Blame {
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
