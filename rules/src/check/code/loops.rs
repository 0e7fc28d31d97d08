//! Everything that goes somewhere else or goes round: each loop here has a bound.

use super::Lowering;
use crate::check::build::{self, leave_unless};
use crate::check::eval::Runner;
use crate::check::layers;
use crate::check::value::Checked;
use crate::program::*;
use crate::syntax::ast;
use crate::{Span, limits};

impl Lowering<'_, '_> {
    pub(super) fn rotate(&mut self, along: &ast::Expr, to: &ast::Expr) -> Checked<Vec<Stmt>> {
        let Runner { cursor, origin, begin, advance, .. } = self.eval.runner(along)?;
        let (mut code, to) = (Vec::new(), self.eval.place_of(to)?);
        let last = to.from.filter(|from| to == Place::at(*from)).unwrap_or_else(|| {
            let last = self.eval.scratch_cursor();
            code.push(Stmt::Point(last, to));
            last
        });
        let (carried, lifted, done) =
            (self.eval.scratch_slot(), self.eval.scratch_slot(), self.eval.new_label());
        // If the place is `here`, a circle turns as a whole.
        let has_not_come_round = origin
            .map(|origin| build::any([build::not(Cond::Same(cursor, origin)), Cond::Same(cursor, last)]));
        let round = vec![
            leave_unless(
                build::all([Cond::Inside(Place::at(cursor))].into_iter().chain(has_not_come_round)),
                done,
            ),
            Stmt::Hold(lifted, Cell::Copy(Source::At(Place::at(cursor)))),
            Stmt::Write(Place::at(cursor), Cell::Copy(Source::Held(carried))),
            Stmt::Hold(carried, Cell::Copy(Source::Held(lifted))),
            build::when(Cond::Same(cursor, last), vec![Stmt::Leave(done)]),
            advance,
        ];
        code.push(Stmt::Hold(carried, Cell::Copy(Source::At(Place::at(last)))));
        code.extend(begin);
        code.push(Stmt::Loop(done, round));
        Ok(code)
    }

    /// Rules in which `break` does this.
    fn body_with(&mut self, breaking: Option<Vec<Stmt>>, rules: &[ast::Rule]) -> Vec<Stmt> {
        let outer = std::mem::replace(&mut self.breaking, breaking);
        let code = self.block(rules, &[]);
        self.breaking = outer;
        code
    }

    /// The same, for rules that run with `here` at another cell.
    fn body_elsewhere(&mut self, breaking: Option<Vec<Stmt>>, rules: &[ast::Rule]) -> Vec<Stmt> {
        let outer = std::mem::take(&mut self.eval.scope.here_is_me);
        let code = self.body_with(breaking, rules);
        self.eval.scope.here_is_me = outer;
        code
    }

    pub(super) fn at(&mut self, place: &ast::Expr, rules: &[ast::Rule]) -> Checked<Vec<Stmt>> {
        let place = self.eval.place_of(place)?;
        if place == Place::HERE {
            return Ok(self.body_with(None, rules));
        }
        let outer = self.eval.scope.layer;
        self.eval.scope.layer = layers::pinned(&place).or(outer);
        let body = self.body_elsewhere(None, rules);
        self.eval.scope.layer = outer;
        Ok(vec![Stmt::At(place, body)])
    }

    pub(super) fn everywhere(&mut self, rules: &[ast::Rule], span: Span) -> Checked<Vec<Stmt>> {
        self.eval.in_world(span)?;
        // A visit to the world cannot be cut short, so `break` raises a flag that the other cells heed.
        let (broken, visited) = (self.eval.scratch_var(1), self.eval.new_label());
        let visit = self.body_elsewhere(Some(vec![build::set(broken, 1), Stmt::Leave(visited)]), rules);
        if !build::leaves(&visit, visited) {
            return Ok(vec![Stmt::Everywhere(visit)]);
        }
        let unless_broken = build::when(build::var_is(broken, 0), build::block(visited, visit));
        Ok(vec![build::set(broken, 0), Stmt::Everywhere(vec![unless_broken])])
    }

    pub(super) fn walk(&mut self, along: &ast::Expr, rules: &[ast::Rule]) -> Checked<Vec<Stmt>> {
        let runner = self.eval.runner(along)?;
        let (on_line, Runner { cursor, begin, advance, .. }) = (runner.is_on_line(), runner);
        // `Leave` cannot cross `At`, so `break` raises a flag.
        let (done, broken, visited) =
            (self.eval.new_label(), self.eval.scratch_var(1), self.eval.new_label());
        let visit = self.body_elsewhere(Some(vec![build::set(broken, 1), Stmt::Leave(visited)]), rules);
        let breaks = build::leaves(&visit, visited);
        let mut round =
            vec![leave_unless(on_line, done), Stmt::At(Place::at(cursor), build::block(visited, visit))];
        round.extend(breaks.then(|| leave_unless(build::var_is(broken, 0), done)));
        round.push(advance);
        let mut code = [begin, vec![Stmt::Loop(done, round)]].concat();
        if breaks {
            code.insert(0, build::set(broken, 0));
        }
        Ok(code)
    }

    pub(super) fn repeat(&mut self, count: &ast::Expr, rules: &[ast::Rule]) -> Checked<Vec<Stmt>> {
        let rounds = self.eval.num_of(count)?;
        let Some(rounds) = self.eval.storage.within(rounds, limits::REPEAT, count.span) else {
            let message = format!("this can repeat more than the limit of {} times", limits::REPEAT);
            return self.eval.error(count.span, message, "bound it with `min`");
        };
        let most = self.eval.storage.most(&rounds);
        let (outer, nested) = (self.rounds, self.rounds.max(1) * u64::from(most));
        if nested > limits::NESTED_REPEATS {
            let message = format!(
                "with the `repeat`s around it, this can pass the limit of {} rounds",
                limits::NESTED_REPEATS
            );
            return self.eval.error(
                count.span,
                message,
                "bound them with `min`, or spread the work over several ticks",
            );
        }
        let (left, done) = (self.eval.scratch_var(most), self.eval.new_label());
        let mut round = vec![
            build::when(build::var_is(left, 0), vec![Stmt::Leave(done)]),
            build::step(left, Operator::Subtract),
        ];
        self.rounds = nested;
        round.extend(self.body_with(Some(vec![Stmt::Leave(done)]), rules));
        self.rounds = outer;
        Ok(vec![Stmt::Set(left, rounds), Stmt::Loop(done, round)])
    }
}
