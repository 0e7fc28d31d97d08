//! Warns of rules that can never fire, and says why of each.
//!
//! It follows the checked code, keeping the conditions of the rules that would have stopped the
//! block. It may miss a hidden rule, but never warns of one that can fire.

use super::path::Path;
use crate::check::build;
use crate::check::code::Reachability;
use crate::check::report::Report;
use crate::program::*;
use crate::{Blueprint, Diagnostic, Span};
use std::collections::{BTreeMap, BTreeSet};

/// Earlier rules that are kept in mind; more would make long blocks slow to check.
const MEMORY: usize = 48;

const HERE: &Source = &Source::At(Place::HERE);

#[derive(Clone, Copy)]
enum Why {
    /// An earlier rule is in the way.
    Hidden(RuleId),
    Contradiction,
    /// This test asks more of a number than its range allows. It may be about a variable.
    Range(Span, Option<VarId>),
    /// This test wants `here` to be another cell than the one whose rules these are.
    NotMe(Span),
}

/// A rule that did not fire, so that not all of its conditions hold.
#[derive(Clone)]
struct Missed<'a> {
    rule: Option<RuleId>,
    path: Path<'a>,
}

struct Walker<'a> {
    program: &'a Program,
    switches: BTreeSet<Span>,
    live: BTreeSet<RuleId>,
    dead: BTreeMap<RuleId, Why>,
}

pub fn check(game: &Blueprint, found: Reachability, report: &mut Report) {
    let hidden =
        found.hidden.into_iter().map(|(rule, hider)| (rule, hider.map_or(Why::Contradiction, Why::Hidden)));
    let mut walker =
        Walker { program: game, switches: found.switches, live: found.live, dead: hidden.collect() };
    for bodies in game.passes.iter().map(|pass| &pass.bodies).chain([&game.tick]) {
        for (me, body) in CellSet::all(game.codes.len()).iter().zip(bodies) {
            let mut path = Path::default();
            path.cells.insert(HERE, CellSet::of(me));
            walker.walk(body, path, &mut Vec::new(), None);
        }
    }
    let screens = game.screens.iter().map(|screen| &screen.tick);
    for body in screens.chain([&game.start, &game.before_tick, &game.after_tick]) {
        walker.walk(body, Path::default(), &mut Vec::new(), None);
    }
    for (rule, why) in walker.dead {
        if !walker.live.contains(&rule) {
            report.add(warning(game, rule, why));
        }
    }
}

fn warning(game: &Blueprint, rule: RuleId, why: Why) -> Diagnostic {
    let warning = Diagnostic::warning(game.rules[rule.0].span, "this rule can never fire");
    match why {
        Why::Hidden(hider) => warning
            .related(game.rules[hider.0].span, "this rule hides it")
            .hint("the first rule that fits wins: move this one up, or end the other with `; continue`"),
        Why::Contradiction => warning.hint("its conditions cannot all hold"),
        Why::Range(test, var) => warning.related(test, "this never holds").hint(match var {
            Some(id) => {
                let Var { min, max, .. } = game.var(id);
                format!(
                    "`{}` is from {min} to {max}: compare it with a number in that range, or widen it",
                    game.var_name(id)
                )
            }
            None => "compare it with a number that it can reach".into(),
        }),
        Why::NotMe(test) => warning
            .related(test, "this never holds")
            .hint("`here` holds the element whose rules these are: test a neighbour, such as `down`"),
    }
}

impl<'a> Walker<'a> {
    /// `dead` says why this code cannot be reached, if it cannot. Returns whether it may change anything.
    fn walk(
        &mut self,
        code: &'a [Stmt],
        mut path: Path<'a>,
        missed: &mut Vec<Missed<'a>>,
        dead: Option<Why>,
    ) -> bool {
        let mut changes = false;
        for stmt in code {
            let forget = match stmt {
                Stmt::Fire(rule) => {
                    match dead {
                        Some(why) => _ = self.dead.entry(*rule).or_insert(why),
                        None => _ = self.live.insert(*rule),
                    }
                    false
                }
                Stmt::If { cond, then, origin } => {
                    let mut inner = path.clone();
                    let prepares = !inner.assume(cond, self.program);
                    if prepares {
                        missed.clear();
                        (path, inner) = (Path::unknown(), Path::unknown());
                    }
                    let test = origin.map(|(_, test)| test).filter(|test| !self.switches.contains(test));
                    let dead = dead.or_else(|| self.refutation(cond, test?, &path));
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
                Stmt::Leave(_) | Stmt::Sound(_) | Stmt::Point(Cursor::CAMERA, _) => false,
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

    /// Why one test cannot hold at the end of a path, if it cannot.
    fn refutation(&self, cond: &Cond, test: Span, path: &Path) -> Option<Why> {
        if Path::default().truth(cond, self.program) == Some(false) {
            return Some(Why::Range(test, self.declared_var(cond)));
        }
        if path.truth(cond, self.program) == Some(false) {
            return Some(Why::Contradiction);
        }
        let me = path.cells.get(HERE).filter(|cells| cells.len() == 1)?;
        matches!(cond, Cond::Is(source, cells) if source == HERE && !cells.meets(*me))
            .then_some(Why::NotMe(test))
    }

    fn declared_var(&self, cond: &Cond) -> Option<VarId> {
        match cond {
            Cond::Not(inner) => self.declared_var(inner),
            Cond::Compare(_, Num::Var(var), Num::Const(_))
            | Cond::Compare(_, Num::Const(_), Num::Var(var)) => {
                (self.program.var(*var).lifetime != Lifetime::Scratch).then_some(*var)
            }
            _ => None,
        }
    }

    /// Why a path cannot be taken, if it cannot.
    fn contradiction(&self, path: &Path, missed: &[Missed]) -> Option<Why> {
        let mut cells = path.cells.clone();
        if cells.values().any(|cells| cells.is_empty()) {
            return Some(Why::Contradiction);
        }
        for Missed { rule, path: earlier } in missed {
            let holds =
                |cond: &&Cond| path.others.contains(cond) || path.truth(cond, self.program) == Some(true);
            if !earlier.others.iter().all(holds) {
                continue;
            }
            let known = |source| cells.get(source).copied().unwrap_or(CellSet::all(self.program.codes.len()));
            let open: Vec<_> =
                earlier.cells.iter().filter(|(source, set)| !known(**source).is_subset(**set)).collect();
            match open[..] {
                [] => return Some(rule.map_or(Why::Contradiction, Why::Hidden)),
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
