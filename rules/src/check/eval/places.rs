//! Places by column and row: variables that hold one, and the distance between two.

use super::Evaluator;
use crate::check::build;
use crate::check::value::{Checked, PlaceVar, Value};
use crate::program::*;
use crate::syntax::ast;
use crate::{Span, limits};

impl Evaluator<'_> {
    /// It is absent while the variable is `nowhere`, or holds a place that this level does not have.
    pub(super) fn read_place(&mut self, var: &PlaceVar, span: Span) -> Checked<Value> {
        let known = self.stored_number(&var.known, span)?;
        self.guards.push(build::not(build::var_is(known, 0)));
        let (x, y) = (self.stored_number(&var.x, span)?, self.stored_number(&var.y, span)?);
        self.guards.push(build::less(Num::Var(x), Num::Var(VarId::WIDTH)));
        self.guards.push(build::less(Num::Var(y), Num::Var(VarId::HEIGHT)));
        Ok(Value::Coordinates(x, y))
    }

    /// The code that sets a place variable. A place beyond the edge is absent.
    pub fn assign_place(&mut self, var: &PlaceVar, place: Value, span: Span) -> Checked<Vec<Stmt>> {
        let Value::Nowhere = place else {
            let [x, y] = self.coordinates(place, span)?;
            let parts = [self.store(&var.x, x, span)?, self.store(&var.y, y, span)?];
            return Ok([parts.concat(), self.store(&var.known, Num::Const(1), span)?].concat());
        };
        self.store(&var.known, Num::Const(0), span)
    }

    /// Gives a column and row a cursor, so that the cell can be reached. Any other value stays as it is.
    pub(super) fn located(&mut self, value: Value, span: Span) -> Checked<Value> {
        let Value::Coordinates(x, y) = value else { return Ok(value) };
        self.in_world(span)?;
        let cursor = self.scratch_cursor();
        self.prepare(vec![Stmt::Locate(cursor, Num::Var(x), Num::Var(y))]);
        Ok(Value::at(cursor, Offset::HERE))
    }

    /// The column and row of a place. They are absent beyond the edge.
    pub(super) fn coordinates(&mut self, place: Value, span: Span) -> Checked<[Num; 2]> {
        let place = self.read(place, span)?;
        if let Value::Coordinates(x, y) = place {
            return Ok([Num::Var(x), Num::Var(y)]);
        }
        let place = self.place(place, span)?;
        self.guards.push(build::inside(&place));
        Ok([Num::X(place.clone()), Num::Y(place)])
    }

    /// `inside(place)`. Of a place variable it is false, not absent, when that is `nowhere`.
    pub(super) fn inside(&mut self, place: &ast::Expr) -> Checked<Cond> {
        match self.value_of(place)? {
            held @ (Value::PlaceVar(_) | Value::Coordinates(..) | Value::Nowhere) => {
                self.guarding(|this| this.read(held, place.span).map(|_| Cond::Const(true)))
            }
            other => Ok(build::inside(&self.place(other, place.span)?)),
        }
    }

    /// The steps from one place to another, along rows and columns.
    pub(super) fn distance(&mut self, a: &ast::Expr, b: &ast::Expr) -> Checked<Value> {
        let ([from_x, from_y], [to_x, to_y]) = (self.kept_coordinates(a)?, self.kept_coordinates(b)?);
        let (across, down) = (self.difference(from_x, to_x), self.difference(from_y, to_y));
        Ok(Value::Num(build::binary(Operator::Add, across, down)))
    }

    /// The most that a number of steps can be, which must be within a direction's reach.
    pub(super) fn most_steps(&mut self, steps: &Num, span: Span) -> Checked<i32> {
        let most = self.storage.most(steps) as i32;
        if most > limits::REACH {
            let message = format!("this can be {most} steps, and a direction reaches {}", limits::REACH);
            return self.error(span, message, "bound the number with `min`");
        }
        Ok(most)
    }

    /// `within(n)`: the directions of up to so many steps along rows and columns, the nearest first.
    pub(super) fn within_steps(&mut self, steps: &ast::Expr) -> Checked<Value> {
        let number = self.num_of(steps)?;
        let most = self.most_steps(&number, steps.span)?;
        let length = |offset: &Offset| offset.x.abs() + offset.y.abs();
        let square = (-most..=most).flat_map(|y| (-most..=most).map(move |x| Offset { x, y }));
        let mut offsets = Vec::from_iter(square.filter(|offset| (1..=most).contains(&length(offset))));
        offsets.sort_by_key(length);
        let items = offsets.into_iter().map(Value::direction).collect();
        if let Num::Const(_) = number {
            return Ok(Value::List(items));
        }
        let counts = (0..=most as u32).map(|steps| Some(2 * steps * (steps + 1))).collect();
        let key = Key::Var(self.remember(number));
        Ok(Value::Uneven(items, self.remember(Num::Pick(key, counts))))
    }

    /// A place's column and row, in variables.
    fn kept_coordinates(&mut self, place: &ast::Expr) -> Checked<[Num; 2]> {
        let value = self.value_of(place)?;
        let coordinates = self.coordinates(value, place.span)?;
        Ok(coordinates.map(|number| {
            if let Num::Var(_) = number {
                return number;
            }
            let max = self.storage.sizes.coordinate_max(place.span);
            let var = self.scratch_var(max);
            self.prepare(vec![Stmt::Set(var, number)]);
            Num::Var(var)
        }))
    }

    /// The larger of two numbers, less the smaller.
    pub(super) fn difference(&mut self, a: Num, b: Num) -> Num {
        if let (Num::Const(a), Num::Const(b)) = (&a, &b) {
            return Num::Const(a.abs_diff(*b));
        }
        let (a, b) = (self.plain(a), self.plain(b));
        let result = self.scratch_for([&a, &b]);
        let less =
            |a: &Num, b: &Num| Stmt::Set(result, build::binary(Operator::Subtract, a.clone(), b.clone()));
        // A subtraction stops at 0.
        self.prepare(vec![less(&a, &b), build::when(build::var_is(result, 0), vec![less(&b, &a)])]);
        Num::Var(result)
    }
}
