//! File formats that Rockfall reads and writes: BDCFF, maps, moves, PNG sheets, sprites, SID tunes and disk images.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

pub mod bdcff;
pub mod charpad;
pub mod controls;
pub mod crt;
pub mod d64;
pub mod koala;
pub mod letters;
pub mod maps;
pub mod moves;
pub mod palette;
pub mod sheet;
pub mod sid;
pub mod spritepad;
pub mod text;
