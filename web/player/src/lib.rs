//! A PAL C64 for a web page: a program and switches in; pictures and sound out.

use rockfall_emulator::{C64, Chips, Controls, Frame, Standard};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Machine(C64);

#[wasm_bindgen]
impl Machine {
    /// The program just after `RUN`.
    #[wasm_bindgen(constructor)]
    pub fn new(prg: &[u8], start: u16, seed: u32) -> Machine {
        let mut c64 = C64::new(prg, start, Standard::Pal, Chips::Reset, seed.into());
        c64.unguard();
        c64.draw_frames(true);
        Machine(c64)
    }

    pub fn width() -> usize {
        Frame::WIDTH
    }

    pub fn frame_ms() -> f64 {
        1000.0 * Standard::Pal.cycles_per_frame() as f64 / Standard::Pal.cycles_per_second() as f64
    }

    /// Plays to the end of a picture with these switches closed. The keys are 0 to 63, eight to a column; the
    /// joystick in port 2 begins at 64, and that in port 1 at 72.
    pub fn run_frame(&mut self, switches: &[u8]) -> Result<(), String> {
        let controls = self.0.controls();
        *controls = Controls::default();
        for switch in switches {
            match (switch / 8, switch % 8) {
                (8, line) => controls.joystick_2 |= 1 << line,
                (9, line) => controls.joystick_1 |= 1 << line,
                key => controls.set_key(key, true),
            }
        }
        self.0.run_frame().map_err(|fault| fault.to_string())
    }

    /// The last picture, as colour numbers.
    pub fn picture(&self) -> Option<Vec<u8>> {
        self.0.frame().map(|frame| frame.pixels().to_vec())
    }

    /// Puts a file on the disk in drive 8.
    pub fn set_file(&mut self, name: String, content: Vec<u8>) {
        self.0.drive().files.insert(name, content);
    }

    pub fn file(&mut self, name: &str) -> Vec<u8> {
        self.0.drive().files.get(name).cloned().unwrap_or_default()
    }

    /// The names of all files, if the disk has changed since the last time.
    pub fn take_change(&mut self) -> Option<Vec<String>> {
        let drive = self.0.drive();
        drive.take_change().then(|| drive.files.keys().cloned().collect())
    }

    /// Has the SID make this many samples a second from now on.
    pub fn listen(&mut self, rate: u32) {
        self.0.listen(rate);
    }

    pub fn take_samples(&mut self) -> Vec<i16> {
        self.0.sid().take_samples()
    }
}
