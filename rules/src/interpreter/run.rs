//! Runs statements against the state, just as [`crate::program`] describes each of them.

use super::{Observer, State};
use crate::Blueprint;
use crate::blueprint::{Additions, TurnService, Wrap};
use crate::program::*;
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{self, Break, Continue};

/// Leaves every block, when the rounds are spent.
const GIVE_UP: Label = Label(u32::MAX);

/// One tick or load in progress.
pub(super) struct Run<'a, O> {
    game: &'a Blueprint,
    /// These three are the game's, kept at hand for the inner loops.
    program: &'a Program,
    additions: &'a Additions,
    layers: NonZeroUsize,
    state: &'a mut State,
    observer: &'a mut O,
    here: Offset,
    /// For each cell, whether this scan has written it. Empty outside the scan.
    written: Vec<bool>,
    /// The index of the cell whose turn it is; outside the scan, past them all.
    turn: usize,
    /// In the `together` rules, the cells as they will be afterwards. Otherwise empty.
    coming: Vec<Code>,
    wrap: Wrap,
    /// Inside a condition, whose loops are short and must finish for the rule to have its values.
    testing: bool,
}

impl<'a, O: Observer> Run<'a, O> {
    pub fn new(game: &'a Blueprint, state: &'a mut State, observer: &'a mut O) -> Self {
        let wrap = state.wrap(game);
        Run {
            game,
            program: game,
            additions: game.additions(),
            layers: NonZeroUsize::new(game.layer_count()).unwrap_or(NonZeroUsize::MIN),
            state,
            observer,
            here: Offset::HERE,
            written: Vec::new(),
            turn: usize::MAX,
            coming: Vec::new(),
            wrap,
            testing: false,
        }
    }

    pub fn outside_scan(&mut self, body: &[Stmt]) {
        if !self.state.is_spent() {
            let _ = self.at(Offset::HERE, body);
        }
    }

    pub fn together(&mut self) {
        let Some(pass) = self.additions.together else { return };
        self.coming = self.state.cells.clone();
        for index in 0..self.coming.len() {
            let (code, x, y) = (self.state.cells[index], index % self.state.width, index / self.state.width);
            let body = &self.program.passes[pass.0].bodies[code.index()];
            if !body.is_empty() && !self.state.is_spent() {
                self.observer.turn_together((x / self.layers, y), code);
                let _ = self.at(Offset { x: x as i32, y: y as i32 }, body);
            }
        }
        self.state.cells = std::mem::take(&mut self.coming);
        self.observer.together_ended();
    }

    pub fn scan(&mut self) {
        let (width, height) = (self.state.width, self.state.height);
        let is_frozen = self.additions.turns.frozen.is_some_and(|frozen| self.state.vars[frozen.0] != 0);
        self.written = vec![false; width * height];
        let bodies = &self.program.tick[..];
        for y in 0..if is_frozen { 0 } else { height } {
            for x in 0..width {
                let code = self.state.cells[y * width + x];
                let body = &bodies[code.index()];
                if body.is_empty() {
                    continue;
                }
                if self.written[y * width + x] {
                    self.observer.lost_turn((x / self.layers, y), code);
                } else if !self.state.is_spent() {
                    self.turn = y * width + x;
                    self.observer.turn((x / self.layers, y), code);
                    let _ = self.at(Offset { x: x as i32, y: y as i32 }, body);
                }
            }
        }
        self.written.clear();
        self.turn = usize::MAX;
        self.observer.scan_ended();
    }

    /// Runs a body, which only [`GIVE_UP`] leaves early, with `here` at a position.
    fn at(&mut self, here: Offset, body: &[Stmt]) -> ControlFlow<Label> {
        let outer = std::mem::replace(&mut self.here, here);
        let flow = self.body(body);
        self.here = outer;
        if flow == Break(GIVE_UP) { flow } else { Continue(()) }
    }

    fn count_round(&mut self) -> ControlFlow<Label> {
        self.state.rounds += 1;
        if self.state.is_spent() && !self.testing { Break(GIVE_UP) } else { Continue(()) }
    }

