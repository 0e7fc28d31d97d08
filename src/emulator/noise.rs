//! Repeatable random numbers, for dirty RAM and random play. They have nothing to do with a game's own.

use crate::moves::{DOWN, FIRE, LEFT, QUIT, RIGHT, UP};

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Noise(rockfall_emulator::Noise);

impl Noise {
    pub fn new(seed: u64) -> Noise {
        Noise(rockfall_emulator::Noise::new(seed))
    }

    pub fn bytes(&mut self) -> [u8; 8] {
        self.0.bytes()
    }
}

/// Endless input as a restless player gives it: mostly straight runs, with some rests, diagonals and fire.
pub fn random_moves(seed: u32) -> impl Iterator<Item = u8> {
    const STRAIGHT: [u8; 4] = [LEFT, UP, RIGHT, DOWN];
    let mut noise = Noise::new(seed.into());
    let runs = std::iter::repeat_with(move || {
        let [kind, turn, fire, length, quit, ..] = noise.bytes().map(usize::from);
        let stick = match kind % 8 {
            0 => 0,
            1 => STRAIGHT[turn % 4] | STRAIGHT[(turn + 1) % 4],
            _ => STRAIGHT[turn % 4],
        };
        let buttons = if fire % 5 == 0 { FIRE } else { 0 } | if quit == 0 { QUIT } else { 0 };
        std::iter::repeat_n(stick | buttons, 1 + length % 6)
    });
    runs.flatten()
}
