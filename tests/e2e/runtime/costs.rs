//! The cycles that docs/runtime.md and the routines' headers give for the display.

use super::arena::Arena;
use super::session::build;
use rockfall::Game;
use rockfall::codegen::asm::Image;
use rockfall::emulator::{Cpu, Noise};

/// A game's first level on the 6502 alone, whose routines can be called one by one.
struct Bench {
    image: Image,
    cpu: Cpu,
}

impl Bench {
    fn new(game: &Game) -> Bench {
        let image = build(game).image;
        let mut cpu = Cpu::new(&image, 1);
        [0..0x100, 0xD000..0xE000].into_iter().for_each(|addresses| cpu.allow(addresses));
        cpu.poke(0, &[0; 256]);
        let mut bench = Bench { image, cpu };
        // The beam has left the picture, so a pass waits for nothing.
        bench.set("draw_busy", &[1]);
        let start =
            ["sound_init", "status_init", "art_init", "sim_init", "level_load", "draw_enter", "view_enter"];
        for label in start.into_iter().chain(["status_print", "tick"]) {
            if bench.image.symbol(label).is_some() {
                bench.call(label, 0);
            }
        }
        bench
    }

    fn at(&self, label: &str) -> u16 {
        self.image.symbol(label).unwrap_or_else(|| panic!("there is no {label}"))
    }

    fn set(&mut self, label: &str, bytes: &[u8]) {
        self.cpu.poke(self.at(label), bytes);
    }

    /// Gives the cycles.
    fn call(&mut self, label: &str, a: u8) -> u64 {
        self.cpu.enter(self.at(label), Some(a), Some(0));
        self.cpu.finish(|_| ()).unwrap()
    }

    /// The digits of the status line.
    fn digits(&self) -> String {
        let glyphs =
            Vec::from_iter((0..10).map(|digit| self.cpu.peek(self.at("text_digit_characters") + digit)));
        let line = (0..40).map(|column| self.cpu.peek(self.at("FRAME_STATUS_MATRIX") + column));
        line.filter_map(|shown| glyphs.iter().position(|glyph| *glyph == shown))
            .map(|it| it.to_string())
            .collect()
    }
}

#[test]
fn a_changed_number_is_printed_right_within_500_cycles() {
    for (most, digits, tiles) in
        [(255, 3, 16), (65_535, 5, 8), (999, 2, 16), (999_999, 6, 16), (16_777_215, 8, 8)]
    {
        let source = format!(
            "element A 'a'\nvar n: 0..{most}\nafter tick {{ n += 1 }}\nlevel \"One\" {{ |a| }}
             display {{ tiles {tiles}; status \"N {{n:{digits}}}\" }}"
        );
        let game = Game::from_source(&source).unwrap();
        let bytes = (u32::ilog2(most) / 8 + 1) as usize;
        let (mut bench, mut noise) = (Bench::new(&game), Noise::new(1));
        let powers = (0..8).flat_map(|power| [10u32.pow(power) - 1, 10u32.pow(power)]);
        let random = (0..3000).map(|_| u32::from_le_bytes(noise.bytes()[..4].try_into().unwrap()));
        for value in powers.chain([most]).chain(random).map(|value| value % (most + 1)) {
            bench.set("var_n", &value.to_le_bytes()[..bytes]);
            let cycles = bench.call("status_show", 0);
            assert_eq!(bench.digits(), format!("{:0digits$}", value % 10u32.pow(digits as u32)));
            assert!(cycles <= 500, "{value} takes {cycles}");
        }
    }
}

#[test]
fn an_unchanged_line_takes_at_most_100_cycles_and_animation_no_copying() {
    for name in ["boulders", "bouldercraft"] {
        let mut bench = Bench::new(&Game::open(name).unwrap());
        bench.set("var_message", &[0]);
        bench.call("status_show", 0);
        let cycles = [bench.call("status_show", 0), bench.call("art_animate", 0)];
        assert!(cycles[0] <= 100 && cycles[1] <= 50, "{name}: {cycles:?}");
    }
}

#[test]
fn drawing_every_cell_costs_what_the_docs_say() {
    for (arena, expected) in [(Arena::LARGE_TILES, 22_500), (Arena::SMALL_TILES, 23_800)] {
        let found = Bench::new(&arena.game()).call("draw_pass", 0xC0);
        assert!(found.abs_diff(expected) <= expected / 10, "{found} for {arena:?}");
    }
}
