//! What a game declares about its picture and sound. A back end checks it against its machine's limits.

use super::{Code, Stmt, VarId};
use crate::Span;

/// The C64's colours, by number.
pub const COLOURS: [&str; 16] = [
    "black",
    "white",
    "red",
    "cyan",
    "purple",
    "green",
    "blue",
    "yellow",
    "orange",
    "brown",
    "light_red",
    "dark_grey",
    "grey",
    "light_green",
    "light_blue",
    "light_grey",
];

#[derive(Clone, Debug, Default)]
pub struct Look {
    /// 8 or 16 pixels a side.
    pub tile_size: usize,
    pub multicolour: bool,
    /// The colours that the art is drawn in. The built-in colour variables start as these.
    pub background: u8,
    pub shared: [u8; 2],
    /// Tiles whose own colour is this one follow [`VarId::INK_COLOUR`].
    pub ink: Option<u8>,
    pub tiles: Vec<Tile>,
    /// For each cell code, its index in `tiles`. With none, it is drawn as its letter.
    pub tile_of: Vec<Option<usize>>,
    /// The status line shows `messages[message]` ([`VarId::MESSAGE`]). Entry 0 is the declared status.
    /// Empty if the game has neither a status nor a `say`.
    pub messages: Vec<Text>,
    /// What the status line shows while paused. Without it, the game has no pause key.
    pub pause: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct Tile {
    /// As the author named it, for messages.
    pub name: String,
    pub span: Span,
    /// Each frame is `tile_size` rows of `tile_size` colours. Double-width pixels stand twice.
    pub frames: Vec<Vec<u8>>,
    /// For art written as text, the span of the pixels of each row of each frame. Empty for a sheet.
    pub rows: Vec<Vec<Span>>,
}

/// One line of at most 40 characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub parts: Vec<TextPart>,
    pub colour: u8,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextPart {
    Literal(String),
    /// The last `digits` decimal digits, with leading zeros.
    Number {
        var: VarId,
        digits: usize,
    },
    /// The name of level [`VarId::LEVEL`], cut to the room that the line has left.
    LevelName,
}

#[derive(Clone, Debug)]
pub struct Screen {
    pub name: String,
    /// Each with its row, from 0 to 24. All are centred.
    pub rows: Vec<(usize, Row)>,
    /// Runs once a tick, after the input is sampled. It touches no cell.
    pub tick: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub enum Row {
    Text(Text),
    Tiles(Vec<Code>),
}

#[derive(Clone, Debug)]
pub struct Sound {
    pub name: String,
    pub span: Span,
    pub priority: u8,
    pub steps: Vec<Tone>,
}

#[derive(Clone, Copy, Debug)]
pub struct Tone {
    pub wave: Wave,
    pub from_hz: u32,
    pub to_hz: u32,
    pub ms: u32,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Rest,
    Triangle,
    Saw,
    Pulse,
    Noise,
}
