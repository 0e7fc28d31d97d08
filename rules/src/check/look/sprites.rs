//! Sprite art: from text, a PNG sheet, a SpritePad file or another sprite, to drawings.

use super::sheets::Sheets;
use crate::Span;
use crate::blueprint::Drawing;
use crate::check::eval::Evaluator;
use crate::check::value::{Checked, Const, Stop};
use crate::diagnostic::counted;
use crate::limits::FRAMES;
use crate::program::{CellSet, Code, Look, Num, Offset};
use crate::syntax::ast::{self, Decl, SpriteArt, SpriteFile};
use rockfall_formats::spritepad::{self, HEIGHT, WIDTH};
use std::ops::Range;

/// Right, down, left and up. The art for no particular direction comes after theirs.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const ANY_WAY: usize = DIRECTIONS.len();

/// All the `sprite` declarations for one set of cells, and one condition or none.
#[derive(Clone)]
pub struct Sprite {
    pub cells: CellSet,
    pub condition: Option<ast::Expr>,
    pub name: String,
    pub span: Span,
    /// In the order of their declarations.
    ways: Vec<Way>,
}

#[derive(Clone)]
struct Way {
    going: usize,
    frames: Vec<Drawing>,
    span: Span,
}

impl Sprite {
    /// The frames for each direction. Left and right stand in for each other, mirrored.
    pub fn poses(&self) -> [Vec<Drawing>; 4] {
        let frames = |going: usize| self.ways.iter().find(|way| way.going == going).map(|way| &way.frames);
        std::array::from_fn(|going| {
            let opposite = frames(going ^ 2).filter(|_| DIRECTIONS[going].1 == 0);
            let mirrored = || opposite.map(|frames| frames.iter().map(Drawing::mirrored).collect());
            let plain = || frames(ANY_WAY).unwrap_or(&self.ways[0].frames).clone();
            frames(going).cloned().or_else(mirrored).unwrap_or_else(plain)
        })
    }
}

/// Where sprites overlap, the one for fewer cells wins.
pub fn of(code: Code, sprites: &[Sprite]) -> Option<&Sprite> {
    let plain = sprites.iter().filter(|sprite| sprite.condition.is_none());
    plain.filter(|sprite| sprite.cells.contains(code)).min_by_key(|sprite| sprite.cells.len())
}

/// Those with a condition, in the order of the source.
pub fn stand_ins(code: Code, sprites: &[Sprite]) -> Vec<&Sprite> {
    let mut found =
        Vec::from_iter(sprites.iter().filter(|it| it.condition.is_some() && it.cells.contains(code)));
    found.sort_by_key(|sprite| sprite.span);
    found
}

pub fn sprites(
    decls: &[&Decl],
    look: &Look,
    sheets: &mut Sheets,
    eval: &mut Evaluator,
) -> Checked<Vec<Sprite>> {
    let declared = decls.iter().filter_map(|decl| if let Decl::Sprite(it) = decl { Some(it) } else { None });
    let mut declared = Vec::from_iter(declared);
    // Copies and stand-ins come last, so that they may stand before their models.
    declared.sort_by_key(|sprite| (sprite.condition.is_some(), matches!(sprite.art, SpriteArt::Like { .. })));
    let mut artist = Artist { eval, sheets, look, sprites: Vec::new() };
    let failures = declared.into_iter().filter(|decl| artist.add(decl).is_err()).count();
    if failures > 0 { Err(Stop::Failed) } else { Ok(artist.sprites) }
}

struct Artist<'a, 'e, 'f> {
    eval: &'e mut Evaluator<'a>,
    sheets: &'e mut Sheets<'f>,
    look: &'e Look,
    sprites: Vec<Sprite>,
}

