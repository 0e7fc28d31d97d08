//! What a game declares about its picture and sound.

mod display;
mod font;
mod gliding;
pub mod initials;
mod pages;
mod pictures;
mod screens;
mod sheets;
mod sounds;
mod sprites;
mod tiles;
mod wardrobe;

pub use display::display;
pub use font::font;
pub use pages::{Control, Drafts, clear_status, pages};
pub use screens::screens;
pub use sheets::Sheets;
pub use sounds::sounds;
pub use tiles::tiles;
