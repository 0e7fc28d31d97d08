//! SpritePad's `.spd` files: versions 1 to 5, and the older kind that has no signature.
//!
//! After a header, each sprite is 63 bytes of pixels and one of attributes. What follows the sprites is not read.

/// A C64 sprite, in narrow pixels.
pub const WIDTH: usize = 24;
pub const HEIGHT: usize = 21;

const SPRITE_BYTES: usize = 64;
/// Bits of the attributes, above the sprite's own colour.
const HAS_OVERLAY: u8 = 0x10;
const MULTICOLOUR: u8 = 0x80;

#[derive(Clone, Debug)]
pub struct SpritePad {
    shared: [u8; 2],
    /// How far after a sprite its overlay lies.
    overlay_distance: usize,
    sprites: Vec<u8>,
}

impl SpritePad {
    /// The error says what is wrong with the file.
    pub fn read(bytes: &[u8]) -> Result<SpritePad, String> {
        let byte = |at: usize| bytes.get(at).copied().ok_or("it ends within its header");
        let word = |at: usize| Ok::<_, &str>(usize::from(u16::from_le_bytes([byte(at)?, byte(at + 1)?])));
        // The number of sprites, where the two shared colours lie, and where the sprites begin.
        let (count, shared, start) = match bytes.strip_prefix(b"SPD").map(|_| byte(3)).transpose()? {
            Some(1) => (usize::from(byte(4)?) + 1, 7, 9),
            Some(2 | 3) => (word(5)?, 14, 16),
            Some(4 | 5) => (word(5)?, 14, 20),
            Some(version) => return Err(format!("it has version {version}, and only 1 to 5 are known")),
            None if bytes.len() % SPRITE_BYTES == 3 && bytes.iter().take(3).all(|colour| *colour < 16) => {
                (bytes.len() / SPRITE_BYTES, 1, 3)
            }
            None => return Err("it is not a SpritePad file".into()),
        };
        let shared = [byte(shared)? & 15, byte(shared + 1)? & 15];
        let overlay_distance = if start == 20 { word(16)? } else { 1 };
        let Some(sprites) = bytes.get(start..start + count * SPRITE_BYTES) else {
            let whole = bytes.len().saturating_sub(start) / SPRITE_BYTES;
            return Err(format!("it is cut short after {whole} of its {count} sprites"));
        };
        Ok(SpritePad { shared, overlay_distance, sprites: sprites.to_vec() })
    }

    pub fn count(&self) -> usize {
        self.sprites.len() / SPRITE_BYTES
    }

    /// This sprite and those after it, but for their overlays. Each is row by row a colour, or `None` for transparent.
    pub fn frames_from(&self, first: usize) -> impl Iterator<Item = Vec<Option<u8>>> {
        let sprites = self.sprites.chunks(SPRITE_BYTES).enumerate().skip(first);
        let mut overlays = Vec::new();
        sprites.filter_map(move |(number, sprite)| {
            if overlays.contains(&number) {
                return None;
            }
            overlays.extend((sprite[63] & HAS_OVERLAY != 0).then_some(number + self.overlay_distance));
            Some((0..WIDTH * HEIGHT).map(|at| self.pixel(sprite, at)).collect())
        })
    }

    fn pixel(&self, sprite: &[u8], at: usize) -> Option<u8> {
        let (bits, own) = (usize::from(sprite[at / 8]), Some(sprite[63] & 15));
        match sprite[63] & MULTICOLOUR {
            0 => [None, own][bits >> (7 - at % 8) & 1],
            _ => [None, Some(self.shared[0]), own, Some(self.shared[1])][bits >> (6 - (at & 6)) & 3],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A multicolour sprite in green with an overlay, that overlay, and a hires sprite in white.
    fn file(header: &[u8]) -> Vec<u8> {
        let sprite = |attributes: u8| [&[0b0001_1011][..], &[0; 62], &[attributes]].concat();
        [header.to_vec(), sprite(0x95), sprite(0x00), sprite(0x01)].concat()
    }

    const VERSION_5: &[u8] = b"SPD\x05\x02\x03\0\0\0\0\0\0\0\x0F\x07\x09\x01\0\x01\0";

    #[test]
    fn each_version_gives_the_same_frames() {
        let version_3 = b"SPD\x03\x02\x03\0\0\0\0\0\0\0\x0F\x07\x09";
        for header in [b"\x0F\x07\x09", &b"SPD\x01\x02\0\x0F\x07\x09"[..], version_3, VERSION_5] {
            let pad = SpritePad::read(&file(header)).unwrap();
            let digit = |pixel: &Option<u8>| pixel.map_or('.', |colour| char::from(b'0' + colour));
            let starts = pad.frames_from(0).map(|frame| String::from_iter(frame[..8].iter().map(digit)));
            assert_eq!(
                (pad.count(), Vec::from_iter(starts)),
                (3, vec!["..775599".into(), "...11.11".into()])
            );
        }
    }

    #[test]
    fn bad_files_are_refused() {
        let why = |bytes: &[u8]| SpritePad::read(bytes).unwrap_err();
        assert_eq!(why(&file(VERSION_5)[..100]), "it is cut short after 1 of its 3 sprites");
        assert_eq!(why(&VERSION_5[..9]), "it ends within its header");
        assert_eq!(why(b"SPD\x09"), "it has version 9, and only 1 to 5 are known");
        assert_eq!(why(b"\x89PNG"), "it is not a SpritePad file");
    }
}
