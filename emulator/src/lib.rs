//! As much of a Commodore 64 as Rockfall's programs use, with guards that a real one lacks.
//!
//! [`Cpu`] is a 6502 with RAM and nothing else, for calling routines. [`C64`] adds the chips and the clock. Both
//! start from random RAM, and stop with a [`Fault`] at the first thing that a sound program never does.
//!
//! There are no ROMs, and the [`Drive`] is a stand-in. Nothing here touches a file, a clock or a device of the host.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod c64;
mod cia;
mod controls;
mod cpu;
mod drive;
mod fault;
mod meter;
mod noise;
mod opcodes;
mod processor;
mod ram;
mod serial;
mod sid;
mod standard;
mod tune;
mod vic;

pub use c64::{C64, Chips, Stop, Watcher};
pub use controls::Controls;
pub use cpu::Cpu;
pub use drive::{Drive, Trouble};
pub use fault::{Fault, FaultKind};
pub use meter::Meter;
pub use noise::Noise;
pub use processor::Step;
pub use sid::Sid;
pub use standard::Standard;
pub use tune::{Survey, Tune};
pub use vic::Frame;
