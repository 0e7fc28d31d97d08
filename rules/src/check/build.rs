//! Constructors of checked code that fold constants as they go.

use crate::program::*;

/// Past this many, a table is smaller and quicker.
const MOST_COMPARISONS: usize = 12;

pub fn not(cond: Cond) -> Cond {
    match cond {
        Cond::Const(holds) => Cond::Const(!holds),
        Cond::Not(inner) => *inner,
        other => Cond::Not(Box::new(other)),
    }
}

pub fn all(parts: impl IntoIterator<Item = Cond>) -> Cond {
    join(parts, true)
}

pub fn any(parts: impl IntoIterator<Item = Cond>) -> Cond {
    join(parts, false)
}

/// `neutral` is the constant that leaves the result open.
fn join(parts: impl IntoIterator<Item = Cond>, neutral: bool) -> Cond {
    let mut kept = Vec::new();
    for part in parts {
        match part {
            Cond::Const(value) if value == neutral => {}
            Cond::All(inner) if neutral => kept.extend(inner),
            Cond::Any(inner) if !neutral => kept.extend(inner),
            Cond::Const(_) => {
                kept.push(part);
                break;
            }
            other => kept.push(other),
        }
    }
    match kept.len() {
        0 => Cond::Const(neutral),
        1 => kept.remove(0),
        _ if neutral => Cond::All(kept),
        _ => Cond::Any(kept),
    }
}

pub fn equal(a: Num, b: Num) -> Cond {
    match (&a, &b) {
        (Num::Const(a), Num::Const(b)) => Cond::Const(a == b),
        _ => Cond::Compare(Comparison::Equal, a, b),
    }
}

pub fn less(a: Num, b: Num) -> Cond {
    match (&a, &b) {
        (Num::Const(a), Num::Const(b)) => Cond::Const(a < b),
        _ => Cond::Compare(Comparison::Less, a, b),
    }
}

pub fn var_is(var: VarId, value: u32) -> Cond {
    equal(Num::Var(var), Num::Const(value))
}

pub fn binary(operator: Operator, a: Num, b: Num) -> Num {
    match (operator, &a, &b) {
        (_, Num::Const(a), Num::Const(b)) => Num::Const(operator.apply(*a, *b)),
        (Operator::Add | Operator::Subtract, _, Num::Const(0)) => a,
        (Operator::Multiply | Operator::Divide, _, Num::Const(1)) => a,
        _ => Num::Binary(operator, Box::new(a), Box::new(b)),
    }
}

pub fn random_byte() -> Num {
    Num::Random(Box::new(Num::Const(256)))
}

pub fn set(var: VarId, value: u32) -> Stmt {
    Stmt::Set(var, Num::Const(value))
}

/// `var += 1` or `var -= 1`.
pub fn step(var: VarId, operator: Operator) -> Stmt {
    Stmt::Set(var, binary(operator, Num::Var(var), Num::Const(1)))
}

/// A test that no author wrote.
pub fn when(cond: Cond, then: Vec<Stmt>) -> Stmt {
    Stmt::If { cond, then, origin: None }
}

pub fn leave_unless(cond: Cond, label: Label) -> Stmt {
    when(not(cond), vec![Stmt::Leave(label)])
}

/// Runs `then` if all of `guards` hold, with no test where none can fail.
pub fn guarded(guards: Vec<Cond>, then: Vec<Stmt>, origin: Option<(RuleId, crate::Span)>) -> Vec<Stmt> {
    let mut guards = match all(guards) {
        Cond::All(guards) => guards,
        only => vec![only],
    };
    let tests = guards.iter().position(|guard| !matches!(guard, Cond::Do(_))).unwrap_or(guards.len());
    let cond = all(guards.split_off(tests));
    let mut code = Vec::new();
    for guard in guards {
        if let Cond::Do(preparation) = guard {
            code.extend(preparation);
        }
    }
    // Under a test that cannot fail, the preparations count for their own line.
    if origin.is_some() && !code.is_empty() {
        code = vec![Stmt::If { cond: Cond::Const(true), then: code, origin }];
    }
    match cond {
        Cond::Const(true) => code.extend(then),
        Cond::Const(false) => {}
        cond => code.push(Stmt::If { cond, then, origin }),
    }
    code
}

pub fn inside(place: &Place) -> Cond {
    if *place == Place::HERE { Cond::Const(true) } else { Cond::Inside(place.clone()) }
}

/// The condition that a key's entry is `true`. Entries that are `None` cannot occur.
pub fn key_in(key: Key, entries: &[Option<bool>]) -> Cond {
    let having = |wanted| (0..entries.len()).filter(move |&at| entries[at] == Some(wanted));
    let (yes, no) = (having(true).count(), having(false).count());
    match key {
        _ if yes == 0 || no == 0 => Cond::Const(yes > 0),
        Key::Cell(source) => Cond::Is(source, having(true).map(|at| Code(at as u8)).collect()),
        Key::Var(_) if yes.min(no) > MOST_COMPARISONS => {
            let table = entries.iter().map(|entry| entry.map(u32::from)).collect();
            not(equal(Num::Pick(key, table), Num::Const(0)))
        }
        Key::Var(var) if yes <= no => any(having(true).map(|at| var_is(var, at as u32))),
        Key::Var(var) => not(any(having(false).map(|at| var_is(var, at as u32)))),
    }
}

/// The table's entry for the key, which is a plain copy if each entry is its own key.
pub fn picked_cell(key: Key, table: Vec<Option<Code>>) -> Cell {
    let same = table.iter().zip(0..=255).all(|(entry, key)| entry.is_none_or(|entry| entry.0 == key));
    match key {
        Key::Cell(source) if same => Cell::Copy(source),
        key => Cell::Pick(key, table),
    }
}

pub fn ends_in_leave(code: &[Stmt]) -> bool {
    matches!(code.last(), Some(Stmt::Leave(_)))
}

/// The rule whose actions a statement begins.
pub fn fired(stmt: &Stmt) -> Option<RuleId> {
    if let Stmt::Fire(rule) = stmt { Some(*rule) } else { None }
}

/// Whether some `Leave` in the code goes to this label.
pub fn leaves(code: &[Stmt], label: Label) -> bool {
    code.iter().any(|stmt| match stmt {
        Stmt::Leave(target) => *target == label,
        Stmt::If { then: inner, .. } | Stmt::Block(_, inner) | Stmt::Loop(_, inner) => leaves(inner, label),
        Stmt::Fire(_)
        | Stmt::Write(..)
        | Stmt::Hold(..)
        | Stmt::Set(..)
        | Stmt::Point(..)
        | Stmt::Locate(..)
        | Stmt::At(..)
        | Stmt::Everywhere(_)
        | Stmt::Run(_)
        | Stmt::Sound(_) => false,
    })
}

/// A block, or its bare content if nothing needs its label.
pub fn block(label: Label, mut code: Vec<Stmt>) -> Vec<Stmt> {
    if code.last() == Some(&Stmt::Leave(label)) {
        code.pop();
    }
    if leaves(&code, label) { vec![Stmt::Block(label, code)] } else { code }
}
