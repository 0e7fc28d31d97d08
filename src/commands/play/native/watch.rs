//! Tells when any of a game's files has been saved.

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    files: BTreeSet<PathBuf>,
}

impl Watch {
    pub fn new() -> notify::Result<Watch> {
        let (sender, events) = mpsc::channel();
        Ok(Watch { watcher: notify::recommended_watcher(sender)?, events, files: BTreeSet::new() })
    }

    /// The files need not exist. Their folders are watched, since many editors save by replacing a file.
    pub fn add(&mut self, paths: &[PathBuf]) -> notify::Result<()> {
        for path in paths {
            // A symbolic link changes when it is replaced, and when its target is.
            for path in [std::path::absolute(path), path.canonicalize()].iter().flatten() {
                if let Some((folder, entry)) = nearest_entry(path) {
                    self.watcher.watch(&folder, RecursiveMode::NonRecursive)?;
                    self.files.insert(entry);
                }
            }
        }
        Ok(())
    }

    /// Whether one has changed since the last call.
    pub fn changed(&mut self) -> bool {
        let matters = |event: &Event| {
            event.need_rescan()
                || !event.kind.is_access() && event.paths.iter().any(|path| self.files.contains(path))
        };
        self.events.try_iter().flatten().filter(matters).count() > 0
    }
}

/// The last folder on a path that exists, and the entry of it that the path goes through.
fn nearest_entry(path: &Path) -> Option<(PathBuf, PathBuf)> {
    path.ancestors().find_map(|entry| {
        let folder = entry.parent()?.canonicalize().ok().filter(|folder| folder.is_dir())?;
        Some((folder.clone(), folder.join(entry.file_name()?)))
    })
}
