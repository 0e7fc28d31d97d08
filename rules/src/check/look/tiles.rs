//! Art: from text, from a sheet, or from another tile, to rows of colours.

use super::sheets::{Sheets, Strip};
use crate::Span;
use crate::blueprint::Disguise;
use crate::check::eval::Evaluator;
use crate::check::layers::{self, SEE_THROUGH};
use crate::check::value::{Checked, Const, Value};
use crate::diagnostic::counted;
use crate::limits::FRAMES;
use crate::program::*;
use crate::syntax::Subject;
use crate::syntax::ast::{self, Art, Decl};
use crate::{Diagnostic, Files};

/// The look with its tiles.
pub fn tiles(decls: &[&Decl], look: Look, files: &mut dyn Files, eval: &mut Evaluator) -> Look {
    let look = Look { tile_of: vec![None; eval.cells.codes.len()], ..look };
    if eval.names.damage.touches(Subject::Art) {
        return look;
    }
    let mut tiles = Vec::new();
    for decl in decls {
        if let Decl::Tile(tile) = decl {
            match &tile.art {
                Art::Like { cells: model, colour: None } if let Some(var) = variable(model, eval) => {
                    let _ = disguise(&tile.cells, var, model.span, look.tile_size, eval);
                }
                _ => tiles.push(tile),
            }
        }
    }
    // Copies come last, so that they may stand before their models.
    tiles.sort_by_key(|tile| matches!(tile.art, Art::Like { .. }));
    let sheets = Sheets::declare(decls, files, eval);
    let mut artist = Artist { eval, sheets, look, covered: Vec::new() };
    for decl in tiles {
        if let (Ok(cells), Ok(tile)) = (artist.eval.constant_cells(&decl.cells), artist.tile(decl)) {
            artist.add(cells, tile);
        }
    }
    artist.sheets.warn(artist.eval);
    layers::take_see_through(&mut artist.look, artist.eval.storage);
    artist.look
}

/// The variable that an expression names, if it does.
fn variable(expr: &ast::Expr, eval: &mut Evaluator) -> Option<VarId> {
    let ast::ExprKind::Name(name) = &expr.kind else { return None };
    if let Ok(Value::Var(var)) = eval.lookup(name, expr.span) { Some(var) } else { None }
}

/// `tile cells like variable`
fn disguise(
    cells: &ast::Expr,
    var: VarId,
    span: Span,
    tile_size: usize,
    eval: &mut Evaluator,
) -> Checked<()> {
    let cells = eval.constant_cells(cells)?;
    let options = eval.storage.options.get(&var).map_or(&[][..], Vec::as_slice);
    let code = |option: &Const| if let Const::Cells(cell) = option { cell.first() } else { None };
    let codes: Option<Vec<Code>> = options.iter().map(code).collect();
    let Some(codes) =
        codes.filter(|codes| !codes.is_empty() && eval.storage.var(var).lifetime == Lifetime::Level)
    else {
        return eval.error(
            span,
            "a disguise needs a `var` that holds a cell",
            "declare one, as in `var look: Any`",
        );
    };
    if eval.layers().is_some() {
        let hint = "give the element a state for each look, and choose one in `start`";
        return eval.error(span, "a game with layers cannot have disguises", hint);
    }
    if tile_size != 16 {
        return eval.error(
            span,
            "only 16-pixel tiles can be disguised",
            "write another element in `start` instead",
        );
    }
    let models = codes.into_iter().map(|code| (!cells.contains(code)).then_some(code)).collect();
    eval.storage.disguises.push(Disguise { cells, var, models });
    Ok(())
}

struct Artist<'a, 'e> {
    eval: &'e mut Evaluator<'a>,
    sheets: Sheets<'e>,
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

    fn tile(&mut self, decl: &ast::Tile) -> Checked<Tile> {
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
                let strip = self.strip(column, row, frames.as_ref())?;
                (self.sheets.cut(self.eval, &self.look, file, strip)?, Vec::new())
            }
        };
        Ok(Tile { name, span, frames, rows })
    }

    fn frame(&mut self, name: &str, picture: &ast::Picture) -> Checked<Vec<u8>> {
        let Look { tile_size, multicolour, .. } = self.look;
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
                    None if letter == '.' => SEE_THROUGH,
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
        let own = |pixel: u8| {
            let is_shared = look.multicolour && look.shared.contains(&pixel);
            !is_shared && ![look.background, SEE_THROUGH].contains(&pixel)
        };
        let recolour = |pixel: &u8| colour.filter(|_| own(*pixel)).unwrap_or(*pixel);
        let frames = tile.frames.iter().map(|frame| frame.iter().map(recolour).collect()).collect();
        Ok(Tile { frames, ..tile.clone() })
    }

    fn strip(&mut self, column: &ast::Expr, row: &ast::Expr, frames: Option<&ast::Expr>) -> Checked<Strip> {
        Ok(Strip {
            span: column.span.to(frames.unwrap_or(row).span),
            column: self.eval.constant_in(column, 0..=Num::LIMIT)? as usize,
            row: self.eval.constant_in(row, 0..=Num::LIMIT)? as usize,
            frames: frames.map_or(Ok(1), |frames| self.eval.constant_in(frames, 1..=FRAMES as u32))? as usize,
        })
    }
}
