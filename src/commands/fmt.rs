//! `rockfall fmt`.

use super::Outcome;
use super::terminal::{self, print};
use rockfall::rules::Sources;
use rockfall::{Error, Game, files, formats};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Lay out a game's files in place: indentation, spaces, and arrows in line
#[derive(clap::Args)]
pub struct Fmt {
    /// A .rules file or a folder with a game.rules; the files that it includes are laid out too
    game: PathBuf,

    /// Change nothing: list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self) -> Outcome {
        let mut is_well = true;
        for path in self.rule_files()? {
            match tidied(&path) {
                Ok(None) => {}
                Ok(Some(text)) => {
                    if !self.check {
                        files::write(&[(&path, text.as_bytes())], &[])?;
                    }
                    is_well &= !self.check;
                    print(&format!("{}\n", terminal::quoted(&path)))?;
                }
                Err(error) => {
                    terminal::report(&error);
                    is_well = false;
                }
            }
        }
        Ok(if is_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// The game need not be free of errors.
    fn rule_files(&self) -> Result<Vec<PathBuf>, Error> {
        let root = if self.game.is_dir() { self.game.join("game.rules") } else { self.game.clone() };
        files::read(&root)?;
        let inputs = Game::open(&root).map_or_else(|error| error.inputs, |game| game.inputs);
        let is_rules =
            |path: &PathBuf| path.extension().is_some_and(|ending| ending == "rules") && path.is_file();
        Ok(inputs
            .into_iter()
            .enumerate()
            .filter(|(at, path)| *at == 0 || is_rules(path))
            .map(|it| it.1)
            .collect())
    }
}

/// The file's new text, unless it is laid out already. Windows line ends stay.
fn tidied(path: &Path) -> Result<Option<String>, Error> {
    let (bytes, name) = (files::read(path)?, path.display().to_string());
    let text =
        formats::text::decode(&bytes).map_err(|why| Error::message(format!("cannot read {name}: {why}")))?;
    let mut sources = Sources::default();
    let tidy =
        rockfall_ide::format(&name, &text, &mut sources).map_err(|errors| Error::new(errors, &sources))?;
    let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
    Ok((tidy != text).then(|| tidy.replace('\n', line_end)))
}
