//! Judges every `.bd` and `.gds` file under a folder as caves for `boulders`, and builds a sample of the sets.
//!
//! `cargo run --release --example collection FOLDER [SAMPLE]` builds every `SAMPLE`th set, in order of path.

use rockfall::Game;
use rockfall::rules::import::Verdict;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

#[derive(Default)]
struct Tally {
    caves: usize,
    accepted: usize,
    with_warnings: usize,
    whole_sets: usize,
    built: usize,
    fitted: usize,
    /// How many caves or files each was given for.
    reasons: BTreeMap<String, usize>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().ok_or("usage: collection FOLDER [SAMPLE]")?;
    let sample = arguments.next().map_or(Ok(usize::MAX), |text| text.parse::<usize>())?.max(1);
    let (boulders, files, mut tally) = (Game::open("boulders")?, sets(Path::new(&folder))?, Tally::default());
    for (file, number) in files.iter().zip(1usize..) {
        if let Err(error) = tally.add(boulders.clone(), file, number.is_multiple_of(sample)) {
            println!("{}: {}", file.display(), error.to_string().lines().next().unwrap_or_default());
        }
    }
    for (reason, count) in &tally.reasons {
        println!("{count:6}  {reason}");
    }
    let Tally { caves, accepted, with_warnings, whole_sets, built, fitted, .. } = tally;
    println!("{accepted} of {caves} caves are accepted, {with_warnings} of them with a warning");
    println!("{whole_sets} of {} sets are accepted whole", files.len());
    println!("{fitted} of {built} sets fit one program");
    Ok(())
}

impl Tally {
    fn add(&mut self, mut game: Game, file: &Path, build: bool) -> Result<(), rockfall::Error> {
        self.built += usize::from(build);
        let caves = game.read_caves(file, 1)?;
        let before = self.accepted;
        for cave in caves.all() {
            let is_accepted = cave.verdict() == Verdict::Playable;
            self.caves += 1;
            self.accepted += usize::from(is_accepted);
            if let Some((_, reason)) = cave.reasons().next() {
                self.with_warnings += usize::from(is_accepted);
                *self.reasons.entry(format!("{:?}: {reason}", cave.verdict())).or_default() += 1;
            }
        }
        self.whole_sets += usize::from(self.accepted - before == caves.all().len());
        if build {
            game.set_caves(caves.all(), false)?;
            game.build()?;
            self.fitted += 1;
        }
        Ok(())
    }
}

fn sets(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(sets(&path)?);
        } else if path.extension().is_some_and(|ending| ending == "bd" || ending == "gds") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
