//! Warnings about a game that has no errors, drawn from its checked code.

mod hidden;

use super::code::Reachability;
use super::report::Report;
use crate::Program;

pub fn check(program: &Program, reachability: Reachability, report: &mut Report) {
    hidden::check(program, reachability, report);
}
