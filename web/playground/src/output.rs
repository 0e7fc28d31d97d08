//! The files that can be downloaded.

use crate::{Project, words};
use rockfall::{codegen, formats, page};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct Output {
    pub bytes: Vec<u8>,
    /// How many levels it holds, and how many the game has.
    pub held: usize,
    pub levels: usize,
}

#[wasm_bindgen]
impl Project {
    /// What `rockfall build` writes to a file of this ending, with as many levels as fit from index `first` on.
    pub fn output(&self, ending: &str, first: usize) -> Result<Output, String> {
        let mut game = self.game()?;
        let levels = game.program.levels.len();
        let build = match game.build() {
            Ok(build) if first == 0 => build,
            whole => {
                let count = game.levels_that_fit(first, None);
                if count == 0 {
                    return Err(whole.map_or_else(words, |_| format!("there is no level {}", first + 1)));
                }
                game.set_levels(game.program.levels[first..][..count].to_vec());
                game.build().map_err(words)?
            }
        };
        let bytes = match ending {
            "prg" => build.image.prg,
            "crunched.prg" => codegen::crunch(&build.image, |_| {}),
            "d64" => formats::d64::write(&game.name, &build.image.prg)?,
            "crt" => codegen::cartridge(&build.image, &game.name).map_err(words)?,
            "html" => page::html(&game, &build).into_bytes(),
            _ => return Err(format!("there is no format .{ending}")),
        };
        Ok(Output { bytes, held: game.program.levels.len(), levels })
    }
}
