//! A game as it is written: nothing is resolved, and everything has its span.

use crate::Span;

/// A name, or the content of a quoted text or of a picture's row.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Decl {
    Include(Word),
    Element(Element),
    For { cells: Expr, blocks: Vec<Block> },
    Edge(Expr),
    Empty(Expr),
    Legend(Legend),
    Class { name: Word, value: Expr },
    Const { name: Word, value: Expr },
    Table { name: Word, entries: Vec<(Expr, Expr)> },
    Pass(Word),
    Template(Template),
    Var(Var),
    Phase(Phase, Vec<Rule>),
    Level(Level),
    Levels(Word),
    Test(Test),
    Display(Vec<(Setting, Span)>),
    Tile(Tile),
    Sound(Sound),
    Screen(Screen),
    Bdcff(Vec<Rule>),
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

#[derive(Clone, Debug)]
pub struct Legend {
    pub letter: Word,
    pub cells: Expr,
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
    /// For `scores`, how many.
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

/// One line of a block.
#[derive(Clone, Debug)]
pub struct Rule {
    pub clauses: Vec<Clause>,
    pub body: Body,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Body {
    /// `clauses -> actions`; `else` has no clauses.
    Fire(Vec<Action>),
    /// `clauses { rules }`
    Group(Vec<Rule>),
    /// Actions with no clauses and no arrow.
    Plain(Vec<Action>),
    /// A line of `let` clauses alone, which cover the rest of the block.
    Rest,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub kind: ClauseKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ClauseKind {
    Test(Expr),
    Let(Word, Expr),
    Over(Quantifier, Word, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    First,
    Each,
    Any,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub kind: ActionKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ActionKind {
    Become(Expr),
    Move {
        to: Expr,
        cell: Option<Expr>,
    },
    Swap {
        with: Expr,
        cell: Option<Expr>,
    },
    Rotate {
        along: Expr,
        to: Expr,
    },
    /// `=`, or with an operator `+=` and `-=`.
    Assign {
        target: Expr,
        operator: Option<Binary>,
        value: Expr,
    },
    Call {
        name: Word,
        arguments: Vec<Argument>,
    },
    Block(Vec<Rule>),
    At(Expr, Vec<Rule>),
    Walk(Expr, Vec<Rule>),
    Everywhere(Vec<Rule>),
    Repeat(Expr, Vec<Rule>),
    Run(Expr),
    Sound(Expr),
    Say {
        text: Word,
        ticks: Option<Expr>,
    },
    Record {
        value: Expr,
        scores: Expr,
    },
    Play,
    Resume,
    Show(Expr),
    Continue,
    Break,
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    /// The height of this tree, which the parser keeps small so that walking it is safe.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Name(String),
    /// A whole number, at most `u32::MAX`.
    Number(u32),
    Decimal(f64),
    /// `25%` is `Percent(25.0)`.
    Percent(f64),
    Text(String),
    List(Vec<Expr>),
    /// `a | b | c`
    Union(Vec<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// `all list is cells`, and likewise `some` and `no`; the operand is an `is` or `is not`.
    Among(Amount, Box<Expr>),
    Call(Word, Vec<Argument>),
    Member(Box<Expr>, Word),
    If(Box<[Expr; 3]>),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Word>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Chance,
    Every,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Or,
    And,
    Is,
    IsNot,
    Has,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Except,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    /// `list[n]`
    Index,
    /// `skip d over cells`
    Skip,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    All,
    Some,
    No,
}

/// The rows of one picture, top first.
pub type Picture = Vec<Word>;

#[derive(Clone, Debug)]
pub struct Level {
    pub name: Word,
    pub size: Option<(Expr, Expr)>,
    pub values: Vec<(Word, Expr)>,
    pub map: Option<Picture>,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: Word,
    pub lines: Vec<(TestLine, Span)>,
}

#[derive(Clone, Debug)]
pub enum TestLine {
    Picture(Picture),
    /// What stands between `-` and `->`: nothing, a number of ticks, or moves.
    Arrow(Word),
    Level {
        level: Expr,
        difficulty: Option<Expr>,
    },
    Ticks(Expr),
    Moves(Word),
    Set(Word, Expr),
    Legend(Legend),
    Expect(Expr),
    ExpectSound(Expr, bool),
    ExpectSilence,
    /// `play`, `resume` or `show`.
    ExpectRequest(Action),
    Seed(Expr),
    Seeds {
        count: Expr,
        passing: Option<Expr>,
    },
}

#[derive(Clone, Debug)]
pub enum Setting {
    Tiles(Expr),
    Multicolour(bool),
    Background(Expr),
    Border(Expr),
    Shared(Expr, Expr),
    Ink(Expr),
    Follow(Expr),
    Rate(Expr),
    Status(Line),
    Pause(Line),
}

/// A text and its colour.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: Word,
    pub colour: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub cells: Expr,
    pub art: Art,
}

#[derive(Clone, Debug)]
pub enum Art {
    Frames(Vec<Picture>),
    Like { cells: Expr, colour: Option<Expr> },
    Sheet { file: Word, column: Expr, row: Expr, frames: Option<Expr> },
}

#[derive(Clone, Debug)]
pub struct Sound {
    pub name: Word,
    pub priority: Option<Expr>,
    pub tones: Vec<Tone>,
}

#[derive(Clone, Debug)]
pub struct Tone {
    pub wave: Word,
    pub from: Option<Expr>,
    pub to: Option<Expr>,
    pub ms: Expr,
}

#[derive(Clone, Debug)]
pub struct Screen {
    pub name: Word,
    pub rows: Vec<(Expr, Row)>,
    pub tick: Option<Vec<Rule>>,
}

#[derive(Clone, Debug)]
pub enum Row {
    Text(Line),
    Tiles(Word),
}
