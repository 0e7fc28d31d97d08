//! Conditions. Each takes in its own guards, so that one that needs an absent value is false.

use super::stacks::Classes;
use super::{Evaluator, Nesting, choice};
use crate::Span;
use crate::check::build;
use crate::check::value::{Checked, Const, Items, Stop, Value};
use crate::program::*;
use crate::syntax::ast::{self, Amount, Binary, ExprKind, Unary};

impl Evaluator<'_> {
    pub fn condition(&mut self, expr: &ast::Expr) -> Checked<Cond> {
        let negated =
            matches!(expr.kind, ExprKind::Binary(Binary::NotEqual | Binary::IsNot | Binary::NotIn, ..));
        let cond = self.guarding(|this| this.deeper(expr.span, |this| this.positive(expr)))?;
        Ok(if negated { build::not(cond) } else { cond })
    }

    pub(super) fn guarding(&mut self, test: impl FnOnce(&mut Self) -> Checked<Cond>) -> Checked<Cond> {
        match self.collecting(test) {
            (guards, Ok(cond)) => Ok(build::all(guards.into_iter().chain([cond]))),
            (_, Err(Stop::Absent)) => Ok(Cond::Const(false)),
            (_, failed) => failed,
        }
    }

    /// `!=`, `is not` and `not in` are taken as `==`, `is` and `in`.
    fn positive(&mut self, expr: &ast::Expr) -> Checked<Cond> {
        match &expr.kind {
            ExprKind::Unary(Unary::Not, part) => self.condition(part).map(build::not),
            ExprKind::Unary(Unary::Chance, odds) => {
                self.in_rules(expr.span)?;
                match self.num_of(odds)? {
                    Num::Const(257..) => {
                        self.error(odds.span, "a chance is at most 256 in 256", "write it as `25%`")
                    }
                    // The odds are worked out before the byte is drawn, whatever they need for that.
                    odds if odds.draws() => {
                        Ok(build::less(build::random_byte(), Num::Var(self.remember(odds))))
                    }
                    odds => Ok(build::less(build::random_byte(), odds)),
                }
            }
            ExprKind::Unary(Unary::Every, period) => self.every(period),
            ExprKind::Among(amount, test) => self.among(*amount, test),
            ExprKind::Binary(binary @ (Binary::And | Binary::Or), a, b) => {
                let (a, both) = (self.condition(a)?, *binary == Binary::And);
                if a == Cond::Const(!both) {
                    return Ok(a);
                }
                let parts = [a, self.condition(b)?];
                Ok(if both { build::all(parts) } else { build::any(parts) })
            }
            ExprKind::Binary(Binary::Is | Binary::IsNot, subject, cells) => {
                let (value, classes) = (self.value_of(subject), self.classes_of(cells));
                let value = match value? {
                    Value::Const(Const::Direction(Offset::HERE))
                        if self.scope.here_is_me
                            && let Ok(Some(class)) = classes.as_ref().map(Classes::only)
                            && self.is_of_own_layer(class)
                            && let Some(me) = self.me() =>
                    {
                        Value::Const(Const::Cells(CellSet::of(me)))
                    }
                    value => value,
                };
                self.holds_all(value, &classes?, subject.span)
            }
            ExprKind::Binary(Binary::On, ..) => {
                let hint = "put it after `is`, in `count(…)` or in a `legend`; write its parts one by one";
                self.error(expr.span, "a stack is not a value", hint)
            }
            ExprKind::Binary(Binary::In | Binary::NotIn, subject, choices) => self.is_among(subject, choices),
            ExprKind::Binary(Binary::Has, subject, table) => {
                let (value, entries) = (self.value_of(subject)?, self.value_of(table)?);
                let Value::Table(entries) = entries else {
                    return self.mistyped(&entries, "a table", table.span);
                };
                let cells =
                    self.cells.all().iter().filter(|code| matches!(entries.get(code.index()), Some(Some(_))));
                self.is(value, Value::Const(Const::Cells(cells.collect())), subject.span)
            }
            ExprKind::Binary(Binary::Equal | Binary::NotEqual, a, b) => self.equal(a, b, expr.span),
            ExprKind::Binary(Binary::Less, a, b) => self.compared(a, b).map(|(a, b)| build::less(a, b)),
            ExprKind::Binary(Binary::Greater, a, b) => self.compared(a, b).map(|(a, b)| build::less(b, a)),
            ExprKind::Binary(Binary::LessOrEqual, a, b) => {
                self.compared(a, b).map(|(a, b)| build::not(build::less(b, a)))
            }
            ExprKind::Binary(Binary::GreaterOrEqual, a, b) => {
                self.compared(a, b).map(|(a, b)| build::not(build::less(a, b)))
            }
            _ if self.is_stick(expr) => self.value_of(expr).map(|_| Cond::Const(true)),
            _ => {
                let value = self.operand(expr)?;
                self.truth(value, expr.span)
            }
        }
    }

    /// Two numbers that may change sides without changing the order of their draws.
    fn compared(&mut self, a: &ast::Expr, b: &ast::Expr) -> Checked<(Num, Num)> {
        let (a, b) = self.in_order(a, b)?;
        let (mut a, b) = (self.num(a.0, a.1)?, self.num(b.0, b.1)?);
        if a.draws() && b.draws() {
            a = Num::Var(self.remember(a));
        }
        Ok((a, b))
    }

    fn truth(&mut self, value: Value, span: Span) -> Checked<Cond> {
        match value {
            Value::Cond(cond) => Ok(cond),
            Value::Const(Const::Bool(holds)) => Ok(Cond::Const(holds)),
            Value::Choice(key, options) if matches!(value.sample(), Some(Const::Bool(_))) => {
                let entries =
                    options.iter().map(|option| option.as_ref().map(|option| *option == Const::Bool(true)));
                Ok(build::key_in(key, &entries.collect::<Vec<_>>()))
            }
            Value::Const(word @ Const::Word(_)) if let Some(me) = self.me() => {
                match self.cells.in_state(me, &word) {
                    Some(holds) => Ok(Cond::Const(holds)),
                    None => {
                        let (element, hint) = (&self.cells.codes[me.index()].element, self.states_hint(me));
                        self.error(span, format!("`{element}` has no state `{}`", self.show(&word)), hint)
                    }
                }
            }
            other => self.mistyped(&other, "a condition", span),
        }
    }

    pub fn is(&mut self, subject: Value, class: Value, span: Span) -> Checked<Cond> {
        let subject = match self.read(subject, span)? {
            Value::List(_) | Value::Uneven(..) => {
                return self.error(span, "this is a list of places", "begin with `all`, `some` or `no`");
            }
            place if place.is_place() && self.layers().is_some() => {
                return self.holds_member(place, class, span);
            }
            value if value.is_place() || value.is_cells() => self.cell_value(value, span)?,
            other if other.sample().is_some() || other.is_number() => {
                let message = format!("`is` tests a place or a cell, and this is {}", other.kind());
                return self.error(span, message, "compare it with `==`");
            }
            other => return self.mistyped(&other, "a place", span),
        };
        let member = |cell: &Const, class: &Const| match (cell.stored(), class) {
            (Const::Cells(cell), Const::Cells(class)) => cell.meets(*class),
            _ => false,
        };
        let Value::Choice(key, classes) = &class else {
            let holds =
                self.zip(subject, class, span, |_, cell, class| Ok(Some(Const::Bool(member(cell, class)))))?;
            return self.truth(holds, span);
        };
        if classes.iter().flatten().all(|class| *class == class.stored()) {
            return self.same(subject, class, span);
        }
        // A class chosen at run time: one test for each that it can be.
        let mut cases = Vec::new();
        for (class, chosen) in choice::cases(key, classes) {
            cases.push(build::all([chosen, self.is(subject.clone(), Value::Const(class), span)?]));
        }
        Ok(build::any(cases))
    }

    /// The list, the class or those of a stack, and whether the test is `is` rather than `is not`.
    pub fn list_test(&mut self, test: &ast::Expr) -> Checked<(Items, Classes, bool)> {
        let ExprKind::Binary(binary @ (Binary::Is | Binary::IsNot), list, cells) = &test.kind else {
            return self.error(test.span, "expected `list is cells`", "write it as in `some sides is Space`");
        };
        let (items, classes) = (self.value_of(list), self.classes_of(cells));
        Ok((self.items(items?, list.span)?, classes?, *binary == Binary::Is))
    }

    fn among(&mut self, amount: Amount, test: &ast::Expr) -> Checked<Cond> {
        let outer = std::mem::replace(&mut self.scope.needs_every_item, amount == Amount::All);
        let found = self.list_test(test);
        self.scope.needs_every_item = outer;
        let (items, classes, wanted) = found?;
        let mut parts = Vec::new();
        for (item, is_listed) in items.entries() {
            let holds = self.guarding(|this| this.holds_all(item.clone(), &classes, test.span))?;
            let fits = if wanted { holds } else { build::not(holds) };
            parts.push(match amount {
                Amount::All => build::any([build::not(is_listed), fits]),
                Amount::Some | Amount::No => build::all([is_listed, fits]),
            });
        }
        Ok(match amount {
            Amount::All => build::all(parts),
            Amount::Some => build::any(parts),
            Amount::No => build::all(parts.into_iter().map(build::not)),
        })
    }

    fn equal(&mut self, left: &ast::Expr, right: &ast::Expr, span: Span) -> Checked<Cond> {
        for (side, other) in [(right, left), (left, right)] {
            if self.is_built_in(side, "nowhere") && !self.names.is_field("nowhere") {
                return self.inside(other).map(build::not);
            }
            if let ExprKind::Union(parts) = &side.kind {
                self.refuse_alternatives(other, parts, side.span)?;
            }
        }
        let ((a, _), (b, _)) = self.in_order(left, right)?;
        self.equal_values((a, left), (b, right), span)
    }

    /// Each value comes with the expression that gave it.
    pub(super) fn equal_values(
        &mut self,
        (a, left): (Value, &ast::Expr),
        (b, right): (Value, &ast::Expr),
        span: Span,
    ) -> Checked<Cond> {
        if a.is_number() || b.is_number() {
            return Ok(build::equal(self.num(a, left.span)?, self.num(b, right.span)?));
        }
        if a.is_fixed_place() || b.is_fixed_place() {
            if !a.is_place() || !b.is_place() {
                let message = format!("cannot compare {} with {}", a.kind(), b.kind());
                return self.error(span, message, "test what a place holds with `is`");
            }
            let (a, b) = (self.coordinates(a, left.span)?, self.coordinates(b, right.span)?);
            return Ok(build::all(a.into_iter().zip(b).map(|(a, b)| build::equal(a, b))));
        }
        let (a, b) = (self.choice(a, left.span)?, self.choice(b, right.span)?);
        if a.kind() != b.kind() || a.sample().is_none() {
            let hint =
                if a.is_place() { "test what a place holds with `is`" } else { "compare values of one kind" };
            return self.error(span, format!("cannot compare {} with {}", a.kind(), b.kind()), hint);
        }
        if let (Value::Choice(Key::Var(var), _), Value::Const(word @ Const::Word(_))) = (&a, &b)
            && self.storage.options.contains_key(var)
            && matches!(left.kind, ExprKind::Name(_))
        {
            self.stored_in(*var, word, right.span)?;
        }
        self.same(a, b, span)
    }

    /// `w == a | b` is a natural slip, unless `a` is an element.
    fn refuse_alternatives(&mut self, subject: &ast::Expr, parts: &[ast::Expr], span: Span) -> Checked<()> {
        let (_, first) = self.scoped(|this| this.collecting(|this| this.operand(&parts[0])));
        if first.as_ref().is_ok_and(Value::is_cells) || first.is_err() {
            return Ok(());
        }
        let [subject, a, b] =
            [subject, &parts[0], &parts[1]].map(|part| self.names.sources.one_line(part.span));
        let hint = format!("write `{subject} == {a} or {subject} == {b}`; with `!=`, join them by `and`");
        self.error(span, "`|` joins only elements and classes", hint)
    }

    /// Whether two constants or choices are the same.
    fn same(&mut self, a: Value, b: Value, span: Span) -> Checked<Cond> {
        if !matches!((&a, &b), (Value::Choice(..), Value::Choice(..))) {
            let holds = self.zip(a, b, span, |_, a, b| Ok(Some(Const::Bool(a.stored() == b.stored()))))?;
            return self.truth(holds, span);
        }
        let mut seen = std::collections::BTreeMap::new();
        let mut number = |this: &mut Self, value| {
            let numbered = this.map(value, span, |_, option| {
                let next = seen.len() as u32;
                Ok(Some(Const::Number(*seen.entry(option.stored()).or_insert(next))))
            })?;
            this.num(numbered, span)
        };
        Ok(build::equal(number(self, a)?, number(self, b)?))
    }
}
