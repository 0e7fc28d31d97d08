//! `name(arguments)` in an expression: a built-in function, or an element's states.

use super::Evaluator;
use super::stacks::Classes;
use crate::check::built_in::FUNCTIONS;
use crate::check::value::{Checked, Const, Stop, Value};
use crate::check::{build, layers};
use crate::program::*;
use crate::syntax::ast::{self, Binary, ExprKind};
use crate::{Span, limits};

impl Evaluator<'_> {
    pub fn call(&mut self, name: &ast::Word, arguments: &[ast::Argument], span: Span) -> Checked<Value> {
        let function = name.text.as_str();
        if let Some(formula) = self.formula_named(function).filter(|it| !it.parameters.is_empty()) {
            return self.formula(formula, arguments, span);
        }
        if let Some(control) = self.control_call(function, arguments, span) {
            return control;
        }
        let is_built_in = FUNCTIONS.contains(&function) && function != "me";
        let mut callee = None;
        if !is_built_in || self.is_own(function) {
            let found = self.lookup(function, name.span)?;
            // A variable called `count` does not hide the function, as it could not be called.
            if !is_built_in || found.is_cells() || matches!(found, Value::Template(_)) {
                callee = Some(found);
            }
        }
        match callee {
            Some(Value::Template(_)) => self.error(
                span,
                "a template is not a value or a condition",
                "call it on a line of its own, or after `->`",
            ),
            Some(cells) => self.states(cells, name.span, arguments),
            None => {
                if let Some(name) = arguments.iter().find_map(|argument| argument.name.as_ref()) {
                    return self.error(name.span, "only an element's fields have names", "remove the name");
                }
                self.function(
                    function,
                    &arguments.iter().map(|argument| &argument.value).collect::<Vec<_>>(),
                    span,
                )
            }
        }
    }

    /// `cells(arguments)`. An argument such as `red | white` or `1..3` gives the class of all of them.
    fn states(&mut self, cells: Value, span: Span, arguments: &[ast::Argument]) -> Checked<Value> {
        let cells = self.read(cells, span)?;
        if !cells.is_cells() {
            return self.mistyped(&cells, "an element", span);
        }
        let (states, mut cases) = (self.cells.field_values(&cells), vec![vec![cells]]);
        for ast::Argument { value, .. } in arguments {
            let alternatives = self.alternatives(value, &states)?;
            self.spend(span, cases.len() * alternatives.len() * arguments.len())?;
            let extend = |case: &Vec<Value>, last: &Value| [case, std::slice::from_ref(last)].concat();
            cases =
                cases.iter().flat_map(|case| alternatives.iter().map(|last| extend(case, last))).collect();
        }
        let mut union = Value::Const(Const::Cells(CellSet::EMPTY));
        for case in cases {
            let cells = self.one_state(case, span, arguments)?;
            union = self.combine_cells(union, cells, span, |a, b| a | b)?;
        }
        Ok(union)
    }

    fn alternatives(&mut self, expr: &ast::Expr, states: &[Const]) -> Checked<Vec<Value>> {
        let mut values = Vec::new();
        let parts = if let ExprKind::Union(parts) = &expr.kind { parts } else { std::slice::from_ref(expr) };
        for part in parts {
            match self.value_of(part).and_then(|value| self.choice_among(value, states, part.span))? {
                range @ Value::Range(..) => values.extend(self.list(range, part.span)?),
                value if value.sample().is_some() => values.push(value),
                other => return self.mistyped(&other, "a state", part.span),
            }
        }
        Ok(values)
    }

    /// `values` are the element and then a value for each argument.
    fn one_state(&mut self, values: Vec<Value>, span: Span, arguments: &[ast::Argument]) -> Checked<Value> {
        let certain: Vec<bool> = values.iter().map(|value| matches!(value, Value::Const(_))).collect();
        self.map_all(values, span, |this, parts| {
            let Const::Cells(cells) = parts[0] else { return Err(Stop::Failed) };
            let states =
                arguments.iter().zip(1..).map(|(argument, at)| (argument, parts[at].clone(), certain[at]));
            Ok(this.with_states(*cells, span, &states.collect::<Vec<_>>())?.map(Const::Cells))
        })
    }

    fn function(&mut self, name: &str, arguments: &[&ast::Expr], span: Span) -> Checked<Value> {
        match (name, arguments) {
            ("min" | "max", [a, b]) => {
                let operator = if name == "min" { Operator::Min } else { Operator::Max };
                let (a, b) = self.in_order(a, b)?;
                let number = build::binary(operator, self.num(a.0, a.1)?, self.num(b.0, b.1)?);
                self.bounded(number, span)
            }
            ("random", [among]) => self.random(among, span),
            ("find", [cells]) => self.find(cells, None, span),
            ("find", [cells, nth]) => self.find(cells, Some(nth), span),
            ("difference", [a, b]) => {
                let (a, b) = self.in_order(a, b)?;
                let (a, b) = (self.num(a.0, a.1)?, self.num(b.0, b.1)?);
                let number = self.difference(a, b);
                self.bounded(number, span)
            }
            ("distance", [a, b]) => self.distance(a, b),
            ("within", [steps]) => self.within_steps(steps),
            ("count", [test]) => self.count(test),
            ("turn_left" | "turn_right", [direction]) => {
                let value = self.direction_of(direction)?;
                self.map(value, span, |_, value| {
                    let Const::Direction(Offset { x, y }) = *value else { return Ok(None) };
                    let left = Offset { x: y, y: -x };
                    Ok(Some(Const::Direction(if name == "turn_left" { left } else { -left })))
                })
            }
            ("cell", [place]) => {
                let value = self.value_of(place)?;
                let ((place, slack), cursor) =
                    (self.place_and_slack(value, place.span)?, self.scratch_cursor());
                let (fixed, layer) = (Value::at(cursor, slack), layers::pinned(&place));
                self.prepare(vec![Stmt::Point(cursor, place)]);
                layer.map_or(Ok(fixed.clone()), |layer| self.on_layer(fixed, layer, span))
            }
            ("cell", [x, y]) => {
                self.in_world(span)?;
                let (x, y) = (self.coordinate(x, VarId::WIDTH)?, self.coordinate(y, VarId::HEIGHT)?);
                let cursor = self.scratch_cursor();
                self.prepare(vec![Stmt::Locate(cursor, x, y)]);
                Ok(Value::at(cursor, Offset::HERE))
            }
            ("content", [place]) => {
                let value = self.value_of(place)?;
                self.content(value, place.span)
            }
            ("inside", [place]) => self.inside(place).map(Value::Cond),
            ("due", [place]) => self.due(place, span),
            ("upcoming", [variable]) => self.upcoming(variable, span),
            ("wake", _) => {
                self.error(span, "`wake` is an action", "write it on a line of its own, or after `->`")
            }
            ("held" | "pressed", [control] | [control, _]) => {
                self.button(control, arguments.get(1).copied(), name == "pressed", span).map(Value::Cond)
            }
            _ => {
                let wanted = match name {
                    "min" | "max" | "difference" => "two arguments",
                    "find" => "a class, and a number for any cell but the first",
                    "distance" => "two places",
                    "held" | "pressed" => "a control, and for the second player a 2",
                    "cell" => "a place, or a column and a row",
                    _ => "one argument",
                };
                self.error(
                    span,
                    format!("wrong number of arguments for `{name}`"),
                    format!("it takes {wanted}"),
                )
            }
        }
    }

    /// `random(n)` or `random(cells)`.
    fn random(&mut self, among: &ast::Expr, span: Span) -> Checked<Value> {
        self.in_rules(span)?;
        if matches!(among.kind, ExprKind::Binary(Binary::On | Binary::Except, ..)) {
            let classes = self.classes_of(among)?;
            return self.random_cell(classes, among.span);
        }
        match self.operand(among)? {
            class if class.is_cells() => self.random_cell(Classes::of(class), among.span),
            bound => {
                let bound = self.num(bound, among.span)?;
                self.random_below(bound, among.span).map(Value::Num)
            }
        }
    }

    /// One draw for a bound up to 256, and two for a larger one.
    pub(super) fn random_below(&mut self, bound: Num, span: Span) -> Checked<Num> {
        let two_draws = |bound: Num| {
            let scaled = || build::binary(Operator::Multiply, build::random_byte(), bound.clone());
            let shifted = |number| build::binary(Operator::Divide, number, Num::Const(256));
            shifted(build::binary(Operator::Add, scaled(), shifted(scaled())))
        };
        let Some(number) = self.storage.within(bound, limits::RANDOM, span) else {
            let message = format!("this can pass the limit of {} for `random`", limits::RANDOM);
            return self.error(span, message, "bound it with `min`");
        };
        match self.storage.most(&number) {
            ..=256 => Ok(Num::Random(Box::new(number))),
            _ if matches!(number, Num::Const(_)) => Ok(two_draws(number)),
            most => {
                self.spend(span, 10)?;
                let (number, result) = (Num::Var(self.remember(number)), self.scratch_var(most - 1));
                let is_below = |bound| build::less(number.clone(), Num::Const(bound));
                // A bound that fits a byte has far quicker code, so 256 is a case of its own.
                let small = build::binary(Operator::Min, number.clone(), Num::Const(255));
                let cases = [
                    (is_below(256), Num::Random(Box::new(small))),
                    (build::equal(number.clone(), Num::Const(256)), build::random_byte()),
                    (build::not(is_below(257)), two_draws(number.clone())),
                ];
                self.prepare(
                    cases.map(|(case, draw)| build::when(case, vec![Stmt::Set(result, draw)])).into(),
                );
                Ok(Num::Var(result))
            }
        }
    }

    /// A column or row, guarded against lying beyond the edge.
    fn coordinate(&mut self, expr: &ast::Expr, size: VarId) -> Checked<Num> {
        let number = self.num_of(expr).map(|number| self.plain(number))?;
        if number != Num::Const(0) {
            self.guards.push(build::less(number.clone(), Num::Var(size)));
        }
        Ok(number)
    }

    /// `count(list is cells)` or `count(cells)`.
    fn count(&mut self, test: &ast::Expr) -> Checked<Value> {
        if matches!(test.kind, ExprKind::Binary(Binary::Is | Binary::IsNot, ..)) {
            let (items, classes, wanted) = self.list_test(test)?;
            let Some(class) = classes.only().filter(|_| items.length.is_none()) else {
                return self.count_one_by_one(&items, &classes, wanted, test.span).map(Value::Num);
            };
            let items = items.values;
            let Value::Const(Const::Cells(cells)) = *class else {
                return self.mistyped(class, "a constant class", test.span);
            };
            if self.layers().is_some() {
                return self.count_members(items, cells, wanted, test.span).map(Value::Num);
            }
            let places = items.into_iter().map(|item| self.place(item, test.span)).collect::<Checked<_>>()?;
            return Ok(Value::Num(Num::Count(places, if wanted { cells } else { self.cells.all() - cells })));
        }
        self.count_in_world(test)
    }
}
