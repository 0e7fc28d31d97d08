//! Cursors that move along a line, for `skip`, `walk` and `rotate`.

use super::Evaluator;
use crate::check::build::{self, leave_unless};
use crate::check::value::{Checked, Const, Value};
use crate::program::*;
use crate::syntax::ast;

/// A cursor that moves along a line.
pub struct Runner {
    pub cursor: Cursor,
    /// How far beyond the edge it can end.
    pub slack: Offset,
    /// Points it at the first cell.
    pub begin: Stmt,
    pub advance: Stmt,
}

impl Evaluator<'_> {
    pub fn runner(&mut self, along: &ast::Expr) -> Checked<Runner> {
        let direction = self.direction_of(along)?;
        let direction = self.snapshot(direction, along.span)?;
        let still = Const::Direction(Offset::HERE);
        if matches!(&direction, Value::Const(only) if *only == still) {
            return self.error(along.span, "this goes nowhere", "give a direction other than `here`");
        }
        let moving =
            self.map(direction, along.span, |_, value| Ok((*value != still).then(|| value.clone())))?;
        let ((first, slack), cursor) = (self.place_and_slack(moving, along.span)?, self.scratch_cursor());
        let advance = Stmt::Point(cursor, Place { from: Some(cursor), step: first.step.clone() });
        Ok(Runner { cursor, slack, begin: Stmt::Point(cursor, first), advance })
    }

    /// `skip along over cells`
    pub fn skip(&mut self, along: &ast::Expr, cells: &ast::Expr) -> Checked<Value> {
        let class = self.cells_of(cells)?;
        let Runner { cursor, slack, begin, advance } = self.runner(along)?;
        let passes = self.is(Value::at(cursor, slack), class, cells.span)?;
        let (goes_on, done) = (build::all([passes, Cond::Inside(Place::at(cursor))]), self.new_label());
        self.prepare(vec![begin, Stmt::Loop(done, vec![leave_unless(goes_on, done), advance])]);
        Ok(Value::at(cursor, slack))
    }
}
