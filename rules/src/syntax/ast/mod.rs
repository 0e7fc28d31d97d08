//! A game as it is written: nothing is resolved, and everything has its span.

mod expr;
mod layer;
mod level;
mod look;
mod maps;
mod music;
mod rule;
mod screen;
mod sheet;
mod sound;
mod sprite;
mod test;

pub use expr::*;
pub use layer::*;
pub use level::*;
pub use look::*;
pub use maps::*;
pub use music::*;
pub use rule::*;
pub use screen::*;
pub use sheet::*;
pub use sound::*;
pub use sprite::*;
pub use test::*;

use crate::Span;

/// A name, or the content of a quoted text or of a picture's row.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

impl Word {
    /// Each of its letters, with its span.
    pub fn letters(&self) -> impl Iterator<Item = (char, Span)> {
        self.text.char_indices().map(|(at, letter)| {
            let start = self.span.start + at;
            (letter, Span { start, end: start + letter.len_utf8(), ..self.span })
        })
    }
}

/// The rows of one picture, top first.
pub type Picture = Vec<Word>;

#[derive(Clone, Debug)]
pub struct Declaration {
    pub decl: Decl,
    pub span: Span,
    /// False if a line of it was left out for a syntax error. A faulty rule is not left out: it is
    /// [`Body::Broken`].
    pub whole: bool,
}

#[derive(Clone, Debug)]
pub enum Decl {
    Include(Word),
    Element(Element),
    Layer(Layer),
    For {
        cells: Expr,
        blocks: Vec<Block>,
    },
    Edge(Expr),
    Empty(Expr),
    Legend(Legend),
    Class {
        name: Word,
        value: Expr,
    },
    Const {
        name: Word,
        value: Expr,
    },
    Formula(Formula),
    Table {
        name: Word,
        entries: Vec<(Expr, Expr)>,
    },
    Pass(Word),
    Template(Template),
    Var(Var),
    Phase(Phase, Vec<Rule>),
    Level(Level),
    Levels(Word),
    Maps(Maps),
    Test(Test),
    Display(Vec<(Setting, Span)>),
    Tile(Tile),
    Glide(Glide),
    Sprite(Sprite),
    Sheet(Sheet),
    Font(Font),
    Sound(Sound),
    Music(Music),
    Screen(Screen),
    Bdcff(Vec<Rule>),
    /// For every cell. An element's own is one of its blocks.
    Together(Vec<Rule>),
    Wrap(Expr),
    Saves(Saves),
}

#[derive(Clone, Debug)]
pub struct Saves {
    pub name: Word,
    pub version: Option<Expr>,
    pub vars: Vec<Word>,
}

#[derive(Clone, Debug)]
pub struct Element {
    pub name: Word,
    pub fields: Vec<Field>,
    pub letters: Word,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Option<Word>,
    pub domain: Expr,
}

/// `tick { … }`, or the same for a pass.
#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Word,
    pub rules: Vec<Rule>,
}

/// `name = value` or `name[index] = value`, in a level or a test.
#[derive(Clone, Debug)]
pub struct Preset {
    pub name: Word,
    pub index: Option<Expr>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Legend {
    pub letter: Word,
    pub cells: Expr,
}

/// What `define` declares.
#[derive(Clone, Debug)]
pub struct Formula {
    pub name: Word,
    pub parameters: Vec<Word>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Template {
    pub name: Word,
    pub parameters: Vec<Word>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Var {
    pub name: Word,
    pub kept: bool,
    pub is_scores: bool,
    /// For a list, how many.
    pub count: Option<Expr>,
    pub domain: Expr,
    pub initial: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Start,
    BeforeTick,
    AfterTick,
}
