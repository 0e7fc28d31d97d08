//! A rule test.

use super::{Action, Expr, Legend, Picture, Preset, Word};
use crate::Span;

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
    Set(Preset),
    Legend(Legend),
    Expect(Expr),
    ExpectSound(Expr, bool),
    ExpectSilence,
    ExpectMusic(Expr),
    /// `play`, `resume` or `show`.
    ExpectRequest(Action),
    /// `expect screen Name`, or `expect no screen`.
    ExpectScreen(Option<Expr>),
    /// `expect text "…"`, and whether it stands without `no`.
    ExpectText(Word, bool),
    PowerOn,
    FollowRequests,
    Show(Expr),
    Seed(Expr),
    Seeds {
        count: Expr,
        passing: Option<Expr>,
    },
}
