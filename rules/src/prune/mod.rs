//! Cuts a game down to what its levels can come to use.
//!
//! It follows the rules from the levels' cells and starting values, until it finds no more cells that can be
//! written and no more values that a variable can take. What is left plays exactly as the whole game does, with
//! the same cell codes, variables and random numbers. Nothing here fails.

mod conditions;
mod expressions;
mod statements;
#[cfg(test)]
mod tests;
mod values;

use crate::Blueprint;
use crate::blueprint::Disguise;
use crate::program::*;
use std::collections::BTreeSet;
use values::Values;

impl Blueprint {
    /// The game without the rules, table entries and tiles that its levels can never need. With `tests`, the
    /// pictures and settings of its tests count too. A game with layers comes out [spread](Blueprint::spread).
    pub fn pruned(&self, tests: bool) -> Blueprint {
        if self.additions().layers.is_some() {
            return self.spread().pruned(tests);
        }
        let mut pruner = Pruner::new(self, if tests { &self.tests } else { &[] });
        let mut program = (**self.program()).clone();
        // The last round learns nothing, so all that it wrote rests on the whole truth.
        loop {
            let before = pruner.known.clone();
            pruner.round(&mut program);
            if pruner.known == before {
                break;
            }
        }
        let disguises: Vec<Disguise> =
            self.additions().disguises.iter().filter_map(|it| pruner.disguise(it)).collect();
        let models = disguises.iter().flat_map(|disguise| disguise.models.iter().flatten().copied());
        let seen =
            pruner.known.cells | models.collect() | on_screens(&program) | self.additions().gliding.unders();
        if self.additions().spread.is_none() {
            drop_tiles(&mut program, seen);
        }
        self.with(program, |additions| {
            additions.disguises = disguises;
            additions.turns.keep(|pass| pruner.known.passes.contains(&pass));
            additions.spread.iter_mut().for_each(|layers| layers.keep_only(seen));
        })
    }
}

/// What can happen in the game, as far as has been found.
#[derive(Clone, PartialEq)]
struct Known {
    cells: CellSet,
    /// By id. A scratch variable is followed within its block instead.
    vars: Vec<Values>,
    passes: BTreeSet<PassId>,
}

struct Pruner<'a> {
    game: &'a Blueprint,
    known: Known,
    /// By id: whether it holds a cell. Only these are worth following value by value.
    holds_cells: Vec<bool>,
}

impl<'a> Pruner<'a> {
    fn new(game: &'a Blueprint, tests: &[Test]) -> Pruner<'a> {
        let is_cell = |name: &String| game.codes.iter().any(|code| code.name == *name);
        let mut pruner = Pruner {
            game,
            known: Known {
                cells: CellSet::from_iter([game.empty, game.edge]),
                vars: game.vars.iter().map(|var| Values::one(var.initial)).collect(),
                passes: game.additions().together.into_iter().collect(),
            },
            holds_cells: game.vars.iter().map(|var| var.options.first().is_some_and(is_cell)).collect(),
        };
        let pictures = tests.iter().filter_map(|test| match &test.world {
            TestWorld::Picture(level) => Some(level),
            TestWorld::Level { .. } => None,
        });
        for level in game.levels.iter().flatten().chain(pictures) {
            pruner.known.cells = pruner.known.cells | level.cells.iter().copied().collect();
            for (var, value) in game.level_values(level) {
                if value != game.var(var).initial {
                    pruner.note_value(var, &Values::one(value));
                }
            }
        }
        for (step, _) in tests.iter().flat_map(|test| &test.steps) {
            if let TestStep::Set(var, value) = step {
                pruner.note_value(*var, &Values::one(*value));
            }
        }
        // Whatever plays the game sets these.
        let controls = game.additions().controls.iter().map(|(_, var)| var);
        let saved = game.additions().saves.iter().flat_map(|saves| saves.changed());
        for var in controls.chain(saved).chain([VarId::LEVEL, VarId::DIFFICULTY]) {
            pruner.known.vars[var.0] = Values::Many;
        }
        pruner
    }

    /// Goes once through all the code that can run, and leaves what it can do in `program`.
    fn round(&mut self, program: &mut Program) {
        let game = self.game;
        program.start = self.body(&game.start);
        program.before_tick = self.body(&game.before_tick);
        program.after_tick = self.body(&game.after_tick);
        for (screen, whole) in program.screens.iter_mut().zip(&game.screens) {
            screen.tick = self.body(&whole.tick);
        }
        program.tick = self.bodies(&game.tick);
        for (at, (pass, whole)) in program.passes.iter_mut().zip(&game.passes).enumerate() {
            let runs = self.known.passes.contains(&PassId(at));
            pass.bodies =
                if runs { self.bodies(&whole.bodies) } else { vec![Vec::new(); whole.bodies.len()] };
        }
    }

    /// One for each cell code. Cells that are found on the way are followed at once, which saves rounds.
    fn bodies(&mut self, whole: &[Vec<Stmt>]) -> Vec<Vec<Stmt>> {
        let (mut bodies, mut done) = (vec![Vec::new(); whole.len()], CellSet::EMPTY);
        let mut last: Option<usize> = None;
        while let Some(code) = (self.known.cells - done).first() {
            done = done | CellSet::of(code);
            let Some(body) = whole.get(code.index()) else { continue };
            bodies[code.index()] = match last.replace(code.index()) {
                Some(last) if whole[last] == *body => bodies[last].clone(),
                _ => self.body(body),
            };
        }
        bodies
    }

    /// What is left of a disguise, if any level uses it.
    fn disguise(&self, whole: &Disguise) -> Option<Disguise> {
        let values = &self.known.vars[whole.var.0];
        let models =
            whole.models.iter().zip(0..).map(|(model, value)| model.filter(|_| values.allows(value)));
        let left =
            Disguise { cells: whole.cells & self.known.cells, var: whole.var, models: models.collect() };
        (!left.cells.is_empty() && left.models.iter().any(Option::is_some)).then_some(left)
    }

    /// Notes that a lasting variable can be given these values.
    fn note_value(&mut self, var: VarId, values: &Values) {
        let known = &mut self.known.vars[var.0];
        *known = if self.holds_cells[var.0] { known.or(values) } else { Values::Many };
    }
}

fn on_screens(program: &Program) -> CellSet {
    let rows = program.screens.iter().flat_map(|screen| &screen.rows);
    rows.flat_map(|(_, row)| if let Row::Tiles(cells) = row { &cells[..] } else { &[] }).copied().collect()
}

/// Gives the cells that are never seen the tile of the empty one, so that theirs take no room.
fn drop_tiles(program: &mut Program, seen: CellSet) {
    let tile_of = &mut program.look.tile_of;
    if let Some(blank) = tile_of.get(program.empty.index()).copied().flatten() {
        (CellSet::all(tile_of.len()) - seen).iter().for_each(|code| tile_of[code.index()] = Some(blank));
    }
}
