//! `rockfall check`.

use super::Outcome;
use super::arguments::{DEFAULT_SEED, GameArguments};
use super::terminal::{count, print};
use rockfall::rules::import::{Cave, Verdict};
use rockfall::rules::{Sources, limits};
use std::fmt::Write;
use std::process::ExitCode;

/// Report what is wrong with a game; with --levels, give a verdict on each cave
#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    game: GameArguments,
}

impl Check {
    pub fn run(self) -> Outcome {
        let (game, caves) = self.game.open(DEFAULT_SEED)?;
        if let Some(caves) = &caves {
            print(&verdicts(self.game.picked(caves)?, &game.sources))?;
        }
        let mut game = self.game.narrow(game, caves.as_ref())?;
        if !game.program.levels.is_empty() {
            self.game.build(&mut game)?;
        }
        if caves.is_none() && self.game.level.is_none() && self.game.difficulty.is_none() {
            game.builds_for_tests()?;
        }
        let program = &game.program;
        print(&format!(
            "{}: {} used and {} left, {}, {}, {}\n",
            game.name,
            count(program.codes.len(), "cell code"),
            limits::CODES - program.codes.len(),
            count(program.rules.len(), "rule"),
            count(program.levels.len(), "level"),
            count(program.tests.len(), "test"),
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// A line for each cave, and one under it for each reason.
fn verdicts(caves: &[Cave], sources: &Sources) -> String {
    let mut text = String::new();
    let noun = caves.first().map_or("cave", Cave::noun);
    for cave in caves {
        let verdict = match cave.verdict() {
            Verdict::Playable => "ok",
            Verdict::LeftOut => "left out",
            Verdict::Broken => "broken",
        };
        let name = cave.name.replace(char::is_control, " ");
        let _ = writeln!(text, "{}", format!("{noun} {:<3} {verdict:<8}  {name}", cave.number).trim_end());
        for (span, reason) in cave.reasons() {
            let _ = writeln!(text, "{:19}line {}: {reason}", "", sources.locate(span).line);
        }
    }
    let playable = caves.iter().filter(|cave| cave.verdict() == Verdict::Playable).count();
    text + &format!("{playable} of {} can be played\n", count(caves.len(), noun))
}
