//! GDash's `.gds` files: cave data lifted from 8-bit games, behind a header that names its format.
//!
//! Bytes in, BDCFF out. Each cave is written as the `[cave]` that means the same, so that all that
//! [`crate::bdcff`] does for a text file holds for these too. No input makes it panic.

mod cave;
mod codes;
mod drawn;
mod mapped;
#[cfg(test)]
mod tests;

use super::MAX_FILE_CAVES;
use cave::{Cave, Data, Letters};
use std::fmt::Write;

/// The format's name, then the length of the rest.
const HEADER: usize = 12;

/// A `.gds` file as BDCFF.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    pub text: String,
    /// GDash knows this very file, and changes its caves in ways that the text lacks.
    pub patched_by_gdash: bool,
}

/// Whether a file claims to be one, whatever its name.
pub fn is_gds(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GDash") && bytes.get(8..HEADER).is_none_or(|length| length.contains(&0))
}

/// Converts a whole file. The error is a clause that says what is wrong, and where.
pub fn to_bdcff(bytes: &[u8]) -> Result<Converted, String> {
    let (format, data) = open(bytes)?;
    let caves = read_caves(format, data)?;
    let mut letters = Letters::default();
    let sections: String = caves.iter().map(|cave| cave.section(&mut letters)).collect();
    let mut text = format!("[BDCFF]\nVersion=0.5\n{}[game]\n", letters.section());
    let _ = write!(text, "{}\n{sections}[/game]\n[/BDCFF]\n", format.defaults());
    Ok(Converted { text, patched_by_gdash: is_patched(data) })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Bd1(Machine),
    Bd2(Machine),
    /// The Construction Kit's.
    Kit(Machine),
    /// The Kit's caves, packed by No One's Delight Boulder.
    Delight,
    FirstBoulder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Machine {
    C64,
    Atari,
}

impl Format {
    /// The lines of `[game]`.
    fn defaults(self) -> &'static str {
        match self {
            Format::Bd1(Machine::C64) => "Levels=5\nEngine=BD1",
            Format::Bd1(Machine::Atari) => "Levels=5\nEngine=BD1\nCaveScheduling=bd1atari",
            Format::Bd2(Machine::C64) => "Levels=5\nEngine=BD2",
            Format::Bd2(Machine::Atari) => "Levels=5\nEngine=BD2\nCaveScheduling=bd2ckatari",
            Format::Kit(Machine::C64) | Format::Delight => "Engine=PLCK\nTimeValue=1",
            Format::Kit(Machine::Atari) => "Engine=PLCK\nTimeValue=1\nCaveScheduling=bd2ckatari",
            Format::FirstBoulder => "Engine=1stB\nTimeValue=1",
        }
    }
}

/// The format, and the bytes behind the header.
fn open(bytes: &[u8]) -> Result<(Format, &[u8]), String> {
    if !bytes.starts_with(b"GDash") {
        return Err("it is no .gds file: those begin with `GDash`".into());
    }
    let Some(([name @ .., a, b, c, d], data)) = bytes.split_first_chunk::<HEADER>() else {
        return Err(format!("it is cut short: a .gds file begins with a header of {HEADER} bytes"));
    };
    let format = match name {
        b"GDashBD1" => Format::Bd1(Machine::C64),
        b"GDashB1A" => Format::Bd1(Machine::Atari),
        b"GDashBD2" => Format::Bd2(Machine::C64),
        b"GDashB2A" => Format::Bd2(Machine::Atari),
        b"GDashPLC" => Format::Kit(Machine::C64),
        b"GDashPCA" => Format::Kit(Machine::Atari),
        b"GDashDLB" => Format::Delight,
        b"GDash1ST" => Format::FirstBoulder,
        b"GDashCRL" | b"GDashCD7" => {
            let name = name.escape_ascii();
            return Err(format!("the format `{name}` is not supported; save the set as BDCFF in GDash"));
        }
        _ => return Err(format!("`{}` is no format of .gds files", name.escape_ascii())),
    };
    let (stated, found) = (u32::from_le_bytes([*a, *b, *c, *d]) as usize, data.len());
    if stated != found {
        let state = if found < stated { "cut short" } else { "damaged" };
        return Err(format!("it is {state}: its header gives {stated} bytes of caves, but {found} follow"));
    }
    Ok((format, data))
}

/// In the order of play.
fn read_caves(format: Format, bytes: &[u8]) -> Result<Vec<Cave>, String> {
    let (mut caves, mut start) = (Vec::new(), 0);
    let most = if format == Format::Delight { 20 } else { usize::MAX };
    while start < bytes.len() && caves.len() < most {
        let (index, mut data) = (caves.len(), Data::new(&bytes[start..]));
        if index == MAX_FILE_CAVES {
            return Err(format!("it passes the limit of {MAX_FILE_CAVES} caves"));
        }
        let cave = match format {
            Format::Bd1(machine) => drawn::bd1(&mut data, machine, index),
            Format::Bd2(machine) => drawn::bd2(&mut data, machine, index),
            Format::Kit(machine) => mapped::kit(&mut data, machine),
            Format::Delight => mapped::delight(&mut data, index),
            Format::FirstBoulder => mapped::first_boulder(&mut data, index),
        };
        let cave = cave.map_err(|why| format!("cave {}, from byte {}, {why}", index + 1, HEADER + start))?;
        // The first games store their intermissions last, and play one after every four caves.
        let is_moved = matches!(format, Format::Bd1(_) | Format::Bd2(_)) && cave.intermission;
        caves.insert(if is_moved { index.min((index - 15) * 5 - 1) } else { index }, cave);
        start += data.used();
    }
    if caves.is_empty() {
        return Err("it holds no cave".into());
    }
    if format == Format::Kit(Machine::C64) {
        settle_selection(&mut caves);
    }
    name_the_nameless(&mut caves, format);
    Ok(caves)
}

/// A Kit game that does not say where it can start, but has an intermission as every fifth cave, starts after those.
fn settle_selection(caves: &mut [Cave]) {
    let in_fives = caves.iter().enumerate().all(|(index, cave)| cave.intermission == (index % 5 == 4));
    if in_fives && caves.len().is_multiple_of(5) && caves.iter().all(|cave| cave.name.is_empty()) {
        for (index, cave) in caves.iter_mut().enumerate() {
            cave.selectable = index % 5 == 0;
        }
    }
}

/// Caves have letters and intermissions numbers, unless the game numbers them all.
fn name_the_nameless(caves: &mut [Cave], format: Format) {
    let numbered = format == Format::Kit(Machine::C64) || caves.len() > 26;
    let (mut letters, mut intermissions) = ('A'..='Z', 1..);
    for (cave, number) in caves.iter_mut().zip(1..).filter(|(cave, _)| cave.name.is_empty()) {
        cave.name = match (cave.intermission, numbered) {
            (true, true) => format!("Intermission {number:02}"),
            (false, true) => format!("Cave {number:02}"),
            (true, false) => format!("Intermission {}", intermissions.next().unwrap_or(0)),
            (false, false) => format!("Cave {}", letters.next().unwrap_or('Z')),
        };
    }
}

/// The games that changed the engine itself, by the length of their data and its Adler sum modulo 251.
fn is_patched(data: &[u8]) -> bool {
    const PATCHED: [(usize, u32); 4] = [(10_240, 0xBDEC), (1634, 0xF725), (1452, 0xB4A6), (1241, 0x926F)];
    let (mut low, mut high) = (1, 0);
    for byte in data {
        low = (low + u32::from(*byte)) % 251;
        high = (high + low) % 251;
    }
    PATCHED.contains(&(data.len(), high << 8 | low))
}
