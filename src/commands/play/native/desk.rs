//! An [`Editor`] and its files: reloads the game when one is saved, and keeps the recording on disk.

use super::audio::Audio;
use super::watch::Watch;
use crate::commands::explain::rulebook;
use crate::commands::terminal;
use rockfall::formats::controls::Input;
use rockfall::{Error, Game, files, moves};
use rockfall_player::{Editor, Player, Start};
use std::path::PathBuf;

/// Saves are looked for, and the recording is written, once in this many frames.
const POLL_FRAMES: u32 = 10;

pub struct Desk {
    pub editor: Editor,
    pub game: Game,
    /// Why the files as they are now cannot be played, or the recording cannot be saved.
    pub error: Option<String>,
    audio: Audio,
    frames: u32,
    open: Box<dyn Fn() -> Result<Game, Error>>,
    watch: Option<Watch>,
    record: Option<PathBuf>,
    saved: Vec<Input>,
}

impl Desk {
    /// `open` compiles the game anew.
    pub fn new(
        game: Game,
        start: Start,
        record: Option<PathBuf>,
        open: impl Fn() -> Result<Game, Error> + 'static,
    ) -> Result<Desk, Error> {
        let editor = Editor::new(Player::new(rulebook(&game), start).map_err(|faults| game.error(faults))?);
        let watch = Watch::new().and_then(|mut watch| watch.add(&game.inputs).map(|()| watch));
        let watch = watch.inspect_err(cannot_watch).ok();
        let mut audio = Audio::default();
        audio.adopt(&game);
        Ok(Desk {
            editor,
            game,
            error: None,
            audio,
            frames: 0,
            open: Box::new(open),
            watch,
            record,
            saved: Vec::new(),
        })
    }

    /// Lets one frame pass.
    pub fn frame(&mut self) {
        self.frames += 1;
        if self.frames.is_multiple_of(POLL_FRAMES) {
            if self.watch.as_mut().is_some_and(Watch::changed) {
                self.reload();
            }
            if let Err(error) = self.save() {
                self.record = None;
                self.fail(&error);
            }
        }
        self.editor.frame();
        self.audio.frame(&self.editor.take_sounds());
        if let Some(endless) = self.editor.take_fault() {
            self.fail(&self.game.error(vec![endless.diagnostic()]));
        }
    }

    /// Writes the recording, if it has changed. An empty one never replaces a file.
    pub fn save(&mut self) -> Result<(), Error> {
        let inputs = self.editor.player().recording();
        if let Some(path) = self.record.as_ref().filter(|_| !inputs.is_empty() && inputs != self.saved) {
            files::write(&[(path, (moves::format_inputs(inputs) + "\n").as_bytes())], &self.game.inputs)?;
            self.saved = inputs.to_vec();
        }
        Ok(())
    }

    pub fn has_saved(&self) -> bool {
        !self.saved.is_empty()
    }

    fn reload(&mut self) {
        let opened = (self.open)();
        let inputs = opened.as_ref().map_or_else(|error| &error.inputs, |game| &game.inputs);
        if let Some(Err(why)) = self.watch.as_mut().map(|watch| watch.add(inputs)) {
            cannot_watch(&why);
        }
        let adopt = |game: Game| match self.editor.reload(rulebook(&game)) {
            Ok(()) => Ok(game),
            Err(faults) => Err(game.error(faults)),
        };
        match opened.and_then(adopt) {
            Ok(game) => {
                self.audio.adopt(&game);
                (self.game, self.error) = (game, None);
                terminal::note("Reloaded.");
            }
            Err(error) => self.fail(&error),
        }
    }

    fn fail(&mut self, error: &Error) {
        terminal::report(error);
        self.error = Some(error.to_string());
    }
}

fn cannot_watch(why: &notify::Error) {
    terminal::note(&format!("warning: saving a file will not reload the game: {why}"));
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::{Duration, Instant};

    const GAME: &str = "element Space ' '\nelement Rock 'o'\nlevel \"One\" { |o | }\n";

    #[track_caller]
    fn until(desk: &mut Desk, holds: impl Fn(&Desk) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !holds(desk) {
            assert!(Instant::now() < deadline, "it never came about: {:?}", desk.error);
            desk.frame();
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn after_an_error_the_last_good_version_runs_on_until_it_is_mended() {
        let folder = tempfile::tempdir().unwrap();
        // As many editors do, this replaces the file.
        let save = |name: &str, text: &str| {
            files::write(&[(&folder.path().join(name), text.as_bytes())], &[]).unwrap()
        };
        let says =
            |words: &'static str| move |desk: &Desk| desk.error.as_ref().is_some_and(|it| it.contains(words));
        save("game.rules", GAME);
        let path = folder.path().to_owned();
        let mut desk =
            Desk::new(Game::open(&path).unwrap(), Start::new(1), None, move || Game::open(&path)).unwrap();

        save("game.rules", &format!("include \"new/more.rules\"\n{GAME}"));
        until(&mut desk, says("cannot read `new/more.rules`"));
        assert_eq!(desk.editor.player().world().width(), 2);
        std::fs::create_dir(folder.path().join("new")).unwrap();
        save("new/more.rules", "tile Rock { |1| }");
        until(&mut desk, says("more.rules:1"));
        save("new/more.rules", "after tick { repeat 9000 { repeat 1800 { everywhere { become Rock } } } }");
        until(&mut desk, says("loops inside loops"));
        assert!(desk.editor.is_paused());
        save("new/more.rules", "");
        until(&mut desk, |desk| desk.error.is_none());
    }
}
