//! Lists, and picking an item by a number that is known only at run time.

use super::{Context, Evaluator, Nesting};
use crate::check::build;
use crate::check::value::{Checked, Const, Items, PlaceVar, Stop, Value};
use crate::program::*;
use crate::syntax::ast;
use crate::{Diagnostic, Span};
use std::collections::BTreeSet;
use std::rc::Rc;

impl Evaluator<'_> {
    /// `[a, b, c]`. Each item makes its draws before the next is worked out.
    pub(super) fn listed(&mut self, exprs: &[ast::Expr], span: Span) -> Checked<Value> {
        let (mut items, mut needs) = (Vec::new(), Vec::new());
        for expr in exprs {
            let before = self.guards.len();
            let item = self.value_of(expr)?;
            items.push(if item.draws() { self.snapshot(item, expr.span)? } else { item });
            needs.push(self.open_tests(before));
        }
        self.warn_of_absent_item(exprs, &needs);
        let list = Value::List(items.into());
        self.weigh(&list, span).map(|()| list)
    }

    /// Lists in lists share their parts, so a few constants can make one that is vast or very deep.
    fn weigh(&mut self, value: &Value, span: Span) -> Checked<()> {
        let (Value::List(items) | Value::Uneven(items, _)) = value else { return Ok(()) };
        self.spend(span, items.len() / 4)?;
        self.deeper(span, |this| items.iter().try_for_each(|item| this.weigh(item, span)))
    }

    /// The guards from this one on that can fail.
    fn open_tests(&self, first: usize) -> Vec<Cond> {
        let can_fail = |guard: &&Cond| {
            !matches!(guard, Cond::Do(_) | Cond::Const(true)) && !self.scope.passed.contains(guard)
        };
        self.guards[first..].iter().filter(can_fail).cloned().collect()
    }

    /// One absent item makes the whole list absent, which is a surprise if another is present.
    fn warn_of_absent_item(&mut self, items: &[ast::Expr], needs: &[Vec<Cond>]) {
        let Some(fewest) = needs.iter().min_by_key(|tests| tests.len()) else { return };
        let doubtful = needs.iter().position(|tests| tests.iter().any(|test| !fewest.contains(test)));
        if let Some(at) =
            doubtful.filter(|_| self.scope.context != Context::Expectation && !self.scope.needs_every_item)
        {
            let item = self.names.sources.one_line(items[at].span);
            let hint = format!(
                "give it a rule of its own, or to require it, put `let item = {item}` first and list that"
            );
            let message = "when this is absent, so is the whole list, and no other item is tried";
            self.tell(Diagnostic::warning(items[at].span, message).hint(hint));
        }
    }

    /// `list[index]`, from 1. It is absent if the index is out of range.
    pub(super) fn item(&mut self, list: &ast::Expr, index: &ast::Expr) -> Checked<Value> {
        let items = self.value_of(list)?;
        let Items { values: items, length } = self.items(items, list.span)?;
        let count = items.len() as u32;
        let number = match self.num_of(index)? {
            Num::Const(number) if (1..=count).contains(&number) => {
                self.require_within(Num::Const(number), length);
                return Ok(items[number as usize - 1].clone());
            }
            Num::Const(number) => {
                return self.error(
                    index.span,
                    format!("{number} is out of range"),
                    format!("it must be from 1 to {count}"),
                );
            }
            _ if items.is_empty() => return Err(Stop::Absent),
            number => number,
        };
        let is_positive = self.is_positive(&number);
        let number = self.plain(number);
        if !is_positive {
            self.guards.push(build::not(build::equal(number.clone(), Num::Const(0))));
        }
        let most = self.storage.most(&number);
        if most > count {
            self.guards.push(build::less(number.clone(), Num::Const(count + 1)));
        }
        self.require_within(number.clone(), length);
        let key = match number {
            Num::Var(var) if self.storage.is_steady(var) && (count..=255).contains(&most) => var,
            number => {
                let key = self.scratch_var(count);
                self.prepare(vec![Stmt::Set(key, number)]);
                key
            }
        };
        self.select(items, key, list.span)
    }

    fn require_within(&mut self, index: Num, length: Option<VarId>) {
        self.guards.extend(length.map(|length| build::not(build::less(Num::Var(length), index))));
    }

    fn is_positive(&self, number: &Num) -> bool {
        match number {
            Num::Const(number) => *number > 0,
            Num::Var(var) => self.storage.var(*var).min > 0,
            Num::Pick(_, table) => !table.contains(&Some(0)),
            Num::Binary(Operator::Add | Operator::Max, a, b) => self.is_positive(a) || self.is_positive(b),
            Num::Binary(..) | Num::Random(_) | Num::Count(..) | Num::X(_) | Num::Y(_) => false,
        }
    }

    /// The item that a scratch variable picks. The key is from 1 to the number of items, which is at least 1.
    pub fn select(&mut self, items: Vec<Value>, key: VarId, span: Span) -> Checked<Value> {
        self.spend(span, items.len())?;
        if let [only] = &items[..] {
            return Ok(only.clone());
        }
        if items.iter().all(|item| matches!(item, Value::List(_) | Value::Uneven(..) | Value::Range(..))) {
            return self.deeper(span, |this| this.select_list(items, key, span));
        }
        if let Some(variable) = self.select_variable(&items, key) {
            return Ok(variable);
        }
        let mut values = Vec::new();
        for item in items {
            let value = self.read(item, span)?;
            values.push(if let Value::Cond(_) = value { self.choice(value, span)? } else { value });
        }
        let is_plain_place = |value: &Value| value.is_place() && !matches!(value, Value::OnLayer(..));
        if values.iter().all(is_plain_place) && values.iter().any(Value::is_fixed_place) {
            return self.select_place(values, key, span);
        }
        let odd = |value: &&Value| {
            value.kind() != values[0].kind() || !(value.is_number() || value.sample().is_some())
        };
        if let Some(odd) = values.iter().find(odd) {
            let message = format!("with {} among these items, the index must be a constant", odd.kind());
            return self.error(
                span,
                message,
                "to pick an item at run time, list numbers, places or constants of one kind",
            );
        }
        if values.iter().all(|value| matches!(value, Value::Const(_))) {
            let mut options: Vec<_> =
                [None].into_iter().chain(values.iter().map(|value| value.sample().cloned())).collect();
            options.resize(self.storage.var(key).max as usize + 1, None);
            let possible: Vec<bool> = options.iter().map(Option::is_some).collect();
            return self.present(Key::Var(key), options, &possible);
        }
        if values[0].is_number() {
            return Ok(Value::Num(Num::Var(self.select_number(values, key, span)?)));
        }
        self.select_choice(values, key, span)
    }

    /// Of lists in a list: the list of what the key picks at each position.
    fn select_list(&mut self, lists: Vec<Value>, key: VarId, span: Span) -> Checked<Value> {
        let lists = lists.into_iter().map(|list| self.items(list, span)).collect::<Checked<Vec<_>>>()?;
        let longest = lists.iter().max_by_key(|list| list.values.len()).ok_or(Stop::Failed)?;
        let mut picked = Vec::new();
        // A shorter list is filled from the longest, with items of the right kind that nothing will use.
        for (at, filler) in longest.values.iter().enumerate() {
            let column = lists.iter().map(|list| list.values.get(at).unwrap_or(filler).clone());
            picked.push(self.select(column.collect(), key, span)?);
        }
        if lists.iter().all(|list| list.length.is_none() && list.values.len() == picked.len()) {
            return Ok(Value::List(picked.into()));
        }
        let length_of = |list: &Items| match list.length {
            Some(length) => Value::Num(Num::Var(length)),
            None => Value::number(list.values.len() as u32),
        };
        let length = self.select(lists.iter().map(length_of).collect(), key, span)?;
        let length = self.num(length, span)?;
        Ok(Value::Uneven(picked.into(), self.remember(length)))
    }

    /// If the items are variables that are alike, the one that is picked can be set too.
    fn select_variable(&self, items: &[Value], key: VarId) -> Option<Value> {
        if let Value::PlaceVar(_) = items[0] {
            let places =
                items.iter().map(|item| if let Value::PlaceVar(var) = item { Some(var) } else { None });
            let places: Vec<&Rc<PlaceVar>> = places.collect::<Option<_>>()?;
            let part = |part: fn(&PlaceVar) -> &Value| {
                self.select_variable(&places.iter().map(|var| part(var).clone()).collect::<Vec<_>>(), key)
            };
            let (x, y, known) = (part(|var| &var.x)?, part(|var| &var.y)?, part(|var| &var.known)?);
            return Some(Value::PlaceVar(PlaceVar { x, y, known }.into()));
        }
        let vars = items.iter().map(|item| if let Value::Var(var) = item { Some(*var) } else { None });
        let vars: Rc<[VarId]> = vars.collect::<Option<_>>()?;
        let domain = |id: &VarId| {
            let var = self.storage.var(*id);
            (var.min, var.max, var.declared, self.storage.options.get(id))
        };
        let alike =
            self.storage.var(vars[0]).declared && vars.iter().all(|var| domain(var) == domain(&vars[0]));
        alike.then_some(Value::Item { vars, key })
    }

    fn select_number(&mut self, values: Vec<Value>, key: VarId, span: Span) -> Checked<VarId> {
        let numbers = values.into_iter().map(|value| self.num(value, span)).collect::<Checked<Vec<_>>>()?;
        let (result, label) = (self.scratch_for(&numbers), self.new_label());
        self.prepare(vec![switch(label, key, numbers.into_iter().map(|number| Stmt::Set(result, number)))]);
        Ok(result)
    }

    /// Numbers all that the items can be, and picks among those numbers.
    fn select_choice(&mut self, values: Vec<Value>, key: VarId, span: Span) -> Checked<Value> {
        let all = self.all_constants(&values, span)?;
        let mut numbered = Vec::new();
        for value in values {
            numbered.push(self.position_among(&all, value, span)?);
        }
        let picked = self.select_number(numbered, key, span)?;
        Ok(Value::Choice(Key::Var(picked), all.into_iter().map(Some).collect()))
    }

    /// All that these values can be, in order.
    pub(super) fn all_constants(&mut self, values: &[Value], span: Span) -> Checked<Vec<Const>> {
        let all: BTreeSet<Const> = values.iter().flat_map(Value::constants).cloned().collect();
        if all.len() > crate::limits::LIST {
            let message = format!("these items can be more than the limit of {} things", crate::limits::LIST);
            return self.error(span, message, "split the list");
        }
        Ok(all.into_iter().collect())
    }

    /// A value's index in what [`Self::all_constants`] gave.
    pub(super) fn position_among(&mut self, all: &[Const], value: Value, span: Span) -> Checked<Value> {
        self.map(value, span, |_, option| {
            Ok(all.binary_search(option).ok().map(|at| Const::Number(at as u32)))
        })
    }

    fn select_place(&mut self, values: Vec<Value>, key: VarId, span: Span) -> Checked<Value> {
        let (cursor, mut slack, mut cases) = (self.scratch_cursor(), Offset::HERE, Vec::new());
        for value in values {
            let (place, more) = self.place_and_slack(value, span)?;
            slack = Offset { x: slack.x.max(more.x), y: slack.y.max(more.y) };
            cases.push(Stmt::Point(cursor, place));
        }
        let label = self.new_label();
        self.prepare(vec![switch(label, key, cases)]);
        Ok(Value::at(cursor, slack))
    }

    /// Copies the variable that the key picks to a scratch one.
    pub(super) fn load(&mut self, vars: &[VarId], key: VarId, span: Span) -> Checked<VarId> {
        self.spend(span, vars.len())?;
        self.storage.index(vars);
        let (copy, label) = (self.scratch_for([&Num::Var(vars[0])]), self.new_label());
        self.prepare(vec![switch(label, key, vars.iter().map(|var| Stmt::Set(copy, Num::Var(*var))))]);
        Ok(copy)
    }

    /// A variable that holds what a [`Value::Var`] or a [`Value::Item`] does.
    pub(super) fn stored_number(&mut self, variable: &Value, span: Span) -> Checked<VarId> {
        match variable {
            Value::Item { vars, key } => self.load(vars, *key, span),
            other => other.model().ok_or(Stop::Failed),
        }
    }

    /// The code that puts a number in a [`Value::Var`] or a [`Value::Item`].
    pub(super) fn store(&mut self, variable: &Value, mut number: Num, span: Span) -> Checked<Vec<Stmt>> {
        let model = variable.model().ok_or(Stop::Failed)?;
        let Value::Item { vars, key } = variable else { return Ok(vec![Stmt::Set(model, number)]) };
        self.spend(span, vars.len())?;
        self.storage.index(vars);
        let Var { min, max, .. } = *self.storage.var(model);
        if min > 0 {
            number = build::binary(Operator::Max, number, Num::Const(min));
        }
        let (copy, label) = (self.scratch_var(max), self.new_label());
        let cases = vars.iter().map(|var| Stmt::Set(*var, Num::Var(copy)));
        Ok(vec![Stmt::Set(copy, number), switch(label, *key, cases)])
    }
}

/// Runs the statement whose number, from 1, is in the key. [`crate::blueprint::Indexed`] knows this shape.
fn switch(label: Label, key: VarId, cases: impl IntoIterator<Item = Stmt>) -> Stmt {
    let case = |(stmt, number)| build::when(build::var_is(key, number), vec![stmt, Stmt::Leave(label)]);
    Stmt::Block(label, cases.into_iter().zip(1..).map(case).collect())
}
