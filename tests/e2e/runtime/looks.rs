//! The ways of drawing that only some games need, each on the emulated C64 beside the native picture.

use super::arena::Arena;
use super::session::build;
use crate::stress::whole;
use rockfall::Game;

/// Checks the game on PAL and NTSC, and that its build has this switch at this value.
#[track_caller]
fn shows_right(game: &Game, switch: &str, value: u16) {
    let build = build(game);
    assert_eq!(build.image.symbol(switch), Some(value), "{switch}");
    for seed in [1, 2] {
        let seen = whole::agrees(&game.blueprint(), &build, seed, 20).unwrap();
        assert!(seen["worlds compared"] > 10, "{seen:?}");
    }
}

#[test]
fn two_hundred_tiles_share_a_few_characters() {
    let quarter = |n: usize| ["9c..", "1.9.", ".c11", "99c."][n % 4];
    let half = |n: usize| format!("|{0}{1}| |{1}{1}|\n", quarter(n), quarter(n / 4)).repeat(8);
    let tiles = (1..=200).map(|n| format!("tile A({n}) {{\n{}{}}}\n", half(n), half(n / 16)));
    let source = format!(
        "element A(n: 1..200) 'a'\nelement Hero '@' {{ tick {{ inside(right) -> swap right }} }}\n{}
         display {{ follow Hero; rate 12 }}\nlevel \"One\" {{ size 30, 13 }}
         start {{ everywhere {{ here = A(1 + random(200)) }} }}\nstart {{ cell(8, 6) = Hero }}
         screen Title {{\nrow 3 tiles \"a@\"\ntick {{ every 2 -> play }}\n}}",
        String::from_iter(tiles)
    );
    shows_right(&Game::from_source(&source).unwrap(), "ART_SHARED", 1);
}

#[test]
fn a_level_can_disguise_its_cells() {
    let arena =
        Arena { more: "var mask: Any\ntile B | C like mask", level: "mask = F", ..Arena::LARGE_TILES };
    shows_right(&arena.game(), "ART_DISGUISES", 1);
}

#[test]
fn a_game_with_no_room_for_a_shadow_searches_the_screen() {
    shows_right(&Arena { width: 126, height: 128, ..Arena::LARGE_TILES }.game(), "DRAW_MARKS", 0);
}

#[test]
fn a_busy_screen_takes_turns_with_a_hidden_one() {
    // Bursts of change, between quiet ticks, beside cells that never change.
    let source = "element Space ' '\nelement Dust '.'\nelement Wall '#'\ndisplay { tiles 8; hires; rate 50 }
        tile Space {\n|........|\n|........|\n|........|\n|........|\n|........|\n|........|\n|........|\n|........|\n}
        for Space { tick { n < 2, chance 40% -> become Dust } }
        for Dust { tick { n < 2 or chance 1% -> become Space } }
        var n: 0..5\nafter tick { n = (n + 1) mod 6 }
        level \"One\" { size 30, 20 }\nstart { cell(3, 4) = Wall }";
    shows_right(&Game::from_source(source).unwrap(), "DRAW_FLIPS", 1);
}
