//! End-to-end tests. They are modules of one binary, because linking is slow.

mod commands;
mod crunch;
mod disk;
mod emulator;
mod listing;
mod support;
mod vice;
