//! Random games and damaged files. The tests run a quick share; `examples/stress.rs` runs as many as asked.

mod console;
mod coverage;
mod dice;
pub mod excess;
mod formatted;
pub mod fuzz;
mod generate;
pub mod in_c;
mod mutate;
pub mod on_6502;
pub mod programs;
pub mod psid;
pub mod script;
mod shrink;
mod twin;
pub mod whole;

use rockfall_rules::{Diagnostic, Program, Sources};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// A game of one file, or its first error.
pub fn compile(source: &str) -> Result<(Arc<Program>, Sources), String> {
    let mut sources = Sources::default();
    let compiled = rockfall_rules::compile(&mut &[("game.rules", source)][..], "game.rules", &mut sources);
    match compiled.program {
        Some(program) => Ok((Arc::new(program), sources)),
        None => Err(first_error(&compiled.diagnostics, &sources)),
    }
}

fn first_error(diagnostics: &[Diagnostic], sources: &Sources) -> String {
    diagnostics.iter().find(|it| it.is_error()).map_or(String::new(), |error| error.render(sources, false))
}

/// Turns a panic into an error.
fn calmly<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        format!("panic: {}", text.unwrap_or("?"))
    })
}
