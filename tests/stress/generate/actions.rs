//! Random actions.

use super::numbers::TOP;
use super::{Game, Kind, Scope};

impl Game {
    pub(super) fn actions(&self, scope: &Scope) -> String {
        let actions = self.several(1, self.dice.pick(&[1, 2, 3]), "; ", || self.action(scope));
        if scope.in_loop && self.dice.percent(25) { format!("{actions}; «break»break") } else { actions }
    }

    fn action(&self, scope: &Scope) -> String {
        if scope.together {
            return self.own_action(scope);
        }
        let moving = |verb: &str| match self.dice.percent(35) && (verb == "move" || self.layers == 0) {
            true => Some(format!("«{verb} as»{verb} {} as {}", self.place(scope), self.cell(scope))),
            false => Some(format!("«{verb}»{verb} {}", self.place(scope))),
        };
        let cells = |weight| scope.if_cells(weight);
        self.dice.choose(&[
            (cells(16), &|| Some(format!("«become»become {}", self.cell(scope)))),
            (cells(14), &|| Some(format!("«place = cell»{} = {}", self.target(scope), self.cell(scope)))),
            (cells(3), &|| Some(format!("«place = place»{} = {}", self.target(scope), self.target(scope)))),
            (cells(12), &|| moving("move")),
            (cells(8), &|| moving("swap")),
            (self.if_layers(scope, 16), &|| self.layer_action(scope)),
            (cells(2), &|| self.rotation(scope)),
            (cells(3), &|| {
                let place = self.target(scope);
                Some(format!("«wake»{place} = {}; wake({place})", self.cell(scope)))
            }),
            (scope.if_wild(1), &|| Some(format!("«frozen»frozen = {}", self.value(scope, Kind::Bool)))),
            (cells(5), &|| self.field_assignment(scope)),
            (cells(1 + scope.if_wild(8)), &|| self.place_assignment(scope)),
            (3 + scope.if_wild(24), &|| self.assignment(scope)),
            (2, &|| Some(format!("«block»{}", self.rules(&scope.deeper()?, 3)))),
            (3, &|| Some(format!("«template as an action»{}", self.call(scope)?))),
            (cells(4), &|| {
                let inner = Scope { in_loop: false, ..scope.deeper()? };
                Some(format!("«at»at {} {}", self.place(scope), self.rules(&inner, 2)))
            }),
            (cells(2 + scope.if_wild(3)), &|| {
                Some(format!(
                    "«walk»walk {} {}",
                    self.heading(scope),
                    self.visit(scope, self.longest_side())?
                ))
            }),
            (cells(5), &|| Some(format!("«everywhere»everywhere {}", self.visit(scope, self.most_cells())?))),
            (1 + scope.if_wild(3), &|| self.repetition(scope)),
            (cells(3), &|| Some(format!("«run»run {}", self.pass(scope)?))),
            (5, &|| Some(format!("«sound»sound {}", self.value(scope, Kind::Sound)))),
            (cells(scope.if_wild(1)), &|| {
                let length = self.dice.pick(&["", " for 1", " for 3", " for 200"]);
                Some(format!(
                    "«say»say \"{}\"{length}",
                    self.dice.pick(&["HI", "AT {clock}", "{clock:1} LEFT"])
                ))
            }),
            (scope.if_wild(2), &|| {
                self.scores.then(|| format!("«record»record {} in best", self.number_up_to(scope, 999)))
            }),
            (scope.if_wild(1), &|| Some(self.dice.pick(&["«play»play", "«resume»resume"]).into())),
            (scope.if_wild(1), &|| Some(format!("«show»show Page{}", self.dice.maybe(0..self.screens)?))),
            (2, &|| Some("«nothing»nothing".into())),
        ])
    }

    /// A place that cannot be taken for a variable.
    fn target(&self, scope: &Scope) -> String {
        match self.place(scope) {
            place if place.rsplit('»').next().is_some_and(|name| name.starts_with(['v', 'a'])) => {
                format!("({place} + here)")
            }
            place => place,
        }
    }

