//! `rockfall run`.

use super::Outcome;
use super::arguments::{Engine, GameArguments, PlayArguments};
use super::explain;
use super::pictures::Pictures;
use super::session::Session;
use super::terminal::{print, progress};
use rockfall::Error;
use rockfall::emulator::Fault;
use std::process::ExitCode;

/// Play one level without a display, and print the world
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

    /// Print every tick from 0, not only the last
    #[arg(long)]
    trace: bool,

    /// First tell, tick by tick, which rule fired at this cell and why those before it did not; 0,0 is the top left
    #[arg(long, value_name = "X,Y", value_parser = explain::position)]
    explain: Option<(usize, usize)>,

    #[command(flatten)]
    pictures: Pictures,
}

impl Run {
    pub fn run(self) -> Outcome {
        let mut session = self.game.session(&self.play)?;
        if let Some(cell) = self.explain {
            explain::explain(&session, cell)?;
        }
        self.pictures.write(&session)?;
        match self.on {
            Engine::Native => self.play(
                &session,
                session.world(),
                |world, input, _| {
                    world.tick(input);
                    Ok(())
                },
                |world, _| Ok(session.game.map(world.cells(), world.width())),
            ),
            Engine::Mos6502 => {
                let build = self.game.build(&mut session.game)?;
                let fail = |fault: Fault, tick| session.game.miscompiled(&build, fault.at_tick(tick));
                self.play(
                    &session,
                    session.machine(&build)?,
                    |machine, input, tick| machine.tick(input).map(drop).map_err(|fault| fail(fault, tick)),
                    |machine, tick| {
                        let cells = machine.cells().map_err(|fault| fail(fault, tick))?;
                        Ok(session.game.map(&cells, machine.grid().width))
                    },
                )
            }
        }
    }

    /// Plays the session on either engine. Each closure is also told the number of the tick.
    fn play<E>(
        &self,
        session: &Session,
        mut engine: E,
        step: impl Fn(&mut E, u8, usize) -> Result<(), Error>,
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
