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
        if self.eval.scope.calls.iter().any(|call| call.template == index) {
            let calls = self
                .eval
                .scope
                .calls
                .iter()
                .map(|call| call.template)
                .skip_while(|call| *call != index)
                .chain([index]);
            let circle: Vec<&str> =
                calls.map(|call| self.eval.names.templates[call].name.text.as_str()).collect();
            let message = format!("`{}` calls itself: {}", template.name.text, circle.join(" -> "));
            return self.eval.error(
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
            return self.eval.error(
                span,
                format!("these are not the arguments that `{}` takes", name.text),
                hint,
            );
        }
        let mut locals = Vec::new();
        for (parameter, ast::Argument { value, .. }) in template.parameters.iter().zip(arguments) {
            locals.push((
                parameter.text.as_str().into(),
                self.eval.value_of(value).and_then(|found| self.eval.pass_on(found, value.span))?,
            ));
        }
        let outer = std::mem::replace(&mut self.eval.scope.locals, locals);
        self.eval.scope.calls.push(Call { template: index, span });
        let code = self.block(&template.rules, exit);
        self.eval.scope.calls.pop();
        self.eval.scope.locals = outer;
        Ok(code)
    }
}
