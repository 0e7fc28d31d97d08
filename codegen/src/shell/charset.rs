//! Gives each shape and glyph its place in the character set, and writes the tables for `art.s` and `draw.s`.

use super::art::{NEAREST_INK, Shape};
use super::font;
use super::plan::{CHARACTERS, Plan};
use super::tables::Tables;
use rockfall_rules::program::{Code, VarId};

/// In `art_colours`, marks a character that follows `ink_colour`. Colour RAM ignores it.
const INKED: u8 = 0x80;

/// Where everything lies.
pub struct Charset<'a> {
    plan: &'a Plan,
    /// By cell code: its first character in the tiles' set.
    cells: Vec<u8>,
    /// In the order of [`Plan::glyphs`], in the set that text uses.
    glyphs: Vec<u8>,
}

impl Charset<'_> {
    pub fn glyph(&self, character: char) -> u8 {
        self.plan.glyphs.iter().position(|glyph| *glyph == character).map_or(0, |at| self.glyphs[at])
    }

    /// What a text holds for a tile: its character, then the copy's in the text's own set, if there is one.
    pub fn tile(&self, code: Code) -> impl Iterator<Item = u8> {
        let shape = self.plan.art.shape_of[code.index()];
        let copy =
            self.plan.text_set.as_ref().and_then(|shapes| shapes.iter().position(|known| *known == shape));
        let copy = copy.map(|at| (self.glyphs.len() + at * self.plan.art.scale.pow(2)) as u8);
        [self.cells[code.index()]].into_iter().chain(copy)
    }
}

/// What `art_step` copies at once: a tile, or as many glyphs as a tile has characters.
struct Unit {
    character: u8,
    shape: Shape,
}

pub fn write<'a>(plan: &'a Plan, out: &mut Tables) -> Charset<'a> {
    let (mut units, cells, void) =
        if plan.art.scale == 1 { small_tiles(plan, out) } else { large_tiles(plan, out) };
    let size = plan.art.scale.pow(2);
    let mut colours = vec![0; units.iter().map(|unit| usize::from(unit.character) + size).max().unwrap_or(0)];
    for Unit { character, shape } in &units {
        colours[usize::from(*character)..][..size].fill(shape.colour | if shape.inked { INKED } else { 0 });
    }

    let font: Vec<u8> = plan.glyphs.iter().flat_map(|glyph| font::glyph(*glyph)).collect();
    let mut glyphs: Vec<u8> = (0..plan.glyphs.len() as u8).collect();
    let mut text_set = Vec::new();
    if let Some(shapes) = &plan.text_set {
        let copies = shapes.iter().flat_map(|shape| &plan.art.shapes[*shape].frames[0]);
        text_set.extend(font.iter().chain(copies));
    } else {
        let taken =
            |character: &u8| units.iter().any(|unit| unit.character / size as u8 == character / size as u8);
        glyphs = (0..=u8::MAX).filter(|character| !taken(character)).take(glyphs.len()).collect();
        for (characters, rows) in glyphs.chunks(size).zip(font.chunks(8 * size)) {
            // `art_step` copies whole units, so the last is filled up.
            let rows = rows.iter().copied().chain(std::iter::repeat(0)).take(8 * size).collect();
            let shape = Shape { frames: vec![rows], colour: 0, inked: false };
            units.push(Unit { character: characters[0], shape });
        }
    }
    let animated = units.iter().filter(|unit| unit.shape.frames.len() > 1).count();
    let inked = plan.art.shapes.iter().any(|shape| shape.inked);
    let ink = out.layout.constant(VarId::INK_COLOUR);
    let own_ink = ink.is_some_and(|ink| Some(ink as u8) == out.program.look.ink);

    out.constant("ART_SCALE", plan.art.scale);
    out.constant("ART_UNITS", units.len());
    out.constant("ART_ANIMATED", animated);
    out.constant("ART_FRAME_TICKS", plan.frame_ticks);
    out.constant("ART_COLOURS", colours.len());
    out.constant("ART_VOID", void);
    out.switch("ART_MULTICOLOUR", out.program.look.multicolour);
    out.constant("ART_TEXT_SET", text_set.len().div_ceil(256));
    out.table("art_text_set", text_set);
    out.switch("ART_INK", inked && !own_ink);
    if inked && !own_ink {
        out.accessor("art_load_ink", "ldx", VarId::INK_COLOUR, 0);
        if out.program.look.multicolour {
            out.table("art_nearest_ink", NEAREST_INK);
        }
    }
    if plan.art.scale == 1 {
        out.table("art_characters", units.iter().map(|unit| unit.character));
    }
    out.table("art_frames", units.iter().flat_map(|unit| unit.shape.frames.concat()));
    out.table("art_frame_counts", units.iter().map(|unit| unit.shape.frames.len() as u8));
    out.line(".segment \"DATA\"");
    if plan.art.scale == 1 && plan.geometry.scrolls() {
        // Scrolling has no time for reads that cross a page.
        out.line("        .align 256");
    }
    out.table("art_colours", colours);
    out.line(".segment \"RODATA\"");
    Charset { plan, cells, glyphs }
}

/// Each cell's character is its byte in the grid. Gives the units, each code's character and the void's.
fn small_tiles(plan: &Plan, out: &Tables) -> (Vec<Unit>, Vec<u8>, u8) {
    let bytes = &out.layout.bytes;
    let mut spare = [out.layout.outside].into_iter().chain(0..=u8::MAX);
    let void = spare.find(|byte| !bytes.contains(byte)).unwrap_or(0);
    let mut places: Vec<(usize, u8)> = plan.art.shape_of.iter().copied().zip(bytes.iter().copied()).collect();
    places.push((plan.art.void, void));
    places.sort();
    let unit = |(shape, character): (usize, u8)| Unit { character, shape: plan.art.shapes[shape].clone() };
    (places.into_iter().map(unit).collect(), bytes.clone(), void)
}

/// Each shape has four characters in a row, and a table leads there from the grid's bytes.
fn large_tiles(plan: &Plan, out: &mut Tables) -> (Vec<Unit>, Vec<u8>, u8) {
    let first = |shape: usize| (shape * 4) as u8;
    let cells: Vec<u8> = plan.art.shape_of.iter().map(|shape| first(*shape)).collect();
    let (bytes, outside) = (&out.layout.bytes, out.layout.outside);
    let mut table = [0; CHARACTERS];
    table[usize::from(outside)] = first(plan.art.void);
    for (byte, character) in bytes.iter().zip(&cells) {
        table[usize::from(*byte)] = *character;
    }
    let last = bytes.iter().fold(outside, |last, byte| last.max(*byte));
    out.table("art_of_byte", table[..=usize::from(last)].iter().copied());
    let unit = |(at, shape): (usize, &Shape)| Unit { character: first(at), shape: shape.clone() };
    (plan.art.shapes.iter().enumerate().map(unit).collect(), cells, first(plan.art.void))
}
