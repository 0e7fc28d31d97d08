//! The names that the language gives a meaning, unless the game gives them one of its own.

use super::value::{Checked, Const, Value};
use super::{Checker, vars};
use crate::Span;
use crate::program::*;

pub const FUNCTIONS: [&str; 12] = [
    "min",
    "max",
    "random",
    "count",
    "turn_left",
    "turn_right",
    "cell",
    "content",
    "inside",
    "held",
    "pressed",
    "me",
];
const OTHER_BUILT_INS: [&str; 15] = [
    "here", "left", "up", "right", "down", "sides", "around", "square", "true", "false", "fire", "quit",
    "stick", "Any", "bool",
];

pub fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    FUNCTIONS.into_iter().chain(OTHER_BUILT_INS).chain(COLOURS).chain(vars::built_in_names())
}

impl Checker<'_> {
    pub(super) fn built_in(&mut self, name: &str, span: Span) -> Option<Checked<Value>> {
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
            "fire" => Value::Fire,
            "quit" => Value::Quit,
            "stick" => return Some(self.stick(span)),
            "Any" => Value::Const(Const::Cells(self.all_cells())),
            "me" => match self.scope.me {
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
            _ => match COLOURS.iter().position(|colour| *colour == name) {
                Some(colour) => Value::number(colour as u32),
                None => Value::Var(VarId(vars::built_in_names().position(|known| known == name)?)),
            },
        }))
    }
}
