//! What is known of cells and variables on the way to a statement.

use crate::check::value::draws;
use crate::program::*;
use std::collections::BTreeMap;

/// The lowest and highest that a number can be. If the first is the greater, it can be nothing.
pub type Bounds = (u32, u32);

/// Conditions that all hold.
#[derive(Clone, Default)]
pub struct Path<'a> {
    pub cells: BTreeMap<&'a Source, CellSet>,
    /// Those about anything else. Some of them also narrow `vars`.
    pub others: Vec<&'a Cond>,
    vars: BTreeMap<VarId, Bounds>,
    /// More holds than is listed.
    pub partial: bool,
}

impl<'a> Path<'a> {
    pub fn unknown() -> Self {
        Path { partial: true, ..Path::default() }
    }

    /// Adds a condition. Returns false if it sets scratch values, which others may have tested.
    pub fn assume(&mut self, cond: &'a Cond, program: &Program) -> bool {
        let mut narrow = |source, cells| {
            let known = self.cells.entry(source).or_insert(CellSet::all(program.codes.len()));
            *known = *known & cells;
        };
        match cond {
            Cond::All(parts) => return parts.iter().all(|part| self.assume(part, program)),
            Cond::Is(source, cells) => narrow(source, *cells),
            Cond::Not(inner) if let Cond::Is(source, cells) = &**inner => narrow(source, !*cells),
            _ if cond.any(&|part| matches!(part, Cond::Do(_))) => return false,
            _ if draws(cond) => self.partial = true,
            _ => {
                self.narrow_var(cond, true, program);
                self.others.push(cond);
            }
        }
        true
    }

    fn narrow_var(&mut self, cond: &Cond, holds: bool, program: &Program) {
        use Comparison::{Equal, Less};
        let (var, low, high) = match (cond, holds) {
            (Cond::Not(inner), _) => return self.narrow_var(inner, !holds, program),
            (Cond::Compare(Equal, Num::Var(var), Num::Const(n)), true) => (var, *n, *n),
            (Cond::Compare(Less, Num::Var(var), Num::Const(n)), true) => (var, 0, n.saturating_sub(1)),
            (Cond::Compare(Less, Num::Var(var), Num::Const(n)), false) => (var, *n, Num::LIMIT),
            (Cond::Compare(Less, Num::Const(n), Num::Var(var)), true) => (var, n + 1, Num::LIMIT),
            (Cond::Compare(Less, Num::Const(n), Num::Var(var)), false) => (var, 0, *n),
            _ => return,
        };
        let known = self.bounds(&Num::Var(*var), program);
        self.vars.insert(*var, (known.0.max(low), known.1.min(high)));
    }

    fn bounds(&self, number: &Num, program: &Program) -> Bounds {
        match number {
            Num::Const(value) => (*value, *value),
            Num::Var(var) => {
                self.vars.get(var).copied().unwrap_or((program.var(*var).min, program.var(*var).max))
            }
            other => (0, other.max(program)),
        }
    }

    /// Whether a condition on numbers holds, if their bounds settle that.
    pub fn truth(&self, cond: &Cond, program: &Program) -> Option<bool> {
        let decide = |parts: &[Cond], decisive: bool| {
            let truths: Vec<_> = parts.iter().map(|part| self.truth(part, program)).collect();
            if truths.contains(&Some(decisive)) {
                return Some(decisive);
            }
            truths.iter().all(Option::is_some).then_some(!decisive)
        };
        match cond {
            Cond::Const(holds) => Some(*holds),
            Cond::Not(inner) => self.truth(inner, program).map(|holds| !holds),
            Cond::All(parts) => decide(parts, false),
            Cond::Any(parts) => decide(parts, true),
            Cond::Compare(comparison, a, b) => {
                let ((a_low, a_high), (b_low, b_high)) = (self.bounds(a, program), self.bounds(b, program));
                match comparison {
                    Comparison::Less if a_high < b_low => Some(true),
                    Comparison::Less if a_low >= b_high => Some(false),
                    Comparison::Equal if a_high < b_low || b_high < a_low => Some(false),
                    Comparison::Equal if a_low == a_high && b_low == b_high => Some(true),
                    Comparison::Less | Comparison::Equal => None,
                }
            }
            Cond::Is(..) | Cond::Inside(_) | Cond::Same(..) | Cond::Input { .. } | Cond::Do(_) => None,
        }
    }
}
