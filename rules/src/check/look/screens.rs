//! The rows of screens.

use crate::check::eval::Evaluator;
use crate::check::letters::Letters;
use crate::check::text;
use crate::check::value::Checked;
use crate::limits::{self, COLUMNS};
use crate::program::*;
use crate::syntax::ast;

const ROWS: u32 = limits::ROWS as u32;

/// The screens, which have no code yet.
pub fn screens(tile_size: usize, letters: &Letters, eval: &mut Evaluator) -> Vec<Screen> {
    if let Some(extra) = eval.names.screens.get(limits::SCREENS) {
        let message = format!("this passes the limit of {} screens", limits::SCREENS);
        eval.report.error(extra.name.span, message, "use fewer");
    }
    eval.names.screens.iter().map(|decl| screen(eval, decl, tile_size / 8, letters)).collect()
}

/// A tile takes `tile_rows` rows.
fn screen(eval: &mut Evaluator, decl: &ast::Screen, tile_rows: usize, letters: &Letters) -> Screen {
    let (mut rows, mut taken) = (Vec::new(), [None; limits::ROWS]);
    for (number, row) in &decl.rows {
        let Ok((top, row)) = screen_row(eval, number, row, tile_rows, letters) else { continue };
        let height = if let Row::Tiles(_) = row { tile_rows } else { 1 };
        let covered = &mut taken[top..top + height];
        match covered.iter().flatten().last() {
            Some(first) => eval.report.given_twice("a row of this screen", number.span, *first),
            None => rows.push((top, row)),
        }
        covered.fill(Some(number.span));
    }
    Screen { name: decl.name.text.clone(), rows, tick: Vec::new() }
}

fn screen_row(
    eval: &mut Evaluator,
    number: &ast::Expr,
    row: &ast::Row,
    tile_rows: usize,
    letters: &Letters,
) -> Checked<(usize, Row)> {
    match row {
        ast::Row::Text(line) => {
            Ok((eval.constant_in(number, 0..=ROWS - 1)? as usize, Row::Text(text::line(eval, line)?)))
        }
        ast::Row::Tiles(text) => {
            let number = eval.constant_in(number, 0..=ROWS - tile_rows as u32)? as usize;
            let codes: Vec<Code> = text
                .letters()
                .map(|(letter, span)| letters.code(eval, letter, span))
                .collect::<Checked<_>>()?;
            if codes.len() * tile_rows > COLUMNS {
                let hint = format!("a row holds {}", COLUMNS / tile_rows);
                return eval.error(text.span, format!("this row has {} tiles", codes.len()), hint);
            }
            Ok((number, Row::Tiles(codes)))
        }
    }
}
