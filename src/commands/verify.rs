//! `rockfall verify`.

use super::Outcome;
use super::arguments::{GameArguments, PlayArguments};
use super::session::Session;
use super::terminal::{count, print, progress};
use rockfall::emulator::random_moves;
use std::process::ExitCode;

/// Play one level on the interpreter and on an emulated 6502, under random moves unless given, and compare
#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    game: GameArguments,

    #[command(flatten)]
    play: PlayArguments,
}

impl Verify {
    pub fn run(self) -> Outcome {
        let Session { mut game, level, difficulty, seed, inputs, .. } = self.game.session(&self.play)?;
        let mut inputs: Vec<u8> = inputs.iter().map(|input| input.stick(0)).collect();
        if self.play.moves.is_none() {
            inputs = random_moves(seed).take(inputs.len()).collect();
        }
        let build = self.game.build(&mut game)?;
        let mut both = game.lockstep(&build, seed)?;
        let bar = progress(inputs.len(), "Verifying");
        let played = both
            .load(level, difficulty)
            .and_then(|()| bar.wrap_iter(inputs.iter()).try_for_each(|&input| both.tick(input).map(drop)));
        bar.finish_and_clear();
        played.map_err(|mismatch| game.miscompiled(&build, mismatch))?;
        print(&format!("no difference in {}\n", count(inputs.len(), "tick")))?;
        Ok(ExitCode::SUCCESS)
    }
}
