//! `rockfall completions`.

use super::terminal::print;
use super::{Cli, Outcome};
use clap::CommandFactory;
use std::process::ExitCode;

/// Print a script that lets your shell complete these commands
#[derive(clap::Args)]
#[command(after_help = "Examples:
  rockfall completions bash > ~/.local/share/bash-completion/completions/rockfall
  rockfall completions fish > ~/.config/fish/completions/rockfall.fish
  source <(rockfall completions zsh)")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "rockfall", &mut script);
        print(&String::from_utf8_lossy(&script))?;
        Ok(ExitCode::SUCCESS)
    }
}
