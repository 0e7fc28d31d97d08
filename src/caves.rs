//! Replaces a game's levels with those of a file.

use crate::rules::import::{self, Cave};
use crate::rules::program::Level;
use crate::rules::{Diagnostic, limits};
use crate::{Error, Game, files};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

/// The caves of a file, as one game understands them.
#[derive(Clone, Debug)]
pub struct Caves {
    name: String,
    caves: Vec<Cave>,
}

impl Caves {
    pub fn all(&self) -> &[Cave] {
        &self.caves
    }

    /// The caves with these numbers, which count from 1. The range may run past the last cave.
    pub fn range(&self, numbers: RangeInclusive<usize>) -> Result<&[Cave], Error> {
        let (first, count) = (*numbers.start(), self.caves.len());
        let found = first.checked_sub(1).and_then(|start| self.caves.get(start..count.min(*numbers.end())));
        found.filter(|caves| !caves.is_empty()).ok_or_else(|| {
            let noun = self.caves.first().map_or("cave", Cave::noun);
            Error::message(format!("{} has no {noun} {first}: its last is {noun} {count}", self.name))
        })
    }
}

impl Game {
    /// Reads a file of levels: BDCFF, `.gds`, Sokoban, Life or Tiled. `seed` decides fills that it leaves to chance.
    pub fn read_caves(&mut self, path: impl AsRef<Path>, seed: u32) -> Result<Caves, Error> {
        let path = path.as_ref();
        let (name, bytes) = (path.display().to_string(), files::read(path)?);
        self.inputs.push(path.into());
        let caves = import::read(&self.blueprint(), &name, &bytes, seed, &mut self.sources);
        Ok(Caves { name, caves: caves.map_err(|fault| self.error(vec![fault]))? })
    }

    /// Makes these caves the game's levels. One that it cannot play is left out with a warning, or with
    /// `strict` is an error.
    pub fn set_caves(&mut self, caves: &[Cave], strict: bool) -> Result<(), Error> {
        let (levels, diagnostics) = import::playable(caves, strict);
        self.warn_or_fail(diagnostics)?;
        if levels.len() > limits::LEVELS {
            let noun = caves.first().map_or("cave", Cave::noun);
            let message = format!("{} {noun}s pass the limit of {} levels", levels.len(), limits::LEVELS);
            return Err(Error::message(message).hint("choose some with `--caves 1-20`"));
        }
        self.set_levels(levels);
        Ok(())
    }

    /// Replaces the levels: for each, its map at each difficulty.
    pub fn set_levels(&mut self, levels: Vec<Vec<Level>>) {
        // What the display warns of, such as a name that is cut, follows the levels.
        let before = self.display_warnings();
        Arc::make_mut(&mut self.program).set_levels(levels);
        let after = self.display_warnings();
        self.warnings.retain(|warning| after.contains(warning) || !before.contains(warning));
        self.warnings.extend(after.into_iter().filter(|warning| !before.contains(warning)));
    }

    /// Keeps the diagnostics as warnings, unless one is an error.
    pub fn warn_or_fail(&mut self, diagnostics: Vec<Diagnostic>) -> Result<(), Error> {
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(self.error(diagnostics));
        }
        self.warnings.extend(diagnostics);
        Ok(())
    }
}
