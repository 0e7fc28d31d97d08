//! Makes life hard for a program on the emulated C64: presses RESTORE, pause and give-up at random points, and
//! notes which zero page the main program and the interrupts use.

use rockfall::emulator::{Noise, Viewer};
use rockfall::formats::controls::Key;
use rockfall_emulator::{C64, Step, Watcher};

pub struct Meddler {
    pub viewer: Viewer,
    pub restores: usize,
    pub pauses: usize,
    /// The zero page that the main program has used, and that interrupts have.
    pub zero_page: [[bool; 256]; 2],
    noise: Noise,
    steps_to_restore: u16,
    /// Pause and give-up, each as its column and row.
    keys: [(u8, u8); 2],
}

impl Meddler {
    pub fn new(viewer: Viewer, seed: u32) -> Meddler {
        let keys =
            ["P", "RUN/STOP"].map(|name| Key::named(name).expect("a C64 has this key").column_and_row());
        let (noise, zero_page) = (Noise::new(!u64::from(seed)), [[false; 256]; 2]);
        Meddler { viewer, restores: 0, pauses: 0, zero_page, noise, steps_to_restore: 0, keys }
    }

    /// Holds the main program up for less than a frame, so that interrupts fall anywhere in what it does next.
    pub fn delay(&mut self, c64: &mut C64) {
        let [low, high, is_wanted, ..] = self.noise.bytes();
        if is_wanted % 2 == 0 {
            c64.hold(u64::from(u16::from_le_bytes([low, high])) % c64.standard().cycles_per_frame());
        }
    }
}

impl Watcher for Meddler {
    fn step(&mut self, c64: &mut C64, step: Step) {
        let used = &mut self.zero_page[usize::from(step.is_in_interrupt)];
        if let Some(address @ 0..256) = step.operand {
            used[usize::from(address)] = true;
        }
        if let Some(pointer) = step.pointer {
            (used[usize::from(pointer)], used[usize::from(pointer.wrapping_add(1))]) = (true, true);
        }
        if self.steps_to_restore == 0 {
            self.steps_to_restore = 1 + 8 * u16::from(self.noise.bytes()[0]);
            self.restores += 1;
            c64.restore();
        }
        self.steps_to_restore -= 1;
    }

    fn frame(&mut self, c64: &mut C64) {
        let pressed = usize::from(self.noise.bytes()[0] % 64);
        self.pauses += usize::from(pressed == 0);
        for (index, &key) in self.keys.iter().enumerate() {
            c64.controls().set_key(key, index == pressed);
        }
        self.viewer.frame(c64);
    }
}
