//! Runs a built game on an emulated 6502, with guards that a real one lacks.
//!
//! [`Cpu`] runs any image, [`Machine`] enters a game's simulation through its labels, and [`Lockstep`] holds
//! that against the interpreter. There is no video or sound chip, so cycle counts are the processor's alone.

mod cpu;
mod fault;
mod lockstep;
mod machine;
mod memory;
mod noise;

pub use cpu::{Cpu, Step};
pub use fault::{Fault, FaultKind};
pub use lockstep::{Lockstep, Mismatch};
pub use machine::{Grid, Machine};
pub use noise::{Noise, random_moves};
