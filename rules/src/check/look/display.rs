//! The settings of `display`.

use super::pages::Placed;
use super::screens::Rows;
use super::sheets::Sheets;
use crate::check::eval::Evaluator;
use crate::check::letters::Letters;
use crate::check::text::Draft;
use crate::check::value::Checked;
use crate::program::*;
use crate::syntax::ast::{self, Decl, Setting};
use rockfall_formats::charpad;
use std::collections::HashMap;

/// The rows of the status area.
const STATUS_ROWS: usize = 4;

pub struct Display {
    /// It has no tiles yet.
    pub look: Look,
    pub follow: CellSet,
}

pub fn display(decls: &[&Decl], letters: &Letters, sheets: &mut Sheets, eval: &mut Evaluator) -> Display {
    let look = Look { tile_size: 16, multicolour: true, shared: [9, 12], ..Look::default() };
    let mut display = Display { look, follow: CellSet::EMPTY };
    let _ = display.follow_charpad(decls, sheets, eval);
    let (mut given, mut status) = (HashMap::new(), &[][..]);
    for decl in decls {
        let Decl::Display(settings) = decl else { continue };
        for (setting, span) in settings {
            match given.insert(std::mem::discriminant(setting), *span) {
                Some(first) => eval.report.given_twice("this setting", *span, first),
                None if let Setting::Status(rows) = setting => status = rows,
                None => _ = display.apply(eval, setting),
            }
        }
    }
    let mut rows = Rows::new(eval, letters, display.look.tile_size, STATUS_ROWS);
    status.iter().for_each(|row| _ = rows.row(row, None));
    let lines: Vec<Placed> = rows.lines;
    display.look.messages.extend(lines.first().map(|line| line.draft.text()));
    eval.storage.drafts.status = lines;
    display
}

impl Display {
    /// The first CharPad project that gives a tile also gives the defaults.
    fn follow_charpad(&mut self, decls: &[&Decl], sheets: &mut Sheets, eval: &mut Evaluator) -> Checked<()> {
        let file = decls.iter().find_map(|decl| match decl {
            Decl::Tile(ast::Tile { art: ast::Art::Sheet { file, .. }, .. }) => {
                charpad::is_named(&file.text).then_some(file)
            }
            _ => None,
        });
        let Some(file) = file else { return Ok(()) };
        let project = sheets.project(eval, file)?;
        self.look.tile_size = if project.tile_width == 1 { 8 } else { 16 };
        (self.look.multicolour, self.look.background) = (project.multicolour, project.background);
        self.look.shared = project.shared;
        let vars = [VarId::BACKGROUND_COLOUR, VarId::SHARED_COLOUR_1, VarId::SHARED_COLOUR_2];
        for (var, colour) in vars.into_iter().zip([project.background, project.shared[0], project.shared[1]])
        {
            eval.storage.vars[var.0].initial = colour.into();
        }
        Ok(())
    }

    fn apply(&mut self, eval: &mut Evaluator, setting: &Setting) -> Checked<()> {
        match setting {
            Setting::Tiles(size) => match eval.constant_in(size, 0..=Num::LIMIT)? {
                size @ (8 | 16) => self.look.tile_size = size as usize,
                other => {
                    return eval.error(
                        size.span,
                        format!("tiles cannot be {other} pixels wide"),
                        "write 8 or 16",
                    );
                }
            },
            Setting::Multicolour(on) => self.look.multicolour = *on,
            Setting::Border(colour) => _ = starting_colour(eval, VarId::BORDER_COLOUR, colour)?,
            Setting::Background(colour) => {
                self.look.background = starting_colour(eval, VarId::BACKGROUND_COLOUR, colour)?
            }
            Setting::Ink(colour) => self.look.ink = Some(starting_colour(eval, VarId::INK_COLOUR, colour)?),
            Setting::Shared(a, b) => {
                self.look.shared = [
                    starting_colour(eval, VarId::SHARED_COLOUR_1, a)?,
                    starting_colour(eval, VarId::SHARED_COLOUR_2, b)?,
                ];
            }
            Setting::Follow(cells) => self.follow = eval.constant_cells(cells)?,
            Setting::Rate(rate) => {
                let rate = eval.constant_in(rate, 1..=50)?;
                eval.storage.vars[VarId::TICK_MS.0].initial = (1000 + rate / 2) / rate;
            }
            // It waits for the size of tiles.
            Setting::Status(_) => {}
            Setting::Pause(line) => {
                let draft = Draft::of_line(eval, line)?;
                self.look.pause = Some(draft.text());
                eval.storage.drafts.pause = Some(draft);
            }
        }
        Ok(())
    }
}

/// Also makes it the starting value of its variable.
fn starting_colour(eval: &mut Evaluator, var: VarId, expr: &ast::Expr) -> Checked<u8> {
    let colour = eval.colour(expr)?;
    eval.storage.vars[var.0].initial = colour.into();
    Ok(colour)
}
