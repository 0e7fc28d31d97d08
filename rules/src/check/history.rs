//! `checkpoint`, `undo` and `settled`: the last phase, which has each write of the finished program report itself.

use super::build;
use super::eval::Evaluator;
use super::storage::Storage;
use super::value::{Checked, Value};
use crate::blueprint::{Additions, Journal, JournalService};
use crate::program::*;
use crate::{Span, limits};

/// The variables that the rules have been found to need.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    journal: Option<JournalVars>,
    settling: Option<Settling>,
}

#[derive(Clone, Copy)]
struct JournalVars {
    checkpoints: VarId,
    undoing: VarId,
    /// Whether this tick has had its checkpoint.
    marked: VarId,
}

#[derive(Clone, Copy)]
struct Settling {
    /// Whether the last scan changed a cell, and whether this one has so far.
    changed: VarId,
    changing: VarId,
}

impl Needs {
    pub fn is_read_only(&self, var: VarId) -> bool {
        self.journal.is_some_and(|journal| journal.checkpoints == var)
    }
}

impl Evaluator<'_> {
    /// [`install`] finds this statement, and puts the rest of the work beside it.
    pub fn checkpoint(&mut self, span: Span) -> Checked<Vec<Stmt>> {
        self.in_world(span)?;
        Ok(vec![build::set(journal_vars(self.storage).marked, 1)])
    }

    pub fn undo(&mut self, span: Span) -> Checked<Vec<Stmt>> {
        self.in_world(span)?;
        Ok(vec![build::set(journal_vars(self.storage).undoing, 1)])
    }

    pub fn checkpoints(&mut self) -> Value {
        Value::Var(journal_vars(self.storage).checkpoints)
    }

    pub fn settled(&mut self, span: Span) -> Checked<Value> {
        self.at_run_time(span)?;
        let storage = &mut *self.storage;
        let settling = storage.history.settling.unwrap_or_else(|| Settling {
            changed: storage.add("scan_changed", 1, Lifetime::Level),
            changing: storage.add("scan_changing", 1, Lifetime::Level),
        });
        storage.history.settling = Some(settling);
        Ok(Value::Cond(build::var_is(settling.changed, 0)))
    }
}

fn journal_vars(storage: &mut Storage) -> JournalVars {
    let vars = storage.history.journal.unwrap_or_else(|| JournalVars {
        checkpoints: storage.add("checkpoints", limits::JOURNAL as u32, Lifetime::Level),
        undoing: storage.add("undoing", 1, Lifetime::Level),
        marked: storage.add("has_checkpoint", 1, Lifetime::Level),
    });
    storage.history.journal = Some(vars);
    vars
}

pub fn install(needs: Needs, program: &mut Program, additions: &mut Additions) {
    if let Some(settling) = needs.settling {
        watch_scan(settling, program);
    }
    if let Some(vars) = needs.journal {
        additions.journal = Some(keep_journal(vars, program, additions.together));
    }
}

fn watch_scan(Settling { changed, changing }: Settling, program: &mut Program) {
    let codes = program.codes.len() as u32;
    let number = |source: &Source| Num::Pick(Key::Cell(source.clone()), (0..codes).map(Some).collect());
    let report = |stmt: &Stmt| {
        let Stmt::Write(place, cell) = stmt else { return None };
        let old = Source::At(place.clone());
        let is_same = match cell {
            Cell::Const(code) => Cond::Is(old, CellSet::of(*code)),
            Cell::Copy(source) => build::equal(number(&old), number(source)),
            Cell::Pick(key, table) => {
                let table = table.iter().map(|code| code.map(|code| code.0.into())).collect();
                build::equal(number(&old), Num::Pick(key.clone(), table))
            }
        };
        let changes = build::all([build::not(is_same), build::inside(place)]);
        Some(vec![build::when(changes, vec![build::set(changing, 1)]), stmt.clone()])
    };
    let passes = program.passes.iter_mut().flat_map(|pass| &mut pass.bodies);
    passes.chain(&mut program.tick).for_each(|body| rewrite(body, &report));
    program.before_tick.push(build::set(changing, 0));
    program.after_tick.insert(0, Stmt::Set(changed, Num::Var(changing)));
}

