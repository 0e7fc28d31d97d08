//! The controls beyond the first joystick's four ways: named keys, the second joystick, and diagonals.

use super::{Context, Evaluator, STICK};
use crate::Span;
use crate::blueprint::{Control, Controls};
use crate::check::build;
use crate::check::value::{Checked, Const, Value};
use crate::program::*;
use crate::syntax::ast::{self, ExprKind};
use rockfall_formats::controls::Key as Keyboard;
use rockfall_formats::moves;
use std::collections::BTreeMap;

/// The variables that these controls have been found to need.
#[derive(Default)]
pub struct ControlVars {
    /// 1 while it is down.
    down: BTreeMap<Control, VarId>,
    /// For how many ticks it has been down, up to 2.
    ages: BTreeMap<Control, VarId>,
    /// Where a joystick points, and whether a screen asks.
    sticks: BTreeMap<Stick, (VarId, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stick {
    pub second: bool,
    pub diagonals: bool,
}

const BIT_NAMES: [(u8, &str); 5] = [
    (moves::UP, "up"),
    (moves::DOWN, "down"),
    (moves::LEFT, "left"),
    (moves::RIGHT, "right"),
    (moves::FIRE, "fire"),
];

impl Evaluator<'_> {
    /// `key("Z")`, `fire(2)`, `stick(2)` or `stick8(2)`. It is none of them if the game gives the name a meaning.
    pub fn control_call(
        &mut self,
        name: &str,
        arguments: &[ast::Argument],
        span: Span,
    ) -> Option<Checked<Value>> {
        // Nothing of a game's own can take a text.
        if let ("key", [ast::Argument { name: None, value }]) = (name, arguments)
            && let ExprKind::Text(text) = &value.kind
        {
            return Some(self.key(text, value.span));
        }
        if self.is_taken(name) {
            return None;
        }
        Some(match (name, arguments) {
            ("key", _) => self.key_needs_a_name(span),
            ("fire" | "stick" | "stick8", [ast::Argument { name: None, value }]) => {
                self.of_player(name, value, span)
            }
            ("fire" | "stick" | "stick8", _) => self.error(
                span,
                format!("wrong arguments for `{name}`"),
                format!("write `{name}` or `{name}(2)`"),
            ),
            _ => return None,
        })
    }

    /// Whether it asks where a joystick points. As a condition, that holds unless it is centred.
    pub fn is_stick(&mut self, expr: &ast::Expr) -> bool {
        let name = match &expr.kind {
            ExprKind::Name(name) => name,
            ExprKind::Call(name, _) => &name.text,
            _ => return false,
        };
        ["stick", "stick8"].contains(&name.as_str()) && !self.is_taken(name)
    }

    /// Whether the game gives a name a meaning here.
    fn is_taken(&mut self, name: &str) -> bool {
        self.is_own(name)
            || self.names.is_field(name)
                && self.me().is_some_and(|me| self.cells.field_of(me, name).is_some())
    }

    pub fn key_needs_a_name(&mut self, span: Span) -> Checked<Value> {
        self.error(span, "`key` needs the name of a key, in quotes", "write `key(\"Z\")`")
    }

    /// Whether a control is down; or if `fresh`, is down and was not in the last tick.
    pub fn is_down(&mut self, control: Control, fresh: bool, span: Span) -> Checked<Cond> {
        self.in_rules(span)?;
        let down = self.down_var(control);
        if !fresh {
            return Ok(is_set(down));
        }
        let known = self.storage.controls.ages.get(&control).copied();
        let age = known
            .unwrap_or_else(|| self.storage.add(&format!("{}_age", identifier(control)), 2, Lifetime::Kept));
        self.storage.controls.ages.insert(control, age);
        Ok(build::var_is(age, 1))
    }

    /// Where a joystick points. It is absent when centred.
    pub fn direction_of_stick(&mut self, stick: Stick, span: Span) -> Checked<Value> {
        let name = match (stick.second, stick.diagonals) {
            (false, false) => return self.stick(span),
            (false, true) => "stick8",
            (true, false) => "second_stick",
            (true, true) => "second_stick8",
        };
        self.in_rules(span)?;
        let options: Vec<_> = stick.directions().into_iter().map(|it| it.map(Const::Direction)).collect();
        if !self.storage.controls.sticks.contains_key(&stick) {
            let var = self.storage.add(name, options.len() as u32 - 1, Lifetime::Level);
            self.storage.controls.sticks.insert(stick, (var, false));
            for (mask, _) in STICK.into_iter().filter(|_| stick.second) {
                self.down_var(Control::Second(mask));
            }
        }
        let (var, on_screen) = self.storage.controls.sticks[&stick];
        self.storage.controls.sticks.insert(stick, (var, on_screen || self.scope.context == Context::Screen));
        let possible = vec![true; options.len()];
        self.present(Key::Var(var), options.into_iter().collect(), &possible)
    }

    fn of_player(&mut self, name: &str, player: &ast::Expr, span: Span) -> Checked<Value> {
        match (name, self.is_second(player)?) {
            ("fire", false) => Ok(Value::Fire),
            ("fire", true) => Ok(Value::Control(Control::Second(moves::FIRE))),
            (_, second) => self.direction_of_stick(Stick { second, diagonals: name == "stick8" }, span),
        }
    }

    pub(super) fn is_second(&mut self, player: &ast::Expr) -> Checked<bool> {
        Ok(self.constant_in(player, 1..=2)? == 2)
    }

    fn key(&mut self, name: &str, span: Span) -> Checked<Value> {
        if let Some(key) = Keyboard::named(name) {
            return Ok(Value::Control(Control::Key(key)));
        }
        if name.eq_ignore_ascii_case("restore") {
            return self.error(
                span,
                "RESTORE is not wired like the other keys, so no game can read it",
                "choose another",
            );
        }
        let words = || Keyboard::all().map(Keyboard::name).filter(|known| known.len() > 1);
        let ending = format!("_{}", name.to_uppercase());
        let longer: Vec<_> = words().filter(|known| known.ends_with(&ending)).collect();
        let hint = match (&longer[..], crate::diagnostic::nearest(name, words())) {
            ([_, ..], _) => format!("did you mean \"{}\"?", longer.join("\" or \"")),
            ([], Some(near)) => format!("did you mean \"{near}\"?"),
            ([], None) => {
                "write a letter, a digit, one of + - * / = : ; , . @, or a name such as \"RETURN\" or \"F1\""
                    .into()
            }
        };
        self.error(span, "a C64 has no key of this name", hint)
    }

    fn down_var(&mut self, control: Control) -> VarId {
        let known = self.storage.controls.down.get(&control).copied();
        let var = known.unwrap_or_else(|| self.storage.add(&identifier(control), 1, Lifetime::Kept));
        self.storage.controls.down.insert(control, var);
        var
    }
}

impl Stick {
    /// What each value of its variable stands for. With diagonals, that is 3 times the way across, plus the way along.
    fn directions(self) -> Vec<Option<Offset>> {
        if !self.diagonals {
            return [None].into_iter().chain(STICK.map(|(_, offset)| Some(offset))).collect();
        }
        let all = [0, 1, -1].into_iter().flat_map(|x| [0, 1, -1].map(|y| Offset { x, y }));
        all.map(|offset| (offset != Offset::HERE).then_some(offset)).collect()
    }
}

impl ControlVars {
    pub fn controls(&self) -> Controls {
        Controls { read: self.down.iter().map(|(control, var)| (*control, *var)).collect() }
    }

