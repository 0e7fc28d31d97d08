//! The limits on what a game may ask for. All are well above real use; past them the refusal is quick.

/// Cell codes in a game. A back end may need the 256th for cells beyond the edge.
pub const CODES: usize = 255;
/// Cells along one side of a level.
pub const WORLD_SIDE: usize = 4096;
/// Cells in a level.
pub const WORLD_CELLS: usize = 16_384;
/// Layers of a game. Each layer of a cell counts towards the limits of a level's size.
pub const LAYERS: usize = 8;
/// Levels in a game, and difficulties of a level.
pub const LEVELS: usize = 255;
/// Cells that one direction may span, along each axis.
pub const REACH: i32 = 8;
/// Bytes of source, in all of a game's files together.
pub const SOURCE_BYTES: usize = 2 << 20;
/// Files that a game includes.
pub const FILES: usize = 256;
/// Brackets, blocks, conditions and template calls inside one another.
pub const NESTING: usize = 100;
/// Items in a list.
pub const LIST: usize = 255;
/// Steps of work in expanding templates, lists and states.
pub const EXPANSION: usize = 300_000;
/// Rounds of one `repeat`.
pub const REPEAT: u32 = 65_535;
/// Rounds of `repeat`s inside one another, multiplied.
pub const NESTED_REPEATS: u64 = 1 << 24;
/// Rounds of loops, cells visited and passes run, in one tick or in the loads between two. A C64 takes minutes.
pub const ROUNDS: u64 = 40_000_000;
/// Levels that `start` asks for in a row. A C64 takes at least a frame over each.
pub const LOADS: u32 = 10_000;
/// Entries in the journal of `undo`: one for a checkpoint, and one for each cell and each byte of a variable after it.
pub const JOURNAL: usize = 4096;
/// Values in a save, and characters in its name.
pub const SAVED: usize = 255;
pub const SAVE_NAME: usize = 14;
/// The bound of `random`.
pub const RANDOM: u32 = 65_536;
/// Parameters of a template, and fields of an element.
pub const PARAMETERS: usize = 32;
/// Characters in a name.
pub const NAME: usize = 100;
/// Ticks in a rule test, over all its seeds.
pub const TEST_TICKS: usize = 1_000_000;
/// Errors reported in one run.
pub const DIAGNOSTICS: usize = 100;
/// Passes that run one another.
pub const PASS_NESTING: usize = 8;
/// Screens, and different texts of `say`. With the status line and the pause text, a byte numbers them all.
pub const SCREENS: usize = 100;
pub const SAY_TEXTS: usize = 150;
/// Frames of a tile.
pub const FRAMES: usize = 16;
/// Numbers in a list of `scores`.
pub const SCORES: usize = 20;
/// Characters in a line of text, and lines on a screen.
pub const COLUMNS: usize = 40;
pub const ROWS: usize = 25;
