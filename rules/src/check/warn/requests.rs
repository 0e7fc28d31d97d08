//! Warns of a `say` or a request that has no effect, and of a `start` that asks for `play` for ever.

use crate::check::build;
use crate::check::report::Report;
use crate::interpreter::{Observer, World};
use crate::program::*;
use crate::{Blueprint, Diagnostic, Span};
use std::collections::BTreeSet;

/// How much of `start` is tried, in cells and rules over all loads, so that checking stays quick.
const WORK: usize = 1_000_000;

pub fn check(game: &Blueprint, report: &mut Report) {
    let resume = Stmt::Set(VarId::REQUEST, Num::Const(Request::Resume.encode()));
    let mut resumes = false;
    game.bodies().for_each(|body| each_statement(body, &mut |stmt| resumes |= *stmt == resume));
    for body in game.bodies() {
        straight_code(game, body, resumes, report);
        each_statement(body, &mut |stmt| {
            if let Stmt::If { then: inner, .. }
            | Stmt::Block(_, inner)
            | Stmt::Loop(_, inner)
            | Stmt::At(_, inner)
            | Stmt::Everywhere(inner) = stmt
            {
                straight_code(game, inner, resumes, report);
            }
        });
    }
}

pub fn endless_start(game: &Blueprint, report: &mut Report) {
    restart(game).into_iter().for_each(|warning| report.add(warning));
}

/// Looks at the statements that surely run one after another.
fn straight_code(game: &Blueprint, code: &[Stmt], resumes: bool, report: &mut Report) {
    let (mut rule, mut said, mut asked) = (None, None, None);
    for stmt in code {
        rule = build::fired(stmt).map(|rule| game.rules[rule.0].span).or(rule);
        if let Stmt::Set(VarId::MESSAGE, _) = stmt {
            if let Some(earlier) = said {
                report.warning(
                    earlier,
                    "this message is replaced before it is seen",
                    "put both in one `say`",
                );
            }
            said = rule;
        } else if let Stmt::Set(VarId::REQUEST, request) = stmt {
            if let Some((earlier, _)) = asked {
                let hint = "keep one `play`, `show` or `resume`; a screen's own rules can `play`";
                report.warning(earlier, "only the last request of a tick is followed", hint);
            }
            asked = rule.map(|rule| (rule, request));
        } else if let Stmt::If { .. } | Stmt::Block(..) | Stmt::Loop(..) = stmt {
            // It may leave, so what follows is not sure to run.
            never_seen(said.take(), asked.take(), resumes, report);
        }
    }
    never_seen(said, asked, resumes, report);
}

fn never_seen(said: Option<Span>, asked: Option<(Span, &Num)>, resumes: bool, report: &mut Report) {
    let (Some(said), Some((_, Num::Const(request)))) = (said, asked) else { return };
    let cause = match Request::decode(*request) {
        Some(Request::Play) => "`play` starts the level when this tick ends",
        Some(Request::Show(_)) if !resumes => "the screen shows when this tick ends",
        Some(Request::Show(_) | Request::Resume) | None => return,
    };
    let hint = "put the text on a screen and `show` that, or count some ticks down in a variable first";
    report.warning(said, format!("this message is never seen: {cause}"), hint);
}

/// Hears which rule made the last request.
#[derive(Default)]
struct Listener {
    rule: Option<RuleId>,
    asker: Option<RuleId>,
    work: usize,
}

impl Observer for Listener {
    fn fired(&mut self, rule: RuleId, _: (usize, usize)) {
        self.rule = Some(rule);
        self.work += 1;
    }

    fn failed(&mut self, _: RuleId, _: Span, _: (usize, usize)) {
        self.work += 1;
    }

    fn set(&mut self, var: VarId, _: u32) {
        self.work += 1;
        if var == VarId::REQUEST {
            self.asker = self.rule;
        }
    }
}

/// Starts each level as at power-on, and follows `play` until the game is just as it was before.
fn restart(game: &Blueprint) -> Option<Diagnostic> {
    let play = Stmt::Set(VarId::REQUEST, Num::Const(Request::Play.encode()));
    let (mut plays, mut requests) = (false, 0);
    each_statement(&game.start, &mut |stmt| {
        plays |= *stmt == play;
        requests += usize::from(matches!(stmt, Stmt::Set(VarId::REQUEST, _) | Stmt::Run(_)));
    });
    if !plays {
        return None;
    }
    // Where nothing can come between, what is drawn or counted makes no difference.
    let is_sure = requests == 1 && game.start.contains(&play);
    let mut listener = Listener::default();
    for first in 0..game.levels.len() {
        let (mut world, mut seen) = (World::of(game.clone(), 1), BTreeSet::new());
        let (mut level, mut difficulty) = (first, 0);
        while listener.work < WORK {
            world.load_observed(level, difficulty, &mut listener);
            world.finished().ok()?;
            listener.work += world.cells().len() + game.vars.len();
            if world.request() != Some(Request::Play) {
                break;
            }
            let vars: Vec<u32> = game.lasting_vars().map(|var| world.var(var)).collect();
            if is_sure || !seen.insert((vars, world.random_state())) {
                let message =
                    format!("this starts level {} again for ever, behind a blank screen", level + 1);
                let hint = "put a condition before it that comes to fail, such as `level < levels`";
                return Some(Diagnostic::warning(game.rules[listener.asker?.0].span, message).hint(hint));
            }
            (level, difficulty) =
                (world.var(VarId::LEVEL) as usize - 1, world.var(VarId::DIFFICULTY) as usize - 1);
        }
    }
    None
}
