//! Turns tiles into the VIC's bit patterns, and says which pixel breaks its limits.
//!
//! Codes that look the same share one [`Shape`]. An element with no tile gets its letter.

use super::font;
use super::sharing::{Frames, Sharing, shortest};
use crate::c64::{CHARACTERS, MULTICOLOUR, video};
use rockfall_rules::blueprint::wardrobe::Choice;
use rockfall_rules::program::{COLOURS, Code, Look, Tile, VarId};
use rockfall_rules::{Blueprint, Diagnostic, Program, Span};

/// 16-pixel shapes that can each have four characters of their own, counting the one for the void.
const LARGE_SHAPES: usize = CHARACTERS / 4;

/// A bit that colour RAM ignores: the colour follows `ink_colour`.
const INKED: u8 = 0x80;

#[derive(Clone, Debug)]
pub struct Art {
    /// Characters along a tile's side: 1 or 2.
    pub scale: usize,
    pub multicolour: bool,
    pub shapes: Vec<Shape>,
    /// For each cell code, its index in `shapes`.
    pub shape_of: Vec<usize>,
    /// The solid black shape that surrounds a small level.
    pub void: usize,
    /// Present if there are too many 16-pixel shapes for each to have its own characters.
    pub sharing: Option<Sharing>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Each frame is a byte for each pixel row of the left characters, then of the right ones.
    pub frames: Frames,
    /// As colour RAM holds it.
    pub colour: u8,
    /// Whether `ink_colour` replaces the colour.
    pub inked: bool,
    pub changing: Option<Changing>,
}

/// The shapes that can take one's place, as a [`Choice`] lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changing {
    pub keys: Vec<(VarId, usize)>,
    pub shapes: Vec<Shape>,
}

impl Shape {
    /// As the runtime's tables hold it.
    pub fn marked_colour(&self) -> u8 {
        self.colour | if self.inked { INKED } else { 0 }
    }

    /// Whether it looks the same with the other's value in colour RAM.
    pub fn looks_right_in(&self, other: &Shape, multicolour: bool) -> bool {
        let mut rows = self.frames.iter().flatten();
        let both_wide = multicolour && self.colour & other.colour & MULTICOLOUR != 0;
        // Of a pair of bits, only 11 takes the character's own colour.
        let shows_own = |row: &u8| if both_wide { row & row >> 1 & 0x55 != 0 } else { *row != 0 };
        (self.colour, self.inked) == (other.colour, other.inked) || !rows.any(shows_own)
    }
}

impl Art {
    pub fn new(program: &Blueprint) -> Result<Art, Vec<Diagnostic>> {
        let look = &program.look;
        let mut errors = Vec::new();
        let mut report = |error| errors.push(error);
        let mut tiles: Vec<Shape> =
            look.tiles.iter().filter_map(|tile| convert(look, tile).map_err(&mut report).ok()).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        for (plain, choice) in &program.additions().wardrobe.choices {
            tiles[*plain].changing = Some(changing(look, &tiles, choice).map_err(|error| vec![error])?);
        }
        let art = Art::collect(program, &tiles, look.tile_size / 8);
        if art.scale == 1 || art.shapes.len() <= LARGE_SHAPES {
            return Ok(art);
        }
        let Some(last) = look.tiles.last() else { return Ok(Art::collect(program, &tiles, 1)) };
        let sharing = Sharing::new(&art.shapes);
        if sharing.characters.len() > CHARACTERS {
            return Err(vec![too_many(program, &art, &sharing, last)]);
        }
        Ok(Art { sharing: Some(sharing), ..art })
    }

    /// The characters that the tiles take in a set.
    pub fn characters(&self) -> usize {
        match &self.sharing {
            Some(sharing) => sharing.characters.len(),
            // A small tile's character is the cell's byte itself, so each code has one.
            None if self.scale == 1 => self.shape_of.len() + 1,
            None => self.shapes.len() * 4,
        }
    }

    pub fn shape(&self, code: Code) -> &Shape {
        &self.shapes[self.shape_of[code.index()]]
    }

    /// How many characters the runtime copies at once.
    pub fn unit_characters(&self) -> usize {
        if self.sharing.is_some() { 1 } else { self.scale.pow(2) }
    }