    /// Breaks with the label of a `Leave` that has not yet found its block.
    fn body(&mut self, body: &[Stmt]) -> ControlFlow<Label> {
        for stmt in body {
            match stmt {
                Stmt::If { cond, then, origin } => {
                    if self.holds(cond) {
                        self.body(then)?;
                    } else if let Some((rule, condition)) = origin {
                        self.observer.failed(*rule, *condition, self.position(self.here));
                    }
                }
                Stmt::Fire(rule) => {
                    self.state.last_rule = Some(*rule);
                    self.observer.fired(*rule, self.position(self.here));
                }
                Stmt::Block(label, body) => match self.body(body) {
                    Break(left) if left != *label => return Break(left),
                    _ => {}
                },
                Stmt::Loop(label, body) => loop {
                    self.count_round()?;
                    match self.body(body) {
                        Continue(()) => {}
                        Break(left) if left == *label => break,
                        Break(left) => return Break(left),
                    }
                },
                Stmt::Leave(label) => return Break(*label),
                Stmt::Write(place, cell) => self.write(self.locate(place), self.cell(cell)),
                Stmt::Hold(slot, cell) => self.state.slots[slot.0] = self.cell(cell),
                Stmt::Set(var, value) => {
                    let value = self.number(value);
                    self.state.set_var(self.program, *var, value);
                    if *var == VarId::REQUEST {
                        self.state.requester = self.state.last_rule;
                    }
                    self.observer.set(*var, self.state.vars[var.0]);
                }
                Stmt::Point(cursor, place) => self.state.cursors[cursor.0] = self.locate(place),
                Stmt::Locate(cursor, x, y) => {
                    let (x, y) = (self.number(x) as i32, self.number(y) as i32);
                    self.state.cursors[cursor.0] = Offset { x, y };
                }
                Stmt::At(place, body) => {
                    let at = self.locate(place);
                    if self.state.index(at).is_some() {
                        self.at(at, body)?;
                    }
                }
                Stmt::Everywhere(body) => {
                    for y in 0..self.state.height as i32 {
                        for x in 0..self.state.width as i32 {
                            self.count_round()?;
                            self.at(Offset { x, y }, body)?;
                        }
                    }
                }
                Stmt::Run(pass) if let Some(service) = self.additions.turns.service(*pass) => {
                    self.serve(service)
                }
                Stmt::Run(pass)
                    if let Some(journal) = &self.additions.journal
                        && let Some(service) = journal.service(*pass) =>
                {
                    self.state.serve_journal(self.game, journal, service, self.here)
                }
                Stmt::Run(pass) => {
                    let code = self.content(self.here);
                    self.count_round()?;
                    self.at(self.here, &self.program.passes[pass.0].bodies[code.index()])?;
                }
                Stmt::Sound(sound) => self.request_sound(*sound),
            }
        }
        Continue(())
    }

    /// The commonest test is made in place, since a call costs as much as it does.
    #[inline(always)]
    pub fn holds(&mut self, cond: &Cond) -> bool {
        match cond {
            Cond::Is(source, cells) => cells.contains(self.read(source)),
            _ => self.evaluate(cond),
        }
    }

    fn evaluate(&mut self, cond: &Cond) -> bool {
        match cond {
            Cond::Const(value) => *value,
            Cond::Is(source, cells) => cells.contains(self.read(source)),
            Cond::Inside(place) => self.state.index(self.locate(place)).is_some(),
            Cond::Same(a, b) => self.state.cursors[a.0] == self.state.cursors[b.0],
            Cond::Compare(Comparison::Equal, a, b) => self.number(a) == self.number(b),
            Cond::Compare(Comparison::Less, a, b) => self.number(a) < self.number(b),
            Cond::Input { mask, fresh: false } => self.state.input & mask != 0,
            Cond::Input { mask, fresh: true } => self.state.fresh & mask != 0,
            Cond::Not(cond) => !self.holds(cond),
            Cond::All(conds) => conds.iter().all(|cond| self.holds(cond)),
            Cond::Any(conds) => conds.iter().any(|cond| self.holds(cond)),
            Cond::Do(body) => {
                let outer = std::mem::replace(&mut self.testing, true);
                let _ = self.at(self.here, body);
                self.testing = outer;
                true
            }
        }
    }

