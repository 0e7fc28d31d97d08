//! `run --png` and `run --gif`: a session in, the C64's picture of it out, indexed by C64 colour.

use super::arguments::ending_in;
use super::session::Session;
use super::terminal::{progress, thousands};
use rockfall::codegen::picture::{self, Actors, Camera, Display, Picture};
use rockfall::formats::palette;
use rockfall::rules::interpreter::Stage;
use rockfall::rules::program::VarId;
use rockfall::{Error, files};
use std::path::PathBuf;

/// The size with the border, and where the picture lies in it, as in VICE's PAL screenshots.
const SIZE: [usize; 2] = [384, 272];
const ORIGIN: [usize; 2] = [32, 35];
const FRAME_MS: u32 = 20;
const MOST_GIF_TICKS: usize = 10_000;
/// Browsers slow down any frame that is shorter.
const LEAST_GIF_CENTISECONDS: u32 = 2;

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct Pictures {
    /// Save the C64's picture of the last tick
    #[arg(long, value_name = "FILE", value_parser = ending_in("png"))]
    png: Option<PathBuf>,

    /// Save every tick as an animation, at the game's own speed
    #[arg(long, value_name = "FILE", value_parser = ending_in("gif"))]
    gif: Option<PathBuf>,

    /// Enlarge those pictures this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    zoom: u8,
}

impl Pictures {
    /// Plays the session on the interpreter, if any picture is wanted.
    pub fn write(&self, session: &Session) -> Result<(), Error> {
        if self.png.is_none() && self.gif.is_none() {
            return Ok(());
        }
        if self.gif.is_some() && session.inputs.len() > MOST_GIF_TICKS {
            let message = format!("this passes the limit of {} ticks in a GIF", thousands(MOST_GIF_TICKS));
            return Err(Error::message(message).hint("ask for fewer with `--ticks`"));
        }
        let (game, zoom) = (&session.game, usize::from(self.zoom));
        let display = Display::of(&game.blueprint()).map_err(|faults| game.error(faults))?;
        let mut film = self.gif.as_ref().map(|_| Film::new(zoom)).transpose().map_err(cannot_encode)?;
        let mut played = session.playthrough()?;
        let mut camera = Camera::new(&display, played.world());
        let mut actors = Actors::new(&display, played.world(), &camera);
        let (bar, mut last) = (progress(session.inputs.len(), "Drawing"), Vec::new());
        for tick in 0..=session.inputs.len() {
            let input = session.inputs.get(tick);
            let mut left_ms = played.world().var(VarId::TICK_MS);
            // A game in which things glide is filmed frame by frame.
            let glides = display.has_actors() && played.screen().is_none();
            while let Some(film) = film.as_mut().filter(|_| glides && left_ms >= 2 * FRAME_MS) {
                let picture = rockfall_player::picture(&display, &played, &camera, &actors);
                film.add(&with_border(&picture), FRAME_MS).map_err(cannot_encode)?;
                camera.glide();
                actors.glide();
                left_ms -= FRAME_MS;
            }
            if !glides || input.is_none() || film.is_none() {
                camera.settle();
                actors.settle();
            }
            if film.is_some() || input.is_none() {
                last = with_border(&rockfall_player::picture(&display, &played, &camera, &actors));
            }
            if let Some(film) = &mut film {
                film.add(&last, left_ms).map_err(cannot_encode)?;
            }
            if let Some(&input) = input {
                let was_playing = played.stage() == Stage::World;
                played.tick(input).map_err(|endless| session.endless(&endless, tick + 1))?;
                if played.entered() {
                    camera = Camera::new(&display, played.world());
                    actors = Actors::new(&display, played.world(), &camera);
                } else if was_playing && played.stage() == Stage::World {
                    camera.glide();
                    camera.aim(&display, played.world());
                    actors.follow(&display, played.world(), &camera);
                }
                bar.inc(1);
            }
        }
        let png = self.png.as_ref().map(|_| png(&last, zoom)).transpose().map_err(cannot_encode)?;
        let gif = film.map(Film::finish).transpose().map_err(cannot_encode)?;
        let outputs = [(&self.png, &png), (&self.gif, &gif)];
        let outputs = outputs.iter().filter_map(|(path, bytes)| path.as_deref().zip(bytes.as_deref()));
        files::write(&outputs.collect::<Vec<_>>(), &game.inputs)
    }
}

fn cannot_encode(why: impl std::fmt::Display) -> Error {
    Error::message(format!("cannot encode the picture: {why}"))
}

fn with_border(picture: &Picture) -> Vec<u8> {
    let mut pixels = vec![picture.border; SIZE[0] * SIZE[1]];
    for (row, source) in pixels.chunks_mut(SIZE[0]).skip(ORIGIN[1]).zip(picture.pixels.chunks(picture::WIDTH))
    {
        row[ORIGIN[0]..][..picture::WIDTH].copy_from_slice(source);
    }
    pixels
}

/// A rectangle of a picture with its border, enlarged.
fn cut(pixels: &[u8], [left, top]: [usize; 2], [width, height]: [usize; 2], zoom: usize) -> Vec<u8> {
    let row = |y: usize| (0..width * zoom).map(move |x| pixels[(top + y / zoom) * SIZE[0] + left + x / zoom]);
    (0..height * zoom).flat_map(row).collect()
}

fn png(pixels: &[u8], zoom: usize) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, (SIZE[0] * zoom) as u32, (SIZE[1] * zoom) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette::RGB.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&cut(pixels, [0, 0], SIZE, zoom))?;
    writer.finish()?;
    Ok(bytes)
}

/// A GIF in the making. Each frame holds only the rectangle that changed.
struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    zoom: usize,
    shown: Vec<u8>,
    /// What is left over from rounding each frame's length down to hundredths of a second.
    owed_ms: u32,
}

impl Film {
    fn new(zoom: usize) -> Result<Film, gif::EncodingError> {
        let [width, height] = SIZE.map(|side| (side * zoom) as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette::RGB.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Film { encoder, zoom, shown: vec![u8::MAX; SIZE[0] * SIZE[1]], owed_ms: 0 })
    }

    fn add(&mut self, pixels: &[u8], ms: u32) -> Result<(), gif::EncodingError> {
        let changed = (0..pixels.len()).filter(|&at| pixels[at] != self.shown[at]);
        let corners = changed.map(|at| [at % SIZE[0], at / SIZE[0]]).map(|at| (at, at));
        let (low, high) = corners
            .reduce(|a, b| {
                ([0, 1].map(|axis| a.0[axis].min(b.0[axis])), [0, 1].map(|axis| a.1[axis].max(b.1[axis])))
            })
            .unwrap_or_default();
        let size = [0, 1].map(|axis| high[axis] - low[axis] + 1);
        let [left, top, width, height] = [low[0], low[1], size[0], size[1]].map(|n| (n * self.zoom) as u16);
        let delay = ((self.owed_ms + ms) / 10).max(LEAST_GIF_CENTISECONDS) as u16;
        let buffer = cut(pixels, low, size, self.zoom).into();
        self.owed_ms = (self.owed_ms + ms) % 10;
        self.shown.copy_from_slice(pixels);
        self.encoder.write_frame(&gif::Frame {
            left,
            top,
            width,
            height,
            delay,
            buffer,
            ..Default::default()
        })
    }

    fn finish(self) -> Result<Vec<u8>, gif::EncodingError> {
        self.encoder.into_inner()
    }
}
