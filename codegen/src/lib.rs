//! Rockfall's back ends: checked rules to a Commodore 64 program, or to C.

pub mod c;
mod crunch;
mod layout;

pub use crunch::crunch;
pub use layout::Layout;

pub mod asm;
pub mod picture;
pub mod shell;
