//! Gives each shape and glyph its place in the character sets, and writes the tables for `art.s` and the drawing.

use super::drawing::Colouring;
use super::plan::Plan;
use super::sharing::Frames;
use super::tables::Tables;
use crate::c64::{NEAREST_INK, video};
use rockfall_rules::program::{Code, VarId};

/// A bit of `art_colours` that colour RAM ignores: a tick can change a cell that holds this byte.
const CHANGING: u8 = 0x40;

/// Where everything lies.
pub struct Charset<'a> {
    plan: &'a Plan,
    /// By cell code: its byte in the grid.
    bytes: Vec<u8>,
    /// By 16-pixel shape: its characters in the tiles' sets.
    quarters: Vec<[u8; 4]>,
    /// In the order of [`Plan::glyphs`], in the set that text uses.
    glyphs: Vec<u8>,
}

impl Charset<'_> {
    pub fn glyph(&self, character: char) -> u8 {
        self.plan.glyphs.iter().position(|glyph| *glyph == character).map_or(0, |at| self.glyphs[at])
    }

    /// The runtime's tables that say how a byte of the grid looks.
    pub fn table_names(&self) -> &'static [&'static str] {
        let names =
            &["art_colours", "art_of_byte", "art_bottom_lefts", "art_top_rights", "art_bottom_rights"];
        &names[..if self.plan.art.sharing.is_some() { 5 } else { self.plan.art.scale }]
    }

    /// A shape's entry in each of those tables.
    pub fn look(&self, shape: usize) -> Vec<u8> {
        let colour = self.plan.art.shapes[shape].marked_colour();
        let characters = self.quarters.get(shape).into_iter().flatten().copied();
        [colour].into_iter().chain(characters).take(self.table_names().len()).collect()
    }

    /// A cell's byte in the grid.
    pub fn byte(&self, code: Code) -> u8 {
        self.bytes[code.index()]
    }

    /// A tile's characters in the tiles' sets, column by column.
    pub fn own_characters(&self, code: Code) -> Vec<u8> {
        self.quarters
            .get(self.plan.art.shape_of[code.index()])
            .map_or(vec![self.byte(code)], |all| all.to_vec())
    }

    /// The same, in the set that text uses.
    pub fn characters(&self, code: Code) -> Vec<u8> {
        let (shape, size) = (self.plan.art.shape_of[code.index()], self.plan.art.scale.pow(2));
        match self.plan.text_set.iter().flatten().position(|known| *known == shape) {
            Some(copy) => (0..size).map(|at| (self.glyphs.len() + copy * size + at) as u8).collect(),
            None => self.own_characters(code),
        }
    }

    /// What a text holds for a tile, as `text.s` describes it.
    pub fn tile(&self, code: Code) -> Vec<u8> {
        let count = if self.plan.art.sharing.is_some() { 4 } else { self.plan.text_set.is_some().into() };
        [self.byte(code)].into_iter().chain(self.characters(code).into_iter().take(count)).collect()
    }
}

/// What `art_step` copies at once: a character, or the four of a tile that shares none.
struct Unit {
    character: u8,
    frames: Frames,
}

