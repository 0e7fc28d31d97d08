//! Expressions: names, arithmetic, directions, classes and look-ups.

use super::{Evaluator, Nesting};
use crate::check::build;
use crate::check::value::{Checked, Const, Stop, Value};
use crate::program::*;
use crate::syntax::ast::{self, Binary, ExprKind, Unary};
use crate::{Span, limits};

impl Evaluator<'_> {
    /// The value of an expression. What must happen first is added to `guards`.
    pub fn value_of(&mut self, expr: &ast::Expr) -> Checked<Value> {
        let value = self.deeper(expr.span, |this| this.value_of_kind(expr))?;
        if let Value::Choice(_, options) = &value {
            self.spend(expr.span, options.len() / 16)?;
        }
        Ok(value)
    }

    /// The same, with a variable read.
    pub fn operand(&mut self, expr: &ast::Expr) -> Checked<Value> {
        let value = self.value_of(expr)?;
        self.read(value, expr.span)
    }

    /// Two operands, with their spans. If the second needs preparing, the first makes its draws before that.
    pub fn in_order(&mut self, a: &ast::Expr, b: &ast::Expr) -> Checked<((Value, Span), (Value, Span))> {
        let mut first = self.operand(a)?;
        let (guards, second) = self.collecting(|this| this.operand(b));
        if !guards.is_empty() && first.draws() {
            first = self.snapshot(first, a.span)?;
        }
        self.guards.extend(guards);
        Ok(((first, a.span), (second?, b.span)))
    }

    pub fn num_of(&mut self, expr: &ast::Expr) -> Checked<Num> {
        let value = self.value_of(expr)?;
        self.num(value, expr.span)
    }

    pub fn place_of(&mut self, expr: &ast::Expr) -> Checked<Place> {
        let value = self.value_of(expr)?;
        self.place(value, expr.span)
    }

    pub fn direction_of(&mut self, expr: &ast::Expr) -> Checked<Value> {
        match self.operand(expr)? {
            value if matches!(value.sample(), Some(Const::Direction(_))) => Ok(value),
            other => self.mistyped(&other, "a direction", expr.span),
        }
    }

    pub fn cells_of(&mut self, expr: &ast::Expr) -> Checked<Value> {
        match self.operand(expr)? {
            value if value.is_cells() => Ok(value),
            other => self.mistyped(&other, "an element or class", expr.span),
        }
    }

    fn value_of_kind(&mut self, expr: &ast::Expr) -> Checked<Value> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Name(name) => self.lookup(name, span),
            ExprKind::Number(number) => self.bounded(Num::Const(*number), span),
            ExprKind::Percent(percent) => self.percent(*percent, span),
            ExprKind::Decimal(_) => {
                self.error(span, "numbers in rules are whole", "for a chance, write `12.5%`")
            }
            ExprKind::Text(text)
                if self.scope.context == super::Context::Declaration
                    && !self.names.sources.snippet(span).starts_with('\'') =>
            {
                crate::check::text::warn_of_braces(self, text, span);
                Ok(Value::Const(Const::Text(text.as_str().into())))
            }
            ExprKind::Text(text) if text.chars().count() == 1 => self.error(
                span,
                "a letter is not a value",
                "letters are for maps; rules use the element's name",
            ),
            ExprKind::Text(_) => self.error(span, "a text is not a value", "show it with `say`"),
            ExprKind::List(items) => self.listed(items, span),
            ExprKind::Union(parts) => {
                let mut union = Value::Const(Const::Cells(CellSet::EMPTY));
                for part in parts {
                    let cells = self.cells_of(part)?;
                    union = self.combine_cells(union, cells, span, |a, b| a | b)?;
                }
                Ok(union)
            }
            ExprKind::Unary(Unary::Negate, part) => match self.operand(part)? {
                value if value.is_number() => self.error(
                    span,
                    "numbers cannot be negative",
                    "count from 0, or keep the sign in a direction",
                ),
                value => self.arithmetic(Operator::Subtract, (Value::HERE, span), (value, part.span), span),
            },
            ExprKind::Binary(Binary::Except, a, b) => {
                let (a, b) = (self.cells_of(a)?, self.cells_of(b)?);
                self.except(a, b, span)
            }
            ExprKind::Binary(Binary::Range, low, high) => {
                let low = self.constant_in(low, 0..=Num::LIMIT)?;
                Ok(Value::Range(low, self.constant_in(high, low..=Num::LIMIT)?))
            }
            ExprKind::Binary(Binary::Index, list, index) => self.item(list, index),
            ExprKind::Binary(Binary::Skip, along, cells) => self.skip(along, cells),
            ExprKind::Binary(binary, a, b) if let Some(operator) = operator(*binary) => {
                let (a, b) = self.in_order(a, b)?;
                self.arithmetic(operator, a, b, span)
            }
            ExprKind::Call(name, arguments) => self.call(name, arguments, span),
            ExprKind::Member(owner, member) => self.member(owner, member),
            ExprKind::If(parts) => self.if_else(parts),
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Among(..) => {
                Ok(match self.condition(expr)? {
                    Cond::Const(holds) => Value::Const(Const::Bool(holds)),
                    cond => Value::Cond(cond),
                })
            }
        }
    }

    fn percent(&mut self, percent: f64, span: Span) -> Checked<Value> {
        let count = (percent * 2.56).round();
        if percent > 100.0 {
            self.error(span, format!("{percent}% is out of range"), "a percentage is from 0% to 100%")
        } else if count == 0.0 && percent > 0.0 {
            self.error(
                span,
                "this rounds to 0 in 256",
                "for a smaller chance, ask for two: `chance 3%, chance 3%`",
            )
        } else {
            Ok(Value::number(count as u32))
        }
    }

    pub fn bounded(&mut self, number: Num, span: Span) -> Checked<Value> {
        match self.storage.within(number, Num::LIMIT, span) {
            Some(Num::Const(number)) => Ok(Value::number(number)),
            Some(number) => Ok(Value::Num(number)),
            None => {
                let message = format!("this can pass the largest number, {}", Num::LIMIT);
                self.error(span, message, "use smaller ranges, or bound a part of it with `min`")
            }
        }
    }

    pub fn combine_cells(
        &mut self,
        a: Value,
        b: Value,
        span: Span,
        join: impl Fn(CellSet, CellSet) -> CellSet,
    ) -> Checked<Value> {
        self.zip(a, b, span, |_, a, b| match (a, b) {
            (Const::Cells(a), Const::Cells(b)) => Ok(Some(Const::Cells(join(*a, *b)))),
            _ => Ok(None),
        })
    }

    pub fn arithmetic(
        &mut self,
        operator: Operator,
        (a, at_a): (Value, Span),
        (b, at_b): (Value, Span),
        span: Span,
    ) -> Checked<Value> {
        match (self.located(a, at_a)?, self.located(b, at_b)?) {
            (Value::OnLayer(a, layer), b) => {
                let place = self.arithmetic(operator, (*a, at_a), (b, at_b), span)?;
                self.on_layer(place, layer, span)
            }
            (a, Value::OnLayer(b, layer)) => {
                let place = self.arithmetic(operator, (a, at_a), (*b, at_b), span)?;
                self.on_layer(place, layer, span)
            }
            (Value::Place { cursor, slack, direction }, b) if operator != Operator::Multiply => {
                let direction = Box::new(self.arithmetic(operator, (*direction, at_a), (b, at_b), span)?);
                Ok(Value::Place { cursor, slack, direction })
            }
            (a, b @ Value::Place { .. })
                if operator == Operator::Add && !matches!(a, Value::Place { .. }) =>
            {
                self.arithmetic(operator, (b, at_b), (a, at_a), span)
            }
            (Value::Num(times), direction) | (direction, Value::Num(times))
                if operator == Operator::Multiply && direction.sample().is_some() && direction.is_place() =>
            {
                self.most_steps(&times, span)?;
                let times = self.choice(Value::Num(times), span)?;
                self.arithmetic(operator, (times, at_a), (direction, at_b), span)
            }
            (a, b) if a.is_place() || b.is_place() => {
                let wrong = format!("cannot work this out from {} and {}", a.kind(), b.kind());
                let hint = "directions can be added, subtracted, and multiplied by a number";
                if a.sample().is_none() || b.sample().is_none() {
                    return self.error(span, wrong, hint);
                }
                self.zip(a, b, span, |this, a, b| match combine_directions(operator, a, b) {
                    Some(offset) => Ok(Some(Const::Direction(this.within_reach(offset, span)?))),
                    None => this.error(span, &wrong, hint),
                })
            }
            (a, b) => {
                let (a, b) = (self.num(a, at_a)?, self.num(b, at_b)?);
                self.bounded(build::binary(operator, a, b), span)
            }
        }
    }

    fn if_else(&mut self, [condition, yes, no]: &[ast::Expr; 3]) -> Checked<Value> {
        let cond = match self.condition(condition)? {
            Cond::Const(holds) => return self.value_of(if holds { yes } else { no }),
            cond => cond,
        };
        let holds = self.scratch_var(1);
        self.prepare(vec![build::set(holds, 0), build::when(cond, vec![build::set(holds, 1)])]);
        // Each branch's guards count only if it is taken.
        let mut branch = |expr, taken| {
            let (mut guards, value) = self.collecting(|this| this.operand(expr));
            guards.extend(matches!(value, Err(Stop::Absent)).then_some(Cond::Const(false)));
            self.guards.push(build::any([build::not(build::var_is(holds, taken)), build::all(guards)]));
            if let Err(Stop::Absent) = value { Ok(None) } else { value.map(Some) }
        };
        match (branch(yes, 1)?, branch(no, 0)?) {
            (None, None) => Err(Stop::Absent),
            (Some(only), None) | (None, Some(only)) => Ok(only),
            (Some(Value::Const(a)), Some(Value::Const(b))) if a.kind() == b.kind() => {
                Ok(Value::Choice(Key::Var(holds), vec![Some(b), Some(a)]))
            }
            (Some(a), Some(b)) if a.is_number() && b.is_number() => {
                let (a, b) = (self.num(a, yes.span)?, self.num(b, no.span)?);
                let result = self.scratch_for([&a, &b]);
                let take =
                    |taken, number| build::when(build::var_is(holds, taken), vec![Stmt::Set(result, number)]);
                self.prepare(vec![take(1, a), take(0, b)]);
                Ok(Value::Num(Num::Var(result)))
            }
            (Some(a), Some(b)) if a.kind() == b.kind() && a.sample().is_some() && b.sample().is_some() => {
                self.either_choice(holds, [b, a], yes.span.to(no.span))
            }
            _ => self.error(
                yes.span.to(no.span),
                "this `if` needs two numbers, directions, cells or words",
                "write two rules instead",
            ),
        }
    }

    /// The value whose index is in `holds`, where either may itself be picked at run time.
    fn either_choice(&mut self, holds: VarId, values: [Value; 2], span: Span) -> Checked<Value> {
        let all = self.all_constants(&values, span)?;
        let result = self.scratch_var(all.len() as u32 - 1);
        for (value, taken) in values.into_iter().zip(0..) {
            let (mut guards, position) = self.collecting(|this| {
                let position = this.position_among(&all, value, span)?;
                this.num(position, span)
            });
            guards.push(Cond::Do(vec![Stmt::Set(result, position?)]));
            self.guards.push(build::any([build::not(build::var_is(holds, taken)), build::all(guards)]));
        }
        Ok(Value::Choice(Key::Var(result), all.into_iter().map(Some).collect()))
    }
}

