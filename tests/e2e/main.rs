//! End-to-end tests. They are modules of one binary, because linking is slow.

mod authoring;
mod boulders;
mod commands;
mod crunch;
mod cycles;
mod disk;
mod docs;
mod emulator;
mod listing;
mod play;
mod runtime;
mod support;
mod vice;
