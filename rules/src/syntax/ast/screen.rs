//! A screen, and the game's own font.

use super::{Expr, Line, Picture, Rule, Word};
use crate::Span;

#[derive(Clone, Debug)]
pub struct Screen {
    pub name: Word,
    /// Its `music` lines, of which it may have one.
    pub music: Vec<Expr>,
    pub picture: Option<Word>,
    pub rows: Vec<Row>,
    pub menu: Option<Menu>,
    /// `row … enter`
    pub entry: Option<Entry>,
    pub tick: Option<Vec<Rule>>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub position: Position,
    pub content: Content,
    pub condition: Option<Expr>,
}

/// A row's number, and its first and last column.
#[derive(Clone, Debug)]
pub struct Position {
    pub row: Expr,
    pub from: Option<Expr>,
    pub to: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Content {
    Text(Line),
    Tiles(Word),
}

#[derive(Clone, Debug)]
pub struct Menu {
    /// Of the chosen item.
    pub colour: Expr,
    pub variable: Option<Expr>,
    pub items: Vec<Item>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub row: Row,
    /// They run while it is chosen; if it has an arrow, only as fire is pressed.
    pub rules: Vec<Rule>,
    pub has_arrow: bool,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub position: Position,
    pub variable: Expr,
    /// Of the letter that is being chosen.
    pub colour: Option<Expr>,
    /// They run after the last letter.
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Font {
    pub characters: Word,
    pub glyphs: Glyphs,
}

#[derive(Clone, Debug)]
pub enum Glyphs {
    Drawn(Vec<Picture>),
    File { file: Word, first: Option<Expr> },
}
