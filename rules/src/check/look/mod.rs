//! What a game declares about its picture and sound.

mod display;
mod screens;
mod sheets;
mod sounds;
mod tiles;

pub use display::display;
pub use screens::screens;
pub use sounds::sounds;
pub use tiles::tiles;
