//! Damages a good file in the ways that find faults in readers: by bytes, by words and by lines.

use super::dice::Dice;
use std::ops::Range;

/// Numbers at which something overflows, and characters that readers trip on.
#[rustfmt::skip]
const AWKWARD: [&str; 44] = [
    "0", "1", "-1", "8", "9", "127", "128", "255", "256", "257", "4096", "4097", "16384", "32768", "65535", "65536",
    "16777215", "16777216", "2147483647", "2147483648", "4294967295", "4294967296", "9223372036854775807",
    "99999999999999999999999", "0.5", "1e308", "100%", "é", "ß", "İ", "\u{a0}", "\u{201c}", "\u{feff}", "\u{202e}",
    "💎", "\0", "\t", "\r", "\n", "\"", "'", "|", "{", "}",
];

/// The file after a few changes, some of which take parts of `other`.
pub fn bytes(dice: &Dice, file: &[u8], other: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 3, 8]) {
        let at = dice.below(file.len() + 1);
        let (range, new) = match dice.below(20) {
            0 => (at..file.len().min(at + 1), vec![dice.next() as u8]),
            1 => (at..file.len().min(at + dice.below(20)), Vec::new()),
            2 if dice.percent(30) => (at..file.len(), Vec::new()),
            2 | 3 => (at..at, dice.pick(&AWKWARD).into()),
            4..=7 => (number(dice, &file), dice.pick(&AWKWARD[..27]).into()),
            8..=11 => (word(dice, &file), file[word(dice, &file)].to_vec()),
            12 => (word(dice, &file), other[word(dice, other)].to_vec()),
            13 => (word(dice, &file), Vec::new()),
            14 => (line(dice, &file), Vec::new()),
            15 | 16 => (empty_at(line(dice, &file)), file[line(dice, &file)].to_vec()),
            17 => (empty_at(line(dice, &file)), other[line(dice, other)].to_vec()),
            _ => {
                let part = dice.pick(&[at..file.len().min(at + dice.between(1, 12)), line(dice, &file)]);
                (empty_at(part.clone()), file[part].repeat(dice.pick(&[1, 2, 30, 300])))
            }
        };
        file.splice(range, new);
        file.truncate(1 << 20);
    }
    file
}

fn empty_at(range: Range<usize>) -> Range<usize> {
    range.start..range.start
}

/// The first stretch of such bytes from a random point on, or nothing.
fn stretch(dice: &Dice, file: &[u8], belongs: fn(&u8) -> bool) -> Range<usize> {
    let from = dice.below(file.len());
    let Some(found) = file[from..].iter().position(belongs).map(|at| from + at) else { return from..from };
    let start = found - file[..found].iter().rev().take_while(|byte| belongs(byte)).count();
    start..found + file[found..].iter().take_while(|byte| belongs(byte)).count()
}

fn number(dice: &Dice, file: &[u8]) -> Range<usize> {
    stretch(dice, file, u8::is_ascii_digit)
}

fn word(dice: &Dice, file: &[u8]) -> Range<usize> {
    match dice.percent(85) {
        true => stretch(dice, file, |byte| byte.is_ascii_alphanumeric() || *byte == b'_'),
        false => stretch(dice, file, u8::is_ascii_punctuation),
    }
}

fn line(dice: &Dice, file: &[u8]) -> Range<usize> {
    let line = stretch(dice, file, |byte| *byte != b'\n');
    line.start..file.len().min(line.end + 1)
}

/// A PNG file with some chunks damaged and their checksums made good, so that the decoder reads on.
pub fn png(dice: &Dice, file: &[u8]) -> Vec<u8> {
    let (mut out, mut rest) = (file[..8].to_vec(), &file[8..]);
    while let Some((length, after)) = rest.split_first_chunk() {
        let (chunk, after) = after.split_at(4 + u32::from_be_bytes(*length) as usize);
        let mut chunk = chunk.to_vec();
        match dice.below(12) {
            0..=2 if chunk.len() > 4 => {
                let at = dice.between(4, chunk.len() - 1);
                chunk[at] = dice.pick(&[0, 1, 2, 3, 4, 6, 8, 16, 127, 255, dice.next() as u8]);
            }
            3 => chunk.truncate(dice.between(4, chunk.len())),
            _ => {}
        }
        for _ in 0..if dice.percent(5) { dice.pick(&[0, 2]) } else { 1 } {
            out.extend((chunk.len() as u32 - 4).to_be_bytes());
            out.extend(&chunk);
            out.extend(checksum(&chunk).to_be_bytes());
        }
        rest = &after[4..];
    }
    out
}

fn checksum(bytes: &[u8]) -> u32 {
    let shift = |sum: u32, _| sum >> 1 ^ if sum & 1 == 1 { 0xEDB8_8320 } else { 0 };
    !bytes.iter().fold(!0, |sum, byte| (0..8).fold(sum ^ u32::from(*byte), shift))
}
