//! Random directions, places, cells, classes and lists.

use super::{Field, Game, Kind, Scope};

pub const SIDES: [&str; 4] = ["left", "up", "right", "down"];

impl Game {
    pub(super) fn fixed_direction(&self) -> String {
        match self.dice.below(20) {
            0..=2 => "down".into(),
            3..=13 => self.dice.pick(&SIDES).into(),
            14..=17 => {
                format!("({} + {})", self.dice.pick(&["left", "right"]), self.dice.pick(&["up", "down"]))
            }
            18 => format!("«n * direction»(2 * {})", self.dice.pick(&SIDES)),
            _ => format!("«-direction»(-{})", self.dice.pick(&SIDES)),
        }
    }

    /// At most two cells along each axis. It may be absent.
    pub(super) fn direction(&self, scope: &Scope) -> String {
        self.dice.choose(&[
            (30, &|| Some(self.fixed_direction())),
            (22, &|| self.name_of(scope, Kind::Direction)),
            (2, &|| Some(format!("«turn_left»turn_left({})", self.direction(scope)))),
            (2, &|| Some(format!("«turn_right»turn_right({})", self.direction(scope)))),
            (2, &|| Some(format!("«-direction»(-{})", self.direction(scope)))),
            (scope.if_wild(3), &|| Some("«stick as direction»stick".into())),
            (scope.if_wild(2), &|| {
                Some(format!("«other sticks»{}", self.dice.pick(&["stick8", "stick(2)", "stick8(2)"])))
            }),
            (1, &|| Some(format!("«list[n]»sides[{}]", self.dice.between(1, 4)))),
            (1, &|| self.choice(scope, Kind::Direction)),
        ])
    }

    /// A direction along which a loop may go: one that is never `here`.
    pub(super) fn heading(&self, scope: &Scope) -> String {
        if self.dice.percent(60) { self.fixed_direction() } else { self.direction(scope) }
    }

    /// A place that is counted from `here` or from a named place.
    pub(super) fn near(&self, scope: &Scope) -> String {
        let far = || format!("«far direction»({} * {})", self.dice.between(3, 8), self.dice.pick(&SIDES));
        self.dice.choose(&[
            (60, &|| Some(self.direction(scope))),
            (4, &|| Some("here".into())),
            (8, &|| {
                Some(format!("«sum of directions»({} + {})", self.direction(scope), self.fixed_direction()))
            }),
            (1, &|| {
                Some(format!("«sum of directions»({} + {})", self.direction(scope), self.direction(scope)))
            }),
            (1, &|| Some(far())),
            (40, &|| {
                Some(self.dice.maybe(scope.locals.iter().filter(|it| it.kind == Kind::Place))?.name.clone())
            }),
        ])
    }

    pub(super) fn place(&self, scope: &Scope) -> String {
        self.dice.choose(&[
            (50, &|| Some(self.near(scope))),
            (1 + scope.if_wild(4), &|| Some(self.fixed_cell(scope))),
            (scope.if_wild(1), &|| {
                Some(format!(
                    "«variable * direction»(min({}, 2) * {})",
                    self.number_var().name,
                    self.dice.pick(&SIDES)
                ))
            }),
        ])
    }

    pub(super) fn fixed_cell(&self, scope: &Scope) -> String {
        let (width, height) = self.dice.pick(&self.sizes);
        let moved = |cell: String| format!("«cell + direction»({cell} + {})", self.direction(scope));
        self.dice.choose(&[
            (6, &|| Some(format!("«cell(direction)»cell({})", self.direction(scope)))),
            (scope.if_wild(6), &|| {
                let (x, y) = (self.small_number(scope, width), self.small_number(scope, height));
                Some(format!("«cell(x, y)»cell({x}, {y})"))
            }),
            (scope.if_wild(2), &|| self.skip_from_elsewhere(scope)),
            (scope.if_wild(5) + 1, &|| self.skip(scope, &self.heading(scope))),
            (if scope.budget >= 2 * self.most_cells() { scope.if_wild(6) } else { 0 }, &|| {
                Some(self.found_cell(scope))
            }),
            (2, &|| Some(moved(format!("cell({})", self.fixed_direction())))),
            (scope.if_wild(1), &|| Some(moved(self.skip(scope, &self.fixed_direction())?))),
        ])
    }

    fn found_cell(&self, scope: &Scope) -> String {
        let class = self.fixed_class();
        match self.dice.below(3) {
            0 => format!("«find»find({class})"),
            1 => format!("«find»find({class}, {})", self.number_up_to(scope, 5)),
            _ => format!("«random cell»random({class})"),
        }
    }

    pub(super) fn skip(&self, scope: &Scope, along: &str) -> Option<String> {
        self.may_reach_edge(scope).then(|| format!("«skip»(skip {along} over {})", self.class(scope)))
    }

    fn skip_from_elsewhere(&self, scope: &Scope) -> Option<String> {
        let class = match self.layers {
            0 | 1 => self.class(scope),
            _ => format!("{} except {}", self.element_on(0), self.element_on(1)),
        };
        let (along, from) = (self.heading(scope), self.near(scope));
        self.may_reach_edge(scope).then(|| format!("«skip from»(skip {along} from {from} over {class})"))
    }

