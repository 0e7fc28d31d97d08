//! Checked rule tests.

use super::{CellSet, Cond, Level, SoundId, VarId};
use crate::Span;
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    pub span: Span,
    pub world: TestWorld,
    pub seeds: RangeInclusive<u32>,
    /// How many of the seeds must pass.
    pub passing: RangeInclusive<u32>,
    pub steps: Vec<(TestStep, Span)>,
}

#[derive(Clone, Debug)]
pub enum TestWorld {
    /// Loaded without running `start`. Its `values` are empty: the test's own are steps.
    Picture(Level),
    /// Indices into [`super::Program::levels`], from 0. It starts after so many steps, which set kept variables.
    Level { level: usize, difficulty: usize, after: usize },
}

#[derive(Clone, Debug)]
pub enum TestStep {
    Set(VarId, u32),
    /// One input byte a tick.
    Play(Vec<u8>),
    /// For each cell in scan order, the letter that the author wrote and what it matches.
    Picture(Vec<(char, CellSet)>),
    /// Draws no random number and changes only scratch values.
    Expect(Cond),
    /// Whether it was requested during the last `Play`.
    Sound(SoundId, bool),
    Silence,
}
