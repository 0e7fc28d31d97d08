//! Lays out and paints the window: the C64's picture scaled up, any error over it, and a panel under it.

use super::editor::Editor;
use super::player::Position;
use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use rockfall::codegen::picture::{HEIGHT, Picture, WIDTH};
use rockfall::formats::palette;

/// The least border around the picture, in its own pixels.
const BORDER: usize = 8;
/// A character's box, and the room around the panel's text, in pixels of the text.
const CHARACTER: [usize; 2] = [8, 18];
const MARGIN: usize = 6;

const HELP: [&str; 2] = [
    "arrows move  space fire  Esc give up  P pause  , back  . step  - + speed",
    "click paint  right click pick  wheel brush  R restart  PgUp PgDn level",
];
const PANEL_COLOURS: [u32; 7] = [0xFFFFFF, 0xA9FF9F, 0xEDF171, 0xD0D0D0, 0xD0D0D0, 0x8C8CA0, 0x8C8CA0];
const PANEL: u32 = 0x1C1C24;
const ERROR_PAPER: u32 = 0x501418;
const ERROR_INK: u32 = 0xFFFFFF;

/// All that the window shows. While it stays equal, nothing needs painting.
#[derive(PartialEq)]
pub struct Scene {
    picture: Picture,
    lines: [String; 5],
    error: Option<String>,
}

/// Where things lie in a window of some size.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    size: [usize; 2],
    /// Pixels of the window along one pixel of the picture, and along one of the text.
    zoom: usize,
    text_zoom: usize,
    origin: [usize; 2],
    panel_top: usize,
}

impl Scene {
    pub fn of(editor: &Editor) -> Scene {
        Scene { picture: editor.player.picture(), lines: editor.lines(), error: editor.error.clone() }
    }
}

impl Layout {
    /// The picture is enlarged by a whole number, so that its pixels stay even.
    pub fn new(size: [usize; 2], text_zoom: usize) -> Layout {
        let panel_top = size[1].saturating_sub(panel_height(text_zoom));
        let zoom = (size[0] / (WIDTH + 2 * BORDER)).min(panel_top / (HEIGHT + 2 * BORDER)).max(1);
        let origin = [size[0].saturating_sub(WIDTH * zoom) / 2, panel_top.saturating_sub(HEIGHT * zoom) / 2];
        Layout { size, zoom, text_zoom, origin, panel_top }
    }

    /// The size of a window that leaves some of a monitor free.
    pub fn window_size(monitor: [usize; 2], text_zoom: usize) -> [usize; 2] {
        let zoom = Layout::new(monitor.map(|side| side * 7 / 8), text_zoom).zoom.clamp(2, 3 * text_zoom);
        [(WIDTH + 2 * BORDER) * zoom, (HEIGHT + 2 * BORDER) * zoom + panel_height(text_zoom)]
    }

    /// The pixel of the picture at a pixel of the window.
    pub fn pixel_at(&self, x: usize, y: usize) -> Option<Position> {
        let at = (x.checked_sub(self.origin[0])? / self.zoom, y.checked_sub(self.origin[1])? / self.zoom);
        (at.0 < WIDTH && at.1 < HEIGHT && y < self.panel_top).then_some(at)
    }

    /// Fills the window's pixels, which are `0xRRGGBB`.
    pub fn paint(&self, scene: &Scene, pixels: &mut [u32]) {
        let colours = palette::RGB.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        let width = self.size[0];
        pixels[..self.panel_top * width].fill(colours[usize::from(scene.picture.border & 15)]);
        pixels[self.panel_top * width..].fill(PANEL);
        let mut rows = pixels.chunks_mut(width).take(self.panel_top).skip(self.origin[1]);
        for source in scene.picture.pixels.chunks(WIDTH) {
            let enlarged = source
                .iter()
                .flat_map(|&colour| std::iter::repeat_n(colours[usize::from(colour & 15)], self.zoom));
            let enlarged: Vec<u32> = enlarged.take(width - self.origin[0]).collect();
            for row in rows.by_ref().take(self.zoom) {
                row[self.origin[0]..][..enlarged.len()].copy_from_slice(&enlarged);
            }
        }
        let lines = scene.lines.iter().map(String::as_str).chain(HELP);
        for (row, (line, colour)) in lines.zip(PANEL_COLOURS).enumerate() {
            self.write(pixels, self.panel_top, row, line, colour);
        }
        if let Some(error) = &scene.error {
            self.paint_error(error, pixels);
        }
    }

    /// It covers at most two thirds of the picture, since the game runs on.
    fn paint_error(&self, error: &str, pixels: &mut [u32]) {
        let columns = ((self.size[0] / self.text_zoom).saturating_sub(2 * MARGIN) / CHARACTER[0]).max(1);
        let room = self.panel_top * 2 / 3 / self.text_zoom / CHARACTER[1];
        let wrap = |line: &str| {
            line.chars().collect::<Vec<_>>().chunks(columns).map(String::from_iter).collect::<Vec<_>>()
        };
        let mut lines: Vec<String> = error.lines().flat_map(wrap).collect();
        if lines.len() > room {
            lines.truncate(room.saturating_sub(1));
            lines.push("(the terminal has the rest)".into());
        }
        let height = ((lines.len() * CHARACTER[1] + 2 * MARGIN) * self.text_zoom).min(self.panel_top);
        pixels[..height * self.size[0]].fill(ERROR_PAPER);
        for (row, line) in lines.iter().enumerate() {
            self.write(pixels, 0, row, line, ERROR_INK);
        }
    }

    /// One row of the text that begins at `top`. The font is drawn twice as tall as it is wide.
    fn write(&self, pixels: &mut [u32], top: usize, row: usize, text: &str, colour: u32) {
        let zoom = self.text_zoom;
        let top = top + (MARGIN + row * CHARACTER[1]) * zoom;
        for (column, character) in text.chars().take(self.size[0] / CHARACTER[0]).enumerate() {
            let glyph = BASIC_FONTS.get(character).or_else(|| LATIN_FONTS.get(character));
            let glyph = glyph.or_else(|| BASIC_FONTS.get('?')).unwrap_or_default();
            let left = (MARGIN + column * CHARACTER[0]) * zoom;
            for (y, line) in pixels.chunks_mut(self.size[0]).skip(top).take(16 * zoom).enumerate() {
                for (x, pixel) in line.iter_mut().skip(left).take(8 * zoom).enumerate() {
                    if glyph[y / zoom / 2] >> (x / zoom) & 1 != 0 {
                        *pixel = colour;
                    }
                }
            }
        }
    }
}

fn panel_height(text_zoom: usize) -> usize {
    (PANEL_COLOURS.len() * CHARACTER[1] + 2 * MARGIN) * text_zoom
}
