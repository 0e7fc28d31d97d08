//! Variables: built-in, declared, hidden and scratch.

use super::value::{Checked, Const, Value};
use super::{Checker, build};
use crate::program::*;
use crate::syntax::ast::{self, ExprKind};
use crate::{Span, limits};

const SIDE: u32 = limits::WORLD_SIDE as u32;
const LEVELS: u32 = limits::LEVELS as u32;

/// In the order of [`VarId`]'s constants: name, lowest, highest, starting value, lifetime.
const BUILT_IN: [(&str, u32, u32, u32, Lifetime); 19] = [
    ("level", 1, LEVELS, 1, Lifetime::Kept),
    ("difficulty", 1, LEVELS, 1, Lifetime::Kept),
    ("levels", 0, LEVELS, 0, Lifetime::Kept),
    ("difficulties", 1, LEVELS, 1, Lifetime::Kept),
    ("level_number", 0, 9999, 0, Lifetime::Level),
    ("width", 0, SIDE, 0, Lifetime::Level),
    ("height", 0, SIDE, 0, Lifetime::Level),
    ("tick_ms", 20, 2000, 125, Lifetime::Level),
    ("border_colour", 0, 15, 0, Lifetime::Level),
    ("background_colour", 0, 15, 0, Lifetime::Level),
    ("shared_colour_1", 0, 15, 9, Lifetime::Level),
    ("shared_colour_2", 0, 15, 12, Lifetime::Level),
    ("ink_colour", 0, 15, 1, Lifetime::Level),
    ("view_left", 0, SIDE, 0, Lifetime::Level),
    ("view_top", 0, SIDE, 0, Lifetime::Level),
    ("view_width", 0, SIDE, 0, Lifetime::Level),
    ("view_height", 0, SIDE, 0, Lifetime::Level),
    ("request", 0, 255, 0, Lifetime::Level),
    ("message", 0, 255, 0, Lifetime::Level),
];

const READ_ONLY: std::ops::RangeInclusive<VarId> = VarId::LEVELS..=VarId::HEIGHT;

/// Those that a game can name.
pub fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    BUILT_IN[..VarId::REQUEST.0].iter().map(|(name, ..)| *name)
}

impl<'a> Checker<'a> {
    pub(super) fn add_built_in_vars(&mut self) {
        for (name, min, max, initial, lifetime) in BUILT_IN {
            let var = self.add_var(name, max, lifetime);
            (self.program.vars[var.0].min, self.program.vars[var.0].initial) = (min, initial);
        }
    }

    /// A variable from 0 to `max` that starts at 0.
    pub(super) fn add_var(&mut self, name: &str, max: u32, lifetime: Lifetime) -> VarId {
        let mut name = name.to_string();
        while !self.var_names.insert(name.clone()) {
            name.push('_');
        }
        let options = Vec::new();
        self.program.vars.push(Var { name, min: 0, max, initial: 0, lifetime, declared: false, options });
        VarId(self.program.vars.len() - 1)
    }

    pub(super) fn define_var(&mut self, decl: &'a ast::Var) -> Checked<Value> {
        let hidden = built_in_names().position(|name| name == decl.name.text).map(VarId);
        if hidden.is_some_and(|var| !READ_ONLY.contains(&var)) {
            let message = format!("this hides the built-in `{}`, so no rule can set that", decl.name.text);
            let hint = "remove this line to use the built-in variable, or choose another name";
            self.report(crate::Diagnostic::warning(decl.name.span, message).hint(hint));
        }
        let Some(count) = &decl.count else { return self.define_one(&decl.name.text, decl).map(Value::Var) };
        let count = self.constant_in(count, 1..=limits::SCORES as u32)?;
        let vars =
            (1..=count).map(|at| self.define_one(&format!("{}_{at}", decl.name.text), decl).map(Value::Var));
        vars.collect::<Checked<_>>().map(Value::List)
    }

