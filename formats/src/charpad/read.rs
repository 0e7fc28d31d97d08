//! The layouts of the versions. From 6 on, each part of a file is a block that begins with a mark.

use super::Project;

/// CharPad's own limit is 10.
const MOST_TILE_SIDE: usize = 16;

/// Reads a project in a text mode. The error says what is wrong with the file.
pub fn read(bytes: &[u8]) -> Result<Project, String> {
    let Some(rest) = bytes.strip_prefix(b"CTM") else { return Err("it is not a CharPad file".into()) };
    let mut file = File { rest, blocks: 0 };
    match file.array("header")? {
        [5] => file.version_5(),
        // 82 is the second form of 8.
        [version @ (6..=9 | 82)] => file.with_blocks(version),
        [other] => Err(format!("it is of CharPad's version {other}, and Rockfall reads 5 to 9")),
    }
}

struct File<'a> {
    rest: &'a [u8],
    blocks: u8,
}

struct Header {
    /// The background, the two shared colours, and that of all characters.
    colours: [u8; 4],
    mode: u8,
    colouring: u8,
    has_tiles: bool,
    /// The bytes in an entry of a block of colours. The last is the one that counts.
    colour_bytes: usize,
}

const BY_TILE: u8 = 1;
const BY_CHARACTER: u8 = 2;

/// All that is needed to colour the tiles.
#[derive(Default)]
struct Parts {
    characters: Vec<[u8; 8]>,
    character_colours: Vec<u8>,
    size: [usize; 2],
    tiles: Vec<u16>,
    tile_colours: Vec<u8>,
}

impl<'a> File<'a> {
    fn version_5(&mut self) -> Result<Project, String> {
        let [background, one, two, own, colouring, flags] = self.array("header")?;
        let (colours, mode, has_tiles) = ([background, one, two, own], flags >> 2 & 1, flags & 1 != 0);
        let header = Header { colours, mode, colouring, has_tiles, colour_bytes: 1 };
        let (characters, tiles) = (self.number("header")? + 1, self.number("header")? + 1);
        let size = self.tile_size()?;
        let map_size = [self.number("header")?, self.number("header")?];
        let mut parts = Parts { characters: self.characters(characters)?, size, ..Parts::default() };
        parts.character_colours = self.take(characters, "characters' colours")?.into();
        // In an expanded set, each tile has the next characters to itself.
        let count = tiles * size[0] * size[1];
        parts.tiles = match flags & 2 == 0 && has_tiles {
            true => self.numbers(count, "tiles")?,
            false => (0..=u16::MAX).take(count.min(characters)).collect(),
        };
        if colouring == BY_TILE {
            parts.tile_colours = self.take(tiles, "tiles' colours")?.into();
        }
        self.finish(header, parts, map_size)
    }

    fn with_blocks(&mut self, version: u8) -> Result<Project, String> {
        let header = self.header(version)?;
        header.check()?;
        self.block("characters")?;
        let count = self.number("characters")? + 1;
        let mut parts = Parts { characters: self.characters(count)?, ..Parts::default() };
        self.block("characters' materials")?;
        parts.character_colours = self.take(count, "characters' materials")?.into();
        if version >= 8 && header.colouring == BY_CHARACTER {
            parts.character_colours = self.colours(&header, count, "characters' colours")?;
        }
        if header.has_tiles {
            self.tiles(&header, &mut parts)?;
        }
        self.block("map")?;
        let map_size = [self.number("map")?, self.number("map")?];
        self.finish(header, parts, map_size)
    }

    fn header(&mut self, version: u8) -> Result<Header, String> {
        if version == 6 {
            let [background, one, two, own, colouring, flags] = self.array("header")?;
            let colours = [background, one, two, own];
            return Ok(Header {
                colours,
                mode: flags & 1,
                colouring,
                has_tiles: flags & 2 != 0,
                colour_bytes: 1,
            });
        }
        if version == 7 {
            let [background, one, two, _, own, colouring, mode, flags] = self.array("header")?;
            let colours = [background, one, two, own];
            return Ok(Header { colours, mode, colouring, has_tiles: flags & 1 != 0, colour_bytes: 1 });
        }
        let [mode, colouring, flags] = self.array("header")?;
        // Version 9 keeps the editor's grid here.
        self.take(if version == 9 { 5 } else { 0 }, "header")?;
        let [background, one, two, _, mut own, _, _] = self.array("header")?;
        // The first form of version 8 has four colours wherever the others have one.
        let is_first_form = version == 8 && !self.rest.starts_with(&[0xDA]);
        if is_first_form {
            [own] = self.array("header")?;
        }
        let (colours, colour_bytes) = ([background, one, two, own], if is_first_form { 4 } else { 1 });
        Ok(Header { colours, mode, colouring, has_tiles: flags & 1 != 0, colour_bytes })
    }

