//! Results go to stdout, and messages and progress to stderr. A closed pipe is not an error.
//!
//! Names and texts come from files that anyone may have written, so no control character of theirs gets through.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rockfall::formats::text::visible;
use rockfall::{Error, Game};
use std::io::{self, IsTerminal, Write};

/// Writes to stdout, and says whether anyone is still reading.
pub fn print(text: &str) -> Result<bool, Error> {
    print_raw(&visible(text))
}

/// The same for diagnostics, in colour if stdout takes it.
pub fn print_error(error: &Error) -> Result<bool, Error> {
    print_raw(&(error.render(wants_colour(&io::stdout())) + "\n"))
}

fn print_raw(text: &str) -> Result<bool, Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Error::message(format!("cannot write the results: {error}"))),
    }
}

/// Writes a line to stderr.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", visible(text));
}

pub fn report(error: &Error) {
    let _ = writeln!(io::stderr(), "{}", error.render(wants_colour(&io::stderr())));
}

/// Prints the game's warnings, and forgets them so that none is printed twice.
pub fn warn(game: &mut Game) {
    for warning in std::mem::take(&mut game.warnings) {
        report(&game.error(vec![warning]));
        note("");
    }
}

fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A bar that shows only if stderr is a terminal, and clears itself when dropped.
pub fn progress(length: usize, what: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%  {eta:>3} left");
    let bar = ProgressBar::new(length as u64).with_message(what).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A number with commas between the thousands.
pub fn thousands(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(0)).to_string()
}

/// A path as it is typed in a shell.
pub fn quoted(path: &std::path::Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// `1 level`, `2 levels`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}
