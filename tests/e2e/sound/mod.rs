//! Sound on the host, held to VICE's recordings.

mod chip;
mod ear;
mod files;
mod music;

use crate::emulator::assemble;
use crate::support::{TempDir, folder, rockfall};
use crate::vice::record::{self, RATE};
use ear::Heard;
use rockfall_emulator::{C64, Chips, Standard};
use std::fs;

/// Frames to wait, a register of the SID, and its value.
const SCORE: &[(u8, u8, u8)] = &[
    (0, 0x18, 0x0F),
    // A square wave of 440 Hz at full level, for 200 ms.
    (20, 0x01, 0x1D),
    (0, 0x00, 0x45),
    (0, 0x03, 0x08),
    (0, 0x06, 0xF0),
    (0, 0x04, 0x41),
    (10, 0x04, 0x40),
    // A saw of 880 Hz that takes 250 ms to rise, falls to a half, and is released.
    (0, 0x08, 0x3A),
    (0, 0x07, 0x8A),
    (0, 0x0C, 0x98),
    (0, 0x0D, 0x89),
    (5, 0x0B, 0x21),
    (30, 0x0B, 0x20),
    // A triangle of 1,320 Hz that dies away.
    (0, 0x0F, 0x57),
    (0, 0x0E, 0xCE),
    (0, 0x13, 0x09),
    (25, 0x12, 0x11),
    // Noise.
    (20, 0x04, 0x81),
    (10, 0x04, 0x80),
];

#[test]
fn the_voices_have_the_pitch_timing_and_envelopes_of_vice() {
    let lines = SCORE.iter().map(|(wait, register, value)| {
        format!("ldx #{wait}\njsr wait\nlda #{value}\nsta $d400 + {register}\n")
    });
    let wait = "wait: dex\nbmi :+++\n: bit $d011\nbmi :-\n: bit $d011\nbpl :-\nbmi wait\n: rts";
    let image = assemble(&format!("start: sei\n{}: jmp :-\n{wait}", String::from_iter(lines)));
    let mut c64 = C64::new(&image.prg, image.symbol("start").unwrap(), Standard::Pal, Chips::Reset, 1);
    c64.listen(RATE as u32);
    (0..150).for_each(|_| c64.run_frame().unwrap());
    let ours = Heard::new(&c64.sid().take_samples());
    let Some(theirs) = record::record(&image.prg, 3, false) else { return };
    let theirs = Heard::new(&theirs);
    for heard in [&ours, &theirs] {
        [(20, 440.0), (600, 880.0), (1420, 1320.0)]
            .into_iter()
            .for_each(|(at, hz)| heard.assert_pitch(at, 150, hz));
    }
    ours.assert_follows(&theirs, 1780, 0.05);
    assert!((ours.loudness(1820, 160) / theirs.loudness(1820, 160) - 1.0).abs() < 0.1, "the noise");
}

const CHIMES: &str = "element Space ' '\nvar n: 0..99\nlevel \"One\" { | | }\ndisplay { rate 10 }
    sound low { pulse 330 for 200; rest for 100; saw 660 for 200 }
    sound sweep priority 2 { triangle 500 to 1500 for 300 }
    after tick { n += 1 }\nafter tick { n == 3 -> sound low }\nafter tick { n == 10 -> sound sweep }";

fn wav(folder: &TempDir, arguments: &str) -> Vec<i16> {
    rockfall(folder, &Vec::from_iter(format!("run . --wav out.wav {arguments}").split(' '))).success();
    record::samples(&fs::read(folder.path().join("out.wav")).unwrap())
}

fn in_vice(folder: &TempDir, seconds: usize, ntsc: bool) -> Option<Heard> {
    rockfall(folder, &["build", ".", "-o", "game.prg"]).success();
    Some(Heard::new(&record::record(&fs::read(folder.path().join("game.prg")).unwrap(), seconds, ntsc)?))
}

#[test]
fn a_run_sounds_as_the_built_game_does_in_vice() {
    let folder = folder(&[("game.rules", CHIMES)]);
    let samples = wav(&folder, "--ticks 15");
    assert_eq!(samples.len() * 100 / RATE, 249, "125 frames");
    let ours = Heard::new(&samples);
    ours.assert_pitch(20, 150, 330.0);
    ours.assert_pitch(320, 150, 660.0);
    let Some(theirs) = in_vice(&folder, 3, false) else { return };
    ours.assert_follows(&theirs, 1200, 0.08);
    theirs.assert_pitch(810, 80, ours.pitch(810, 80));
}

#[test]
fn a_game_without_sound_gives_silence_and_a_long_run_is_refused() {
    let folder = folder(&[("game.rules", "element Space ' '\nlevel \"One\" { | | }\ndisplay { rate 1 }")]);
    let samples = wav(&folder, "--ticks 2");
    assert!(samples.len() * 100 / RATE == 299 && samples.iter().all(|&sample| sample == 0));
    let refusal = rockfall(&folder, &["run", ".", "--wav", "long.wav", "--ticks", "4000"]).failure();
    assert!(refusal.contains("an hour of sound") && refusal.contains("--ticks 3600"), "{refusal}");
}
