//! Makes a game of a file of levels.

use crate::{Project, ROOT, words};
use rockfall::Error;
use rockfall::formats::maps::Format;
use rockfall::rules::import;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Project {
    /// A copy with the file's levels in place of its own. If this game cannot play them, a bundled one does.
    pub fn with_levels(&self, path: &str, content: &[u8]) -> Result<Project, String> {
        let format = Format::of(path);
        let bundled = match format {
            None => "boulders",
            Some(Format::Sokoban) => "crates",
            Some(Format::Life) => "life",
            Some(_) => return self.playing(path, content),
        };
        // Any game with an `o` could read a Life pattern, but few are meant to.
        let is_life = self.snapshot().blueprint().is_some_and(|game| game.additions().together.is_some());
        let own = (format != Some(Format::Life) || is_life).then(|| self.playing(path, content).ok());
        own.flatten().map_or_else(|| Project::bundled(bundled).unwrap_or_default().playing(path, content), Ok)
    }
}

impl Project {
    fn playing(&self, path: &str, content: &[u8]) -> Result<Project, String> {
        let game = self.game()?;
        let mut sources = game.sources.clone();
        let caves = import::read(&game.blueprint(), path, content, 1, &mut sources);
        let (levels, faults) =
            caves.map_or_else(|it| (Vec::new(), vec![it]), |it| import::playable(&it, false));
        if levels.is_empty() {
            return Err(words(Error::new(faults, &sources)));
        }

        let mut edits = self.snapshot().levels_from(path);
        edits.sort_by_key(|edit| std::cmp::Reverse(edit.place.bytes.start));
        let mut copy = Project { files: self.files.clone(), ..Project::default() };
        for edit in edits {
            let mut text = copy.text(&edit.place.path).to_string();
            let (before, after) = (&text[..edit.place.bytes.start], &text[edit.place.bytes.end..]);
            // The blank line after a declaration goes with it.
            let blanks = after.len() - after.trim_start_matches('\n').len();
            let spare = if edit.text.is_empty() && before.ends_with("\n\n") { blanks } else { 0 };
            text.replace_range(edit.place.bytes.start..edit.place.bytes.end + spare, &edit.text);
            copy.add(edit.place.path, text.into_bytes());
        }
        copy.add(path.into(), content.into());
        let unread = |old: &&str| *old != ROOT && copy.snapshot().paths().all(|path| path != *old);
        let replaced: Vec<&str> = self.snapshot().paths().filter(unread).filter(|old| *old != path).collect();
        if copy.snapshot().blueprint().is_some() {
            copy.files.retain(|path, _| !replaced.contains(&path.as_str()));
        }
        Ok(copy)
    }
}