    fn define_one(&mut self, name: &str, decl: &'a ast::Var) -> Checked<VarId> {
        let lifetime = if decl.kept { Lifetime::Kept } else { Lifetime::Level };
        let listed = matches!(decl.domain.kind, ExprKind::Union(_));
        self.spend(decl.name.span, 20)?;
        let options = match if listed { Value::List([].into()) } else { self.known(&decl.domain)? } {
            Value::Range(min, max) => {
                let var = self.add_var(name, max, lifetime);
                (self.program.vars[var.0].min, self.program.vars[var.0].initial) = (min, min);
                return self.initialise(var, decl);
            }
            Value::Const(Const::Cells(cells)) if !cells.is_empty() => {
                cells.iter().map(|code| Const::Cells(CellSet::of(code))).collect()
            }
            Value::List(_) => self.choices(&decl.domain)?,
            _ => return self.no_domain(decl.domain.span),
        };
        self.spend(decl.name.span, 4 * options.len())?;
        let var = self.add_var(name, options.len() as u32 - 1, lifetime);
        self.program.vars[var.0].options = options.iter().map(|option| self.show(option)).collect();
        self.var_options.insert(var, options);
        self.initialise(var, decl)
    }

    fn initialise(&mut self, var: VarId, decl: &'a ast::Var) -> Checked<VarId> {
        self.program.vars[var.0].declared = true;
        if let Some(initial) = &decl.initial {
            let value = self.constant(initial).and_then(|value| self.stored_in(var, &value, initial.span));
            self.program.vars[var.0].initial = value.unwrap_or(self.program.var(var).min);
        }
        Ok(var)
    }

    /// The number that stands for a constant in a variable.
    pub(super) fn stored_in(&mut self, var: VarId, value: &Const, span: Span) -> Checked<u32> {
        let Var { name, min, max, options, .. } = self.program.var(var);
        let stored = value.stored();
        let found = match self.var_options.get(&var) {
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
        self.error(span, format!("`{name}` cannot hold `{}`", self.show(value)), hint)
    }

    /// `name = constant`, in a level or a test.
    pub(super) fn setting(&mut self, name: &'a ast::Word, value: &'a ast::Expr) -> Checked<(VarId, u32)> {
        let target = self.lookup(&name.text, name.span)?;
        let Value::Var(var) = target else { return self.mistyped(&target, "a variable", name.span) };
        self.writable(var, name.span)?;
        let constant = self.constant(value)?;
        Ok((var, self.stored_in(var, &constant, value.span)?))
    }

    pub(super) fn writable(&mut self, var: VarId, span: Span) -> Checked<()> {
        if READ_ONLY.contains(&var) {
            let message = format!("`{}` can only be read", self.program.var(var).name);
            return self.error(span, message, "the levels decide it");
        }
        Ok(())
    }

    pub(super) fn assign(&mut self, var: VarId, target: Span, value: Value, span: Span) -> Checked<Stmt> {
        self.writable(var, target)?;
        let value = self.read(value, span)?;
        let number = match (self.var_options.get(&var).cloned(), value) {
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
        let count = [(VarId::LEVEL, VarId::LEVELS), (VarId::DIFFICULTY, VarId::DIFFICULTIES)];
        Ok(Stmt::Set(
            var,
            match count.into_iter().find(|(index, _)| *index == var) {
                Some((_, count)) if number != Num::Const(1) => {
                    build::binary(Operator::Min, number, Num::Var(count))
                }
                _ => number,
            },
        ))
    }

    /// A variable that is free until the current rule or action ends.
    pub(super) fn scratch_var(&mut self, max: u32) -> VarId {
        let key = (self.scope.scratch.vars, max);
        self.scope.scratch.vars += 1;
        if let Some(var) = self.scratch_vars.get(&key) {
            return *var;
        }
        let var = self.add_var(&format!("scratch_{}", self.scratch_vars.len()), max, Lifetime::Scratch);
        self.scratch_vars.insert(key, var);
        var
    }

    pub(super) fn scratch_cursor(&mut self) -> Cursor {
        // Cursor 0 is the camera's.
        self.scope.scratch.cursors += 1;
        self.program.cursors = self.program.cursors.max(self.scope.scratch.cursors + 1);
        Cursor(self.scope.scratch.cursors)
    }

    pub(super) fn scratch_slot(&mut self) -> Slot {
        self.scope.scratch.slots += 1;
        self.program.slots = self.program.slots.max(self.scope.scratch.slots);
        Slot(self.scope.scratch.slots - 1)
    }

    /// Works a number out now, for use later.
    pub(super) fn remember(&mut self, number: Num) -> VarId {
        if let Num::Var(var) = number
            && self.is_steady(var)
        {
            return var;
        }
        let var = self.scratch_var(number.max(&self.program));
        self.prepare(vec![Stmt::Set(var, number)]);
        var
    }

    /// Whether no action can change it while a rule runs.
    pub(super) fn is_steady(&self, var: VarId) -> bool {
        self.program.var(var).lifetime == Lifetime::Scratch || self.needs.stick == Some(var)
    }
}
