//! Art: from text, from a sheet, or from another tile, to rows of colours.

use super::sheets::{self, Sheets, Strip};
use super::wardrobe::{self, Joins, Outfit};
use crate::Diagnostic;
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
use rockfall_formats::charpad;

/// The look with its tiles.
pub fn tiles(decls: &[&Decl], look: Look, sheets: &mut Sheets, eval: &mut Evaluator) -> Look {
    let look = Look { tile_of: vec![None; eval.cells.codes.len()], ..look };
    if eval.names.damage.touches(Subject::Art) {
        return look;
    }
    let mut tiles = Vec::new();
    for decl in decls {
        if let Decl::Tile(tile) = decl {
            match &tile.art {
                Art::Like { cells: model, colour: None }
                    if tile.condition.is_none()
                        && tile.joins.is_none()
                        && let Some(var) = variable(model, eval) =>
                {
                    let _ = disguise(&tile.cells, var, model.span, look.tile_size, eval);
                }
                _ => tiles.push(tile),
            }
        }
    }
    // Copies and stand-ins come last, so that they may stand before their models.
    tiles.sort_by_key(|tile| (tile.condition.is_some(), matches!(tile.art, Art::Like { .. })));
    let mut artist = Artist { eval, sheets, decls, look, outfits: Vec::new(), conditional: Vec::new() };
    for decl in tiles {
        let _ = match &decl.condition {
            None => artist.outfit(decl, None).map(|outfit| artist.add(outfit)),
            Some(condition) => artist.add_conditional(decl, condition),
        };
    }
    let Artist { eval, sheets, mut look, mut outfits, mut conditional, .. } = artist;
    // A tile's own conditions come before those of its sheet.
    conditional.sort_by_key(|(_, others)| others[0].0[0].span);
    for (at, others) in conditional.into_iter().rev() {
        outfits[at].others.splice(0..0, others);
    }
    wardrobe::install(outfits, &mut look, eval);
    eval.storage.gliding = super::gliding::gliding(decls, &look, sheets, eval);
    layers::take_see_through(&mut look, eval.storage);
    look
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

type Others<'d> = Vec<(Vec<&'d ast::Expr>, Vec<Tile>)>;

struct Artist<'a, 'd, 'e, 'f> {
    eval: &'e mut Evaluator<'a>,
    sheets: &'e mut Sheets<'f>,
    decls: &'e [&'d Decl],
    look: Look,
    /// For each of the look's tiles.
    outfits: Vec<Outfit<'d>>,
    /// What each `tile … if` adds to which outfit.
    conditional: Vec<(usize, Others<'d>)>,
}

