//! Puts the blocks together: each code's rules, the passes, the phases of a tick and the screens,
//! with the bookkeeping that `stick`, `every`, `say` and requests need.

use super::value::{Checked, Const, Value};
use super::{Checker, Context, Scope, Scratch, build};
use crate::Span;
use crate::program::*;
use crate::syntax::ast::{self, Decl, Phase};
use rockfall_formats::moves;
use std::collections::{BTreeMap, BTreeSet};

/// What the rules turned out to use.
#[derive(Default)]
pub struct Needs {
    pub stick: Option<VarId>,
    stick_on_screen: bool,
    /// A counter for each period of `every`, on a screen or not.
    counters: BTreeMap<(bool, u32), VarId>,
    /// How long the message has left.
    pub message_ticks: Option<VarId>,
    pub requests: bool,
    /// Which pass runs which, and where.
    pub runs: BTreeMap<(PassId, PassId), Span>,
}

/// The values of `stick` from 1. A later one wins, so a diagonal is its horizontal part.
const STICK: [(u8, Offset); 4] = [
    (moves::DOWN, Offset::DOWN),
    (moves::UP, Offset::UP),
    (moves::RIGHT, Offset::RIGHT),
    (moves::LEFT, Offset::LEFT),
];

impl<'a> Checker<'a> {
    pub(super) fn stick(&mut self, span: Span) -> Checked<Value> {
        self.in_rules(span)?;
        let var = self.needs.stick.unwrap_or_else(|| self.add_var("stick", 4, Lifetime::Level));
        self.needs.stick = Some(var);
        self.needs.stick_on_screen |= self.scope.context == Context::Screen;
        let options = [None].into_iter().chain(STICK.map(|(_, offset)| Some(Const::Direction(offset))));
        self.present(Key::Var(var), options.collect(), &[true; 5])
    }

    pub(super) fn every(&mut self, period: &'a ast::Expr) -> Checked<Cond> {
        self.in_rules(period.span)?;
        let (on_screen, period) =
            (self.scope.context == Context::Screen, self.constant_in(period, 1..=65_535)?);
        if period == 1 {
            return Ok(Cond::Const(true));
        }
        let (name, lifetime) =
            if on_screen { ("screen_every", Lifetime::Kept) } else { ("every", Lifetime::Level) };
        let known = self.needs.counters.get(&(on_screen, period)).copied();
        let counter = known.unwrap_or_else(|| self.add_var(&format!("{name}_{period}"), period, lifetime));
        self.needs.counters.insert((on_screen, period), counter);
        Ok(build::var_is(counter, 0))
    }

    pub(super) fn check_rules(&mut self) {
        let blocks = self.element_blocks();
        let mut world = Scope { context: Context::World, ..Scope::default() };
        self.program.tick = self.bodies(&blocks, &world);
        for code in self.program.follow.iter() {
            self.program.tick[code.index()].insert(0, Stmt::Point(Cursor::CAMERA, Place::HERE));
        }
        self.program.start = self.phase(Phase::Start, &world);
        self.program.before_tick = self.phase(Phase::BeforeTick, &world);
        self.program.after_tick = self.phase(Phase::AfterTick, &world);
        for pass in 0..self.program.passes.len() {
            if self.spend(Span::default(), self.program.codes.len() + blocks.len()).is_err() {
                return;
            }
            // A pass runs in the middle of other rules, so it shares no scratch with them.
            let vars = self.scratch_vars.keys().next_back().map_or(0, |(index, _)| index + 1);
            world.scratch = Scratch { vars, cursors: self.program.cursors - 1, slots: self.program.slots };
            world.pass = Some(PassId(pass));
            self.program.passes[pass].bodies = self.bodies(&blocks, &world);
        }
        self.refuse_circular_passes();
        self.screen_rules();
        let prelude = self.prelude(false);
        self.program.before_tick.splice(0..0, prelude);
    }

    /// Each block of an element or a `for`, with its cells and its pass.
    fn element_blocks(&mut self) -> Vec<(CellSet, Option<PassId>, &'a [ast::Rule])> {
        let passes: BTreeMap<String, usize> =
            self.program.passes.iter().map(|pass| pass.name.clone()).zip(0..).collect();
        let mut found = Vec::new();
        for decl in self.decls {
            let (cells, blocks) = match decl {
                Decl::Element(element) => (self.element_cells(element), &element.blocks),
                Decl::For { cells, blocks } => (self.constant_cells(cells), blocks),
                _ => continue,
            };
            for ast::Block { kind, rules } in blocks {
                let pass = match passes.get(&kind.text).copied() {
                    _ if kind.text == "tick" => Ok(None),
                    Some(pass) => Ok(Some(PassId(pass))),
                    None if self.diagnostics.len() >= crate::limits::DIAGNOSTICS => continue,
                    None => {
                        let known = self.program.passes.iter().map(|pass| pass.name.as_str()).chain(["tick"]);
                        let hint = match crate::diagnostic::nearest(&kind.text, known) {
                            Some(known) => format!("did you mean `{known}`?"),
                            None => format!("write `tick`, or declare `pass {}`", kind.text),
                        };
                        self.error(kind.span, format!("there is no pass `{}`", kind.text), hint)
                    }
                };
                found.extend(cells.ok().zip(pass.ok()).map(|(cells, pass)| (cells, pass, &rules[..])));
            }
        }
        found
    }

