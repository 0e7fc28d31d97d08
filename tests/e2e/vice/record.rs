//! Records what VICE's SID plays. It cannot do that in warp, so this takes as long as the sound does.

use crate::support;
use std::process::{Command, Stdio};

pub const RATE: usize = 44_100;
/// More than the ROMs take to come to `RUN`.
const BOOT_CYCLES: usize = 3_000_000;

/// The samples from power-on until a program has run for at least some seconds.
pub fn record(prg: &[u8], seconds: usize, ntsc: bool) -> Option<Vec<i16>> {
    let roms = support::have(&["x64sc"]).then(super::roms)??;
    let folder = support::folder(&[]);
    std::fs::write(folder.path().join("game.prg"), prg).unwrap();
    let mut command = Command::new("x64sc");
    command.current_dir(&folder).env("HOME", folder.path()).args(["-console", "-default"]);
    command.arg(if ntsc { "-ntsc" } else { "-pal" });
    for rom in ["kernal", "basic", "chargen"] {
        command.arg(format!("-{rom}")).arg(roms.join(rom));
    }
    let options = format!(
        "-drive8type 0 -autostartprgmode 1 +autostart-warp +autostart-delay-random -sidenginemodel 257 -residsamp 1 \
         -sounddev wav -soundarg out.wav -soundrate {RATE} -soundoutput 1 -limitcycles {} -autostart game.prg",
        BOOT_CYCLES + seconds * 1_000_000
    );
    // At its limit of cycles, VICE always says that it has failed.
    command.args(options.split_whitespace()).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    Some(samples(&std::fs::read(folder.path().join("out.wav")).unwrap()))
}

/// Those of a mono WAV file with the plain header of 44 bytes, whose lengths VICE may have left unset.
pub fn samples(wav: &[u8]) -> Vec<i16> {
    assert_eq!(
        (&wav[..4], &wav[22..28], &wav[34..40]),
        (&b"RIFF"[..], &[1, 0, 0x44, 0xAC, 0, 0][..], &b"\x10\0data"[..])
    );
    wav[44..].as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
}
