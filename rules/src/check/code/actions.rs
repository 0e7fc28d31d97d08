//! Actions, lowered to the few statements of checked code.

use super::Lowering;
use crate::blueprint::Saves;
use crate::check::build;
use crate::check::eval::{Nesting, cases};
use crate::check::value::{Checked, Const, Piece, Value};
use crate::program::*;
use crate::syntax::ast::{self, ActionKind};

impl Lowering<'_, '_> {
    pub(super) fn actions(&mut self, rule: RuleId, actions: &[ast::Action]) -> Vec<Stmt> {
        let mut code = vec![Stmt::Fire(rule)];
        for action in actions {
            let step = self.step(|this| this.action(action));
            if !build::ends_in_leave(&code) {
                code.extend(step);
            }
        }
        code
    }

    /// One action under its own guards: it is skipped if it needs a value that is absent.
    pub(super) fn step(&mut self, action: impl FnOnce(&mut Self) -> Checked<Vec<Stmt>>) -> Vec<Stmt> {
        let (guards, code) = self.scoped(|this| this.collecting(action));
        code.map_or(Vec::new(), |code| build::guarded(guards, code, None))
    }

    fn action(&mut self, action: &ast::Action) -> Checked<Vec<Stmt>> {
        let span = action.span;
        self.eval.spend(span, 1)?;
        self.allow_together(action)?;
        match &action.kind {
            ActionKind::Become(cell) => {
                let (here, cell) = (self.eval.place(Value::HERE, span)?, self.cell_of(cell)?);
                self.put(here, cell, span)
            }
            ActionKind::Move { to, cell } => {
                let (to, cell) = self.destination(to, cell.as_ref())?;
                Ok([self.put(to, cell, span)?, self.put(Place::HERE, Cell::Const(self.empty), span)?]
                    .concat())
            }
            ActionKind::Swap { with, cell } => {
                let ((with, cell), slot) = (self.destination(with, cell.as_ref())?, self.eval.scratch_slot());
                self.allow_swap(&with, &cell, span)?;
                let hold = vec![Stmt::Hold(slot, Cell::Copy(Source::At(with.clone())))];
                Ok([
                    hold,
                    self.put(with, cell, span)?,
                    self.write(Place::HERE, Cell::Copy(Source::Held(slot))),
                ]
                .concat())
            }
            ActionKind::Assign { target, explicit, operator, value } => {
                self.assignment(target, *explicit, *operator, value)
            }
            ActionKind::Call { name, arguments } => self.expand(name, arguments, span, &[]),
            ActionKind::Block(rules) => Ok(self.block(rules, &[])),
            ActionKind::Rotate { along, to } => self.rotate(along, to),
            ActionKind::At(place, rules) => self.at(place, rules),
            ActionKind::Walk(along, rules) => self.walk(along, rules),
            ActionKind::Everywhere(rules) => self.everywhere(rules, span),
            ActionKind::Repeat(count, rules) => self.repeat(count, rules),
            ActionKind::Run(pass) => {
                self.eval.in_world(span)?;
                self.for_choice(pass, "a pass", |this, value| {
                    let Const::Pass(pass) = value else { return None };
                    this.runs.extend(this.pass.map(|caller| ((caller, *pass), span)));
                    Some(vec![Stmt::Run(*pass)])
                })
            }
            ActionKind::Sound(sound) => self.for_choice(sound, "a sound", |_, value| match value {
                Const::Sound(sound) => Some(vec![Stmt::Sound(*sound)]),
                _ => None,
            }),
            ActionKind::Music(off) if self.eval.is_music_off(off) => Ok(self.eval.ask_for_music(None)),
            ActionKind::Music(tune) => self.for_choice(tune, "a tune", |this, value| match value {
                Const::Music(Piece::Tune, tune) => Some(this.eval.ask_for_music(Some(*tune))),
                _ => None,
            }),
            ActionKind::Say { text, ticks } => self.say(text, ticks.as_ref()),
            ActionKind::Record { value, scores, with } => self.record(value, scores, with.as_deref()),
            ActionKind::Play | ActionKind::Resume | ActionKind::Show(_) => {
                self.requests = true;
                Ok(vec![Stmt::Set(VarId::REQUEST, self.eval.request(action)?)])
            }
            ActionKind::Checkpoint => self.eval.checkpoint(span),
            ActionKind::Undo => self.eval.undo(span),
            ActionKind::Save => self.eval.order_disk(Saves::SAVE, span),
            ActionKind::Load => self.eval.order_disk(Saves::LOAD, span),
            ActionKind::Break => match self.breaking.clone() {
                Some(code) => Ok(code),
                None => self.eval.error(
                    span,
                    "there is nothing to `break` out of",
                    "it belongs directly in `walk`, `everywhere` or `repeat`; a pass cannot end the walk that runs it",
                ),
            },
            ActionKind::Continue | ActionKind::Nothing => Ok(Vec::new()),
        }
    }

