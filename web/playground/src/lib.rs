//! The library, as the playground's workers call it: files in, JSON and bytes out.
//!
//! `ui/answers.ts` gives the types of the JSON. Offsets count UTF-16 units, as a page's strings do.

#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod drawing;
mod import;
mod language;
mod measure;
mod output;
mod session;

use rockfall::formats::{palette, text};
use rockfall::rules::program::COLOURS;
use rockfall::{Bundled, Game};
use rockfall_ide::{Edit, Place, Snapshot};
use serde_json::{Value, json};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;

const ROOT: &str = "game.rules";

/// A game's files at one moment.
#[wasm_bindgen]
#[derive(Default)]
pub struct Project {
    name: String,
    files: BTreeMap<String, Vec<u8>>,
    snapshot: OnceCell<Snapshot>,
}

#[wasm_bindgen]
impl Project {
    #[wasm_bindgen(constructor)]
    pub fn new(name: String) -> Project {
        Project { name, ..Project::default() }
    }

    pub fn bundled(name: &str) -> Option<Project> {
        let files =
            Bundled::named(name)?.files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec()));
        Some(Project { files: files.collect(), ..Project::new(name.into()) })
    }

    pub fn add(&mut self, path: String, content: Vec<u8>) {
        self.files.insert(path, content);
        self.snapshot.take();
    }

    pub fn paths(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    pub fn content(&self, path: &str) -> Vec<u8> {
        self.files.get(path).cloned().unwrap_or_default()
    }
}

/// What does not depend on any game.
#[wasm_bindgen]
pub fn facts() -> String {
    let game = |game: &Bundled| {
        let root = game.files.iter().find(|(path, _)| *path == ROOT).map_or(&[][..], |(_, bytes)| bytes);
        json!({ "name": game.name, "firstLine": String::from_utf8_lossy(root).lines().next() })
    };
    let games: Value = Bundled::all().iter().map(game).collect();
    json!({ "palette": palette::RGB, "colours": COLOURS, "games": games, "mostBytes": text::MAX_BYTES })
        .to_string()
}

/// A file as the compiler reads it, however it was saved.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Option<String> {
    text::decode(bytes).ok()
}

impl Project {
    fn listed(&self) -> Vec<(&str, &Vec<u8>)> {
        self.files.iter().map(|(path, content)| (path.as_str(), content)).collect()
    }

    fn snapshot(&self) -> &Snapshot {
        self.snapshot.get_or_init(|| Snapshot::new(&mut &self.listed()[..], ROOT))
    }

    fn game(&self) -> Result<Game, String> {
        Game::from_files(&self.name, &self.listed()).map_err(words)
    }

    fn text(&self, path: &str) -> &str {
        self.files.get(path).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or("")
    }

    fn byte_at(&self, path: &str, offset: usize) -> usize {
        let mut units = 0;
        let before = self.text(path).chars().take_while(|letter| {
            units += letter.len_utf16();
            units <= offset
        });
        before.map(char::len_utf8).sum()
    }

    fn place(&self, place: &Place) -> Value {
        let before = |byte| self.text(&place.path).get(..byte).unwrap_or("");
        let [from, to] = [place.bytes.start, place.bytes.end].map(|byte| before(byte).encode_utf16().count());
        json!({ "path": place.path, "from": from, "to": to, "line": before(place.bytes.start).split('\n').count() })
    }

    fn edit(&self, edit: Edit) -> Value {
        json!({ "place": self.place(&edit.place), "text": edit.text })
    }
}

fn words(error: impl ToString) -> String {
    error.to_string()
}
