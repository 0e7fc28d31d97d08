//! `rockfall profile`.

use super::Outcome;
use super::arguments::{GameArguments, PlayArguments};
use super::terminal::{print, progress};
use rockfall::{files, profile};
use std::path::PathBuf;
use std::process::ExitCode;

const RULES_SHOWN: usize = 25;

/// Count a level's 6502 cycles, by rule and source line
#[derive(clap::Args)]
pub struct Profile {
    #[command(flatten)]
    game: GameArguments,

    #[command(flatten)]
    play: PlayArguments,

    /// List every rule, not only the costliest
    #[arg(long)]
    all: bool,

    /// Print JSON, with every rule
    #[arg(long)]
    json: bool,

    /// Also draw the cycles spent on each cell
    #[arg(long, value_name = "FILE.png", value_parser = super::arguments::ending_in("png"))]
    heat_map: Option<PathBuf>,
}

impl Profile {
    pub fn run(self) -> Outcome {
        let mut session = self.game.session(&self.play)?;
        let build = self.game.build(&mut session.game)?;
        let mut profile = profile::Profile::new(session.world(), session.machine(&build)?, &build);
        let game = &session.game;
        for (index, &input) in
            progress(session.inputs.len(), "Profiling").wrap_iter(session.inputs.iter().enumerate())
        {
            profile
                .tick(input.stick(0))
                .map_err(|fault| game.miscompiled(&build, fault.at_tick(index + 1)))?;
        }
        if let Some(path) = &self.heat_map {
            files::write(&[(path, &profile.heat_map()?)], &game.inputs)?;
        }
        let most = if self.all { usize::MAX } else { RULES_SHOWN };
        print(&if self.json { profile.json(&game.sources) } else { profile.text(&game.sources, most) })?;
        Ok(ExitCode::SUCCESS)
    }
}
