//! Draws the cells that glide.

use super::actors::Entry;
use super::{Actors, Display, Picture, Scroll, WIDTH};
use crate::c64::{NEAREST_INK, sprite};
use crate::shell::sprites::{MOST_HELD, Sprites, frame_at};
use rockfall_rules::interpreter::World;
use rockfall_rules::program::VarId;

impl Display {
    /// Whether anything in the game glides.
    pub fn has_actors(&self) -> bool {
        self.sprites.is_some()
    }

    /// In a picture of the world, makes sprites of the cells that glide. Without this they are tiles.
    pub fn draw_actors(
        &self,
        picture: &mut Picture,
        world: &World,
        actors: &Actors,
        scroll: Scroll,
        frame: usize,
    ) {
        let Some(sprites) = &self.sprites else { return };
        let (size, shapes, extents) = (self.tile_size(), self.shapes_in(world), self.extents(world));
        for entry in &actors.cast {
            let tile = self.tile(world, self.worn(world)[shapes[entry.under.index()]], frame);
            let pixels = tile.into_iter().enumerate().map(|(at, colour)| ([at % size, at / size], colour));
            // For one tick after the `view_` variables have changed, a sprite's cell may lie outside what they allow.
            let is_drawn = |axis: usize| {
                let first = [scroll.x, scroll.y][axis] / size;
                (first..first + extents[axis].cells).contains(&entry.cell[axis])
            };
            if is_drawn(0) && is_drawn(1) {
                self.put(picture, self.corner(world, scroll, entry), pixels);
            }
        }
        // The first is on top.
        for entry in actors.cast.iter().rev() {
            let part = usize::from(actors.left(entry, sprites) / 16);
            let [x, y] = self.corner(world, scroll, entry);
            let [across, down] = entry.way.map(|way| way * (part * size / 16) as isize);
            let x = x + across - (sprite::WIDTH - size) as isize / 2;
            let y = y + down - sprites.costumes[entry.worn].rise as isize;
            if let Some(y) = self.below_status(y) {
                self.put(picture, [x, y], pixels(sprites, entry, part, world));
            }
        }
    }

    /// Where an entry's cell begins in the picture.
    fn corner(&self, world: &World, scroll: Scroll, entry: &Entry) -> [isize; 2] {
        let extents = self.extents(world);
        [0, 1].map(|axis| {
            let unscrolled =
                self.visible(axis).start + 8 * extents[axis].inset + entry.cell[axis] * self.tile_size();
            unscrolled as isize - [scroll.x, scroll.y][axis] as isize
        })
    }

    /// Where a sprite begins that would begin on this line, if it shows. `sprites.s` says why.
    fn below_status(&self, y: isize) -> Option<isize> {
        let highest = self.visible(1).start as isize + 1;
        match self.plan.geometry.strip {
            true => (y >= highest - MOST_HELD as isize).then_some(y.max(highest)),
            false => Some(y),
        }
    }

    fn put(&self, picture: &mut Picture, corner: [isize; 2], pixels: impl Iterator<Item = ([usize; 2], u8)>) {
        let visible = [self.visible(0), self.visible(1)];
        for (place, colour) in pixels {
            let [x, y] = [0, 1].map(|axis| place[axis].wrapping_add_signed(corner[axis]));
            if visible[0].contains(&x) && visible[1].contains(&y) {
                picture.pixels[y * WIDTH + x] = colour;
            }
        }
    }
}

/// The pixels of an entry's sprite, with this many sixteenths of a cell still to go.
fn pixels(
    sprites: &Sprites,
    entry: &Entry,
    part: usize,
    world: &World,
) -> impl Iterator<Item = ([usize; 2], u8)> {
    let costume = &sprites.costumes[entry.worn];
    let pose = &costume.poses[entry.facing];
    let frame = &sprites.frames[pose.start + frame_at(part, pose.len())];
    let [one, two, ink] = [VarId::SHARED_COLOUR_1, VarId::SHARED_COLOUR_2, VarId::INK_COLOUR]
        .map(|var| world.var(var) as u8 & 15);
    let [one, two] = sprites.shared.unwrap_or([one, two]);
    let ink = if world.program().look.multicolour { NEAREST_INK[usize::from(ink)] } else { ink };
    let own = if costume.is_inked { ink } else { costume.colour };
    (0..sprite::WIDTH * sprite::HEIGHT).filter_map(move |at| {
        let bits = usize::from(frame[at / 8]);
        let colour = match costume.is_wide {
            true => [None, Some(one), Some(own), Some(two)][bits >> (6 - (at & 6)) & 3],
            false => [None, Some(own)][bits >> (7 - at % 8) & 1],
        };
        Some(([at % sprite::WIDTH, at / sprite::WIDTH], colour?))
    })
}
