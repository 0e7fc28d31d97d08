//! What a built game gives the SID, frame by frame, on the emulated C64 with all its guards.

use rockfall::Game;
use rockfall_emulator::{Chips, Standard};

pub type Registers = [u8; 25];

pub struct Trace {
    standard: Standard,
    pub frames: Vec<Registers>,
}

/// A voice in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub ms: f64,
    pub hz: f64,
    pub width: u16,
    pub control: u8,
    pub envelope: [u8; 2],
}

impl Trace {
    pub fn of(game: &Game, standard: Standard, seconds: u64) -> Trace {
        let build = game.build().unwrap_or_else(|error| panic!("{error}"));
        let mut console = game.console(&build, standard, Chips::Reset, 1).unwrap();
        let frames = (0..seconds * standard.cycles_per_second() / standard.cycles_per_frame()).map(|_| {
            console.c64().run_frame().unwrap();
            std::array::from_fn(|register| console.c64().sid().written(register))
        });
        Trace { standard, frames: frames.collect() }
    }

    /// One of the voices, from 1.
    pub fn voice(&self, number: usize) -> Vec<Voice> {
        let clock = self.standard.cycles_per_second() as f64;
        let voices = self.frames.iter().zip(0..).map(|(registers, frame)| {
            let own = &registers[7 * (number - 1)..];
            Voice {
                ms: (frame * self.standard.cycles_per_frame()) as f64 * 1000.0 / clock,
                hz: f64::from(u16::from_le_bytes([own[0], own[1]])) * clock / f64::from(1 << 24),
                width: u16::from_le_bytes([own[2], own[3]]),
                control: own[4],
                envelope: [own[5], own[6]],
            }
        });
        voices.collect()
    }

    /// The frames in which a voice's gate has opened.
    pub fn strikes(&self, number: usize) -> Vec<Voice> {
        let voice = self.voice(number);
        voice
            .windows(2)
            .filter(|pair| pair[1].control & !pair[0].control & 1 != 0)
            .map(|pair| pair[1])
            .collect()
    }

    /// A voice from its first strike on.
    pub fn sounding(&self, number: usize) -> Vec<Voice> {
        self.voice(number).into_iter().skip_while(|voice| voice.control & 1 == 0).collect()
    }

    /// Checks a voice's first strikes: each one's time after the first, and its pitch.
    #[track_caller]
    pub fn assert_strikes(&self, number: usize, expected: &[(u32, f64)]) {
        let strikes = self.strikes(number);
        let found = Vec::from_iter(strikes.iter().map(|it| (it.ms - strikes[0].ms, it.hz)));
        let is_near = |((ms, hz), (due, wanted)): (&(f64, f64), &(u32, f64))| {
            // Beats come 0.25% early on PAL.
            (ms - f64::from(*due)).abs() < 21.0 + ms * 0.003 && (hz / wanted - 1.0).abs() < 0.004
        };
        let holds = found.len() >= expected.len() && found.iter().zip(expected).all(is_near);
        assert!(holds, "on {:?}: {found:.1?}", self.standard);
    }
}

/// A game of ten ticks a second, which counts them in `n`.
pub fn source(more: &str) -> String {
    let game = "element Space ' '\nlevel \"One\" { | | }\ndisplay { rate 10 }\nkeep n: 0..9999\nbefore tick { n += 1 }";
    format!("{game}\n{more}")
}

pub fn game(more: &str) -> Game {
    Game::from_source(&source(more)).unwrap_or_else(|error| panic!("{error}"))
}
