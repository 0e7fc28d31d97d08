//! The native picture: what the C64 shows for a [`World`], pixel for pixel.

mod actors;
mod camera;
mod pages;
mod sprites;

pub use actors::Actors;
pub use camera::{Camera, Scroll};

use crate::c64::{self, MULTICOLOUR, NEAREST_INK};
use crate::scene::Scene;
use crate::shell::art::Shape;
use crate::shell::geometry::Extent;
use crate::shell::lines::{Line, Piece};
use crate::shell::plan::Plan;
use crate::shell::sprites::Sprites;
use crate::shell::{text, view};
use rockfall_rules::blueprint::pages::Page;
use rockfall_rules::blueprint::wardrobe::Choice;
use rockfall_rules::interpreter::World;
use rockfall_rules::program::{Code, VarId};
use rockfall_rules::{Blueprint, Diagnostic, Program};
use std::ops::Range;

pub const WIDTH: usize = c64::WIDTH;
pub const HEIGHT: usize = c64::HEIGHT;
const BLACK: u8 = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// [`HEIGHT`] rows of [`WIDTH`] colour numbers. A scrolling game's border covers some of them.
    pub pixels: Vec<u8>,
    pub border: u8,
}

/// A game's art and text, ready to draw.
#[derive(Clone, Debug)]
pub struct Display {
    plan: Plan,
    scene: Option<Scene>,
    sprites: Option<Sprites>,
}

impl Display {
    /// [`Display::of`] a program with no additions.
    pub fn new(program: &Program) -> Result<Display, Vec<Diagnostic>> {
        Display::of(&Blueprint::bare(program))
    }

    /// Fails as a build would, if the art or text breaks the C64's limits.
    pub fn of(game: &Blueprint) -> Result<Display, Vec<Diagnostic>> {
        // A build has only the tiles that its levels can use, and so more room. The others are kept here if they
        // fit, since a host can put any cell in the world.
        let pruned =
            || game.spread_for_drawing().with_pages_as_screens().pruned(false).without_pages_as_screens();
        match Display::with_every_tile(game) {
            Ok(whole) if whole.plan.text_set.is_none() => Ok(whole),
            Ok(mut whole) => {
                let built = Display::with_every_tile(&pruned())?;
                whole.plan.text_set = built.plan.text_set.and(whole.plan.text_set);
                Ok(whole)
            }
            Err(_) => Display::with_every_tile(&pruned()),
        }
    }

    fn with_every_tile(game: &Blueprint) -> Result<Display, Vec<Diagnostic>> {
        let scene = Scene::of(game)?;
        let drawn = scene.as_ref().map_or(game, |scene| &scene.game);
        let plan = Plan::new(drawn)?;
        let sprites = Sprites::of(drawn, &plan.art).map_err(|error| vec![error])?;
        Ok(Display { plan, scene, sprites })
    }

    /// Pixels along a cell's side.
    pub fn tile_size(&self) -> usize {
        self.plan.art.scale * 8
    }

    /// The animation frame that shows after this many ticks.
    pub fn frame_after(&self, ticks: usize) -> usize {
        ticks / self.plan.frame_ticks
    }

    /// The world under its status line.
    pub fn world(&self, world: &World, scroll: Scroll, frame: usize) -> Picture {
        let message = self.plan.lines.messages.get(world.var(VarId::MESSAGE) as usize);
        self.world_under(message, None, world, scroll, frame)
    }

    /// The world under the game's pause text, if it has one.
    pub fn paused(&self, world: &World, scroll: Scroll, frame: usize) -> Picture {
        match &self.plan.lines.pause {
            Some(pause) => {
                self.world_under(Some(pause), self.plan.paging.pages.pause.as_ref(), world, scroll, frame)
            }
            None => self.world(world, scroll, frame),
        }
    }

    /// A screen, given as an index into [`Program::screens`].
    pub fn screen(&self, world: &World, screen: usize, frame: usize) -> Picture {
        let mut picture = Picture::filled(world, VarId::BACKGROUND_COLOUR);
        let frame = if self.plan.text_set.is_some() { 0 } else { frame };
        let mut paper = world.var(VarId::BACKGROUND_COLOUR) as u8;
        if let Some(page) = self.plan.paging.pages.screens.get(&screen) {
            if let Some(own) = &page.picture {
                paper = BLACK;
                picture.pixels.fill(paper);
                picture.pixels[..own.pixels.len()].copy_from_slice(&own.pixels);
            }
            self.page(&mut picture, world, page, 0, paper, frame);
        }
        for (row, line) in self.plan.lines.screens.get(screen).iter().flat_map(|page| &page.lines) {
            self.print(&mut picture, world, line, row * 8, paper, frame);
        }
        picture
    }