    #[inline(always)]
    fn number(&mut self, number: &Num) -> u32 {
        match number {
            Num::Const(value) => *value,
            Num::Var(var) => self.state.vars[var.0],
            _ => self.calculate(number),
        }
    }

    fn calculate(&mut self, number: &Num) -> u32 {
        match number {
            Num::Const(value) => *value,
            Num::Var(var) => self.state.vars[var.0],
            Num::Pick(key, table) => self.pick(key, table),
            Num::Random(bound) => self.number(bound) * u32::from(self.state.random.draw()) / 256,
            Num::Binary(operator, a, b) => operator.apply(self.number(a), self.number(b)),
            Num::Count(places, cells) => {
                places.iter().filter(|place| cells.contains(self.content(self.locate(place)))).count() as u32
            }
            Num::X(place) => self.locate(place).x as u32,
            Num::Y(place) => self.locate(place).y as u32,
        }
    }

    #[inline]
    fn cell(&self, cell: &Cell) -> Code {
        match cell {
            Cell::Const(code) => *code,
            Cell::Copy(source) => self.read(source),
            Cell::Pick(key, table) => self.pick(key, table),
        }
    }

    fn pick<T: Copy + Default>(&self, key: &Key, table: &[Option<T>]) -> T {
        let index = match key {
            Key::Var(var) => self.state.vars[var.0] as usize,
            Key::Cell(source) => self.read(source).index(),
        };
        let entry = table.get(index).copied().flatten();
        debug_assert!(entry.is_some(), "the checker guards every lookup");
        entry.unwrap_or_default()
    }

    #[inline(always)]
    fn read(&self, source: &Source) -> Code {
        match source {
            Source::At(place) => self.content(self.locate(place)),
            Source::Held(slot) => self.state.slots[slot.0],
        }
    }

    #[inline(always)]
    fn locate(&self, place: &Place) -> Offset {
        let from = place.from.map_or(self.here, |cursor| self.state.cursors[cursor.0]);
        let at = match &place.step {
            Step::Fixed(offset) => from + *offset,
            Step::Pick(var, offsets) => from + offsets[self.state.vars[var.0] as usize],
        };
        if self.wrap == Wrap::None { at } else { self.wrapped(at) }
    }

    /// Apart, so that its divisions stay out of the inner loops.
    #[inline(never)]
    fn wrapped(&self, at: Offset) -> Offset {
        self.wrap.settle(at, self.state.width, self.state.height)
    }

    #[inline(always)]
    fn content(&self, at: Offset) -> Code {
        self.state.index(at).map_or(self.program.edge, |index| self.state.cells[index])
    }

    fn write(&mut self, at: Offset, code: Code) {
        let Some(index) = self.state.index(at) else { return };
        let cells = if self.coming.is_empty() { &mut self.state.cells } else { &mut self.coming };
        cells[index] = code;
        if let Some(written) = self.written.get_mut(index) {
            *written = true;
        }
        self.observer.wrote_layer(self.position(at), index % self.layers, code);
    }

    fn serve(&mut self, service: TurnService) {
        let ahead = self.state.index(self.here).filter(|index| *index > self.turn);
        match service {
            TurnService::Wake => ahead.into_iter().for_each(|index| self.written[index] = false),
            TurnService::Due(answer) => {
                let has_rules = self.additions.turns.asked.contains(self.content(self.here));
                self.state.vars[answer.0] =
                    (has_rules && ahead.is_some_and(|index| !self.written[index])).into();
            }
        }
    }

    fn request_sound(&mut self, sound: SoundId) {
        if let Err(place) = self.state.sounds.binary_search(&sound) {
            self.state.sounds.insert(place, sound);
        }
        self.observer.sound(sound);
    }

    /// The column and row of the cell at a position inside the world.
    #[inline(always)]
    fn position(&self, at: Offset) -> (usize, usize) {
        (at.x as usize / self.layers, at.y as usize)
    }
}
