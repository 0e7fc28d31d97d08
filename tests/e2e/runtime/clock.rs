//! Ticks come at the declared rate, on PAL and NTSC, while the view scrolls.

use super::arena::Arena;
use super::session::Session;
use crate::vice::{Options, Vice};
use rockfall::moves::RIGHT;

/// Ticks a second over the next ticks, while the hero walks right.
fn rate(vice: &mut Vice, ticks: usize) -> f64 {
    let start = vice.seconds();
    (0..ticks).for_each(|_| vice.run_to("tick"));
    ticks as f64 / (vice.seconds() - start)
}

const PAL: bool = false;
const NTSC: bool = true;

fn holds_its_rate(arena: Arena, ticks: usize, machines: &[bool]) {
    for &ntsc in machines {
        let Some(Session { mut vice, .. }) = Session::boot(&arena.game(), &Options::ntsc(ntsc)) else {
            return;
        };
        vice.joystick(RIGHT);
        rate(&mut vice, arena.rate.min(15) * 3 / 2);
        let found = rate(&mut vice, ticks);
        assert!((found / arena.rate as f64 - 1.0).abs() < 0.02, "{found} ticks a second, NTSC {ntsc}");
    }
}

#[test]
fn heavy_ticks_keep_their_rate_while_scrolling() {
    holds_its_rate(Arena { width: 70, work: 30_000, ..Arena::LARGE_TILES }, 32, &[PAL, NTSC]);
}

#[test]
fn fast_ticks_keep_their_rate_while_scrolling() {
    holds_its_rate(Arena { width: 90, height: 30, rate: 15, work: 5_000, ..Arena::SMALL_TILES }, 45, &[NTSC]);
}

#[test]
fn a_small_game_ticks_fifty_times_a_second() {
    holds_its_rate(
        Arena { width: 12, height: 8, rate: 50, work: 3_000, ..Arena::SMALL_TILES },
        100,
        &[PAL, NTSC],
    );
}

#[test]
fn a_slow_game_ticks_twice_a_second() {
    holds_its_rate(Arena { width: 12, height: 8, rate: 2, ..Arena::LARGE_TILES }, 4, &[NTSC]);
}
