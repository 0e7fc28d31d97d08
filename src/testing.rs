//! Runs a game's rule tests, and says of each failure what was expected and what happened.

use crate::World;
use crate::emulator::{Lockstep, Mismatch};
use crate::rules::program::{
    CellSet, Cond, Key, Lifetime, Num, Request, SoundId, Test, TestStep, TestWorld, VarId,
};
use crate::rules::{Diagnostic, Span};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fmt::Write;

/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Why a test did not pass.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The rules do not do what the test says. The text shows the world.
    Unmet(Box<Diagnostic>, String),
    /// The 6502 did not do as the interpreter did.
    Mismatch(Mismatch),
}

/// Runs tests on all the processor's cores, and gives their results in order. `done` is called after each.
pub fn run_all(tests: &[&Test], power_on: &Lockstep, done: impl Fn() + Sync) -> Vec<Result<(), Failure>> {
    let one = |test: &&Test| {
        let result = run(test, power_on);
        done();
        result
    };
    match rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build() {
        Ok(pool) => pool.install(|| tests.par_iter().map(one).collect()),
        // There are no threads in a web page.
        Err(_) => tests.iter().map(one).collect(),
    }
}

/// Runs one test from power-on. A machine must have been built with room for the tests' pictures.
pub fn run(test: &Test, power_on: &Lockstep) -> Result<(), Failure> {
    let mut start = power_on.clone();
    // Loading a picture and setting variables draw no random number, so all seeds can share them.
    let (settings, steps) = test.steps.split_at(match &test.world {
        TestWorld::Level { after, .. } => *after,
        TestWorld::Picture(picture) => {
            start.load_picture(picture).map_err(Failure::Mismatch)?;
            test.steps.iter().take_while(|(step, _)| matches!(step, TestStep::Set(..))).count()
        }
    });
    for (step, _) in settings {
        if let TestStep::Set(var, value) = step {
            start.set_var(*var, *value).map_err(Failure::Mismatch)?;
        }
    }
    let (mut passed, mut first_unmet) = (0, None);
    for seed in test.seeds.clone() {
        let mut run = Run { both: start.clone(), heard: BTreeSet::new() };
        run.both.set_seed(seed);
        let with_seed =
            |it: Mismatch| Mismatch { message: format!("with seed {seed}, {}", it.message), ..it };
        match run.steps(&test.world, steps).map_err(with_seed).map_err(Failure::Mismatch)? {
            None => passed += 1,
            Some(unmet) => drop(first_unmet.get_or_insert((seed, unmet))),
        }
    }
    if test.passing.contains(&passed) {
        return Ok(());
    }
    let (seeds, least, most) = (test.seeds.clone().count(), test.passing.start(), test.passing.end());
    let wanted = if *least as usize == seeds { "all".into() } else { format!("{least} to {most}") };
    let tally = format!("it passed with {passed} of {seeds} seeds, but should with {wanted}");
    Err(match first_unmet.filter(|_| passed < *least) {
        Some((_, (diagnostic, world))) if seeds == 1 => Failure::Unmet(diagnostic.into(), world),
        Some((seed, (diagnostic, world))) => {
            let message = format!("{tally}; with seed {seed}, {}", diagnostic.message);
            Failure::Unmet(Diagnostic { message, ..diagnostic }.into(), world)
        }
        None => Failure::Unmet(Diagnostic::error(test.span, tally).into(), String::new()),
    })
}

/// A test under one seed.
struct Run {
    both: Lockstep,
    /// The sounds of the last `Play`.
    heard: BTreeSet<SoundId>,
}

impl Run {
    /// Gives the first expectation that is not met, and a picture of the world then.
    fn steps(
        &mut self,
        world: &TestWorld,
        steps: &[(TestStep, Span)],
    ) -> Result<Option<(Diagnostic, String)>, Mismatch> {
        if let TestWorld::Level { level, difficulty, .. } = *world {
            self.both.load(level, difficulty)?;
            self.heard.extend(self.both.world.sounds());
        }
        for (step, span) in steps {
            if let Some(message) = self.step(step)? {
                let diagnostic = Diagnostic::error(*span, format!("at tick {}, {message}", self.both.ticks));
                let expected =
                    if let TestStep::Picture(expected) = step { Some(&expected[..]) } else { None };
                return Ok(Some((diagnostic, pictures(&self.both.world, expected))));
            }
        }
        Ok(None)
    }

