//! End-to-end tests. They are modules of one binary, because linking is slow.

mod authoring;
mod bouldercraft;
<<<<<<< HEAD
mod boulders;
mod c;
=======
>>>>>>> d51084d (Test Bouldercraft's ecology, its budget and its play in VICE)
mod commands;
mod crunch;
mod cycles;
mod disk;
mod docs;
mod emulator;
mod listing;
mod play;
mod random;
mod runtime;
mod saved;
#[path = "../stress/mod.rs"]
mod stress;
mod support;
mod vice;
