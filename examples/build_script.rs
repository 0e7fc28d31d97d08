//! Builds a `.prg` from another crate's `build.rs`: add `rockfall` to that crate's `[build-dependencies]`, make
//! this its `build.rs`, and get the program with `include_bytes!(concat!(env!("OUT_DIR"), "/game.prg"))`.
//!
//! To try it here: `OUT_DIR=. cargo run --example build_script`

use std::path::PathBuf;

/// A `.rules` file, a game's folder, or a bundled game's name.
const GAME: &str = "bouldercraft";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = rockfall::Game::open(GAME)?;
    for input in &game.inputs {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    let output = PathBuf::from(std::env::var("OUT_DIR")?).join("game.prg");
    Ok(std::fs::write(output, game.build()?.image.prg)?)
}
