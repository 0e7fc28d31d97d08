//! What a game keeps on disk.

use crate::Span;
use crate::program::VarId;

/// The declaration `saves`. Whoever follows a game's requests follows [`Saves::order`] first, and loads at power-on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saves {
    /// Capitals, digits, spaces and hyphens.
    pub name: String,
    pub span: Span,
    /// A save of another version is not loaded.
    pub version: u8,
    /// All of them are kept.
    pub vars: Vec<VarId>,
    /// Holds [`Saves::LOAD`] or [`Saves::SAVE`] until that has been done, and otherwise 0.
    pub order: VarId,
    /// The variable `disk`: an index into [`Saves::OUTCOMES`].
    pub outcome: VarId,
}

impl Saves {
    pub const LOAD: u32 = 1;
    pub const SAVE: u32 = 2;
    pub const OUTCOMES: [&str; 6] = ["ok", "empty", "damaged", "absent", "protected", "full"];
    pub const OK: u32 = 0;
    pub const EMPTY: u32 = 1;

    /// The variables that following an order can change.
    pub fn changed(&self) -> impl Iterator<Item = VarId> {
        self.vars.iter().copied().chain([self.order, self.outcome])
    }
}