    pub(super) fn cell_of(&mut self, expr: &ast::Expr) -> Checked<Cell> {
        let value = self.eval.value_of(expr)?;
        self.eval.cell(value, expr.span)
    }

    fn destination(&mut self, place: &ast::Expr, cell: Option<&ast::Expr>) -> Checked<(Place, Cell)> {
        let place = self.eval.place_of(place);
        let cell = cell.map_or(Ok(Cell::Copy(Source::At(Place::HERE))), |cell| self.cell_of(cell));
        Ok((place?, cell?))
    }

    /// A write, after which the camera moves there if the cell is one that it follows.
    pub(super) fn write(&mut self, place: Place, cell: Cell) -> Vec<Stmt> {
        let follow = self.follow;
        let may_follow = match &cell {
            Cell::Const(code) => follow.contains(*code),
            Cell::Pick(_, table) => table.iter().flatten().any(|code| follow.contains(*code)),
            // A followed cell that is moved by another catches the camera up on its own next turn.
            Cell::Copy(source) => {
                *source == Source::At(Place::HERE) && self.eval.me().is_some_and(|me| follow.contains(me))
            }
        };
        let mut code = vec![Stmt::Write(place.clone(), cell.clone())];
        // After `together` rules comes the scan, in which a followed cell does that itself.
        if may_follow && !self.is_together {
            let mut guards = vec![build::inside(&place)];
            if !matches!(cell, Cell::Const(_)) {
                guards.push(Cond::Is(Source::At(place.clone()), follow));
            }
            code.extend(build::guarded(guards, vec![Stmt::Point(Cursor::CAMERA, place)], None));
        }
        code
    }

    /// The code for a constant, or a test and code for each that a choice can be.
    fn for_choice(
        &mut self,
        expr: &ast::Expr,
        wanted: &str,
        mut make: impl FnMut(&mut Self, &Const) -> Option<Vec<Stmt>>,
    ) -> Checked<Vec<Stmt>> {
        let value = self.eval.operand(expr)?;
        let Some(only) = value.sample().and_then(|sample| make(self, sample)) else {
            return self.eval.mistyped(&value, wanted, expr.span);
        };
        let Value::Choice(key, options) = value else { return Ok(only) };
        let (done, mut code) = (self.eval.new_label(), Vec::new());
        for (option, chosen) in cases(&key, &options) {
            code.push(build::when(
                chosen,
                make(self, &option).into_iter().flatten().chain([Stmt::Leave(done)]).collect(),
            ));
        }
        Ok(build::block(done, code))
    }

    /// Moves each lower score down a place, from the bottom up.
    fn record(
        &mut self,
        value: &ast::Expr,
        scores: &ast::Expr,
        with: Option<&(ast::Expr, ast::Expr)>,
    ) -> Checked<Vec<Stmt>> {
        let mut lists = vec![self.entry(value, scores)?];
        if let Some((value, list)) = with {
            lists.push(self.entry(value, list)?);
            if lists[1].1.len() != lists[0].1.len() || lists[1].1 == lists[0].1 {
                let hint = format!(
                    "declare another of the same length, as in `keep names[{}]: initials`",
                    lists[0].1.len()
                );
                return self.eval.error(list.span, "this list does not go with the scores", hint);
            }
        }
        let mut code = Vec::new();
        for (at, var) in lists[0].1.iter().enumerate() {
            let put = |(value, vars): &(Num, Vec<VarId>)| {
                let demote = vars.get(at + 1).map(|lower| Stmt::Set(*lower, Num::Var(vars[at])));
                demote.into_iter().chain([Stmt::Set(vars[at], value.clone())])
            };
            let then = lists.iter().flat_map(put).chain(code);
            code = vec![build::when(build::less(Num::Var(*var), lists[0].0.clone()), then.collect())];
        }
        Ok(code)
    }

    /// A number that recording cannot change, and the list that it goes in.
    fn entry(&mut self, value: &ast::Expr, scores: &ast::Expr) -> Checked<(Num, Vec<VarId>)> {
        let (score, list) = (self.eval.num_of(value)?, self.eval.value_of(scores)?);
        let number = |item: &Value| match item {
            Value::Var(var)
                if self.eval.storage.var(*var).declared && !self.eval.storage.options.contains_key(var) =>
            {
                Some(*var)
            }
            _ => None,
        };
        let vars = if let Value::List(items) = &list { items.iter().map(number).collect() } else { None };
        let Some::<Vec<VarId>>(vars) = vars.filter(|vars: &Vec<_>| vars.len() <= crate::limits::SCORES)
        else {
            return self.eval.mistyped(&list, "a list that `scores` declares", scores.span);
        };
        let score = match score {
            Num::Var(var)
                if !self.eval.storage.lists.iter().any(|list| list.contains(&var))
                    && !vars.contains(&var) =>
            {
                score
            }
            other => Num::Var(self.eval.remember(other)),
        };
        Ok((score, vars))
    }
}
