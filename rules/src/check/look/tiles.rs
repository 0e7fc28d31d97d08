//! Art: from text, from a sheet, or from another tile, to rows of colours.

use crate::check::eval::Evaluator;
use crate::check::value::{Checked, Stop};
use crate::diagnostic::counted;
use crate::limits::FRAMES;
use crate::program::*;
use crate::syntax::Subject;
use crate::syntax::ast::{self, Art, Decl};
use crate::{Diagnostic, Files, load};
use rockfall_formats::sheet::{self, Sheet};
use std::collections::BTreeMap;

/// The look with its tiles.
pub fn tiles(decls: &[&Decl], look: Look, files: &mut dyn Files, eval: &mut Evaluator) -> Look {
    let look = Look { tile_of: vec![None; eval.cells.codes.len()], ..look };
    if eval.names.damage.touches(Subject::Art) {
        return look;
    }
    let mut tiles = Vec::new();
    for decl in decls {
        if let Decl::Tile(tile) = decl {
            tiles.push(tile);
        }
    }
    // Copies come last, so that they may stand before their models.
    tiles.sort_by_key(|tile| matches!(tile.art, Art::Like { .. }));
    let mut artist = Artist { eval, files, look, covered: Vec::new() };
    let mut sheets = BTreeMap::new();
    for decl in tiles {
        if let (Ok(cells), Ok(tile)) =
            (artist.eval.constant_cells(&decl.cells), artist.tile(decl, &mut sheets))
        {
            artist.add(cells, tile);
        }
    }
    artist.look
}

struct Artist<'a, 'e> {
    eval: &'e mut Evaluator<'a>,
    files: &'e mut dyn Files,
    look: Look,
    /// The cells that each tile was declared for.
    covered: Vec<CellSet>,
}

impl Artist<'_, '_> {
    /// Where tiles overlap, the one for fewer cells wins.
    fn add(&mut self, cells: CellSet, tile: Tile) {
        if let Some(first) = self.covered.iter().position(|earlier| *earlier == cells) {
            let error = Diagnostic::error(tile.span, format!("`{}` already has a tile", tile.name));
            let error = error.related(self.look.tiles[first].span, "declared here");
            return self.eval.report.add(error.hint("keep one of them"));
        }
        for code in cells.iter() {
            let chosen = &mut self.look.tile_of[code.index()];
            if chosen.is_none_or(|earlier| self.covered[earlier].len() > cells.len()) {
                *chosen = Some(self.covered.len());
            }
        }
        self.covered.push(cells);
        self.look.tiles.push(tile);
    }

    fn tile(&mut self, decl: &ast::Tile, sheets: &mut BTreeMap<String, Checked<Sheet>>) -> Checked<Tile> {
        self.eval.spend(decl.cells.span, 200)?;
        let (name, span) = (self.eval.names.sources.snippet(decl.cells.span).to_string(), decl.cells.span);
        let (frames, rows) = match &decl.art {
            Art::Frames(pictures) if !(1..=FRAMES).contains(&pictures.len()) => {
                let hint = format!("draw from 1 to {FRAMES}, as rows of pixels between `|` and `|`");
                return self.eval.error(
                    span,
                    format!("the tile `{name}` has {} frames", pictures.len()),
                    hint,
                );
            }
            Art::Frames(pictures) => {
                let frames =
                    pictures.iter().map(|picture| self.frame(&name, picture)).collect::<Checked<_>>()?;
                (
                    frames,
                    pictures.iter().map(|picture| picture.iter().map(|row| row.span).collect()).collect(),
                )
            }
            Art::Like { cells, colour } => {
                return Ok(Tile { name, span, ..self.copy_tile(cells, colour.as_ref())? });
            }
            Art::Sheet { file, column, row, frames } => {
                let path = load::resolve(self.eval.names.sources.name(file.span.file), &file.text);
                let sheet = sheets.entry(path.clone()).or_insert_with(|| self.sheet(&path, file));
                (self.cut(sheet.as_ref().map_err(|stop| *stop)?, column, row, frames.as_ref())?, Vec::new())
            }
        };
        Ok(Tile { name, span, frames, rows })
    }

