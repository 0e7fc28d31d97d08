//! The C64's sixteen colours as RGB, and the way back from RGB to a colour number.
//!
//! The machine has no RGB output, so emulators and paint programs each use their own approximation.

/// The colours that Rockfall draws with, by number: Philip Timmermann's Colodore palette.
pub const RGB: [[u8; 3]; 16] = {
    let mut colours = [[0; 3]; 16];
    let mut number = 0;
    while number < 16 {
        colours[number] = split(KNOWN[0][number]);
        number += 1;
    }
    colours
};

/// The C64 colour that looks most like this one.
pub fn nearest(rgb: [u8; 3]) -> u8 {
    KNOWN.iter().map(|palette| nearest_in(palette, rgb)).min().map_or(0, |(_, number)| number)
}

/// The C64 colour for each colour of one picture. One palette's grey is another's light grey, so all are
/// read by the palette that fits the picture best.
pub fn fit(colours: &[[u8; 3]]) -> Vec<u8> {
    let error =
        |palette: &&Palette| colours.iter().map(|&rgb| u64::from(nearest_in(palette, rgb).0)).sum::<u64>();
    let exact = |palette: &&Palette| colours.iter().filter(|&&rgb| nearest_in(palette, rgb).0 == 0).count();
    let most_exact = KNOWN.iter().map(|palette| exact(&palette)).max().unwrap_or(0);
    let screenshot = SCREENSHOTS.iter().filter(|palette| exact(palette) > most_exact).max_by_key(exact);
    let palette = screenshot.or_else(|| KNOWN.iter().min_by_key(error)).unwrap_or(&KNOWN[0]);
    colours.iter().map(|&rgb| nearest_in(palette, rgb).1).collect()
}

type Palette = [u32; 16];

/// The distance to the nearest entry, and its number.
fn nearest_in(palette: &Palette, rgb: [u8; 3]) -> (u32, u8) {
    let distances = palette.iter().map(|&entry| distance(split(entry), rgb));
    distances.zip(0..).min().unwrap_or((0, 0))
}

/// How unlike two colours look, squared. The weights follow the eye's sensitivity.
pub(crate) fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    let apart = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    3 * apart(0) + 4 * apart(1) + 2 * apart(2)
}

const fn split(colour: u32) -> [u8; 3] {
    [(colour >> 16) as u8, (colour >> 8) as u8, colour as u8]
}

/// What VICE works out from a model of a television, unless it is given a palette. These are so bright that their
/// greys would misread a painter's, so they count only where colours match exactly, as a screenshot's do.
const SCREENSHOTS: &[Palette] = &[
    // VICE 3.7, PAL
    [
        0x000000, 0xFFFFFF, 0xBD516C, 0x91F5DC, 0xB855F6, 0x77DC46, 0x3E51F0, 0xFFFF5C, 0xC4792D, 0x8A6700,
        0xF08FA6, 0x777777, 0xA5A5A5, 0xC3FF99, 0x8898FF, 0xD5D5D5,
    ],
    // VICE 3.7, NTSC
    [
        0x000000, 0xFFFFFF, 0xAD465C, 0x7EE7D0, 0x8F5ABB, 0x76BB61, 0x104EA5, 0xFFF793, 0xC36043, 0x8D4300,
        0xEB8499, 0x616161, 0x939393, 0xCBFFB6, 0x5796EC, 0xCBCBCB,
    ],
    // VICE 3.7, the first PAL video chip
    [
        0x000000, 0xFFFFFF, 0xA63864, 0xBCFFF4, 0xE47DFF, 0x72DD4D, 0x4D44FF, 0xFFFF4F, 0xE7A258, 0x956200,
        0xEE8EB2, 0x616161, 0xB0B0B0, 0xBEFF9F, 0xA098FF, 0xF6F6F6,
    ],
    // Earlier versions of VICE
    [
        0x000000, 0xFFFFFF, 0xB56148, 0x99E6F9, 0xC161C9, 0x79D570, 0x6049ED, 0xF7FF6C, 0xBA8620, 0x837000,
        0xE79A84, 0x7A7A7A, 0xA8A8A8, 0xC0FFB9, 0xA28FFF, 0xD2D2D2,
    ],
];

