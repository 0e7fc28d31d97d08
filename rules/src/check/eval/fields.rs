//! Changing one field of a cell, and keeping the others.

use super::Evaluator;
use crate::Span;
use crate::check::build;
use crate::check::value::{Checked, Const, Value};
use crate::program::*;
use crate::syntax::ast;
use std::collections::BTreeSet;

impl<'a> Evaluator<'a> {
    /// The cell at a place with one field set, or changed by an operator. It is absent if the cell lacks the field.
    pub fn with_field(
        &mut self,
        place: &Place,
        field: &ast::Word,
        change: Option<Operator>,
        value: &ast::Expr,
    ) -> Checked<Cell> {
        let (name, span) = (field.text.as_str(), value.span);
        self.spend(span, self.cells.codes.len() / 4)?;
        let possible = self.possible_at(place);
        let fields: Vec<Option<FieldOf>> = self
            .cells
            .all()
            .iter()
            .map(|code| self.field_in(code, name).filter(|_| possible.contains(code)))
            .collect();
        let values: Vec<Const> = fields
            .iter()
            .flatten()
            .filter(|field| field.position == 0)
            .flat_map(|field| field.values.iter().cloned())
            .collect();
        let key = Key::Cell(Source::At(place.clone()));
        let mut found = self.operand(value)?;
        if change.is_some() && !found.is_number() {
            return self.mistyped(&found, "a number", span);
        }
        if change.is_some() && !values.iter().any(|value| matches!(value, Const::Number(_))) {
            return self.error(field.span, format!("the field `{name}` is not a number"), "set it with `=`");
        }
        if found.is_number()
            && !matches!(found, Value::Const(_))
            && fields.iter().flatten().all(|field| field.range().is_some())
        {
            let number = self.num(found, span)?;
            return self.with_number(key, &fields, change, number, span);
        }
        if found.is_place() && matches!(values.first(), Some(Const::Cells(_))) {
            found = self.content(found, span)?;
        }
        let mut useful = values.clone();
        if change.is_some() && !matches!(found, Value::Const(_)) {
            self.spend(span, values.len() * values.len() / 16)?;
            useful = differences(&values);
        }
        let mut found = self.choice_among(found, &useful, span)?;
        if change.is_none() && !found.constants().iter().any(|option| values.contains(&option.stored())) {
            let shown = if let Value::Const(only) = &found {
                format!("`{}`", self.show(only))
            } else {
                found.kind().into()
            };
            let holder =
                self.cells.all().iter().find(|code| fields[code.index()].is_some()).unwrap_or_default();
            return self.error(span, format!("no field `{name}` can hold {shown}"), self.states_hint(holder));
        }
        if matches!(found, Value::Choice(..)) && fields.iter().flatten().all(|field| field.range().is_none())
        {
            // The other values would only multiply the cases.
            found = self
                .map(found, span, |_, value| Ok(useful.contains(&value.stored()).then(|| value.clone())))?;
        }
        let holders =
            fields.iter().enumerate().map(|(code, field)| field.as_ref().map(|_| Const::Number(code as u32)));
        let holder = self.present(key, holders.collect(), &[true; 256])?;
        let cell = self.zip(holder, found, span, |_, code, value| {
            let Const::Number(code) = code else { return Ok(None) };
            let changed = fields[*code as usize].as_ref().and_then(|field| field.changed(change, value));
            Ok(changed.map(|code| Const::Cells(CellSet::of(code))))
        })?;
        self.cell(cell, span)
    }