    /// Whether it says where a joystick points, which no action can change.
    pub fn is_stick(&self, var: VarId) -> bool {
        self.sticks.values().any(|(stick, _)| *stick == var)
    }

    /// What a tick begins with.
    pub fn prelude(&self, on_screen: bool) -> Vec<Stmt> {
        let mut code = Vec::new();
        for (control, &age) in &self.ages {
            code.push(build::step(age, Operator::Add));
            code.push(build::when(build::var_is(self.down[control], 0), vec![build::set(age, 0)]));
        }
        for (stick, &(var, _)) in self.sticks.iter().filter(|(_, (_, asked))| !on_screen || *asked) {
            let held = |mask| match stick.second {
                true => is_set(self.down[&Control::Second(mask)]),
                false => Cond::Input { mask, fresh: false },
            };
            let set = |mask, value| build::when(held(mask), vec![build::set(var, value)]);
            let add =
                |value| vec![Stmt::Set(var, build::binary(Operator::Add, Num::Var(var), Num::Const(value)))];
            code.push(build::set(var, 0));
            if stick.diagonals {
                // As with `stick`, up wins over down and left over right.
                code.extend([set(moves::DOWN, 1), set(moves::UP, 2)]);
                code.push(build::when(build::any([held(moves::RIGHT), held(moves::LEFT)]), add(3)));
                code.push(build::when(held(moves::LEFT), add(3)));
            } else {
                code.extend(STICK.iter().zip(1..).map(|((mask, _), value)| set(*mask, value)));
            }
        }
        code
    }
}

fn is_set(var: VarId) -> Cond {
    build::not(build::var_is(var, 0))
}

fn identifier(control: Control) -> String {
    match control {
        Control::Key(key) => format!("key_{}", key.identifier().to_lowercase()),
        Control::Second(mask) => {
            format!("second_{}", BIT_NAMES.iter().find(|(bit, _)| *bit == mask).map_or("", |(_, name)| name))
        }
    }
}
