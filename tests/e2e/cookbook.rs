//! The recipes in docs/cookbook. Their own tests run with the other snippets of the docs.

use crate::support::{checkout, rockfall};
use std::fs;
use std::path::PathBuf;

/// Of a game with its level, before its tests.
const MOST_LINES: usize = 30;

fn recipes() -> Vec<PathBuf> {
    checkout("docs/cookbook").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_page_shows_each_file_and_no_other_game() {
    let page = fs::read_to_string(checkout("docs/cookbook.md")).unwrap();
    for path in recipes() {
        let text = fs::read_to_string(&path).unwrap();
        assert!(page.contains(&format!("```rules\n{text}```\n")), "the page differs from {}", path.display());
        let (game, _tests) = text.split_once("\ntest \"").expect("a recipe has a test");
        assert!(game.lines().count() <= MOST_LINES, "{} is too long", path.display());
    }
    assert_eq!(page.matches("```rules").count(), recipes().len());
}

#[test]
fn each_plays_alike_on_the_6502() {
    for path in recipes() {
        rockfall(".", &["verify", path.to_str().unwrap(), "--whole", "--ticks", "60"]).success();
    }
}
