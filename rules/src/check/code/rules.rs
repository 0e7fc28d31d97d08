//! Blocks, rules and their clauses.
//!
//! Each takes an `exit`: the code that follows a rule's firing. It is empty where firing changes
//! nothing about what runs next, as in a block's last rule.

use super::Lowering;
use super::best::Contest;
use super::quantifiers::Over;
use crate::Span;
use crate::check::build;
use crate::check::eval::Nesting;
use crate::check::value::{Checked, Items, Stop};
use crate::program::*;
use crate::syntax::ast::{self, ActionKind, Body, ClauseKind};

/// What is left of a rule while its clauses are checked.
#[derive(Clone, Copy)]
pub(super) struct Rest<'r> {
    pub rule: &'r ast::Rule,
    pub id: RuleId,
    pub clauses: &'r [ast::Clause],
    /// For a `let` line, the rest of its block.
    pub following: &'r [&'r ast::Rule],
    /// If the clauses are those before a `by`, what follows them in place of the rule's body.
    pub contest: Option<&'r Contest<'r>>,
}

impl Lowering<'_, '_> {
    pub(super) fn block(&mut self, rules: &[ast::Rule], exit: &[Stmt]) -> Vec<Stmt> {
        // Rules that turn out to be hidden are work too.
        match self.eval.spend(start(rules), 1 + rules.len() / 4) {
            Ok(()) => self.lines(&rules.iter().collect::<Vec<_>>(), exit),
            Err(_) => Vec::new(),
        }
    }

    /// Blocks joined end to end; a `let` covers only its own.
    pub(super) fn blocks(&mut self, blocks: &[&[ast::Rule]]) -> Vec<Stmt> {
        self.leaving(&[], |this, stop| {
            let mut code = Vec::new();
            for (at, rules) in blocks.iter().enumerate() {
                if this.eval.spend(start(rules), rules.len() / 4).is_err() {
                    break;
                } else if build::ends_in_leave(&code) {
                    this.hide(rules.iter(), &code);
                } else {
                    code.extend(this.block(rules, if at + 1 == blocks.len() { &[] } else { stop }));
                }
            }
            code
        })
    }

    fn lines(&mut self, rules: &[&ast::Rule], exit: &[Stmt]) -> Vec<Stmt> {
        self.leaving(exit, |this, stop| {
            let mut code = Vec::new();
            for (at, rule) in rules.iter().enumerate() {
                let following = &rules[at + 1..];
                let covers_rest = matches!(rule.body, Body::Rest);
                let id = this.rule_id(rule);
                if !matches!(rule.body, Body::Fire(_)) {
                    this.reachability.live.insert(id);
                }
                let rest = Rest { rule, id, clauses: &rule.clauses, following, contest: None };
                let exit = if covers_rest || following.is_empty() { exit } else { stop };
                code.extend(this.clauses(rest, if continues(rule) { &[] } else { exit }).unwrap_or_default());
                if covers_rest {
                    break;
                }
                if build::ends_in_leave(&code) {
                    // They are not checked for this state, in which they might name one that does not exist.
                    this.hide(following.iter().copied(), &code);
                    break;
                }
            }
            code
        })
    }

