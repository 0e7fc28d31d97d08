//! Rules to checked code: each cell code's `tick` and passes, the blocks around the scan, and the screens.
//!
//! Each block is run through the evaluator once for each cell code that it serves.

mod actions;
mod assignments;
mod best;
mod doubts;
mod layers;
mod loops;
mod menus;
mod passes;
mod prelude;
mod quantifiers;
mod rules;
mod say;
mod templates;
mod together;

use super::build;
use super::eval::{Context, Evaluator, Nesting, Scope};
use crate::Span;
use crate::blueprint::Additions;
use crate::program::*;
use crate::syntax::ast::{self, Decl, Phase};
use passes::BlockKind;
use rockfall_formats::moves;
use std::collections::{BTreeMap, BTreeSet};

/// All of a game's code.
pub struct GameCode {
    tick: Vec<Vec<Stmt>>,
    passes: Vec<Pass>,
    together: Option<Pass>,
    start: Vec<Stmt>,
    before_tick: Vec<Stmt>,
    after_tick: Vec<Stmt>,
    screens: Vec<Vec<Stmt>>,
    rules: Vec<Rule>,
    messages: Vec<Text>,
    reachability: Reachability,
}

#[derive(Default)]
pub struct Reachability {
    /// Rules that can fire for some element.
    pub live: BTreeSet<RuleId>,
    /// Rules that cannot for some element, because an earlier one always fires, and which one if that is known.
    pub hidden: BTreeMap<RuleId, Option<RuleId>>,
    /// Tests that may be false on purpose.
    pub switches: BTreeSet<Span>,
}

/// What the rules have turned out to use, and what surrounds the one being checked.
struct Lowering<'a, 'e> {
    eval: &'e mut Evaluator<'a>,
    follow: CellSet,
    empty: Code,
    rules: Vec<Rule>,
    rule_ids: BTreeMap<Span, RuleId>,
    reachability: Reachability,
    /// As [`Look::messages`].
    messages: Vec<Text>,
    /// How long the message has left.
    message_ticks: Option<VarId>,
    requests: bool,
    /// For each `least` or `most`, the variable that holds the best number so far.
    records: BTreeMap<Span, VarId>,
    doubts: doubts::Doubts,
    /// Which pass runs which, and where.
    runs: BTreeMap<(PassId, PassId), Span>,
    pass: Option<PassId>,
    is_together: bool,
    /// What `break` does.
    breaking: Option<Vec<Stmt>>,
    /// The rounds of the enclosing `repeat`s, multiplied; 0 outside any.
    rounds: u64,
}

impl<'a> Nesting<'a> for Lowering<'a, '_> {
    fn evaluator(&mut self) -> &mut Evaluator<'a> {
        self.eval
    }
}

/// `program` is the game so far.
pub fn check(decls: &[&Decl], program: &Program, eval: &mut Evaluator) -> GameCode {
    let mut lowering = Lowering {
        eval,
        follow: program.follow,
        empty: program.empty,
        rules: Vec::new(),
        rule_ids: BTreeMap::new(),
        reachability: Reachability::default(),
        messages: program.look.messages.clone(),
        message_ticks: None,
        requests: false,
        records: BTreeMap::new(),
        doubts: doubts::Doubts::default(),
        runs: BTreeMap::new(),
        pass: None,
        is_together: false,
        breaking: None,
        rounds: 0,
    };
    let blocks = passes::element_blocks(decls, lowering.eval);
    let mut tick = lowering.bodies(&blocks, BlockKind::Tick, &Scope::of(Context::World));
    for code in program.follow.iter() {
        tick[code.index()].insert(0, Stmt::Point(Cursor::CAMERA, Place::HERE));
    }
    let start = lowering.phase(decls, Phase::Start);
    let before_tick = lowering.phase(decls, Phase::BeforeTick);
    let after_tick = lowering.phase(decls, Phase::AfterTick);
    let together = lowering.together(&blocks);
    let passes = lowering.passes(&blocks);
    let screens = lowering.screens();
    let before_tick = [lowering.prelude(None), before_tick].concat();
    let Lowering { eval, rules, messages, reachability, doubts, .. } = lowering;
    doubts.report(&reachability.hidden.keys().map(|rule| rules[rule.0].span).collect(), eval.report);
    GameCode {
        tick,
        passes,
        together,
        start,
        before_tick,
        after_tick,
        screens,
        rules,
        messages,
        reachability,
    }
}

impl GameCode {
    /// Puts the code in the program. What is left is for the warnings.
    pub fn install(self, program: &mut Program, additions: &mut Additions) -> Reachability {
        (program.tick, program.passes, program.rules) = (self.tick, self.passes, self.rules);
        (program.start, program.before_tick, program.after_tick) =
            (self.start, self.before_tick, self.after_tick);
        additions.together = self.together.is_some().then_some(PassId(program.passes.len()));
        program.passes.extend(self.together);
        program.look.messages = self.messages;
        for (screen, tick) in program.screens.iter_mut().zip(self.screens) {
            screen.tick = tick;
        }
        self.reachability
    }
}

impl Lowering<'_, '_> {
    /// Each of a phase's blocks stops only itself.
    fn phase(&mut self, decls: &[&Decl], wanted: Phase) -> Vec<Stmt> {
        let mut code = Vec::new();
        for decl in decls {
            if let Decl::Phase(phase, rules) = decl
                && *phase == wanted
            {
                code.extend(self.within(Scope::of(Context::World), |this| this.block(rules, &[])));
            }
        }
        code
    }

    fn screens(&mut self) -> Vec<Vec<Stmt>> {
        let mut screens = Vec::new();
        for (index, screen) in self.eval.names.screens.iter().enumerate() {
            let body = self.screen(screen, index);
            screens.push((std::mem::take(&mut self.eval.storage.screen_periods), body));
        }
        screens.into_iter().map(|(periods, body)| [self.prelude(Some(&periods)), body].concat()).collect()
    }

    /// Its `menu` or `enter` comes before its rules. With none of these, fire means `play`.
    fn screen(&mut self, screen: &ast::Screen, index: usize) -> Vec<Stmt> {
        self.requests = true;
        if let Some(control) = self.eval.storage.drafts.controls.get(&index).copied() {
            return self.within(Scope::of(Context::Screen), |this| {
                let mut code = this.scoped(|this| this.control(screen, control));
                code.extend(screen.tick.iter().flat_map(|rules| this.block(rules, &[])));
                code
            });
        }
        let Some(rules) = &screen.tick else {
            let pressed = Cond::Input { mask: moves::FIRE, fresh: true };
            return vec![build::when(pressed, vec![build::set(VarId::REQUEST, Request::Play.encode())])];
        };
        self.within(Scope::of(Context::Screen), |this| this.block(rules, &[]))
    }
}