    fn tiles(&mut self, header: &Header, parts: &mut Parts) -> Result<(), String> {
        self.block("tiles")?;
        let count = self.number("tiles")? + 1;
        parts.size = self.tile_size()?;
        parts.tiles = self.numbers(count * parts.size[0] * parts.size[1], "tiles")?;
        if header.colouring == BY_TILE {
            parts.tile_colours = self.colours(header, count, "tiles' colours")?;
        }
        self.block("tiles' tags")?;
        self.take(count, "tiles' tags")?;
        self.block("tiles' names")?;
        for _ in 0..count {
            let length = self.rest.iter().take_while(|byte| **byte != 0).count();
            self.take(length + 1, "tiles' names")?;
        }
        Ok(())
    }

    /// Reads the map, and puts all together.
    fn finish(&mut self, header: Header, mut parts: Parts, map_size: [usize; 2]) -> Result<Project, String> {
        header.check()?;
        let map = self.numbers(map_size[0].saturating_mul(map_size[1]), "map")?;
        if !header.has_tiles {
            (parts.size, parts.tiles) = ([1, 1], (0..=u16::MAX).take(parts.characters.len()).collect());
        }
        let [background, one, two, own] = header.colours.map(|colour| colour & 15);
        let mut tiles = Vec::new();
        for (at, character) in parts.tiles.iter().map(|number| usize::from(*number)).enumerate() {
            let tile = at / (parts.size[0] * parts.size[1]);
            let Some(character_colour) = parts.character_colours.get(character) else {
                return Err(format!("the file is damaged: tile {tile} has a character that is not in it"));
            };
            let colour = match header.colouring {
                BY_CHARACTER => character_colour,
                _ => parts.tile_colours.get(tile).unwrap_or(&own),
            };
            tiles.push((character, colour & 15));
        }
        Ok(Project {
            multicolour: header.mode == 1,
            background,
            shared: [one, two],
            characters: parts.characters,
            tile_width: parts.size[0],
            tile_height: parts.size[1],
            tiles,
            map_width: map_size[0],
            map_height: map_size[1],
            map,
        })
    }

    fn characters(&mut self, count: usize) -> Result<Vec<[u8; 8]>, String> {
        Ok(self.take(8 * count, "characters")?.as_chunks().0.to_vec())
    }

    fn colours(&mut self, header: &Header, count: usize, part: &str) -> Result<Vec<u8>, String> {
        self.block(part)?;
        let entries = self.take(count * header.colour_bytes, part)?.chunks(header.colour_bytes);
        Ok(entries.filter_map(<[u8]>::last).copied().collect())
    }

    fn tile_size(&mut self) -> Result<[usize; 2], String> {
        match self.array("tiles")?.map(usize::from) {
            size @ [1..=MOST_TILE_SIDE, 1..=MOST_TILE_SIDE] => Ok(size),
            [width, height] => {
                Err(format!("the file is damaged: its tiles are {width} by {height} characters"))
            }
        }
    }

    fn block(&mut self, part: &str) -> Result<(), String> {
        let mark = [0xDA, 0xB0 + self.blocks];
        self.blocks += 1;
        if self.array(part)? == mark { Ok(()) } else { Err(format!("the file is damaged before its {part}")) }
    }

    fn numbers(&mut self, count: usize, part: &str) -> Result<Vec<u16>, String> {
        let pairs = self.take(count.saturating_mul(2), part)?.as_chunks().0;
        Ok(pairs.iter().copied().map(u16::from_le_bytes).collect())
    }

    fn number(&mut self, part: &str) -> Result<usize, String> {
        self.array(part).map(|pair| u16::from_le_bytes(pair).into())
    }

    fn array<const LENGTH: usize>(&mut self, part: &str) -> Result<[u8; LENGTH], String> {
        self.take(LENGTH, part).map(|bytes| std::array::from_fn(|at| bytes[at]))
    }

    fn take(&mut self, length: usize, part: &str) -> Result<&'a [u8], String> {
        self.rest.split_off(..length).ok_or_else(|| format!("the file is cut short, in its {part}"))
    }
}

impl Header {
    fn check(&self) -> Result<(), String> {
        let mode = match self.mode {
            0 | 1 if self.colouring <= BY_CHARACTER => return Ok(()),
            2 => "extended colour",
            3 | 4 => "bitmap",
            _ => return Err("the file is damaged in its header".into()),
        };
        Err(format!("it is a project for the {mode} mode, and tiles are hires or multicolour text"))
    }
}
