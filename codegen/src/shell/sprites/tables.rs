//! Writes the switches and tables for `glide.s`, `glide_cast.s` and `sprites.s`.

use super::{Sprites, frame_at, stride};
use crate::asm::Source;
use crate::c64::{NEAREST_INK, sprite, video};
use crate::changes::Changes;
use crate::shell::geometry::Geometry;
use crate::shell::tables::Tables;
use rockfall_rules::blueprint::Glider;
use rockfall_rules::program::{Code, VarId};
use rockfall_runtime6502::shell as files;

/// Bits of `glide_colours` that the VIC ignores.
const WIDE: u8 = 0x80;
const INKED: u8 = 0x40;

const FILES: [(&str, &str); 3] =
    [("glide.s", files::GLIDE), ("sprites.s", files::SPRITES), ("glide_cast.s", files::GLIDE_CAST)];

/// Gives the runtime's files, which follow the rest of the shell.
pub fn write(
    sprites: Option<&Sprites>,
    geometry: &Geometry,
    changes: Changes,
    out: &mut Tables,
) -> Vec<Source> {
    out.constant("GLIDE_ACTORS", sprites.map_or(0, |sprites| sprites.costumes.len()));
    let Some(sprites) = sprites else { return Vec::new() };
    let constants = [
        ("GLIDE_MOST_FOUND", super::MOST_FOUND),
        ("GLIDE_MOST_GONE", super::MOST_GONE),
        ("GLIDE_OTHER_LOOK", super::OTHER_LOOK),
        ("GLIDE_MOST_DOUBT", super::MOST_DOUBT),
        ("GLIDE_NTSC_FRAME_MS", super::NTSC_FRAME_MS),
        ("SPRITE_MOST_HELD", super::MOST_HELD),
    ];
    constants.into_iter().for_each(|(name, value)| out.constant(name, value));
    // Rules that leave no marks may have changed any cell.
    out.constant("GLIDE_CHANGED", if changes.marked { "1" } else { "$80" });
    out.switch("GLIDE_PACE_VARIES", out.varies(VarId::TICK_MS));
    out.accessor("glide_load_ms_low", "lda", VarId::TICK_MS, 0);
    out.accessor("glide_load_ms_high", "lda", VarId::TICK_MS, 1);
    out.table("glide_margins", geometry.scrolls.map(|scrolls| if scrolls { super::MARGIN as u8 } else { 0 }));
    write_colours(sprites, out);
    write_byte_tables(sprites, out);
    write_actors(sprites, out);
    write_frames(sprites, out);
    FILES.map(|(name, text)| Source::new(name, text)).into()
}

fn write_colours(sprites: &Sprites, out: &mut Tables) {
    for (at, var) in [VarId::SHARED_COLOUR_1, VarId::SHARED_COLOUR_2].into_iter().enumerate() {
        let operand = sprites.shared.map_or(out.operand(var, 0), |shared| format!("#{}", shared[at]));
        out.instruction(&format!("sprite_load_shared_{}", at + 1), "ldx", &operand);
    }
    let is_inked = sprites.costumes.iter().any(|costume| costume.is_inked);
    out.switch("GLIDE_INK", is_inked);
    if is_inked {
        out.constant("GLIDE_INKED", INKED);
        out.accessor("glide_load_ink", "ldy", VarId::INK_COLOUR, 0);
        out.table("glide_nearest_ink", NEAREST_INK);
    }
}

/// By a byte of the scene: its actor, and the byte that lies under it.
fn write_byte_tables(sprites: &Sprites, out: &mut Tables) {
    let layout = out.layout;
    let last = layout.bytes.iter().fold(layout.outside, |last, byte| last.max(*byte));
    let glider = |byte: u8| {
        let code = layout.bytes.iter().position(|known| *known == byte)?;
        sprites.gliding.glider(Code(code as u8))
    };
    let by_byte =
        |value: &dyn Fn(Glider) -> u8| Vec::from_iter((0..=last).map(|byte| glider(byte).map_or(0, value)));
    out.table("glide_actors", by_byte(&|glider| 4 * (glider.actor as u8 + 1)));
    out.table("glide_unders", by_byte(&|glider| layout.bytes[glider.under.index()]));
}

fn write_actors(sprites: &Sprites, out: &mut Tables) {
    let looks = sprites.gliding.actors.iter().zip(&sprites.costumes).map(|(actor, costume)| {
        let flags = if costume.is_wide { WIDE } else { 0 } | if costume.is_inked { INKED } else { 0 };
        [2 * actor.rank as u8, actor.has_sprite.into(), costume.colour | flags, costume.rise as u8]
    });
    by_actor(["ranks", "stays", "colours", "rises"], looks, out);
    // The runtime fills in the rates.
    let paces = sprites.gliding.actors.iter().map(|actor| {
        let (ticks, stride) = (actor.ticks as u8, stride(actor));
        [ticks, stride, ticks * stride, 0]
    });
    out.line(".segment \"DATA\"");
    by_actor(["ticks", "strides", "starts", "rates"], paces, out);
    out.line(".segment \"RODATA\"");
}

/// Actors are numbered in fours, so four tables lie in each other's gaps.
fn by_actor(names: [&str; 4], rows: impl Iterator<Item = [u8; 4]>, out: &mut Tables) {
    for (at, name) in names.iter().enumerate() {
        out.line(format!("glide_{name} = * - 4 + {at}"));
    }
    out.bytes(rows.flatten());
}

fn write_frames(sprites: &Sprites, out: &mut Tables) {
    let poses = Vec::from_iter(sprites.costumes.iter().flat_map(|costume| &costume.poses));
    let mut lengths = Vec::from_iter(poses.iter().map(|frames| frames.len()));
    lengths.sort_unstable();
    lengths.dedup();
    let first_pointer = video::SPRITE_FRAMES % video::BANK_SIZE / sprite::BYTES;
    out.line("glide_firsts = * - 4");
    out.bytes(poses.iter().map(|frames| (first_pointer + frames.start) as u8));
    out.line("glide_cycles = * - 4");
    out.bytes(poses.iter().map(|frames| 16 * lengths.partition_point(|length| *length < frames.len()) as u8));
    let cycles = lengths.iter().flat_map(|length| (0..16).map(|part| frame_at(part, *length) as u8));
    out.table("glide_cycle_frames", cycles);

    let mut art = Vec::from_iter(sprites.frames.iter().flat_map(|frame| frame.iter().copied().chain([0])));
    art.resize(art.len().next_multiple_of(256), 0);
    out.constant("SPRITE_FRAMES", format!("${:04x}", video::SPRITE_FRAMES));
    out.constant("SPRITE_PAGES", art.len() / 256);
    out.passing_table("sprite_art", art, 0);
}
