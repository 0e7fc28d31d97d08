//! Finds what a game never uses: the variables that never change, and the cells that cannot occur.

use super::reads::Reads;
use rockfall_rules::Blueprint;
use rockfall_rules::program::*;
use std::collections::BTreeSet;

/// For each variable, its value if it never has another. `levels` are all that will be loaded.
pub fn constants(program: &Blueprint, levels: &[&Level], tests: &[Test]) -> Vec<Option<u32>> {
    let mut set = BTreeSet::new();
    for code in program.bodies() {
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
    set.extend(program.additions().controls.iter().map(|(_, var)| var));
    set.extend(program.additions().saves.iter().flat_map(|saves| saves.changed()));
    // The runtime's journal names these, even if no rule that is left makes a checkpoint.
    set.extend(program.additions().journal.iter().flat_map(|journal| [journal.checkpoints, journal.undoing]));
    set.extend((program.levels.len() > 1).then_some(VarId::LEVEL));
    set.extend(program.levels.iter().any(|level| level.len() > 1).then_some(VarId::DIFFICULTY));

    let steady = |(id, var): (usize, &Var)| {
        (var.lifetime != Lifetime::Scratch && !set.contains(&VarId(id))).then_some(var.initial)
    };
    let mut constants: Vec<Option<u32>> = program.vars.iter().enumerate().map(steady).collect();
    // A screen can show before any level is loaded, and sees starting values then.
    let seen_unloaded = seen_on_screens(program);
    let width = program.additions().layers.as_ref().map(|layers| layers.width());
    let is_of_any_level = |var| (VarId::LEVEL_NUMBER..=VarId::HEIGHT).contains(&var) || Some(var) == width;
    for (at, level) in levels.iter().enumerate() {
        for (var, value) in program.level_values(level) {
            let first = at == 0 && is_of_any_level(var) && !seen_unloaded.contains(&var);
            constants[var.0] = constants[var.0].filter(|known| first || *known == value).map(|_| value);
        }
    }
    // The items of a list that is indexed lie in a row, so all of them have memory or none has.
    for list in &program.additions().lists {
        if list.iter().any(|item| constants[item.0].is_none()) {
            list.iter().for_each(|item| constants[item.0] = None);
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
            let (Stmt::Write(_, cell) | Stmt::Hold(_, cell)) = stmt else { return };
            let written = match cell {
                Cell::Const(code) => CellSet::of(*code),
                // What a slot holds was noted when it took it.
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

/// The cells that may be written by other rules than the cells' `tick` rules. A copy may be of any.
pub fn written_around_scan(program: &Blueprint) -> CellSet {
    let passes = program.passes.iter().flat_map(|pass| &pass.bodies);
    let mut found = CellSet::EMPTY;
    for code in passes.chain([&program.start, &program.before_tick, &program.after_tick]) {
        each_statement(code, &mut |stmt| {
            let Stmt::Write(_, cell) = stmt else { return };
            let cells = match cell {
                Cell::Const(code) => CellSet::of(*code),
                Cell::Copy(_) => CellSet::all(program.codes.len()),
                Cell::Pick(_, table) => table.iter().flatten().copied().collect(),
            };
            found = found | cells;
        });
    }
    found
}

/// The cells whose tiles can be drawn, though they be in no level.
pub fn shown(program: &Blueprint) -> CellSet {
    let rows = program.screens.iter().flat_map(|screen| &screen.rows);
    let on_screens = rows.flat_map(|(_, row)| if let Row::Tiles(cells) = row { &cells[..] } else { &[] });
    let models = program.additions().disguises.iter().flat_map(|disguise| disguise.models.iter().flatten());
    on_screens.chain(models).copied().collect()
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
