//! What rules can do to the scan: give a cell its turn back, ask whether it will have one, and stop it altogether.

use crate::program::{CellSet, PassId, VarId};

/// A `Stmt::Run` that a back end carries out itself, for the cell that is `here`. Its pass has no rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TurnService {
    /// The cell no longer counts as written in this scan.
    Wake,
    /// Sets the scratch variable to whether the cell is one of [`Turns::asked`], the scan has yet to reach it, and
    /// it does not count as written.
    Due(VarId),
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Turns {
    pub(crate) services: Vec<(PassId, TurnService)>,
    /// The cells that have `tick` rules, if any rule asks which are due. A back end must note writes to each.
    pub asked: CellSet,
    /// The variable `frozen`, if the game speaks of it. While it is not 0, a tick has no scan.
    pub frozen: Option<VarId>,
}

impl Turns {
    /// Forgets the services that no rule runs.
    pub(crate) fn keep(&mut self, is_run: impl Fn(PassId) -> bool) {
        self.services.retain(|(pass, _)| is_run(*pass));
        if self.services.iter().all(|(_, service)| *service == TurnService::Wake) {
            self.asked = CellSet::EMPTY;
        }
    }

    #[inline]
    pub fn service(&self, pass: PassId) -> Option<TurnService> {
        self.services.iter().find(|(known, _)| *known == pass).map(|(_, service)| *service)
    }
}
