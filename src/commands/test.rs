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
        let tests: Vec<_> = game.program.tests.iter().filter(|test| test.name.contains(only)).collect();
        if tests.is_empty() && self.only.is_some() {
            return Err(Error::message(format!("no test has \"{only}\" in its name")));
        }
        let needs_build = self.on == Engine::Mos6502 && !tests.is_empty();
        let build = needs_build.then(|| game.build_for_tests()).transpose()?;
        let power_on = match &build {
            Some(build) => game.lockstep(build, DEFAULT_SEED)?,
            None => Lockstep::new(World::of(game.blueprint(), DEFAULT_SEED), None),
        };

        let bar = progress(tests.len(), "Testing");
        let results = testing::run_all(&tests, &power_on, || bar.inc(1));
        bar.finish_and_clear();
        let mut failures = Vec::new();
        for (test, result) in tests.iter().zip(results) {
            print(&format!("{}  {}\n", if result.is_ok() { "ok  " } else { "FAIL" }, test.name))?;
            failures.extend(result.err().map(|failure| (&test.name, failure)));
        }
        let failed = failures.len();
        for (name, failure) in failures {
            print(&format!("\nFAIL  {name}\n"))?;
            explain(failure, &game, build.as_ref())?;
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
