//! What an expression stands for while a game is being checked.

use super::build;
use crate::program::*;
use crate::syntax::ast;
use std::rc::Rc;

/// A value that is known when the game is built.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Const {
    Number(u32),
    Bool(bool),
    Direction(Offset),
    /// A state's name, such as `falling`.
    Word(Rc<str>),
    /// What stands in quotes, for a line of text to show.
    Text(Rc<str>),
    /// A class. If it lies within one element it also names a cell: its first.
    Cells(CellSet),
    /// Only in a table: a look-up makes a [`Value::List`] of it.
    List(Rc<[Const]>),
    Sound(SoundId),
    Pass(PassId),
    Screen(usize),
    /// With its place in `Names::music`.
    Music(Piece, usize),
}

/// The kinds of declaration that music is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Instrument,
    Pattern,
    Tune,
}

impl Piece {
    pub fn of(decl: &ast::Music) -> Piece {
        match decl.kind {
            ast::MusicKind::Instrument(_) => Piece::Instrument,
            ast::MusicKind::Pattern(_) => Piece::Pattern,
            ast::MusicKind::Tune(..) => Piece::Tune,
        }
    }
}

/// Entries by cell code or by a variable's value; `None` where there is none.
pub type Options = Vec<Option<Const>>;

#[derive(Clone, Debug)]
pub enum Value {
    Const(Const),
    /// One of some constants, picked at run time. A guard has ruled out the keys that have none.
    Choice(Key, Options),
    Num(Num),
    Cond(Cond),
    /// The variable itself, not yet read.
    Var(VarId),
    /// `direction` away from a cursor, which may itself lie up to `slack` beyond the edge.
    Place {
        cursor: Cursor,
        slack: Offset,
        direction: Box<Value>,
    },
    /// A place, on a layer that is not left to the rules around it.
    OnLayer(Box<Value>, usize),
    /// One of some variables that are alike, not yet read. The key, a scratch variable, says which, from 1.
    Item {
        vars: Rc<[VarId]>,
        key: VarId,
    },
    /// A variable that holds a place, not yet read.
    PlaceVar(Rc<PlaceVar>),
    /// The column and row of a cell inside the world.
    Coordinates(VarId, VarId),
    /// What a place variable holds when it holds no place.
    Nowhere,
    List(Rc<[Value]>),
    /// One of some lists that differ in length. The scratch variable says how many of these items it has.
    Uneven(Rc<[Value]>, VarId),
    Range(u32, u32),
    Table(Rc<Options>),
    /// An index into the game's templates.
    Template(usize),
    Fire,
    Quit,
    /// A key, or the second joystick's button.
    Control(crate::blueprint::Control),
}

/// The parts of a variable that holds a place. Each is a [`Value::Var`] or a [`Value::Item`].
#[derive(Clone, Debug)]
pub struct PlaceVar {
    pub x: Value,
    pub y: Value,
    /// False while it is `nowhere`.
    pub known: Value,
}

/// What a list holds.
#[derive(Clone, Debug, Default)]
pub struct Items {
    pub values: Vec<Value>,
    /// How many of the values are in it, if only run time knows.
    pub length: Option<VarId>,
}

impl Items {
    /// Each value, with the test that it is in the list.
    pub fn entries(&self) -> impl Iterator<Item = (&Value, Cond)> {
        let is_listed = |at| match self.length {
            Some(length) => build::less(Num::Const(at), Num::Var(length)),
            None => Cond::Const(true),
        };
        self.values.iter().zip((0..).map(is_listed))
    }
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// An error, which has been reported.
    Failed,
    /// It is absent, whatever happens at run time.
    Absent,
}

pub type Checked<T> = Result<T, Stop>;

