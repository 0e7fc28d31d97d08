//! A whole game being played: its screens and levels as the C64 follows them, and its past, for rewinding.

use super::carry::carry;
use rockfall::codegen::picture::{Camera, Display, Picture};
use rockfall::rules::interpreter::Observer;
use rockfall::rules::program::{Code, Request, RuleId, VarId};
use rockfall::{Error, Game, World};
use std::collections::VecDeque;
use std::sync::Arc;

/// The past is kept for this many ticks, or fewer if that would be more than this many cells.
const PAST_TICKS: usize = 6_000;
const PAST_CELLS: usize = 3_000_000;

pub type Position = (usize, usize);

#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// These two are indices into the program's levels.
    pub level: usize,
    pub difficulty: usize,
    pub seed: u32,
    /// Whether to begin at the first screen. If not, the level begins just as `run` begins it.
    pub title: bool,
    pub recording: bool,
}

pub struct Player {
    pub game: Game,
    pub start: Start,
    pub now: Moment,
    display: Display,
    camera: Camera,
    past: VecDeque<Moment>,
    /// Its first `now.recorded` inputs are the recording.
    moves: Vec<u8>,
}

#[derive(Clone)]
pub struct Moment {
    pub world: World,
    /// The screen that shows in place of the world.
    pub screen: Option<usize>,
    /// The level and difficulty that the world was loaded from.
    pub loaded: Option<(usize, usize)>,
    /// Ticks of this level.
    pub tick: u32,
    /// Whether `run` would come to this very world by the recorded moves, so that more can be added.
    pub recording: bool,
    recorded: usize,
    /// Ticks of any kind, which drive the animation.
    age: usize,
    /// For each cell.
    traces: Vec<Trace>,
}

/// The last rule that fired at a cell and the last that wrote it, each with its tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trace {
    pub fired: Option<(RuleId, u32)>,
    pub written: Option<(RuleId, u32)>,
}

impl Player {
    /// The game must have a level.
    pub fn new(game: Game, start: Start) -> Result<Player, Error> {
        let display = Display::new(&game.program).map_err(|faults| game.error(faults))?;
        let now = Moment::power_on(&game, start);
        let camera = Camera::new(&display, &now.world);
        Ok(Player { game, start, now, display, camera, past: VecDeque::new(), moves: Vec::new() })
    }

    pub fn tick(&mut self, input: u8) {
        self.remember();
        let now = &mut self.now;
        now.age += 1;
        if let Some(screen) = now.screen {
            now.world.screen_tick(screen, input);
        } else {
            if now.recording {
                self.moves.truncate(now.recorded);
                self.moves.push(input);
                now.recorded += 1;
            }
            now.tick += 1;
            let (width, tick) = (now.world.width(), now.tick);
            now.world.tick_observed(input, &mut Tracer { traces: &mut now.traces, width, tick, rule: None });
            self.camera.aim(&self.display, &now.world);
        }
        if let Some(request) = now.world.request() {
            now.follow(request);
            self.camera = Camera::new(&self.display, &now.world);
        }
    }

    /// Goes back one step, if there is one. The rules stay those of today.
    pub fn rewind(&mut self) -> bool {
        let Some(mut then) = self.past.pop_back() else { return false };
        if !Arc::ptr_eq(then.world.program(), &self.game.program) {
            then.adopt(&self.game);
        }
        self.now = then;
        self.camera.aim(&self.display, &self.now.world);
        self.camera.settle();
        true
    }

    /// Switches the machine off and on, straight into a level. That begins a new recording.
    pub fn restart(&mut self, level: usize) {
        self.remember();
        // Older moments count moves of the recording that this one replaces.
        self.past.iter_mut().for_each(|then| (then.recording, then.recorded) = (false, 0));
        self.start = Start { level, difficulty: self.now.chosen().1, title: false, ..self.start };
        self.now = Moment::power_on(&self.game, self.start);
        self.camera = Camera::new(&self.display, &self.now.world);
    }

    /// Goes on under new rules, unless their art cannot be shown. They must have a level.
    pub fn reload(&mut self, game: Game) -> Result<(), Error> {
        let (levels, mut start) = (&game.program.levels, self.start);
        start.level = start.level.min(levels.len() - 1);
        start.difficulty = start.difficulty.min(levels[0].len() - 1);
        let mut next = Player::new(game, start)?;
        if self.now.recording {
            // Only so does the recording still lead to what is shown.
            for &input in self.recording() {
                if next.now.recording {
                    next.tick(input);
                }
            }
            next.camera.settle();
        } else {
            next.now = self.now.clone();
            next.now.adopt(&next.game);
            next.camera = Camera::new(&next.display, &next.now.world);
            (next.past, next.moves) = (std::mem::take(&mut self.past), std::mem::take(&mut self.moves));
        }
        *self = next;
        Ok(())
    }