const KNOWN: &[Palette] = &[
    // Colodore
    [
        0x000000, 0xFFFFFF, 0x813338, 0x75CEC8, 0x8E3C97, 0x56AC4D, 0x2E2C9B, 0xEDF171, 0x8E5029, 0x553800,
        0xC46C71, 0x4A4A4A, 0x7B7B7B, 0xA9FF9F, 0x706DEB, 0xB2B2B2,
    ],
    // Pepto
    [
        0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43, 0x352879, 0xB8C76F, 0x6F4F25, 0x433900,
        0x9A6759, 0x444444, 0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595,
    ],
    // C64-Wiki
    [
        0x000000, 0xFFFFFF, 0x880000, 0xAAFFEE, 0xCC44CC, 0x00CC55, 0x0000AA, 0xEEEE77, 0xDD8855, 0x664400,
        0xFF7777, 0x333333, 0x777777, 0xAAFF66, 0x0088FF, 0xBBBBBB,
    ],
    // Lospec
    [
        0x000000, 0xFFFFFF, 0x9F4E44, 0x6ABFC6, 0xA057A3, 0x5CAB5E, 0x50459B, 0xC9D487, 0xA1683C, 0x6D5412,
        0xCB7E75, 0x626262, 0x898989, 0x9AE29B, 0x887ECB, 0xADADAD,
    ],
    // Aseprite
    [
        0x000000, 0xFFFFFF, 0x883932, 0x67B6BD, 0x8B3F96, 0x55A049, 0x40318D, 0xBFCE72, 0x8B5429, 0x574200,
        0xB86962, 0x505050, 0x787878, 0x94E089, 0x7869C4, 0x9F9F9F,
    ],
    // VICE
    [
        0x000000, 0xFDFEFC, 0xBE1A24, 0x30E6C6, 0xB41AE2, 0x1FD21E, 0x211BAE, 0xDFF60A, 0xB84104, 0x6A3304,
        0xFE4A57, 0x424540, 0x70746F, 0x59FE59, 0x5F53FE, 0xA4A7A2,
    ],
    // Colodore, as VICE has it
    [
        0x000000, 0xFFFFFF, 0x96282E, 0x5BD6CE, 0x9F2DAD, 0x41B936, 0x2724C4, 0xEFF347, 0x9F4815, 0x5E3500,
        0xDA5F66, 0x474747, 0x787878, 0x91FF84, 0x6864FF, 0xAEAEAE,
    ],
    // Community Colors
    [
        0x000000, 0xFFFFFF, 0xAF2A29, 0x62D8CC, 0xB03FB6, 0x4AC64A, 0x3739C4, 0xE4ED4E, 0xB6591C, 0x683808,
        0xEA746C, 0x4D4D4D, 0x848484, 0xA6FA9E, 0x707CE6, 0xB6B6B5,
    ],
    // CCS64
    [
        0x101010, 0xFFFFFF, 0xE04040, 0x60FFFF, 0xE060E0, 0x40E040, 0x4040E0, 0xFFFF40, 0xE0A040, 0x9C7448,
        0xFFA0A0, 0x545454, 0x888888, 0xA0FFA0, 0xA0A0FF, 0xC0C0C0,
    ],
    // Frodo
    [
        0x000000, 0xFFFFFF, 0xCC0000, 0x00FFCC, 0xFF00FF, 0x00CC00, 0x0000CC, 0xFFFF00, 0xFF8800, 0x884400,
        0xFF8888, 0x444444, 0x888888, 0x88FF88, 0x8888FF, 0xCCCCCC,
    ],
    // GoDot
    [
        0x000000, 0xFFFFFF, 0x880000, 0xAAFFEE, 0xCC44CC, 0x00CC55, 0x0000AA, 0xEEEE77, 0xDD8855, 0x664400,
        0xFE7777, 0x333333, 0x777777, 0xAAFF66, 0x0088FF, 0xBBBBBB,
    ],
    // C64HQ
    [
        0x0A0A0A, 0xFFF8FF, 0x851F02, 0x65CDA8, 0xA73B9F, 0x4DAB19, 0x1A0C92, 0xEBE353, 0xA94B02, 0x441E00,
        0xD28074, 0x464646, 0x8B8B8B, 0x8EF68E, 0x4D91D1, 0xBABABA,
    ],
    // C64S
    [
        0x000000, 0xFCFCFC, 0xA80000, 0x54FCFC, 0xA800A8, 0x00A800, 0x0000A8, 0xFCFC00, 0xA85400, 0x802C00,
        0xFC5454, 0x545454, 0x808080, 0x54FC54, 0x5454FC, 0xA8A8A8,
    ],
    // PC64
    [
        0x212121, 0xFFFFFF, 0xB52121, 0x73FFFF, 0xB521B5, 0x21B521, 0x2121B5, 0xFFFF21, 0xB57321, 0x944221,
        0xFF7373, 0x737373, 0x949494, 0x73FF73, 0x7373FF, 0xB5B5B5,
    ],
    // Ptoing
    [
        0x000000, 0xFFFFFF, 0x8C3E34, 0x7ABFC7, 0x8D47B3, 0x68A941, 0x3E31A2, 0xD0DC71, 0x905F25, 0x574200,
        0xBB776D, 0x545454, 0x808080, 0xACEA88, 0x7C70DA, 0xABABAB,
    ],
    // Deekay
    [
        0x000000, 0xFFFFFF, 0x882000, 0x68D0A8, 0xA838A0, 0x50B818, 0x181090, 0xF0E858, 0xA04800, 0x472B1B,
        0xC87870, 0x484848, 0x808080, 0x98FF98, 0x5090D0, 0xB8B8B8,
    ],
    // Pixcen
    [
        0x000000, 0xFFFFFF, 0x894036, 0x7ABFC7, 0x8A46AE, 0x68A941, 0x3E31A2, 0xD0DC71, 0x905F25, 0x5C4700,
        0xBB776D, 0x555555, 0x808080, 0xACEA88, 0x7C70DA, 0xABABAB,
    ],
    // PALette
    [
        0x000000, 0xD5D5D5, 0x72352C, 0x659FA6, 0x733A91, 0x568D35, 0x2E237D, 0xAEB75E, 0x774F1E, 0x4B3C00,
        0x9C635A, 0x474747, 0x6B6B6B, 0x8FC271, 0x675DB6, 0x8F8F8F,
    ],
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_known_palette_reads_as_itself() {
        for palette in KNOWN.iter().chain(SCREENSHOTS) {
            assert_eq!(fit(&palette.map(split)), (0..16).collect::<Vec<u8>>(), "{palette:x?}");
        }
    }

    #[test]
    fn a_screenshots_greys_are_told_from_a_painters() {
        assert_eq!(fit(&[0x000000, 0x777777, 0xA5A5A5].map(split)), [0, 11, 12]);
        assert_eq!(fit(&[0x000000, 0x787878, 0xA6A6A6].map(split)), [0, 12, 15]);
    }

    #[test]
    fn plain_colours_go_to_their_namesakes() {
        let plain = [0x000000, 0xFEFEFE, 0xC00000, 0x00C000, 0x0000C0, 0xFFFF00];
        assert_eq!(plain.map(split).map(nearest), [0, 1, 2, 5, 6, 7]);
    }
}
