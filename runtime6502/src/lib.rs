//! The 6502 assembly that Rockfall links with a game.

/// What compiled rules stand on. The files are linked in this order, after the compiler's output.
pub mod sim {
    /// A macro that the compiler's output uses too, and which so comes before it.
    pub const DISPATCH: &str = include_str!("../asm/sim/dispatch.s");
    /// Terms, the grid and its maps, and the scan loop.
    pub const SCAN: &str = include_str!("../asm/sim/scan.s");
    /// Finding, writing and waking any cell.
    pub const CELLS: &str = include_str!("../asm/sim/cells.s");
    /// Unpacking levels.
    pub const LEVELS: &str = include_str!("../asm/sim/levels.s");
    /// Random numbers, multiplication and division.
    pub const MATHS: &str = include_str!("../asm/sim/maths.s");
    /// Running rules at other cells.
    pub const VISITS: &str = include_str!("../asm/sim/visits.s");
    /// Columns and rows of cells.
    pub const COORDINATES: &str = include_str!("../asm/sim/coordinates.s");
    /// The journal of `undo`.
    pub const JOURNAL: &str = include_str!("../asm/sim/journal.s");
}

/// What only some games' rules stand on. These files follow those of [`sim`].
pub mod together {
    /// Edges that wrap.
    pub const SEAM: &str = include_str!("../asm/together/seam.s");
    /// The step of `together` rules.
    pub const STEP: &str = include_str!("../asm/together/step.s");
    /// A step by kept counts.
    pub const COUNTS: &str = include_str!("../asm/together/counts.s");
    /// A step by running the rules of the cells that are due.
    pub const DUE: &str = include_str!("../asm/together/due.s");
}

/// Everything of a game but its simulation. The files are linked in this order, after the game's switches.
pub mod shell {
    /// Macros for reporting changed cells, which the compiler's output uses and which so come before it.
    pub const REPORT: &str = include_str!("../asm/shell/report.s");
    /// Terms, registers and shared memory.
    pub const MEMORY: &str = include_str!("../asm/shell/memory.s");
    /// Start-up, which runs on into [`MAIN`].
    pub const START: &str = include_str!("../asm/shell/start.s");
    /// The main loop.
    pub const MAIN: &str = include_str!("../asm/shell/main.s");
    /// The raster interrupts.
    pub const FRAME: &str = include_str!("../asm/shell/frame.s");
    /// Joystick and keyboard.
    pub const INPUT: &str = include_str!("../asm/shell/input.s");
    /// Both joysticks and every key, in place of [`INPUT`].
    pub const INPUT_MATRIX: &str = include_str!("../asm/shell/input_matrix.s");
    /// Keeping what shows of a game with layers in step with its grid.
    pub const SCENE: &str = include_str!("../asm/shell/scene.s");
    /// Scrolling.
    pub const VIEW: &str = include_str!("../asm/shell/view.s");
    /// The camera, for small levels of one size.
    pub const AIM: &str = include_str!("../asm/shell/aim.s");
    /// The camera for any levels, in place of [`AIM`].
    pub const AIM_WIDE: &str = include_str!("../asm/shell/aim_wide.s");
    /// Drawing cells.
    pub const DRAW: &str = include_str!("../asm/shell/draw.s");
    /// The part of [`DRAW`] for 16-pixel cells.
    pub const DRAW_LARGE: &str = include_str!("../asm/shell/draw_large.s");
    /// Bringing the screen up to date after a tick.
    pub const UPDATE: &str = include_str!("../asm/shell/update.s");
    /// Finding the cells that the tick changed.
    pub const SEARCH: &str = include_str!("../asm/shell/search.s");
    /// Drawing those cells.
    pub const LIST: &str = include_str!("../asm/shell/list.s");
    /// Code that is made when a level starts, to copy a whole screen.
    pub const UNROLLED: &str = include_str!("../asm/shell/unrolled.s");
    /// Character sets and animation.
    pub const ART: &str = include_str!("../asm/shell/art.s");
    /// Screens and the status line.
    pub const TEXT: &str = include_str!("../asm/shell/text.s");
    /// The status line's numbers.
    pub const STATUS: &str = include_str!("../asm/shell/status.s");
    /// Screens and status areas whose lines lie anywhere.
    pub const PAGES: &str = include_str!("../asm/shell/pages.s");
    /// A screen's picture.
    pub const BITMAP: &str = include_str!("../asm/shell/bitmap.s");
    /// Tiles that join their neighbours. It follows [`SCENE`].
    pub const JOINS: &str = include_str!("../asm/shell/joins.s");
    /// Tiles that change by a condition.
    pub const WARDROBE: &str = include_str!("../asm/shell/wardrobe.s");
    /// Finding the cells that glide. Only a game with some has it, and the next two after it.
    pub const GLIDE: &str = include_str!("../asm/shell/glide.s");
    /// Showing them as sprites.
    pub const SPRITES: &str = include_str!("../asm/shell/sprites.s");
    /// Working out where they have come from, and which get the sprites.
    pub const GLIDE_CAST: &str = include_str!("../asm/shell/glide_cast.s");
    /// Sound effects.
    pub const SOUND: &str = include_str!("../asm/shell/sound.s");
    /// Starting and pacing tunes. It follows the tunes' own switches, and only a game with music has it.
    pub const MUSIC: &str = include_str!("../asm/shell/music.s");
    /// The player of tunes that are written as notes.
    pub const SCORE: &str = include_str!("../asm/shell/score.s");
}

/// What a game with `saves` adds to its shell.
pub mod disk {
    /// The two files, and what they hold.
    pub const SAVES: &str = include_str!("../asm/disk/saves.s");
    /// Opening, reading and writing a file.
    pub const FILES: &str = include_str!("../asm/disk/files.s");
    /// The serial bus.
    pub const BUS: &str = include_str!("../asm/disk/bus.s");
}

pub mod cartridge {
    /// Copies the program to RAM and starts it.
    pub const BOOT: &str = include_str!("../asm/cartridge/boot.s");
}

/// The two parts of a self-extracting program.
pub mod crunch {
    /// Moves the decruncher to zero page.
    pub const LOADER: &str = include_str!("../asm/crunch/loader.s");
    /// Unpacks the program and starts it.
    pub const DECRUNCHER: &str = include_str!("../asm/crunch/decrunch.s");
}
