//! Repeatable random numbers, for dirty RAM and random play. They have nothing to do with a game's own.

use crate::moves::{DOWN, FIRE, LEFT, QUIT, RIGHT, UP};
use rockfall_formats::controls::Input;
use rockfall_rules::blueprint::{Control, Controls};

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

/// [`random_moves`], with the second joystick and the keys too, if the game reads them.
pub fn random_inputs(controls: &Controls, seed: u32) -> impl Iterator<Item = Input> + use<> {
    let key = |(control, _)| if let Control::Key(key) = control { Some(key) } else { None };
    let keys: Vec<Input> = controls.iter().filter_map(key).map(Input::from).collect();
    let mut noise = Noise::new(u64::from(seed) << 32);
    let presses = std::iter::repeat_with(move || {
        let [which, length, ..] = noise.bytes().map(usize::from);
        // Three times in four it is none.
        let key = keys.get(which % (4 * keys.len()).max(1)).copied().unwrap_or_default();
        std::iter::repeat_n(key, 1 + length % 3)
    });
    let used = if controls.has_second_stick() { LEFT | UP | RIGHT | DOWN | FIRE } else { 0 };
    let second = random_moves(!seed).map(move |bits| Input::of_stick(1, bits & used));
    let all = random_moves(seed).zip(second).zip(presses.flatten());
    all.map(|((first, second), key)| Input::from(first) | second | key)
}
