//! Expressions.

use super::Word;
use crate::Span;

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
    In,
    NotIn,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `Crate on Mark`
    On,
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
    /// `d from place`, in a `skip`
    From,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    All,
    Some,
    No,
}

impl Expr {
    /// The parts of `a on b on c`, the highest first. Any other expression is its own only part.
    pub fn stacked(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::Binary(Binary::On, upper, lower) => [upper.stacked(), lower.stacked()].concat(),
            _ => vec![self],
        }
    }
}

impl ExprKind {
    /// The expressions that it is made of, from left to right.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            ExprKind::List(parts) | ExprKind::Union(parts) => parts.iter().collect(),
            ExprKind::If(parts) => parts.iter().collect(),
            ExprKind::Unary(_, part) | ExprKind::Among(_, part) | ExprKind::Member(part, _) => vec![part],
            ExprKind::Binary(_, a, b) => vec![a, b],
            ExprKind::Call(_, arguments) => arguments.iter().map(|argument| &argument.value).collect(),
            ExprKind::Name(_)
            | ExprKind::Number(_)
            | ExprKind::Decimal(_)
            | ExprKind::Percent(_)
            | ExprKind::Text(_) => Vec::new(),
        }
    }
}
