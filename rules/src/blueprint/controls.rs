//! The keys and the second joystick, as a game's rules see them.
//!
//! Each control that the rules read is a kept variable, 1 while it is down. Whatever plays the game sets those
//! before each tick, so a back end needs nothing else.

use crate::program::VarId;
use rockfall_formats::controls::{Input, Key};

/// A control beyond the first joystick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    Key(Key),
    /// One of the second joystick's bits.
    Second(u8),
}

/// The controls that a game reads, each with its variable.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub(crate) read: Vec<(Control, VarId)>,
}

impl Controls {
    pub fn iter(&self) -> impl Iterator<Item = (Control, VarId)> {
        self.read.iter().copied()
    }

    /// Whether the rules ask for this key by name. It then stands in for no joystick.
    pub fn names(&self, key: Key) -> bool {
        self.iter().any(|(control, _)| control == Control::Key(key))
    }

    pub fn has_second_stick(&self) -> bool {
        self.iter().any(|(control, _)| matches!(control, Control::Second(_)))
    }

    /// What a key means in this game: itself, a joystick's bit, or nothing.
    pub fn meaning(&self, key: Key) -> Input {
        match key.stands_for() {
            _ if self.names(key) => key.into(),
            Some((stick, bit)) if stick == 0 || self.has_second_stick() => Input::of_stick(stick, bit),
            _ => Input::default(),
        }
    }

    /// The input with each key replaced by its meaning.
    pub fn resolve(&self, input: Input) -> Input {
        let sticks = Input::of_stick(0, input.stick(0)) | Input::of_stick(1, input.stick(1));
        input.keys().fold(sticks, |all, key| all | self.meaning(key))
    }

    /// The first joystick's bits for a tick with this input, and what to set each variable to before it.
    pub fn sample(&self, input: Input) -> (u8, impl Iterator<Item = (VarId, u32)>) {
        let input = self.resolve(input);
        let is_down = move |control| match control {
            Control::Key(key) => input.has(key),
            Control::Second(bit) => input.stick(1) & bit != 0,
        };
        (input.stick(0), self.iter().map(move |(control, var)| (var, u32::from(is_down(control)))))
    }
}
