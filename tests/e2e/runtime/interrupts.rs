//! Whole programs on the embedded 6502, from random RAM, with interrupts and RESTORE at random points.

use super::arena::Arena;
use super::session::build;
use crate::stress::whole;
use rockfall::{Bundled, Game};

const STEPS: usize = 100;

/// Gives how often the world's picture was compared.
fn plays_as_the_interpreter_does(game: &Game, seed: u32) -> usize {
    let seen = whole::agrees(&game.blueprint(), &build(game), seed, STEPS);
    let seen = seen.unwrap_or_else(|why| panic!("{}: {why}", game.name));
    assert!(seen["RESTORE pressed"] > STEPS, "{seen:?}");
    seen.get("worlds compared").copied().unwrap_or(0)
}

#[test]
fn interrupts_change_nothing_in_the_arena() {
    assert!(plays_as_the_interpreter_does(&Arena { rate: 25, ..Arena::SMALL_TILES }.game(), 7) > STEPS / 2);
}

#[test]
fn interrupts_change_nothing_in_the_bundled_games() {
    for Bundled { name, .. } in Bundled::all() {
        // Random moves may stay among the screens of a game with a menu.
        let game = Game::open(name).unwrap();
        assert!((7..15).any(|seed| plays_as_the_interpreter_does(&game, seed) > STEPS / 10), "{name}");
    }
}

#[test]
fn the_first_screen_has_random_numbers() {
    let source = "element Space ' '\nkeep n: 0..255\nlevel \"One\" { | | }
        screen Title {\nrow 1 \"{n}\"\ntick { n = random(256) }\n}";
    assert_eq!(plays_as_the_interpreter_does(&Game::from_source(source).unwrap(), 7), 0);
}

const ROCK: &str = "element Space ' '\nelement Rock 'o' { tick { down is Space -> move down } }
    level \"One\" {\n|o|\n| |\n}\n";

/// Plays one game natively and another on the C64, and gives the difference.
fn difference(native: &str, built: &str) -> String {
    let [native, built] = [native, built].map(|source| Game::from_source(source).unwrap());
    assert!(whole::agrees(&built.blueprint(), &build(&built), 7, 9).is_ok());
    whole::agrees(&native.blueprint(), &build(&built), 7, 9).unwrap_err()
}

#[test]
fn a_wrong_pixel_is_caught() {
    let tile = |row: &str| {
        format!("{ROCK}display {{ tiles 8; hires }}\ntile Rock {{\n{}|{row}|\n}}", "|11111111|\n".repeat(7))
    };
    let why = difference(&tile("1......1"), &tile("1......."));
    assert!(why.starts_with("pixel ") && why.contains("1 differ in all"), "{why}");
}

#[test]
fn a_wrong_screen_is_caught() {
    let why = difference(&format!("{ROCK}screen Title {{\nrow 1 \"A\"\n}}"), ROCK);
    assert!(why.starts_with("the interpreter shows the screen `Title`, but the C64 starts a level"), "{why}");
}

#[test]
fn a_font_that_fills_only_part_of_a_large_tile_is_copied_alone() {
    let game = Game::from_source("element Space ' '\nlevel \"One\" { | | }").unwrap();
    let image = build(&game).image;
    let [start, end, units] =
        ["art_frames", "art_frame_counts", "ART_UNITS"].map(|it| image.symbol(it).unwrap());
    assert_eq!(end - start, 32 * units);
}
