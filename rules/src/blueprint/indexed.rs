//! A list of variables, indexed at run time.
//!
//! In checked code that is a block with a test for each item, which needs no special treatment to be right.
//! A back end that recognises it can use its machine's indexed addressing.

use crate::program::{Comparison, Cond, Num, Stmt, VarId};

/// Copies between a variable and the item that the key picks. Every value of one is in range for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Indexed {
    /// The first item. The ids of the others follow it.
    pub first: VarId,
    pub count: usize,
    /// It is from 1 to `count`.
    pub key: VarId,
    pub value: VarId,
    /// Whether the item is set, or else read.
    pub stores: bool,
}

impl super::Additions {
    /// What the statement does, if it is an access to one of [`Self::lists`].
    pub fn indexed(&self, stmt: &Stmt) -> Option<Indexed> {
        let Stmt::Block(label, cases) = stmt else { return None };
        let Stmt::If { cond: Cond::Compare(_, Num::Var(key), _), then, .. } = cases.first()? else {
            return None;
        };
        let Stmt::Set(to, Num::Var(from)) = *then.first()? else { return None };
        let list =
            self.lists.iter().find(|list| list.len() == cases.len() && [to, from].contains(&list[0]))?;
        let stores = list[0] == to;
        let value = if stores { from } else { to };
        let case = |(item, number): (&VarId, u32)| Stmt::If {
            cond: Cond::Compare(Comparison::Equal, Num::Var(*key), Num::Const(number)),
            then: vec![
                if stores { Stmt::Set(*item, Num::Var(value)) } else { Stmt::Set(value, Num::Var(*item)) },
                Stmt::Leave(*label),
            ],
            origin: None,
        };
        let is_access = list.iter().zip(1..).map(case).zip(cases).all(|(wanted, found)| wanted == *found);
        is_access.then_some(Indexed { first: list[0], count: list.len(), key: *key, value, stores })
    }
}

impl Indexed {
    pub fn has(&self, var: VarId) -> bool {
        (self.first.0..self.first.0 + self.count).contains(&var.0)
    }

    pub fn items(&self) -> impl Iterator<Item = VarId> + use<> {
        (self.first.0..self.first.0 + self.count).map(VarId)
    }
}
