//! `rockfall test`.

use super::Outcome;
use super::arguments::DEFAULT_SEED;
use super::terminal::{self, print, progress};
use rockfall::emulator::Lockstep;
use rockfall::rules::Diagnostic;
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
        let power_on = Lockstep::new(World::new(game.program.clone(), DEFAULT_SEED), None);
        let (bar, mut failed) = (progress(tests.len(), "Testing"), 0);
        for test in &tests {
            let text = match testing::run(test, &power_on) {
                Ok(()) => format!("ok    {}\n", test.name),
                Err(failure) => {
                    failed += 1;
                    let (diagnostic, world) = match failure {
                        Failure::Unmet(diagnostic, world) => (diagnostic, world),
                        Failure::Mismatch(seed, mismatch) => (
                            Diagnostic::error(test.span, format!("with seed {seed}, {mismatch}")),
                            String::new(),
                        ),
                    };
                    let colour = terminal::wants_colour(&std::io::stdout());
                    format!("FAIL  {}\n{}\n{world}\n", test.name, diagnostic.render(&game.sources, colour))
                }
            };
            bar.suspend(|| print(&text))?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        print(&format!("{} passed, {failed} failed\n", tests.len() - failed))?;
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