    /// Takes a step, and says what is wrong if it is an expectation that is not met.
    fn step(&mut self, step: &TestStep) -> Result<Option<String>, Mismatch> {
        let world = &self.both.world;
        let name = |sound: &SoundId| format!("`{}`", world.program().sounds[sound.0].name);
        let heard = || match self.heard.iter().map(name).collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => "there was silence".to_string(),
            some => format!("the rules requested {some}"),
        };
        Ok(match step {
            TestStep::Set(var, value) => self.both.set_var(*var, *value).map(|()| None)?,
            TestStep::Play(inputs) => {
                self.heard.clear();
                for &input in inputs {
                    self.both.tick(input)?;
                    self.heard.extend(self.both.world.sounds());
                }
                None
            }
            TestStep::Picture(expected) => wrong_cell(world, expected),
            TestStep::Expect(cond) => {
                (!world.holds(cond)).then(|| format!("this does not hold{}", values(world, cond)))
            }
            TestStep::Sound(sound, wanted) => (self.heard.contains(sound) != *wanted).then(|| {
                format!(
                    "expected {} {}, but {}",
                    if *wanted { "the sound" } else { "no" },
                    name(sound),
                    heard()
                )
            }),
            TestStep::Silence => {
                (!self.heard.is_empty()).then(|| format!("expected silence, but {}", heard()))
            }
        })
    }
}

fn wrong_cell(world: &World, expected: &[(char, CellSet)]) -> Option<String> {
    if expected.len() != world.cells().len() {
        return Some(format!(
            "the picture is not the size of the world, {} by {}",
            world.width(),
            world.height()
        ));
    }
    let at = world.cells().iter().zip(expected).position(|(code, (_, set))| !set.contains(*code))?;
    let found = &world.program().codes[world.cells()[at].index()].name;
    Some(format!("cell {},{} is {found}, not '{}'", at % world.width(), at / world.width(), expected[at].0))
}

/// The world, after the picture that it should match if there is one. Rows that differ are marked.
fn pictures(world: &World, expected: Option<&[(char, CellSet)]>) -> String {
    let (width, expected) = (world.width().max(1), expected.filter(|it| it.len() == world.cells().len()));
    let column = (width + 2).max("expected".len()) + 3;
    let mut text = expected.map_or("    actual\n".into(), |_| format!("    {:column$}actual\n", "expected"));
    for (y, row) in world.cells().chunks(width).enumerate() {
        let actual: String = row.iter().map(|code| world.program().codes[code.index()].letter).collect();
        let _ = match expected.map(|expected| &expected[y * width..][..width]) {
            Some(wanted) => {
                let letters: String = wanted.iter().map(|cell| cell.0).collect();
                let matches = wanted.iter().zip(row).all(|((_, set), code)| set.contains(*code));
                let mark = if matches { "" } else { "  <-" };
                writeln!(text, "    {:column$}|{actual}|{mark}", format!("|{letters}|"))
            }
            None => writeln!(text, "    |{actual}|"),
        };
    }
    text
}

/// The values of the variables in a condition, as a clause.
fn values(world: &World, cond: &Cond) -> String {
    let (mut conds, mut nums, mut ids) = (vec![cond], Vec::new(), BTreeSet::<VarId>::new());
    while let Some(cond) = conds.pop() {
        match cond {
            Cond::Compare(_, a, b) => nums.extend([a, b]),
            Cond::Not(inner) => conds.push(inner),
            Cond::All(all) | Cond::Any(all) => conds.extend(all),
            _ => {}
        }
    }
    while let Some(num) = nums.pop() {
        match num {
            Num::Var(id) | Num::Pick(Key::Var(id), _) => drop(ids.insert(*id)),
            Num::Binary(_, a, b) => nums.extend([&**a, &**b]),
            _ => {}
        }
    }
    let vars = ids.into_iter().map(|id| (id, world.program().var(id)));
    let clauses = vars.filter(|(_, var)| var.lifetime != Lifetime::Scratch).map(|(id, var)| match id {
        VarId::REQUEST => format!("the last tick asked for {}", request(world)),
        _ => format!("`{}` is {}", var.name, var.show(world.var(id))),
    });
    let clauses = clauses.collect::<Vec<_>>().join(", ");
    if clauses.is_empty() { clauses } else { format!(": {clauses}") }
}

fn request(world: &World) -> String {
    match world.request() {
        None => "nothing".into(),
        Some(Request::Play) => "`play`".into(),
        Some(Request::Resume) => "`resume`".into(),
        Some(Request::Show(screen)) => format!("`show {}`", world.program().screens[screen].name),
    }
}
