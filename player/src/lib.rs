//! Plays a game while its author works on it: keys, mouse and time in; a picture and words out.
//!
//! A [`Player`] adds a past, a recording, painting and reloading to the interpreter's playthrough. An [`Editor`]
//! adds a clock and a pointer, and with a [`Speaker`] is all that a window or a page needs. Nothing here touches a
//! file, a clock or a device.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod carry;
mod editor;
mod keymap;
mod moment;
mod panel;
mod player;
mod rulebook;
mod speaker;
mod story;

pub use editor::{Command, Editor, FRAME_MS};
pub use keymap::Keymap;
pub use panel::{Panel, Variable};
pub use player::{Player, Start, picture};
pub use rulebook::Rulebook;
pub use speaker::{Cues, Speaker};
pub use story::Story;

/// A column and a row, of cells or of pixels.
pub type Position = (usize, usize);