    /// Works the new code out by arithmetic, since a table for each cell and each number could be vast.
    fn with_number(
        &mut self,
        key: Key,
        fields: &[Option<FieldOf>],
        change: Option<Operator>,
        number: Num,
        span: Span,
    ) -> Checked<Cell> {
        let has_field: Vec<_> = fields.iter().map(|field| Some(field.is_some())).collect();
        let number = self.plain(number);
        self.guards.push(build::key_in(key.clone(), &has_field));
        let by_cell = |part: fn(&FieldOf) -> usize| {
            let table: Vec<_> =
                fields.iter().map(|field| field.as_ref().map(|field| part(field) as u32)).collect();
            let first = table.iter().flatten().next().copied();
            match table.iter().flatten().all(|entry| Some(*entry) == first) {
                true => Num::Const(first.unwrap_or(0)),
                false => Num::Pick(key.clone(), table),
            }
        };
        let small = |number| build::binary(Operator::Min, number, Num::Const(255));
        let position = match change {
            Some(operator) => build::binary(operator, by_cell(|field| field.position), small(number)),
            None => build::binary(
                Operator::Subtract,
                number,
                by_cell(|field| field.range().map_or(0, |(low, _)| low as usize)),
            ),
        };
        let position = build::binary(Operator::Min, position, by_cell(|field| field.values.len() - 1));
        let steps = build::binary(Operator::Multiply, position, by_cell(|field| field.stride));
        let code = build::binary(Operator::Add, steps, by_cell(|field| field.first));
        let new = self.scratch_var(fields.len() as u32 - 1);
        self.prepare(vec![Stmt::Set(new, code)]);
        let cells = self.cells.all().iter().zip(fields);
        let options = cells.map(|(code, field)| field.as_ref().map(|_| Const::Cells(CellSet::of(code))));
        self.cell(Value::Choice(Key::Var(new), options.collect()), span)
    }

    /// The place on the layer whose elements have the field.
    pub fn holder_of(&mut self, place: Value, field: &ast::Word, span: Span) -> Checked<Place> {
        let holders =
            self.cells.all().iter().filter(|code| self.cells.field_of(*code, &field.text).is_some());
        let place = self.where_entries_are(place, holders.collect(), field)?;
        self.place(place, span)
    }

    fn field_in(&self, code: Code, name: &str) -> Option<FieldOf<'a>> {
        let element = self.cells.element(code);
        let field = element.fields.iter().find(|field| field.name == Some(name))?;
        let position = element.position(field, code);
        let first = code.index() - position * field.stride;
        Some(FieldOf { values: &field.values, position, stride: field.stride, first })
    }
}

/// Every amount by which one of these numbers can be changed into another.
fn differences(values: &[Const]) -> Vec<Const> {
    let numbers = || {
        values.iter().filter_map(|value| if let Const::Number(number) = value { Some(*number) } else { None })
    };
    let found: BTreeSet<u32> = numbers().flat_map(|a| numbers().map(move |b| a.abs_diff(b))).collect();
    found.into_iter().map(Const::Number).collect()
}

/// One field of one cell code.
struct FieldOf<'a> {
    values: &'a [Const],
    /// Which of the values the code has.
    position: usize,
    stride: usize,
    /// The code that differs from it only in having the first value.
    first: usize,
}

impl FieldOf<'_> {
    /// The lowest and highest value, if they are numbers that follow one another.
    fn range(&self) -> Option<(u32, u32)> {
        let Const::Number(low) = *self.values.first()? else { return None };
        let in_order = self.values.iter().zip(low..).all(|(value, number)| *value == Const::Number(number));
        in_order.then(|| (low, low + self.values.len() as u32 - 1))
    }

    fn changed(&self, change: Option<Operator>, value: &Const) -> Option<Code> {
        let mut new = match (change, &self.values[self.position], value) {
            (None, ..) => value.stored(),
            (Some(operator), Const::Number(old), Const::Number(by)) => {
                Const::Number(operator.apply(*old, *by))
            }
            (Some(_), ..) => return None,
        };
        if let (Const::Number(number), Some((low, high))) = (&mut new, self.range()) {
            *number = (*number).clamp(low, high);
        }
        let position = self.values.iter().position(|known| *known == new)?;
        Some(Code((self.first + position * self.stride) as u8))
    }
}