impl<'d> Artist<'_, 'd, '_, '_> {
    /// Where tiles overlap, the one for fewer cells wins.
    fn add(&mut self, outfit: Outfit<'d>) {
        let (cells, tile) = (outfit.cells, outfit.tiles[0].clone());
        if let Some(first) = self.outfits.iter().position(|earlier| earlier.cells == cells) {
            let error = Diagnostic::error(tile.span, format!("`{}` already has a tile", tile.name));
            let error = error.related(self.look.tiles[first].span, "declared here");
            return self.eval.report.add(error.hint("keep one of them"));
        }
        for code in cells.iter() {
            let chosen = &mut self.look.tile_of[code.index()];
            if chosen.is_none_or(|earlier| self.outfits[earlier].cells.len() > cells.len()) {
                *chosen = Some(self.outfits.len());
            }
        }
        self.outfits.push(outfit);
        self.look.tiles.push(tile);
    }

    fn add_conditional(&mut self, decl: &'d ast::Tile, condition: &'d ast::Expr) -> Checked<()> {
        let cells = self.eval.constant_cells(&decl.cells)?;
        let Some(at) = self.outfits.iter().position(|outfit| outfit.cells == cells) else {
            let hint = "give exactly these cells a tile with no `if` too, for when no condition holds";
            return self.eval.error(decl.cells.span, "this tile has none to stand in for", hint);
        };
        if let Some(joins) = &decl.joins {
            let hint = "remove this; the tile joins as the one with no `if` does";
            return self.eval.error(joins.cells.span, "a tile with `if` cannot say what it joins", hint);
        }
        let outfit = self.outfit(decl, self.outfits[at].joins.clone())?;
        if outfit.tiles.len() > self.outfits[at].tiles.len() {
            let hint = "give the tile with no `if` the same `joins`";
            return self.eval.error(decl.cells.span, "this copies a tile that joins its neighbours", hint);
        }
        let others = outfit.others.into_iter().chain([(Vec::new(), outfit.tiles)]);
        let others = others.map(|(more, tiles)| ([vec![condition], more].concat(), tiles));
        self.conditional.push((at, others.collect()));
        Ok(())
    }

    /// `joins` counts unless the declaration has its own.
    fn outfit(&mut self, decl: &'d ast::Tile, joins: Option<Joins>) -> Checked<Outfit<'d>> {
        let cells = self.eval.constant_cells(&decl.cells);
        let joins = decl.joins.as_ref().map(|joins| Joins::new(self.eval, joins)).transpose()?.or(joins);
        let ways = joins.as_ref().map_or(1, Joins::ways);
        self.eval.spend(decl.cells.span, 200 * ways)?;
        let (name, span) = (self.eval.names.sources.snippet(decl.cells.span).to_string(), decl.cells.span);
        let model = Tile { name, span, frames: Vec::new(), rows: Vec::new() };
        let mut outfit =
            Outfit { cells: cells.unwrap_or_default(), joins, tiles: Vec::new(), others: Vec::new() };
        match &decl.art {
            Art::Frames(pictures) => outfit.tiles = self.drawn(&model, pictures, ways)?,
            Art::Like { cells, colour } => self.copy(&mut outfit, &model, cells, colour.as_ref())?,
            Art::Sheet { file, column, row, frames } => {
                let strip = self.strip(column, row.as_ref(), frames.as_ref(), ways)?;
                outfit.tiles = self.cut(&model, file, strip, ways)?;
                for (other, condition) in sheets::stand_ins(self.decls, file, self.eval) {
                    self.eval.spend(span, 50 * ways)?;
                    outfit.others.push((vec![condition], self.cut(&model, other, strip, ways)?));
                }
                if let Some(code) = outfit.cells.first().filter(|_| charpad::is_named(&file.text)) {
                    let numbers = strip.column as u32..=(strip.column + strip.frames - 1) as u32;
                    self.eval.storage.charpad_cells.push((numbers, code));
                }
            }
        }
        cells.map(|_| outfit)
    }

    fn drawn(&mut self, model: &Tile, pictures: &[ast::Picture], ways: usize) -> Checked<Vec<Tile>> {
        let (name, count) = (&model.name, pictures.len());
        if count % ways != 0 {
            let hint = format!("draw {ways}, one for each way in which its neighbours can join");
            return self.eval.error(
                model.span,
                format!("the tile `{name}` has {}", counted(count, "picture")),
                hint,
            );
        }
        if !(1..=FRAMES).contains(&(count / ways)) {
            let hint = format!("draw from 1 to {FRAMES}, as rows of pixels between `|` and `|`");
            return self.eval.error(
                model.span,
                format!("the tile `{name}` has {} frames", count / ways),
                hint,
            );
        }
        let tile = |pictures: &[ast::Picture]| {
            let frames = pictures.iter().map(|picture| self.frame(name, picture)).collect::<Checked<_>>()?;
            let rows = pictures.iter().map(|picture| picture.iter().map(|row| row.span).collect()).collect();
            Ok(Tile { frames, rows, ..model.clone() })
        };
        pictures.chunks(count / ways).map(tile).collect()
    }

    fn cut(&mut self, model: &Tile, file: &ast::Word, strip: Strip, ways: usize) -> Checked<Vec<Tile>> {
        let frames = self.sheets.cut(self.eval, &self.look, file, strip)?;
        let tile = |frames: &[Vec<u8>]| Tile { frames: frames.into(), ..model.clone() };
        Ok(frames.chunks(strip.frames / ways).map(tile).collect())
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

    /// Gives an outfit the tiles of other cells, and their way of joining unless it has its own.
    fn copy(
        &mut self,
        outfit: &mut Outfit<'d>,
        named: &Tile,
        model: &ast::Expr,
        colour: Option<&ast::Expr>,
    ) -> Checked<()> {
        let cells = self.eval.constant_cells(model)?;
        let code = self.eval.one_cell(cells, model.span)?;
        let colour = colour.map(|colour| self.eval.colour(colour)).transpose()?;
        let look = &self.look;
        let Some(original) = look.tile_of[code.index()].map(|tile| &self.outfits[tile]) else {
            return self.eval.error(
                model.span,
                "this has no tile to copy",
                "draw its tile, or declare it before this one",
            );
        };
        outfit.joins = outfit.joins.take().or(original.joins.clone());
        let ways = outfit.joins.as_ref().map_or(1, Joins::ways);
        if ![1, ways].contains(&original.tiles.len()) {
            return self.eval.error(
                model.span,
                "this joins on another number of sides",
                "let both join on as many",
            );
        }
        self.eval.spend(model.span, 50 * ways * original.others.len())?;
        let own = |pixel: u8| {
            let is_shared = look.multicolour && look.shared.contains(&pixel);
            !is_shared && ![look.background, SEE_THROUGH].contains(&pixel)
        };
        let recolour = |pixel: &u8| colour.filter(|_| own(*pixel)).unwrap_or(*pixel);
        let copy = |tile: &Tile| {
            let frames = tile.frames.iter().map(|frame| frame.iter().map(recolour).collect()).collect();
            Tile { frames, rows: tile.rows.clone(), ..named.clone() }
        };
        let copies = |tiles: &[Tile]| tiles.iter().cycle().take(ways).map(copy).collect();
        outfit.tiles = copies(&original.tiles);
        outfit.others = original.others.iter().map(|(when, tiles)| (when.clone(), copies(tiles))).collect();
        Ok(())
    }

    fn strip(
        &mut self,
        column: &ast::Expr,
        row: Option<&ast::Expr>,
        frames: Option<&ast::Expr>,
        ways: usize,
    ) -> Checked<Strip> {
        let mut number = |expr, range| self.eval.constant_in(expr, range).map(|number| number as usize);
        Ok(Strip {
            span: column.span.to(frames.or(row).unwrap_or(column).span),
            column: number(column, 0..=Num::LIMIT)?,
            row: row.map(|row| number(row, 0..=Num::LIMIT)).transpose()?,
            frames: ways * frames.map_or(Ok(1), |frames| number(frames, 1..=FRAMES as u32))?,
            wraps: ways > 1,
        })
    }
}
