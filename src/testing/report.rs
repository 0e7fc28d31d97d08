//! Says how a world differs from what a test expects.

use crate::World;
use crate::rules::program::{CellSet, Comparison, Cond, Key, Lifetime, Num, Request, VarId};
use std::collections::BTreeSet;
use std::fmt::Write;

pub fn wrong_cell(world: &World, expected: &[(char, CellSet)]) -> Option<String> {
    if expected.len() != world.cells().len() {
        return Some(format!(
            "the picture is not the size of the world, {} by {}",
            world.width(),
            world.height()
        ));
    }
    let at = (0..expected.len()).find(|at| !matches(world, *at, expected[*at].1))?;
    let found = world.describe(at % world.width(), at / world.width());
    Some(format!("cell {},{} is {found}, not '{}'", at % world.width(), at / world.width(), expected[at].0))
}

/// Whether a cell, counted in scan order, is what a letter of a picture stands for.
fn matches(world: &World, at: usize, letter: CellSet) -> bool {
    match world
        .blueprint()
        .additions()
        .layers
        .as_ref()
        .zip(world.stack(at % world.width(), at / world.width()))
    {
        Some((layers, stack)) => layers.matches(stack, letter),
        None => letter.contains(world.cells()[at]),
    }
}

/// The world, after the picture that it should match if there is one. Rows that differ are marked.
pub fn pictures(world: &World, expected: Option<&[(char, CellSet)]>) -> String {
    let (width, expected) = (world.width().max(1), expected.filter(|it| it.len() == world.cells().len()));
    let column = (width + 2).max("expected".len()) + 3;
    let mut text = expected.map_or("    actual\n".into(), |_| format!("    {:column$}actual\n", "expected"));
    for (y, row) in world.cells().chunks(width).enumerate() {
        let actual: String = row.iter().map(|code| world.program().codes[code.index()].letter).collect();
        let _ = match expected.map(|expected| &expected[y * width..][..width]) {
            Some(wanted) => {
                let letters: String = wanted.iter().map(|cell| cell.0).collect();
                let matches = (0..width).all(|x| matches(world, y * width + x, wanted[x].1));
                let mark = if matches { "" } else { "  <-" };
                writeln!(text, "    {:column$}|{actual}|{mark}", format!("|{letters}|"))
            }
            None => writeln!(text, "    |{actual}|"),
        };
    }
    text
}

/// The values of the variables in a condition, as a clause.
pub fn values(world: &World, cond: &Cond) -> String {
    let (mut conds, mut nums, mut ids) = (vec![cond], Vec::new(), BTreeSet::<VarId>::new());
    while let Some(cond) = conds.pop() {
        match cond {
            // `cell(x, y)` tests that it is inside, which is no part of what was asked.
            Cond::Compare(Comparison::Less, Num::Const(at), Num::Var(size))
                if is_within(world, *at, *size) => {}
            Cond::Compare(_, a, b) => nums.extend([a, b]),
            Cond::Not(inner) => conds.push(inner),
            Cond::All(all) | Cond::Any(all) => conds.extend(all),
            _ => {}
        }
    }
    while let Some(num) = nums.pop() {
        match num {
            Num::Var(id) | Num::Pick(Key::Var(id), _) => drop(ids.insert(*id)),
            Num::Binary(_, a, b) => nums.extend([&**a, &**b]),
            _ => {}
        }
    }
    let vars = ids.into_iter().map(|id| (id, world.program().var(id)));
    let clauses = vars.filter(|(_, var)| var.lifetime != Lifetime::Scratch).map(|(id, var)| match id {
        VarId::REQUEST => format!("the last tick asked for {}", request(world)),
        _ => format!("`{}` is {}", world.blueprint().var_name(id), var.show(world.var(id))),
    });
    let clauses = clauses.collect::<Vec<_>>().join(", ");
    if clauses.is_empty() { clauses } else { format!(": {clauses}") }
}

fn is_within(world: &World, at: u32, size: VarId) -> bool {
    let width = world.blueprint().additions().layers.as_ref().map_or(VarId::WIDTH, |layers| layers.width());
    [width, VarId::HEIGHT].contains(&size) && at < world.var(size)
}

fn request(world: &World) -> String {
    match world.request() {
        None => "nothing".into(),
        Some(Request::Play) => "`play`".into(),
        Some(Request::Resume) => "`resume`".into(),
        Some(Request::Show(screen)) => format!("`show {}`", world.program().screens[screen].name),
    }
}
