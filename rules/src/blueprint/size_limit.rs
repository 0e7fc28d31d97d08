//! The largest levels for which a game's sums stay in range.

use crate::{Blueprint, Diagnostic, Span};

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SizeLimit {
    pub width: usize,
    pub height: usize,
    /// A number that could pass its limit in a larger level.
    pub span: Span,
}

impl Blueprint {
    /// Refuses levels that were put in after the game was checked, if its sums could overflow in them.
    pub fn check_level_sizes(&self) -> Result<(), Diagnostic> {
        let Some(SizeLimit { width, height, span }) = self.additions().size_limit else { return Ok(()) };
        let Some(level) =
            self.levels.iter().flatten().find(|level| level.width > width || level.height > height)
        else {
            return Ok(());
        };
        let message = format!(
            "level {} is {} by {}, in which this could overflow",
            level.number, level.width, level.height
        );
        let hint = format!(
            "keep levels within {width} by {height}, or give the game a level of its own that is as large"
        );
        Err(Diagnostic::error(span, message).hint(hint))
    }
}