impl Const {
    /// For messages.
    pub fn kind(&self) -> &'static str {
        match self {
            Const::Number(_) => "a number",
            Const::Bool(_) => "a condition",
            Const::Direction(_) => "a direction",
            Const::Word(_) => "a state",
            Const::Text(_) => "a text",
            Const::Cells(_) => "an element or class",
            Const::List(_) => "a list",
            Const::Sound(_) => "a sound",
            Const::Music(Piece::Instrument, _) => "an instrument",
            Const::Music(Piece::Pattern, _) => "a pattern",
            Const::Music(Piece::Tune, _) => "a tune",
            Const::Pass(_) => "a pass",
            Const::Screen(_) => "a screen",
        }
    }

    /// Those of a list, or none.
    pub fn items(&self) -> &[Const] {
        if let Const::List(items) = self { items } else { &[] }
    }

    /// As a variable or field holds it: a class becomes its first cell.
    pub fn stored(&self) -> Const {
        match self {
            Const::Cells(cells) => Const::Cells(cells.iter().take(1).collect()),
            other => other.clone(),
        }
    }
}

impl Value {
    pub const HERE: Value = Value::Const(Const::Direction(Offset::HERE));

    pub fn number(number: u32) -> Value {
        Value::Const(Const::Number(number))
    }

    pub fn direction(offset: Offset) -> Value {
        Value::Const(Const::Direction(offset))
    }

    pub fn at(cursor: Cursor, slack: Offset) -> Value {
        Value::Place { cursor, slack, direction: Box::new(Value::HERE) }
    }

    /// A constant that it can be. All that it can be are of one kind.
    pub fn sample(&self) -> Option<&Const> {
        match self {
            Value::Const(value) => Some(value),
            Value::Choice(_, options) => options.iter().flatten().next(),
            _ => None,
        }
    }

    /// What it is when its key has this value.
    pub fn entry(&self, key: usize) -> Option<&Const> {
        if let Value::Choice(_, options) = self { options.get(key)?.as_ref() } else { self.sample() }
    }

    /// Every constant that it can be.
    pub fn constants(&self) -> Vec<&Const> {
        match self {
            Value::Choice(_, options) => options.iter().flatten().collect(),
            other => other.sample().into_iter().collect(),
        }
    }

    pub fn is_cells(&self) -> bool {
        matches!(self.sample(), Some(Const::Cells(_)))
    }

    pub fn is_place(&self) -> bool {
        self.is_fixed_place()
            || matches!(self, Value::OnLayer(..))
            || matches!(self.sample(), Some(Const::Direction(_)))
    }

    /// A place that does not move with `here`.
    pub fn is_fixed_place(&self) -> bool {
        matches!(self, Value::Place { .. } | Value::Coordinates(..))
    }

    pub fn is_variable(&self) -> bool {
        matches!(self, Value::Var(_) | Value::Item { .. } | Value::PlaceVar(_))
    }

    /// For a variable of one part, a variable that is like it: itself, or the first of its list.
    pub fn model(&self) -> Option<VarId> {
        match self {
            Value::Var(var) => Some(*var),
            Value::Item { vars, .. } => vars.first().copied(),
            _ => None,
        }
    }

    /// Whether using it draws a random number.
    pub fn draws(&self) -> bool {
        match self {
            Value::Num(number) => number.draws(),
            Value::Cond(cond) => draws(cond),
            _ => false,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Value::Num(_)) || matches!(self.sample(), Some(Const::Number(_)))
    }

    /// For messages.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Const(_) | Value::Choice(..) => self.sample().map_or("nothing", Const::kind),
            Value::Num(_) => "a number",
            Value::Cond(_) | Value::Fire | Value::Quit | Value::Control(_) => "a condition",
            Value::Var(_) | Value::Item { .. } | Value::PlaceVar(_) => "a variable",
            Value::Place { .. } | Value::OnLayer(..) | Value::Coordinates(..) | Value::Nowhere => "a place",
            Value::List(_) => "a list",
            Value::Uneven(..) => "a list whose length varies",
            Value::Range(..) => "a range",
            Value::Table(_) => "a table",
            Value::Template(_) => "a template",
        }
    }
}

/// Whether testing it may draw a random number.
pub fn draws(cond: &Cond) -> bool {
    cond.any(&|part| {
        let mut found = matches!(part, Cond::Compare(_, a, b) if a.draws() || b.draws());
        if let Cond::Do(code) = part {
            each_statement(code, &mut |stmt| {
                found |= matches!(stmt, Stmt::Set(_, number) if number.draws());
                found |= matches!(stmt, Stmt::If { cond, .. } if draws(cond));
            });
        }
        found
    })
}
