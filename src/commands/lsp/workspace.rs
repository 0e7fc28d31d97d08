//! The editor's unsaved texts laid over the disk, and the games that they belong to.

use rockfall::profile::{Cost, Profile};
use rockfall::rules::Files;
use rockfall::{Game, files, formats};
use rockfall_ide::Snapshot;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

/// How long a game is played to measure its rules.
pub const MEASURED_TICKS: u64 = 200;

#[derive(Default)]
pub struct Workspace {
    /// By path.
    unsaved: BTreeMap<String, String>,
    /// By the path of the first file.
    games: BTreeMap<String, Rc<Checked>>,
}

pub struct Checked {
    pub snapshot: Snapshot,
    /// Each text, as the snapshot counts its bytes.
    texts: BTreeMap<String, String>,
    costs: OnceCell<Option<Vec<Cost>>>,
}

impl Workspace {
    /// With no text, the file is the disk's again.
    pub fn set(&mut self, path: String, text: Option<String>) {
        match text {
            Some(text) => self.unsaved.insert(path, text),
            None => self.unsaved.remove(&path),
        };
        self.forget();
    }

    pub fn forget(&mut self) {
        self.games.clear();
    }

    pub fn open_games(&mut self) -> Vec<Rc<Checked>> {
        let paths: Vec<String> = self.unsaved.keys().cloned().collect();
        let mut games: Vec<Rc<Checked>> = Vec::new();
        for path in paths {
            let game = self.game_of(&path);
            if !games.iter().any(|known| Rc::ptr_eq(known, &game)) {
                games.push(game);
            }
        }
        games
    }

    /// The game of the nearest `game.rules` that includes this file, or else of another open file that does, or
    /// else the file's own.
    pub fn game_of(&mut self, path: &str) -> Rc<Checked> {
        let above = path.rmatch_indices('/').map(|(at, _)| format!("{}/game.rules", &path[..at]));
        let above = above.filter(|root| self.unsaved.contains_key(root) || Path::new(root).is_file());
        let roots: Vec<String> =
            above.chain(self.unsaved.keys().filter(|other| *other != path).cloned()).collect();
        let including = roots.iter().map(|root| self.check(root)).find(|game| game.texts.contains_key(path));
        including.unwrap_or_else(|| self.check(path))
    }

    fn check(&mut self, root: &str) -> Rc<Checked> {
        let check = || {
            let mut overlay = Overlay { unsaved: &self.unsaved, texts: BTreeMap::new() };
            let snapshot = Snapshot::new(&mut overlay, root);
            Rc::new(Checked { snapshot, texts: overlay.texts, costs: OnceCell::new() })
        };
        self.games.entry(root.into()).or_insert_with(check).clone()
    }
}

impl Checked {
    pub fn text(&self, path: &str) -> &str {
        self.texts.get(path).map_or("", String::as_str)
    }

    /// What each rule costs, if the game can be built and played.
    pub fn costs(&self) -> Option<&[Cost]> {
        self.costs.get_or_init(|| self.measure()).as_deref()
    }

    fn measure(&self) -> Option<Vec<Cost>> {
        let (program, sources) =
            (self.snapshot.blueprint()?.program().clone(), self.snapshot.sources().clone());
        let game = Game { name: String::new(), program, sources, warnings: Vec::new(), inputs: Vec::new() };
        let build = game.build().ok()?;
        // The 6502 goes first, since it gives up on a tick that never ends.
        let mut machine = game.machine(&build, 1).ok()?;
        machine.load(0, 0).ok()?;
        let mut profile = Profile::new(game.start(1).ok()?, machine, &build);
        (0..MEASURED_TICKS).try_for_each(|_| profile.tick(0)).ok()?;
        Some(profile.rules)
    }
}

struct Overlay<'a> {
    unsaved: &'a BTreeMap<String, String>,
    texts: BTreeMap<String, String>,
}

impl Files for Overlay<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let text = match self.unsaved.get(path) {
            Some(text) => text.clone(),
            None => {
                let bytes = files::read_ordinary(Path::new(path))?;
                // A picture or another binary file has no places to point at.
                let Ok(text) = formats::text::decode(&bytes) else { return Ok(bytes) };
                String::from_utf8(bytes).map_or(text, |saved| saved.trim_start_matches('\u{FEFF}').into())
            }
        };
        self.texts.insert(path.into(), text.clone());
        Ok(text.into_bytes())
    }

    fn identity(&mut self, path: &str) -> String {
        Path::new(path).canonicalize().map_or(path.into(), |real| real.display().to_string())
    }
}
