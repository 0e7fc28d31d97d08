//! File formats that Rockfall reads and writes: BDCFF, moves, PNG sheets and disk images.

pub mod bdcff;
pub mod d64;
pub mod moves;
pub mod palette;
pub mod sheet;
pub mod text;
