//! Runs a game's rule tests, and says of each failure what was expected and what happened.

mod report;
mod run;

use crate::emulator::{Lockstep, Mismatch};
use crate::rules::Diagnostic;
use crate::rules::program::{Test, TestStep, TestWorld};
use rayon::prelude::*;
use run::Run;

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
        let mut both = start.clone();
        both.set_seed(seed);
        let with_seed =
            |it: Mismatch| Mismatch { message: format!("with seed {seed}, {}", it.message), ..it };
        match Run::new(both).steps(test, steps).map_err(with_seed).map_err(Failure::Mismatch)? {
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