pub fn write<'a>(
    plan: &'a Plan,
    colouring: &Colouring,
    sprite_frames: usize,
    out: &mut Tables,
) -> Charset<'a> {
    let art = &plan.art;
    let size = art.unit_characters();
    let pieces: Vec<&Frames> = match &art.sharing {
        Some(sharing) => sharing.characters.iter().collect(),
        None if art.scale == 2 => art.shapes.iter().map(|shape| &shape.frames).collect(),
        None => art.shape_of.iter().chain([&art.void]).map(|shape| &art.shapes[*shape].frames).collect(),
    };
    let period = art.stand_ins().map(|shape| shape.frames.len()).max().unwrap_or(1);
    let sets = best_sets(&pieces, period, video::most_tile_sets(sprite_frames));
    let mut order = Vec::from_iter(0..pieces.len());
    // Equal pieces go side by side, where they compress.
    let first_equal = |piece: usize| pieces.iter().position(|other| *other == pieces[piece]);
    order.sort_by_cached_key(|piece| (!is_copied(pieces[*piece], sets), first_equal(*piece)));

    let bytes = out.layout.bytes.clone();
    let mut spare = [out.layout.outside].into_iter().chain(0..=u8::MAX);
    let spare = spare.find(|byte| !bytes.contains(byte)).unwrap_or(0);
    let character = |piece: usize| match art.scale {
        1 => bytes.get(piece).copied().unwrap_or(spare),
        _ => (order.iter().position(|known| *known == piece).unwrap_or(0) * size) as u8,
    };
    let unit = |piece: &usize| Unit { character: character(*piece), frames: pieces[*piece].clone() };
    let mut units = Vec::from_iter(order.iter().map(unit));
    let quarters_of = |shape: usize| match &art.sharing {
        Some(sharing) => sharing.quarters[shape].map(character),
        None => [0, 1, 2, 3].map(|at| character(shape) + at),
    };
    let large_shapes = if art.scale == 2 { art.shapes.len() } else { 0 };
    let quarters = Vec::from_iter((0..large_shapes).map(quarters_of));
    out.constant("ART_VOID", quarters.get(art.void).map_or(spare, |quarters| quarters[0]));

    let glyphs = place_font(plan, size, &mut units, out);
    write_units(plan, &units, size, sets, out);
    write_ink(plan, out);
    let charset = Charset { plan, bytes, quarters, glyphs };
    write_byte_tables(&charset, colouring, out);
    charset
}

/// Whether the sets that take turns would not show these frames by themselves.
fn is_copied(frames: &Frames, sets: usize) -> bool {
    !sets.is_multiple_of(frames.len())
}

/// The number of character sets that leaves the least to copy. One will do only if nothing is animated.
/// It is a multiple of `period`.
fn best_sets(pieces: &[&Frames], period: usize, most: usize) -> usize {
    let copied = |sets: &usize| pieces.iter().filter(|frames| is_copied(frames, *sets)).count();
    let fewest = if copied(&1) == 0 { 1 } else { 2 };
    (fewest..=most).filter(|sets| sets % period == 0).min_by_key(copied).unwrap_or(fewest)
}

/// Puts the glyphs in the characters that the tiles leave, or in a set of their own. Gives each one's character.
fn place_font(plan: &Plan, size: usize, units: &mut Vec<Unit>, out: &mut Tables) -> Vec<u8> {
    let font: Vec<u8> = plan.glyphs.iter().flat_map(|glyph| plan.font.glyph(*glyph)).collect();
    let mut glyphs: Vec<u8> = (0..=u8::MAX).take(plan.glyphs.len()).collect();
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
            units.push(Unit { character: characters[0], frames: vec![rows] });
        }
    }
    out.constant("ART_TEXT_SET", text_set.len().div_ceil(256));
    // Whole pages are copied. With sprites, the last page of a full set is read again.
    text_set.resize(text_set.len().next_multiple_of(256), 0);
    match text_set.len() > 7 * 256 {
        true => out.table("art_text_set", text_set),
        false => out.passing_table("art_text_set", text_set, 0),
    }
    glyphs
}

