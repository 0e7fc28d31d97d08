//! What a variable can hold, and what is known of the scratch values at one point in the code.

use crate::program::{CellSet, Code, Slot, VarId};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    Few(BTreeSet<u32>),
    /// Any in its range.
    Many,
}

impl Values {
    pub fn one(value: u32) -> Values {
        Values::Few([value].into())
    }

    pub fn only(&self) -> Option<u32> {
        match self {
            Values::Few(values) if values.len() == 1 => values.first().copied(),
            Values::Few(_) | Values::Many => None,
        }
    }

    pub fn allows(&self, value: u32) -> bool {
        match self {
            Values::Few(values) => values.contains(&value),
            Values::Many => true,
        }
    }

    pub fn or(&self, other: &Values) -> Values {
        match (self, other) {
            (Values::Few(some), Values::Few(more)) => Values::Few(some | more),
            _ => Values::Many,
        }
    }

    pub fn map(&self, change: impl Fn(u32) -> u32) -> Values {
        match self {
            Values::Few(values) => Values::Few(values.iter().copied().map(change).collect()),
            Values::Many => Values::Many,
        }
    }
}

impl From<CellSet> for Values {
    fn from(cells: CellSet) -> Values {
        Values::Few(cells.iter().map(|Code(code)| code.into()).collect())
    }
}

/// Of a scratch variable or slot that is not listed, nothing is known.
#[derive(Clone, Default)]
pub struct Scratch {
    pub vars: BTreeMap<VarId, Values>,
    pub slots: BTreeMap<Slot, CellSet>,
}

/// A point in the code: `None` if it cannot be reached.
pub type Reached = Option<Scratch>;

/// Where two ways through the code meet.
pub fn join(a: Reached, b: Reached) -> Reached {
    let (a, b) = match (a, b) {
        (Some(a), Some(b)) => (a, b),
        (a, b) => return a.or(b),
    };
    let var = |(var, values): (&VarId, &Values)| Some((*var, values.or(b.vars.get(var)?)));
    let slot = |(slot, cells): (&Slot, &CellSet)| Some((*slot, *cells | *b.slots.get(slot)?));
    Some(Scratch {
        vars: a.vars.iter().filter_map(var).collect(),
        slots: a.slots.iter().filter_map(slot).collect(),
    })
}
