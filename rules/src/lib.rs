//! The Rockfall rule language: parser, checker and reference interpreter.
//!
//! It knows neither the 6502 nor the file system, and no input makes it panic.

mod diagnostic;
pub mod import;
pub mod interpreter;
pub mod limits;
pub mod program;
mod source;
pub mod syntax;

pub use diagnostic::{Diagnostic, Severity};
pub use program::Program;
pub use source::{FileId, Files, Location, Sources, Span};
