//! What users stored with a release still works. `.ci/check-api` guards the Rust interface.

use crate::support::{TempDir, checkout, folder, have, rockfall, run, skip};
use std::fs;

/// Each format version, and the commit that released it.
const RELEASES: [(&str, &str); 1] = [("1", "afb7621")];

/// Bundled games whose old recordings hold a wrong result. In version 1, the bubbles of `sand` drifted right.
const CORRECTED: [(&str, &str); 1] = [("1", "sand")];

/// A release's games and C programs, from git's history.
fn unpack(commit: &str) -> Option<TempDir> {
    let home = folder(&[]);
    let archive = home.path().join("release.tar").display().to_string();
    let arguments = ["archive", "-o", &archive, commit, "games", "examples/c64", "tests/stress/player.c"];
    if !have(&["git", "tar"]) || run("git", checkout(""), &arguments).code != Some(0) {
        skip("git's history");
        return None;
    }
    run("tar", &home, &["xf", "release.tar"]).success();
    Some(home)
}

/// Each game of a release, with what its levels looked like after the recorded moves.
fn recordings(version: &str) -> Vec<(String, Vec<String>)> {
    let mut found = Vec::new();
    for entry in checkout("tests/releases").join(version).read_dir().unwrap() {
        let path = entry.unwrap().path();
        let Some(game) = path.file_name().unwrap().to_str().unwrap().strip_suffix(".expected") else {
            continue;
        };
        let text = fs::read_to_string(&path).unwrap();
        let maps = text.split("level ").skip(1).map(|block| block.split_once('\n').unwrap().1.to_string());
        found.push((game.to_string(), maps.collect()));
    }
    assert!(!found.is_empty());
    found
}

fn replay(home: &TempDir, version: &str, game: &str, level: usize, on: &str) -> String {
    let moves = checkout("tests/releases").join(version).join("play.moves").display().to_string();
    rockfall(home, &["run", game, "--level", &level.to_string(), "--moves", &moves, "--on", on]).success()
}

#[test]
fn the_games_of_each_release_build_pass_their_tests_and_replay() {
    for (version, commit) in RELEASES {
        let Some(home) = unpack(commit) else { return };
        for (game, maps) in recordings(version) {
            let game = format!("games/{game}");
            rockfall(&home, &["build", &game]).success();
            assert!(rockfall(&home, &["test", &game]).success().ends_with(" passed, 0 failed\n"));
            for (map, level) in maps.iter().zip(1..) {
                assert_eq!(replay(&home, version, &game, level, "native"), *map, "{game}, level {level}");
            }
            assert_eq!(replay(&home, version, &game, 1, "6502"), maps[0], "{game} on the 6502");
        }
    }
}

#[test]
fn moves_that_were_recorded_for_a_bundled_game_replay_in_todays() {
    let home = folder(&[]);
    for (version, _) in RELEASES {
        for (game, maps) in recordings(version) {
            for (map, level) in maps.iter().zip(1..) {
                let now = replay(&home, version, &game, level, "native");
                let is_corrected = CORRECTED.contains(&(version, &game)) && now.len() == map.len();
                assert!(now == *map || is_corrected, "{game}, level {level}:\n{now}\nwas\n{map}");
            }
        }
    }
}

#[test]
fn c_that_was_written_against_a_release_still_builds() {
    for (_, commit) in RELEASES {
        let Some(home) = unpack(commit).filter(|_| have(&["cc", "cl65"])) else { return };
        rockfall(&home, &["build", "games/starter", "-o", "game.c"]).success();
        run("cc", &home, &["-Wall", "-Werror", "-I.", "game.c", "tests/stress/player.c"]).success();
        run("cl65", &home, &["-t", "c64", "-I.", "game.c", "examples/c64/main.c"]).success();
    }
}
