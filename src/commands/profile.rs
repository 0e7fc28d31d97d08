//! `rockfall profile`.

use super::Outcome;
use super::arguments::{GameArguments, PlayArguments};
use super::session::Session;
use super::terminal::{print, progress};
use rockfall::codegen::Build;
use rockfall::codegen::picture::Display;
use rockfall::emulator::{Chips, Failure, Standard, WholeLockstep};
use rockfall::formats::controls::Input;
use rockfall::profile::{self, Stopwatch};
use rockfall::rules::interpreter::{Playthrough, Stage};
use rockfall::rules::program::VarId;
use rockfall::{Error, files};
use std::path::PathBuf;
use std::process::ExitCode;

const RULES_SHOWN: usize = 25;

/// Count 6502 cycles by rule and source line, and find the ticks a second that a C64 reaches
#[derive(clap::Args)]
pub struct Profile {
    #[command(flatten)]
    game: GameArguments,

    #[command(flatten)]
    play: PlayArguments,

    /// Play the whole game from power-on, not one level
    #[arg(long)]
    whole: bool,

    /// Measure the whole tick on an NTSC machine
    #[arg(long)]
    ntsc: bool,

    /// Also count the pictures that show no single tick's map
    #[arg(long)]
    tearing: bool,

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
        let mut session =
            if self.whole { self.game.whole_session(&self.play)? } else { self.game.session(&self.play)? };
        let build = self.game.build(&mut session.game)?;
        let (game, start) = (&session.game, session.power_on());
        let mut machine = game.machine(&build, session.seed)?;
        for id in [VarId::LEVEL, VarId::DIFFICULTY] {
            machine.set_var(id, start.world().var(id));
        }
        let mut profile = profile::Profile::new(start.world().clone(), machine, &build);
        let mut stopwatch = self.stopwatch(&session, &build, start)?;
        let played = match &mut stopwatch {
            Some(stopwatch) if self.whole => whole_game(&session, &mut profile, stopwatch),
            _ => one_level(&session, &mut profile, stopwatch.as_mut()),
        };
        played.map_err(|failure| game.failed(&build, failure))?;
        profile.set_whole_tick(stopwatch.and_then(|mut stopwatch| stopwatch.read(&build)));

        if let Some(path) = &self.heat_map {
            files::write(&[(path, &profile.heat_map()?)], &game.inputs)?;
        }
        let most = if self.all { usize::MAX } else { RULES_SHOWN };
        print(&if self.json { profile.json(&game.sources) } else { profile.text(&game.sources, most) })?;
        Ok(ExitCode::SUCCESS)
    }

    /// There is none if the game can never leave its first screen for the level.
    fn stopwatch(
        &self,
        session: &Session,
        build: &Build,
        start: Playthrough,
    ) -> Result<Option<Stopwatch>, Error> {
        let (game, standard) = (&session.game, if self.ntsc { Standard::Ntsc } else { Standard::Pal });
        let both = WholeLockstep::new(start, game.console(build, standard, Chips::Reset, session.seed)?);
        let Some(mut both) = both.map_err(|failure| game.failed(build, failure))? else { return Ok(None) };
        if !self.whole {
            both.ignore_requests();
        }
        let mut stopwatch = Stopwatch::new(both);
        if self.tearing {
            stopwatch
                .watch_pictures(Display::of(&game.blueprint()).map_err(|it| Error::new(it, &game.sources))?);
        }
        Ok(Some(stopwatch))
    }
}

fn one_level(
    session: &Session,
    profile: &mut profile::Profile,
    mut stopwatch: Option<&mut Stopwatch>,
) -> Result<(), Failure> {
    profile.load(session.level, session.difficulty).map_err(|fault| fault.at_tick(0))?;
    for (tick, input) in moves(session) {
        if let Some(stopwatch) = &mut stopwatch {
            stopwatch.tick(input)?;
        }
        let bits = profile.hold(input);
        profile.tick(bits).map_err(|fault| fault.at_tick(tick))?;
    }
    Ok(())
}

fn whole_game(
    session: &Session,
    profile: &mut profile::Profile,
    stopwatch: &mut Stopwatch,
) -> Result<(), Failure> {
    for (tick, input) in moves(session) {
        loop {
            let before = stopwatch.playthrough().clone();
            stopwatch.step(input)?;
            profile.step_as(&before, input).map_err(|fault| fault.at_tick(tick))?;
            if before.stage() != Stage::Loading {
                break;
            }
        }
    }
    Ok(())
}

/// Each tick's number and input.
fn moves(session: &Session) -> impl Iterator<Item = (usize, Input)> {
    let inputs = progress(session.inputs.len(), "Profiling").wrap_iter(session.inputs.iter());
    (1..).zip(inputs.copied())
}
