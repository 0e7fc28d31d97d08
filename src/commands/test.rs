//! `rockfall test`.

use super::Outcome;
use super::arguments::{DEFAULT_SEED, Engine};
use super::terminal::{self, print, progress};
use rockfall::codegen::Build;
use rockfall::emulator::Lockstep;
use rockfall::testing::{self, Failure};
use rockfall::{Error, Game, World};
use std::path::PathBuf;
use std::process::ExitCode;

/// Run a game's rule tests on the interpreter and on an emulated 6502
#[derive(clap::Args)]
pub struct Test {
    /// A .rules file, a folder with a game.rules, or a bundled game's name
    game: PathBuf,

    /// Run only the tests whose names contain this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,

    /// `native` leaves the 6502 out; `6502` runs it beside the interpreter
    #[arg(long, value_enum, hide_possible_values = true, value_name = "native|6502", default_value = "6502")]
    on: Engine,
}

impl Test {
    pub fn run(self) -> Outcome {
        let mut game = Game::open(&self.game)?;
        terminal::warn(&mut game);
        let only = self.only.as_deref().unwrap_or("");
        let is_picked = |test: &&rockfall::rules::program::Test| test.name.contains(only);
        let tests: Vec<_> = game.program.tests.iter().filter(is_picked).collect();
        if tests.is_empty() && self.only.is_some() {
            return Err(Error::message(format!("no test has \"{only}\" in its name")));
        }
        let needs_build = self.on == Engine::Mos6502 && !tests.is_empty();
        let builds = if needs_build { game.builds_for_tests()? } else { Vec::new() };
        let mut parts = Vec::from_iter(builds.iter().map(|(range, build)| (range.clone(), Some(build))));
        if !needs_build {
            parts.push((0..game.program.tests.len(), None));
        }

        let (bar, mut results) = (progress(tests.len(), "Testing"), Vec::new());
        for (range, build) in parts {
            let power_on = match build {
                Some(build) => game.lockstep(build, DEFAULT_SEED)?,
                None => Lockstep::new(World::of(game.blueprint(), DEFAULT_SEED), None),
            };
            let tests: Vec<_> = game.program.tests[range].iter().filter(is_picked).collect();
            let part = testing::run_all(&tests, &power_on, || bar.inc(1));
            results.extend(part.into_iter().map(|result| (result, build)));
        }
        bar.finish_and_clear();
        let mut failures = Vec::new();
        for (test, (result, build)) in tests.iter().zip(results) {
            print(&format!("{}  {}\n", if result.is_ok() { "ok  " } else { "FAIL" }, test.name))?;
            failures.extend(result.err().map(|failure| (&test.name, failure, build)));
        }
        let failed = failures.len();
        for (name, failure, build) in failures {
            print(&format!("\nFAIL  {name}\n"))?;
            explain(failure, &game, build)?;
        }
        print(&format!(
            "{}{} passed, {failed} failed\n",
            if failed > 0 { "\n" } else { "" },
            tests.len() - failed
        ))?;
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn explain(failure: Failure, game: &Game, build: Option<&Build>) -> Result<bool, Error> {
    match (failure, build) {
        (Failure::Unmet(diagnostic, world), _) => {
            terminal::print_error(&game.error(vec![*diagnostic]))?;
            print(&world)
        }
        (Failure::Mismatch(mismatch), Some(build)) => {
            terminal::print_error(&game.miscompiled(build, mismatch))
        }
        (Failure::Mismatch(mismatch), None) => print(&format!("{mismatch}\n")),
    }
}
