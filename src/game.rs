//! A compiled game: finds its files, checks them, and hands the program to the interpreter or a back end.

use crate::rules::program::{Code, VarId};
use crate::rules::{self, Blueprint, Diagnostic, Files, Program, Sources};
use crate::{Bundled, Error, World, codegen, files};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The file that a game's folder starts from.
const ROOT: &str = "game.rules";

/// A game that has passed the checker.
#[derive(Clone, Debug)]
pub struct Game {
    /// Its folder's name, or its file's without the ending.
    pub name: String,
    pub program: Arc<Program>,
    /// The texts that spans point into, under the paths by which the user reaches them.
    pub sources: Sources,
    /// All that `rockfall check` would warn of without running the game.
    pub warnings: Vec<Diagnostic>,
    /// The files on disk that it was made from.
    pub inputs: Vec<PathBuf>,
}

impl Game {
    /// Compiles a `.rules` file, a folder with a `game.rules`, or else the bundled game of that name.
    ///
    /// ```
    /// let error = rockfall::Game::open("no/such/game").unwrap_err();
    /// assert!(error.to_string().contains("the bundled games are"));
    /// ```
    pub fn open(game: impl AsRef<Path>) -> Result<Game, Error> {
        let path = game.as_ref();
        let root = if path.is_dir() { path.join(ROOT) } else { path.into() };
        if root.exists() {
            return Game::from_disk(&root);
        }
        if let Some(bundled) = path.to_str().and_then(Bundled::named) {
            return Game::from_files(bundled.name, bundled.files);
        }
        let names: Vec<_> = Bundled::all().iter().map(|game| game.name).collect();
        Err(if path.is_dir() {
            Error::message(format!("the folder {} has no {ROOT}", path.display()))
                .hint("name the game's main file instead")
        } else {
            Error::message(format!("there is no file, folder or bundled game `{}`", path.display()))
                .hint(format!("the bundled games are {}", names.join(", ")))
        })
    }

    /// Compiles a game that is one text.
    pub fn from_source(source: &str) -> Result<Game, Error> {
        Game::from_files("game", &[(ROOT, source)])
    }

    /// Compiles files in memory, each a path and its content. One must be `game.rules`.
    pub fn from_files(name: &str, mut files: &[(&str, impl AsRef<[u8]>)]) -> Result<Game, Error> {
        Game::compile(name, &mut files, Path::new(""), ROOT)
    }

    fn from_disk(root: &Path) -> Result<Game, Error> {
        let folder = root.parent().unwrap_or(Path::new(""));
        let file = root.file_name().unwrap_or_default().to_string_lossy();
        let whole = root.canonicalize().unwrap_or_default();
        let name = if file == ROOT { whole.parent().and_then(Path::file_name) } else { root.file_stem() };
        let name = name.map_or("game".into(), |name| name.to_string_lossy());
        let mut disk = Disk { folder, inputs: Vec::new() };
        match Game::compile(&name, &mut disk, folder, &file) {
            Ok(game) => Ok(Game { inputs: disk.inputs, ..game }),
            Err(error) => Err(Error { inputs: disk.inputs, ..error }),
        }
    }

    fn compile(name: &str, files: &mut dyn Files, folder: &Path, root: &str) -> Result<Game, Error> {
        let mut sources = Sources::default();
        let rules::Compiled { program, diagnostics } = rules::compile(files, root, &mut sources);
        sources.rename(|name| folder.join(name).display().to_string());
        let Some(program) = program.map(Arc::new) else { return Err(Error::new(diagnostics, &sources)) };
        let mut game =
            Game { name: name.into(), program, sources, warnings: diagnostics, inputs: Vec::new() };
        game.warnings.extend(game.display_warnings());
        Ok(game)
    }

    /// What a C64 would show otherwise than the author wrote. Its errors wait for a build.
    pub(crate) fn display_warnings(&self) -> Vec<Diagnostic> {
        codegen::shell::check_blueprint(&self.blueprint())
            .into_iter()
            .filter(|found| !found.is_error())
            .collect()
    }

    /// The whole checked game: [`Game::program`] as it now is, and all that a `Program` has no place for.
    pub fn blueprint(&self) -> Blueprint {
        Blueprint::new(self.program.clone(), &self.sources)
    }

    /// The first level, ready for its first tick. [`World::load`] starts any other.
    pub fn start(&self, seed: u32) -> Result<World, Error> {
        self.require_levels()?;
        let mut world = World::of(self.blueprint(), seed);
        world.load(0, 0);
        Ok(world)
    }

    /// Fails if there is nothing to play, or a level is too large for the game's sums. Such a game can still be checked and tested.
    pub fn require_levels(&self) -> Result<(), Error> {
        if self.program.levels.is_empty() {
            return Err(Error::message("the game has no level")
                .hint("add one, such as `level \"One\" { size 20, 12 }`, or give `--levels FILE.bd`"));
        }
        self.blueprint().check_level_sizes().map_err(|error| self.error(vec![error]))
    }

    /// The variable of that name, for [`World::var`].
    pub fn variable(&self, name: &str) -> Option<VarId> {
        self.blueprint().variable(name)
    }

    /// Cells as their letters, with a line end after each row.
    pub fn map(&self, cells: &[Code], width: usize) -> String {
        let letter = |code: &Code| self.program.codes[code.index()].letter;
        cells.chunks(width.max(1)).flat_map(|row| row.iter().map(letter).chain(['\n'])).collect()
    }

    /// The simulation as one freestanding C file.
    pub fn c(&self) -> String {
        codegen::c::generate_blueprint(&self.blueprint())
    }

    /// An error whose spans point into this game.
    pub fn error(&self, diagnostics: Vec<Diagnostic>) -> Error {
        Error::new(diagnostics, &self.sources)
    }
}

/// A game's folder, which notes what is asked of it.
struct Disk<'a> {
    folder: &'a Path,
    inputs: Vec<PathBuf>,
}

impl Files for Disk<'_> {
    fn identity(&mut self, path: &str) -> String {
        self.folder.join(path).canonicalize().map_or(path.into(), |real| real.display().to_string())
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let apart = self.folder.join(crate::formats::text::with_accents_apart(path));
        let path = self.folder.join(path);
        let path = if !path.exists() && apart.exists() { apart } else { path };
        self.inputs.push(path.clone());
        files::read_ordinary(&path)
    }
}
