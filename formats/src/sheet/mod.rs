//! Tile sheets: a PNG as any paint program saves it in, C64 colour numbers out.

mod layout;
mod suspicion;

pub use layout::{Layout, Rgb};
pub use suspicion::Cuts;

use std::collections::BTreeSet;
use std::io::Cursor;

/// The most pixels along one side of a sheet.
pub const MAX_SIDE: usize = 2048;
/// The most colours in a sheet. Far more than sixteen means a photograph or a smoothed enlargement.
pub const MAX_COLOURS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub width: usize,
    pub height: usize,
    /// Row by row, each pixel's C64 colour, or `None` where it is more than half transparent.
    pub pixels: Vec<Option<u8>>,
}

/// A sheet as it was saved, before its [`Layout`] is known.
#[derive(Clone, Debug)]
pub struct Picture {
    width: usize,
    height: usize,
    /// Each once, in order.
    colours: Vec<Rgb>,
    /// Row by row, an index into `colours`, or `None` where it is more than half transparent.
    pixels: Vec<Option<u16>>,
}

impl Picture {
    /// How many pixels it has.
    pub fn area(&self) -> usize {
        self.pixels.len()
    }
}

/// [`read`], for a picture whose pixels are the C64's own.
pub fn decode(bytes: &[u8]) -> Result<Sheet, String> {
    Ok(read(bytes)?.sheet(&Layout::default(), 1))
}

/// Reads an indexed, grey, RGB or RGBA picture of any depth. The error says what is wrong with the file.
pub fn read(bytes: &[u8]) -> Result<Picture, String> {
    if !bytes.starts_with(b"\x89PNG") {
        return Err("it is not a PNG file".into());
    }
    let damaged = |error: png::DecodingError| format!("the PNG file is damaged: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width.max(height) as usize > MAX_SIDE {
        return Err(format!("it is {width}×{height} pixels, and the limit is {MAX_SIDE} a side"));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    // The png crate panics on such a palette.
    if reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0 || palette.len() > 3 * 256)
    {
        return Err("the PNG file is damaged: its palette has a wrong length".into());
    }
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut buffer).map_err(damaged)?;
    buffer.truncate(frame.buffer_size());

    let pixels = || buffer.chunks_exact(frame.color_type.samples()).map(opaque_colour);
    let mut colours = BTreeSet::new();
    for colour in pixels().flatten() {
        if colours.insert(colour) && colours.len() > MAX_COLOURS {
            return Err(format!("it has more than the limit of {MAX_COLOURS} colours; a C64 has 16"));
        }
    }
    let colours = Vec::from_iter(colours);
    let index = |colour: Rgb| colours.binary_search(&colour).ok().map(|at| at as u16);
    let pixels = pixels().map(|colour| colour.and_then(index)).collect();
    Ok(Picture { width: frame.width as usize, height: frame.height as usize, colours, pixels })
}

fn opaque_colour(samples: &[u8]) -> Option<[u8; 3]> {
    match *samples {
        [grey] | [grey, 128..=255] => Some([grey; 3]),
        [red, green, blue] | [red, green, blue, 128..=255] => Some([red, green, blue]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::palette;
    use png::{BitDepth, ColorType};

    fn encode(width: u32, colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, 1);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == ColorType::Indexed {
            encoder.set_palette(&[9, 9, 9, 0x68, 0x37, 0x2B, 0x95, 0x95, 0x95][..]);
            encoder.set_trns(&[0][..]);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        bytes
    }

    #[test]
    fn reads_each_kind_of_png() {
        let pixels = |colour, depth, data: &[u8]| decode(&encode(3, colour, depth, data)).unwrap().pixels;
        assert_eq!(pixels(ColorType::Indexed, BitDepth::Two, &[0b0001_1000]), [None, Some(2), Some(15)]);
        assert_eq!(pixels(ColorType::Grayscale, BitDepth::One, &[0b0100_0000]), [Some(0), Some(1), Some(0)]);
        let rgba = [0, 0, 0, 0, 0x88, 0, 0, 255, 0, 0x88, 0xFF, 255];
        assert_eq!(pixels(ColorType::Rgba, BitDepth::Eight, &rgba), [None, Some(2), Some(14)]);
        let deep: Vec<u8> = palette::RGB[7..10].as_flattened().iter().flat_map(|&byte| [byte; 2]).collect();
        assert_eq!(pixels(ColorType::Rgb, BitDepth::Sixteen, &deep), [Some(7), Some(8), Some(9)]);
    }

    #[test]
    fn a_palette_with_part_of_a_colour_is_refused() {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(&[1, 2, 3, 4][..]);
        encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
        assert!(decode(&bytes).unwrap_err().contains("palette"));
    }

    #[test]
    fn bad_files_are_refused() {
        let wide = encode(2049, ColorType::Grayscale, BitDepth::Eight, &[0; 2049]);
        assert!(decode(&wide).unwrap_err().contains("limit is 2048"));
        assert!(decode(b"GIF89a").unwrap_err().contains("not a PNG"));
        let small = encode(3, ColorType::Grayscale, BitDepth::Eight, &[0; 3]);
        assert!(decode(&small[..45]).unwrap_err().contains("damaged"));
    }
}
