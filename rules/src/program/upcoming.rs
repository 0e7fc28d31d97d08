//! `upcoming(variable)`: what the level that `level` names would start a variable at.
//!
//! The levels can be replaced after the rules are checked, so its code must say what it stands for. It is a block
//! that sets a scratch variable twice: first to the variable in question, and then from a table by level.

use super::{Cond, Key, Label, Level, Num, Program, Stmt, VarId};

/// No block that an author can write has this label.
const LABEL: Label = Label(u32::MAX - 1);

/// The code, with a table that [`fill`] has yet to make right.
pub(crate) fn code(result: VarId, asked: VarId) -> Stmt {
    let table = Num::Pick(Key::Var(VarId::LEVEL), vec![Some(0)]);
    Stmt::Block(LABEL, vec![Stmt::Set(result, Num::Var(asked)), Stmt::Set(result, table)])
}

/// Makes each table agree with the program's levels.
pub(super) fn fill(program: &mut Program) {
    let Program { levels, vars, screens, start, before_tick, after_tick, tick, passes, .. } = program;
    let table = |asked: VarId| {
        let given =
            |level: &Level| level.values.iter().rfind(|(var, _)| *var == asked).map(|(_, value)| *value);
        let value = |level: Option<&Level>| Some(level.and_then(given).unwrap_or(vars[asked.0].initial));
        let mut table = vec![None];
        table.extend(levels.iter().map(|level| value(level.first())));
        // A game with no level still has a first to ask about.
        table.extend(levels.is_empty().then(|| value(None)));
        table
    };
    let passes = passes.iter_mut().flat_map(|pass| &mut pass.bodies);
    let screens = screens.iter_mut().map(|screen| &mut screen.tick);
    for body in tick.iter_mut().chain(passes).chain(screens).chain([start, before_tick, after_tick]) {
        fill_code(body, &table);
    }
}

fn fill_code(code: &mut [Stmt], table: &impl Fn(VarId) -> Vec<Option<u32>>) {
    for stmt in code {
        match stmt {
            Stmt::Block(LABEL, inner) => {
                if let [Stmt::Set(_, Num::Var(asked)), Stmt::Set(_, Num::Pick(_, entries))] = &mut inner[..] {
                    *entries = table(*asked);
                }
            }
            Stmt::If { cond, then, .. } => {
                fill_condition(cond, table);
                fill_code(then, table);
            }
            Stmt::Block(_, inner) | Stmt::Loop(_, inner) | Stmt::At(_, inner) | Stmt::Everywhere(inner) => {
                fill_code(inner, table)
            }
            Stmt::Fire(_) | Stmt::Leave(_) | Stmt::Write(..) | Stmt::Hold(..) | Stmt::Set(..) => {}
            Stmt::Point(..) | Stmt::Locate(..) | Stmt::Run(_) | Stmt::Sound(_) => {}
        }
    }
}

fn fill_condition(cond: &mut Cond, table: &impl Fn(VarId) -> Vec<Option<u32>>) {
    match cond {
        Cond::Do(code) => fill_code(code, table),
        Cond::Not(inner) => fill_condition(inner, table),
        Cond::All(parts) | Cond::Any(parts) => parts.iter_mut().for_each(|part| fill_condition(part, table)),
        Cond::Const(_) | Cond::Is(..) | Cond::Inside(_) | Cond::Same(..) => {}
        Cond::Compare(..) | Cond::Input { .. } => {}
    }
}
