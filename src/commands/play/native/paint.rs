//! Lays out and paints the window: the C64's picture scaled up, any error over it, and a panel under it.

use super::desk::Desk;
use super::keys;
use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use rockfall::codegen::picture::{HEIGHT, Picture, WIDTH};
use rockfall::formats::palette;
use rockfall_player::{Panel, Position, Variable};

/// The least border around the picture, in its own pixels.
const BORDER: usize = 8;
/// A character's box, and the room around the panel's text, in pixels of the text.
const CHARACTER: [usize; 2] = [8, 18];
const MARGIN: usize = 6;

/// More variables than fit in this many rows are shown a page at a time.
const VARIABLE_ROWS: usize = 6;

const STATE_INK: u32 = 0xFFFFFF;
const VARIABLE_INK: u32 = 0xA9FF9F;
const CELL_INKS: [u32; 3] = [0xEDF171, 0xD0D0D0, 0xD0D0D0];
const HELP_INK: u32 = 0x8C8CA0;
const PANEL: u32 = 0x1C1C24;
const ERROR_PAPER: u32 = 0x501418;
const ERROR_INK: u32 = 0xFFFFFF;

/// All that the window shows. While it stays equal, nothing needs painting.
#[derive(PartialEq)]
pub struct Scene {
    picture: Picture,
    panel: Panel,
    page: usize,
    help: Vec<String>,
    /// The key that turns the page.
    more: String,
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
    pub fn of(desk: &Desk, page: usize) -> Scene {
        let (editor, error) = (&desk.editor, desk.error.clone());
        let controls = &editor.player().rules().program.additions().controls;
        let (help, more) = (keys::help(controls), keys::with_ctrl(controls, "V"));
        Scene { picture: editor.player().picture(), panel: editor.panel(), page, help, more, error }
    }

    /// The panel's rows, each with its colour. Their number changes only with the game and the width.
    fn rows(&self, columns: usize) -> Vec<(String, u32)> {
        let mut rows = vec![(self.panel.state.join("  "), STATE_INK)];
        rows.extend(self.variable_rows(columns).into_iter().map(|row| (row, VARIABLE_INK)));
        rows.extend(self.panel.cell.iter().cloned().zip(CELL_INKS));
        rows.extend(flow(&self.help, columns).into_iter().map(|row| (row, HELP_INK)));
        rows.into_iter().map(|(row, ink)| (shortened(&row, columns), ink)).collect()
    }

    fn variable_rows(&self, columns: usize) -> Vec<String> {
        let shown = |Variable { name, value, room, .. }: &Variable| format!("{name} {value:room$}");
        let rows = flow(&self.panel.variables.iter().map(shown).collect::<Vec<_>>(), columns);
        if rows.len() <= VARIABLE_ROWS {
            return rows;
        }
        let pages: Vec<_> = rows.chunks(VARIABLE_ROWS - 1).collect();
        let page = self.page % pages.len();
        let mut rows = pages[page].to_vec();
        rows.resize(VARIABLE_ROWS - 1, String::new());
        rows.push(format!("(page {} of {}: {} shows more)", page + 1, pages.len(), self.more));
        rows
    }
}

impl Layout {
    /// The picture is enlarged by a whole number, so that its pixels stay even.
    pub fn new(scene: &Scene, size: [usize; 2], text_zoom: usize) -> Layout {
        let panel_top = size[1].saturating_sub(panel_height(scene, size[0], text_zoom));
        let zoom = (size[0] / (WIDTH + 2 * BORDER)).min(panel_top / (HEIGHT + 2 * BORDER)).max(1);
        let origin = [size[0].saturating_sub(WIDTH * zoom) / 2, panel_top.saturating_sub(HEIGHT * zoom) / 2];
        Layout { size, zoom, text_zoom, origin, panel_top }
    }

    /// The size of a window that leaves some of a monitor free.
    pub fn window_size(scene: &Scene, monitor: [usize; 2], text_zoom: usize) -> [usize; 2] {
        let size = |zoom: usize| {
            let width = (WIDTH + 2 * BORDER) * zoom;
            [width, (HEIGHT + 2 * BORDER) * zoom + panel_height(scene, width, text_zoom)]
        };
        let fits = |size: &[usize; 2]| (0..2).all(|axis| size[axis] <= monitor[axis] * 7 / 8);
        (2..=3 * text_zoom).map(size).rfind(fits).unwrap_or(size(2))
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
        for (row, (line, colour)) in scene.rows(columns(width, self.text_zoom)).iter().enumerate() {
            self.write(pixels, self.panel_top, row, line, *colour);
        }
        if let Some(error) = &scene.error {
            self.paint_error(error, pixels);
        }
    }

    /// It covers at most two thirds of the picture, since the game runs on.
    fn paint_error(&self, error: &str, pixels: &mut [u32]) {
        let columns = columns(self.size[0], self.text_zoom);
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

fn panel_height(scene: &Scene, width: usize, text_zoom: usize) -> usize {
    (scene.rows(columns(width, text_zoom)).len() * CHARACTER[1] + 2 * MARGIN) * text_zoom
}

/// How many characters fit across a window.
fn columns(width: usize, text_zoom: usize) -> usize {
    ((width / text_zoom).saturating_sub(2 * MARGIN) / CHARACTER[0]).max(1)
}

/// Sets items in rows, never parting one.
fn flow(items: &[String], columns: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for item in items {
        match rows.last_mut() {
            Some(row) if row.chars().count() + 2 + item.chars().count() <= columns => {
                *row += &format!("  {item}")
            }
            _ => rows.push(item.clone()),
        }
    }
    rows
}

fn shortened(text: &str, columns: usize) -> String {
    match text.chars().count() > columns {
        true => text.chars().take(columns.saturating_sub(3)).chain("...".chars()).collect(),
        false => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rockfall::Game;

    fn desk(variables: usize) -> Desk {
        let vars: String = (0..variables).map(|nth| format!("var number_{nth}: 0..999 = {nth}\n")).collect();
        let game =
            Game::from_source(&format!("element Space ' '\n{vars}level \"One\" {{ size 2, 2 }}")).unwrap();
        Desk::new(game, rockfall_player::Start::new(1), None, || unreachable!()).unwrap()
    }

    #[test]
    fn every_variable_can_be_read_whole() {
        let desk = desk(70);
        let rows: Vec<_> =
            (0..4).flat_map(|page| Scene::of(&desk, page).rows(82)).map(|row| row.0 + " ").collect();
        assert!(rows.iter().all(|row| row.len() <= 83));
        assert!((0..70).all(|nth| rows.iter().any(|row| row.contains(&format!("number_{nth} {nth} ")))));
    }

    #[test]
    fn a_window_of_any_size_can_be_painted_and_its_pixels_found() {
        let mut desk = desk(3);
        desk.error = Some("a long error é Ж\n".repeat(40));
        let scene = Scene::of(&desk, 0);
        for size in [[1, 1], [100, 900], [900, 100], [330, 300]] {
            Layout::new(&scene, size, 2).paint(&scene, &mut vec![0; size[0] * size[1]]);
        }
        let layout = Layout::new(&scene, Layout::window_size(&scene, [1920, 1080], 1), 1);
        let found = [(23, 24), (24, 24), (983, 623), (984, 623)].map(|(x, y)| layout.pixel_at(x, y));
        assert_eq!(found, [None, Some((0, 0)), Some((319, 199)), None]);
    }
}