impl Artist<'_, '_, '_> {
    fn add(&mut self, decl: &ast::Sprite) -> Checked<()> {
        let span = decl.cells.span;
        self.eval.spend(span, 400)?;
        let cells = self.eval.constant_cells(&decl.cells)?;
        let going = decl.going.as_ref().map_or(Ok(ANY_WAY), |going| self.direction(going))?;
        let one_way = |frames| vec![Way { going, frames, span }];
        let ways = match &decl.art {
            SpriteArt::Frames(pictures) => one_way(self.frames(pictures, span)?),
            SpriteArt::File(file) => one_way(self.file(file)?),
            SpriteArt::Like { cells, colour } => {
                let copy = self.copy(cells, colour.as_ref())?;
                match going {
                    ANY_WAY => copy.ways.into_iter().map(|way| Way { span, ..way }).collect(),
                    _ => one_way(copy.poses()[going].clone()),
                }
            }
        };
        if decl.condition.is_some() && cells.iter().any(|code| of(code, &self.sprites).is_none()) {
            let hint = "give these cells a sprite with no `if` too, for when no condition holds";
            return self.eval.error(span, "this sprite has none to stand in for", hint);
        }
        let sources = self.eval.names.sources;
        let words = |condition: &Option<ast::Expr>| {
            condition.as_ref().map(|it| String::from_iter(sources.snippet(it.span).split_whitespace()))
        };
        let is_same = |it: &&mut Sprite| it.cells == cells && words(&it.condition) == words(&decl.condition);
        let Some(sprite) = self.sprites.iter_mut().find(is_same) else {
            let (name, condition) = (sources.snippet(span).to_string(), decl.condition.clone());
            self.sprites.push(Sprite { cells, condition, name, span, ways });
            return Ok(());
        };
        if let Some(first) = sprite.ways.iter().find(|old| ways.iter().any(|new| new.going == old.going)) {
            self.eval.report.given_twice("this sprite", span, first.span);
            return Err(Stop::Failed);
        }
        sprite.ways.extend(ways);
        Ok(())
    }

    fn direction(&mut self, going: &ast::Expr) -> Checked<usize> {
        let value = self.eval.constant(going)?;
        match DIRECTIONS.iter().position(|&(x, y)| value == Const::Direction(Offset { x, y })) {
            Some(direction) => Ok(direction),
            None => {
                self.eval.error(going.span, "a sprite has no art for this", "write left, right, up or down")
            }
        }
    }

    fn frames(&mut self, pictures: &[ast::Picture], span: Span) -> Checked<Vec<Drawing>> {
        if !(1..=FRAMES).contains(&pictures.len()) {
            let hint = format!("draw from 1 to {FRAMES}, as rows of pixels between `|` and `|`");
            return self.eval.error(span, format!("this sprite has {} frames", pictures.len()), hint);
        }
        pictures.iter().map(|picture| self.frame(picture)).collect()
    }

    fn frame(&mut self, picture: &ast::Picture) -> Checked<Drawing> {
        let (pixel_width, mode) = if self.look.multicolour { (2, "multicolour") } else { (1, "hires") };
        let most = WIDTH / pixel_width;
        let shape = format!("a {mode} sprite has up to {HEIGHT} rows of one length, from 1 to {most} pixels");
        if let Some(row) = picture.get(HEIGHT) {
            return self.eval.error(row.span, format!("this sprite has {} rows", picture.len()), shape);
        }
        let (width, mut pixels) = (picture[0].text.chars().count(), Vec::new());
        for row in picture {
            let length = row.text.chars().count();
            if length != width || !(1..=most).contains(&length) {
                return self.eval.error(
                    row.span,
                    format!("this row has {}", counted(length, "pixel")),
                    shape,
                );
            }
            for (letter, span) in row.letters() {
                let colour = letter.to_digit(16).map(|colour| colour as u8);
                if colour.is_none() && letter != '.' {
                    return self.eval.error(
                        span,
                        format!("{letter:?} is not a colour"),
                        "write 0 to 9, a to f, or `.`",
                    );
                }
                pixels.extend([colour].repeat(pixel_width));
            }
        }
        Ok(Drawing { width: width * pixel_width, pixels })
    }

    /// With a colour, that takes the place of the model's commonest.
    fn copy(&mut self, model: &ast::Expr, colour: Option<&ast::Expr>) -> Checked<Sprite> {
        let cells = self.eval.constant_cells(model)?;
        let code = self.eval.one_cell(cells, model.span)?;
        let colour = colour.map(|colour| self.eval.colour(colour)).transpose()?;
        let Some(mut copy) = of(code, &self.sprites).cloned() else {
            let hint = "draw its sprite, or declare it before this one";
            return self.eval.error(model.span, "this has no sprite to copy", hint);
        };
        let frames = copy.ways.iter_mut().flat_map(|way| &mut way.frames);
        let mut pixels = Vec::from_iter(frames.flat_map(|frame| frame.pixels.iter_mut().flatten()));
        let commonest =
            (0..16).max_by_key(|colour| pixels.iter().filter(|pixel| ***pixel == *colour).count());
        for pixel in pixels.iter_mut().filter(|pixel| Some(***pixel) == commonest) {
            **pixel = colour.unwrap_or(**pixel);
        }
        Ok(copy)
    }

    fn file(&mut self, art: &SpriteFile) -> Checked<Vec<Drawing>> {
        let first = self.eval.constant_in(&art.first, 0..=Num::LIMIT)? as usize;
        let frames =
            art.frames.as_ref().map_or(Ok(1), |frames| self.eval.constant_in(frames, 1..=FRAMES as u32))?;
        let span = art.first.span.to(art.frames.as_ref().or(art.row.as_ref()).unwrap_or(&art.first).span);
        let columns = first..first + frames as usize;
        if art.file.text.to_ascii_lowercase().ends_with(".spd") {
            return self.sprite_pad(art, columns, span);
        }
        let Some(row) = &art.row else {
            let hint =
                "write a column and a row, as in `at 0, 1`; only a SpritePad file, `.spd`, takes one number";
            return self.eval.error(span, "a place in a sheet has two numbers", hint);
        };
        let row = self.eval.constant_in(row, 0..=Num::LIMIT)? as usize;
        let mut size = [self.look.tile_size; 2];
        if let Some((width, height)) = &art.size {
            let width = self.eval.constant_in(width, 2..=WIDTH as u32)?;
            size = [width as usize, self.eval.constant_in(height, 1..=HEIGHT as u32)? as usize];
        }
        let (sheet, [width, height]) = (self.sheets.sprites(self.eval, &art.file, size)?, size);
        let (across, down) = (sheet.width / width, sheet.height / height);
        if columns.end > across || row >= down {
            let hint =
                format!("the sheet is {} across and {down} down, counted from 0", counted(across, "sprite"));
            return self.eval.error(span, "this sprite lies outside its sheet", hint);
        }
        let frame = |column: usize| {
            let rows = sheet.pixels.chunks(sheet.width).skip(row * height).take(height);
            Vec::from_iter(rows.flat_map(|row| &row[column * width..][..width]).copied())
        };
        let mut frames = Vec::from_iter(columns.map(frame));
        // Art with no transparency was painted on the background.
        if frames.iter().flatten().all(Option::is_some) {
            frames
                .iter_mut()
                .flatten()
                .for_each(|pixel| *pixel = pixel.filter(|it| *it != self.look.background));
        }
        Ok(frames.into_iter().map(|pixels| Drawing { width, pixels }).collect())
    }

    fn sprite_pad(&mut self, art: &SpriteFile, numbers: Range<usize>, span: Span) -> Checked<Vec<Drawing>> {
        if let Some(extra) = art.row.as_ref().or(art.size.as_ref().map(|size| &size.0)) {
            let hint = "write only the sprite's number and its frames, as in `at 4 frames 2`";
            return self.eval.error(extra.span, "a SpritePad file has no rows and no other size", hint);
        }
        let hint = "name a SpritePad file, relative to this one";
        let pad = self.sheets.read(self.eval, &art.file, hint, spritepad::SpritePad::read)?;
        let frames = Vec::from_iter(pad.frames_from(numbers.start).take(numbers.len()));
        if frames.len() < numbers.len() {
            let hint = format!("the file has {}, counted from 0", counted(pad.count(), "sprite"));
            return self.eval.error(span, "this sprite lies outside its file", hint);
        }
        Ok(frames.into_iter().map(|pixels| Drawing { width: WIDTH, pixels }).collect())
    }
}
