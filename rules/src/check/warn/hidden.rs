//! Warns of rules that can never fire, and names the rule that hides each.
//!
//! It follows the checked code, keeping the conditions of the rules that would have stopped the
//! block. It may miss a hidden rule, but never warns of one that can fire.

use crate::Diagnostic;
use crate::check::build;
use crate::check::code::Reachability;
use crate::check::report::Report;
use crate::program::*;
use std::collections::BTreeMap;

/// Earlier rules that are kept in mind; more would make long blocks slow to check.
const MEMORY: usize = 48;

/// Conditions that all hold.
#[derive(Clone, Default)]
struct Path<'a> {
    cells: BTreeMap<&'a Source, CellSet>,
    others: Vec<&'a Cond>,
    /// More holds than is listed.
    partial: bool,
}

impl Path<'_> {
    fn unknown() -> Self {
        Path { partial: true, ..Path::default() }
    }
}

/// A rule that did not fire, so that not all of its conditions hold.
#[derive(Clone)]
struct Missed<'a> {
    rule: Option<RuleId>,
    path: Path<'a>,
}

struct Walker<'r> {
    all: CellSet,
    found: &'r mut Reachability,
}

pub fn check(program: &Program, mut found: Reachability, report: &mut Report) {
    let mut walker = Walker { all: CellSet::all(program.codes.len()), found: &mut found };
    for body in program.bodies() {
        walker.walk(body, Path::default(), &mut Vec::new(), None);
    }
    let Reachability { live, hidden } = found;
    for (rule, hider) in hidden.into_iter().filter(|(rule, _)| !live.contains(rule)) {
        let warning = Diagnostic::warning(program.rules[rule.0].span, "this rule can never fire");
        report.add(match hider {
            Some(hider) => warning
                .related(program.rules[hider.0].span, "this rule hides it")
                .hint("the first rule that fits wins: move this one up, or end the other with `; continue`"),
            None => warning.hint("its conditions cannot all hold"),
        });
    }
}

impl Walker<'_> {
    /// `dead` says why this code cannot be reached, if it cannot. Returns whether it may change anything.
    fn walk<'a>(
        &mut self,
        code: &'a [Stmt],
        mut path: Path<'a>,
        missed: &mut Vec<Missed<'a>>,
        dead: Option<Option<RuleId>>,
    ) -> bool {
        let mut changes = false;
        for stmt in code {
            let forget = match stmt {
                Stmt::Fire(rule) => {
                    match dead {
                        Some(hider) => _ = self.found.hidden.entry(*rule).or_insert(hider),
                        None => _ = self.found.live.insert(*rule),
                    }
                    false
                }
                Stmt::If { cond, then, .. } => {
                    let mut inner = path.clone();
                    let prepares = !self.assume(cond, &mut inner);
                    if prepares {
                        missed.clear();
                        (path, inner) = (Path::unknown(), Path::unknown());
                    }
                    let dead = dead.or_else(|| self.contradiction(&inner, missed));
                    let mut after = missed.clone();
                    changes |= self.walk(then, inner.clone(), &mut after, dead) || prepares;
                    if !build::ends_in_leave(then) {
                        *missed = after;
                    } else if !inner.partial && missed.len() < MEMORY {
                        let rule = then.iter().find_map(build::fired);
                        missed.push(Missed { rule, path: inner });
                    }
                    falls_through(then)
                }
                Stmt::Block(_, inner) => self.walk(inner, path.clone(), &mut missed.clone(), dead),
                Stmt::Loop(_, inner) | Stmt::At(_, inner) | Stmt::Everywhere(inner) => {
                    self.walk(inner, Path::default(), &mut Vec::new(), dead);
                    true
                }
                Stmt::Leave(_) | Stmt::Sound(_) => false,
                Stmt::Write(..)
                | Stmt::Hold(..)
                | Stmt::Set(..)
                | Stmt::Point(..)
                | Stmt::Locate(..)
                | Stmt::Run(_) => true,
            };
            if forget {
                (changes, path) = (true, Path::unknown());
                missed.clear();
            }
        }
        changes
    }

    /// Adds a condition to a path. Returns false if it sets scratch values, which others may have tested.
    fn assume<'a>(&self, cond: &'a Cond, path: &mut Path<'a>) -> bool {
        let mut narrow = |source, cells| {
            let known = path.cells.entry(source).or_insert(self.all);
            *known = *known & cells;
        };
        match cond {
            Cond::All(parts) => return parts.iter().all(|part| self.assume(part, path)),
            Cond::Is(source, cells) => narrow(source, *cells),
            Cond::Not(inner) if let Cond::Is(source, cells) = &**inner => narrow(source, !*cells),
            _ if cond.any(&|part| matches!(part, Cond::Do(_))) => return false,
            _ if cond.any(&|part| matches!(part, Cond::Compare(_, a, b) if a.draws() || b.draws())) => {
                path.partial = true
            }
            _ => path.others.push(cond),
        }
        true
    }

    /// Why a path cannot be taken, if it cannot.
    fn contradiction(&self, path: &Path, missed: &[Missed]) -> Option<Option<RuleId>> {
        let mut cells = path.cells.clone();
        if cells.values().any(|cells| cells.is_empty()) {
            return Some(None);
        }
        for Missed { rule, path: earlier } in missed {
            if !earlier.others.iter().all(|cond| path.others.contains(cond)) {
                continue;
            }
            let known = |source| cells.get(source).copied().unwrap_or(self.all);
            let open: Vec<_> =
                earlier.cells.iter().filter(|(source, set)| !known(**source).is_subset(**set)).collect();
            match open[..] {
                [] => return Some(*rule),
                [(source, set)] => _ = cells.insert(source, known(*source) - *set),
                _ => {}
            }
        }
        None
    }
}

/// Whether code can change something and then reach its own end.
fn falls_through(code: &[Stmt]) -> bool {
    !build::ends_in_leave(code)
        && code.iter().any(|stmt| match stmt {
            Stmt::If { cond, then, .. } => {
                falls_through(then) || cond.any(&|part| matches!(part, Cond::Do(_)))
            }
            Stmt::Fire(_) | Stmt::Sound(_) => false,
            _ => true,
        })
}
