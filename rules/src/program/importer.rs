//! A checked `bdcff` block: how caves become this game's levels. It runs when the game is built.

use super::{CellSet, Code, VarId};
use rockfall_formats::bdcff::Element;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub struct Importer {
    pub elements: BTreeMap<Element, Code>,
    /// In lower case, every attribute that the block names, and so answers for.
    pub attributes: BTreeSet<String>,
    pub steps: Vec<ImportStep>,
    /// How many values `let` names.
    pub slots: usize,
}

#[derive(Clone, Debug)]
pub enum ImportStep {
    Let(usize, Formula),
    /// Sets a level variable to the nearest whole number.
    Set(VarId, Formula),
    /// Sets a level variable to the value that stands for a cell code, if it has one.
    SetCell(VarId, Formula, BTreeMap<Code, u32>),
    If(Formula, Vec<ImportStep>),
    /// `refuse`, which leaves the cave out, or `warn`.
    Say {
        refuse: bool,
        attribute: Option<String>,
        text: String,
    },
}

/// Every value is a number: a condition is 0 or 1, and a cell is its code.
#[derive(Clone, Debug)]
pub enum Formula {
    Const(f64),
    Slot(usize),
    Width,
    Height,
    Difficulty,
    /// An attribute, and which of its values if the block says, from 0.
    Read(Reading, String, Option<usize>),
    Given(String),
    /// Whether the attribute's value is one of these words.
    Says(String, Vec<String>),
    /// One of the seven of `Colors`, from 0.
    Colour(usize),
    Count(CellSet),
    OnBorder(CellSet),
    Apply(Function, Box<[Formula; 2]>),
    If(Box<[Formula; 3]>),
    /// An item of a list, from 1.
    Item(Vec<Formula>, Box<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Number,
    Flag,
    Element,
}

/// Those that take one number ignore the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Min,
    Max,
    Power,
    Equal,
    Less,
    Ceil,
    Floor,
    Bits,
    Odds,
}

impl Function {
    pub fn apply(self, a: f64, b: f64) -> f64 {
        // Decimals are not exact in binary, and 0.1 * 30 must not round up to 4.
        const SLACK: f64 = 1e-9;
        let result = match self {
            Function::Add => a + b,
            Function::Subtract => a - b,
            Function::Multiply => a * b,
            Function::Divide | Function::Modulo if b == 0.0 => 0.0,
            Function::Divide => a / b,
            Function::Modulo => a.rem_euclid(b),
            Function::Min => a.min(b),
            Function::Max => a.max(b),
            Function::Power => a.powf(b),
            Function::Equal => f64::from((a - b).abs() < SLACK),
            Function::Less => f64::from(a < b - SLACK),
            Function::Ceil => (a - SLACK).ceil(),
            Function::Floor => (a + SLACK).floor(),
            Function::Bits => f64::from((a as u32).count_ones()),
            // What is merely unlikely must stay possible, and what is merely likely must not become certain.
            Function::Odds if a > 0.0 && a < 1.0 => (a * 256.0).round().clamp(1.0, 255.0),
            Function::Odds => (a * 256.0).clamp(0.0, 256.0),
        };
        if result.is_nan() { 0.0 } else { result }
    }
}
