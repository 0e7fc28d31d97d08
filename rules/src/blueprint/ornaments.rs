//! What a game can do without and still play the same, when its levels need the memory.

use super::Blueprint;
use crate::program::Level;

impl Blueprint {
    /// The game's ornaments, as a message names them.
    pub fn ornaments(&self) -> Vec<&'static str> {
        let all = [
            ("title picture", self.additions.pages.has_pictures()),
            ("music", !self.additions.music.tunes.is_empty()),
        ];
        all.into_iter().filter(|(_, is_there)| *is_there).map(|(name, _)| name).collect()
    }

    /// The game without them. It keeps all its variables.
    pub fn unadorned(&self) -> Blueprint {
        let (mut program, mut pages) = ((*self.program).clone(), self.additions.pages.clone());
        pages.drop_pictures(&mut program);
        self.with(program, |additions| {
            additions.pages = pages;
            additions.music.tunes.clear();
        })
    }

    /// The game with one empty cell in place of its levels, to tell whether those are what takes the memory.
    pub fn with_least_level(&self) -> Blueprint {
        let mut program = (*self.program).clone();
        let least = |level: &Level| Level { width: 1, height: 1, cells: vec![self.empty], ..level.clone() };
        program.set_levels(self.levels.iter().flatten().take(1).map(|level| vec![least(level)]).collect());
        self.with(program, |_| {})
    }
}
