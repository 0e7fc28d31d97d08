//! Everything that goes somewhere else or goes round: each loop here has a bound.

use super::value::{Checked, Const, Value};
use super::{Checker, build};
use crate::Span;
use crate::limits;
use crate::program::*;
use crate::syntax::ast;

/// A cursor that moves along a line.
struct Runner {
    cursor: Cursor,
    /// How far beyond the edge it can end.
    slack: Offset,
    /// Points it at the first cell.
    begin: Stmt,
    advance: Stmt,
}

fn leave_unless(cond: Cond, label: Label) -> Stmt {
    build::when(build::not(cond), vec![Stmt::Leave(label)])
}

impl<'a> Checker<'a> {
    fn runner(&mut self, along: &'a ast::Expr) -> Checked<Runner> {
        let direction = self.eval_direction(along)?;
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
    pub(super) fn skip(&mut self, along: &'a ast::Expr, cells: &'a ast::Expr) -> Checked<Value> {
        let class = self.eval_cells(cells)?;
        let Runner { cursor, slack, begin, advance } = self.runner(along)?;
        let passes = self.is(Value::at(cursor, slack), class, cells.span)?;
        let (goes_on, done) = (build::all([passes, Cond::Inside(Place::at(cursor))]), self.new_label());
        self.prepare(vec![begin, Stmt::Loop(done, vec![leave_unless(goes_on, done), advance])]);
        Ok(Value::at(cursor, slack))
    }

    pub(super) fn rotate(&mut self, along: &'a ast::Expr, to: &'a ast::Expr) -> Checked<Vec<Stmt>> {
        let Runner { cursor, begin, advance, .. } = self.runner(along)?;
        let (mut code, to) = (Vec::new(), self.eval_place(to)?);
        let last = to.from.filter(|from| to == Place::at(*from)).unwrap_or_else(|| {
            let last = self.scratch_cursor();
            code.push(Stmt::Point(last, to));
            last
        });
        let (carried, lifted, done) = (self.scratch_slot(), self.scratch_slot(), self.new_label());
        let round = vec![
            leave_unless(Cond::Inside(Place::at(cursor)), done),
            Stmt::Hold(lifted, Cell::Copy(Source::At(Place::at(cursor)))),
            Stmt::Write(Place::at(cursor), Cell::Copy(Source::Held(carried))),
            Stmt::Hold(carried, Cell::Copy(Source::Held(lifted))),
            build::when(Cond::Same(cursor, last), vec![Stmt::Leave(done)]),
            advance,
        ];
        code.extend([
            Stmt::Hold(carried, Cell::Copy(Source::At(Place::at(last)))),
            begin,
            Stmt::Loop(done, round),
        ]);
        Ok(code)
    }

    /// Rules in which `break` does this.
    fn body_with(&mut self, breaking: Option<Vec<Stmt>>, rules: &'a [ast::Rule]) -> Vec<Stmt> {
        let outer = std::mem::replace(&mut self.scope.breaking, breaking);
        let code = self.block(rules, &[]);
        self.scope.breaking = outer;
        code
    }

    pub(super) fn at(&mut self, place: &'a ast::Expr, rules: &'a [ast::Rule]) -> Checked<Vec<Stmt>> {
        let place = self.eval_place(place)?;
        let body = self.body_with(None, rules);
        Ok(if place == Place::HERE { body } else { vec![Stmt::At(place, body)] })
    }

    pub(super) fn everywhere(&mut self, rules: &'a [ast::Rule], span: Span) -> Checked<Vec<Stmt>> {
        self.in_world(span)?;
        Ok(vec![Stmt::Everywhere(self.body_with(None, rules))])
    }

    pub(super) fn walk(&mut self, along: &'a ast::Expr, rules: &'a [ast::Rule]) -> Checked<Vec<Stmt>> {
        let Runner { cursor, begin, advance, .. } = self.runner(along)?;
        // `Leave` cannot cross `At`, so `break` raises a flag.
        let (done, broken, visited) = (self.new_label(), self.scratch_var(1), self.new_label());
        let visit = self.body_with(Some(vec![build::set(broken, 1), Stmt::Leave(visited)]), rules);
        let breaks = build::leaves(&visit, visited);
        let mut round = vec![
            leave_unless(Cond::Inside(Place::at(cursor)), done),
            Stmt::At(Place::at(cursor), build::block(visited, visit)),
        ];
        round.extend(breaks.then(|| leave_unless(build::var_is(broken, 0), done)));
        round.push(advance);
        Ok(breaks
            .then(|| build::set(broken, 0))
            .into_iter()
            .chain([begin, Stmt::Loop(done, round)])
            .collect())
    }

    pub(super) fn repeat(&mut self, count: &'a ast::Expr, rules: &'a [ast::Rule]) -> Checked<Vec<Stmt>> {
        let rounds = self.eval_num(count)?;
        let most = rounds.max(&self.program);
        if most > limits::REPEAT {
            let message = format!("this can repeat more than the limit of {} times", limits::REPEAT);
            return self.error(count.span, message, "bound it with `min`");
        }
        let (outer, nested) = (self.scope.rounds, self.scope.rounds.max(1) * u64::from(most));
        if nested > limits::NESTED_REPEATS {
            let message = format!(
                "with the `repeat`s around it, this can pass the limit of {} rounds",
                limits::NESTED_REPEATS
            );
            return self.error(
                count.span,
                message,
                "bound them with `min`, or spread the work over several ticks",
            );
        }
        let (left, done) = (self.scratch_var(most), self.new_label());
        let mut round = vec![
            build::when(build::var_is(left, 0), vec![Stmt::Leave(done)]),
            build::step(left, Operator::Subtract),
        ];
        self.scope.rounds = nested;
        round.extend(self.body_with(Some(vec![Stmt::Leave(done)]), rules));
        self.scope.rounds = outer;
        Ok(vec![Stmt::Set(left, rounds), Stmt::Loop(done, round)])
    }
}
