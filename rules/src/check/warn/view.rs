//! Warns of a level that is larger than the screen, in a game whose view never moves.

use crate::check::report::Report;
use crate::limits::{COLUMNS, ROWS};
use crate::program::*;
use crate::{Blueprint, Diagnostic};

const VIEW: [VarId; 4] = [VarId::VIEW_LEFT, VarId::VIEW_TOP, VarId::VIEW_WIDTH, VarId::VIEW_HEIGHT];

pub fn check(game: &Blueprint, report: &mut Report) {
    let mut moves = !game.follow.is_empty();
    for body in game.bodies() {
        each_statement(body, &mut |stmt| moves |= matches!(stmt, Stmt::Set(var, _) if VIEW.contains(var)));
    }
    if moves {
        return;
    }
    let has_status = !game.look.messages.is_empty() || game.look.pause.is_some();
    let status_rows = game.additions().pages.status.as_ref().map_or(has_status.into(), |page| page.rows.end);
    let scale = game.look.tile_size / 8;
    let (across, down) = (COLUMNS / scale, (ROWS - status_rows) / scale);
    let is_cut = |level: &&Level| {
        (level.width > across || level.height > down)
            && !level.values.iter().any(|(var, _)| VIEW.contains(var))
    };
    let Some(level) = game.levels.iter().flatten().find(is_cut) else { return };
    let message = format!(
        "this level is {} by {}, but only {across} by {down} cells can ever be seen",
        level.width, level.height
    );
    let fits_smaller = scale > 1 && level.width <= COLUMNS && level.height <= ROWS - status_rows;
    let hint = match fits_smaller {
        true => "in `display`, write `tiles 8`, or name an element to `follow`",
        false => {
            "in `display`, name an element to `follow`; or say which part shows, with `view_width` and `view_height`"
        }
    };
    report.add(Diagnostic::warning(level.span, message).hint(hint));
}