    pub(super) fn directions(&self, scope: &Scope) -> String {
        match self.dice.below(14) {
            0..=3 => "[left, right]".into(),
            4 | 5 => "«sides»sides".into(),
            6 => "«around»around".into(),
            7 => "«square»square".into(),
            8 => "«const»corners".into(),
            9 => format!("«list of run-time values»[{}]", self.several(1, 3, ", ", || self.direction(scope))),
            11 if !scope.screen => {
                format!("«list in a table»({}){}.arms", self.near(scope), self.on_a_layer("arms"))
            }
            12 if scope.wild && scope.depth < 2 => {
                format!("«within»within(min({}, 2))", self.number_var().name)
            }
            10 if scope.if_wild(1) > 0 => {
                let list = || format!("[{}]", self.several(1, 3, ", ", || self.fixed_direction()));
                format!(
                    "«lists of several lengths»[{}][{}]",
                    self.several(2, 3, ", ", list),
                    self.number_var().name
                )
            }
            _ => format!("[{}]", self.several(1, 3, ", ", || self.fixed_direction())),
        }
    }

    /// An element with some of its fields chosen; `value` gives each of those.
    fn state(&self, value: impl Fn(&Field) -> String) -> String {
        let element = &self.elements[self.dice.below(self.elements.len())];
        let chosen =
            element.fields.iter().map(|index| &self.fields[*index]).filter(|_| self.dice.percent(65));
        let chosen: Vec<_> = chosen
            .map(|field| match &field.name {
                Some(name) => format!("{name}: {}", value(field)),
                None => value(field),
            })
            .collect();
        if chosen.is_empty() {
            element.name.clone()
        } else {
            format!("{}({})", element.name, chosen.join(", "))
        }
    }

    pub(super) fn fixed_state(&self) -> String {
        self.state(|field| self.dice.pick(&field.values))
    }

    /// Something to write.
    pub(super) fn cell(&self, scope: &Scope) -> String {
        let computed = |field: &Field| {
            let found = match field.kind {
                Kind::Number(low, high) => {
                    self.named(scope, |kind| matches!(kind, Kind::Number(..))).map(|found| {
                        if is_run_time(&found.name) {
                            format!("{} {}", found.name, self.dice.pick(&["", "+ 1", "- 1", "mod 3 + 1"]))
                        } else {
                            format!("min(max({} + 1, {low}), {high})", found.name)
                        }
                    })
                }
                kind @ Kind::Word(_) => self.name_of(scope, kind),
                kind => {
                    self.name_of(scope, kind).filter(|name| is_run_time(name) || name.contains("«own field»"))
                }
            };

            found.map_or_else(|| self.dice.pick(&field.values), |name| format!("«computed state»{name}"))
        };
        self.dice.choose(&[
            (20, &|| Some(self.fixed_state())),
            (4, &|| Some(self.elements[0].name.clone())),
            (8, &|| Some(self.state(computed))),
            (8, &|| self.name_of(scope, Kind::Cell)),
            (3, &|| scope.has_me.then(|| "«me»me".into())),
            (scope.if_cells(3), &|| Some(format!("«content»content({})", self.place(scope)))),
            (1, &|| self.choice(scope, Kind::Cell)),
        ])
    }

    pub(super) fn fixed_class(&self) -> String {
        self.dice.choose(&[
            (8, &|| Some(self.elements[0].name.clone())),
            (8, &|| Some(self.fixed_state())),
            (6, &|| Some(format!("«class»{}", self.dice.maybe(&self.classes)?))),
            (6, &|| Some(format!("«A | B»({})", self.several(2, 4, " | ", || self.fixed_state())))),
            (3, &|| Some(format!("«except»({})", self.all_but()))),
        ])
    }

    pub(super) fn class(&self, scope: &Scope) -> String {
        self.name_of(scope, Kind::Class).unwrap_or_else(|| self.fixed_class())
    }

    pub(super) fn value(&self, scope: &Scope, kind: Kind) -> String {
        match kind {
            Kind::Number(_, high) => self.number_up_to(scope, high),
            Kind::Bool => format!("(true and {})", self.condition(scope, 1)),
            Kind::Direction => self.direction(scope),
            Kind::Place => self.fixed_cell(scope),
            Kind::Cell => self.cell(scope),
            Kind::Class => self.class(scope),
            Kind::Word(_) | Kind::Sound => {
                self.name_of(scope, kind).unwrap_or_else(|| self.fixed_value(kind))
            }
            Kind::Variable => self.number_var().name,
        }
    }

    pub(super) fn fixed_value(&self, kind: Kind) -> String {
        match kind {
            Kind::Number(low, high) => self.dice.pick(&[low, high, self.dice.between(low, high)]).to_string(),
            Kind::Bool => self.dice.pick(&["true", "false"]).into(),
            Kind::Word(field) => self.dice.pick(&self.fields[field].values),
            Kind::Direction | Kind::Place => self.dice.pick(&SIDES).into(),
            Kind::Cell | Kind::Class => self.fixed_state(),
            Kind::Sound => format!("s{}", self.dice.below(self.sounds)),
            Kind::Variable => self.number_var().name,
        }
    }

    pub(super) fn choice(&self, scope: &Scope, kind: Kind) -> Option<String> {
        let scope = scope.deeper()?;
        let branch = || match kind {
            Kind::Number(..) => self.value(&scope, kind),
            Kind::Direction | Kind::Word(_) if self.dice.percent(40) => self.value(&scope, kind),
            _ => self.fixed_value(kind),
        };
        let (yes, no) = (branch(), branch());
        Some(format!("«if then else»(if {} then {yes} else {no})", self.condition(&scope, 0)))
    }
}

/// Whether a value is surely not known when the game is built. A constant that a field lacks is an error.
fn is_run_time(value: &str) -> bool {
    value.starts_with("«read variable»") || value.starts_with("«place.field»") && !value.contains("(me)")
}
