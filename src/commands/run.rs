//! `rockfall run`.

use super::Outcome;
use super::arguments::{GameArguments, PlayArguments};
use super::terminal::{print, progress};
use std::process::ExitCode;

/// Play one level without a display, and print the world
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    game: GameArguments,

    #[command(flatten)]
    play: PlayArguments,

    /// Print every tick from 0, not only the last
    #[arg(long)]
    trace: bool,
}

impl Run {
    pub fn run(self) -> Outcome {
        let session = self.game.session(&self.play)?;
        let mut world = session.world();
        let bar = progress(session.inputs.len(), "Running");
        for tick in 0..=session.inputs.len() {
            let input = session.inputs.get(tick);
            if self.trace || input.is_none() {
                bar.finish_and_clear();
                if !print(&format!("tick {tick}\n{}", session.game.map(world.cells(), world.width())))? {
                    break;
                }
            }
            if let Some(&input) = input {
                world.tick(input);
                bar.inc(1);
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
