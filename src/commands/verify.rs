//! `rockfall verify`.

use super::Outcome;
use super::arguments::{GameArguments, PlayArguments};
use super::session::Session;
use super::terminal::{count, print, progress};
use rockfall::Error;
use rockfall::codegen::Build;
use rockfall::codegen::picture::Display;
use rockfall::emulator::{Chips, Failure, Standard, Viewer, WholeLockstep, random_inputs};
use rockfall::rules::interpreter::Stage;
use std::process::ExitCode;

/// Play on the interpreter and on an emulated 6502, under random moves unless given, and compare
#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    game: GameArguments,

    #[command(flatten)]
    play: PlayArguments,

    /// Play the whole game from power-on on an emulated C64, and compare its screens, levels and pictures too
    #[arg(long)]
    whole: bool,
}

impl Verify {
    pub fn run(self) -> Outcome {
        let mut session =
            if self.whole { self.game.whole_session(&self.play)? } else { self.game.session(&self.play)? };
        if self.play.moves.is_none() {
            let inputs = random_inputs(&session.game.blueprint().additions().controls, session.seed);
            session.inputs = inputs.take(session.inputs.len()).collect();
        }
        let build = self.game.build(&mut session.game)?;
        if self.whole {
            whole_game(&session, &build)?
        } else {
            one_level(&session, &build)?
        }
        print(&format!("no difference in {}\n", count(session.inputs.len(), "tick")))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn one_level(session: &Session, build: &Build) -> Result<(), Error> {
    let Session { game, level, difficulty, seed, inputs, .. } = session;
    let mut both = game.lockstep(build, *seed)?;
    let mut inputs = progress(inputs.len(), "Verifying").wrap_iter(inputs.iter());
    let played = both.load(*level, *difficulty).and_then(|()| {
        inputs.try_for_each(|&input| {
            let bits = both.hold(input);
            both.tick(bits).map(drop)
        })
    });
    played.map_err(|mismatch| game.miscompiled(build, mismatch))
}

fn whole_game(session: &Session, build: &Build) -> Result<(), Error> {
    let game = &session.game;
    let built = if build.lacks_ornaments() { game.blueprint().unadorned() } else { game.blueprint() };
    let display = Display::of(&built).map_err(|errors| Error::new(errors, &game.sources))?;
    let playthrough = session.power_on_as(built);
    let mut viewer = Viewer::new(display, &playthrough);
    let console = game.console(build, Standard::Pal, Chips::Random, session.seed)?;
    let play = || -> Result<(), Failure> {
        let Some(mut both) = WholeLockstep::new(playthrough, console)? else { return Ok(()) };
        for &input in progress(session.inputs.len(), "Verifying").wrap_iter(session.inputs.iter()) {
            start_levels(&mut both, &mut viewer)?;
            both.check_picture(&mut viewer)?;
            both.step(input, &mut viewer)?;
            viewer.follow(both.playthrough());
        }
        start_levels(&mut both, &mut viewer)?;
        both.check_picture(&mut viewer)
    };
    play().map_err(|failure| game.failed(build, failure))
}

fn start_levels(both: &mut WholeLockstep, viewer: &mut Viewer) -> Result<(), Failure> {
    while both.playthrough().stage() == Stage::Loading {
        both.step(0, viewer)?;
        viewer.follow(both.playthrough());
    }
    Ok(())
}
