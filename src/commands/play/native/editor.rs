//! All that the window does, without a window: keys, mouse and time in; a player and lines of text out.

use super::carry::same_code;
use super::player::{Player, Position};
use crate::commands::explain::cite;
use crate::commands::terminal;
use rockfall::rules::program::{Code, VarId};
use rockfall::{Error, Game, files, moves};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A PAL frame, by which the C64 counts time and moves its camera.
pub const FRAME: Duration = Duration::from_millis(FRAME_MS as u64);
const FRAME_MS: u32 = 20;
/// Files are looked at, and the recording is saved, once in this many frames.
const POLL_FRAMES: u32 = 10;
const NOTICE_FRAMES: u32 = 100;
/// In eighths of the game's own speed.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
const NORMAL_SPEED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Step,
    Back,
    Slower,
    Faster,
    Restart,
    Level(isize),
    Brush(isize),
    /// Takes the element under the pointer as the brush.
    Pick,
}

/// When a file was last written, and its length.
type Stamp = Option<(SystemTime, u64)>;

pub struct Editor {
    pub player: Player,
    /// Why the files as they are now cannot be played, or the recording cannot be saved.
    pub error: Option<String>,
    /// The pixel of the picture that the mouse is over.
    pointer: Option<Position>,
    painting: bool,
    brush: Code,
    held: u8,
    /// What was pressed since the last tick, even if it was let go again.
    taps: u8,
    paused: bool,
    speed: usize,
    /// Game time since the last tick, in eighths of a millisecond.
    clock: u32,
    frames: u32,
    /// A few words, and the frame at which they go.
    notice: (String, u32),
    open: Box<dyn Fn() -> Result<Game, Error>>,
    watched: BTreeMap<PathBuf, Stamp>,
    record: Option<PathBuf>,
    saved: Vec<u8>,
}

impl Editor {
    /// `open` compiles the game anew.
    pub fn new(
        player: Player,
        record: Option<PathBuf>,
        open: impl Fn() -> Result<Game, Error> + 'static,
    ) -> Editor {
        let program = &player.game.program;
        let brush = (0..program.codes.len()).map(|code| Code(code as u8)).find(|code| *code != program.empty);
        Editor {
            error: None,
            pointer: None,
            painting: false,
            brush: brush.unwrap_or_default(),
            held: 0,
            taps: 0,
            paused: false,
            speed: NORMAL_SPEED,
            clock: 0,
            frames: 0,
            notice: Default::default(),
            open: Box::new(open),
            watched: player.game.inputs.iter().map(|path| (path.clone(), stamp(path))).collect(),
            record,
            saved: Vec::new(),
            player,
        }
    }

    /// Lets one [`FRAME`] pass.
    pub fn frame(&mut self) {
        self.frames += 1;
        if self.frames.is_multiple_of(POLL_FRAMES) {
            self.reload_if_changed();
            if let Err(error) = self.save() {
                self.record = None;
                self.fail(&error);
            }
        }
        if !self.paused {
            self.clock += FRAME_MS * SPEEDS[self.speed];
            while let Some(left) =
                self.clock.checked_sub(8 * self.player.now.world.var(VarId::TICK_MS).max(1))
            {
                self.clock = left;
                self.tick();
            }
        }
        (0..SPEEDS[self.speed].div_ceil(8)).for_each(|_| self.player.glide());
        self.paint();
    }

    /// Says which input bits are down now.
    pub fn hold(&mut self, bits: u8) {
        self.taps |= bits & !self.held;
        self.held = bits;
    }

    pub fn point(&mut self, pixel: Option<Position>) {
        // A quick stroke reports few of the pixels that it crosses.
        if let Some((from, to)) = self.pointer.zip(pixel).filter(|_| self.painting) {
            let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
            for step in 1..=steps {
                let between = |from: usize, to: usize| (from * (steps - step) + to * step) / steps;
                self.pointer = Some((between(from.0, to.0), between(from.1, to.1)));
                self.paint();
            }
        }
        self.pointer = pixel;
    }

    pub fn press(&mut self, painting: bool) {
        self.painting = painting;
        self.paint();
    }

    pub fn command(&mut self, command: Command) {
        let program = self.player.game.program.clone();
        let turned =
            |at: usize, by: isize, count: usize| (at as isize + by).rem_euclid(count as isize) as usize;
        let level = self.player.now.loaded.unwrap_or(self.player.now.chosen()).0;
        match command {
            Command::Pause => (self.paused, self.taps) = (!self.paused, 0),
            Command::Step => {
                self.paused = true;
                self.tick();
            }
            Command::Back => {
                self.paused = true;
                if !self.player.rewind() {
                    self.notify("nothing earlier is kept");
                }
            }
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Restart => self.player.restart(level),
            Command::Level(by) => self.player.restart(turned(level, by, program.levels.len())),
            Command::Brush(by) => {
                self.brush = Code(turned(self.brush.index(), by, program.codes.len()) as u8)
            }
            Command::Pick => self.brush = self.pointed().map_or(self.brush, |(_, code)| code),
        }
    }

