//! What a name stands for. A game's own name is worked out when it is first used.

use super::controls::Stick;
use super::{Evaluator, Nesting, Scope};
use crate::Span;
use crate::blueprint::{Saves, Wrap};
use crate::check::built_in::{self, FUNCTIONS};
use crate::check::names::Meaning;
use crate::check::value::{Checked, Const, Stop, Value};
use crate::check::wrap;
use crate::program::*;
use crate::syntax::ast;
use std::collections::BTreeMap;

/// The names that have been met so far, by their places in `Names::globals`.
#[derive(Default)]
pub struct Definitions(BTreeMap<usize, State>);

enum State {
    /// Being worked out; meeting it again is a circle.
    Open,
    Done(Checked<Value>),
}

impl Evaluator<'_> {
    /// Works out every name, used or not. A formula has no value until it is used.
    pub fn define_all(&mut self) {
        for (index, global) in self.names.globals.iter().enumerate() {
            if !matches!(global.meaning, Meaning::Formula(_)) {
                let _ = self.global(index, global.span);
            }
        }
    }

    /// What a name means here.
    pub fn lookup(&mut self, name: &str, span: Span) -> Checked<Value> {
        if let Some(value) = self.scope.local(name) {
            return Ok(value.clone());
        }
        if self.names.is_field(name)
            && let Some(value) = self.me().and_then(|me| self.cells.field_of(me, name))
        {
            return Ok(Value::Const(value));
        }
        if let Some(index) = self.names.index(name) {
            return self.global(index, span);
        }
        self.built_in(name, span).unwrap_or_else(|| self.unknown(name, span))
    }

    /// Whether the game, or the block being checked, gives the name a meaning of its own.
    pub fn is_own(&self, name: &str) -> bool {
        self.names.get(name).is_some() || self.scope.local(name).is_some()
    }

    /// Whether an expression is this name, in the meaning that the language gives it.
    pub fn is_built_in(&self, expr: &ast::Expr, name: &str) -> bool {
        matches!(&expr.kind, ast::ExprKind::Name(found) if found == name) && !self.is_own(name)
    }

    fn unknown<T>(&mut self, name: &str, span: Span) -> Checked<T> {
        if self.names.is_field(name) && !self.names.damage.may_declare(name) {
            let message = format!("the element whose rules these are has no field `{name}`");
            return self.error(span, message, format!("for another cell's field, write `place.{name}`"));
        }
        let locals: Vec<&str> = self.scope.locals.iter().map(|(local, _)| &**local).collect();
        self.names.unknown(name, span, &locals, self.report);
        Err(Stop::Failed)
    }

    fn global(&mut self, index: usize, used: Span) -> Checked<Value> {
        let global = &self.names.globals[index];
        match self.definitions.0.get(&index) {
            Some(State::Done(value)) => return value.clone(),
            Some(State::Open) => {
                let message = format!("`{}` is defined in terms of itself", global.name);
                return self.error(used, message, "write out what it stands for");
            }
            None if !global.declaration.whole => return Err(Stop::Failed),
            None if matches!(global.meaning, Meaning::Formula(_)) => return self.define(index, used),
            None => {}
        }
        self.definitions.0.insert(index, State::Open);
        let value = self.within(Scope::default(), |this| this.deeper(used, |this| this.define(index, used)));
        self.definitions.0.insert(index, State::Done(value.clone()));
        value
    }

    fn define(&mut self, index: usize, used: Span) -> Checked<Value> {
        let global = &self.names.globals[index];
        Ok(match global.meaning {
            Meaning::Element(element) => Value::Const(Const::Cells(self.element_cells(element)?)),
            Meaning::Layer => self.layer_class(global.name, global.span)?,
            Meaning::Class(value) => Value::Const(Const::Cells(self.constant_cells(value)?)),
            Meaning::Const(value) => self.known(value)?,
            Meaning::Formula(formula) => self.formula(formula, &[], used)?,
            Meaning::Table(entries) => {
                self.spend(global.span, self.cells.codes.len())?;
                self.table(entries)?
            }
            Meaning::Var(var) => self.define_var(var)?,
            Meaning::Template(template) => Value::Template(template),
            Meaning::Pass(pass) => Value::Const(Const::Pass(pass)),
            Meaning::Sound(sound) => Value::Const(Const::Sound(sound)),
            Meaning::Music(piece, index) => Value::Const(Const::Music(piece, index)),
            Meaning::Screen(screen) => Value::Const(Const::Screen(screen)),
            Meaning::Word => Value::Const(Const::Word(global.name.into())),
        })
    }

    pub fn element_cells(&mut self, decl: &ast::Element) -> Checked<CellSet> {
        match self.cells.elements.iter().find(|element| std::ptr::eq(element.decl, decl)) {
            Some(element) => Ok(element.cells()),
            None => self.error(
                decl.name.span,
                "the number of states depends on this element",
                "list them with `|`",
            ),
        }
    }

    fn built_in(&mut self, name: &str, span: Span) -> Option<Checked<Value>> {
        let block = (-1..=1).flat_map(|y| (-1..=1).map(move |x| Offset { x, y }));
        let list =
            |offsets: &mut dyn Iterator<Item = Offset>| Value::List(offsets.map(Value::direction).collect());
        Some(Ok(match name {
            "here" => Value::HERE,
            "left" => Value::direction(Offset::LEFT),
            "up" => Value::direction(Offset::UP),
            "right" => Value::direction(Offset::RIGHT),
            "down" => Value::direction(Offset::DOWN),
            "sides" => list(&mut [Offset::LEFT, Offset::UP, Offset::RIGHT, Offset::DOWN].into_iter()),
            "around" => list(&mut block.filter(|offset| *offset != Offset::HERE)),
            "square" => list(&mut { block }),
            "true" | "false" => Value::Const(Const::Bool(name == "true")),
            "bool" => Value::List([false, true].map(|value| Value::Const(Const::Bool(value))).into()),
            "nowhere" => Value::Nowhere,
            "place" => {
                return Some(self.error(
                    span,
                    "`place` is a kind of variable",
                    "declare one with `var target: place`",
                ));
            }
            "initials" => {
                let hint = "declare one with `keep player: initials`";
                return Some(self.error(span, "`initials` is a kind of variable", hint));
            }
            "fire" => Value::Fire,
            "quit" => Value::Quit,
            "stick" => return Some(self.stick(span)),
            "stick8" => return Some(self.direction_of_stick(Stick { second: false, diagonals: true }, span)),
            "key" => return Some(self.key_needs_a_name(span)),
            "settled" => return Some(self.settled(span)),
            "checkpoints" => self.checkpoints(),
            "Any" => Value::Const(Const::Cells(self.any_cell())),
            "Nothing" => return Some(self.nothing_value(span)),
            "me" => match self.me() {
                Some(me) => Value::Const(Const::Cells(CellSet::of(me))),
                None => {
                    return Some(self.error(
                        span,
                        "only an element's rules have a `me`",
                        "use `content(here)`",
                    ));
                }
            },
            _ if FUNCTIONS.contains(&name) => {
                return Some(self.error(
                    span,
                    format!("`{name}` needs arguments"),
                    format!("write `{name}(…)`"),
                ));
            }
            "frozen" => self.frozen(),
            crate::check::saves::OUTCOME => return Some(self.disk_outcome(span)),
            wrap::NAME => Value::Var(self.storage.wrap?),
            _ if Wrap::NAMES.contains(&name) || Saves::OUTCOMES.contains(&name) => {
                Value::Const(Const::Word(name.into()))
            }
            _ if let Some(colour) = built_in::colour(name) => Value::number(colour.into()),
            _ => Value::Var(built_in::variable(name)?.id),
        }))
    }

    /// A constant as the language writes it.
    pub fn show(&self, value: &Const) -> String {
        match value {
            Const::Number(number) => number.to_string(),
            Const::Bool(value) => value.to_string(),
            Const::Direction(offset) => offset.to_string(),
            Const::Word(word) => word.to_string(),
            Const::Text(text) => format!("\"{text}\""),
            Const::Cells(cells) => cells
                .iter()
                .map(|code| self.cells.codes[code.index()].name.as_str())
                .collect::<Vec<_>>()
                .join(" | "),
            Const::List(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(|it| self.show(it))).join(", "))
            }
            Const::Sound(sound) => self.names.sounds[sound.0].name.text.clone(),
            Const::Music(_, index) => self.names.music[*index].name.text.clone(),
            Const::Pass(pass) => self.names.passes[pass.0].text.clone(),
            Const::Screen(screen) => self.names.screens[*screen].name.text.clone(),
        }
    }
}
