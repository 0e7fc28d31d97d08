//! Where the world lies on the C64's screen, and how the camera may move. All in characters of 8 pixels.
//!
//! The runtime does the same sums in `aim.s` and `aim_wide.s`.

use rockfall_rules::Program;
use rockfall_rules::limits::{COLUMNS, ROWS};
use rockfall_rules::program::VarId;

/// How far the followed cell may stray from the middle before the view moves, sideways and vertically.
pub const DEAD_ZONE: [usize; 2] = [4, 2];
/// The view cuts to a target that is this far off, instead of gliding.
pub const CUT: usize = 20;

/// What the borders leave of the screen along an axis that scrolls.
const SCROLLING_WINDOW: [usize; 2] = [38, 22];

/// Arrays hold the horizontal, then the vertical.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    /// Characters along a tile's side.
    pub scale: usize,
    /// Whether the top of the screen is kept for the status line.
    pub strip: bool,
    /// 0 if there is no strip.
    pub strip_rows: usize,
    /// Whether the strip has all 40 columns. Above a world that scrolls sideways it has the world's 38, if they hold
    /// every status line.
    pub wide_strip: bool,
    pub scrolls: [bool; 2],
    /// Characters of the world that show.
    pub window: [usize; 2],
    /// By the distance to its target, how fast the view moves: 256ths of a character a frame.
    pub speeds: [u8; 9],
}

/// What the status area needs.
#[derive(Clone, Copy)]
pub struct Strip {
    pub rows: usize,
    pub width: usize,
}

/// What the view does along one axis, in one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The view's least and greatest position.
    pub low: usize,
    pub high: usize,
    /// Empty characters before a level that is smaller than the window.
    pub inset: usize,
    /// Cells that are drawn.
    pub cells: usize,
}

impl Geometry {
    pub fn new(program: &Program, scale: usize, status: Strip) -> Geometry {
        let levels = || program.levels.iter().flatten();
        let follows = !program.follow.is_empty();
        let sideways = follows && levels().any(|level| level.width * scale > COLUMNS);
        let strip = sideways || !program.look.messages.is_empty() || program.look.pause.is_some();
        let rows = (ROWS - if strip { status.rows } else { 0 }) / scale * scale;
        let vertically = follows && levels().any(|level| level.height * scale > rows);
        // A window that scrolls vertically is a whole number of cells high.
        let extra_rows = (status.rows - 1).next_multiple_of(if vertically { scale } else { 1 });
        Geometry {
            scale,
            strip: strip || vertically,
            strip_rows: if strip || vertically { 1 + extra_rows } else { 0 },
            wide_strip: !sideways || status.width > SCROLLING_WINDOW[0],
            scrolls: [sideways, vertically],
            window: [
                if sideways { SCROLLING_WINDOW[0] } else { COLUMNS },
                if vertically { SCROLLING_WINDOW[1] - extra_rows } else { rows },
            ],
            speeds: speeds(scale, program.var(VarId::TICK_MS).initial as usize),
        }
    }

    pub fn scrolls(&self) -> bool {
        self.scrolls.contains(&true)
    }

    /// Cells that are drawn when the level fills the window. Scrolling shows part of one more.
    pub fn cells(&self, axis: usize) -> usize {
        self.window[axis] / self.scale + usize::from(self.scrolls[axis])
    }

    /// For a level of `size` cells, of which the `view_` variables allow `allowed` from `start`.
    pub fn extent(&self, axis: usize, size: usize, start: usize, allowed: usize) -> Extent {
        let start = start.min(size.saturating_sub(1));
        let size = if allowed == 0 { size - start } else { allowed.min(size - start) };
        let (low, length, window) = (start * self.scale, size * self.scale, self.window[axis]);
        match length > window {
            true => Extent { low, high: low + length - window, inset: 0, cells: self.cells(axis) },
            false => Extent { low, high: low, inset: (window - length) / 2, cells: size },
        }
    }

    /// The least distance from the start of the view to the followed cell.
    pub fn near(&self, axis: usize) -> usize {
        self.window[axis] / 2 - DEAD_ZONE[axis] - 1
    }

    /// Where a view that was bound for `target` goes, to keep the cell in the dead zone.
    pub fn aim(&self, axis: usize, extent: Extent, target: usize, cell: usize) -> usize {
        if !self.scrolls() {
            return extent.low;
        }
        let latest = (cell * self.scale).saturating_sub(self.near(axis));
        target.clamp(latest.saturating_sub(2 * DEAD_ZONE[axis]), latest).clamp(extent.low, extent.high)
    }
}

/// Two cells behind, the view keeps pace with something that moves a cell a tick, so it glides evenly after it.
/// It never passes half a character a frame, since a pass may take more than a frame.
fn speeds(scale: usize, tick_ms: usize) -> [u8; 9] {
    let pace = 256 * scale * 20 / tick_ms.max(1);
    std::array::from_fn(|distance| match distance {
        0 => 0,
        _ => (pace / 2 + pace * distance / (4 * scale)).max(2 * distance * distance).clamp(16, 128) as u8,
    })
}
