//! From a [`Value`] to what an operator or action needs, with the type errors.

use super::{Context, Evaluator, Nesting, Scope};
use crate::check::value::{Checked, Const, Items, Stop, Value};
use crate::check::{build, built_in, layers};
use crate::program::*;
use crate::syntax::ast;
use crate::{Span, limits};
use std::ops::RangeInclusive;

impl Evaluator<'_> {
    pub fn mistyped<T>(&mut self, value: &Value, wanted: &str, span: Span) -> Checked<T> {
        let hint = match wanted {
            "a condition" if value.is_place() => {
                "test it, as in `down is Space`, or for the joystick `held(down)`"
            }
            "a condition" if value.is_number() => "compare it, as in `n > 0`",
            "a condition" if matches!(value, Value::Template(_)) => {
                "call it on a line of its own, or after `->`"
            }
            "a condition" if matches!(value, Value::Const(Const::Cells(_))) => {
                "test a place, as in `down is Space`; for one of several, `down is Space | Soil`"
            }
            "a condition" => "write a test such as `down is Space` or `n > 0`",
            "a place" | "a direction" => "write one such as `down` or `up + left`",
            "a constant" => {
                "write a value that is known when the game is built, or a name that `const` declares"
            }
            "a tune" => "name one that `tune` declares, or write `music off`",
            "a list" => "write one such as `[left, right]` or `1..3`",
            "an element or class" | "an element" => "name one that `element` or `class` declares",
            _ => "the language reference lists the kinds of value",
        };
        self.error(span, format!("expected {wanted}, found {}", value.kind()), hint)
    }

    /// Refuses what a declaration cannot know.
    pub fn at_run_time(&mut self, span: Span) -> Checked<()> {
        if self.scope.context != Context::Declaration {
            return Ok(());
        }
        self.error(span, "this is not known until the game runs", "only a constant can stand here")
    }

    /// Refuses what a test's `expect` must not disturb.
    pub fn in_rules(&mut self, span: Span) -> Checked<()> {
        self.outside_text(span)?;
        if self.scope.context == Context::Expectation {
            return self.error(span, "only rules can use this", "expect something of cells or variables");
        }
        self.at_run_time(span)
    }

    /// Refuses what a text or a tile cannot follow.
    pub fn outside_text(&mut self, span: Span) -> Checked<()> {
        if self.scope.context == Context::Text {
            return self.error(
                span,
                "only rules can use this",
                "set a variable in a rule, and use that here",
            );
        }
        Ok(())
    }

    pub fn in_world(&mut self, span: Span) -> Checked<()> {
        self.outside_text(span)?;
        if self.scope.context == Context::Screen {
            return self.error(
                span,
                "a screen's rules cannot reach cells",
                "set a variable, and act on it in `start`",
            );
        }
        self.at_run_time(span)
    }

    /// An expression that must be known when the game is built, though it may be a list or a table.
    pub fn known(&mut self, expr: &ast::Expr) -> Checked<Value> {
        let (locals, calls) = (self.scope.locals.clone(), self.scope.calls.clone());
        let scope = Scope { locals, me: self.scope.me, calls, ..Scope::default() };
        match self.within(scope, |this| this.value_of(expr)) {
            Err(Stop::Absent) => {
                self.error(expr.span, "this value is absent", "the table or element has no such entry")
            }
            result => result,
        }
    }

    pub fn constant(&mut self, expr: &ast::Expr) -> Checked<Const> {
        match self.known(expr)? {
            Value::Const(value) => Ok(value),
            other => self.mistyped(&other, "a constant", expr.span),
        }
    }

    pub fn constant_cells(&mut self, expr: &ast::Expr) -> Checked<CellSet> {
        match self.known(expr)? {
            Value::Const(Const::Cells(cells)) => Ok(cells),
            other => self.mistyped(&other, "an element or class", expr.span),
        }
    }

    pub fn constant_in(&mut self, expr: &ast::Expr, range: RangeInclusive<u32>) -> Checked<u32> {
        let value = self.constant(expr)?;
        match self.as_number(&value) {
            Some(number) if range.contains(&number) => Ok(number),
            Some(number) => {
                let hint = format!("it must be from {} to {}", range.start(), range.end());
                self.error(expr.span, format!("{number} is out of range"), hint)
            }
            None => self.mistyped(&Value::Const(value), "a number", expr.span),
        }
    }

    /// A colour's name means the colour here, even if the game has another use for it.
    pub fn colour(&mut self, expr: &ast::Expr) -> Checked<u8> {
        if let ast::ExprKind::Name(name) = &expr.kind
            && let Some(colour) = built_in::colour(name)
        {
            return Ok(colour);
        }
        self.constant_in(expr, 0..=15).map(|colour| colour as u8)
    }

    /// A state called `red` still serves as the colour.
    pub fn as_number(&self, value: &Const) -> Option<u32> {
        match value {
            Const::Number(number) => Some(*number),
            Const::Word(word) => built_in::colour(word).map(u32::from),
            _ => None,
        }
    }

    /// Turns a variable or a button into its value.
    pub fn read(&mut self, value: Value, span: Span) -> Checked<Value> {
        if value.is_variable() || matches!(value, Value::Fire | Value::Quit) {
            self.at_run_time(span)?;
        }
        if matches!(value, Value::Fire | Value::Quit) {
            self.outside_text(span)?;
        }
        if let Some(var) = value.model() {
            self.spend(span, self.storage.var(var).options.len() / 16)?;
        }
        Ok(match value {
            Value::Var(var) => self.held_in(var, var),
            Value::Item { vars, key } => {
                let copy = self.load(&vars, key, span)?;
                self.held_in(copy, vars[0])
            }
            Value::PlaceVar(var) => self.read_place(&var, span)?,
            Value::Nowhere => return Err(Stop::Absent),
            Value::Fire => Value::Cond(Cond::Input { mask: rockfall_formats::moves::FIRE, fresh: false }),
            Value::Control(control) => Value::Cond(self.is_down(control, false, span)?),
            Value::Quit => Value::Cond(Cond::Input { mask: rockfall_formats::moves::QUIT, fresh: false }),
            other => other,
        })
    }

    /// The value of a variable whose numbers mean what they mean in `model`.
    fn held_in(&self, var: VarId, model: VarId) -> Value {
        match self.storage.options.get(&model) {
            Some(options) => Value::Choice(Key::Var(var), options.iter().cloned().map(Some).collect()),
            None => Value::Num(Num::Var(var)),
        }
    }

    pub fn num(&mut self, value: Value, span: Span) -> Checked<Num> {
        let value = self.read(value, span)?;
        let number = |option: &Option<Const>| option.as_ref().and_then(|option| self.as_number(option));
        match &value {
            Value::Num(number) => Ok(number.clone()),
            Value::Const(constant) if let Some(number) = self.as_number(constant) => Ok(Num::Const(number)),
            Value::Choice(key, options)
                if options.iter().all(|option| option.is_none() || number(option).is_some()) =>
            {
                let table: Vec<_> = options.iter().map(number).collect();
                let same = table.iter().zip(0..).all(|(entry, key)| entry.is_none_or(|entry| entry == key));
                Ok(match key {
                    Key::Var(var) if same => Num::Var(*var),
                    _ => Num::Pick(key.clone(), table),
                })
            }
            _ => self.mistyped(&value, "a number", span),
        }
    }

    pub fn place(&mut self, value: Value, span: Span) -> Checked<Place> {
        self.place_and_slack(value, span).map(|(place, _)| place)
    }

    /// Also how far beyond the edge the place can lie.
    pub fn place_and_slack(&mut self, value: Value, span: Span) -> Checked<(Place, Offset)> {
        let value = self.read(value, span)?;
        let (from, slack, direction) = match self.located(value, span)? {
            Value::OnLayer(place, layer) => {
                return self
                    .place_and_slack(*place, span)
                    .map(|(place, slack)| (layers::pin(&place, layer), slack));
            }
            Value::Place { cursor, slack, direction } => (Some(cursor), slack, *direction),
            value if value.is_place() => (None, Offset::HERE, value),
            other => return self.mistyped(&other, "a place", span),
        };
        self.in_world(span)?;
        let offset =
            |option: &Const| if let Const::Direction(offset) = option { *offset } else { Offset::HERE };
        let step = match direction {
            Value::Choice(Key::Var(var), options) => Step::Pick(
                var,
                options.iter().map(|option| option.as_ref().map_or(Offset::HERE, offset)).collect(),
            ),
            Value::Choice(key, options) => {
                let mut offsets: Vec<Offset> = options.iter().flatten().map(offset).collect();
                offsets.sort();
                offsets.dedup();
                let index = |option: &Const| offsets.partition_point(|known| *known < offset(option)) as u32;
                let table = options.iter().map(|option| option.as_ref().map(index)).collect();
                Step::Pick(self.remember(Num::Pick(key, table)), offsets)
            }
            other => Step::Fixed(other.sample().map_or(Offset::HERE, offset)),
        };
        let longest = |axis: fn(&Offset) -> i32| {
            step.offsets().iter().map(|offset| axis(offset).abs()).max().unwrap_or(0)
        };
        let slack = self.within_reach(slack + Offset { x: longest(|o| o.x), y: longest(|o| o.y) }, span)?;
        if self.scope.context == Context::World {
            let reach = &mut self.storage.reach;
            *reach = Offset { x: reach.x.max(slack.x), y: reach.y.max(slack.y) };
        }
        Ok((Place { from, step }, slack))
    }

    pub fn within_reach(&mut self, offset: Offset, span: Span) -> Checked<Offset> {
        if offset.x.abs().max(offset.y.abs()) <= limits::REACH {
            return Ok(offset);
        }
        let message = format!("this reaches further than the limit of {} cells", limits::REACH);
        self.error(span, message, "get there with `at`, `walk` or `cell(x, y)`")
    }

    /// What a place holds, as a choice among all cells.
    pub fn content(&mut self, place: Value, span: Span) -> Checked<Value> {
        let place = self.place(place, span)?;
        let possible = self.possible_at(&place);
        self.spend(span, self.cells.codes.len() / 16)?;
        let options = self
            .cells
            .all()
            .iter()
            .map(|code| possible.contains(code).then(|| Const::Cells(CellSet::of(code))));
        Ok(Value::Choice(Key::Cell(Source::At(place)), options.collect()))
    }

    /// A cell value, or a place's content.
    pub fn cell_value(&mut self, value: Value, span: Span) -> Checked<Value> {
        match self.read(value, span)? {
            place if place.is_place() => self.content(place, span),
            value if value.is_cells() => Ok(value),
            other => self.mistyped(&other, "an element", span),
        }
    }

    pub fn cell(&mut self, value: Value, span: Span) -> Checked<Cell> {
        let code = |this: &mut Self, option: &Const| match option {
            Const::Cells(cells) => this.one_cell(*cells, span),
            _ => Err(Stop::Failed),
        };
        match self.cell_value(value, span)? {
            Value::Choice(key, options) => {
                let table =
                    options.iter().map(|option| option.as_ref().map(|option| code(self, option)).transpose());
                let table: Vec<Option<Code>> = table.collect::<Checked<_>>()?;
                // A write needs the table to know the layer.
                Ok(if self.layers().is_some() {
                    Cell::Pick(key, table)
                } else {
                    build::picked_cell(key, table)
                })
            }
            value => value.sample().map_or(Err(Stop::Failed), |only| code(self, only)).map(Cell::Const),
        }
    }

    /// As [`Self::list`], where the length may vary.
    pub fn items(&mut self, value: Value, span: Span) -> Checked<Items> {
        let (list, length) = match value {
            Value::Uneven(values, length) => (Value::List(values), Some(length)),
            other => (other, None),
        };
        Ok(Items { values: self.list(list, span)?, length })
    }

    pub fn list(&mut self, value: Value, span: Span) -> Checked<Vec<Value>> {
        let items = match value {
            Value::List(items) if items.len() <= limits::LIST => items.to_vec(),
            Value::Range(low, high) if ((high - low) as usize) < limits::LIST => {
                (low..=high).map(Value::number).collect()
            }
            Value::List(_) | Value::Range(..) => {
                let message = format!("this list is longer than the limit of {} items", limits::LIST);
                return self.error(span, message, "use `repeat` or `walk` for a long run");
            }
            other => return self.mistyped(&other, "a list", span),
        };
        self.spend(span, items.len())?;
        Ok(items)
    }
}
