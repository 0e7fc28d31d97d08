//! What the editors of tiles and levels ask.

use crate::{Project, words};
use rockfall::rules::Program;
use rockfall::rules::program::Code;
use rockfall_ide::Drawing;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Project {
    /// There is none for a game with errors.
    pub fn art(&self) -> Option<String> {
        let (snapshot, game) = (self.snapshot(), self.snapshot().blueprint()?);
        let drawings = |drawings: Vec<Drawing>| -> Value {
            let drawing = |it: Drawing| json!({ "name": it.name, "frames": it.frames, "place": self.place(&it.place), "fixed": it.fixed });
            drawings.into_iter().map(drawing).collect()
        };
        let letter = |(letter, code): (char, Option<Code>)| {
            let name =
                code.map_or(format!("legend '{letter}'"), |code| game.codes[code.index()].name.clone());
            json!({ "letter": letter, "name": name, "pixels": code.and_then(|code| pixels(game, code)) })
        };
        let look = &game.look;
        let shared = if look.multicolour { &look.shared[..] } else { &[] };
        // Colour RAM has only three bits for the colour of a multicolour character.
        let own = (0..if look.multicolour { 8 } else { 16 })
            .filter(|it| *it != look.background && !shared.contains(it));
        let art = json!({
            "tileSize": look.tile_size,
            "background": look.background,
            "sharedColours": shared,
            "ownColours": own.collect::<Vec<u8>>(),
            "mostFrames": rockfall::rules::limits::FRAMES,
            "tiles": drawings(snapshot.tiles()),
            "maps": drawings(snapshot.maps()),
            "letters": snapshot.map_letters().into_iter().map(letter).collect::<Value>(),
            "empty": game.codes[game.empty.index()].letter,
        });
        Some(art.to_string())
    }

    /// The edit that gives a tile or a map these frames, which are JSON. A tile goes by its name, since
    /// drawing on a copy changes its place in the list.
    pub fn redraw(&self, tile: Option<String>, map: usize, frames: &str) -> Result<Option<String>, String> {
        let frames: Vec<Vec<String>> = serde_json::from_str(frames).map_err(words)?;
        let drawing = match tile {
            Some(name) => self.snapshot().tiles().into_iter().find(|tile| tile.name == name),
            None => self.snapshot().maps().into_iter().nth(map),
        };
        Ok(drawing.and_then(|drawing| drawing.redraw(&frames)).map(|edit| self.edit(edit).to_string()))
    }

    pub fn tile_from(&self, name: &str, file: &str, at: &[usize]) -> Option<String> {
        Some(self.edit(self.snapshot().tile_from(name, file, at)?).to_string())
    }

    pub fn new_level(&self) -> Option<String> {
        Some(self.edit(self.snapshot().new_level()?).to_string())
    }
}

/// The colours of a cell's first frame, if it has a tile.
pub fn pixels(game: &Program, code: Code) -> Option<&Vec<u8>> {
    game.look.tiles[(*game.look.tile_of.get(code.index())?)?].frames.first()
}
