//! What a back end is asked to play, and what the interpreter says must come of it.

use super::dice::Dice;
use rockfall_formats::controls::{Input, Key};
use rockfall_formats::moves;
use rockfall_rules::interpreter::{Observer, World};
use rockfall_rules::program::{Code, SoundId};
use rockfall_rules::{Blueprint, Program};

/// The keys that random games name. None stands in for the first joystick.
pub const KEYS: [&str; 6] = ["Z", "F1", "F2", "RETURN", "LEFT_SHIFT", ","];

#[derive(Clone, Debug)]
pub struct Script {
    pub seed: u32,
    pub steps: Vec<Step>,
    /// For each step, the keys and the second joystick.
    pub held: Vec<Input>,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A level and a difficulty, from 0.
    Load(usize, usize),
    Tick(u8),
    ScreenTick(usize, u8),
}

/// All that back ends must agree on after a step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub width: usize,
    pub cells: Vec<Code>,
    /// In the order of [`Program::lasting_vars`].
    pub vars: Vec<u32>,
    pub sounds: Vec<SoundId>,
    /// Only if the game follows something.
    pub camera: Option<(usize, usize)>,
    pub random: [u8; 3],
}

impl Script {
    /// Random play, which now and then starts another level or visits a screen. The dice are thrown alike
    /// whatever the program, so that a game that is being shrunk is played as before.
    pub fn random(program: &Program, seed: u64, ticks: usize) -> Script {
        let dice = Dice::new(!seed);
        let difficulties = program.levels.first().map_or(1, Vec::len);
        let load = || Step::Load(dice.below(program.levels.len()), dice.below(difficulties));
        let (mut steps, mut input) = (vec![load()], 0);
        for _ in 0..ticks {
            if dice.percent(45) {
                let across = dice.pick(&[0, 0, moves::LEFT, moves::RIGHT]);
                let along = dice.pick(&[0, 0, 0, moves::UP, moves::DOWN]);
                let buttons = [(25, moves::FIRE), (2, moves::QUIT)]
                    .map(|(odds, bit)| bit * u8::from(dice.percent(odds)));
                input = across | along | buttons[0] | buttons[1];
            }
            steps.push(match (dice.below(100), load(), dice.below(program.screens.len())) {
                (0..=2, load, _) => load,
                (3..=9, _, screen) if !program.screens.is_empty() => Step::ScreenTick(screen, input),
                _ => Step::Tick(input),
            });
        }
        Script { seed: dice.next() as u32, held: held(seed, steps.len()), steps }
    }

    /// The state after each step.
    pub fn expected(&self, program: &Blueprint, observer: &mut impl Observer) -> Vec<State> {
        let mut world = World::of(program.clone(), self.seed);
        let play = |(step, held): (&Step, &Input)| {
            world.hold(*held);
            match *step {
                Step::Load(level, difficulty) => world.load_observed(level, difficulty, observer),
                Step::Tick(input) => world.tick_observed(input, observer),
                Step::ScreenTick(screen, input) => world.screen_tick(screen, input),
            }
            State {
                width: world.width(),
                cells: world.cells().to_vec(),
                vars: program.lasting_vars().map(|var| world.var(var)).collect(),
                sounds: world.sounds().to_vec(),
                camera: (!program.follow.is_empty()).then(|| world.camera()),
                random: world.random_state(),
            }
        };
        self.steps.iter().zip(&self.held).map(play).collect()
    }

    /// Names the first difference after a step, if there is one.
    pub fn compare(
        &self,
        program: &Program,
        step: usize,
        expected: &State,
        actual: &State,
    ) -> Result<(), String> {
        if expected == actual {
            return Ok(());
        }
        let name = |code: Code| program.codes.get(code.index()).map_or("no cell at all", |code| &code.name);
        let cell = expected.cells.iter().zip(&actual.cells).position(|(a, b)| a != b);
        let var = expected.vars.iter().zip(&actual.vars).position(|(a, b)| a != b);
        let what = if let Some(at) = cell {
            let (x, y) = (at % expected.width, at / expected.width);
            format!("cell ({x}, {y}) is {}, not {}", name(actual.cells[at]), name(expected.cells[at]))
        } else if let Some(at) = var {
            let name = program.lasting_vars().nth(at).map_or("", |var| &program.var(var).name);
            format!("`{name}` is {}, not {}", actual.vars[at], expected.vars[at])
        } else {
            let rest =
                |it: &State| format!("{:?}", (it.width, it.cells.len(), &it.sounds, it.camera, it.random));
            format!("width, cells, sounds, camera and generator are {}, not {}", rest(actual), rest(expected))
        };
        Err(format!("after step {step}, {what}\nseed {}, steps {:?}", self.seed, &self.steps[..=step]))
    }
}

fn held(seed: u64, steps: usize) -> Vec<Input> {
    let (dice, mut input) = (Dice::new(seed ^ 0x5EC0), Input::default());
    let key = |name: &&str| Input::from(Key::named(name).expect("a C64 has this key"));
    let next = |_| {
        if dice.percent(45) {
            let stick = Input::of_stick(1, dice.below(32) as u8).steadied();
            input = KEYS.iter().filter(|_| dice.percent(25)).map(key).fold(stick, |all, key| all | key);
        }
        input
    };
    (0..steps).map(next).collect()
}
