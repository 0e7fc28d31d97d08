//! PSID files, as GoatTracker and SID-Wizard export them: a tune's 6502 code and data, and how to call them.

/// A tune that is started by one call, and played by another in each frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tune {
    pub load: u16,
    pub bytes: Vec<u8>,
    pub init: u16,
    pub play: u16,
    /// What `init` takes in the accumulator: the song, from 0.
    pub song: u8,
    /// Whether it is made for 60 frames a second, and not for 50.
    pub is_for_ntsc: bool,
}

const FIRST_HEADER: usize = 0x76;
const LATER_HEADER: usize = 0x7C;
// Bits of the flags.
const IS_MUS: u16 = 0x01;
const MACHINES: u16 = 0x0C;
const ONLY_NTSC: u16 = 0x08;

/// Reads one song, counted from 1, or else the one that the file names as its first. The error ends a sentence
/// that begins with the file's name.
pub fn read(file: &[u8], song: Option<u16>) -> Result<Tune, String> {
    match file.get(..4) {
        Some(b"PSID") if file.len() >= FIRST_HEADER => {}
        Some(b"PSID") => return Err("is cut short".into()),
        Some(b"RSID") => return Err("is an RSID file, which takes over the whole machine".into()),
        _ => return Err("is not a SID file: it does not begin with `PSID`".into()),
    }
    let word = |at: usize| file.get(at..at + 2).map_or(0, |pair| u16::from_be_bytes([pair[0], pair[1]]));
    let [version, header, load, init, play, songs, first_song] = [4, 6, 8, 10, 12, 14, 16].map(word);
    if usize::from(header) != if version == 1 { FIRST_HEADER } else { LATER_HEADER } {
        return Err("has a damaged header".into());
    }
    let song = song.unwrap_or(first_song.max(1));
    if !(1..=songs.min(256)).contains(&song) {
        return Err(format!("has no song {song}: its last is {songs}"));
    }
    let timed_songs = u32::from(word(18)) << 16 | u32::from(word(20));
    let flags = if version == 1 { 0 } else { word(0x76) };
    let refusals = [
        (flags & IS_MUS != 0, "holds Sidplayer music, without the code that plays it"),
        (version > 2 && word(0x7A) != 0, "needs a second SID"),
        (play == 0, "has no play routine: it sets up an interrupt of its own"),
        (
            timed_songs >> (song - 1).min(31) & 1 != 0,
            "is paced by a timer, as a multispeed tune is, not by the frame",
        ),
    ];
    if let Some((_, why)) = refusals.iter().find(|(holds, _)| *holds) {
        return Err(why.to_string());
    }

    let (load, bytes) = match file.get(header.into()..).unwrap_or_default() {
        [low, high, bytes @ ..] if load == 0 => (u16::from_le_bytes([*low, *high]), bytes),
        bytes => (load, bytes),
    };
    let (init, addresses) =
        (if init == 0 { load } else { init }, usize::from(load)..usize::from(load) + bytes.len());
    if addresses.end > 0x1_0000 {
        return Err("runs past the end of memory".into());
    } else if !addresses.contains(&init.into()) || !addresses.contains(&play.into()) {
        return Err("is cut short, or has its routines outside itself".into());
    }
    let is_for_ntsc = flags & MACHINES == ONLY_NTSC;
    Ok(Tune { load, bytes: bytes.to_vec(), init, play, song: (song - 1) as u8, is_for_ntsc })
}
