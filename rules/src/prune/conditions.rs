//! Conditions: which ways each can go, and what is left of it.

use super::Pruner;
use super::values::{Reached, Scratch, Values, join};
use crate::program::*;

/// What is left of a condition, and what is known where it holds and where it fails.
pub struct Fork {
    pub cond: Cond,
    pub yes: Reached,
    pub no: Reached,
}

impl Fork {
    fn settled(holds: bool, scratch: Scratch) -> Fork {
        let (yes, no) = if holds { (Some(scratch), None) } else { (None, Some(scratch)) };
        Fork { cond: Cond::Const(holds), yes, no }
    }

    fn open(cond: Cond, scratch: Scratch) -> Fork {
        Fork { cond, yes: Some(scratch.clone()), no: Some(scratch) }
    }

    fn negated(self) -> Fork {
        let cond = match self.cond {
            Cond::Const(holds) => Cond::Const(!holds),
            Cond::Not(inner) => *inner,
            other => Cond::Not(Box::new(other)),
        };
        Fork { cond, yes: self.no, no: self.yes }
    }
}

impl Pruner<'_> {
    pub(super) fn condition(&mut self, cond: &Cond, scratch: Scratch) -> Fork {
        match cond {
            Cond::Const(holds) => Fork::settled(*holds, scratch),
            Cond::Is(source, cells) => self.is(source, *cells, scratch),
            Cond::Inside(place) => Fork::open(Cond::Inside(self.place(place, &scratch)), scratch),
            Cond::Same(..) | Cond::Input { .. } => Fork::open(cond.clone(), scratch),
            Cond::Compare(comparison, a, b) => self.compare(*comparison, a, b, scratch),
            Cond::Not(inner) => self.condition(inner, scratch).negated(),
            Cond::All(parts) => self.chain(parts, true, scratch),
            Cond::Any(parts) => self.chain(parts, false, scratch),
            Cond::Do(code) => {
                let (code, after) = self.apart(code, scratch);
                let cond = if code.is_empty() { Cond::Const(true) } else { Cond::Do(code) };
                Fork { cond, yes: Some(after), no: None }
            }
        }
    }

    fn is(&self, source: &Source, cells: CellSet, scratch: Scratch) -> Fork {
        let possible = self.cells_in(source, &scratch);
        if !possible.meets(cells) || possible.is_subset(cells) {
            return Fork::settled(possible.meets(cells), scratch);
        }
        Fork::open(Cond::Is(self.source(source, &scratch), cells), scratch)
    }

    /// `All` goes on while its parts hold, and `Any` while they do not.
    fn chain(&mut self, parts: &[Cond], goes_on: bool, scratch: Scratch) -> Fork {
        let (mut kept, mut going, mut stopped) = (Vec::new(), Some(scratch), None);
        for part in parts {
            let Some(scratch) = going else { break };
            let Fork { cond, yes, no } = self.condition(part, scratch);
            let (on, off) = if goes_on { (yes, no) } else { (no, yes) };
            (going, stopped) = (on, join(stopped, off));
            if cond != Cond::Const(goes_on) {
                kept.push(cond);
            }
        }
        let cond = match kept.len() {
            0 => Cond::Const(goes_on),
            _ if going.is_none() && !kept.iter().any(has_effect) => Cond::Const(!goes_on),
            1 => kept.remove(0),
            _ if goes_on => Cond::All(kept),
            _ => Cond::Any(kept),
        };
        let (yes, no) = if goes_on { (going, stopped) } else { (stopped, going) };
        Fork { cond, yes, no }
    }

    fn compare(&self, comparison: Comparison, a: &Num, b: &Num, scratch: Scratch) -> Fork {
        let ((a, values_a), (b, values_b)) = (self.number(a, &scratch), self.number(b, &scratch));
        let whole = Cond::Compare(comparison, a.clone(), b.clone());
        if a.draws() || b.draws() {
            return Fork::open(whole, scratch);
        }
        if let (Values::Few(some), Values::Few(others)) = (&values_a, &values_b) {
            let (can_hold, can_fail) = match comparison {
                Comparison::Equal => (!some.is_disjoint(others), some.len() > 1 || some != others),
                Comparison::Less => (some.first() < others.last(), some.last() >= others.first()),
            };
            if can_hold != can_fail {
                return Fork::settled(can_hold, scratch);
            }
        }
        // Comparing a cell with a variable is first of all a test of the cell, by which its neighbour may sleep.
        match (comparison, (&a, &values_a), (&b, &values_b)) {
            (Comparison::Equal, (Num::Pick(Key::Cell(source), table), _), (_, wanted @ Values::Few(_)))
            | (Comparison::Equal, (_, wanted @ Values::Few(_)), (Num::Pick(Key::Cell(source), table), _)) => {
                let fits = |code: &Code| table[code.index()].is_some_and(|entry| wanted.allows(entry));
                let is = Cond::Is(source.clone(), CellSet::all(table.len()).iter().filter(fits).collect());
                Fork::open(if wanted.only().is_some() { is } else { Cond::All(vec![is, whole]) }, scratch)
            }
            _ => Fork::open(whole, scratch),
        }
    }
}

/// Whether working it out may draw a number or prepare a value.
pub fn has_effect(cond: &Cond) -> bool {
    cond.any(&|part| match part {
        Cond::Do(_) => true,
        Cond::Compare(_, a, b) => a.draws() || b.draws(),
        Cond::Const(_) | Cond::Is(..) | Cond::Inside(_) | Cond::Same(..) | Cond::Input { .. } => false,
        Cond::Not(_) | Cond::All(_) | Cond::Any(_) => false,
    })
}
