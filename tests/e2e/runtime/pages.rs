//! Pages, pictures and tiles that change, in VICE: every pixel is the native picture's.

use super::arena::Arena;
use super::session::Session;
use crate::screens::{painting, png};
use crate::vice::Options;
use rockfall::Game;
use rockfall::moves::{DOWN, FIRE, RIGHT, UP};

/// Holds the joystick for so many ticks, and then compares at rest, for each leg.
#[track_caller]
fn compare(game: &Game, ntsc: bool, legs: &[(u8, usize)]) {
    let Some(mut session) = Session::boot(game, &Options::ntsc(ntsc)) else { return };
    session.check_at_rest();
    for &(input, ticks) in legs {
        session.vice.joystick(input);
        (0..ticks).for_each(|_| session.await_tick());
        session.check_at_rest();
    }
}

const STATUS: &str = r#"status {
    row 0 from 0 "{tile Hero} {steps:_}{colour yellow} gj" cyan
    row 0 to 39 "{steps * 7:_7}" green
    row 2 "ODD {colour red}ONE{colour 1 + steps mod 7} OUT" if steps mod 2 == 1
    row 2 to 39 "»" purple
}"#;
const FONT: &str = "font \"g»\" {\n|.###| |#   |\n|#..#| |.#  |\n|.###| |..# |\n|...#| |...#|\n|...#| |..# |
    |...#| |.#  |\n|...#| |#   |\n|###.| |    |\n}";

#[test]
fn a_status_area_of_several_rows_stands_over_a_world_that_scrolls() {
    for (arena, ntsc) in [(Arena::LARGE_TILES, true), (Arena::SMALL_TILES, false)] {
        let game = Arena { display: STATUS, more: FONT, rate: 16, work: 1000, ..arena }.game();
        let cells = |pixels: usize| pixels / arena.tile_size;
        compare(&game, ntsc, &[(RIGHT, cells(208) + 1), (DOWN, cells(112)), (DOWN, 1), (RIGHT, 1)]);
    }
}

#[test]
fn a_glyph_that_descends_gives_a_plain_status_line_a_spare_row() {
    let arena = Arena {
        display: "status \"ggg {steps} ggggggggggggggggggggggggggggg\"",
        more: FONT,
        ..Arena::LARGE_TILES
    };
    compare(&Arena { width: 30, height: 8, rate: 16, ..arena }.game(), false, &[(RIGHT, 14)]);
}

/// Screens in a ring, and a world whose tile has a frame in each character set.
const GALLERY: &str = r#"
    element Gem 'g'
    tile Gem from "tiles.png" at 0 frames 4
    display { tiles 8; rate 25; background blue; border purple; status "{who:5}" }
    level "One" { size 5, 5 }
    keep who: initials
    after tick { pressed(fire) -> show Low }
    screen Low {
        picture "wide.png"
        row 17 "{tile Gem} {name} {tile Gem}" cyan
        menu yellow { row 20 "STAY" -> nothing
                      row 22 "GO ON" -> show High }
    }
    screen High { picture "fine.png"; row 6 enter who light_red -> show Whole }
    screen Whole { picture "wide.png"; tick { pressed(fire) -> show Plain } }
    screen Plain { picture "fine.png"; row 20 "{name}" }"#;

#[test]
fn pictures_show_above_their_text_and_give_the_tiles_back() {
    let files = [
        ("game.rules", GALLERY.into()),
        ("wide.png", png(160, 200, |x, y| painting(2 * x, y, true))),
        ("fine.png", png(320, 96, |x, y| painting(x, y, false))),
        ("tiles.png", png(32, 8, |x, y| if (x / 2 + y) % 5 == x / 8 { 7 } else { 6 })),
    ];
    let game = Game::from_files("gallery", &files).unwrap();
    let press = [
        (DOWN, 1),
        (FIRE, 1),
        (UP, 3),
        (FIRE, 1),
        (FIRE, 1),
        (FIRE, 1),
        (FIRE, 1),
        (FIRE, 2),
        (0, 5),
        (FIRE, 2),
    ];
    for ntsc in [false, true] {
        compare(&game, ntsc, &press);
    }
}

#[test]
fn tiles_change_by_a_variable_and_by_their_neighbours() {
    let after = "tile B if steps mod 3 == 1 like C colour red
        tile Hero if steps > 97 like C
        element Pipe 'p'";
    for (arena, ntsc) in [(Arena::LARGE_TILES, false), (Arena::SMALL_TILES, true)] {
        let width = arena.tile_size / 2;
        let row = |y: usize| {
            let picture = |sides: usize| {
                format!("|{}| ", if sides >> (y % 4) & 1 == 1 { "1" } else { "8" }.repeat(width))
            };
            String::from_iter((0..16).map(picture)) + "\n"
        };
        let art = String::from_iter((0..arena.tile_size).map(row));
        let more = format!(
            "tile Pipe joins Pipe | Hero {{\n{art}}}
            start {{ everywhere {{ here is A | D | E | F, chance 70% -> become Pipe }} }}"
        );
        let arena = Arena { more: more.leak(), after, width: 24, height: 14, rate: 16, work: 1000, ..arena };
        compare(&arena.game(), ntsc, &[(RIGHT, 1), (DOWN, 1), (RIGHT, 12)]);
    }
}
