//! Rules, their conditions and their actions.

use super::{Argument, Binary, Expr, Word};
use crate::Span;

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
    /// A line with a syntax error.
    Broken,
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
    Best(Box<Best>),
}

/// `least name in list, filters by number`, or the same with `most`.
#[derive(Clone, Debug)]
pub struct Best {
    pub most: bool,
    pub name: Word,
    pub list: Expr,
    /// Tests and `let`s.
    pub filters: Vec<Clause>,
    pub by: Expr,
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
        /// After `set`, the target is a variable or a field even if it could be read as a place.
        explicit: bool,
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
    Music(Expr),
    Say {
        text: Word,
        ticks: Option<Expr>,
    },
    Record {
        value: Expr,
        scores: Expr,
        /// A value, and the list in which it goes to the same place.
        with: Option<Box<(Expr, Expr)>>,
    },
    Play,
    Resume,
    Checkpoint,
    Save,
    Load,
    Undo,
    Show(Expr),
    Continue,
    Break,
    Nothing,
}
