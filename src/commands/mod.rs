//! The command line: a module for each command, and what they share.

mod arguments;
mod build;
mod check;
mod completions;
mod explain;
mod fit;
mod fmt;
mod lsp;
mod new;
mod pictures;
mod play;
mod profile;
mod run;
mod session;
mod sound;
pub mod terminal;
mod test;
mod verify;

use rockfall::{Bundled, Error};
use std::process::ExitCode;

/// An `Err` is printed to stderr, and exits with 1.
type Outcome = Result<ExitCode, Error>;

/// Compiles the rules of a cellular-automaton game to a Commodore 64 program
#[derive(clap::Parser)]
#[command(name = "rockfall", version, after_help = after_help())]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    New(new::New),
    Play(play::Play),
    Check(check::Check),
    Test(test::Test),
    Run(run::Run),
    Build(build::Build),
    Verify(verify::Verify),
    Profile(profile::Profile),
    Fmt(fmt::Fmt),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> Outcome {
        match self.command {
            Command::New(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Run(command) => command.run(),
            Command::Build(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Profile(command) => command.run(),
            Command::Fmt(command) => command.run(),
            Command::Lsp(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}

fn after_help() -> String {
    let names: Vec<_> = Bundled::all().iter().map(|game| game.name).collect();
    format!(
        "GAME is a .rules file, a folder with a game.rules, or a bundled game: {}.

To begin:
  rockfall new mine      write a small game in the folder `mine`
  rockfall play mine     play it while you edit mine/game.rules
  rockfall build mine    make mine.prg, for a C64",
        names.join(", ")
    )
}
