//! How the simulation tells the display what a tick changed. The rules never touch the screen.
//!
//! - `changed` has a byte, the *mark*, for each chunk of eight cells. After a write, rules store any byte but
//!   `OUTSIDE` in the mark of the cell's chunk. A mark also stands for one cell to each side of its chunk. Only the
//!   display clears marks. Loading a level and `start` need none.
//! - `grid_changed`, in zero page, is not 0 after a tick that may have set a mark. Its bit 7 says that any cell may
//!   have changed, marked or not.
//! - Rules that keep a list of what they changed use the macros of `report.s`.

use rockfall_rules::Program;
use rockfall_rules::program::CellSet;

/// What the simulation promises the display.
#[derive(Clone, Copy, Debug)]
pub struct Changes {
    /// Whether it keeps `changed` and `grid_changed`. If not, the display searches after every tick.
    pub marked: bool,
    /// The codes that a tick can write or overwrite.
    pub changing: CellSet,
}

impl Changes {
    pub fn unknown(program: &Program) -> Changes {
        Changes { marked: false, changing: CellSet::all(program.codes.len()) }
    }
}

/// How much memory may be spent on speed. A build tries each in turn, until the game fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// Code may be unrolled.
    Plenty,
    Modest,
    /// The smallest code, and no marks.
    Tight,
}

impl Room {
    pub const ALL: [Room; 3] = [Room::Plenty, Room::Modest, Room::Tight];
}
