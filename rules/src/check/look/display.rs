//! The settings of `display`.

use crate::check::eval::Evaluator;
use crate::check::text;
use crate::check::value::Checked;
use crate::program::*;
use crate::syntax::ast::{self, Decl, Setting};
use std::collections::HashMap;

pub struct Display {
    /// It has no tiles yet.
    pub look: Look,
    pub follow: CellSet,
}

pub fn display(decls: &[&Decl], eval: &mut Evaluator) -> Display {
    let look = Look { tile_size: 16, multicolour: true, shared: [9, 12], ..Look::default() };
    let mut display = Display { look, follow: CellSet::EMPTY };
    let mut given = HashMap::new();
    for decl in decls {
        let Decl::Display(settings) = decl else { continue };
        for (setting, span) in settings {
            match given.insert(std::mem::discriminant(setting), *span) {
                Some(first) => eval.report.given_twice("this setting", *span, first),
                None => _ = display.apply(eval, setting),
            }
        }
    }
    display
}

impl Display {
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
            Setting::Status(line) => self.look.messages = vec![text::line(eval, line)?],
            Setting::Pause(line) => self.look.pause = Some(text::line(eval, line)?),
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
