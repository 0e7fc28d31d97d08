//! Warnings about a game that has no errors, drawn from the whole of it.

mod hidden;
mod path;
mod requests;
mod unused;
mod view;

pub use requests::endless_start;
pub use unused::unused;

use super::code::Reachability;
use super::report::Report;
use crate::Blueprint;

pub fn check(game: &Blueprint, reachability: Reachability, report: &mut Report) {
    hidden::check(game, reachability, report);
    requests::check(game, report);
    view::check(game, report);
}
