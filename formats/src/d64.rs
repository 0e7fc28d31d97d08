//! Writes a 1541 disk image that holds one program, so that `LOAD"*",8,1` loads it.

const SECTOR: usize = 256;
/// A sector starts with the track and number of the next.
const PAYLOAD: usize = SECTOR - 2;
const TRACKS: u8 = 35;
/// Its sector 0 is the map of free sectors, and 1 the directory.
const DIRECTORY_TRACK: u8 = 18;
/// The gap between a file's sectors that suits the drive's own loader.
const INTERLEAVE: u8 = 10;
const NAME_LENGTH: usize = 16;
const PADDING: u8 = 0xA0;
const CLOSED_PRG: u8 = 0x82;

/// The image, with the disk and the file both named after `name`. It fails if the program does not fit.
pub fn write(name: &str, prg: &[u8]) -> Result<Vec<u8>, String> {
    let blocks = prg.len().div_ceil(PAYLOAD).max(1);
    let chain: Vec<(u8, u8)> = free_sectors().take(blocks).collect();
    if chain.len() < blocks {
        return Err(format!("the program takes {blocks} blocks, and a disk has {}", chain.len()));
    }
    let mut disk = vec![0; offset(TRACKS + 1, 0)];
    let mut put = |(track, sector), parts: &[&[u8]]| {
        let bytes = parts.concat();
        disk[offset(track, sector)..][..bytes.len()].copy_from_slice(&bytes);
    };
    for (index, &place) in chain.iter().enumerate() {
        let content = prg.chunks(PAYLOAD).nth(index).unwrap_or(&[]);
        // The last sector gives the index of its last byte in place of a link.
        let link = chain.get(index + 1).copied().unwrap_or((0, content.len() as u8 + 1));
        put(place, &[&[link.0, link.1], content]);
    }

    let (name, map, directory) = (petscii(name), (DIRECTORY_TRACK, 0), (DIRECTORY_TRACK, 1));
    let free = (1..=TRACKS).flat_map(|track| {
        let is_free =
            |&sector: &u8| !chain.iter().chain(&[map, directory]).any(|&used| used == (track, sector));
        let bits: u32 = (0..sectors(track)).filter(is_free).map(|sector| 1 << sector).sum();
        (bits << 8 | bits.count_ones()).to_le_bytes()
    });
    let free: Vec<u8> = free.collect();
    put(map, &[&[directory.0, directory.1, b'A', 0], &free, &name, b"\xA0\xA001\xA02A\xA0\xA0\xA0\xA0"]);
    put(
        directory,
        &[&[0, 0xFF, CLOSED_PRG, chain[0].0, chain[0].1], &name, &[0; 9], &(blocks as u16).to_le_bytes()],
    );
    Ok(disk)
}

/// The track and number of each sector for files, outwards from the directory.
fn free_sectors() -> impl Iterator<Item = (u8, u8)> {
    (1..DIRECTORY_TRACK).rev().chain(DIRECTORY_TRACK + 1..=TRACKS).flat_map(|track| {
        let (count, mut taken, mut sector) = (sectors(track), 0u32, 0);
        (0..count).map(move |_| {
            while taken >> sector & 1 != 0 {
                sector = (sector + 1) % count;
            }
            taken |= 1 << sector;
            let this = sector;
            sector = (sector + INTERLEAVE) % count;
            (track, this)
        })
    })
}

fn sectors(track: u8) -> u8 {
    match track {
        ..=17 => 21,
        18..=24 => 19,
        25..=30 => 18,
        _ => 17,
    }
}

fn offset(track: u8, sector: u8) -> usize {
    SECTOR * ((1..track).map(|track| usize::from(sectors(track))).sum::<usize>() + usize::from(sector))
}

/// Capitals without accents. What the drive would take for part of a command, or cannot show, becomes `-`.
fn petscii(name: &str) -> [u8; NAME_LENGTH] {
    let letters = name.trim().chars().flat_map(crate::letters::plain).map(|letter| match letter {
        'A'..='Z' | '0'..='9' | ' ' | '!' | '\'' | '(' | ')' | '+' | '.' => letter as u8,
        _ => b'-',
    });
    let mut bytes = [PADDING; NAME_LENGTH];
    bytes[0] = b'-';
    bytes.iter_mut().zip(letters).for_each(|(byte, letter)| *byte = letter);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_can_fill_the_disk_but_no_more() {
        assert_eq!(write("full", &vec![1; 664 * PAYLOAD]).unwrap().len(), 174_848);
        assert!(write("over", &vec![1; 664 * PAYLOAD + 1]).unwrap_err().contains("665 blocks"));
    }

    #[test]
    fn names_stay_text() {
        assert_eq!(&petscii("Größe:\"é*\",und so weiter"), b"GROSSE--E---UND ");
    }
}
