//! A way to watch the interpreter, for explaining, profiling and blaming rules.

use crate::Span;
use crate::program::{Code, RuleId, SoundId, VarId};

/// Hears what the rules do, in order. Positions are a column and a row. `()` hears nothing, at no cost.
#[allow(unused_variables)]
pub trait Observer {
    /// A cell's `together` rules run. What they write is told at once, but takes effect at `together_ended`.
    fn turn_together(&mut self, at: (usize, usize), code: Code) {}

    fn together_ended(&mut self) {}

    /// The scan runs the rules of a cell. What follows is their doing, until the next turn or `scan_ended`.
    fn turn(&mut self, at: (usize, usize), code: Code) {}

    /// The scan passes over a cell that has rules, because it was written earlier in this scan.
    fn lost_turn(&mut self, at: (usize, usize), code: Code) {}

    fn scan_ended(&mut self) {}

    /// A rule's actions begin, with `here` at that cell.
    fn fired(&mut self, rule: RuleId, here: (usize, usize)) {}

    /// A condition of a rule does not hold, with `here` at that cell.
    fn failed(&mut self, rule: RuleId, condition: Span, here: (usize, usize)) {}

    /// A cell inside the world is written.
    fn wrote(&mut self, at: (usize, usize), code: Code) {}

    /// The same, with the layer that is written. It is 0 in a game without layers.
    fn wrote_layer(&mut self, at: (usize, usize), layer: usize, code: Code) {
        self.wrote(at, code);
    }

    /// A variable is set, scratch ones included.
    fn set(&mut self, var: VarId, value: u32) {}

    fn sound(&mut self, sound: SoundId) {}
}

impl Observer for () {}