    /// The column and row of the cell that a pixel of the picture shows.
    pub fn cell_at(&self, world: &World, scroll: Scroll, x: usize, y: usize) -> Option<(usize, usize)> {
        let [across, down] = self.extents(world);
        let (x, y) = (self.level_pixel(0, across, scroll.x, x)?, self.level_pixel(1, down, scroll.y, y)?);
        let (x, y) = (x / self.tile_size(), y / self.tile_size());
        world.cell(x, y).map(|_| (x, y))
    }

    fn extents(&self, world: &World) -> [Extent; 2] {
        [0, 1].map(|axis| {
            let [_, start, allowed] = view::AREA[axis].map(|var| world.var(var) as usize);
            self.plan.geometry.extent(axis, [world.width(), world.height()][axis], start, allowed)
        })
    }

    /// The pixels that the border and the status strip leave to the world.
    fn visible(&self, axis: usize) -> Range<usize> {
        match (axis, self.plan.geometry.scrolls[axis]) {
            (0, true) => 7..311,
            (0, false) => 0..WIDTH,
            (_, true) => 12 + 8 * self.plan.geometry.strip_rows..196,
            (_, false) => 8 * self.plan.geometry.strip_rows..HEIGHT,
        }
    }

    fn level_pixel(&self, axis: usize, extent: Extent, scroll: usize, pixel: usize) -> Option<usize> {
        let (visible, size) = (self.visible(axis), self.tile_size());
        let inside = pixel.checked_sub(visible.start + 8 * extent.inset).filter(|_| pixel < visible.end)?;
        Some(scroll + inside).filter(|pixel| pixel / size < scroll / size + extent.cells)
    }

    fn world_under(
        &self,
        status: Option<&Line>,
        pause: Option<&Page>,
        world: &World,
        scroll: Scroll,
        frame: usize,
    ) -> Picture {
        let mut picture = Picture::filled(world, VarId::BORDER_COLOUR);
        let ([across, down], size) = (self.extents(world), self.tile_size());
        let tiles: Vec<Vec<u8>> =
            self.worn(world).into_iter().map(|shape| self.tile(world, shape, frame)).collect();
        let shape_of = self.shapes_in(world);
        let looks = self.looks(world);
        let columns: Vec<_> =
            self.visible(0).map(|x| (x, self.level_pixel(0, across, scroll.x, x))).collect();
        for y in self.visible(1) {
            let row = self.level_pixel(1, down, scroll.y, y);
            for &(x, column) in &columns {
                let colour = column.zip(row).and_then(|(column, row)| {
                    let (x, y) = (column / size, row / size);
                    let look = world.cell(x, y).map(|_| looks[y * world.width() + x])?;
                    let tile = &tiles[shape_of[look.index()]];
                    Some(tile[row % size * size + column % size])
                });
                picture.pixels[y * WIDTH + x] = colour.unwrap_or(BLACK);
            }
        }
        if self.plan.geometry.strip {
            let top = if self.plan.geometry.scrolls[1] { 4 } else { 0 };
            picture.pixels[top * WIDTH..self.visible(1).start * WIDTH].fill(BLACK);
            if let Some(line) = status {
                self.print(&mut picture, world, line, top, BLACK, frame);
            }
            for page in self.plan.paging.pages.status.iter().chain(pause) {
                self.page(&mut picture, world, page, top, BLACK, 0);
            }
            let bottom = top + 8 * self.plan.geometry.strip_rows;
            // The side borders close in on a wide strip during the status line's last pixel row.
            let (right_from, left_from) =
                if self.plan.geometry.wide_strip { (bottom - 1, bottom) } else { (top, top) };
            for y in right_from..self.visible(1).start {
                let row = &mut picture.pixels[y * WIDTH..][..WIDTH];
                row[self.visible(0).end..].fill(picture.border);
                row[..if y < left_from { 0 } else { self.visible(0).start }].fill(picture.border);
            }
        }
        picture
    }

    /// The code that each cell is drawn as, in scan order.
    fn looks(&self, world: &World) -> Vec<Code> {
        self.scene.as_ref().map_or_else(|| world.cells().to_vec(), |scene| scene.looks(world))
    }