fn keep_journal(vars: JournalVars, program: &mut Program, together: Option<PassId>) -> Journal {
    let JournalVars { checkpoints, undoing, marked } = vars;
    let (cursor, slot) = (Cursor(program.cursors), Slot(program.slots));
    (program.cursors, program.slots) = (cursor.0 + 1, slot.0 + 1);
    let first_service = PassId(program.passes.len());
    let run = |service: JournalService| Stmt::Run(PassId(first_service.0 + service as usize));
    let if_kept = |code| build::when(is_set(checkpoints), code);
    let saved = saved_vars(program);

    let report = |stmt: &Stmt| match stmt {
        Stmt::Write(Place::HERE, _) => Some(vec![if_kept(vec![run(JournalService::Note)]), stmt.clone()]),
        Stmt::Write(place, _) => {
            Some(vec![if_kept(vec![Stmt::At(place.clone(), vec![run(JournalService::Note)])]), stmt.clone()])
        }
        Stmt::Set(var, _) if *var == marked => {
            let count = build::step(checkpoints, Operator::Add);
            let open = vec![stmt.clone(), run(JournalService::Open), count, run(JournalService::Save)];
            Some(vec![build::when(build::var_is(marked, 0), open)])
        }
        _ => None,
    };
    let passes = program.passes.iter_mut().enumerate().filter(|(id, _)| Some(PassId(*id)) != together);
    let bodies = passes.flat_map(|(_, pass)| &mut pass.bodies).chain(&mut program.tick);
    let phases = [&mut program.start, &mut program.before_tick, &mut program.after_tick];
    bodies.chain(phases).for_each(|body| rewrite(body, &report));

    program.before_tick.insert(0, build::set(marked, 0));
    if let Some(together) = together {
        // These rules can run nothing, so each cell that has some is added beforehand.
        let bodies = program.passes[together.0].bodies.iter().zip(0..=u8::MAX);
        let cells = bodies.filter(|(body, _)| !body.is_empty()).map(|(_, code)| Code(code)).collect();
        let note = build::when(Cond::Is(Source::At(Place::HERE), cells), vec![run(JournalService::Note)]);
        program.before_tick.push(if_kept(vec![Stmt::Everywhere(vec![note])]));
    }
    let take_back = vec![
        run(JournalService::Pop),
        build::leave_unless(is_set(undoing), Label(0)),
        Stmt::Write(Place::at(cursor), Cell::Copy(Source::Held(slot))),
    ];
    let undo = vec![
        run(JournalService::Restore),
        Stmt::Loop(Label(0), take_back),
        build::step(checkpoints, Operator::Subtract),
    ];
    program.after_tick.push(build::when(is_set(undoing), vec![if_kept(undo), build::set(undoing, 0)]));

    let bodies = vec![Vec::new(); program.codes.len()];
    let pass = |service| Pass { name: format!("journal_{service:?}").to_lowercase(), bodies: bodies.clone() };
    program.passes.extend(JournalService::ALL.map(pass));
    Journal { checkpoints, undoing, cursor, slot, vars: saved, first_service }
}

/// The level's variables that the author's rules set.
fn saved_vars(program: &Program) -> Vec<VarId> {
    let mut vars = std::collections::BTreeSet::new();
    for body in program.bodies() {
        each_statement(body, &mut |stmt| {
            if let Stmt::Set(var, _) = stmt {
                vars.insert(*var);
            }
        });
    }
    let is_authors =
        |id: VarId| program.var(id).declared || (VarId::TICK_MS..=VarId::VIEW_HEIGHT).contains(&id);
    vars.into_iter().filter(|id| program.var(*id).lifetime == Lifetime::Level && is_authors(*id)).collect()
}

fn is_set(var: VarId) -> Cond {
    build::not(build::var_is(var, 0))
}

/// Replaces each statement for which `new` has some others.
fn rewrite(code: &mut Vec<Stmt>, new: &impl Fn(&Stmt) -> Option<Vec<Stmt>>) {
    for mut stmt in std::mem::take(code) {
        if let Stmt::If { then: inner, .. }
        | Stmt::Block(_, inner)
        | Stmt::Loop(_, inner)
        | Stmt::At(_, inner)
        | Stmt::Everywhere(inner) = &mut stmt
        {
            rewrite(inner, new);
        }
        code.extend(new(&stmt).unwrap_or_else(|| vec![stmt]));
    }
}
