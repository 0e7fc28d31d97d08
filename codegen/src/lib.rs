//! Rockfall's back ends: checked rules to a Commodore 64 program, or to C.

pub mod c;
mod layout;

pub use layout::Layout;

pub mod asm;
pub mod picture;
pub mod shell;
