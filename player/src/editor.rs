//! All that a window does, without a window: keys, mouse and time in; a player and a panel out.

use crate::carry::same_code;
use crate::{Cues, Player, Position, Rulebook};
use rockfall_formats::controls::Input;
use rockfall_rules::Diagnostic;
use rockfall_rules::interpreter::Endless;
use rockfall_rules::program::{Code, VarId};

/// A PAL frame, by which the C64 counts time and moves its camera.
pub const FRAME_MS: u32 = 20;
const NOTICE_FRAMES: u32 = 100;
/// In eighths of the game's own speed.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
const NORMAL_SPEED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

pub struct Editor {
    player: Player,
    /// Why the game was stopped, until that has been told.
    fault: Option<Endless>,
    /// The pixel of the picture that the mouse is over.
    pointer: Option<Position>,
    painting: bool,
    brush: Code,
    held: Input,
    /// What was pressed since the last tick, even if it was let go again.
    taps: Input,
    paused: bool,
    speed: usize,
    /// Game time since the last tick, in eighths of a millisecond.
    clock: u32,
    frames: u32,
    /// A few words, and the frame at which they go.
    notice: (String, u32),
    /// Those that ticks have asked for, until they are taken.
    sounds: Cues,
}

impl Editor {
    pub fn new(player: Player) -> Editor {
        let program = &player.rules().program;
        let brush = (0..program.codes.len()).map(|code| Code(code as u8)).find(|code| *code != program.empty);
        Editor {
            fault: None,
            pointer: None,
            painting: false,
            brush: brush.unwrap_or_default(),
            held: Input::default(),
            taps: Input::default(),
            paused: false,
            speed: NORMAL_SPEED,
            clock: 0,
            frames: 0,
            notice: Default::default(),
            sounds: Cues::default(),
            player,
        }
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Lets [`FRAME_MS`] pass.
    pub fn frame(&mut self) {
        self.frames += 1;
        if !self.paused {
            self.clock += FRAME_MS * SPEEDS[self.speed];
        }
        while let Some(left) = self.clock.checked_sub(8 * self.player.world().var(VarId::TICK_MS).max(1))
            && !self.paused
        {
            self.clock = left;
            self.tick();
        }
        (0..SPEEDS[self.speed].div_ceil(8)).for_each(|_| self.player.glide());
        self.paint();
    }

    /// Says what is down now.
    pub fn hold(&mut self, input: Input) {
        self.taps = self.taps | input.without(self.held);
        self.held = input;
    }

    /// Says which pixel of the picture the mouse is over.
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

    /// Says whether the button that paints is down.
    pub fn press(&mut self, painting: bool) {
        self.painting = painting;
        self.paint();
    }

    pub fn command(&mut self, command: Command) {
        let program = self.player.rules().program.clone();
        let turned =
            |at: usize, by: isize, count: usize| (at as isize + by).rem_euclid(count as isize) as usize;
        match command {
            Command::Pause => (self.paused, self.taps) = (!self.paused, Input::default()),
            Command::Step => {
                self.paused = true;
                self.tick();
            }
            Command::Back => {
                self.paused = true;
                match self.player.rewind() {
                    Ok(true) => {}
                    Ok(false) => self.notify("nothing earlier is kept"),
                    Err(endless) => self.stop(endless),
                }
            }
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Restart => self.restart(self.level()),
            Command::Level(by) => self.restart(turned(self.level(), by, program.levels.len().max(1))),
            Command::Brush(by) => {
                self.brush = Code(turned(self.brush.index(), by, program.codes.len()) as u8)
            }
            Command::Pick => self.brush = self.pointed().map_or(self.brush, |(_, code)| code),
        }
    }

    /// Goes on under new rules; if they cannot be played, under the old.
    pub fn reload(&mut self, rules: Rulebook) -> Result<(), Vec<Diagnostic>> {
        let brush = same_code(&self.player.rules().program, self.brush, &rules.program);
        self.player.reload(rules)?;
        self.brush = brush;
        self.sounds = Cues::default();
        self.notify("reloaded");
        Ok(())
    }

    /// Gives, once, the reason why the game has paused itself: the next tick or level would never end.
    pub fn take_fault(&mut self) -> Option<Endless> {
        self.fault.take()
    }

    /// Gives the sounds that have been asked for since the last time, and the music. A pause stops that.
    pub fn take_sounds(&mut self) -> Cues {
        let mut cues = std::mem::take(&mut self.sounds);
        if !self.paused {
            cues.follow(self.player.game());
        }
        cues
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// How many times the game's own speed.
    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed] as f32 / 8.0
    }

    pub fn brush(&self) -> Code {
        self.brush
    }

    /// The cell under the pointer, and its content.
    pub fn pointed(&self) -> Option<(Position, Code)> {
        let at = self.player.cell_at(self.pointer?)?;
        Some((at, self.player.world().cell(at.0, at.1)?))
    }

    /// The level that was last started, or else the one that will be.
    pub(crate) fn level(&self) -> usize {
        self.player.game().loaded().unwrap_or(self.player.game().chosen()).0
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        (self.frames < self.notice.1).then_some(&self.notice.0)
    }

    fn tick(&mut self) {
        let input = self.held | std::mem::take(&mut self.taps);
        if let Err(endless) = self.player.tick(input.steadied()) {
            return self.stop(endless);
        }
        self.sounds.hear(self.player.game());
        let program = &self.player.rules().program;
        let sounds: Vec<&str> =
            self.player.game().sounds().iter().map(|id| &*program.sounds[id.0].name).collect();
        if !sounds.is_empty() && self.notice().is_none_or(|notice| notice.starts_with("sound ")) {
            self.notice = (format!("sound {}", sounds.join(", ")), self.frames + NOTICE_FRAMES / 4);
        }
    }

    fn restart(&mut self, level: usize) {
        if let Err(endless) = self.player.restart(level) {
            self.stop(endless);
        }
    }

    fn stop(&mut self, endless: Endless) {
        (self.paused, self.fault) = (true, Some(endless));
    }

    fn paint(&mut self) {
        if let Some((at, _)) = self.pointed().filter(|_| self.painting) {
            self.player.paint(at, self.brush);
        }
    }

    fn notify(&mut self, text: &str) {
        self.notice = (text.into(), self.frames + NOTICE_FRAMES);
    }
}