    fn frame(&mut self, name: &str, picture: &ast::Picture) -> Checked<Vec<u8>> {
        let Look { tile_size, multicolour, background, .. } = self.look;
        let (pixel_width, mode) = if multicolour { (2, "multicolour") } else { (1, "hires") };
        let shape = format!(
            "a {mode} tile of {tile_size} pixels has {tile_size} rows of {}",
            tile_size / pixel_width
        );
        if picture.len() != tile_size {
            return self.eval.error(
                picture[0].span,
                format!("the tile `{name}` has {}", counted(picture.len(), "row")),
                shape,
            );
        }
        let mut pixels = Vec::new();
        for row in picture {
            let length = row.text.chars().count();
            if length * pixel_width != tile_size {
                return self.eval.error(
                    row.span,
                    format!("this row of `{name}` has {}", counted(length, "pixel")),
                    shape,
                );
            }
            for (letter, span) in row.letters() {
                let colour = match letter.to_digit(16) {
                    Some(colour) => colour as u8,
                    None if letter == '.' => background,
                    None => {
                        return self.eval.error(
                            span,
                            format!("{letter:?} is not a colour"),
                            "write 0 to 9, a to f, or `.`",
                        );
                    }
                };
                pixels.extend([colour].repeat(pixel_width));
            }
        }
        Ok(pixels)
    }

    fn copy_tile(&mut self, model: &ast::Expr, colour: Option<&ast::Expr>) -> Checked<Tile> {
        let cells = self.eval.constant_cells(model)?;
        let code = self.eval.one_cell(cells, model.span)?;
        let colour = colour.map(|colour| self.eval.colour(colour)).transpose()?;
        let look = &self.look;
        let Some(tile) = look.tile_of[code.index()].map(|tile| &look.tiles[tile]) else {
            return self.eval.error(
                model.span,
                "this has no tile to copy",
                "draw its tile, or declare it before this one",
            );
        };
        let own = |pixel: u8| pixel != look.background && !(look.multicolour && look.shared.contains(&pixel));
        let recolour = |pixel: &u8| colour.filter(|_| own(*pixel)).unwrap_or(*pixel);
        let frames = tile.frames.iter().map(|frame| frame.iter().map(recolour).collect()).collect();
        Ok(Tile { frames, ..tile.clone() })
    }

    fn sheet(&mut self, path: &str, file: &ast::Word) -> Checked<Sheet> {
        let sheet = self.files.read(path).and_then(|bytes| sheet::decode(&bytes)).or_else(|reason| {
            self.eval.error(
                file.span,
                format!("cannot read `{path}`: {reason}"),
                "name a PNG file, relative to this one",
            )
        })?;
        self.eval.spend(file.span, sheet.pixels.len() / 16).map(|()| sheet)
    }

    fn cut(
        &mut self,
        sheet: &Sheet,
        column: &ast::Expr,
        row: &ast::Expr,
        frames: Option<&ast::Expr>,
    ) -> Checked<Vec<Vec<u8>>> {
        let Look { tile_size: size, background, .. } = self.look;
        let (across, down) = (sheet.width / size, sheet.height / size);
        let span = column.span.to(frames.unwrap_or(row).span);
        let left = self.eval.constant_in(column, 0..=Num::LIMIT)? as usize;
        let top = self.eval.constant_in(row, 0..=Num::LIMIT)? as usize;
        let count = frames.map_or(Ok(1), |frames| self.eval.constant_in(frames, 1..=FRAMES as u32))? as usize;
        if left + count > across || top >= down {
            self.eval.report.add(Diagnostic::error(span, "this tile lies outside its sheet").hint(format!(
                "the sheet is {} across and {down} down, counted from 0",
                counted(across, "tile")
            )));
            return Err(Stop::Failed);
        }
        let pixel = |frame: usize, at: usize| {
            sheet.pixels[(top * size + at / size) * sheet.width + (left + frame) * size + at % size]
                .unwrap_or(background)
        };
        Ok((0..count).map(|frame| (0..size * size).map(|at| pixel(frame, at)).collect()).collect())
    }
}
