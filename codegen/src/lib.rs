//! Rockfall's back ends: checked rules to a Commodore 64 program, or to C.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod asm;
mod build;
pub mod c;
mod c64;
mod cartridge;
mod changes;
mod crunch;
mod layout;
mod music;
pub mod picture;
mod scene;
pub mod shell;
mod sim;
mod together;

pub use build::{Build, Fault, Options, Owner, Region, build, build_blueprint};
pub use cartridge::cartridge;
pub use crunch::crunch;
pub use layout::Layout;
