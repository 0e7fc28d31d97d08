//! A call of a template, which stands for the template's rules.

use super::Lowering;
use crate::Span;
use crate::check::eval::Call;
use crate::check::value::{Checked, Value};
use crate::program::*;
use crate::syntax::ast;

impl Lowering<'_, '_> {
    /// A template's rules, for these arguments.
    pub(super) fn expand(
        &mut self,
        name: &ast::Word,
        arguments: &[ast::Argument],
        span: Span,
        exit: &[Stmt],
    ) -> Checked<Vec<Stmt>> {
        if name.text == "wake" && !self.eval.is_own("wake") {
            if self.is_together {
                return self.eval.error(
                    span,
                    "`together` rules have no turns to give",
                    "do this in a `tick` block",
                );
            }
            return self.eval.wake(arguments, span);
        }
        if self.eval.formula_named(&name.text).is_some() {
            let hint = "write `->` and what to do after it, or declare it with `rules`";
            return self.eval.error(name.span, format!("`{}` is a value, not a template", name.text), hint);
        }
        let index = match self.eval.lookup(&name.text, name.span)? {
            Value::Template(index) => index,
            other => {
                let message = format!("`{}` is {}, not a template", name.text, other.kind());
                return self.eval.error(
                    name.span,
                    message,
                    "to write a cell, use `become` or `place = cell`",
                );
            }
        };
        let template = self.eval.names.templates[index];
        let (callee, calls) = (template.name.span, &self.eval.scope.calls);
        if let Some(first) = calls.iter().position(|call| call.callee == callee) {
            let circle = calls[first..].iter().map(|call| call.callee).chain([callee]);
            let circle: Vec<&str> = circle.map(|name| self.eval.names.sources.snippet(name)).collect();
            let message = format!("`{}` calls itself: {}", template.name.text, circle.join(" -> "));
            return self.eval.error(
                name.span,
                message,
                "rules cannot recurse; use `walk`, `repeat`, or the next tick",
            );
        }
        let locals = self.eval.arguments(&template.name, &template.parameters, arguments, span)?;
        let outer = std::mem::replace(&mut self.eval.scope.locals, locals);
        self.eval.scope.calls.push(Call { callee, span });
        let code = self.block(&template.rules, exit);
        self.eval.scope.calls.pop();
        self.eval.scope.locals = outer;
        Ok(code)
    }
}