    /// Every shape that can take another's place.
    pub fn stand_ins(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().flat_map(|shape| &shape.changing).flat_map(|changing| &changing.shapes)
    }

    fn collect(program: &Program, tiles: &[Shape], scale: usize) -> Art {
        let drawn = program.codes.iter().enumerate().map(|(code, info)| {
            let tile = program.look.tile_of.get(code).copied().flatten();
            tile.map_or_else(
                || letter(info.letter, program.look.background, scale),
                |tile| tiles[tile].clone(),
            )
        });
        let void =
            Shape { frames: vec![vec![0xFF; 8 * scale * scale]], colour: 0, inked: false, changing: None };
        let all: Vec<Shape> = drawn.chain([void]).collect();
        let mut shapes: Vec<Shape> = Vec::new();
        for shape in &all {
            if !shapes.contains(shape) {
                shapes.push(shape.clone());
            }
        }
        // Runs of like shapes make the tables compress.
        shapes.sort_by_key(|shape| (shape.frames.len() == 1, shape.colour));
        let index = |shape| shapes.iter().position(|known| known == shape).unwrap_or(0);
        let mut shape_of: Vec<usize> = all.iter().map(index).collect();
        let void = shape_of.pop().unwrap_or(0);
        Art { scale, multicolour: program.look.multicolour, shapes, shape_of, void, sharing: None }
    }
}

/// Each frame has a character set of its own, so that a change need not know how far the animation is.
fn changing(look: &Look, tiles: &[Shape], choice: &Choice) -> Result<Changing, Diagnostic> {
    let is_awkward = |tile: &&usize| !video::MOST_TILE_SETS.is_multiple_of(tiles[**tile].frames.len());
    if let Some(&tile) = choice.tiles.iter().find(is_awkward) {
        let (Tile { name, span, .. }, frames) = (&look.tiles[tile], tiles[tile].frames.len());
        let error = Diagnostic::error(*span, format!("the tile `{name}` has {frames} frames"));
        return Err(error.hint("a tile that changes by a condition has 1, 2 or 4"));
    }
    Ok(Changing {
        keys: choice.keys.clone(),
        shapes: choice.tiles.iter().map(|tile| tiles[*tile].clone()).collect(),
    })
}

fn convert(look: &Look, tile: &Tile) -> Result<Shape, Diagnostic> {
    let size = look.tile_size;
    let pixels =
        || tile.frames.iter().enumerate().flat_map(|(frame, art)| (0..art.len()).map(move |at| (frame, at)));
    let colour_at = |(frame, at): (usize, usize)| tile.frames[frame][at];
    // A multicolour screen shows a character as high-resolution if colour RAM says so.
    let narrow = pixels().find(|&(frame, at)| colour_at((frame, at)) != colour_at((frame, at ^ 1)));
    let wide = look.multicolour && narrow.is_none();
    let common =
        if wide { vec![look.background, look.shared[0], look.shared[1]] } else { vec![look.background] };
    let mut own = None;
    for pixel in pixels().filter(|pixel| !common.contains(&colour_at(*pixel))) {
        let colour = colour_at(pixel);
        let first = *own.get_or_insert(colour);
        if colour != first || look.multicolour && colour >= MULTICOLOUR {
            return Err(match narrow.filter(|_| look.multicolour) {
                Some(narrow) => too_narrow(look, tile, narrow),
                None => wrong_colour(look, tile, pixel, first),
            });
        }
    }
    let bit = |art: &[u8], at: usize| match common.iter().position(|colour| *colour == art[at]) {
        Some(pair) if wide => (pair >> (1 - at % 2) & 1) as u8,
        Some(_) => 0,
        None => 1,
    };
    let frame = |art: &Vec<u8>| {
        let starts = (0..size / 8).flat_map(|half| (0..size).map(move |y| y * size + half * 8));
        starts.map(|start| (start..start + 8).fold(0, |bits, at| bits << 1 | bit(art, at))).collect()
    };
    let frames = shortest(tile.frames.iter().map(frame).collect());
    let colour = own.unwrap_or(0) | if wide { MULTICOLOUR } else { 0 };
    Ok(Shape { frames, colour, inked: own.is_some() && own == look.ink, changing: None })
}

