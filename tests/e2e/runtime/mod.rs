//! The C64 program around the simulation, in VICE and on the embedded 6502.

mod arena;
mod boulders;
mod c64;
mod changes;
mod clock;
mod controls;
mod costs;
mod interrupts;
mod keys;
mod layers;
mod limits;
mod looks;
mod pages;
mod pictures;
mod registers;
mod session;
mod speed;
mod sprites;
mod whole_tick;