    /// For each cell code, the shape that it is drawn as in this level.
    fn shapes_in(&self, world: &World) -> Vec<usize> {
        let own = &self.plan.art.shape_of;
        let mut shapes = own.clone();
        for disguise in world.blueprint().additions().disguises.iter().filter(|_| self.plan.art.scale == 2) {
            if let Some(model) = disguise.model(world.var(disguise.var)) {
                disguise.cells.iter().for_each(|code| shapes[code.index()] = own[model.index()]);
            }
        }
        shapes
    }

    /// For each shape, itself or the one that a condition has put in its place.
    fn worn(&self, world: &World) -> Vec<&Shape> {
        let code = &self.plan.paging.pages.tile_code;
        let vars = if code.is_empty() { Vec::new() } else { world.vars_after(code) };
        let worn = self.plan.art.shapes.iter().map(|shape| match &shape.changing {
            Some(changing) => &changing.shapes[Choice::index(&changing.keys, |key| vars[key.0] as usize)],
            None => shape,
        });
        worn.collect()
    }

    /// A shape's colours, row by row.
    fn tile(&self, world: &World, shape: &Shape, frame: usize) -> Vec<u8> {
        self.tile_on(world, shape, frame, world.var(VarId::BACKGROUND_COLOUR) as u8 & 15)
    }

    fn tile_on(&self, world: &World, shape: &Shape, frame: usize, background: u8) -> Vec<u8> {
        let size = self.tile_size();
        let [one, two, ink] = [VarId::SHARED_COLOUR_1, VarId::SHARED_COLOUR_2, VarId::INK_COLOUR]
            .map(|var| world.var(var) as u8 & 15);
        let multicolour = world.program().look.multicolour;
        let own = match (shape.inked, multicolour) {
            (true, true) => NEAREST_INK[usize::from(ink)],
            (true, false) => ink,
            (false, true) => shape.colour & 7,
            (false, false) => shape.colour,
        };
        let rows = &shape.frames[frame % shape.frames.len()];
        let pixel = |at: usize| {
            let (x, y) = (at % size, at / size);
            let bits = usize::from(rows[x / 8 * size + y]);
            match multicolour && shape.colour & MULTICOLOUR != 0 {
                true => [background, one, two, own][bits >> (6 - (x & 6)) & 3],
                false => [background, own][bits >> (7 - x % 8) & 1],
            }
        };
        (0..size * size).map(pixel).collect()
    }

    fn print(&self, picture: &mut Picture, world: &World, line: &Line, y: usize, paper: u8, frame: usize) {
        let level = world.var(VarId::LEVEL).saturating_sub(world.program().var(VarId::LEVEL).min) as usize;
        let name = |room| self.plan.lines.names.get(level).map_or("", String::as_str).chars().take(room);
        let (mut before, mut words, mut after) = (String::new(), String::new(), String::new());
        for piece in &line.pieces {
            match piece {
                Piece::Literal(literal) => words += literal,
                Piece::Number { var, digits } => words += &text::digits(world.var(*var), *digits),
                Piece::Name(room) => {
                    let unused = room - name(*room).count();
                    before += &" ".repeat(unused / 2);
                    words.extend(name(*room));
                    after += &" ".repeat(unused.div_ceil(2));
                }
                Piece::Tiles(codes) => {
                    let size = self.tile_size();
                    for (at, code) in codes.iter().enumerate() {
                        let tile = self.tile(world, self.plan.art.shape(*code), frame);
                        for (row, pixels) in tile.chunks(size).enumerate() {
                            let start = (y + row) * WIDTH + line.column() * 8 + at * size;
                            picture.pixels[start..][..size].copy_from_slice(pixels);
                        }
                    }
                }
            }
        }
        for (at, character) in (before + &words + &after).chars().enumerate() {
            for (row, bits) in self.plan.font.glyph(character).into_iter().enumerate() {
                let pixels = &mut picture.pixels[(y + row) * WIDTH + (line.column() + at) * 8..][..8];
                for (x, pixel) in pixels.iter_mut().enumerate() {
                    *pixel = if bits << x & 0x80 != 0 { line.colour } else { paper };
                }
            }
        }
    }
}

impl Picture {
    fn filled(world: &World, colour: VarId) -> Picture {
        let border = world.var(VarId::BORDER_COLOUR) as u8;
        Picture { pixels: vec![world.var(colour) as u8; WIDTH * HEIGHT], border }
    }
}
