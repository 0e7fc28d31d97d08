//! `held(x)` and `pressed(x)`, of either player.

use super::{Evaluator, STICK, choice};
use crate::Span;
use crate::blueprint::Control;
use crate::check::build;
use crate::check::value::{Checked, Const, Value};
use crate::program::*;
use crate::syntax::ast;
use rockfall_formats::moves;

#[derive(Clone, Copy)]
struct Question {
    second_player: bool,
    /// Whether it must also have been up in the last tick.
    fresh: bool,
    /// Of the control.
    span: Span,
}

impl Evaluator<'_> {
    /// `held(control, player)`, or if `fresh`, `pressed(control, player)`.
    pub(super) fn button(
        &mut self,
        control: &ast::Expr,
        player: Option<&ast::Expr>,
        fresh: bool,
        span: Span,
    ) -> Checked<Cond> {
        self.at_run_time(span)?;
        let value = self.value_of(control)?;
        let value = if value.is_variable() { self.read(value, control.span)? } else { value };
        let second_player = player.map_or(Ok(false), |player| self.is_second(player))?;
        let asked = Question { second_player, fresh, span: control.span };
        match value {
            Value::Fire => self.bit_is_down(moves::FIRE, asked),
            Value::Quit if !second_player => self.bit_is_down(moves::QUIT, asked),
            Value::Control(control) if player.is_none() => self.is_down(control, fresh, span),
            Value::Quit | Value::Control(_) => {
                let hint = "write fire, left, right, up or down";
                self.error(control.span, "this is not a part of a joystick", hint)
            }
            Value::Const(direction) => self.way_is_down(&direction, asked),
            Value::Choice(key, options) => {
                let mut cases = Vec::new();
                for (direction, chosen) in choice::cases(&key, &options) {
                    cases.push(build::all([chosen, self.way_is_down(&direction, asked)?]));
                }
                Ok(build::any(cases))
            }
            _ => self.not_a_control(control.span),
        }
    }

    /// A diagonal is down when both its halves are, and is pressed when the second of them is.
    fn way_is_down(&mut self, direction: &Const, asked: Question) -> Checked<Cond> {
        let Const::Direction(Offset { x, y }) = *direction else { return self.not_a_control(asked.span) };
        if x.abs().max(y.abs()) != 1 {
            return self.not_a_control(asked.span);
        }
        let is_half = |way: Offset| way == Offset { x, y: 0 } || way == Offset { x: 0, y };
        let masks: Vec<u8> = STICK.iter().filter(|(_, way)| is_half(*way)).map(|(mask, _)| *mask).collect();
        let [a, b] = masks[..] else { return self.bit_is_down(masks[0], asked) };
        let held = Question { fresh: false, ..asked };
        let mut tests = vec![self.bit_is_down(a, held)?, self.bit_is_down(b, held)?];
        if asked.fresh {
            tests.push(build::any([self.bit_is_down(a, asked)?, self.bit_is_down(b, asked)?]));
        }
        Ok(build::all(tests))
    }

    fn bit_is_down(&mut self, mask: u8, asked: Question) -> Checked<Cond> {
        match asked.second_player {
            true => self.is_down(Control::Second(mask), asked.fresh, asked.span),
            false => self.outside_text(asked.span).map(|()| Cond::Input { mask, fresh: asked.fresh }),
        }
    }

    fn not_a_control<T>(&mut self, span: Span) -> Checked<T> {
        self.error(span, "this is not a control", "write fire, quit, left, right, up or down")
    }
}
