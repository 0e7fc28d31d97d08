//! `rockfall new`.

use super::Outcome;
use super::terminal::{print, quoted};
use clap::builder::PossibleValuesParser;
use rockfall::{Bundled, Error};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Start a game of your own, with art, a level and tests
#[derive(clap::Args)]
pub struct New {
    /// The folder to write it in; nothing that is there is ever overwritten
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,

    /// The bundled game to copy
    #[arg(long, value_name = "GAME", default_value = "starter")]
    #[arg(value_parser = PossibleValuesParser::new(Bundled::all().iter().map(|game| game.name)))]
    from: String,
}

impl New {
    pub fn run(self) -> Outcome {
        let game =
            Bundled::named(&self.from).ok_or_else(|| Error::message("there is no such bundled game"))?;
        let files: Vec<_> = game.files.iter().map(|(name, bytes)| (self.dir.join(name), *bytes)).collect();
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Error::message(format!("{} exists already, so nothing was written", path.display()))
                .hint("choose another folder"));
        }
        let mut made = Vec::new();
        for (path, bytes) in &files {
            if let Err(why) = create(path, bytes, &mut made) {
                for path in made.iter().rev() {
                    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
                }
                return Err(Error::message(format!(
                    "cannot write {}: {}",
                    path.display(),
                    rockfall::files::reason(why)
                )));
            }
        }
        let dir = quoted(&self.dir);
        print(&format!(
            "Made a copy of `{}`. Its rules begin in {}.\n\n    rockfall play {dir}\n    rockfall test {dir}\n    rockfall build {dir}\n",
            game.name,
            self.dir.join("game.rules").display(),
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Makes a file that does not exist, and the folders above it. All that is new is added to `made`.
fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders = path.ancestors().skip(1).filter(|folder| *folder != Path::new(""));
    for folder in folders.collect::<Vec<_>>().into_iter().rev().filter(|folder| !folder.is_dir()) {
        if folder.exists() {
            return Err(io::Error::other(format!("{} is not a folder", folder.display())));
        }
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut file = File::create_new(path)?;
    made.push(path.into());
    file.write_all(bytes)
}
