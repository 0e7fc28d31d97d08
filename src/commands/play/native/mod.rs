//! The window of `rockfall play`: puts a player on a display, and gives it files.

mod audio;
mod desk;
mod desktop;
mod keys;
mod paint;
mod watch;
mod window;

use super::Play;
use crate::commands::arguments::{DEFAULT_SEED, GameArguments, index};
use crate::commands::{Outcome, terminal};
use desk::Desk;
use rockfall::{Error, Game};
use rockfall_player::Start;
use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

pub fn play(play: Play) -> Outcome {
    let Play { game: arguments, record, seed, .. } = play;
    let fresh_seed = || (RandomState::new().hash_one(()) % 100_000) as u32;
    let seed = seed.unwrap_or_else(|| if record.is_some() { DEFAULT_SEED } else { fresh_seed() });
    let game = open(&arguments, seed)?;
    let levels = &game.program.levels;
    let mut start = Start::new(seed);
    start.level = index(arguments.level.filter(|_| arguments.levels.is_none()), levels.len(), "level")?;
    start.difficulty = index(arguments.difficulty, levels[0].len(), "difficulty")?;
    start.title = arguments.level.is_none() && record.is_none();
    start.recording = record.is_some();
    let mut replay = format!("rockfall run {}", terminal::quoted(&arguments.game));
    if let Some(caves) = &arguments.levels {
        replay += &format!(" --levels {}", terminal::quoted(caves));
    }
    let mut desk = Desk::new(game, start, record.clone(), move || open(&arguments, seed))?;
    let shown = window::run(&mut desk);
    desk.save()?;
    shown?;
    if let Some(path) = record.filter(|_| desk.has_saved()) {
        let Start { level, difficulty, .. } = desk.editor.player().start();
        let level = desk.game.program.levels[level][difficulty].number;
        let options = [("level", level), ("difficulty", difficulty + 1), ("seed", seed as usize)];
        replay
            .extend(options.iter().filter(|option| option.1 != 1).map(|(name, n)| format!(" --{name} {n}")));
        terminal::note(&format!("To replay the recording: {replay} --moves {}", terminal::quoted(&path)));
    }
    Ok(ExitCode::SUCCESS)
}

/// The game with all its difficulties, and all its own levels: those arguments only say where to start.
fn open(arguments: &GameArguments, seed: u32) -> Result<Game, Error> {
    let level = arguments.level.filter(|_| arguments.levels.is_some());
    let arguments = GameArguments { level, difficulty: None, ..arguments.clone() };
    let (game, caves) = arguments.open(seed)?;
    let game = arguments.narrow(game, caves.as_ref())?;
    game.require_levels()?;
    Ok(game)
}