pub fn operator(binary: Binary) -> Option<Operator> {
    match binary {
        Binary::Add => Some(Operator::Add),
        Binary::Subtract => Some(Operator::Subtract),
        Binary::Multiply => Some(Operator::Multiply),
        Binary::Divide => Some(Operator::Divide),
        Binary::Modulo => Some(Operator::Modulo),
        Binary::Or
        | Binary::And
        | Binary::Is
        | Binary::IsNot
        | Binary::Has
        | Binary::In
        | Binary::NotIn
        | Binary::Equal
        | Binary::NotEqual
        | Binary::Less
        | Binary::LessOrEqual
        | Binary::Greater
        | Binary::GreaterOrEqual
        | Binary::On
        | Binary::Except
        | Binary::Range
        | Binary::Index
        | Binary::From
        | Binary::Skip => None,
    }
}

fn combine_directions(operator: Operator, a: &Const, b: &Const) -> Option<Offset> {
    match (operator, a, b) {
        (Operator::Add, Const::Direction(a), Const::Direction(b)) => Some(*a + *b),
        (Operator::Subtract, Const::Direction(a), Const::Direction(b)) => Some(*a - *b),
        (Operator::Multiply, Const::Number(times), Const::Direction(offset))
        | (Operator::Multiply, Const::Direction(offset), Const::Number(times)) => {
            let times = (*times).min(limits::REACH as u32 + 1) as i32;
            Some(Offset { x: offset.x * times, y: offset.y * times })
        }
        _ => None,
    }
}
