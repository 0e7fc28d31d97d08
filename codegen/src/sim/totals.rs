//! Finds the classes that a tick counts in the whole world. Each write then keeps their counts, or *totals*.
//!
//! That adds a few cycles to a write, where a count that visits the world takes about 40 for each cell.

use rockfall_rules::Blueprint;
use rockfall_rules::program::*;

/// Each has a bit in one table.
const MOST_TOTALS: usize = 8;

/// The classes to keep count of. A count in `start` alone runs too seldom to be worth it.
pub fn classes(program: &Blueprint) -> Vec<CellSet> {
    let mut classes = Vec::new();
    // Those rules write the grid by themselves.
    if program.additions().together.is_none() {
        let passes = program.passes.iter().flat_map(|pass| &pass.bodies);
        let bodies =
            [&program.before_tick, &program.after_tick].into_iter().chain(&program.tick).chain(passes);
        bodies.for_each(|code| in_code(program, code, &mut classes));
    }
    classes.truncate(MOST_TOTALS);
    classes
}

/// The variable and the class, if the code begins as the checker writes `count(class)`.
pub fn counted(program: &Program, code: &[Stmt]) -> Option<(VarId, CellSet)> {
    let [Stmt::Set(total, Num::Const(0)), Stmt::Everywhere(visit), ..] = code else { return None };
    let [Stmt::If { cond: Cond::Is(Source::At(Place::HERE), class), then, .. }] = &visit[..] else {
        return None;
    };
    let one_more = Num::Binary(Operator::Add, Box::new(Num::Var(*total)), Box::new(Num::Const(1)));
    let is_count =
        *then == [Stmt::Set(*total, one_more)] && program.var(*total).lifetime == Lifetime::Scratch;
    is_count.then_some((*total, *class))
}

fn in_code(program: &Program, code: &[Stmt], classes: &mut Vec<CellSet>) {
    for (at, stmt) in code.iter().enumerate() {
        let class = counted(program, &code[at..]).map(|(_, class)| class);
        classes.extend(class.filter(|class| !classes.contains(class)));
        if let Stmt::If { cond, .. } = stmt {
            in_condition(program, cond, classes);
        }
        if let Stmt::If { then: inner, .. }
        | Stmt::Block(_, inner)
        | Stmt::Loop(_, inner)
        | Stmt::At(_, inner)
        | Stmt::Everywhere(inner) = stmt
        {
            in_code(program, inner, classes);
        }
    }
}

fn in_condition(program: &Program, cond: &Cond, classes: &mut Vec<CellSet>) {
    match cond {
        Cond::Do(code) => in_code(program, code, classes),
        Cond::Not(inner) => in_condition(program, inner, classes),
        Cond::All(parts) | Cond::Any(parts) => parts.iter().for_each(|it| in_condition(program, it, classes)),
        Cond::Const(_) | Cond::Is(..) | Cond::Inside(_) | Cond::Same(..) => {}
        Cond::Compare(..) | Cond::Input { .. } => {}
    }
}
