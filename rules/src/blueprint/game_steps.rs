//! The steps of rule tests that reach beyond one level and one joystick.

use rockfall_formats::controls::Input;

/// Stands in for the [`crate::program::TestStep`] that has the same span.
#[derive(Clone, Debug)]
pub enum GameStep {
    /// The test's level is not loaded: the game begins as on a C64, or else at this screen.
    PowerOn(Option<usize>),
    /// From here on, requests are followed.
    Follow,
    /// Enters a screen, and follows requests from here on.
    Show(usize),
    Play(Vec<Input>),
    /// This screen shows; with none, the world.
    ExpectScreen(Option<usize>),
    /// Whether a line of the screen, or else the status line, has these words in it.
    ExpectText(String, bool),
}