    fn hide<'r>(&mut self, rules: impl Iterator<Item = &'r ast::Rule>, code: &[Stmt]) {
        let fired = code.iter().rev().find_map(build::fired);
        for rule in rules {
            let id = self.rule_id(rule);
            self.reachability.hidden.entry(id).or_insert(fired);
        }
    }

    fn rule_id(&mut self, rule: &ast::Rule) -> RuleId {
        *self.rule_ids.entry(rule.span).or_insert_with(|| {
            let sources = self.eval.names.sources;
            let at = sources.locate(rule.span);
            let text = sources.snippet(rule.span).split_whitespace().take(40).collect::<Vec<_>>().join(" ");
            let text = if let Body::Group(_) = rule.body { at.text.trim() } else { &text };
            let file = at.file.rsplit('/').next().unwrap_or(at.file);
            self.rules.push(Rule { span: rule.span, source: format!("{file}:{}: {text}", at.line) });
            RuleId(self.rules.len() - 1)
        })
    }

    /// Gives `inner` an exit that also skips the rest of its code.
    pub(super) fn leaving(
        &mut self,
        exit: &[Stmt],
        inner: impl FnOnce(&mut Self, &[Stmt]) -> Vec<Stmt>,
    ) -> Vec<Stmt> {
        if build::ends_in_leave(exit) {
            return inner(self, exit);
        }
        self.scoped(|this| {
            let label = this.eval.new_label();
            build::block(label, inner(this, &[exit, &[Stmt::Leave(label)]].concat()))
        })
    }

    pub(super) fn clauses(&mut self, rest: Rest, exit: &[Stmt]) -> Checked<Vec<Stmt>> {
        self.scoped(|this| match rest.clauses.split_first() {
            Some((clause, clauses)) => {
                this.deeper(clause.span, |this| this.clause(clause, Rest { clauses, ..rest }, exit))
            }
            None if let Some(contest) = rest.contest => this.enter(contest),
            None => this.deeper(rest.rule.span, |this| this.body(rest, exit)),
        })
    }

    fn clause(&mut self, clause: &ast::Clause, rest: Rest, exit: &[Stmt]) -> Checked<Vec<Stmt>> {
        let (guards, code) = self.collecting(|this| match &clause.kind {
            ClauseKind::Test(test) => {
                // After an error the rest is still checked, though not the actions, which it may guard.
                let cond = this.eval.condition(test).inspect_err(|_| this.later_tests(rest.clauses))?;
                let never = cond == Cond::Const(false);
                this.note_test(rest.rule, test, never);
                this.eval.guards.push(cond);
                if never { Err(Stop::Absent) } else { this.after_guards(rest, exit) }
            }
            ClauseKind::Let(name, value) => {
                let value =
                    this.eval.value_of(value).and_then(|found| this.eval.snapshot(found, value.span))?;
                this.eval.bind(&name.text, value);
                this.after_guards(rest, exit)
            }
            ClauseKind::Over(quantifier, name, list) => {
                let over = Over { name: &name.text, items: this.items(list)?, rest, span: clause.span };
                Ok(this.over(*quantifier, &over, exit))
            }
            ClauseKind::Best(best) => {
                let over =
                    Over { name: &best.name.text, items: this.items(&best.list)?, rest, span: clause.span };
                this.best(best, &over, exit)
            }
        });
        match code {
            Err(Stop::Absent) => Ok(Vec::new()),
            code => Ok(build::guarded(guards, code?, Some((rest.id, clause.span)))),
        }
    }

    fn items(&mut self, list: &ast::Expr) -> Checked<Items> {
        let items = self.eval.value_of(list)?;
        let items = self.eval.pass_on(items, list.span)?;
        self.eval.items(items, list.span)
    }

    /// The rest of a rule, in which the guards so far are known to hold.
    fn after_guards(&mut self, rest: Rest, exit: &[Stmt]) -> Checked<Vec<Stmt>> {
        let outer = self.eval.scope.passed.len();
        for guard in &self.eval.guards {
            let parts = if let Cond::All(parts) = guard { parts } else { std::slice::from_ref(guard) };
            self.eval.scope.passed.extend(parts.iter().filter(|part| !matches!(part, Cond::Do(_))).cloned());
        }
        let code = self.clauses(rest, exit);
        self.eval.scope.passed.truncate(outer);
        code
    }

    fn later_tests(&mut self, clauses: &[ast::Clause]) {
        for clause in clauses {
            let ClauseKind::Test(test) = &clause.kind else { break };
            if self.eval.condition(test) == Ok(Cond::Const(false)) {
                break;
            }
        }
    }

    fn body(&mut self, rest: Rest, exit: &[Stmt]) -> Checked<Vec<Stmt>> {
        Ok(match &rest.rule.body {
            Body::Group(rules) => self.block(rules, exit),
            // It may have stopped the block, and what follows may count on that.
            Body::Broken => exit.to_vec(),
            Body::Rest => self.lines(rest.following, exit),
            Body::Plain(actions)
                if let [ast::Action { kind: ActionKind::Call { name, arguments }, span }] = &actions[..] =>
            {
                self.step(|this| this.expand(name, arguments, *span, exit))
            }
            Body::Plain(actions) => self.actions(rest.id, actions),
            Body::Fire(actions) => {
                let mut code = self.actions(rest.id, actions);
                if !build::ends_in_leave(&code) {
                    code.extend_from_slice(exit);
                }
                code
            }
        })
    }
}

fn start(rules: &[ast::Rule]) -> Span {
    rules.first().map_or(Span::default(), |rule| rule.span)
}

fn continues(rule: &ast::Rule) -> bool {
    let Body::Fire(actions) = &rule.body else { return false };
    actions.iter().any(|action| matches!(action.kind, ActionKind::Continue))
}
