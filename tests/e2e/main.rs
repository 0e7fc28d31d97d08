//! End-to-end tests. They are modules of one binary, because linking is slow.

mod authoring;
mod bouldercraft;
mod boulders;
mod c;
mod chase;
mod commands;
mod cookbook;
mod crates;
mod crunch;
mod cycles;
mod disk;
mod docs;
mod editor;
mod emulator;
mod language;
mod layers;
mod listing;
mod maps;
mod play;
mod random;
mod releases;
mod runtime;
mod saved;
mod screens;
mod sheets;
mod shipping;
mod sound;
#[allow(dead_code, reason = "examples/stress.rs uses the rest")]
#[path = "../stress/mod.rs"]
mod stress;
mod support;
mod tiles;
mod together;
mod vice;
