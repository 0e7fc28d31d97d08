//! Records what VICE's SID plays. It cannot do that in warp, so this takes as long as the sound does.

use crate::support;

pub const RATE: usize = 44_100;
/// More than the ROMs take to come to `RUN`.
const BOOT_CYCLES: usize = 3_000_000;

/// The samples from power-on until a program has run for at least some seconds.
pub fn record(prg: &[u8], seconds: usize, ntsc: bool) -> Option<Vec<i16>> {
    let folder = support::folder(&[]);
    std::fs::write(folder.path().join("game.prg"), prg).unwrap();
    let standard = if ntsc { "-ntsc" } else { "-pal" };
    let options = format!(
        "{standard} +autostart-warp -sidenginemodel 257 -residsamp 1 -sounddev wav -soundarg out.wav \
         -soundrate {RATE} -soundoutput 1 -autostart game.prg"
    );
    super::batch::run(folder.path(), BOOT_CYCLES + seconds * 1_000_000, &options)?;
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
