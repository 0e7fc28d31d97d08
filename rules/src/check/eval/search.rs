//! Questions about the whole world: how many cells hold something, and where.

use super::Evaluator;
use super::stacks::Classes;
use crate::check::build;
use crate::check::value::{Checked, Value};
use crate::program::*;
use crate::syntax::ast;
use crate::{Span, limits};

impl Evaluator<'_> {
    /// `count(cells)`
    pub(super) fn count_in_world(&mut self, cells: &ast::Expr) -> Checked<Value> {
        let classes = self.classes_of(cells)?;
        let wanted = self.test_of_each_cell(classes, cells.span)?;
        Ok(Value::Num(self.total(wanted)))
    }

    /// `find(cells)` or `find(cells, n)`
    pub(super) fn find(&mut self, cells: &ast::Expr, nth: Option<&ast::Expr>, span: Span) -> Checked<Value> {
        let classes = self.classes_of(cells)?;
        let wanted = self.test_of_each_cell(classes, cells.span)?;
        let nth = nth.map_or(Ok(Num::Const(1)), |nth| self.num_of(nth))?;
        self.nth_cell(wanted, nth, span)
    }

    /// `random(cells)`, which is `find(cells, random(count(cells)) + 1)`.
    pub(super) fn random_cell(&mut self, classes: Classes, span: Span) -> Checked<Value> {
        let wanted = self.test_of_each_cell(classes, span)?;
        let total = self.total(wanted.clone());
        let passed_over = self.random_below(total, span)?;
        self.nth_cell(wanted, build::binary(Operator::Add, passed_over, Num::Const(1)), span)
    }

    /// A class may depend on `here`, so it is fixed before the cells are visited.
    fn test_of_each_cell(&mut self, mut classes: Classes, span: Span) -> Checked<Cond> {
        for class in classes.each_mut() {
            *class = self.snapshot(class.clone(), span)?;
        }
        self.holds_all(Value::HERE, &classes, span)
    }

    fn total(&mut self, wanted: Cond) -> Num {
        let total = self.scratch_var(limits::WORLD_CELLS as u32);
        let visit = build::when(wanted, vec![build::step(total, Operator::Add)]);
        self.prepare(vec![build::set(total, 0), Stmt::Everywhere(vec![visit])]);
        Num::Var(total)
    }

    /// It counts from 1 in scan order, and is absent if there are too few.
    fn nth_cell(&mut self, wanted: Cond, nth: Num, span: Span) -> Checked<Value> {
        let nth = self.plain(nth);
        self.guards.push(build::not(build::equal(nth.clone(), Num::Const(0))));
        let (to_go, most) = (self.scratch_for([&nth]), self.storage.sizes.coordinate_max(span));
        let (x, y) = (self.scratch_var(most), self.scratch_var(most));
        let is_found = build::var_is(to_go, 0);
        let note = vec![Stmt::Set(x, Num::X(Place::HERE)), Stmt::Set(y, Num::Y(Place::HERE))];
        let visit = build::when(
            build::all([wanted, build::not(is_found.clone())]),
            vec![build::step(to_go, Operator::Subtract), build::when(is_found.clone(), note)],
        );
        self.prepare(vec![Stmt::Set(to_go, nth), Stmt::Everywhere(vec![visit])]);
        self.guards.push(is_found);
        Ok(Value::Coordinates(x, y))
    }
}
