//! What a tick is given and what it asks for: the controls, the count of ticks, and requests.

use super::{Context, Evaluator};
use crate::Span;
use crate::check::build;
use crate::check::value::{Checked, Const, Value};
use crate::program::*;
use crate::syntax::ast::{self, ActionKind};
use rockfall_formats::moves;

/// The values of `stick` from 1. A later one wins, so a diagonal is its horizontal part.
pub const STICK: [(u8, Offset); 4] = [
    (moves::DOWN, Offset::DOWN),
    (moves::UP, Offset::UP),
    (moves::RIGHT, Offset::RIGHT),
    (moves::LEFT, Offset::LEFT),
];

const LONGEST_VARIABLE_PERIOD: u32 = 32;

impl Evaluator<'_> {
    pub fn stick(&mut self, span: Span) -> Checked<Value> {
        self.in_rules(span)?;
        let var = self.storage.stick.unwrap_or_else(|| self.storage.add("stick", 4, Lifetime::Level));
        self.storage.stick = Some(var);
        self.storage.stick_on_screen |= self.scope.context == Context::Screen;
        let options = [None].into_iter().chain(STICK.map(|(_, offset)| Some(Const::Direction(offset))));
        self.present(Key::Var(var), options.collect(), &[true; 5])
    }

    pub fn every(&mut self, period: &ast::Expr) -> Checked<Cond> {
        self.in_rules(period.span)?;
        let number = match self.num_of(period)? {
            Num::Const(_) => {
                return self.constant_in(period, 1..=65_535).map(|period| self.is_multiple(period));
            }
            number => self.plain(number),
        };
        // A counter for each period that it can be is far quicker than a division.
        let most = self.storage.most(&number);
        if most > LONGEST_VARIABLE_PERIOD {
            let message = format!(
                "this can reach {most}, and a period that varies must stay within {LONGEST_VARIABLE_PERIOD}"
            );
            return self.error(
                period.span,
                message,
                "give it a smaller range, or count the ticks in a variable",
            );
        }
        let case =
            |period| build::all([build::equal(number.clone(), Num::Const(period)), self.is_multiple(period)]);
        Ok(build::any(Vec::from_iter((1..=most).map(case))))
    }

    /// Whether the tick's number is a multiple of the period.
    fn is_multiple(&mut self, period: u32) -> Cond {
        if period == 1 {
            return Cond::Const(true);
        }
        let on_screen = self.scope.context == Context::Screen;
        let (name, lifetime) =
            if on_screen { ("screen_every", Lifetime::Kept) } else { ("every", Lifetime::Level) };
        let known = self.storage.counters.get(&(on_screen, period)).copied();
        let counter =
            known.unwrap_or_else(|| self.storage.add(&format!("{name}_{period}"), period, lifetime));
        self.storage.counters.insert((on_screen, period), counter);
        self.storage.screen_periods.extend(on_screen.then_some(period));
        build::var_is(counter, 0)
    }

    /// The value of [`VarId::REQUEST`] for `play`, `resume` or `show`.
    pub fn request(&mut self, action: &ast::Action) -> Checked<Num> {
        let screen = match &action.kind {
            ActionKind::Show(screen) => screen,
            ActionKind::Resume => return Ok(Num::Const(Request::Resume.encode())),
            _ => return Ok(Num::Const(Request::Play.encode())),
        };
        let value = self.operand(screen)?;
        let request = self.map(value, screen.span, |this, value| match value {
            Const::Screen(index) => Ok(Some(Const::Number(Request::Show(*index).encode()))),
            other => this.mistyped(&Value::Const(other.clone()), "a screen", screen.span),
        })?;
        self.num(request, screen.span)
    }
}
