//! Caves with known results: those of GDash's engine and cave loader.

use super::cave_files;
use crate::support::{checkout, rockfall, shared};
use rockfall::rules::import;
use rockfall::{Game, moves};
use std::fs::read_to_string;
use std::path::{Path, PathBuf};

/// Plays each cave of a folder by its moves, on the interpreter and the 6502 in lockstep, and gives how many
/// there were. So many share an image, because building takes longer than playing.
fn play_all(folder: &Path, sharing: usize, every_tick: bool) -> usize {
    let (files, game) = (cave_files(folder), Game::open("boulders").unwrap());
    files.chunks(sharing).for_each(|files| play(game.clone(), files, every_tick));
    files.len()
}

fn play(mut game: Game, files: &[PathBuf], every_tick: bool) {
    let levels = files.iter().flat_map(|file| {
        let (levels, diagnostics) = import::playable(game.read_caves(file, 1).unwrap().all(), true);
        assert_eq!(diagnostics, [], "{}", file.display());
        levels
    });
    let levels = levels.collect();
    game.set_levels(levels);
    let build = game.build().unwrap();
    for (level, file) in files.iter().enumerate() {
        let inputs = moves::parse(&read_to_string(file.with_extension("moves")).unwrap()).unwrap();
        let expected = read_to_string(file.with_extension("expected")).unwrap();
        let mut expected = expected.split("tick ").skip(1);
        let mut both = game.lockstep(&build, 1).unwrap();
        both.load(level, 0).unwrap();
        for tick in 0..=inputs.len() {
            if every_tick || tick == inputs.len() {
                let actual = format!("{tick}\n{}", game.map(both.world.cells(), both.world.width()));
                let expected = expected.next().unwrap();
                assert!(actual == expected, "{}: expected tick {expected}found {actual}", file.display());
            }
            if let Some(&input) = inputs.get(tick) {
                both.tick(input).unwrap_or_else(|mismatch| panic!("{}: {mismatch:?}", file.display()));
            }
        }
        assert_eq!(expected.next(), None);
    }
}

#[test]
fn physics_matches_tick_for_tick() {
    assert_eq!(play_all(&checkout("tests/physics"), 70, true), 70);
}

#[test]
fn the_later_rules_match_tick_for_tick() {
    assert_eq!(play_all(&checkout("tests/physics/later"), 9, true), 85);
}

#[test]
fn recorded_games_end_as_they_did() {
    let Some(replays) = shared("conformance/replays") else { return };
    assert_eq!(play_all(&replays, 20, false), 20);
}

/// An image that holds one cave has its variables folded to constants, so it is different code.
#[test]
fn run_prints_the_same_traces() {
    let folder = checkout("tests/physics");
    for file in cave_files(&folder).iter().step_by(7) {
        let [cave, moves] = ["bd", "moves"].map(|ending| file.with_extension(ending).display().to_string());
        for machine in ["native", "6502"] {
            let arguments =
                ["run", "boulders", "--levels", &cave, "--moves", &moves, "--trace", "--on", machine];
            let expected = read_to_string(file.with_extension("expected")).unwrap();
            assert!(rockfall(&folder, &arguments).success() == expected, "{cave} on {machine}");
        }
    }
}

#[test]
fn start_maps_of_real_files_match() {
    let Some(folder) = shared("conformance/caves") else { return };
    assert_eq!(check_start_maps(&folder, "bd"), 423);
}

#[test]
fn start_maps_of_real_gds_files_match() {
    let Some(folder) = shared("collection/gds") else { return };
    assert_eq!(check_start_maps(&folder, "gds"), 140);
}

/// Gives how many there were.
fn check_start_maps(folder: &Path, ending: &str) -> usize {
    let (mut game, mut count) = (Game::open("boulders").unwrap(), 0);
    for file in cave_files(folder) {
        let caves = game.read_caves(file.with_extension(ending), 1).unwrap();
        for block in read_to_string(file.with_extension("expected")).unwrap().split("cave ").skip(1) {
            let (heading, expected) = block.split_once('\n').unwrap();
            let numbers: Vec<usize> =
                heading.split(" level ").map(|number| number.parse().unwrap()).collect();
            let level = caves.all()[numbers[0] - 1].levels[numbers[1] - 1].as_ref();
            let actual = level.map(|level| game.map(&level.cells, level.width));
            assert_eq!(actual.as_deref(), Some(expected), "{} cave {heading}", file.display());
            count += 1;
        }
    }
    count
}
