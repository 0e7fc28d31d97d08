//! Measures what a player gets: all that a C64 does from one tick to the next, and how many ticks that makes.
//!
//! The time runs from the end of the first tick to the end of the last.

use crate::codegen::picture::Display;
use crate::codegen::{Build, Owner};
use crate::emulator::{Failure, Standard, Viewer, WholeLockstep};
use crate::formats::controls::Input;
use crate::rules::interpreter::{Playthrough, Stage};
use crate::rules::program::VarId;
use rockfall_emulator::{C64, Meter, Step, Watcher};

/// A kind of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// With finding and waking cells, and starting levels.
    Rules,
    /// Cells, sprites, and moving the view.
    Drawing,
    /// The status line, and the text of screens.
    Status,
    Animation,
    Sound,
    /// The interrupts themselves, the controls and the main loop.
    Frames,
}

/// The runtime's labels say by their first word which part they belong to.
const PREFIXES: [(&str, Part); 10] = [
    ("draw_", Part::Drawing),
    ("view_", Part::Drawing),
    ("glide_", Part::Drawing),
    ("sprite_", Part::Drawing),
    ("text_", Part::Status),
    ("status_", Part::Status),
    ("page_", Part::Status),
    ("art_", Part::Animation),
    ("sound_", Part::Sound),
    ("music_", Part::Sound),
];

impl Part {
    pub(super) const ALL: [Part; 6] =
        [Part::Rules, Part::Drawing, Part::Status, Part::Animation, Part::Sound, Part::Frames];

    fn at(address: u16, build: &Build) -> Part {
        let region = build.owners.iter().find(|region| address.wrapping_sub(region.start) < region.len);
        let label = build.image.label_before(address).map_or("", |(label, _)| label);
        let named = PREFIXES.iter().find(|(prefix, _)| label.starts_with(prefix)).map(|(_, part)| *part);
        match region.map(|region| region.owner) {
            Some(Owner::Rule(_) | Owner::Shared | Owner::Scan) => Part::Rules,
            Some(Owner::Shell) => named.unwrap_or(Part::Frames),
            // Code that the program has made for itself.
            None => named.unwrap_or(Part::Rules),
        }
    }
}

/// The figures. Cycles are means for a tick.
#[derive(Clone, Debug)]
pub struct WholeTick {
    pub(super) standard: Standard,
    pub(super) ticks: usize,
    /// The machine's time, and the milliseconds that the game asked these ticks to take.
    elapsed: u64,
    asked_ms: u64,
    parts: [u64; Part::ALL.len()],
    waiting: u64,
    pictures: Option<(usize, usize)>,
}

impl WholeTick {
    pub fn cycles(&self, part: Part) -> f64 {
        self.a_tick(self.parts[part as usize])
    }

    /// All parts together.
    pub fn work(&self) -> f64 {
        self.a_tick(self.parts.iter().sum())
    }

    /// In loops that wait for the clock or the beam.
    pub fn waiting(&self) -> f64 {
        self.a_tick(self.waiting)
    }

    /// From one tick to the next: work, waiting, and the cycles that the video chip takes.
    pub fn period(&self) -> f64 {
        self.a_tick(self.elapsed)
    }

    pub fn ticks_per_second(&self) -> f64 {
        self.standard.cycles_per_second() as f64 / self.period()
    }

    pub fn ticks_per_second_asked(&self) -> f64 {
        1000.0 / self.a_tick(self.asked_ms.max(1))
    }

    /// If they were looked at, the frames that showed the world, and those of them that showed no single tick's map.
    pub fn frames_and_torn(&self) -> Option<(usize, usize)> {
        self.pictures
    }

    fn a_tick(&self, total: u64) -> f64 {
        total as f64 / self.ticks as f64
    }
}

/// A whole game being played and measured.
pub struct Stopwatch {
    both: WholeLockstep,
    onlookers: Onlookers,
    /// The clock at the end of the first tick, and what has been counted since.
    started: Option<u64>,
    ticks: usize,
    asked_ms: u64,
}

#[derive(Default)]
struct Onlookers {
    meter: Meter,
    viewer: Option<Viewer>,
}

impl Stopwatch {
    pub fn new(both: WholeLockstep) -> Stopwatch {
        Stopwatch { both, onlookers: Onlookers::default(), started: None, ticks: 0, asked_ms: 0 }
    }

    /// Also looks for torn pictures, which takes longer.
    pub fn watch_pictures(&mut self, display: Display) {
        self.both.console().c64().draw_frames(true);
        self.onlookers.viewer = Some(Viewer::new(display, self.both.playthrough()));
    }

    pub fn playthrough(&self) -> &Playthrough {
        self.both.playthrough()
    }

    /// Plays one tick, after any level that is due has started.
    pub fn tick(&mut self, input: impl Into<Input>) -> Result<(), Failure> {
        while self.playthrough().stage() == Stage::Loading {
            self.step(Input::default())?;
        }
        self.step(input.into())
    }

    /// As [`WholeLockstep::step`].
    pub fn step(&mut self, input: Input) -> Result<(), Failure> {
        let (before, asked_ms) = (self.playthrough().stage(), self.playthrough().world().var(VarId::TICK_MS));
        self.both.step(input, &mut self.onlookers)?;
        if let Some(viewer) = &mut self.onlookers.viewer {
            viewer.follow(self.both.playthrough());
        }
        if matches!(before, Stage::Loading | Stage::Paused) || self.playthrough().stage() == Stage::Paused {
            return Ok(());
        }
        if self.started.is_none() {
            self.started = Some(self.both.console().c64().clock());
            self.onlookers.meter = Meter::default();
        } else {
            self.ticks += 1;
            self.asked_ms += u64::from(asked_ms);
        }
        Ok(())
    }

    /// Checks that the C64 comes to show the last tick exactly, if pictures are being watched.
    pub fn check_last_picture(&self) -> Result<(), Failure> {
        let Some(viewer) = &self.onlookers.viewer else { return Ok(()) };
        self.both.clone().check_picture(&mut viewer.clone())
    }

    /// There are no figures before the second tick.
    pub fn read(&mut self, build: &Build) -> Option<WholeTick> {
        let started = self.started.filter(|_| self.ticks > 0)?;
        let Onlookers { meter, viewer } = &self.onlookers;
        let mut parts = [0; Part::ALL.len()];
        meter.work().for_each(|(address, cycles)| parts[Part::at(address, build) as usize] += cycles);
        let c64 = self.both.console().c64();
        Some(WholeTick {
            standard: c64.standard(),
            ticks: self.ticks,
            elapsed: c64.clock() - started,
            asked_ms: self.asked_ms,
            parts,
            waiting: meter.waiting(),
            pictures: viewer.as_ref().map(|viewer| (viewer.frames(), viewer.torn())),
        })
    }
}

impl Watcher for Onlookers {
    fn step(&mut self, c64: &mut C64, step: Step) {
        self.meter.step(c64, step);
    }

    fn frame(&mut self, c64: &mut C64) {
        if let Some(viewer) = &mut self.viewer {
            viewer.frame(c64);
        }
    }
}
