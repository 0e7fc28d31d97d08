//! Writes the switches and tables that tell the runtime how the world lies on the screen.

use super::geometry::{CUT, DEAD_ZONE, Extent, Geometry};
use super::tables::Tables;
use rockfall_rules::limits::COLUMNS;
use rockfall_rules::program::VarId;

/// For each axis: the level's size, and the start and size of the part that may show.
pub const AREA: [[VarId; 3]; 2] = [
    [VarId::WIDTH, VarId::VIEW_LEFT, VarId::VIEW_WIDTH],
    [VarId::HEIGHT, VarId::VIEW_TOP, VarId::VIEW_HEIGHT],
];

/// Characters that the runtime can draw between the bottom of one NTSC frame and the beam's return, by tile scale.
const AHEAD_OF_BEAM: [usize; 2] = [300, 360];

/// Says whether the game needs `aim_wide.s`.
pub fn write(geometry: &Geometry, out: &mut Tables) -> bool {
    let axes = [0, 1];
    out.switch("VIEW_STRIP", geometry.strip);
    out.constant("VIEW_STRIP_ROWS", geometry.strip_rows);
    out.constant("VIEW_STRIP_EXTRA_LINES", 8 * geometry.strip_rows.saturating_sub(1));
    out.switch("VIEW_WIDE_STRIP", geometry.wide_strip);
    out.switch("VIEW_SCROLLS", geometry.scrolls());
    out.switch("VIEW_SCROLLS_X", geometry.scrolls[0]);
    out.switch("VIEW_SCROLLS_Y", geometry.scrolls[1]);
    out.constant("VIEW_CUT", CUT);
    if geometry.scrolls() {
        out.constant("VIEW_SPEEDS", geometry.speeds.len());
        out.table("view_speeds", geometry.speeds);
        out.table("view_near", axes.map(|axis| geometry.near(axis) as u8));
        out.table("view_slack", DEAD_ZONE.map(|half| 2 * half as u8));
    }
    let sizes = out.program.levels.iter().flatten().map(|level| level.width * level.height);
    let small = sizes.max().unwrap_or(0) * geometry.scale.pow(2) <= AHEAD_OF_BEAM[geometry.scale - 1];
    out.switch("DRAW_AHEAD", small && !geometry.scrolls() && !out.glides);

    // Sprites are placed by what `aim_wide.s` keeps.
    let fixed = axes.map(|axis| fixed_extent(geometry, axis, out).filter(|_| !out.glides));
    out.switch("VIEW_WIDE", fixed.contains(&None));
    let [Some(across), Some(down)] = fixed else {
        out.switch("VIEW_MARGINS", true);
        write_area(geometry, out);
        return true;
    };
    let fills = |axis, extent: Extent| extent.cells == geometry.cells(axis) && extent.high > 0;
    out.switch("VIEW_MARGINS", !(geometry.strip && fills(0, across) && fills(1, down)));
    let row = geometry.strip_rows + down.inset;
    out.constant("VIEW_FIRST_ROW", row);
    out.constant("VIEW_ORIGIN", format!("FRAME_MATRIX+{}", row * COLUMNS + across.inset));
    out.constant("VIEW_COLUMNS", across.cells);
    out.constant("VIEW_ROWS", down.cells);
    if geometry.scrolls() {
        out.table("view_high", [across.high as u8, down.high as u8]);
    }
    false
}

/// The extent, if it is the same in every level and all its positions fit in a byte.
fn fixed_extent(geometry: &Geometry, axis: usize, out: &Tables) -> Option<Extent> {
    let [size, start, allowed] = AREA[axis].map(|var| out.layout.constant(var).map(|value| value as usize));
    let (size, extent) = (size?, geometry.extent(axis, size?, start?, allowed?));
    let narrow = size * geometry.scale < 128 + CUT && out.layout.stride < 256;
    (narrow && extent.low == 0 && size > 0).then_some(extent)
}

/// Whether the `view_` variables can change while a level is played, or from one level to the next.
pub fn area_varies(out: &Tables) -> bool {
    AREA.iter().any(|[_, start, allowed]| out.varies(*start) || out.varies(*allowed))
}

/// The most cells that a level has along an axis.
pub fn longest_side(axis: usize, out: &Tables) -> usize {
    out.program.levels.iter().flatten().map(|level| [level.width, level.height][axis]).max().unwrap_or(0)
}

/// The bytes of `view_area`, in order.
fn area_bytes() -> impl Iterator<Item = (VarId, usize)> {
    let pairs = AREA[0].into_iter().zip(AREA[1]);
    pairs.flat_map(|(across, down)| [(across, 0), (down, 0), (across, 1), (down, 1)])
}

fn write_area(geometry: &Geometry, out: &mut Tables) {
    out.switch("VIEW_AREA_VARIES", area_varies(out));
    out.table("view_window", geometry.window.map(|window| window as u8));
    out.table("view_most_cells", [0, 1].map(|axis| geometry.cells(axis) as u8));
    out.line(".segment \"CODE\"");
    out.line("; Copies the level's size and the view_ variables to view_area, through view_note.");
    out.line("view_read_area:");
    out.line("        ldx #0");
    for (var, byte) in area_bytes() {
        let operand = out.operand(var, byte);
        out.line(format!("        lda {operand}\n        jsr view_note"));
    }
    out.line("        rts");
    if out.roomy && area_varies(out) {
        out.line("; Sets Z if the view_ variables are as view_area has them.");
        out.line("view_compare_area:");
        // The level's size comes first, and changes only when a level is loaded.
        for (at, (var, byte)) in area_bytes().enumerate().skip(4) {
            if out.varies(var) && byte < out.program.var(var).bytes() {
                let operand = out.operand(var, byte);
                out.line(format!("        lda {operand}\n        cmp view_area+{at}\n        bne @differs"));
            }
        }
        out.line("@differs:\n        rts");
    }
    out.line(".segment \"RODATA\"");
}
