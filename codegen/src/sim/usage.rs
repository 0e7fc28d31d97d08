//! Which variables never change, which cells can occur, and which values a piece of the graph reads.

use super::graph::{Node, Op, Test};
use rockfall_rules::program::{self, *};
use std::collections::BTreeSet;

/// For each variable, its value if it never has another. `levels` are all that will be loaded.
pub fn constants(program: &Program, levels: &[&Level], tests: &[program::Test]) -> Vec<Option<u32>> {
    let mut set = BTreeSet::new();
    let passes = program.passes.iter().flat_map(|pass| &pass.bodies);
    let screens = program.screens.iter().map(|screen| &screen.tick);
    for code in program.tick.iter().chain(passes).chain(screens).chain([
        &program.start,
        &program.before_tick,
        &program.after_tick,
    ]) {
        each_statement(code, &mut |stmt| {
            if let Stmt::Set(var, _) = stmt {
                set.insert(*var);
            }
        });
    }
    let steps = tests.iter().flat_map(|test| &test.steps);
    set.extend(
        steps.filter_map(|(step, _)| if let TestStep::Set(var, _) = step { Some(*var) } else { None }),
    );
    set.extend((program.levels.len() > 1).then_some(VarId::LEVEL));
    set.extend(program.levels.iter().any(|level| level.len() > 1).then_some(VarId::DIFFICULTY));

    let steady = |(id, var): (usize, &Var)| {
        (var.lifetime != Lifetime::Scratch && !set.contains(&VarId(id))).then_some(var.initial)
    };
    let mut constants: Vec<Option<u32>> = program.vars.iter().enumerate().map(steady).collect();
    // A screen can show before any level is loaded, and sees starting values then.
    let seen_unloaded = seen_on_screens(program);
    for (at, level) in levels.iter().enumerate() {
        for (var, value) in program.level_values(level) {
            let first = at == 0
                && (VarId::LEVEL_NUMBER..=VarId::HEIGHT).contains(&var)
                && !seen_unloaded.contains(&var);
            constants[var.0] = constants[var.0].filter(|known| first || *known == value).map(|_| value);
        }
    }
    constants
}

/// The cells that can ever be in the world: those of the levels, and whatever their rules can write.
/// Rules for the others, and tests for them, need no code.
pub fn occurring(program: &Program, levels: &[&Level], constants: &[Option<u32>]) -> CellSet {
    let drawn = levels.iter().flat_map(|level| level.cells.iter().copied());
    let mut found: CellSet = drawn.chain([program.empty, program.edge]).collect();
    let note = |code: &[Stmt], found: &mut CellSet| {
        each_statement(code, &mut |stmt| {
            let Stmt::Write(_, cell) = stmt else { return };
            let written = match cell {
                Cell::Const(code) => CellSet::of(*code),
                // A slot only ever holds a copy.
                Cell::Copy(_) => CellSet::EMPTY,
                Cell::Pick(Key::Var(var), table) if let Some(at) = constants[var.0] => {
                    table.get(at as usize).into_iter().flatten().copied().collect()
                }
                Cell::Pick(_, table) => table.iter().flatten().copied().collect(),
            };
            *found = *found | written;
        });
    };
    [&program.start, &program.before_tick, &program.after_tick]
        .into_iter()
        .for_each(|code| note(code, &mut found));
    let mut followed = CellSet::EMPTY;
    while let Some(code) = (found - followed).first() {
        followed = followed | CellSet::of(code);
        note(&program.tick[code.index()], &mut found);
        program.passes.iter().for_each(|pass| note(&pass.bodies[code.index()], &mut found));
    }
    found
}

/// Leaves out the statements inside conditions, which set only scratch values.
fn each_statement(code: &[Stmt], visit: &mut impl FnMut(&Stmt)) {
    for stmt in code {
        visit(stmt);
        if let Stmt::If { then: inner, .. }
        | Stmt::Block(_, inner)
        | Stmt::Loop(_, inner)
        | Stmt::At(_, inner)
        | Stmt::Everywhere(inner) = stmt
        {
            each_statement(inner, visit);
        }
    }
}

