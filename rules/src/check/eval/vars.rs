//! Declaring and setting variables.

use super::Evaluator;
use crate::check::value::{Checked, Const, Value};
use crate::check::{build, built_in, wrap};
use crate::program::*;
use crate::syntax::ast::{self, ExprKind};
use crate::{Span, limits};

impl Evaluator<'_> {
    pub(super) fn define_var(&mut self, decl: &ast::Var) -> Checked<Value> {
        let name = &decl.name.text;
        if built_in::variable(name).is_some_and(|hidden| !built_in::is_read_only(hidden.id)) {
            let message = format!("this hides the built-in `{name}`, so no rule can set that");
            let hint = "remove this line to use the built-in variable, or choose another name";
            self.report.warning(decl.name.span, message, hint);
        }
        let Some(count) = &decl.count else {
            return self.define_one(name, name.clone(), decl).map(Value::Var);
        };
        let mut items = Vec::new();
        for at in 1..=self.constant_in(count, 1..=limits::SCORES as u32)? {
            items.push(Value::Var(self.define_one(
                &format!("{name}_{at}"),
                format!("{name}[{at}]"),
                decl,
            )?));
        }
        Ok(Value::List(items.into()))
    }

    fn define_one(&mut self, identifier: &str, written: String, decl: &ast::Var) -> Checked<VarId> {
        let lifetime = if decl.kept { Lifetime::Kept } else { Lifetime::Level };
        self.spend(decl.name.span, 20)?;
        let (min, max, options) = self.domain(decl)?;
        let var = self.storage.add(identifier, max, lifetime);
        let shown = options.iter().map(|option| self.show(option)).collect();
        let entry = &mut self.storage.vars[var.0];
        (entry.min, entry.initial, entry.declared, entry.options) = (min, min, true, shown);
        self.storage.written_names.insert(var, written);
        if !options.is_empty() {
            self.storage.options.insert(var, options);
        }
        if let Some(initial) = &decl.initial {
            let value = self.constant(initial).and_then(|value| self.stored_in(var, &value, initial.span));
            self.storage.vars[var.0].initial = value.unwrap_or(min);
        }
        Ok(var)
    }

    /// A variable's lowest and highest numbers, and what they stand for unless that is themselves.
    fn domain(&mut self, decl: &ast::Var) -> Checked<(u32, u32, Vec<Const>)> {
        let options = if let ExprKind::Union(_) = decl.domain.kind {
            self.choices(&decl.domain)?
        } else {
            match self.known(&decl.domain)? {
                Value::Range(min, max) => return Ok((min, max, Vec::new())),
                Value::Const(Const::Cells(cells)) if !cells.is_empty() => {
                    cells.iter().map(|code| Const::Cells(CellSet::of(code))).collect()
                }
                Value::List(_) => self.choices(&decl.domain)?,
                _ => return self.no_domain(decl.domain.span),
            }
        };
        self.spend(decl.name.span, 4 * options.len())?;
        Ok((0, options.len() as u32 - 1, options))
    }

    pub fn no_domain<T>(&mut self, span: Span) -> Checked<T> {
        self.error(span, "expected a range or a choice", "write one such as `1..4` or `resting | falling`")
    }

    /// The values of a field or variable that are listed one by one.
    pub fn choices(&mut self, domain: &ast::Expr) -> Checked<Vec<Const>> {
        let mut values = Vec::new();
        if let ExprKind::Union(parts) = &domain.kind {
            for part in parts {
                values.push(self.constant(part)?.stored());
            }
        } else {
            let list = self.known(domain)?;
            for item in self.list(list, domain.span)? {
                let Value::Const(item) = item else { return self.no_domain(domain.span) };
                values.push(item.stored());
            }
        }
        if values.is_empty() || values.len() > limits::LIST {
            let message = format!("a choice has from 1 to {} values", limits::LIST);
            return self.error(domain.span, message, "use a range for more");
        }
        for (at, value) in values.iter().enumerate() {
            if value.kind() != values[0].kind() {
                let message = format!("these choices mix {} with {}", values[0].kind(), value.kind());
                return self.error(
                    domain.span,
                    message,
                    "a name that is declared elsewhere keeps that meaning here",
                );
            }
            if values[..at].contains(value) {
                let message = format!("`{}` stands twice among these choices", self.show(value));
                return self.error(domain.span, message, "remove one");
            }
        }
        Ok(values)
    }

    /// The number that stands for a constant in a variable.
    pub fn stored_in(&mut self, var: VarId, value: &Const, span: Span) -> Checked<u32> {
        let Var { min, max, options, .. } = self.storage.var(var);
        let stored = value.stored();
        let found = match self.storage.options.get(&var) {
            Some(known) => known.iter().position(|option| *option == stored).map(|at| at as u32),
            None => self.as_number(value).filter(|number| (min..=max).contains(&number)),
        };
        if let Some(found) = found {
            return Ok(found);
        }
        let hint = match options.is_empty() {
            true => format!("it holds a number from {min} to {max}"),
            false => format!("it holds one of {}", options.join(", ")),
        };
        self.error(span, format!("`{}` cannot hold `{}`", self.storage.name(var), self.show(value)), hint)
    }

    /// `name = constant`, in a level or a test.
    pub fn setting(&mut self, name: &ast::Word, value: &ast::Expr) -> Checked<(VarId, u32)> {
        let target = self.lookup(&name.text, name.span)?;
        let Value::Var(var) = target else { return self.mistyped(&target, "a variable", name.span) };
        self.writable(var, name.span)?;
        if self.storage.wrap == Some(var) {
            return Ok((var, wrap::value(self, var, value)?));
        }
        let constant = self.constant(value)?;
        Ok((var, self.stored_in(var, &constant, value.span)?))
    }

    pub fn writable(&mut self, var: VarId, span: Span) -> Checked<()> {
        if self.storage.history.is_read_only(var) {
            return self.error(span, "`checkpoints` can only be read", "`checkpoint` and `undo` change it");
        }
        if built_in::is_read_only(var) {
            let message = format!("`{}` can only be read", self.storage.var(var).name);
            return self.error(span, message, "the levels decide it");
        }
        Ok(())
    }

    pub fn assign(&mut self, var: VarId, target: Span, value: Value, span: Span) -> Checked<Stmt> {
        self.writable(var, target)?;
        if self.storage.disguises.iter().any(|disguise| disguise.var == var) {
            let hint =
                "give this variable its value in a level, or write another element with a tile of its own";
            return self.error(target, "a rule cannot change a disguise", hint);
        }
        if self.storage.wrap == Some(var) {
            return self.error(
                target,
                "a rule cannot change how the edges wrap",
                "give `wrap` its value in a level",
            );
        }
        let value = self.read(value, span)?;
        let number = match (self.storage.options.get(&var).cloned(), value) {
            (_, Value::Const(value)) => Num::Const(self.stored_in(var, &value, span)?),
            (None, value) => self.num(value, span)?,
            (Some(options), value) => {
                let value = match options[0] {
                    Const::Cells(_) if value.is_place() => self.content(value, span)?,
                    _ => self.choice_among(value, &options, span)?,
                };
                let positions: std::collections::BTreeMap<&Const, usize> = options.iter().zip(0..).collect();
                let position = |option: &Const| positions.get(&option.stored()).copied();
                match self.map(value.clone(), span, |_, option| {
                    Ok(position(option).map(|at| Const::Number(at as u32)))
                }) {
                    Ok(index) => self.num(index, span)?,
                    Err(_) => return self.mistyped(&value, "a value that this variable can hold", span),
                }
            }
        };
        Ok(Stmt::Set(var, within_count(var, number)))
    }
}

/// `level` and `difficulty` never pass `levels` and `difficulties`.
fn within_count(var: VarId, number: Num) -> Num {
    let count = match var {
        VarId::LEVEL => VarId::LEVELS,
        VarId::DIFFICULTY => VarId::DIFFICULTIES,
        _ => return number,
    };
    if number == Num::Const(1) { number } else { build::binary(Operator::Min, number, Num::Var(count)) }
}
