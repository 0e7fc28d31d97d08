//! The rules that a screen's `menu` and `enter` stand for.

use super::Lowering;
use crate::check::build;
use crate::check::eval::Nesting;
use crate::check::look::{Control, initials};
use crate::program::*;
use crate::syntax::ast;
use rockfall_formats::moves::{DOWN, FIRE, LEFT, RIGHT, UP};

/// While the joystick is held, how long the first letter stays, and each one after it.
const REPEAT_MS: [u32; 2] = [360, 100];

impl Lowering<'_, '_> {
    pub(super) fn control(&mut self, screen: &ast::Screen, control: Control) -> Vec<Stmt> {
        match (control, &screen.menu, &screen.entry) {
            (Control::Menu { chosen }, Some(menu), _) => self.menu(menu, chosen),
            (Control::Entry { initials, cursor }, _, Some(entry)) => {
                self.enter_initials(entry, initials, cursor)
            }
            (Control::Menu { .. } | Control::Entry { .. }, ..) => Vec::new(),
        }
    }

    /// Up and down go round the items that show. In a tick in which they do, no item acts.
    fn menu(&mut self, menu: &ast::Menu, chosen: VarId) -> Vec<Stmt> {
        let done = self.eval.new_label();
        let shows = Vec::from_iter(menu.items.iter().map(|item| self.shows(&item.row)));
        let items = || shows.iter().zip(1..shows.len() as u32 + 1);
        let choose = |test: Cond, shows: &Cond, number: u32| {
            build::guarded(
                vec![test, shows.clone()],
                vec![build::set(chosen, number), Stmt::Leave(done)],
                None,
            )
        };
        let any = |(shows, number)| choose(Cond::Const(true), shows, number);
        let later =
            |(shows, number)| choose(build::less(Num::Var(chosen), Num::Const(number)), shows, number);
        let earlier =
            |(shows, number)| choose(build::less(Num::Const(number), Num::Var(chosen)), shows, number);
        let up = items().rev().flat_map(earlier).chain(items().rev().flat_map(any));
        let mut code = vec![build::when(pressed(UP), until_leave(up))];
        let mut acts = Vec::new();
        for (item, (shows, number)) in menu.items.iter().zip(items()) {
            let mut rules = self.block(&item.rules, &[]);
            if item.has_arrow {
                rules = vec![build::when(pressed(FIRE), rules)];
            }
            rules.push(Stmt::Leave(done));
            acts.extend(build::guarded(vec![build::var_is(chosen, number), shows.clone()], rules, None));
        }
        // An item that is hidden gives way to the next.
        code.push(build::when(build::not(pressed(DOWN)), acts));
        code.extend(until_leave(items().flat_map(later).chain(items().flat_map(any))));
        build::block(done, code)
    }

    fn shows(&mut self, row: &ast::Row) -> Cond {
        let Some(condition) = &row.condition else { return Cond::Const(true) };
        let (guards, holds) = self.scoped(|this| this.collecting(|this| this.eval.condition(condition)));
        holds.map_or(Cond::Const(false), |holds| build::all(guards.into_iter().chain([holds])))
    }

    /// Up and down choose a letter, left and right which one, and fire goes on to the next.
    fn enter_initials(&mut self, entry: &ast::Entry, var: VarId, cursor: VarId) -> Vec<Stmt> {
        let tick_ms = self.eval.storage.var(VarId::TICK_MS).initial;
        let [first, later] = REPEAT_MS.map(|ms| ms.div_ceil(tick_ms));
        let wait = self.eval.storage.add("entry_wait", first, Lifetime::Kept);
        let (done, last) = (self.eval.new_label(), initials::LETTERS as u32 - 1);
        let finish = [vec![build::set(cursor, 0)], self.block(&entry.rules, &[]), vec![Stmt::Leave(done)]];
        let mut code = vec![
            build::when(build::all([pressed(FIRE), build::var_is(cursor, last)]), finish.concat()),
            build::when(pressed(FIRE | RIGHT), vec![build::step(cursor, Operator::Add)]),
            build::when(pressed(LEFT), vec![build::step(cursor, Operator::Subtract)]),
            build::leave_unless(held(UP | DOWN), done),
            build::step(wait, Operator::Subtract),
            build::leave_unless(build::any([pressed(UP | DOWN), build::var_is(wait, 0)]), done),
            build::set(wait, later),
            build::when(pressed(UP | DOWN), vec![build::set(wait, first)]),
        ];
        let top = initials::BASE - 1;
        let steps = |count: u32| {
            let by_letter = (0..initials::LETTERS).map(|at| Some(count * initials::weight(at)));
            Num::Pick(Key::Var(cursor), by_letter.collect())
        };
        let turn = |operator, count| {
            vec![Stmt::Set(var, build::binary(operator, Num::Var(var), steps(count))), Stmt::Leave(done)]
        };
        let (letter, shifted) =
            (self.eval.scratch_var(top), build::binary(Operator::Divide, Num::Var(var), steps(1)));
        let up = [
            vec![build::when(build::var_is(letter, top), turn(Operator::Subtract, top))],
            turn(Operator::Add, 1),
        ];
        code.extend([
            Stmt::Set(letter, build::binary(Operator::Modulo, shifted, Num::Const(initials::BASE))),
            build::when(held(UP), up.concat()),
            build::when(build::var_is(letter, 0), turn(Operator::Add, top)),
        ]);
        code.extend(turn(Operator::Subtract, 1));
        build::block(done, code)
    }
}

fn pressed(mask: u8) -> Cond {
    Cond::Input { mask, fresh: true }
}

fn held(mask: u8) -> Cond {
    Cond::Input { mask, fresh: false }
}

/// Nothing after a `Leave` could run.
fn until_leave(code: impl Iterator<Item = Stmt>) -> Vec<Stmt> {
    let mut code = Vec::from_iter(code);
    let end = code.iter().position(|stmt| matches!(stmt, Stmt::Leave(_)));
    code.truncate(end.map_or(code.len(), |end| end + 1));
    code
}
