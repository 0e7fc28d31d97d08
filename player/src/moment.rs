//! A game at one tick, with what is known of how it came there.

use crate::carry::carry;
use crate::{Position, Start};
use rockfall_formats::controls::Input;
use rockfall_rules::Blueprint;
use rockfall_rules::interpreter::{Endless, Observer, Playthrough, Stage, World};
use rockfall_rules::program::{Code, Request, RuleId, VarId};

#[derive(Clone)]
pub struct Moment {
    pub game: Playthrough,
    /// Whether `run` would come to this very world by the recorded moves, so that more can be added.
    pub recording: bool,
    /// How many of the player's moves lead here.
    pub recorded: usize,
    /// For each cell.
    traces: Vec<Trace>,
}

/// The last rule that fired at a cell and the last that wrote it, each with its tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trace {
    pub fired: Option<(RuleId, u32)>,
    pub written: Option<(RuleId, u32)>,
}

impl Moment {
    pub fn power_on(program: &Blueprint, start: Start) -> Result<Moment, Endless> {
        let mut world = World::of(program.clone(), start.seed);
        world.set_var(VarId::LEVEL, start.level as u32 + 1);
        world.set_var(VarId::DIFFICULTY, start.difficulty as u32 + 1);
        let mut game = Playthrough::power_on(world);
        if !start.title {
            game.request(Request::Play);
        }
        let mut moment = Moment { game, recording: start.recording, recorded: 0, traces: Vec::new() };
        moment.finish_loading()?;
        Ok(moment)
    }

    pub fn tick(&mut self, input: Input) -> Result<(), Endless> {
        let (width, tick) = (self.game.world().width(), self.game.level_ticks() as u32 + 1);
        self.game.step(input, &mut Tracer { traces: &mut self.traces, width, tick, rule: None })?;
        self.note_request();
        self.finish_loading()
    }

    /// Moves cannot say that a cell was painted, so a recording ends here.
    pub fn paint(&mut self, (x, y): Position, stack: &[Code]) {
        self.game.world_mut().set_stack(x, y, stack);
        self.traces[y * self.game.world().width() + x] = Trace::default();
        self.recording = false;
    }

    pub fn trace(&self, (x, y): Position) -> Trace {
        self.traces.get(y * self.game.world().width() + x).copied().unwrap_or_default()
    }

    /// Takes on a new version of the game. If the level's map was edited, the level starts again.
    pub fn adopt(&mut self, new: &Blueprint) -> Result<(), Endless> {
        let old = self.game.world().program();
        let (world, kept) = carry(self.game.world(), self.game.loaded(), new);
        let named = |screen: usize| new.screens.iter().position(|new| new.name == old.screens[screen].name);
        let stage = match self.game.screen().and_then(named) {
            Some(screen) => Stage::Screen(screen),
            None if kept => Stage::World,
            None => Stage::Loading,
        };
        self.game.replace(world, stage, self.game.loaded().filter(|_| kept));
        self.recording = false;
        self.traces.fill(Trace::default());
        self.finish_loading()
    }

    fn finish_loading(&mut self) -> Result<(), Endless> {
        if self.game.stage() == Stage::Loading {
            self.game.step(0, &mut ())?;
            self.note_request();
            self.game.finish_loading()?;
            self.traces = vec![Trace::default(); self.game.world().cells().len()];
        }
        Ok(())
    }

    /// `run` follows no request, so one ends a recording.
    fn note_request(&mut self) {
        self.recording &= self.game.world().request().is_none();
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