fn write_units(plan: &Plan, units: &[Unit], size: usize, sets: usize, out: &mut Tables) {
    out.constant("FRAME_TILE_SETS", format!("${:04x}", video::tile_sets(sets)));
    out.constant("ART_SCALE", plan.art.scale);
    out.switch("ART_MULTICOLOUR", plan.art.multicolour);
    out.switch("ART_SHARED", plan.art.sharing.is_some());
    out.constant("ART_SETS", sets);
    out.constant("ART_UNITS", units.len());
    out.constant("ART_UNIT_BYTES", 8 * size);
    out.switch("ART_ANIMATED", sets > 1);
    out.constant("ART_COPIED", units.iter().filter(|unit| is_copied(&unit.frames, sets)).count());
    out.constant("ART_FRAME_TICKS", plan.frame_ticks);
    if plan.art.scale == 1 {
        out.table("art_characters", units.iter().map(|unit| unit.character));
    }
    let copied = units.iter().filter(|unit| is_copied(&unit.frames, sets));
    let lasting = copied.map(|unit| unit.frames.concat().len()).sum();
    out.passing_table("art_frames", units.iter().flat_map(|unit| unit.frames.concat()).collect(), lasting);
    out.table("art_frame_counts", units.iter().map(|unit| unit.frames.len() as u8));
    out.line(".segment \"DATA\"");
    out.line("; Each unit's frames from the one that shows to the last. A step for each set leads to the first frame.");
    out.table("art_frames_left", units.iter().map(|unit| ((sets - 1) % unit.frames.len() + 1) as u8));
    out.line(".segment \"RODATA\"");
}

fn write_ink(plan: &Plan, out: &mut Tables) {
    let inked = plan.art.shapes.iter().chain(plan.art.stand_ins()).any(|shape| shape.inked);
    let ink = out.layout.constant(VarId::INK_COLOUR);
    let own_ink = ink.is_some_and(|ink| Some(ink as u8) == out.program.look.ink);
    out.switch("ART_INK", inked && !own_ink);
    if inked && !own_ink {
        out.accessor("art_load_ink", "ldx", VarId::INK_COLOUR, 0);
        if plan.art.multicolour {
            out.table("art_nearest_ink", NEAREST_INK);
        }
    }
}

/// The tables that lead from a byte of the grid to its colour and, for 16-pixel cells, its characters.
fn write_byte_tables(charset: &Charset, colouring: &Colouring, out: &mut Tables) {
    let (art, layout) = (&charset.plan.art, out.layout);
    let length = usize::from(layout.bytes.iter().fold(layout.outside, |last, byte| last.max(*byte))) + 1;
    let names = charset.table_names();
    let mut tables = vec![vec![0; length]; names.len()];
    let mut enter = |byte: u8, look: Vec<u8>| {
        tables.iter_mut().zip(look).for_each(|(table, value)| table[usize::from(byte)] = value);
    };
    enter(layout.outside, charset.look(art.void));
    for (code, (byte, shape)) in layout.bytes.iter().zip(&art.shape_of).enumerate() {
        let code = Code(code as u8);
        let borrowed = colouring.borrowed.filter(|(codes, _)| codes.contains(code));
        let mut look = charset.look(borrowed.map_or(*shape, |(_, lender)| lender));
        look[0] |= if colouring.changing.contains(code) { CHANGING } else { 0 };
        enter(*byte, look);
    }

    // Where all bytes are even, a second table fits between the entries of the first.
    let even = layout.bytes.iter().chain([&layout.outside]).all(|byte| byte % 2 == 0);
    let together = if even && names.len() > 1 { 2 } else { 1 };
    out.constant("ART_COLOURS", length + together - 1);
    out.constant("ART_COLOUR_STEP", together);
    out.constant("ART_CHANGING", CHANGING);
    out.line(".segment \"DATA\"");
    for (names, tables) in names.chunks(together).zip(tables.chunks(together)) {
        let rows = (0..length).step_by(together);
        let bytes = Vec::from_iter(rows.flat_map(|byte| tables.iter().map(move |table| table[byte])));
        let bytes = if tables.len() < together { tables[0].clone() } else { bytes };
        // Scrolling has no time for reads that cross a page.
        if charset.plan.geometry.scrolls() && (out.roomy || art.scale == 1) {
            out.line(format!("        .align {}", bytes.len().next_power_of_two()));
        }
        out.table(names[0], bytes);
        if let [first, second] = names {
            out.line(format!("{second} = {first} + 1"));
        }
    }
    out.line(".segment \"RODATA\"");
}
