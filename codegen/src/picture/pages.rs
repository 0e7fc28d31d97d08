//! Draws pages.

use super::{Display, Picture, WIDTH};
use rockfall_rules::blueprint::pages::Page;
use rockfall_rules::interpreter::{Mark, World};

impl Display {
    /// Draws a page's rows, of which row 0 would begin at the pixel row `top`.
    pub(super) fn page(
        &self,
        picture: &mut Picture,
        world: &World,
        page: &Page,
        top: usize,
        paper: u8,
        frame: usize,
    ) {
        for (row, marks) in page.rows.clone().zip(world.page(page)) {
            for (column, mark) in marks.into_iter().enumerate() {
                let pixels = mark.map_or([paper; 64], |mark| self.mark(world, mark, paper, frame));
                for (y, pixels) in pixels.chunks(8).enumerate() {
                    picture.pixels[(top + 8 * row + y) * WIDTH + 8 * column..][..8].copy_from_slice(pixels);
                }
            }
        }
    }

    fn mark(&self, world: &World, mark: Mark, paper: u8, frame: usize) -> [u8; 64] {
        match mark {
            Mark::Character { character, colour } => {
                let rows = self.plan.font.glyph(self.plan.font.fold(character).unwrap_or('?'));
                std::array::from_fn(|at| if rows[at / 8] << (at % 8) & 0x80 != 0 { colour } else { paper })
            }
            Mark::Tile { code, across, down } => {
                let tile = self.tile_on(world, self.plan.art.shape(code), frame, paper);
                std::array::from_fn(|at| tile[(8 * down + at / 8) * self.tile_size() + 8 * across + at % 8])
            }
        }
    }
}