    fn bodies(
        &mut self,
        blocks: &[(CellSet, Option<PassId>, &'a [ast::Rule])],
        scope: &Scope<'a>,
    ) -> Vec<Vec<Stmt>> {
        let blocks: Vec<_> = blocks.iter().filter(|(_, pass, _)| *pass == scope.pass).collect();
        let cells = self.all_cells();
        let body = |me: Code| {
            let own: Vec<_> =
                blocks.iter().filter(|(cells, ..)| cells.contains(me)).map(|(.., rules)| *rules).collect();
            self.within(Scope { me: Some(me), ..scope.clone() }, |this| this.blocks(&own))
        };
        cells.iter().map(body).collect()
    }

    /// Each of a phase's blocks stops only itself.
    fn phase(&mut self, wanted: Phase, scope: &Scope<'a>) -> Vec<Stmt> {
        let blocks = self.decls.iter().filter_map(|decl| match decl {
            Decl::Phase(phase, rules) if *phase == wanted => Some(rules),
            _ => None,
        });
        blocks.flat_map(|rules| self.within(scope.clone(), |this| this.block(rules, &[]))).collect()
    }

    fn refuse_circular_passes(&mut self) {
        // Peel off passes that run none that is left; what remains is circular, or nests too deeply.
        let mut runs = self.needs.runs.clone();
        for _ in 0..crate::limits::PASS_NESTING {
            let callers: BTreeSet<PassId> = runs.keys().map(|(caller, _)| *caller).collect();
            runs.retain(|(_, called), _| callers.contains(called));
        }
        if let Some((&(_, called), &span)) = runs.iter().next() {
            let message = format!(
                "the pass `{}` ends up running itself, or passes nest deeper than the limit of {}",
                self.program.passes[called.0].name,
                crate::limits::PASS_NESTING
            );
            let _ = self.error::<()>(
                span,
                message,
                "rules cannot recurse; use `walk`, `repeat`, or the next tick",
            );
        }
    }

    fn screen_rules(&mut self) {
        let screens = self
            .decls
            .iter()
            .filter_map(|decl| if let Decl::Screen(screen) = decl { Some(screen) } else { None });
        for (index, screen) in screens.enumerate() {
            let scope = Scope { context: Context::Screen, ..Scope::default() };
            self.program.screens[index].tick = match &screen.tick {
                Some(rules) => self.within(scope, |this| this.block(rules, &[])),
                None => {
                    let pressed = Cond::Input { mask: moves::FIRE, fresh: true };
                    vec![build::when(pressed, vec![build::set(VarId::REQUEST, Request::Play.encode())])]
                }
            };
            self.needs.requests = true;
        }
        let prelude = self.prelude(true);
        for screen in &mut self.program.screens {
            screen.tick.splice(0..0, prelude.clone());
        }
    }

    /// What each tick begins with.
    fn prelude(&self, on_screen: bool) -> Vec<Stmt> {
        let mut code = Vec::new();
        code.extend(self.needs.requests.then(|| build::set(VarId::REQUEST, 0)));
        if let Some(stick) = self.needs.stick.filter(|_| !on_screen || self.needs.stick_on_screen) {
            let held = |mask| Cond::Input { mask, fresh: false };
            let pushed = STICK
                .iter()
                .zip(1..)
                .map(|((mask, _), value)| build::when(held(*mask), vec![build::set(stick, value)]));
            code.extend([
                build::set(stick, 0),
                build::when(held(STICK.iter().map(|(mask, _)| mask).sum()), pushed.collect()),
            ]);
        }
        for (&(_, period), &counter) in
            self.needs.counters.iter().filter(|((screen, _), _)| *screen == on_screen)
        {
            code.push(build::when(build::var_is(counter, 0), vec![build::set(counter, period)]));
            code.push(build::step(counter, Operator::Subtract));
        }
        if let Some(left) = self.needs.message_ticks.filter(|_| !on_screen) {
            let over = build::when(build::var_is(left, 0), vec![build::set(VarId::MESSAGE, 0)]);
            code.push(build::when(
                build::not(build::var_is(left, 0)),
                vec![build::step(left, Operator::Subtract), over],
            ));
        }
        code
    }
}
