//! A name that `define` gives to an expression, which is worked out wherever it is used.

use super::{Call, Evaluator};
use crate::Span;
use crate::check::names::Meaning;
use crate::check::value::{Checked, Value};
use crate::syntax::ast;
use std::rc::Rc;

impl<'a> Evaluator<'a> {
    /// What the name stands for here, if `define` declares it.
    pub fn formula_named(&self, name: &str) -> Option<&'a ast::Formula> {
        let global = self.names.get(name).filter(|global| global.declaration.whole)?;
        match global.meaning {
            Meaning::Formula(formula) if self.scope.local(name).is_none() => Some(formula),
            _ => None,
        }
    }

    pub(super) fn formula(
        &mut self,
        formula: &ast::Formula,
        arguments: &[ast::Argument],
        span: Span,
    ) -> Checked<Value> {
        let name = &formula.name;
        if self.scope.calls.iter().any(|call| call.callee == name.span) {
            let message = format!("`{}` is defined in terms of itself", name.text);
            return self.error(span, message, "write out what it stands for");
        }
        let locals = self.arguments(name, &formula.parameters, arguments, span)?;
        let outer = std::mem::replace(&mut self.scope.locals, locals);
        self.scope.calls.push(Call { callee: name.span, span });
        let value = self.value_of(&formula.value);
        self.scope.calls.pop();
        self.scope.locals = outer;
        value
    }

    /// Each parameter of a template or a formula, with its value in this call.
    pub fn arguments(
        &mut self,
        callee: &ast::Word,
        parameters: &[ast::Word],
        arguments: &[ast::Argument],
        span: Span,
    ) -> Checked<Vec<(Rc<str>, Value)>> {
        if arguments.len() != parameters.len() || arguments.iter().any(|argument| argument.name.is_some()) {
            let names: Vec<&str> = parameters.iter().map(|name| name.text.as_str()).collect();
            let hint = format!("give, in order and without names: `{}({})`", callee.text, names.join(", "));
            return self.error(
                span,
                format!("these are not the arguments that `{}` takes", callee.text),
                hint,
            );
        }
        let mut locals = Vec::new();
        for (parameter, ast::Argument { value, .. }) in parameters.iter().zip(arguments) {
            let value = self.value_of(value).and_then(|found| self.pass_on(found, value.span))?;
            locals.push((parameter.text.as_str().into(), value));
        }
        Ok(locals)
    }
}
