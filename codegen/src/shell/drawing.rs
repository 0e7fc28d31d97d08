//! Chooses how the runtime finds and draws what a tick changed. `update.s` explains the terms.

use super::geometry::CUT;
use super::plan::Plan;
use super::tables::Tables;
use super::view;
use crate::changes::{Changes, Room};
use rockfall_rules::Blueprint;
use rockfall_rules::program::CellSet;

/// What the table of colours must say for the chosen way of drawing.
pub struct Colouring {
    /// The codes that the unrolled copy must include.
    pub changing: CellSet,
    /// The codes that change, if all can take the colour of this shape, so that colour RAM never changes.
    pub borrowed: Option<(CellSet, usize)>,
}

pub fn write(game: &Blueprint, plan: &Plan, changes: Changes, room: Room, out: &mut Tables) -> Colouring {
    let geometry = &plan.geometry;
    let marks = changes.marked && room != Room::Tight || out.glides;
    let shadow = marks && (geometry.scale == 2 || geometry.scrolls() || out.glides);
    let unrolled = marks && !shadow && room == Room::Plenty && !view::area_varies(out);
    let ink = one_ink(plan, changes.changing).filter(|_| marks && geometry.scale == 1 && !out.glides);
    let borrowed = ink.map(|ink| (changes.changing, ink));
    out.switch("DRAW_MARKS", marks);
    out.switch("DRAW_SHADOW", shadow);
    out.switch("DRAW_UNROLLED", unrolled);
    out.switch("DRAW_FLIPS", unrolled && borrowed.is_some());
    out.switch("DRAW_COLOURS", borrowed.is_none());
    let reports = game.additions().together.is_some() || game.additions().spread.is_some();
    out.switch("DRAW_TOLD_CELLS", reports || out.glides);
    out.switch("DRAW_REPORTS", reports && unrolled);

    // From about this many marks on, comparing their chunks costs more than drawing everything.
    let busy_marks = match (geometry.scale, unrolled, borrowed) {
        (2, ..) => 30,
        (_, true, Some(_)) => 18,
        (_, true, None) => 36,
        (_, false, _) => 56,
    };
    out.constant("DRAW_BUSY_MARKS", busy_marks);
    let [columns, rows] = [0, 1].map(|axis| geometry.cells(axis).min(view::longest_side(axis, out)));
    out.constant("DRAW_MOST_CELLS", columns * rows);
    out.constant("DRAW_MOST_CHUNKS", most_chunks(plan, columns, out));
    Colouring { changing: if unrolled { changes.changing } else { CellSet::EMPTY }, borrowed }
}

/// How many chunks a row of the region can span.
fn most_chunks(plan: &Plan, columns: usize, out: &Tables) -> usize {
    let [_, left, _] = view::AREA[0];
    let [_, top, _] = view::AREA[1];
    let at_the_corner = [left, top].iter().all(|var| out.layout.constant(*var) == Some(0));
    if at_the_corner && !plan.geometry.scrolls() {
        return columns / 8 + 1;
    }
    let glide = if plan.geometry.scrolls[0] { CUT.div_ceil(plan.geometry.scale) + 1 } else { 0 };
    ((8 + columns + glide) / 8 + 1).min(out.layout.stride / 8 + 2)
}

/// A shape whose value in colour RAM would do for all these codes.
fn one_ink(plan: &Plan, codes: CellSet) -> Option<usize> {
    let shapes = Vec::from_iter(codes.iter().map(|code| plan.art.shape_of[code.index()]));
    if shapes.iter().any(|shape| plan.art.shapes[*shape].changing.is_some()) {
        return None;
    }
    let suits_all = |ink: &usize| {
        let ink = &plan.art.shapes[*ink];
        shapes.iter().all(|shape| plan.art.shapes[*shape].looks_right_in(ink, plan.art.multicolour))
    };
    shapes.iter().copied().find(suits_all)
}
