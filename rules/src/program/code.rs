//! Checked rules: what the interpreter and every back end run.
//!
//! Templates, states, lists and constant directions are gone, and so is sugar such as `move`, `walk`,
//! `every` and `say`. Operands are worked out from left to right.

use super::{CellSet, Code, Offset, PassId, Program, RuleId, SoundId, VarId};
use crate::Span;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stmt {
    /// `origin` is the rule and the condition of it that this tests, if an author wrote one.
    If { cond: Cond, then: Vec<Stmt>, origin: Option<(RuleId, Span)> },
    /// Notes that a rule's actions begin. It has no effect.
    Fire(RuleId),
    /// Runs until its end or a `Leave` with this label. An inner label hides an outer one.
    Block(Label, Vec<Stmt>),
    /// Repeats until a `Leave` with this label or an outer one. The checker makes only loops that end.
    Loop(Label, Vec<Stmt>),
    /// Never leaves an `At`, an `Everywhere` or a `Cond::Do`.
    Leave(Label),
    /// Writes a cell, unless it is beyond the edge. During the scan, that costs the cell its turn.
    Write(Place, Cell),
    /// Remembers a cell's content.
    Hold(Slot, Cell),
    /// Sets a variable, stopping at the ends of its range.
    Set(VarId, Num),
    /// Points a cursor at a place, which may be beyond the edge.
    Point(Cursor, Place),
    /// Points a cursor at a column and row, which are inside the world and draw no random number.
    Locate(Cursor, Num, Num),
    /// Runs with `here` at the place, unless that is beyond the edge.
    At(Place, Vec<Stmt>),
    /// Runs with `here` at each cell in scan order.
    Everywhere(Vec<Stmt>),
    /// Runs a pass for the cell that is here.
    Run(PassId),
    /// Adds to the set of sounds requested in this tick.
    Sound(SoundId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cond {
    Const(bool),
    Is(Source, CellSet),
    Inside(Place),
    /// Both point at one cell; the first is inside the world.
    Same(Cursor, Cursor),
    Compare(Comparison, Num, Num),
    /// One of these input bits is set; with `fresh`, one that was clear in the tick before.
    Input {
        mask: u8,
        fresh: bool,
    },
    Not(Box<Cond>),
    /// Stops at the first that fails.
    All(Vec<Cond>),
    /// Stops at the first that holds.
    Any(Vec<Cond>),
    /// Prepares scratch variables, slots or cursors for what follows, and holds.
    Do(Vec<Stmt>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    Less,
}

/// A whole number from 0 to [`Num::LIMIT`]; the checker has seen that no step passes that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Num {
    Const(u32),
    Var(VarId),
    /// The entry for the key's value. A test before it has ruled out those that are `None`.
    Pick(Key, Vec<Option<u32>>),
    /// Draws a byte and gives `byte * n / 256`. `n` is worked out first and is at most 256.
    Random(Box<Num>),
    Binary(Operator, Box<Num>, Box<Num>),
    /// How many of the places hold one of the cells. There are at most 255 places.
    Count(Vec<Place>, CellSet),
    /// The column of a place inside the world.
    X(Place),
    /// The row of a place inside the world.
    Y(Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Min,
    Max,
}

/// A cell code worked out at run time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Const(Code),
    Copy(Source),
    /// As [`Num::Pick`].
    Pick(Key, Vec<Option<Code>>),
}

/// Where a cell code is read from. A place beyond the edge reads as [`Program::edge`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    At(Place),
    Held(Slot),
}

/// An index into a table: a variable of at most 255, or a cell code.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Var(VarId),
    Cell(Source),
}

