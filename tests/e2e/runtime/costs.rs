//! The cycles that docs/runtime.md gives for the display. They move a little with where pages begin.

use super::arena::Arena;
use super::session::build;
use rockfall::emulator::Cpu;

/// Cycles for a tick, a pass that draws all, one that finds no change, the status line, and animation.
fn costs(arena: Arena) -> [u64; 5] {
    let image = build(&arena.game()).image;
    let at = |label: &str| image.symbol(label).unwrap();
    let mut cpu = Cpu::new(&image, 1);
    cpu.allow(0xD7FF..0xDC00);
    cpu.poke(2, &[0; 254]);
    // The beam has left the picture, so a pass waits for nothing.
    cpu.poke(at("draw_busy"), &[1]);
    let mut call = |label: &str, a: u8| {
        cpu.enter(at(label), Some(a), Some(0));
        cpu.finish(|_| ()).unwrap()
    };
    for label in ["art_init", "sim_init", "level_load", "view_enter", "tick"] {
        call(label, 0);
    }
    let calls = [("tick", 0), ("draw_pass", 0xC0), ("draw_pass", 0x80), ("text_print", 0), ("art_step", 0)];
    calls.map(|(label, a)| call(label, a))
}

#[test]
fn the_display_costs_what_the_docs_say() {
    for (arena, expected) in [
        (Arena::LARGE_TILES, [10_000, 22_500, 8_200, 6_900, 1_350]),
        (Arena::SMALL_TILES, [10_000, 23_800, 15_000, 6_900, 550]),
    ] {
        let found = costs(arena);
        println!("{arena:?}: {found:?}");
        assert!(found[0].abs_diff(expected[0]) < 2_000, "the arena's tick is off: {found:?}");
        assert!((1..5).all(|at| found[at].abs_diff(expected[at]) <= expected[at] / 10), "{found:?}");
    }
}
