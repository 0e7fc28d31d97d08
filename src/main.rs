//! The `rockfall` command. It exits with 0 for success, 1 for a fault in the input or a failed test, and 2
//! for wrong usage.

mod commands;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    commands::Cli::parse().run().unwrap_or_else(|error| {
        commands::terminal::report(&error);
        ExitCode::FAILURE
    })
}