    /// Writes the recording, if it has changed. An empty one never replaces a file.
    pub fn save(&mut self) -> Result<(), Error> {
        let inputs = self.player.recording();
        if let Some(path) = self.record.as_ref().filter(|_| !inputs.is_empty() && inputs != self.saved) {
            files::write(&[(path, (moves::format(inputs) + "\n").as_bytes())], &self.player.game.inputs)?;
            self.saved = inputs.to_vec();
        }
        Ok(())
    }

    pub fn has_saved(&self) -> bool {
        !self.saved.is_empty()
    }

    /// The state of play, the game's variables, and three lines on the cell under the pointer.
    pub fn lines(&self) -> [String; 5] {
        let (game, now) = (&self.player.game, &self.player.now);
        let mut state = vec![match (now.screen, now.loaded) {
            (Some(screen), _) => format!("screen {}", game.program.screens[screen].name),
            (None, loaded) => format!("level {}  tick {}", loaded.unwrap_or_default().0 + 1, now.tick),
        }];
        state.push(format!("seed {}", self.player.start.seed));
        state.push(format!("brush {}", game.program.codes[self.brush.index()].name));
        state.extend(
            (self.speed != NORMAL_SPEED).then(|| format!("speed x{}", SPEEDS[self.speed] as f32 / 8.0)),
        );
        state.extend(self.paused.then(|| "PAUSED".into()));
        state.extend(
            self.record.as_ref().map(|_| if now.recording { "RECORDING" } else { "recording ended" }.into()),
        );
        state.extend((self.frames < self.notice.1).then(|| self.notice.0.clone()));

        let own = game.program.vars.iter().enumerate().filter(|(_, var)| var.declared);
        let vars = own.map(|(id, var)| format!("{} {}", var.name, var.show(now.world.var(VarId(id)))));

        let [cell, fired, written] = match self.pointed() {
            None => {
                ["point at a cell to see what it is, and which rule fired there".into(), "".into(), "".into()]
            }
            Some((at, code)) => {
                let trace = now.trace(at);
                let told = |what, (rule, tick)| format!("{what} at tick {tick}: {}", cite(game, rule));
                let written = trace.written.filter(|_| trace.written != trace.fired);
                [
                    format!("{},{} is {}", at.0, at.1, game.program.codes[code.index()].name),
                    trace.fired.map_or("no rule has fired here".into(), |fired| told("fired", fired)),
                    written.map(|written| told("written", written)).unwrap_or_default(),
                ]
            }
        };
        [state.join("  "), vars.collect::<Vec<_>>().join("  "), cell, fired, written]
    }

    fn tick(&mut self) {
        let mut input = self.held | std::mem::take(&mut self.taps);
        // A joystick cannot point both ways, nor can a recorded move.
        for both in [moves::UP | moves::DOWN, moves::LEFT | moves::RIGHT] {
            if input & both == both {
                input &= !both;
            }
        }
        self.player.tick(input);
        let sounds = self
            .player
            .now
            .world
            .sounds()
            .iter()
            .map(|sound| &*self.player.game.program.sounds[sound.0].name);
        let sounds = sounds.collect::<Vec<_>>().join(", ");
        if !sounds.is_empty() && (self.frames >= self.notice.1 || self.notice.0.starts_with("sound ")) {
            self.notice = (format!("sound {sounds}"), self.frames + NOTICE_FRAMES / 4);
        }
    }

    fn pointed(&self) -> Option<(Position, Code)> {
        let at = self.player.cell_at(self.pointer?)?;
        Some((at, self.player.now.world.cell(at.0, at.1)?))
    }

    fn paint(&mut self) {
        if let Some((at, _)) = self.pointed().filter(|_| self.painting) {
            self.player.paint(at, self.brush);
        }
    }

    fn reload_if_changed(&mut self) {
        // The stamps are taken first, so that a save made while compiling is seen at the next look.
        let mut changed = false;
        for (path, old) in &mut self.watched {
            changed |= std::mem::replace(old, stamp(path)) != *old;
        }
        if !changed {
            return;
        }
        let (old, opened) = (self.player.game.program.clone(), (self.open)());
        for path in opened.as_ref().map_or_else(|error| &error.inputs, |game| &game.inputs) {
            self.watched.entry(path.clone()).or_insert_with(|| stamp(path));
        }
        match opened.and_then(|game| self.player.reload(game)) {
            Ok(()) => {
                self.brush = same_code(&old, self.brush, &self.player.game.program);
                self.error = None;
                self.notify("reloaded");
                terminal::note("Reloaded.");
            }
            Err(error) => self.fail(&error),
        }
    }

    fn fail(&mut self, error: &Error) {
        terminal::report(error);
        self.error = Some(error.to_string());
    }

    fn notify(&mut self, text: &str) {
        self.notice = (text.into(), self.frames + NOTICE_FRAMES);
    }
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|found| Ok((found.modified()?, found.len()))).ok()
}
