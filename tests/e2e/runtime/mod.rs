//! The C64 program around the simulation, in VICE and on the embedded 6502.

mod arena;
mod boulders;
mod changes;
mod clock;
mod controls;
mod costs;
mod interrupts;
mod limits;
mod pictures;
mod session;