/// A cell: `step` away from a cursor, or from `here` if there is none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub from: Option<Cursor>,
    pub step: Step,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Fixed(Offset),
    /// The entry for the variable's value.
    Pick(VarId, Vec<Offset>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

/// A scratch position; below [`Program::cursors`]. It is always set before it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cursor(pub usize);

/// A scratch cell code; below [`Program::slots`]. It is always set before it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub usize);

impl Cursor {
    /// The cell that the view follows. Loading a level sets it to [`Program::camera_start`].
    pub const CAMERA: Cursor = Cursor(0);
}

impl Place {
    pub const HERE: Place = Place::near(Offset::HERE);

    pub const fn near(offset: Offset) -> Place {
        Place { from: None, step: Step::Fixed(offset) }
    }

    pub const fn at(cursor: Cursor) -> Place {
        Place { from: Some(cursor), step: Step::Fixed(Offset::HERE) }
    }

    /// Its offset from `here`, if that is a constant.
    pub fn offset(&self) -> Option<Offset> {
        match self {
            Place { from: None, step: Step::Fixed(offset) } => Some(*offset),
            _ => None,
        }
    }
}

impl Step {
    /// Every offset that it can be.
    pub fn offsets(&self) -> &[Offset] {
        match self {
            Step::Fixed(offset) => std::slice::from_ref(offset),
            Step::Pick(_, offsets) => offsets,
        }
    }
}

/// Visits each statement and those inside it. It leaves out [`Cond::Do`], which sets only scratch values.
pub fn each_statement(code: &[Stmt], visit: &mut impl FnMut(&Stmt)) {
    for stmt in code {
        visit(stmt);
        if let Stmt::If { then: inner, .. }
        | Stmt::Block(_, inner)
        | Stmt::Loop(_, inner)
        | Stmt::At(_, inner)
        | Stmt::Everywhere(inner) = stmt
        {
            each_statement(inner, visit);
        }
    }
}

impl Cond {
    /// Whether it, or a condition that it is made of, passes a test. It does not look inside `Do`.
    pub fn any(&self, test: &impl Fn(&Cond) -> bool) -> bool {
        test(self)
            || match self {
                Cond::Not(inner) => inner.any(test),
                Cond::All(parts) | Cond::Any(parts) => parts.iter().any(|part| part.any(test)),
                _ => false,
            }
    }
}

impl Operator {
    /// The result, which can pass [`Num::LIMIT`] only if the checker would refuse it.
    pub fn apply(self, a: u32, b: u32) -> u32 {
        match self {
            Operator::Add => a.saturating_add(b),
            Operator::Subtract => a.saturating_sub(b),
            Operator::Multiply => a.saturating_mul(b),
            Operator::Divide => a.checked_div(b).unwrap_or(0),
            Operator::Modulo => a.checked_rem(b).unwrap_or(0),
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
        }
    }
}

impl Num {
    pub const LIMIT: u32 = 0xFF_FFFF;

    /// A bound that the value never passes.
    pub fn max(&self, program: &Program) -> u32 {
        self.bound(&|var| program.var(var).max, [crate::limits::WORLD_SIDE as u32; 2])
    }

    /// The same, given a bound for each variable and for the world's width and height.
    pub(crate) fn bound(&self, most: &dyn Fn(VarId) -> u32, size: [u32; 2]) -> u32 {
        match self {
            Num::Const(value) => *value,
            Num::Var(var) => most(*var),
            Num::Pick(_, table) => table.iter().flatten().copied().max().unwrap_or(0),
            Num::Random(bound) => bound.bound(most, size).saturating_sub(1),
            Num::Count(places, _) => places.len() as u32,
            Num::X(_) => size[0].saturating_sub(1),
            Num::Y(_) => size[1].saturating_sub(1),
            Num::Binary(operator, a, b) => {
                let (top_a, top_b) = (a.bound(most, size), b.bound(most, size));
                match (operator, &**b) {
                    (Operator::Subtract | Operator::Divide, Num::Const(_)) => operator.apply(top_a, top_b),
                    (Operator::Subtract | Operator::Divide, _) => top_a,
                    (Operator::Modulo, _) => top_a.min(top_b.saturating_sub(1)),
                    _ => operator.apply(top_a, top_b),
                }
            }
        }
    }

    /// Whether working it out draws a random number.
    pub fn draws(&self) -> bool {
        match self {
            Num::Random(_) => true,
            Num::Binary(_, a, b) => a.draws() || b.draws(),
            _ => false,
        }
    }
}
