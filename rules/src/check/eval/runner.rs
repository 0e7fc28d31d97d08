//! Cursors that move along a line, for `skip`, `walk` and `rotate`.

use super::Evaluator;
use crate::check::build::{self, leave_unless};
use crate::check::value::{Checked, Const, Value};
use crate::program::*;
use crate::syntax::ast::{self, Binary, ExprKind};

/// A cursor that moves along a line.
pub struct Runner {
    pub cursor: Cursor,
    /// How far beyond the edge it can end.
    pub slack: Offset,
    /// Where edges can wrap, a cursor that stays where it set out.
    pub origin: Option<Cursor>,
    /// Points it at the first cell.
    pub begin: Vec<Stmt>,
    pub advance: Stmt,
}

impl Runner {
    /// Whether it has neither passed the edge nor come round to where it began.
    pub fn is_on_line(&self) -> Cond {
        let is_away = self.origin.map(|origin| build::not(Cond::Same(self.cursor, origin)));
        build::all([Cond::Inside(Place::at(self.cursor))].into_iter().chain(is_away))
    }
}

impl Evaluator<'_> {
    pub fn runner(&mut self, along: &ast::Expr) -> Checked<Runner> {
        self.runner_from(along, None)
    }

    /// It begins one step from the place, or else from `here`. A place beyond the edge is absent.
    fn runner_from(&mut self, along: &ast::Expr, place: Option<&ast::Expr>) -> Checked<Runner> {
        let direction = self.direction_of(along)?;
        let direction = self.snapshot(direction, along.span)?;
        let still = Const::Direction(Offset::HERE);
        if matches!(&direction, Value::Const(only) if *only == still) {
            return self.error(along.span, "this goes nowhere", "give a direction other than `here`");
        }
        let moving =
            self.map(direction, along.span, |_, value| Ok((*value != still).then(|| value.clone())))?;
        let ((mut first, slack), cursor) = (self.place_and_slack(moving, along.span)?, self.scratch_cursor());
        let advance = Stmt::Point(cursor, Place { from: Some(cursor), step: first.step.clone() });
        let mut start = Place::HERE;
        if let Some(place) = place {
            let (place, held) = (self.place_of(place)?, self.scratch_cursor());
            (start, first.from) = (Place::at(held), Some(held));
            self.prepare(vec![Stmt::Point(held, place)]);
            self.guards.push(Cond::Inside(start.clone()));
        }
        let origin = self.storage.wrap.map(|_| self.scratch_cursor());
        let mut begin = vec![Stmt::Point(cursor, first)];
        begin.extend(origin.map(|origin| Stmt::Point(origin, start)));
        Ok(Runner { cursor, slack, origin, begin, advance })
    }

    /// `skip along over cells`, where `along` may end in `from place`.
    pub fn skip(&mut self, along: &ast::Expr, cells: &ast::Expr) -> Checked<Value> {
        if let ExprKind::Binary(Binary::Add | Binary::Subtract, ..) = cells.kind {
            let hint =
                "to step from where it ends, put the `skip` in brackets: `(skip down over Space) + up`";
            return self.error(cells.span, "all of this counts as the cells to skip over", hint);
        }
        let runner = match &along.kind {
            ExprKind::Binary(Binary::From, along, place) => self.runner_from(along, Some(place))?,
            _ => self.runner(along)?,
        };
        let classes = self.classes_of(cells)?;
        let (on_line, Runner { cursor, slack, begin, advance, .. }) = (runner.is_on_line(), runner);
        let passes = self.holds_all(Value::at(cursor, slack), &classes, cells.span)?;
        let (goes_on, done) = (build::all([passes, on_line]), self.new_label());
        self.prepare([begin, vec![Stmt::Loop(done, vec![leave_unless(goes_on, done), advance])]].concat());
        Ok(Value::at(cursor, slack))
    }
}
