//! The journal that `checkpoint` and `undo` keep.
//!
//! It is a row of at most [`crate::limits::JOURNAL`] entries, in *steps*. A step begins with an entry for its
//! checkpoint. Then come the bytes of the saved variables that this replaced, and then what each cell held before
//! it was first written. One entry too many drops the oldest step, which lowers `checkpoints`.
//!
//! The checker writes all the rest as ordinary statements, so a back end takes back a cell as it writes any other.

use crate::program::{Cursor, PassId, Slot, VarId};

/// A `Stmt::Run` that a back end carries out itself. Its pass has no rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JournalService {
    /// Adds the cell that is `here`, unless it has been added since the last `Open` or `Pop`.
    Note,
    /// Begins a step; if `checkpoints` is 0, in an empty journal.
    Open,
    /// Saves the variables. While `checkpoints` is over 1, it adds each saved byte that it changes.
    Save,
    /// Sets the variables to the saved ones.
    Restore,
    /// Takes back entries up to the next cell, and gives that in `cursor` and `slot`. If it comes to the step's
    /// beginning first, it clears `undoing`.
    Pop,
}

impl JournalService {
    pub const ALL: [JournalService; 5] = [Self::Note, Self::Open, Self::Save, Self::Restore, Self::Pop];
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Journal {
    /// How many steps there are.
    pub checkpoints: VarId,
    pub undoing: VarId,
    pub cursor: Cursor,
    pub slot: Slot,
    /// Those that are saved. Each counts as its bytes, from the lowest.
    pub vars: Vec<VarId>,
    /// The services are this pass and the next, in the order of [`JournalService::ALL`].
    pub(crate) first_service: PassId,
}

impl Journal {
    #[inline]
    pub fn service(&self, pass: PassId) -> Option<JournalService> {
        JournalService::ALL.get(pass.0.checked_sub(self.first_service.0)?).copied()
    }
}
