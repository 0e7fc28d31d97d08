//! Whole programs on the embedded 6502, from random RAM, with interrupts and RESTORE at random points.

use super::arena::Arena;
use super::session::build;
use crate::stress::whole;
use rockfall::{Bundled, Game};

const STEPS: usize = 100;

/// Gives how often the world's picture was compared.
fn plays_as_the_interpreter_does(game: &Game) -> usize {
    let seen = whole::agrees(&game.program, &build(game), 7, STEPS);
    let seen = seen.unwrap_or_else(|why| panic!("{}: {why}", game.name));
    assert!(seen["RESTORE pressed"] > STEPS, "{seen:?}");
    seen.get("worlds compared").copied().unwrap_or(0)
}

#[test]
fn interrupts_change_nothing_in_the_arena() {
    assert!(plays_as_the_interpreter_does(&Arena { rate: 25, ..Arena::SMALL_TILES }.game()) > STEPS / 2);
}

#[test]
fn interrupts_change_nothing_in_the_bundled_games() {
    for Bundled { name, .. } in Bundled::all() {
        assert!(plays_as_the_interpreter_does(&Game::open(name).unwrap()) > STEPS / 4, "{name}");
    }
}

#[test]
fn the_first_screen_has_random_numbers() {
    let source = "element Space ' '\nkeep n: 0..255\nlevel \"One\" { | | }
        screen Title {\nrow 1 \"{n}\"\ntick { n = random(256) }\n}";
    assert_eq!(plays_as_the_interpreter_does(&Game::from_source(source).unwrap()), 0);
}

#[test]
fn a_stale_tile_is_caught() {
    let source = "element Space ' '\nelement Rock 'o' { tick { down is Space -> move down } }
        level \"One\" {\n|o|\n| |\n}";
    let game = Game::from_source(source).unwrap();
    let mut build = build(&game);
    assert!(whole::agrees(&game.program, &build, 7, 5).is_ok());
    // The main loop no longer asks for changed cells to be drawn: `ora #DRAW_CHANGES` becomes `ora #0`.
    let show = usize::from(build.image.symbol("shell_show").unwrap()) + 2 - build.image.map.main.start;
    let ask = build.image.prg[show..].windows(2).position(|code| code == [0x09, 0x80]).unwrap();
    build.image.prg[show + ask + 1] = 0;
    let error = whole::agrees(&game.program, &build, 7, 5).unwrap_err();
    assert!(error.starts_with("pixel "), "{error}");
}

#[test]
fn a_font_that_fills_only_part_of_a_large_tile_is_copied_alone() {
    let game = Game::from_source("element Space ' '\nlevel \"One\" { | | }").unwrap();
    let image = build(&game).image;
    let [start, end, units] =
        ["art_frames", "art_frame_counts", "ART_UNITS"].map(|it| image.symbol(it).unwrap());
    assert_eq!(end - start, 32 * units);
}
