//! A game's sound, from its own 6502 code on the emulated SID.
//!
//! The built program is started, and held where it would first call its rules. Its interrupts go on playing
//! whatever it is told to, so the host hears what a C64 plays.

use rockfall_codegen::asm::Image;
use rockfall_emulator::{C64, Chips, Fault, Standard, Stop};
use rockfall_rules::blueprint::MusicCue;
use rockfall_rules::interpreter::Playthrough;
use rockfall_rules::program::SoundId;
use std::collections::BTreeSet;

/// What some ticks have asked to be heard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cues {
    sounds: BTreeSet<SoundId>,
    music: MusicCue,
}

impl Cues {
    /// Adds what the last tick, and the loads after it, have asked for.
    pub fn hear(&mut self, game: &Playthrough) {
        let was_asked = self.music.again;
        self.sounds.extend(game.sounds());
        self.music = game.world().blueprint().additions().music.cue(game.world());
        self.music.again |= was_asked;
    }

    /// Takes the tune that a game wants now, however it came to that.
    pub(crate) fn follow(&mut self, game: &Playthrough) {
        self.music.tune = game.world().blueprint().additions().music.cue(game.world()).tune;
    }

    pub fn sounds(&self) -> impl Iterator<Item = SoundId> {
        self.sounds.iter().copied()
    }
}

pub struct Speaker {
    c64: C64,
    /// The routine that starts whatever has been asked for.
    follow: u16,
    /// Where to ask: a flag for each sound, the tune, and whether that is to start anew.
    flags: Option<u16>,
    tune: Option<u16>,
    again: Option<u16>,
}

impl Speaker {
    /// It makes `rate` samples a second. There is none for a game without sound.
    pub fn new(image: &Image, rate: u32) -> Result<Option<Speaker>, Fault> {
        let follow = image.symbol("music_follow").or(image.symbol("sound_start"));
        let (Some(start), Some(follow)) = (image.symbol("start"), follow) else {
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
        let flags = image.symbol("sound_flags");
        Ok(Some(Speaker {
            c64,
            follow,
            flags,
            tune: image.symbol("MUSIC_WANTED"),
            again: image.symbol("MUSIC_ASKED"),
        }))
    }

    /// Starts the music and the sounds that have been asked for, as far as their priorities allow.
    pub fn cue(&mut self, cues: &Cues) {
        let tune = cues.music.tune.map_or(0, |tune| tune as u8 + 1);
        let sounds = cues.sounds().map(|sound| (self.flags.map(|flags| flags + sound.0 as u16), 0));
        let pokes =
            Vec::from_iter(sounds.chain([(self.tune, tune), (self.again.filter(|_| cues.music.again), 1)]));
        for (address, value) in pokes {
            address.into_iter().for_each(|address| self.c64.poke(address, &[value]));
        }
        self.c64.call_while_held(self.follow);
    }

    /// The samples of the next PAL frame.
    pub fn frame(&mut self) -> Result<Vec<i16>, Fault> {
        self.c64.run_frame()?;
        self.again.into_iter().for_each(|again| self.c64.poke(again, &[0]));
        Ok(self.c64.sid().take_samples())
    }
}
