//! The sources after macros and conditions: a list of items for each segment, and one table of symbols.

use super::error::At;
use super::expr::{Expr, ExprId};
use super::opcodes::Opcode;
use super::{Error, Source};
use rustc_hash::FxHashMap;

#[derive(Debug, Default)]
pub struct Unit<'a> {
    pub sources: &'a [Source],
    /// Indexed by segment.
    pub items: [Vec<Item<'a>>; 7],
    pub exprs: Vec<Expr<'a>>,
    pub symbols: Vec<Symbol<'a>>,
    ids: FxHashMap<(&'a str, Scope), SymbolId>,
}

#[derive(Debug)]
pub struct Item<'a> {
    pub kind: Kind<'a>,
    pub at: At,
    /// The outermost macro call that made it, or else `at`.
    pub call: At,
    pub comment: &'a str,
}

#[derive(Debug)]
pub enum Kind<'a> {
    /// Only a comment, or a blank line.
    Nothing,
    Label(SymbolId),
    Constant(SymbolId, ExprId),
    /// `long` is the absolute form, if the linker may choose between that and zero page.
    Instruction {
        opcode: Opcode,
        long: Option<Opcode>,
        operand: Option<ExprId>,
    },
    Bytes(Vec<Datum<'a>>),
    Words(Vec<ExprId>),
    /// `count` bytes, or with `align`, enough to reach a multiple of it.
    Space {
        count: ExprId,
        align: bool,
        fill: Option<ExprId>,
    },
    Assert(ExprId, &'a str),
}

#[derive(Clone, Copy, Debug)]
pub enum Datum<'a> {
    Byte(ExprId),
    Text(&'a str),
}

impl Datum<'_> {
    pub fn size(&self) -> usize {
        match self {
            Datum::Byte(_) => 1,
            Datum::Text(text) => text.len(),
        }
    }
}

pub type SymbolId = usize;

#[derive(Debug)]
pub struct Symbol<'a> {
    pub name: &'a str,
    pub scope: Scope,
    pub definition: Definition,
    pub at: At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Global,
    /// A cheap label, under an ordinary one or before the first of a source.
    Under(Option<SymbolId>, u32),
    /// One copy of a macro's `.local`.
    Local(u32),
    /// The n-th `:`.
    Unnamed(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Missing,
    Label,
    Constant(ExprId),
}

impl<'a> Unit<'a> {
    pub fn new(sources: &'a [Source]) -> Unit<'a> {
        Unit { sources, ..Unit::default() }
    }

    /// The symbol of that name, which need not be defined yet.
    pub fn intern(&mut self, name: &'a str, scope: Scope) -> SymbolId {
        *self.ids.entry((name, scope)).or_insert_with(|| {
            self.symbols.push(Symbol { name, scope, definition: Definition::Missing, at: At::default() });
            self.symbols.len() - 1
        })
    }

    pub fn global(&self, name: &'a str) -> Option<SymbolId> {
        let id = self.ids.get(&(name, Scope::Global)).copied();
        id.filter(|&id| self.symbols[id].definition != Definition::Missing)
    }

    pub fn add(&mut self, expr: Expr<'a>) -> ExprId {
        self.exprs.push(expr);
        self.exprs.len() - 1
    }

    pub fn error(&self, at: At, message: impl Into<String>) -> Error {
        Error::at(self.sources, at, message)
    }
}
