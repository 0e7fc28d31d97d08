//! Values that are picked from constants at run time.
//!
//! A function of such a choice is worked out now for each constant, so that at run time it is one look-up.

use super::Evaluator;
use crate::check::build;
use crate::check::value::{Checked, Const, Options, Stop, Value};
use crate::program::*;
use crate::{Span, limits};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

impl Evaluator<'_> {
    /// Fixes a value as it is now, so that later actions cannot change it.
    pub fn snapshot(&mut self, value: Value, span: Span) -> Checked<Value> {
        Ok(match value {
            Value::Fire | Value::Quit | Value::Control(_) => value,
            Value::Nowhere => return Err(Stop::Absent),
            Value::Coordinates(x, y) => {
                Value::Coordinates(self.remember(Num::Var(x)), self.remember(Num::Var(y)))
            }
            Value::Var(_) | Value::Item { .. } | Value::PlaceVar(_) | Value::Cond(_) => {
                let value = self.read(value, span)?;
                let value = if value.is_number() { value } else { self.choice(value, span)? };
                self.snapshot(value, span)?
            }
            Value::Num(number) => Value::Num(Num::Var(self.remember(number))),
            Value::Choice(Key::Var(var), options) => {
                Value::Choice(Key::Var(self.remember(Num::Var(var))), options)
            }
            Value::Choice(Key::Cell(source @ Source::At(_)), options) => {
                let slot = self.scratch_slot();
                self.prepare(vec![Stmt::Hold(slot, Cell::Copy(source))]);
                Value::Choice(Key::Cell(Source::Held(slot)), options)
            }
            Value::Place { cursor, slack, direction } => {
                Value::Place { cursor, slack, direction: Box::new(self.snapshot(*direction, span)?) }
            }
            Value::OnLayer(place, layer) => Value::OnLayer(Box::new(self.snapshot(*place, span)?), layer),
            Value::List(items) => Value::List(self.pass_on_all(&items, span)?),
            Value::Uneven(items, length) => Value::Uneven(self.pass_on_all(&items, span)?, length),
            other => other,
        })
    }

    fn pass_on_all(&mut self, items: &[Value], span: Span) -> Checked<Rc<[Value]>> {
        self.spend(span, items.len())?;
        items.iter().map(|item| self.pass_on(item.clone(), span)).collect()
    }

    /// As a template's argument or a list's item: a variable stays itself.
    pub fn pass_on(&mut self, value: Value, span: Span) -> Checked<Value> {
        if value.is_variable() || matches!(value, Value::Nowhere) {
            Ok(value)
        } else {
            self.snapshot(value, span)
        }
    }

    /// Makes a number or a condition into a choice, so that it can be mapped.
    pub fn choice(&mut self, value: Value, span: Span) -> Checked<Value> {
        match self.read(value, span)? {
            Value::Num(number) => {
                // Larger numbers share the last key, which has no entry.
                let max = self.storage.most(&number);
                let key =
                    if max < 255 { number } else { build::binary(Operator::Min, number, Num::Const(255)) };
                let key = if let Num::Var(var) = key { var } else { self.remember(key) };
                let options =
                    (0..=max.min(255)).map(|number| (number < 255).then_some(Const::Number(number)));
                self.present(Key::Var(key), options.collect(), &vec![true; 256])
            }
            Value::Cond(cond) => {
                let var = self.scratch_var(1);
                self.prepare(vec![build::set(var, 0), build::when(cond, vec![build::set(var, 1)])]);
                Ok(Value::Choice(Key::Var(var), vec![Some(Const::Bool(false)), Some(Const::Bool(true))]))
            }
            other => Ok(other),
        }
    }

    /// The same for a value that is to be one of `wanted`. Numbers from 255 on are too large to be keys, so if
    /// any of those is wanted, the key is found by comparing.
    pub fn choice_among(&mut self, value: Value, wanted: &[Const], span: Span) -> Checked<Value> {
        let value = self.read(value, span)?;
        let Value::Num(number) = &value else { return self.choice(value, span) };
        let max = self.storage.most(number);
        let numbers =
            wanted.iter().filter_map(|it| if let Const::Number(it) = it { Some(*it) } else { None });
        let numbers: BTreeSet<u32> = numbers.filter(|number| *number <= max).collect();
        if numbers.last().is_none_or(|last| *last < 255) {
            return self.choice(value, span);
        }
        self.spend(span, 2 * numbers.len())?;
        let (found, key) = (self.remember(number.clone()), self.scratch_var(numbers.len() as u32));
        let tests = numbers
            .iter()
            .zip(1..)
            .map(|(number, at)| build::when(build::var_is(found, *number), vec![build::set(key, at)]));
        self.prepare([build::set(key, 0)].into_iter().chain(tests).collect());
        let options = [None].into_iter().chain(numbers.into_iter().map(|number| Some(Const::Number(number))));
        self.present(Key::Var(key), options.collect(), &[true; 256])
    }

    /// Applies a function to a constant, or to each that a choice can be. `None` means absent.
    pub fn map(
        &mut self,
        value: Value,
        span: Span,
        mut function: impl FnMut(&mut Self, &Const) -> Checked<Option<Const>>,
    ) -> Checked<Value> {
        self.map_all(vec![value], span, |this, parts| function(this, parts[0]))
    }

    pub fn zip(
        &mut self,
        a: Value,
        b: Value,
        span: Span,
        mut function: impl FnMut(&mut Self, &Const, &Const) -> Checked<Option<Const>>,
    ) -> Checked<Value> {
        self.map_all(vec![a, b], span, |this, parts| function(this, parts[0], parts[1]))
    }

    pub fn map_all(
        &mut self,
        mut values: Vec<Value>,
        span: Span,
        mut function: impl FnMut(&mut Self, &[&Const]) -> Checked<Option<Const>>,
    ) -> Checked<Value> {
        if let Some(other) = values.iter().find(|value| value.sample().is_none()) {
            return self.mistyped(other, "a constant or a choice of them", span);
        }
        let Some((key, count)) = self.share_key(&mut values, span)? else {
            let parts: Vec<&Const> = values.iter().filter_map(Value::sample).collect();
            return function(self, &parts)?.map(Value::Const).ok_or(Stop::Absent);
        };
        self.spend(span, count * values.len() / 8)?;
        let (mut options, mut possible) = (Vec::new(), Vec::new());
        for at in 0..count {
            let parts: Option<Vec<&Const>> = values.iter().map(|value| value.entry(at)).collect();
            possible.push(parts.is_some());
            options.push(parts.map_or(Ok(None), |parts| function(self, &parts))?);
        }
        self.present(key, options, &possible)
    }

    /// Gives all the choices one key, and returns it with its number of values.
    fn share_key(&mut self, values: &mut [Value], span: Span) -> Checked<Option<(Key, usize)>> {
        let choices = || {
            values.iter().filter_map(|value| {
                if let Value::Choice(key, options) = value { Some((key, options)) } else { None }
            })
        };
        let Some((first, options)) = choices().next() else { return Ok(None) };
        if choices().all(|(key, _)| key == first) {
            return Ok(Some((first.clone(), options.len())));
        }
        // The new key is a number with a digit for each choice.
        let (mut key, mut count, mut digits) = (Num::Const(0), 1, Vec::new());
        for (old, options) in choices() {
            let kinds = distinct(options);
            let digit_of: BTreeMap<&Const, usize> = kinds.iter().zip(0..).collect();
            let weigh = |option: &Const| digit_of.get(option).map(|digit| (digit * count) as u32);
            let digit = Num::Pick(
                old.clone(),
                options.iter().map(|option| option.as_ref().and_then(weigh)).collect(),
            );
            key = if digits.is_empty() { digit } else { build::binary(Operator::Add, key, digit) };
            digits.push((count, kinds.clone()));
            count *= kinds.len();
            if count > limits::LIST {
                let message = format!("these values combine in more than the limit of {} ways", limits::LIST);
                return self.error(
                    span,
                    message,
                    "fix one of them first, as in `first d in sides, d == stick`",
                );
            }
        }
        let key = Key::Var(self.remember(key));
        for (value, (weight, kinds)) in
            values.iter_mut().filter(|value| matches!(value, Value::Choice(..))).zip(digits)
        {
            *value = Value::Choice(
                key.clone(),
                (0..count).map(|at| Some(kinds[at / weight % kinds.len()].clone())).collect(),
            );
        }
        Ok(Some((key, count)))
    }

    /// Guards a choice against the `possible` keys that have no entry.
    pub fn present(&mut self, key: Key, options: Options, possible: &[bool]) -> Checked<Value> {
        let Some(first) = options.iter().flatten().next().cloned() else { return Err(Stop::Absent) };
        let entries =
            options.iter().zip(possible).map(|(option, possible)| possible.then_some(option.is_some()));
        self.guards.push(build::key_in(key.clone(), &entries.collect::<Vec<_>>()));
        let varies = options.iter().flatten().any(|option| *option != first);
        Ok(if varies { Value::Choice(key, options) } else { Value::Const(first) })
    }
}

fn distinct(options: &Options) -> Vec<Const> {
    let mut seen = BTreeSet::new();
    options.iter().flatten().filter(|option| seen.insert(*option)).cloned().collect()
}

/// Each constant that a choice can be, with the test for it.
pub fn cases(key: &Key, options: &Options) -> Vec<(Const, Cond)> {
    let case = |one: Const| {
        let chosen: Vec<_> = options.iter().map(|other| other.as_ref().map(|other| *other == one)).collect();
        (one, build::key_in(key.clone(), &chosen))
    };
    distinct(options).into_iter().map(case).collect()
}
