//! What VICE shows is the native picture, pixel for pixel, in every frame.

use super::arena::Arena;
use super::session::Session;
use crate::vice::Options;
use rockfall::moves::{DOWN, LEFT, RIGHT, UP};

/// Walks a round with corners and a staircase, checking each frame. Gives the view's step in each.
fn tour(arena: Arena, ntsc: bool, legs: &[(u8, usize)]) -> Vec<(usize, usize)> {
    let Some(mut session) = Session::boot(&arena.game(), &Options::ntsc(ntsc)) else { return Vec::new() };
    session.check_at_rest();
    let mut steps = Vec::new();
    for &(input, ticks) in legs {
        session.vice.joystick(input);
        let end = session.inputs.len() + ticks;
        while session.inputs.len() < end {
            let before = session.scroll();
            session.next_frame();
            session.check_frame();
            steps.push((session.scroll().x.abs_diff(before.x), session.scroll().y.abs_diff(before.y)));
        }
    }
    session.check_at_rest();
    steps
}

#[track_caller]
fn scrolls_smoothly(arena: Arena, ntsc: bool) {
    let (across, down) = (208 / arena.tile_size + 2, 96 / arena.tile_size);
    let mut legs = vec![(DOWN, down - 2), (RIGHT, across), (DOWN, 5)];
    legs.extend([(RIGHT, 1), (DOWN, 1)].repeat(3));
    legs.extend([(UP, down), (LEFT, across / 2)]);
    let steps = tour(arena, ntsc, &legs);
    let speeds = Vec::from_iter(steps.iter().map(|(x, y)| *x.max(y)));
    assert!(speeds.iter().all(|speed| *speed <= 5), "{speeds:?}");
    assert!(steps.is_empty() || steps.iter().any(|(x, y)| *x > 0 && *y > 0), "it never went diagonally");
    let stalls = speeds.windows(3).filter(|run| run[0] > 1 && run[1] == 0 && run[2] > 1);
    assert_eq!(stalls.count(), 0, "{speeds:?}");
}

#[test]
fn large_tiles_scroll_on_pal() {
    scrolls_smoothly(Arena::LARGE_TILES, false);
}

#[test]
fn large_tiles_scroll_on_ntsc() {
    scrolls_smoothly(Arena { rate: 14, work: 3_000, ..Arena::LARGE_TILES }, true);
}

#[test]
fn small_tiles_scroll_on_pal() {
    scrolls_smoothly(Arena { multicolour: false, ..Arena::SMALL_TILES }, false);
}

#[test]
fn small_tiles_scroll_on_ntsc() {
    scrolls_smoothly(Arena { rate: 15, work: 3_000, ..Arena::SMALL_TILES }, true);
}

#[test]
fn a_level_that_fits_is_centred_and_still() {
    for (arena, ntsc) in [
        (Arena { width: 7, height: 5, rate: 50, work: 1000, ..Arena::LARGE_TILES }, true),
        (Arena { width: 20, height: 12, multicolour: false, ..Arena::LARGE_TILES }, false),
        (Arena { width: 40, height: 25, display: "", ..Arena::SMALL_TILES }, true),
    ] {
        let steps = tour(arena, ntsc, &[(RIGHT, 4), (DOWN, 2)]);
        assert!(steps.iter().all(|step| *step == (0, 0)));
    }
}

#[test]
fn one_axis_may_scroll_alone() {
    for (arena, way) in [
        (Arena { width: 30, height: 12, ..Arena::LARGE_TILES }, RIGHT),
        (Arena { width: 30, height: 4, display: "", ..Arena::LARGE_TILES }, RIGHT),
        (Arena { width: 50, height: 24, ..Arena::SMALL_TILES }, RIGHT),
        (Arena { width: 6, height: 16, display: "", ..Arena::LARGE_TILES }, DOWN),
    ] {
        let steps = tour(Arena { rate: 16, work: 1_000, ..arena }, true, &[(way, 224 / arena.tile_size)]);
        assert!(steps.is_empty() || steps.iter().any(|step| *step != (0, 0)));
    }
}

#[test]
fn the_view_keeps_to_the_part_of_a_wide_level_that_is_allowed() {
    let level = "view_left = 1\nview_top = 1\nview_width = 24\nview_height = 6";
    tour(Arena { width: 300, height: 14, level, ..Arena::LARGE_TILES }, false, &[(RIGHT, 26), (LEFT, 14)]);
}

#[test]
fn a_screen_shows_text_numbers_names_and_tiles() {
    let more = "keep best: 0..16777215 = 12345678
        screen Title {
            row 0 \"The quick brown fox {best:8} {name}!\" yellow
            row 3 \"jumps over lazy dogs\" white
            row 23 tiles \"@abcdef\"
        }
        screen Plain { row 24 \"{name}\" light_red }
        level \"A rather longer name\" { size 3, 3 }";
    for arena in [Arena::LARGE_TILES, Arena::SMALL_TILES] {
        let Some(mut session) = Session::boot(&Arena { more, ..arena }.game(), &Options::default()) else {
            return;
        };
        session.check_at_rest();
        session.vice.joystick(rockfall::moves::FIRE);
        (0..3).for_each(|_| session.await_tick());
        session.check_at_rest();
    }
}
