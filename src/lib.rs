//! A compiler for cellular-automaton games on the Commodore 64.
//!
//! [`Game`] compiles a game. Its [`World`] plays it natively, exactly as a C64 would:
//!
//! ```
//! let game = rockfall::Game::from_source(
//!     r#"
//!     element Space ' '
//!     element Wall '#'
//!     element Rock 'o' { tick { down is Space -> move down; falls += 1 } }
//!     edge Wall
//!     var falls: 0..9
//!     level "Drop" {
//!         |o|
//!         | |
//!     }
//!     "#,
//! )?;
//! let mut world = game.start(1)?;
//! world.tick(rockfall::moves::FIRE);
//! assert_eq!(game.map(world.cells(), world.width()), " \no\n");
//! assert_eq!(game.variable("falls").map(|falls| world.var(falls)), Some(1));
//! # Ok::<(), rockfall::Error>(())
//! ```
//!
//! [`Game::build`] makes the C64 program, and [`Game::lockstep`] runs that beside the interpreter on an emulated
//! 6502. `examples/build_script.rs` builds a `.prg` from another crate's `build.rs`.
//!
//! The stages themselves are in [`rules`], [`codegen`] and [`formats`].

mod built;
mod bundled;
mod caves;
pub mod emulator;
mod error;
pub mod files;
mod fit;
mod game;
pub mod page;
pub mod profile;
mod test_builds;
pub mod testing;

pub use bundled::Bundled;
pub use caves::Caves;
pub use error::Error;
pub use game::Game;
pub use rockfall_formats::moves;
pub use rockfall_rules::interpreter::World;
pub use {rockfall_codegen as codegen, rockfall_formats as formats, rockfall_rules as rules};
