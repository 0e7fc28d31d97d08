//! A test game that is hard on the display: its tiles are noise, and its map is too.

use rockfall::Game;
use rockfall::emulator::{Cpu, Noise};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug)]
pub struct Arena {
    pub tile_size: usize,
    pub multicolour: bool,
    pub width: usize,
    pub height: usize,
    pub rate: usize,
    /// About how many cycles a tick wastes.
    pub work: usize,
    /// More lines for the `display` block, the first level, and the top level before and after that.
    pub display: &'static str,
    pub level: &'static str,
    pub more: &'static str,
    pub after: &'static str,
}

const STATUS: &str = "status \"Steps {steps:5} {steps:2} ©♥ àb\" light_green";

impl Arena {
    pub const LARGE_TILES: Arena = Arena {
        tile_size: 16,
        multicolour: true,
        width: 40,
        height: 22,
        rate: 8,
        work: 10_000,
        display: STATUS,
        level: "",
        more: "",
        after: "",
    };
    pub const SMALL_TILES: Arena = Arena { tile_size: 8, width: 64, height: 40, ..Arena::LARGE_TILES };

    /// The hero starts near the top left, and changes places with whatever he walks into.
    pub fn game(&self) -> Game {
        let Arena { tile_size, width, height, rate, work, display, level, more, .. } = *self;
        let mode = if self.multicolour { "multicolour" } else { "hires" };
        let waste = waste(work * 1000 / *CYCLES_OF_1000_ROUNDS + 1);
        let mut source = format!(
            "element Hero '@' {{ tick {{ let d = stick, inside(d) -> steps += 1; sound step; swap d }} }}
             var steps: 0..99999 = 95
             {waste}
             sound step {{ pulse 440 to 880 for 100; noise 2000 for 100 }}
             display {{\ntiles {tile_size}\n{mode}\nbackground blue\nborder purple\nshared orange, light_grey
                 follow Hero\nrate {rate}\n{display}\n}}
             {more}\n"
        );
        let mut noise = Noise::new(1);
        let mut pick = |choices: &[u8]| char::from(choices[usize::from(noise.bytes()[0]) % choices.len()]);
        for (at, name) in ["Hero", "A", "B", "C", "D", "E", "F"].into_iter().enumerate() {
            if at > 0 {
                source += &format!("element {name} '{}'\n", name.to_lowercase());
            }
            let own = if self.multicolour { b"1023457"[at] } else { b"10a3d5f"[at] };
            let (colours, across) = if self.multicolour {
                ([b'.', b'8', b'f', own], tile_size / 2)
            } else {
                ([b'.', b'.', own, own], tile_size)
            };
            source += &format!("tile {name} {{\n");
            for _ in 0..tile_size {
                for _ in 0..[2, 3, 1][at.min(2)] {
                    source += &format!("|{}| ", String::from_iter((0..across).map(|_| pick(&colours))));
                }
                source += "\n";
            }
            source += "}\n";
        }
        source += &format!("level \"Größer\" {{\n{level}\n");
        for y in 0..height {
            let cell = |x| if (x, y) == (2, 2) { '@' } else { pick(b"abcdef") };
            source += &format!("|{}|\n", String::from_iter((0..width).map(cell)));
        }
        Game::from_source(&(source + "}\n" + self.after)).unwrap_or_else(|error| panic!("{error}"))
    }
}

/// Rules that only take time.
fn waste(rounds: usize) -> String {
    format!("var waste: 0..255\nbefore tick {{ repeat {rounds} {{ waste += 1; waste -= 1 }} }}")
}

static CYCLES_OF_1000_ROUNDS: LazyLock<usize> = LazyLock::new(|| {
    let source = format!("element A 'a'\nlevel \"One\" {{ size 1, 1 }}\n{}", waste(1000));
    let image = super::session::build(&Game::from_source(&source).unwrap()).image;
    let mut cpu = Cpu::new(&image, 1);
    let cycles = ["sim_init", "level_load", "tick"].map(|label| {
        cpu.enter(image.symbol(label).unwrap(), Some(0), None);
        cpu.finish(|_| ()).unwrap()
    });
    cycles[2] as usize
});
