//! The game `boulders` and the BDCFF caves that it loads.

mod conformance;
mod game;
mod gds;
mod import;
mod sets;

use std::path::{Path, PathBuf};

/// The `.bd` files of a folder, in order of name.
fn cave_files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|ending| ending == "bd"));
    files.sort();
    files
}
