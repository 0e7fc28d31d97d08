//! Looks up every name in every rule as written.
//!
//! The rest of the checker skips code that no state reaches, and stops at an expression's first
//! fault. This finds the unknown names there too.

use super::Checker;
use super::value::Value;
use crate::Span;
use crate::syntax::ast::{self, ActionKind, Body, ClauseKind, Decl, ExprKind};

impl<'a> Checker<'a> {
    pub(super) fn check_spelling(&mut self) {
        for decl in self.decls {
            match decl {
                Decl::Element(ast::Element { blocks, .. }) | Decl::For { blocks, .. } => {
                    blocks.iter().for_each(|block| self.spell_rules(&block.rules));
                }
                Decl::Template(template) => self.scoped(|this| {
                    template.parameters.iter().for_each(|name| this.bind(name));
                    this.spell_rules(&template.rules);
                }),
                Decl::Phase(_, rules) | Decl::Screen(ast::Screen { tick: Some(rules), .. }) => {
                    self.spell_rules(rules)
                }
                Decl::Class { value, .. } | Decl::Const { value, .. } => self.spell(value),
                _ => {}
            }
        }
    }

    fn bind(&mut self, name: &'a ast::Word) {
        self.scope.locals.push((&name.text, Value::HERE));
    }

    fn spell_rules(&mut self, rules: &'a [ast::Rule]) {
        let outer = self.scope.locals.len();
        for rule in rules {
            let before = self.scope.locals.len();
            for clause in &rule.clauses {
                match &clause.kind {
                    ClauseKind::Test(test) => self.spell(test),
                    ClauseKind::Let(name, value) | ClauseKind::Over(_, name, value) => {
                        self.spell(value);
                        self.bind(name);
                    }
                }
            }
            match &rule.body {
                Body::Fire(actions) | Body::Plain(actions) => {
                    actions.iter().for_each(|action| self.spell_action(action))
                }
                Body::Group(rules) => self.spell_rules(rules),
                Body::Rest => continue,
            }
            self.scope.locals.truncate(before);
        }
        self.scope.locals.truncate(outer);
    }

    fn spell_action(&mut self, action: &'a ast::Action) {
        use ActionKind::*;
        match &action.kind {
            Become(a) | Run(a) | Sound(a) | Show(a) | Say { ticks: Some(a), .. } => self.spell(a),
            Move { to: a, cell: b } | Swap { with: a, cell: b } => {
                [a].into_iter().chain(b).for_each(|part| self.spell(part))
            }
            Rotate { along: a, to: b }
            | Assign { target: a, value: b, .. }
            | Record { value: a, scores: b } => {
                self.spell(a);
                self.spell(b);
            }
            Call { name, arguments } => self.spell_call(name, arguments),
            Block(rules) | Everywhere(rules) => self.spell_rules(rules),
            At(a, rules) | Walk(a, rules) | Repeat(a, rules) => {
                self.spell(a);
                self.spell_rules(rules);
            }
            Say { .. } | Play | Resume | Continue | Break | Nothing => {}
        }
    }

    fn spell_call(&mut self, name: &ast::Word, arguments: &'a [ast::Argument]) {
        self.spell_name(&name.text, name.span);
        arguments.iter().for_each(|argument| self.spell(&argument.value));
    }

    fn spell(&mut self, expr: &'a ast::Expr) {
        match &expr.kind {
            ExprKind::Name(name) => self.spell_name(name, expr.span),
            ExprKind::List(parts) | ExprKind::Union(parts) => parts.iter().for_each(|part| self.spell(part)),
            ExprKind::If(parts) => parts.iter().for_each(|part| self.spell(part)),
            ExprKind::Unary(_, part) | ExprKind::Among(_, part) | ExprKind::Member(part, _) => {
                self.spell(part)
            }
            ExprKind::Binary(_, a, b) => [a, b].into_iter().for_each(|part| self.spell(part)),
            ExprKind::Call(name, arguments) => self.spell_call(name, arguments),
            ExprKind::Number(_) | ExprKind::Decimal(_) | ExprKind::Percent(_) | ExprKind::Text(_) => {}
        }
    }

    fn spell_name(&mut self, name: &str, span: Span) {
        // Which element's fields a template sees depends on its caller.
        if !self.is_own(name)
            && !super::built_in::built_in_names().any(|known| known == name)
            && !self.is_field(name)
        {
            let _ = self.unknown::<()>(name, span);
        }
    }
}
