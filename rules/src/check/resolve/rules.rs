//! The names in rules, and the scopes of those that rules give.

use super::Resolver;
use crate::Span;
use crate::syntax::ast::{self, ActionKind, Body, ClauseKind};

impl Resolver<'_> {
    pub(super) fn rules(&mut self, rules: &[ast::Rule]) {
        let Some(last) = rules.last() else { return };
        let outer = self.locals.len();
        for rule in rules {
            let before = self.locals.len();
            let covers_rest = matches!(rule.body, Body::Rest);
            let end = if covers_rest { last.span.end } else { rule.span.end };
            self.clauses(&rule.clauses, end);
            match &rule.body {
                Body::Fire(actions) | Body::Plain(actions) => {
                    actions.iter().for_each(|action| self.action(action))
                }
                Body::Group(rules) => self.rules(rules),
                Body::Rest | Body::Broken => {}
            }
            if !covers_rest {
                self.locals.truncate(before);
            }
        }
        self.locals.truncate(outer);
    }

    /// The names that they give last up to the offset `end`.
    fn clauses(&mut self, clauses: &[ast::Clause], end: usize) {
        for clause in clauses {
            match &clause.kind {
                ClauseKind::Test(test) => self.expr(test),
                ClauseKind::Let(name, value) | ClauseKind::Over(_, name, value) => {
                    self.expr(value);
                    self.bind(name, Span { start: clause.span.end, end, ..clause.span });
                }
                ClauseKind::Best(best) => {
                    self.expr(&best.list);
                    self.bind(&best.name, Span { start: best.list.span.end, end, ..clause.span });
                    let outer = self.locals.len();
                    self.clauses(&best.filters, clause.span.end);
                    self.expr(&best.by);
                    self.ended.extend(self.locals.drain(outer..).map(|local| (local, end)));
                }
            }
        }
    }

    pub(super) fn action(&mut self, action: &ast::Action) {
        use ActionKind::*;
        match &action.kind {
            Become(a) | Run(a) | Sound(a) | Show(a) => self.expr(a),
            Music(tune) => self.tune(tune),
            Move { to: a, cell } | Swap { with: a, cell } => {
                self.expr(a);
                self.exprs(cell);
            }
            Rotate { along: a, to: b } | Assign { target: a, value: b, .. } => self.exprs([a, b]),
            Record { value, scores, with } => {
                self.exprs([value, scores].into_iter().chain(with.iter().flat_map(|with| [&with.0, &with.1])))
            }
            Call { name, arguments } => self.call(name, arguments),
            Block(rules) | Everywhere(rules) => self.rules(rules),
            At(a, rules) | Walk(a, rules) | Repeat(a, rules) => {
                self.expr(a);
                self.rules(rules);
            }
            Say { text, ticks } => {
                self.text(text);
                self.exprs(ticks);
            }
            Play | Resume | Checkpoint | Undo | Save | Load | Continue | Break | Nothing => {}
        }
    }
}
