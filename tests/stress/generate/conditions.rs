//! Random conditions.

use super::super::script::KEYS;
use super::places::SIDES;
use super::{Game, Kind, Scope};

impl Game {
    pub(super) fn condition(&self, scope: &Scope, depth: usize) -> String {
        let inner = || self.condition(scope, depth - 1);
        self.dice.choose(&[
            (scope.if_cells(44), &|| Some(format!("«is»{} is {}", self.place(scope), self.class(scope)))),
            (scope.if_cells(10), &|| {
                Some(format!("«is not»{} is not {}", self.place(scope), self.class(scope)))
            }),
            (self.if_layers(scope, 24), &|| Some(self.layer_condition(scope))),
            (scope.if_cells(7), &|| {
                let amount = self.dice.pick(&["all", "some", "no"]);
                Some(format!("«{amount}»{amount} {} is {}", self.directions(scope), self.class(scope)))
            }),
            (scope.if_cells(2), &|| {
                Some(format!("«has»{} has {}", self.place(scope), self.dice.maybe(&self.tables)?.name))
            }),
            (scope.if_cells(2), &|| {
                Some(format!("«define»bears({}, {})", self.place(scope), self.class(scope)))
            }),
            (self.if_vars(scope, 1), &|| Some("«define»ripe".into())),
            (scope.if_cells(2), &|| Some(format!("«inside»inside({})", self.place(scope)))),
            (scope.if_cells(2), &|| {
                let like = if scope.has_me { "me".into() } else { self.name_of(scope, Kind::Cell)? };
                Some(format!("«is a run-time cell»{} is {like}", self.place(scope)))
            }),
            (2, &|| Some(format!("«cell is»{} is {}", self.name_of(scope, Kind::Cell)?, self.class(scope)))),
            (scope.if_cells(2), &|| (!scope.together).then(|| format!("«due»due({})", self.place(scope)))),
            (6, &|| self.own_word(scope)),
            (4 + self.if_vars(scope, 12), &|| Some(self.comparison(scope))),
            (self.if_vars(scope, 2), &|| {
                let number = || self.number(scope, 1).0;
                Some(format!(
                    "«in, of run-time numbers»({}) in [{}, {}] | 2..3",
                    number(),
                    number(),
                    number()
                ))
            }),
            (3 + self.if_vars(scope, 3), &|| self.equality(scope)),
            (self.if_vars(scope, 10), &|| Some(format!("«bool»{}", self.name_of(scope, Kind::Bool)?))),
            (3 * depth, &|| Some(format!("«and»({} and {})", inner(), inner()))),
            (4 * depth, &|| Some(format!("«or»({} or {})", inner(), inner()))),
            (3 * depth, &|| Some(format!("«not»not ({})", inner()))),
            (scope.if_wild(8), &|| Some(self.chance(scope))),
            (scope.if_wild(4), &|| {
                Some(format!("«every»every {}", self.dice.pick(&[1, 2, 2, 3, 4, 5, 8, 300])))
            }),
            (scope.if_wild(1), &|| {
                Some(format!("«every that varies»every (min({}, 5))", self.number_var().name))
            }),
            (scope.if_wild(12), &|| Some(self.input())),
            (self.if_vars(scope, 1), &|| {
                Some(self.dice.pick(&["«settled»settled", "«settled»not settled"]).into())
            }),
            (scope.if_wild(1), &|| Some(format!("«true, false»{}", self.fixed_value(Kind::Bool)))),
        ])
    }

    fn own_word(&self, scope: &Scope) -> Option<String> {
        let fields = self.elements[scope.element?].fields.iter().map(|index| &self.fields[*index]);
        let field = self.dice.maybe(fields.filter(|field| field.name.is_none()))?;
        Some(format!("«word as condition»{}", self.dice.pick(&field.values)))
    }

    fn comparison(&self, scope: &Scope) -> String {
        let operator = self.dice.pick(&["==", "!=", "<", "<=", ">", ">="]);
        let (a, top) = self.number(scope, self.dice.below(3));
        let b = match self.dice.below(4) {
            0 => self.dice.below(top + 1).to_string(),
            1 => self.dice.below(top.min(5) + 1).to_string(),
            _ => self.number(scope, 1).0,
        };
        format!("«{operator}»{a} {operator} {b}")
    }

    fn equality(&self, scope: &Scope) -> Option<String> {
        let found = self.named(scope, |kind| matches!(kind, Kind::Word(_) | Kind::Direction | Kind::Cell))?;
        let operator = self.dice.pick(&["==", "!="]);
        Some(format!(
            "«== of words, directions, cells»{} {operator} {}",
            found.name,
            self.value(scope, found.kind)
        ))
    }

    fn chance(&self, scope: &Scope) -> String {
        match self.dice.below(5) {
            0 => format!("«chance of a number»chance {}", self.number_up_to(scope, 256)),
            _ => format!(
                "«chance»chance {}%",
                self.dice.pick(&[0.0, 0.4, 6.0, 25.0, 50.0, 50.0, 75.0, 99.0, 100.0])
            ),
        }
    }

    fn input(&self) -> String {
        let control = self.dice.pick(&[self.dice.pick(&SIDES), self.dice.pick(&SIDES), "fire", "quit"]);
        let key = format!("key(\"{}\")", self.dice.pick(&KEYS));
        let second = self.dice.pick(&[self.dice.pick(&SIDES), "fire"]);
        let picked = self.dice.pick(&["stick", "stick8", "-stick", "stick8(2)"]);
        match self.dice.below(11) {
            10 => format!("«pressed, of a run-time direction»pressed({picked}, {})", self.dice.between(1, 2)),
            6 => format!("«key»{key}"),
            7 => format!("«pressed key»pressed({key})"),
            8 => format!("«second joystick»{}", self.dice.pick(&["fire(2)", "stick(2)", "stick8(2)"])),
            9 => format!(
                "«second joystick held, pressed»{}({second}, 2)",
                self.dice.pick(&["held", "pressed"])
            ),
            0 => format!("«fire, quit»{}", self.dice.pick(&["fire", "fire", "quit"])),
            1 => "«stick as condition»stick".into(),
            2 | 3 => format!("«held»held({control})"),
            _ => format!("«pressed»pressed({control})"),
        }
    }
}