/// An error at a pixel, given as a frame and an index into it.
fn pixel_error(look: &Look, tile: &Tile, (frame, at): (usize, usize), fault: String) -> Diagnostic {
    let (x, y) = (at % look.tile_size, at / look.tile_size);
    let row = tile.rows.get(frame).and_then(|rows| rows.get(y));
    // Text has a character for each wide pixel; a paint program counts narrow ones, from 0.
    let (span, place) = match row {
        Some(row) => {
            let x = if look.multicolour { x / 2 } else { x };
            let span = Span { start: row.start + x, end: row.start + x + 1, ..*row };
            (span, format!("pixel {} of row {}", x + 1, y + 1))
        }
        None => (tile.span, format!("the pixel at x {x}, y {y}")),
    };
    let frame = if tile.frames.len() > 1 { format!(" in frame {}", frame + 1) } else { String::new() };
    Diagnostic::error(span, format!("tile {}: {place}{frame} {fault}", tile.name))
}

fn wrong_colour(look: &Look, tile: &Tile, pixel: (usize, usize), first: u8) -> Diagnostic {
    let name = |colour: u8| COLOURS[usize::from(colour & 15)];
    let colour = tile.frames[pixel.0][pixel.1];
    let fault = if colour == first {
        format!("is {}, which a multicolour tile cannot have as its own colour", name(colour))
    } else {
        format!("is {}, but the tile's own colour is already {}", name(colour), name(first))
    };
    let [background, one, two] = [look.background, look.shared[0], look.shared[1]].map(name);
    let hint = if look.multicolour {
        format!(
            "a tile has the background ({background}), the `shared` colours ({one} and {two}), and in all its \
             frames one of {}",
            COLOURS[..8].join(", ")
        )
    } else {
        format!("a hires tile has the background ({background}) and one other colour in all its frames")
    };
    pixel_error(look, tile, pixel, fault).hint(hint)
}

fn too_narrow(look: &Look, tile: &Tile, pixel: (usize, usize)) -> Diagnostic {
    pixel_error(
        look,
        tile,
        pixel,
        "differs from its right neighbour, but multicolour pixels are two wide".into(),
    )
    .hint("draw pixels in pairs, or use only the background and one of the first eight colours in this tile")
}

fn too_many(program: &Program, art: &Art, sharing: &Sharing, last: &Tile) -> Diagnostic {
    let (tiles, characters) = (art.shapes.len() - 1, sharing.characters.len());
    let message = format!(
        "the game's {tiles} tiles need {characters} different characters of 8 by 8 pixels, and the C64 has {CHARACTERS}"
    );
    let hint = if program.look.tile_of.contains(&None) {
        "elements drawn as their letter count too; give several of them one tile, or use `tiles 8`"
    } else {
        "tiles share each quarter that is the same in all frames, in any colour; draw more quarters alike, or use `tiles 8`"
    };
    Diagnostic::error(last.span, message).hint(hint)
}

/// The picture for an element with no tile. A small letter differs from its capital in colour.
fn letter(letter: char, background: u8, scale: usize) -> Shape {
    let colours: Vec<u8> = [1, 3, 7, 5, 4, 2, 0].into_iter().filter(|colour| *colour != background).collect();
    let rows = match font::fold(letter).filter(|_| letter.is_ascii()) {
        Some(plain) => font::glyph(plain),
        None => emblem(letter),
    };
    let double =
        |row: u8, half: usize| (0..8).fold(0, |bits, x| bits << 1 | row >> (7 - 4 * half - x / 2) & 1);
    let frame = match scale {
        1 => rows.to_vec(),
        _ => (0..32).map(|at| double(rows[at % 16 / 2], at / 16)).collect(),
    };
    Shape { frames: vec![frame], colour: colours[letter as usize % 6], inked: false, changing: None }
}

/// A framed pattern made of a letter's bits, so that letters which the font lacks still differ.
fn emblem(letter: char) -> [u8; 8] {
    let inner = |row: u32| 0x82 | ((letter as u32 >> (5 * row) & 31) as u8) << 2;
    [0xFE, inner(0), inner(1), inner(2), inner(1), inner(0), 0xFE, 0]
}
