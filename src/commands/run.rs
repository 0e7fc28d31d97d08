//! `rockfall run`.

use super::Outcome;
use super::arguments::{Engine, GameArguments, PlayArguments};
use super::explain;
use super::pictures::Pictures;
use super::session::Session;
use super::sound::Sound;
use super::terminal::{print, progress};
use rockfall::codegen::Build;
use rockfall::emulator::{Chips, Fault, Standard, WholeLockstep};
use rockfall::formats::controls::Input;
use rockfall::rules::interpreter::{Playthrough, Stage};
use rockfall::{Error, Game};
use std::process::ExitCode;

/// Play one level, or the whole game, without a display, and print the world
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    game: GameArguments,

    #[command(flatten)]
    play: PlayArguments,

    /// Play on the interpreter, or on an emulated 6502 that runs what `build` makes
    #[arg(
        long,
        value_enum,
        hide_possible_values = true,
        value_name = "native|6502",
        default_value = "native"
    )]
    on: Engine,

    /// Play from power-on, through screens and changes of level
    #[arg(long)]
    whole: bool,

    /// Print every tick from 0, not only the last
    #[arg(long)]
    trace: bool,

    /// First tell, tick by tick, which rule fired at this cell and why those before it did not; 0,0 is the top left
    #[arg(long, value_name = "X,Y", value_parser = explain::position)]
    explain: Option<(usize, usize)>,

    #[command(flatten)]
    pictures: Pictures,

    #[command(flatten)]
    sound: Sound,
}

impl Run {
    pub fn run(self) -> Outcome {
        let mut session =
            if self.whole { self.game.whole_session(&self.play)? } else { self.game.session(&self.play)? };
        if let Some(cell) = self.explain {
            explain::explain(&session, cell)?;
        }
        self.pictures.write(&session)?;
        self.sound.write(&session)?;
        match self.on {
            Engine::Native => self.play(
                &session,
                session.playthrough()?,
                |played, input, tick| played.tick(input).map_err(|endless| session.endless(&endless, tick)),
                |played, _| Ok(shown(&session.game, played)),
            ),
            Engine::Mos6502 if self.whole => {
                let build = self.game.build(&mut session.game)?;
                self.play_on_a_c64(&session, &build)
            }
            Engine::Mos6502 => {
                let build = self.game.build(&mut session.game)?;
                let fail = |fault: Fault, tick| session.game.miscompiled(&build, fault.at_tick(tick));
                self.play(
                    &session,
                    session.machine(&build)?,
                    |machine, input, tick| {
                        let bits = machine.hold(&session.game.blueprint(), input);
                        machine.tick(bits).map(drop).map_err(|fault| fail(fault, tick))
                    },
                    |machine, tick| {
                        let cells = machine.cells().map_err(|fault| fail(fault, tick))?;
                        Ok(session.game.map(&cells, machine.grid().width))
                    },
                )
            }
        }
    }

    /// The interpreter plays along, and any difference is an error. So what it shows, the C64 has.
    fn play_on_a_c64(&self, session: &Session, build: &Build) -> Outcome {
        let fail = |failure| session.game.failed(build, failure);
        let start_levels = |both: &mut WholeLockstep| {
            while both.playthrough().stage() == Stage::Loading {
                both.step(0, &mut ())?;
            }
            both.await_call(&mut ())
        };
        // A game that never starts is found out far sooner natively.
        session.playthrough()?;
        let console = session.game.console(build, Standard::Pal, Chips::Random, session.seed)?;
        let both = WholeLockstep::new(session.power_on(), console).map_err(fail)?;
        let mut both =
            both.ok_or_else(|| Error::message("the C64 does not begin as the interpreter does"))?;
        start_levels(&mut both).map_err(fail)?;
        self.play(
            session,
            both,
            |both, input, _| both.step(input, &mut ()).and_then(|()| start_levels(both)).map_err(fail),
            |both, _| Ok(shown(&session.game, both.playthrough())),
        )
    }

    /// Plays the session on either engine. Each closure is also told the number of the tick.
    fn play<E>(
        &self,
        session: &Session,
        mut engine: E,
        step: impl Fn(&mut E, Input, usize) -> Result<(), Error>,
        map: impl Fn(&E, usize) -> Result<String, Error>,
    ) -> Outcome {
        let bar = progress(session.inputs.len(), "Running");
        for tick in 0..=session.inputs.len() {
            let input = session.inputs.get(tick);
            if self.trace || input.is_none() {
                bar.finish_and_clear();
                if !print(&format!("tick {tick}\n{}", map(&engine, tick)?))? {
                    break;
                }
            }
            if let Some(&input) = input {
                step(&mut engine, input, tick + 1)?;
                bar.inc(1);
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The world as its letters; or the screen that shows, as its name and its rows.
fn shown(game: &Game, played: &Playthrough) -> String {
    let world = played.world();
    let Some(screen) = played.screen() else { return game.map(world.cells(), world.width()) };
    let rows: String = world.screen_rows(screen).into_iter().map(|(_, row)| row + "\n").collect();
    format!("screen {}\n{rows}", game.program.screens[screen].name)
}
