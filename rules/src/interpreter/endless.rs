//! The error of a game that would keep its player waiting for minutes, or for ever.

use super::World;
use crate::program::RuleId;
use crate::{Diagnostic, Span, limits};
use std::fmt;

/// A tick or a load that was given up, since the player would never see its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endless {
    /// The rule that was at it.
    span: Option<Span>,
    message: String,
    hint: &'static str,
}

impl Endless {
    pub(super) fn loops(world: &World) -> Endless {
        Endless {
            span: span(world, world.state.last_rule),
            message: format!(
                "the rules were still running at the limit of {} rounds of loops",
                limits::ROUNDS
            ),
            hint: "a C64 would take minutes over this; look for loops inside loops",
        }
    }

    pub(super) fn restarts(world: &World, loads: u32) -> Endless {
        Endless {
            span: span(world, world.state.requester),
            message: format!("`start` has asked for `play` {loads} times in a row, and no level has begun"),
            hint: "a C64 would stay blank; give this rule a condition that ends it, such as `level < levels`",
        }
    }

    pub(super) fn no_level() -> Endless {
        Endless {
            span: None,
            message: "the game has no level to play".into(),
            hint: "add one, such as `level \"One\" { size 20, 12 }`",
        }
    }

    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic::error(self.span, &self.message).hint(self.hint)
    }
}

fn span(world: &World, rule: Option<RuleId>) -> Option<Span> {
    rule.map(|rule| world.program().rules[rule.0].span)
}

impl fmt::Display for Endless {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Endless {}