    fn rotation(&self, scope: &Scope) -> Option<String> {
        let along = self.heading(scope);
        let to = match self.dice.below(4) {
            0 => format!("{} * {along}", self.dice.between(1, 3)),
            // If the place is not on the line, this runs to the edge.
            1 => self.may_reach_edge(scope).then(|| self.place(scope))?,
            _ => self.skip(scope, &along)?,
        };
        Some(format!("«rotate»rotate {along} to {to}"))
    }

    pub(super) fn assignment(&self, scope: &Scope) -> Option<String> {
        if scope.wild && self.dice.percent(4) {
            let name = self.dice.pick(&["level", "difficulty", "tick_ms", "border_colour", "view_left"]);
            return Some(format!("«set a built-in variable»{name} += {}", self.number_up_to(scope, 5)));
        }
        let passed = scope.locals.iter().filter(|local| local.kind == Kind::Variable);
        let var = self.dice.maybe(self.vars.iter().chain(passed.clone()).chain(passed))?;
        let var = self.item(scope, |_| true).filter(|_| self.dice.percent(40)).unwrap_or(var.clone());
        let name = &var.name;
        Some(match (var.kind, self.dice.below(3)) {
            (Kind::Number(..) | Kind::Variable, 0) => {
                let amount = self.dice.pick(&["1".into(), self.number_up_to(scope, TOP / 2)]);
                format!("«+=»{name} += {amount}")
            }
            (Kind::Number(..) | Kind::Variable, 1) => {
                format!("«-=»{name} -= {}", self.dice.pick(&["1".into(), self.number(scope, 1).0]))
            }
            (Kind::Number(..), _) if self.dice.percent(30) => {
                format!("«=»{name} = {}", self.fixed_value(var.kind))
            }
            // A constant that is out of range would be an error.
            (Kind::Number(..) | Kind::Variable, _) => {
                format!("«=»{name} = max({}, {})", self.number(scope, 2).0, self.number_var().name)
            }
            (Kind::Direction, _) => {
                let turned = format!("{}({name})", self.dice.pick(&["turn_left", "turn_right", "-"]));
                let stick = if scope.wild { "stick".into() } else { turned.clone() };
                format!(
                    "«= of a direction»{name} = {}",
                    self.dice.pick(&[turned, stick, self.fixed_value(var.kind)])
                )
            }
            (Kind::Bool, 0) => format!("«= of a bool»{name} = not {name}"),
            (Kind::Bool, _) => format!("«= of a bool»{name} = {}", self.value(scope, Kind::Bool)),
            (kind, _) => format!("«= of a word or cell»{name} = {}", self.value(scope, kind)),
        })
    }

    /// What a loop over this many cells runs.
    fn visit(&self, scope: &Scope, cells: usize) -> Option<String> {
        let inner = Scope { budget: scope.budget / cells, in_loop: true, ..scope.deeper()? };
        match self.pass(&inner).filter(|_| self.dice.percent(40)) {
            Some(pass) => Some(format!("«running»running {pass}")),
            None => (inner.budget > 0).then(|| self.rules(&inner, 2)),
        }
    }

    fn repetition(&self, scope: &Scope) -> Option<String> {
        let most = self.dice.pick(&[2, 3, 5, 5, 256, 300]);
        let inner = Scope { budget: scope.budget / most, in_loop: true, ..scope.deeper()? };
        let count = if self.dice.percent(50) { most.to_string() } else { self.number_up_to(scope, most) };
        (inner.budget > 0).then(|| format!("«repeat»repeat {count} {}", self.rules(&inner, 2)))
    }

    fn pass(&self, scope: &Scope) -> Option<&str> {
        let passes = self.routines.iter().filter(|it| it.parameters.is_none() && it.budget <= scope.budget);
        Some(&self.dice.maybe(passes)?.name)
    }
}
