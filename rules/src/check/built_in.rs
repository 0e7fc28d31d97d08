//! The names that the language gives a meaning, unless the game gives them one of its own.

use crate::limits;
use crate::program::Lifetime::{self, Kept, Level};
use crate::program::{COLOURS, VarId};

pub const FUNCTIONS: &[&str] = &[
    "min",
    "max",
    "random",
    "count",
    "find",
    "turn_left",
    "turn_right",
    "cell",
    "content",
    "inside",
    "held",
    "pressed",
    "me",
    "distance",
    "difference",
    "wake",
    "due",
    "upcoming",
    "within",
];

const VALUES: &[&str] = &[
    "here",
    "left",
    "up",
    "right",
    "down",
    "sides",
    "around",
    "square",
    "true",
    "false",
    "fire",
    "quit",
    "stick",
    "stick8",
    "settled",
    "checkpoints",
    "key",
    "Any",
    "Nothing",
    "bool",
    "place",
    "initials",
    "nowhere",
    "frozen",
    "wrap",
    "none",
    "torus",
    "ring",
    "horizontal",
    "vertical",
    "disk",
    "ok",
    "empty",
    "damaged",
    "absent",
    "protected",
    "full",
];

const SIDE: u32 = limits::WORLD_SIDE as u32;
const LEVELS: u32 = limits::LEVELS as u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Write,
    Read,
    /// A game cannot name it.
    Hidden,
}

pub struct Variable {
    pub id: VarId,
    pub name: &'static str,
    pub min: u32,
    pub max: u32,
    pub initial: u32,
    pub lifetime: Lifetime,
    pub access: Access,
}

const fn row(
    id: VarId,
    name: &'static str,
    [min, max, initial]: [u32; 3],
    lifetime: Lifetime,
    access: Access,
) -> Variable {
    Variable { id, name, min, max, initial, lifetime, access }
}

/// In order of id.
pub const VARIABLES: &[Variable] = &[
    row(VarId::LEVEL, "level", [1, LEVELS, 1], Kept, Access::Write),
    row(VarId::DIFFICULTY, "difficulty", [1, LEVELS, 1], Kept, Access::Write),
    row(VarId::LEVELS, "levels", [0, LEVELS, 0], Kept, Access::Read),
    row(VarId::DIFFICULTIES, "difficulties", [1, LEVELS, 1], Kept, Access::Read),
    row(VarId::LEVEL_NUMBER, "level_number", [0, 9999, 0], Level, Access::Read),
    row(VarId::WIDTH, "width", [0, SIDE, 0], Level, Access::Read),
    row(VarId::HEIGHT, "height", [0, SIDE, 0], Level, Access::Read),
    row(VarId::TICK_MS, "tick_ms", [20, 2000, 125], Level, Access::Write),
    row(VarId::BORDER_COLOUR, "border_colour", [0, 15, 0], Level, Access::Write),
    row(VarId::BACKGROUND_COLOUR, "background_colour", [0, 15, 0], Level, Access::Write),
    row(VarId::SHARED_COLOUR_1, "shared_colour_1", [0, 15, 9], Level, Access::Write),
    row(VarId::SHARED_COLOUR_2, "shared_colour_2", [0, 15, 12], Level, Access::Write),
    row(VarId::INK_COLOUR, "ink_colour", [0, 15, 1], Level, Access::Write),
    row(VarId::VIEW_LEFT, "view_left", [0, SIDE, 0], Level, Access::Write),
    row(VarId::VIEW_TOP, "view_top", [0, SIDE, 0], Level, Access::Write),
    row(VarId::VIEW_WIDTH, "view_width", [0, SIDE, 0], Level, Access::Write),
    row(VarId::VIEW_HEIGHT, "view_height", [0, SIDE, 0], Level, Access::Write),
    row(VarId::REQUEST, "request", [0, 255, 0], Level, Access::Hidden),
    row(VarId::MESSAGE, "message", [0, 255, 0], Level, Access::Hidden),
];

/// The built-in variable that a game can name so.
pub fn variable(name: &str) -> Option<&'static Variable> {
    VARIABLES.iter().find(|variable| variable.name == name && variable.access != Access::Hidden)
}

pub fn is_read_only(var: VarId) -> bool {
    VARIABLES.get(var.0).is_some_and(|variable| variable.access == Access::Read)
}

pub fn colour(name: &str) -> Option<u8> {
    COLOURS.iter().position(|colour| *colour == name).map(|colour| colour as u8)
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    let variables = VARIABLES.iter().filter(|variable| variable.access != Access::Hidden);
    FUNCTIONS.iter().chain(VALUES).copied().chain(COLOURS).chain(variables.map(|variable| variable.name))
}
