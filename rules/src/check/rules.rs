//! Blocks, rules and their clauses.
//!
//! Each takes an `exit`: the code that follows a rule's firing. It is empty where firing changes
//! nothing about what runs next, as in a block's last rule.

use super::value::{Checked, Stop, Value};
use super::{Checker, build};
use crate::Span;
use crate::program::*;
use crate::syntax::ast::{self, ActionKind, Body, ClauseKind, Quantifier};

/// What is left of a rule while its clauses are checked.
#[derive(Clone, Copy)]
struct Rest<'a, 'r> {
    rule: &'a ast::Rule,
    id: RuleId,
    clauses: &'a [ast::Clause],
    /// For a `let` line, the rest of its block.
    following: &'r [&'a ast::Rule],
}

impl<'a> Checker<'a> {
    pub(super) fn block(&mut self, rules: &'a [ast::Rule], exit: &[Stmt]) -> Vec<Stmt> {
        // Rules that turn out to be hidden are work too.
        match self.spend(rules.first().map_or(Span::default(), |rule| rule.span), 1 + rules.len() / 4) {
            Ok(()) => self.lines(&rules.iter().collect::<Vec<_>>(), exit),
            Err(_) => Vec::new(),
        }
    }

    /// Blocks joined end to end; a `let` covers only its own.
    pub(super) fn blocks(&mut self, blocks: &[&'a [ast::Rule]]) -> Vec<Stmt> {
        self.leaving(&[], |this, stop| {
            let mut code = Vec::new();
            for (at, rules) in blocks.iter().enumerate() {
                if this
                    .spend(rules.first().map_or(Span::default(), |rule| rule.span), rules.len() / 4)
                    .is_err()
                {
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

    fn lines(&mut self, rules: &[&'a ast::Rule], exit: &[Stmt]) -> Vec<Stmt> {
        self.leaving(exit, |this, stop| {
            let mut code = Vec::new();
            for (at, rule) in rules.iter().enumerate() {
                let following = &rules[at + 1..];
                let covers_rest = matches!(rule.body, Body::Rest);
                let id = this.rule_id(rule);
                if !matches!(rule.body, Body::Fire(_)) {
                    this.reachability.live.insert(id);
                }
                let rest = Rest { rule, id, clauses: &rule.clauses, following };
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

    fn hide(&mut self, rules: impl Iterator<Item = &'a ast::Rule>, code: &[Stmt]) {
        let fired =
            code.iter().rev().find_map(|stmt| if let Stmt::Fire(id) = stmt { Some(*id) } else { None });
        for rule in rules {
            let id = self.rule_id(rule);
            self.reachability.hidden.entry(id).or_insert(fired);
        }
    }

    fn rule_id(&mut self, rule: &ast::Rule) -> RuleId {
        *self.rule_ids.entry(rule.span).or_insert_with(|| {
            let at = self.sources.locate(rule.span);
            let text =
                self.sources.snippet(rule.span).split_whitespace().take(40).collect::<Vec<_>>().join(" ");
            let text = if let Body::Group(_) = rule.body { at.text.trim() } else { &text };
            let file = at.file.rsplit('/').next().unwrap_or(at.file);
            self.program.rules.push(Rule { span: rule.span, source: format!("{file}:{}: {text}", at.line) });
            RuleId(self.program.rules.len() - 1)
        })
    }

    /// Gives `inner` an exit that also skips the rest of its code.
    fn leaving(&mut self, exit: &[Stmt], inner: impl FnOnce(&mut Self, &[Stmt]) -> Vec<Stmt>) -> Vec<Stmt> {
        if build::ends_in_leave(exit) {
            return inner(self, exit);
        }
        self.scoped(|this| {
            let label = this.new_label();
            build::block(label, inner(this, &[exit, &[Stmt::Leave(label)]].concat()))
        })
    }

    fn clauses(&mut self, rest: Rest<'a, '_>, exit: &[Stmt]) -> Checked<Vec<Stmt>> {
        self.scoped(|this| match rest.clauses.split_first() {
            Some((clause, clauses)) => {
                this.deeper(clause.span, |this| this.clause(clause, Rest { clauses, ..rest }, exit))
            }
            None => this.deeper(rest.rule.span, |this| this.body(rest, exit)),
        })
    }

    fn clause(&mut self, clause: &'a ast::Clause, rest: Rest<'a, '_>, exit: &[Stmt]) -> Checked<Vec<Stmt>> {
        let (guards, code) = self.collecting(|this| match &clause.kind {
            ClauseKind::Test(test) => {
                // After an error the rest is still checked, though not the actions, which it may guard.
                let cond = this.condition(test).inspect_err(|_| _ = this.later_tests(rest.clauses))?;
                let never = cond == Cond::Const(false);
                this.guards.push(cond);
                if never { Err(Stop::Absent) } else { this.clauses(rest, exit) }
            }
            ClauseKind::Let(name, value) => {
                let value = this.eval(value).and_then(|found| this.snapshot(found, value.span))?;
                this.scope.locals.push((&name.text, value));
                this.clauses(rest, exit)
            }
            ClauseKind::Over(quantifier, name, list) => {
                let items = this.eval(list).and_then(|items| this.pass_on(items, list.span))?;
                let items = this.list(items, list.span)?;
                this.over(*quantifier, name, items, rest, exit)
            }
        });
        match code {
            Err(Stop::Absent) => Ok(Vec::new()),
            code => Ok(build::guarded(guards, code?, Some((rest.id, clause.span)))),
        }
    }

    fn later_tests(&mut self, clauses: &'a [ast::Clause]) -> Option<()> {
        clauses.iter().try_for_each(|clause| match &clause.kind {
            ClauseKind::Test(test) => (self.condition(test) != Ok(Cond::Const(false))).then_some(()),
            _ => None,
        })
    }

    fn over(
        &mut self,
        quantifier: Quantifier,
        name: &'a ast::Word,
        items: Vec<Value>,
        rest: Rest<'a, '_>,
        exit: &[Stmt],
    ) -> Checked<Vec<Stmt>> {
        let for_item = |this: &mut Self, item: &Value, exit: &[Stmt]| {
            this.scoped(|this| {
                this.scope.locals.push((&name.text, item.clone()));
                this.clauses(rest, exit).unwrap_or_default()
            })
        };
        let mut code = Vec::new();
        match quantifier {
            Quantifier::First => Ok(self.leaving(exit, |this, stop| {
                for item in &items {
                    if !build::ends_in_leave(&code) {
                        code.extend(for_item(this, item, stop));
                    }
                }
                code
            })),
            Quantifier::Each if !build::ends_in_leave(exit) => {
                Ok(items.iter().flat_map(|item| for_item(self, item, exit)).collect())
            }
            Quantifier::Each => {
                let fired = self.scratch_var(1);
                code.push(build::set(fired, 0));
                code.extend(items.iter().flat_map(|item| for_item(self, item, &[build::set(fired, 1)])));
                code.push(build::when(build::not(build::var_is(fired, 0)), exit.to_vec()));
                Ok(code)
            }
            Quantifier::Any if items.is_empty() => Ok(code),
            Quantifier::Any => {
                // Item `byte * n / 256`, found by comparing instead of multiplying.
                let (byte, done) = (self.scratch_var(255), self.new_label());
                let direct = items.len() == 2;
                code.extend((!direct).then(|| Stmt::Set(byte, build::random_byte())));
                for (item, taken) in items.iter().zip(1..) {
                    let mut case = for_item(self, item, exit);
                    if taken == items.len() {
                        code.extend(case);
                        break;
                    }
                    case.extend((!build::ends_in_leave(&case)).then_some(Stmt::Leave(done)));
                    let drawn = if direct { build::random_byte() } else { Num::Var(byte) };
                    let bound = Num::Const((256 * taken).div_ceil(items.len()) as u32);
                    code.push(build::when(build::less(drawn, bound), case));
                }
                Ok(build::block(done, code))
            }
        }
    }

    fn body(&mut self, rest: Rest<'a, '_>, exit: &[Stmt]) -> Checked<Vec<Stmt>> {
        Ok(match &rest.rule.body {
            Body::Group(rules) => self.block(rules, exit),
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

    /// A template's rules, for these arguments.
    pub(super) fn expand(
        &mut self,
        name: &'a ast::Word,
        arguments: &'a [ast::Argument],
        span: Span,
        exit: &[Stmt],
    ) -> Checked<Vec<Stmt>> {
        let index = match self.lookup(&name.text, name.span)? {
            Value::Template(index) => index,
            other => {
                let message = format!("`{}` is {}, not a template", name.text, other.kind());
                return self.error(name.span, message, "to write a cell, use `become` or `place = cell`");
            }
        };
        let template = self.templates[index];
        if self.scope.calls.contains(&index) {
            let calls = self.scope.calls.iter().skip_while(|call| **call != index).chain([&index]);
            let circle: Vec<&str> = calls.map(|call| self.templates[*call].name.text.as_str()).collect();
            let message = format!("`{}` calls itself: {}", template.name.text, circle.join(" -> "));
            return self.error(
                name.span,
                message,
                "rules cannot recurse; use `walk`, `repeat`, or the next tick",
            );
        }
        if arguments.len() != template.parameters.len()
            || arguments.iter().any(|argument| argument.name.is_some())
        {
            let parameters: Vec<&str> = template.parameters.iter().map(|name| name.text.as_str()).collect();
            let hint = format!(
                "give, in order and without names: `{}({})`",
                template.name.text,
                parameters.join(", ")
            );
            return self.error(span, format!("these are not the arguments that `{}` takes", name.text), hint);
        }
        let mut locals = Vec::new();
        for (parameter, ast::Argument { value, .. }) in template.parameters.iter().zip(arguments) {
            locals.push((
                parameter.text.as_str(),
                self.eval(value).and_then(|found| self.pass_on(found, value.span))?,
            ));
        }
        let outer = std::mem::replace(&mut self.scope.locals, locals);
        self.scope.calls.push(index);
        let code = self.block(&template.rules, exit);
        self.scope.calls.pop();
        self.scope.locals = outer;
        Ok(code)
    }
}

fn continues(rule: &ast::Rule) -> bool {
    let Body::Fire(actions) = &rule.body else { return false };
    actions.iter().any(|action| matches!(action.kind, ActionKind::Continue))
}
