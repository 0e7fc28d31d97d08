//! Random lists, place variables, distances, `least` and `most`, and changes to one field.

use super::places::SIDES;
use super::{Game, Kind, Named, Scope, Style};

impl Game {
    pub(super) fn declare_lists(&mut self) -> Vec<String> {
        let mut out = Vec::new();
        if self.style == Style::Physics && self.dice.percent(50) {
            return out;
        }
        for index in 0..self.dice.pick(&[0, 0, 1, 2]) {
            let (low, high) = (self.dice.pick(&[0, 0, 2]), self.dice.pick(&[9, 255, 999, 99_999]));
            let (kind, domain) = match self.dice.below(6) {
                0..=2 => (Kind::Number(low, high), format!("{low}..{high}")),
                3 => (Kind::Bool, "bool".into()),
                4 => (Kind::Direction, SIDES.join(" | ")),
                _ => (Kind::Cell, self.any().into()),
            };
            let long = kind != Kind::Cell && self.dice.percent(10);
            let count = if long { self.dice.pick(&[86, 130]) } else { self.dice.between(1, 5) };
            let values = self.several(count, count, ", ", || self.fixed_value(kind));
            let word = self.dice.pick(&["var", "var", "keep"]);
            out.push(format!("«list of variables»{word} vector{index}[{count}]: {domain} = [{values}]"));
            self.lists.push((Named { name: format!("vector{index}"), kind }, count));
        }
        self.spots = self.dice.percent(35);
        if self.spots {
            out.push(format!("«place variable»{} venue: place", self.dice.pick(&["var", "keep"])));
            out.push("«list of places»var venues[3]: place = [cell(0, 0), nowhere, cell(2, 1)]".into());
        }
        out
    }

    /// Mostly from 1 to `count`, and sometimes just outside. It has no marks, so a list's name ends the marks.
    fn index(&self, scope: &Scope, count: usize) -> String {
        match self.dice.below(4) {
            0 if scope.wild => format!("random({})", count + 2),
            1 => self.number_var().name,
            2 => format!("clock mod {count} + 1"),
            _ => format!("clock mod {}", count + 2),
        }
    }

    /// An item of a list of variables.
    pub(super) fn item(&self, scope: &Scope, wanted: impl Fn(Kind) -> bool) -> Option<Named> {
        let (list, count) = self.dice.maybe(self.lists.iter().filter(|(list, _)| wanted(list.kind)))?;
        let index = match self.dice.percent(25) {
            true => self.dice.between(1, *count).to_string(),
            false => self.index(scope, *count),
        };
        Some(Named { name: format!("«item of a list»{}[{index}]", list.name), kind: list.kind })
    }

    /// An item of a list that is written out.
    fn picked(&self, scope: &Scope, item: impl Fn() -> String) -> String {
        let count = self.dice.between(1, 4);
        format!(
            "«index at run time»([{}][{}])",
            self.several(count, count, ", ", item),
            self.index(scope, count)
        )
    }

    /// A direction or a cell out of a constant list.
    pub(super) fn picked_constant(&self, scope: &Scope, wanted: impl Fn(Kind) -> bool) -> Option<Named> {
        let kind = self.dice.maybe([Kind::Direction, Kind::Cell].into_iter().filter(|kind| wanted(*kind)))?;
        Some(Named { name: self.picked(scope, || self.fixed_value(kind)), kind })
    }

    fn spot(&self, scope: &Scope) -> Option<String> {
        self.spots.then(|| match self.dice.below(3) {
            0 => format!("«list of places»venues[{}]", self.index(scope, 3)),
            _ => "«place variable»venue".into(),
        })
    }

    /// A number and a bound on it.
    pub(super) fn listed_number(&self, scope: &Scope, depth: usize) -> Option<(String, usize)> {
        let small = || self.number(scope, 0);
        match self.dice.below(6) {
            0 | 1 if !scope.screen => {
                Some((format!("«distance»distance({}, {})", self.near(scope), self.anywhere(scope)), 8190))
            }
            2 => {
                let ((a, top_a), (b, top_b)) = (self.number(scope, depth), small());
                Some((format!("«difference»difference({a}, {b})"), top_a.max(top_b)))
            }
            3 if scope.wild => {
                let draws = self.several(3, 3, ", ", || format!("random({})", self.dice.between(2, 200)));
                Some((format!("«draws in a list»[{draws}][{}]", self.dice.between(1, 3)), 199))
            }
            4 if self.if_vars(scope, 1) > 0 => {
                Some((self.picked(scope, || format!("min({}, 999)", small().0)), 999))
            }
            5 if self.if_vars(scope, 1) > 0 => {
                Some((self.picked(scope, || self.dice.below(400).to_string()), 399))
            }
            _ => None,
        }
    }

    fn anywhere(&self, scope: &Scope) -> String {
        self.spot(scope).filter(|_| self.if_vars(scope, 1) > 0).unwrap_or_else(|| self.fixed_cell(scope))
    }

    pub(super) fn place_test(&self, scope: &Scope) -> Option<String> {
        let spot = self.spot(scope)?;
        Some(match self.dice.below(3) {
            0 => format!("«nowhere»{spot} == nowhere"),
            1 => format!("«is»{spot} + {} is {}", self.direction(scope), self.class(scope)),
            _ => format!("«== of places»{spot} {} {}", self.dice.pick(&["==", "!="]), self.near(scope)),
        })
    }

    pub(super) fn place_assignment(&self, scope: &Scope) -> Option<String> {
        let spot = self.spot(scope)?;
        Some(match self.dice.below(8) {
            0 => format!("«nowhere»{spot} = nowhere"),
            1 | 2 => format!("«+= of a place»{spot} += {}", self.direction(scope)),
            3 => format!("«place = cell»{spot} = {}", self.fixed_state()),
            _ => format!("«= of a place»set {spot} = {}", self.place(scope)),
        })
    }

    pub(super) fn field_assignment(&self, scope: &Scope) -> Option<String> {
        let used = self.elements.iter().flat_map(|element| &element.fields).map(|index| &self.fields[*index]);
        let field = self.dice.maybe(used.filter(|field| field.name.is_some()))?;
        let (place, name) = (self.dice.pick(&["here", "left", "down", "up"]), field.name.as_ref()?);
        let (operator, value) = match field.kind {
            Kind::Number(..) if self.dice.percent(50) => {
                (self.dice.pick(&["+=", "-="]), self.number_up_to(scope, 3))
            }
            Kind::Number(..) if self.if_vars(scope, 1) > 0 => ("=", self.number_var().name),
            Kind::Direction if scope.wild => ("=", "stick".into()),
            _ => ("=", self.dice.pick(&field.values)),
        };
        Some(format!("«change of a field»set {place}{}.{name} {operator} {value}", self.on_a_layer(name)))
    }

    /// `least` or `most`, over a list whose items the scope already knows by this name.
    pub(super) fn best(&self, scope: &Scope, name: &str, list: &str) -> String {
        let word = self.dice.pick(&["least", "most"]);
        let filter =
            if self.dice.percent(50) { format!(", {}", self.condition(scope, 0)) } else { String::new() };
        format!("«{word}»{word} {name} in {list}{filter} by {}", self.number(scope, 1).0)
    }
}
