//! CharPad projects (`.ctm`) of versions 5 to 9: characters, tiles made of them, colours and a map.

mod read;
#[cfg(test)]
mod tests;

pub use read::read;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Project {
    pub multicolour: bool,
    pub background: u8,
    pub shared: [u8; 2],
    /// Each one's rows of pixels.
    pub characters: Vec<[u8; 8]>,
    /// In characters. A project without tiles has one for each character.
    pub tile_width: usize,
    pub tile_height: usize,
    /// Each tile's characters, row by row, with their colours as colour RAM would hold them.
    tiles: Vec<(usize, u8)>,
    pub map_width: usize,
    pub map_height: usize,
    /// Row by row, the number of a tile.
    pub map: Vec<u16>,
}

/// Whether a file's ending is CharPad's.
pub fn is_named(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".ctm")
}

impl Project {
    pub fn tile_count(&self) -> usize {
        self.tiles.len() / (self.tile_width * self.tile_height).max(1)
    }

    /// A tile's pixels, row by row, in these colours and its own. Wide pixels stand twice.
    pub fn tile(&self, number: usize, background: u8, shared: [u8; 2]) -> Option<Vec<u8>> {
        let (size, width) = (self.tile_width * self.tile_height, 8 * self.tile_width);
        let parts = self.tiles.chunks_exact(size.max(1)).nth(number)?;
        let pixel = |at: usize| {
            let (x, y) = (at % width, at / width);
            let (character, colour) = parts[y / 8 * self.tile_width + x / 8];
            let bits = usize::from(self.characters.get(character)?[y % 8]);
            Some(match self.multicolour && colour >= 8 {
                true => [background, shared[0], shared[1], colour & 7][bits >> (6 - (x & 6)) & 3],
                false => [background, colour][bits >> (7 - x % 8) & 1],
            })
        };
        (0..64 * size).map(pixel).collect()
    }
}
