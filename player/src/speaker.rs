//! A game's sound, from its own 6502 code on the emulated SID.
//!
//! The built program is started, and held where it would first call its rules. Its interrupts go on playing
//! whatever it is told to, so the host hears what a C64 plays.

use rockfall_codegen::asm::Image;
use rockfall_emulator::{C64, Chips, Fault, Standard, Stop};
use rockfall_rules::program::SoundId;

pub struct Speaker {
    c64: C64,
    /// The flags that ask for sounds, and the routine that starts those.
    effects: Option<(u16, u16)>,
}

impl Speaker {
    /// It makes `rate` samples a second. There is none for a game without sound.
    pub fn new(image: &Image, rate: u32) -> Result<Option<Speaker>, Fault> {
        let (Some(start), Some(_)) = (image.symbol("start"), image.symbol("sound_update")) else {
            return Ok(None);
        };
        let mut c64 = C64::new(&image.prg, start, Standard::Pal, Chips::Reset, 0);
        c64.unguard();
        ["level_load", "screen_tick"]
            .into_iter()
            .filter_map(|it| image.symbol(it))
            .for_each(|at| c64.stop_at(at));
        while c64.run(&mut ())? == Stop::Frame {}
        c64.hold(u64::MAX);
        c64.run_frame()?;
        c64.listen(rate);
        Ok(Some(Speaker { c64, effects: image.symbol("sound_flags").zip(image.symbol("sound_start")) }))
    }

    /// Starts the sounds that a tick has asked for, as far as their priorities allow.
    pub fn cue(&mut self, sounds: &[SoundId]) {
        let Some((flags, start)) = self.effects else { return };
        for sound in sounds {
            self.c64.poke(flags + sound.0 as u16, &[0]);
            self.c64.call_while_held(start);
        }
    }

    /// The samples of the next PAL frame.
    pub fn frame(&mut self) -> Result<Vec<i16>, Fault> {
        self.c64.run_frame()?;
        Ok(self.c64.sid().take_samples())
    }
}
