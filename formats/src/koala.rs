//! Koala Painter's pictures: a multicolour bitmap, its two matrices of colours, and the background.

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 200;

const BITMAP: usize = 8000;
const CELLS: usize = 1000;
/// With a load address before them, and the background after.
const LENGTH: usize = 2 + BITMAP + 2 * CELLS + 1;
/// Some programs fill the file up to the end of a disk's block.
const MOST_LENGTH: usize = 40 * 254;

/// Whether a file's ending is one that these pictures have.
pub fn is_named(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| ["kla", "koa"].contains(&&*ending.to_ascii_lowercase()))
}

/// Row by row, each pixel's colour. Wide pixels stand twice. The error says what is wrong with the file.
pub fn read(bytes: &[u8]) -> Result<Vec<u8>, String> {
    // Some programs leave the background out, and mean black.
    if !(LENGTH - 1..=MOST_LENGTH).contains(&bytes.len()) {
        return Err(format!(
            "it has {} bytes, but a Koala picture that is not packed has {LENGTH}",
            bytes.len()
        ));
    }
    let (bitmap, rest) = bytes[2..].split_at(BITMAP);
    let (matrix, rest) = rest.split_at(CELLS);
    let (colours, rest) = rest.split_at(CELLS);
    let background = rest.first().copied().unwrap_or(0);
    let pixel = |at: usize| {
        let (x, y) = (at % WIDTH, at / WIDTH);
        let cell = y / 8 * (WIDTH / 8) + x / 8;
        let pair = bitmap[cell * 8 + y % 8] >> (6 - (x & 6)) & 3;
        [background, matrix[cell] >> 4, matrix[cell], colours[cell]][usize::from(pair)] & 15
    };
    Ok((0..WIDTH * HEIGHT).map(pixel).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pair_of_bits_has_its_source() {
        let mut bytes = vec![0; LENGTH];
        // The second cell of the second row, and its last line.
        (bytes[2 + 41 * 8 + 7], bytes[8002 + 41], bytes[9002 + 41], bytes[10002]) =
            (0b0001_1011, 0x27, 0xF5, 6);
        assert_eq!(read(&bytes).unwrap()[15 * WIDTH + 8..][..8], [6, 6, 2, 2, 7, 7, 5, 5]);
        assert_eq!(read(&bytes[..LENGTH - 1]).unwrap()[0], 0);
        assert!(read(&bytes[..5000]).unwrap_err().contains("5000 bytes"));
    }
}