fn seen_on_screens(program: &Program) -> BTreeSet<VarId> {
    let mut reads = Reads::default();
    for screen in &program.screens {
        reads.code(&screen.tick);
        for (_, row) in &screen.rows {
            let parts = if let Row::Text(text) = row { &text.parts[..] } else { &[] };
            reads.vars.extend(
                parts.iter().filter_map(|part| {
                    if let TextPart::Number { var, .. } = part { Some(*var) } else { None }
                }),
            );
        }
    }
    reads.vars
}

#[derive(Default)]
pub struct Reads {
    pub vars: BTreeSet<VarId>,
    pub slots: BTreeSet<Slot>,
    /// Whether anything counts from `here`.
    pub here: bool,
}

impl Reads {
    pub fn add(&mut self, node: &Node) {
        match node {
            Node::Test { test: Test::Is(source, _), .. } => self.source(source),
            Node::Test { test: Test::Compare(_, a, b), .. } | Node::Do { op: Op::Locate(_, a, b), .. } => {
                self.number(a);
                self.number(b);
            }
            Node::Do { op, .. } => match op {
                Op::Put(place, cell) => {
                    self.place(place);
                    self.cell(cell);
                }
                Op::Load(cell) | Op::Store(_, cell) | Op::Hold(_, cell) => self.cell(cell),
                Op::PutLoaded(place) | Op::Wake(place) | Op::Point(_, place) | Op::Visit(place, _) => {
                    self.place(place)
                }
                Op::Set(_, number) => self.number(number),
                Op::Call(_) | Op::Run(_) => self.here = true,
                _ => {}
            },
            _ => {}
        }
    }

    /// The numbers in code that touches no cell.
    fn code(&mut self, code: &[Stmt]) {
        for stmt in code {
            match stmt {
                Stmt::Set(_, number) => self.number(number),
                Stmt::Block(_, inner) | Stmt::Loop(_, inner) => self.code(inner),
                Stmt::If { cond, then, .. } => {
                    self.condition(cond);
                    self.code(then);
                }
                _ => {}
            }
        }
    }

    fn condition(&mut self, cond: &Cond) {
        match cond {
            Cond::Compare(_, a, b) => [a, b].into_iter().for_each(|number| self.number(number)),
            Cond::Not(inner) => self.condition(inner),
            Cond::All(parts) | Cond::Any(parts) => parts.iter().for_each(|part| self.condition(part)),
            Cond::Do(code) => self.code(code),
            _ => {}
        }
    }

    fn number(&mut self, number: &Num) {
        match number {
            Num::Const(_) => {}
            Num::Var(var) => _ = self.vars.insert(*var),
            Num::Pick(key, _) => self.key(key),
            Num::Random(bound) => self.number(bound),
            Num::Binary(_, a, b) => [a, b].into_iter().for_each(|part| self.number(part)),
            Num::Count(places, _) => places.iter().for_each(|place| self.place(place)),
            Num::X(place) | Num::Y(place) => self.place(place),
        }
    }

    fn cell(&mut self, cell: &Cell) {
        match cell {
            Cell::Const(_) => {}
            Cell::Copy(source) => self.source(source),
            Cell::Pick(key, _) => self.key(key),
        }
    }

    fn key(&mut self, key: &Key) {
        match key {
            Key::Var(var) => _ = self.vars.insert(*var),
            Key::Cell(source) => self.source(source),
        }
    }

    fn source(&mut self, source: &Source) {
        match source {
            Source::At(place) => self.place(place),
            Source::Held(slot) => _ = self.slots.insert(*slot),
        }
    }

    fn place(&mut self, place: &Place) {
        self.here |= place.from.is_none();
        if let Step::Pick(var, _) = place.step {
            self.vars.insert(var);
        }
    }
}
