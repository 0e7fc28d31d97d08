//! The built-in names about the scan and the levels: `wake`, `due`, `frozen` and `upcoming`.

use super::Evaluator;
use crate::Span;
use crate::blueprint::TurnService;
use crate::check::build;
use crate::check::value::{Checked, Value};
use crate::program::*;
use crate::syntax::ast;

impl Evaluator<'_> {
    /// The action `wake(place)`.
    pub fn wake(&mut self, arguments: &[ast::Argument], span: Span) -> Checked<Vec<Stmt>> {
        let [ast::Argument { name: None, value }] = arguments else {
            return self.error(span, "wrong arguments for `wake`", "it takes one place, as in `wake(right)`");
        };
        self.in_world(span)?;
        let place = self.place_of(value)?;
        Ok(vec![Stmt::At(place, vec![self.service(TurnService::Wake)])])
    }

    /// The condition `due(place)`.
    pub(super) fn due(&mut self, place: &ast::Expr, span: Span) -> Checked<Value> {
        self.in_rules(span)?;
        let place = self.place_of(place)?;
        let known = self.storage.turns.services.iter().find_map(|(_, service)| match service {
            TurnService::Due(answer) => Some(*answer),
            TurnService::Wake => None,
        });
        let answer = known.unwrap_or_else(|| self.storage.add("due", 1, Lifetime::Scratch));
        // Another `due` of the same rule will answer in the same variable.
        let (ask, kept) = (self.service(TurnService::Due(answer)), self.scratch_var(1));
        let code = vec![ask, Stmt::Set(kept, Num::Var(answer))];
        self.prepare(if place == Place::HERE {
            code
        } else {
            vec![build::set(kept, 0), Stmt::At(place, code)]
        });
        Ok(Value::Cond(build::var_is(kept, 1)))
    }

    /// The services have the passes that follow the author's.
    fn service(&mut self, service: TurnService) -> Stmt {
        let services = &mut self.storage.turns.services;
        let known = services.iter().find(|(_, known)| *known == service).map(|(pass, _)| *pass);
        let pass = known.unwrap_or(PassId(self.names.passes.len() + services.len()));
        services.extend(known.is_none().then_some((pass, service)));
        Stmt::Run(pass)
    }

    pub(super) fn frozen(&mut self) -> Value {
        let var = self.storage.turns.frozen.unwrap_or_else(|| self.storage.add_flag("frozen"));
        self.storage.turns.frozen = Some(var);
        Value::Var(var)
    }

    /// The value `upcoming(variable)`.
    pub(super) fn upcoming(&mut self, variable: &ast::Expr, span: Span) -> Checked<Value> {
        self.in_rules(span)?;
        let var = match self.value_of(variable)? {
            Value::Var(var)
                if self.storage.var(var).declared && self.storage.var(var).lifetime == Lifetime::Level =>
            {
                var
            }
            _ => {
                return self.error(
                    variable.span,
                    "no level gives this a value",
                    "name one of the game's own `var`s",
                );
            }
        };
        let result = self.scratch_var(self.storage.var(var).max);
        self.prepare(vec![upcoming::code(result, var)]);
        Ok(match self.storage.options.get(&var) {
            Some(options) => Value::Choice(Key::Var(result), options.iter().cloned().map(Some).collect()),
            None => Value::Num(Num::Var(result)),
        })
    }
}
