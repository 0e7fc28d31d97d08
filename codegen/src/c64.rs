//! Facts of the Commodore 64 that the back end depends on: its picture, its sound, and where things lie in memory.
//!
//! The chips' registers are named in the runtime's `memory.s`.

/// The picture, in pixels.
pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 200;

/// Characters in a character set.
pub const CHARACTERS: usize = 256;
/// In colour RAM, this bit makes a character multicolour.
pub const MULTICOLOUR: u8 = 8;
/// The colour that a multicolour tile shows for each value of `ink_colour`: colour RAM has only the first eight.
pub const NEAREST_INK: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 2, 2, 2, 6, 3, 5, 3, 1];

pub const PAL_CLOCK_HZ: f64 = 985_248.0;
pub const VOICES: usize = 3;
pub const REGISTERS_PER_VOICE: usize = 7;
/// The pitch of the SID's greatest frequency value.
pub const HIGHEST_HZ: u32 = 3848;

pub mod sprite {
    pub const COUNT: usize = 8;
    /// In narrow pixels.
    pub const WIDTH: usize = 24;
    pub const HEIGHT: usize = 21;
    /// From one frame to the next in memory.
    pub const BYTES: usize = 64;
    /// Those that fit in the RAM under the chips.
    pub const MOST_FRAMES: usize = 64;
}

/// What the VIC-II reads, all in its last bank.
pub mod video {
    /// The tiles' character sets end here. The first two of four lie in the RAM under the chips.
    const TILE_SETS_END: usize = 0xF000;
    pub const MOST_TILE_SETS: usize = 4;
    /// The frames of sprites take the place of those two.
    pub const SPRITE_FRAMES: usize = 0xD000;
    pub const BANK_SIZE: usize = 0x4000;
    /// The font, if it does not fit beside the tiles.
    pub const TEXT_SET: usize = 0xF000;
    pub const STATUS_MATRIX: usize = 0xF800;
    /// The world, or a screen.
    pub const MATRIX: usize = 0xFC00;

    /// A screen's picture, for as long as it shows. A game that has one ends here.
    pub const BITMAP: usize = 0xC000;
    /// The raster line at which the picture begins.
    pub const FIRST_LINE: usize = 51;

    /// The screen and the status line. They change places for sprites, whose pointers end a screen's 1,024 bytes
    /// and would lie on the processor's vectors.
    pub fn matrices(has_sprites: bool) -> [usize; 2] {
        if has_sprites { [STATUS_MATRIX, MATRIX] } else { [MATRIX, STATUS_MATRIX] }
    }

    /// How many character sets of tiles fit beside so many frames of sprites.
    pub fn most_tile_sets(sprite_frames: usize) -> usize {
        (TILE_SETS_END - SPRITE_FRAMES - sprite_frames * super::sprite::BYTES) / (8 * super::CHARACTERS)
    }

    /// Where the first of so many character sets lies.
    pub fn tile_sets(count: usize) -> usize {
        TILE_SETS_END - count * 8 * super::CHARACTERS
    }
}