    /// Writes a cell. Moves cannot say that, so a recording ends here.
    pub fn paint(&mut self, (x, y): Position, code: Code) {
        if self.now.world.cell(x, y).is_some_and(|old| old != code) {
            self.remember();
            self.now.world.set_cell(x, y, code);
            self.now.traces[y * self.now.world.width() + x] = Trace::default();
            self.now.recording = false;
        }
    }

    pub fn recording(&self) -> &[u8] {
        &self.moves[..self.now.recorded]
    }

    /// Moves the camera on by one PAL frame.
    pub fn glide(&mut self) {
        self.camera.glide();
    }

    pub fn picture(&self) -> Picture {
        let frame = self.display.frame_after(self.now.age);
        match self.now.screen {
            Some(screen) => self.display.screen(&self.now.world, screen, frame),
            None => self.display.world(&self.now.world, self.camera.scroll(), frame),
        }
    }

    /// The cell that a pixel of the picture shows.
    pub fn cell_at(&self, (x, y): Position) -> Option<Position> {
        self.now
            .screen
            .is_none()
            .then(|| self.display.cell_at(&self.now.world, self.camera.scroll(), x, y))?
    }

    fn remember(&mut self) {
        self.past.push_back(self.now.clone());
        let room = PAST_TICKS.min(PAST_CELLS / self.now.traces.len().max(1));
        self.past.drain(..self.past.len().saturating_sub(room));
    }
}

impl Moment {
    fn power_on(game: &Game, start: Start) -> Moment {
        let mut world = World::new(game.program.clone(), start.seed);
        world.set_var(VarId::LEVEL, start.level as u32 + 1);
        world.set_var(VarId::DIFFICULTY, start.difficulty as u32 + 1);
        let (recording, traces) = (start.recording, Vec::new());
        let mut moment =
            Moment { world, screen: None, loaded: None, tick: 0, recording, recorded: 0, age: 0, traces };
        if start.title && !game.program.screens.is_empty() {
            moment.screen = Some(0);
        } else {
            moment.load();
        }
        moment
    }

    pub fn trace(&self, (x, y): Position) -> Trace {
        self.traces.get(y * self.world.width() + x).copied().unwrap_or_default()
    }

    /// The level and difficulty that `play` would start.
    pub fn chosen(&self) -> (usize, usize) {
        let levels = &self.world.program().levels;
        let index = |var, count: usize| (self.world.var(var) as usize).clamp(1, count) - 1;
        (index(VarId::LEVEL, levels.len()), index(VarId::DIFFICULTY, levels[0].len()))
    }

    fn follow(&mut self, request: Request) {
        // `run` follows no request.
        self.recording = false;
        match request {
            Request::Show(screen) => self.screen = Some(screen),
            Request::Resume if self.loaded.is_some() => self.screen = None,
            Request::Play | Request::Resume => self.load(),
        }
    }

    fn load(&mut self) {
        // `start` may ask for another level in its turn, and must not be able to do so for ever.
        for _ in 0..=rockfall::rules::limits::LEVELS {
            let (level, difficulty) = self.chosen();
            self.world.load(level, difficulty);
            (self.screen, self.loaded, self.tick) = (None, Some((level, difficulty)), 0);
            self.traces = vec![Trace::default(); self.world.cells().len()];
            match self.world.request() {
                Some(Request::Play) => self.recording = false,
                Some(request) => return self.follow(request),
                None => return,
            }
        }
    }

    /// Takes on a new version of the game. If the level's map was edited, the level starts again.
    fn adopt(&mut self, game: &Game) {
        let (old, screens) = (self.world.program().clone(), &game.program.screens);
        let (world, kept) = carry(&self.world, self.loaded, &game.program);
        (self.world, self.recording) = (world, false);
        self.traces.fill(Trace::default());
        let named = |screen: usize| screens.iter().position(|new| new.name == old.screens[screen].name);
        self.screen = self.screen.and_then(named);
        if !kept && self.screen.is_some() {
            self.loaded = None;
        } else if !kept {
            self.load();
        }
    }
}

struct Tracer<'a> {
    traces: &'a mut [Trace],
    width: usize,
    tick: u32,
    rule: Option<RuleId>,
}

impl Observer for Tracer<'_> {
    fn fired(&mut self, rule: RuleId, (x, y): Position) {
        self.rule = Some(rule);
        self.traces[y * self.width + x].fired = Some((rule, self.tick));
    }

    fn wrote(&mut self, (x, y): Position, _: Code) {
        self.traces[y * self.width + x].written = self.rule.map(|rule| (rule, self.tick));
    }
}
