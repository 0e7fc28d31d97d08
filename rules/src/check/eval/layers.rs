//! Which layer a test or a look-up means. Most rules never say: the elements that they name tell.

use super::Evaluator;
use crate::Span;
use crate::blueprint::Layers;
use crate::check::names::Meaning;
use crate::check::value::{Checked, Const, Value};
use crate::check::{build, layers};
use crate::program::*;
use crate::syntax::ast;

impl Evaluator<'_> {
    pub fn layers(&self) -> Option<&Layers> {
        self.storage.layers.as_ref()
    }

    /// The layer that `here` is on.
    pub fn own_layer(&self) -> usize {
        let Some(layers) = self.layers() else { return 0 };
        self.scope.layer.or_else(|| layers.layer_of(self.scope.me?)).unwrap_or(layers.main)
    }

    pub fn layer_of_place(&self, place: &Place) -> usize {
        layers::pinned(place).unwrap_or(self.own_layer())
    }

    /// The codes that a place can hold.
    pub fn possible_at(&self, place: &Place) -> CellSet {
        self.layers().map_or(self.cells.all(), |layers| layers.holds(self.layer_of_place(place)))
    }

    /// The code `Nothing` as a class, which is empty in a game without layers.
    pub fn nothing(&self) -> CellSet {
        self.layers().map(|layers| layers.nothing).into_iter().collect()
    }

    /// What `Any` stands for.
    pub fn any_cell(&self) -> CellSet {
        self.layers().map_or(self.cells.all(), |layers| layers.holds(layers.main))
    }

    /// The class of a `for`.
    pub fn cells_with_rules(&mut self, class: &ast::Expr) -> Checked<CellSet> {
        let cells = self.constant_cells(class)?;
        if !cells.is_empty() && cells == self.nothing() {
            let hint = "declare an element in the layer, and make it the layer's `empty`";
            return self.error(class.span, "`Nothing` cannot have rules", hint);
        }
        Ok(cells - self.nothing())
    }

    /// The layers that some of these cells are on, from the bottom.
    pub fn layers_among(&self, cells: CellSet) -> Vec<usize> {
        let Some(layers) = self.layers() else { return Vec::new() };
        (0..layers.count()).filter(|layer| layers.cells(*layer).meets(cells)).collect()
    }

    /// The same, but `Nothing` alone means the own layer.
    fn layers_meant(&self, cells: CellSet) -> Vec<usize> {
        if !cells.is_empty() && cells == self.nothing() {
            vec![self.own_layer()]
        } else {
            self.layers_among(cells)
        }
    }

    pub(super) fn is_of_own_layer(&self, class: &Value) -> bool {
        self.layers().is_none_or(|layers| members(class).is_subset(layers.cells(self.own_layer())))
    }

    /// What `less` has on layers where `class` has nothing. Taking that from the class would change nothing.
    pub(super) fn on_other_layers(
        &mut self,
        class: &Value,
        less: &Value,
        span: Span,
    ) -> Checked<Option<Value>> {
        let is_plain =
            |class: &&Const| less.constants().iter().all(|less| self.apart(class, less).is_empty());
        if self.layers().is_none() || class.constants().iter().all(is_plain) {
            return Ok(None);
        }
        let apart =
            |this: &mut Self, class: &Const, less: &Const| Ok(Some(Const::Cells(this.apart(class, less))));
        self.zip(class.clone(), less.clone(), span, apart).map(Some)
    }

    /// The same, of two constants.
    fn apart(&self, class: &Const, less: &Const) -> CellSet {
        let (Some(layers), Const::Cells(class), Const::Cells(less)) = (self.layers(), class, less) else {
            return CellSet::EMPTY;
        };
        let own = self.layers_meant(*class);
        if own.is_empty() {
            return CellSet::EMPTY;
        }
        let is_apart = |code: &Code| layers.layer_of(*code).is_some_and(|layer| !own.contains(&layer));
        less.iter().filter(is_apart).collect()
    }

    /// `class except less`. It refuses `Any except Lava` where lava is on another layer, since no class can say that.
    pub(super) fn except(&mut self, class: Value, less: Value, span: Span) -> Checked<Value> {
        if let Some(apart) = self.on_other_layers(&class, &less, span)? {
            let [own, other] = [&class, &apart].map(|cells| self.layers_meant(members(cells)));
            let first = own.iter().find(|layer| **layer != other[0]).unwrap_or(&own[0]);
            let (first, second) = (self.layer_name(*first), self.layer_name(other[0]));
            let hint = "both can be in one cell; write this out after `is` or `over`, or in `count`, `find` or `random`";
            return self.error(span, format!("this takes cells of {second} from a class of {first}"), hint);
        }
        self.without(class, less, span)
    }

    /// The part of `class except less` that stays within each layer.
    pub(super) fn without(&mut self, class: Value, less: Value, span: Span) -> Checked<Value> {
        let (nothing, empty) = (self.nothing(), self.empty_among(&class));
        self.combine_cells(class, less, span, |a, b| if b.meets(nothing) { a - b - empty } else { a - b })
    }

    /// What `except Nothing` takes from a class of one layer besides: that layer's `empty` element.
    fn empty_among(&self, class: &Value) -> CellSet {
        match (self.layers(), &self.layers_among(members(class))[..]) {
            (Some(layers), [only]) => CellSet::of(layers.empty(*only)),
            _ => CellSet::EMPTY,
        }
    }

    /// For messages.
    pub fn layer_name(&self, layer: usize) -> String {
        let name = self.layers().and_then(|layers| layers.layers[layer].name.as_ref());
        name.map_or("the top layer".into(), |name| format!("the layer `{name}`"))
    }

    pub(super) fn layer_named(&self, name: &str) -> Option<usize> {
        self.names.get(name).filter(|global| matches!(global.meaning, Meaning::Layer))?;
        self.layers()?.layers.iter().position(|layer| layer.name.as_deref() == Some(name))
    }

    /// A layer's name as a value: the class of its elements.
    pub(super) fn layer_class(&mut self, name: &str, span: Span) -> Checked<Value> {
        match self.layers().zip(self.layer_named(name)) {
            Some((layers, layer)) => Ok(Value::Const(Const::Cells(layers.cells(layer)))),
            None => self.error(span, "the number of states depends on this layer", "list them with `|`"),
        }
    }

    pub(super) fn nothing_value(&mut self, span: Span) -> Checked<Value> {
        if self.layers().is_none() {
            let hint = "test for the empty element, such as `Space`, or declare a `layer`";
            return self.error(span, "only a game with layers has `Nothing`", hint);
        }
        Ok(Value::Const(Const::Cells(self.nothing())))
    }

    /// `place.layer`
    pub(super) fn on_layer(&mut self, place: Value, layer: usize, span: Span) -> Checked<Value> {
        match place {
            Value::OnLayer(place, _) => Ok(Value::OnLayer(place, layer)),
            place if place.is_place() => Ok(Value::OnLayer(Box::new(place), layer)),
            other => self.mistyped(&other, "a place", span),
        }
    }

    /// A place that names no layer, moved to this one.
    fn moved_to(&self, place: Value, layer: usize) -> Value {
        let stays = layer == self.own_layer() || matches!(place, Value::OnLayer(..));
        if stays { place } else { Value::OnLayer(Box::new(place), layer) }
    }

    /// `place is class`, in a game with layers: the cell holds a member on some layer.
    pub(super) fn holds_member(&mut self, place: Value, class: Value, span: Span) -> Checked<Cond> {
        let cells = members(&class);
        let (own, mut tested) = (self.own_layer(), self.layers_among(cells));
        let mut bare = own;
        if let Value::OnLayer(_, layer) = place {
            (tested, bare) = (vec![layer], layer);
        } else if tested.is_empty() {
            tested.push(own);
        } else if let ([only], Value::Choice(..)) = (&tested[..], &class) {
            // It is what some place on that layer holds.
            bare = *only;
        } else if cells.meets(self.nothing()) && !tested.contains(&own) {
            let (own, other) = (self.layer_name(own), self.layer_name(tested[0]));
            return self.which_layer(span, format!("`Nothing` could be on {own} or on {other}"), "is …");
        }
        let mut tests = Vec::new();
        for layer in tested {
            let content = self.content(self.moved_to(place.clone(), layer), span)?;
            let (nothing, empty) = (self.nothing(), self.layers().map(|layers| layers.empty(layer)));
            let class = self.map(class.clone(), span, |_, class| match class {
                Const::Cells(cells) if cells.meets(nothing) => {
                    let empty = empty.filter(|_| layer == bare).into_iter().collect();
                    Ok(Some(Const::Cells((*cells - nothing) | empty)))
                }
                other => Ok(Some(other.clone())),
            })?;
            tests.push(self.is(content, class, span)?);
        }
        Ok(build::any(tests))
    }

    /// The place, on the layer that a variable's cells are all on, if there is one.
    pub(super) fn where_values_are(&self, place: Value, values: &[Const]) -> Value {
        let cells =
            values.iter().fold(CellSet::EMPTY, |all, value| all | members(&Value::Const(value.clone())));
        match self.layers_among(cells)[..] {
            [only] => self.moved_to(place, only),
            _ => place,
        }
    }

    /// The place, on the layer that has entries in a table or elements with a field.
    pub(super) fn where_entries_are(
        &mut self,
        place: Value,
        cells: CellSet,
        member: &ast::Word,
    ) -> Checked<Value> {
        let (name, span) = (&member.text, member.span);
        match self.layers_among(cells)[..] {
            _ if !place.is_place() || matches!(place, Value::OnLayer(..)) => Ok(place),
            [] => Ok(place),
            [only] => Ok(self.moved_to(place, only)),
            [lower, upper, ..] => {
                let (lower, upper) = (self.layer_name(lower), self.layer_name(upper));
                self.which_layer(span, format!("both {lower} and {upper} have `{name}`"), &format!(".{name}"))
            }
        }
    }

    fn which_layer<T>(&mut self, span: Span, message: String, rest: &str) -> Checked<T> {
        let names =
            self.layers().into_iter().flat_map(|layers| &layers.layers).map(|layer| layer.name.clone());
        let names: Vec<Option<String>> = names.collect();
        let (example, gap) = (
            names.iter().flatten().next().cloned().unwrap_or_default(),
            if rest.starts_with('.') { "" } else { " " },
        );
        let mut hint = format!("name the layer, as in `down.{example}{gap}{rest}`");
        if names.contains(&None) {
            hint += "; a last line `layer things` gives the top one a name";
        }
        self.error(span, message, hint)
    }

    /// `count(list is cells)`, in a game with layers.
    pub(super) fn count_members(
        &mut self,
        items: Vec<Value>,
        cells: CellSet,
        wanted: bool,
        span: Span,
    ) -> Checked<Num> {
        let mut tests = Vec::new();
        for item in items {
            let test = self.is(item, Value::Const(Const::Cells(cells)), span)?;
            tests.push(if wanted { test } else { build::not(test) });
        }
        let plain = |test: &Cond| {
            let (test, holds) = if let Cond::Not(inner) = test { (&**inner, false) } else { (test, true) };
            let Cond::Is(Source::At(place), cells) = test else { return None };
            Some((place.clone(), if holds { *cells } else { self.possible_at(place) - *cells }))
        };
        if let Some(plain) = tests.iter().map(plain).collect::<Option<Vec<_>>>()
            && let Some((first, cells)) = plain.first().cloned()
            && plain.iter().all(|(place, _)| self.layer_of_place(place) == self.layer_of_place(&first))
        {
            return Ok(Num::Count(plain.into_iter().map(|(place, _)| place).collect(), cells));
        }
        let total = self.scratch_var(tests.len() as u32);
        let steps = tests.into_iter().map(|test| build::when(test, vec![build::step(total, Operator::Add)]));
        self.prepare([build::set(total, 0)].into_iter().chain(steps).collect());
        Ok(Num::Var(total))
    }
}

/// The cells of every class that a value can be.
fn members(class: &Value) -> CellSet {
    let cells = |class: &Const| if let Const::Cells(cells) = class { *cells } else { CellSet::EMPTY };
    class.constants().into_iter().fold(CellSet::EMPTY, |all, class| all | cells(class))
}
