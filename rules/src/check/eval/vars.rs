//! Setting a variable.

use super::Evaluator;
use crate::Span;
use crate::check::look::initials;
use crate::check::value::{Checked, Const, Stop, Value};
use crate::check::{build, built_in};
use crate::program::*;

impl Evaluator<'_> {
    /// The number that stands for a constant in a variable.
    pub fn stored_in(&mut self, var: VarId, value: &Const, span: Span) -> Checked<u32> {
        if let Const::Text(text) = value
            && self.storage.drafts.initials.contains(&var)
        {
            let hint = format!("write {} of \"{}\"", initials::LETTERS, initials::ALPHABET);
            return initials::encode(text)
                .map_or_else(|| self.error(span, "these are not initials", hint), Ok);
        }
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

    pub fn writable(&mut self, var: VarId, span: Span) -> Checked<()> {
        if self.storage.history.is_read_only(var) {
            return self.error(span, "`checkpoints` can only be read", "`checkpoint` and `undo` change it");
        }
        if self.storage.saves.as_ref().is_some_and(|saves| saves.outcome == var) {
            return self.error(span, "`disk` can only be read", "`save` and `load` change it");
        }
        if built_in::is_read_only(var) {
            let message = format!("`{}` can only be read", self.storage.var(var).name);
            return self.error(span, message, "the levels decide it");
        }
        Ok(())
    }

    /// The code that sets a [`Value::Var`] or a [`Value::Item`], which is written at `target`.
    pub fn assign(&mut self, variable: &Value, target: Span, value: Value, span: Span) -> Checked<Vec<Stmt>> {
        let var = variable.model().ok_or(Stop::Failed)?;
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
                    Const::Cells(_) if value.is_place() => {
                        let place = self.where_values_are(value, &options);
                        self.content(place, span)?
                    }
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
        self.store(variable, within_count(var, number), span)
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
