//! Runs a built game on the emulator, with guards that a real C64 lacks.
//!
//! | Runs | On its own | Beside the interpreter |
//! |---|---|---|
//! | any image, on a bare 6502 | [`Cpu`] | |
//! | a game's rules, entered through their labels | [`Machine`] | [`Lockstep`] |
//! | a whole game from power-on, on a C64 with its chips | [`Console`] | [`WholeLockstep`] |
//!
//! On the bare 6502, cycle counts are the processor's alone.

mod compare;
mod console;
mod cpu;
mod fault;
mod lockstep;
mod machine;
mod noise;
mod state;
mod viewer;
mod whole;

pub use console::{Call, Console};
pub use cpu::{Cpu, Step};
pub use fault::{Fault, FaultKind};
pub use lockstep::{Lockstep, Mismatch};
pub use machine::Machine;
pub use noise::{Noise, random_inputs, random_moves};
pub use rockfall_emulator::{Chips, Standard};
pub use state::Grid;
pub use viewer::Viewer;
pub use whole::{Failure, WholeLockstep};
