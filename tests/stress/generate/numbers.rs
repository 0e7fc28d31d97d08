//! Random numbers, each with a bound, so that no sum or product can pass the language's top.

use super::{Game, Kind, Named, Scope};

pub const TOP: usize = 0xFF_FFFF;

/// Where one, two and three bytes end, and where signs would matter.
const AWKWARD: [usize; 14] = [0, 1, 127, 128, 254, 255, 256, 257, 1000, 32_768, 65_535, 65_536, 999_999, TOP];

impl Game {
    /// A number and a bound on it.
    pub(super) fn number(&self, scope: &Scope, depth: usize) -> (String, usize) {
        let literal = |value: usize| Some((value.to_string(), value));
        self.dice.choose(&[
            (10, &|| literal(self.dice.below(9))),
            (scope.if_wild(3), &|| literal(self.dice.pick(&AWKWARD))),
            (scope.if_wild(1), &|| literal(self.dice.below(300))),
            (24, &|| match self.named(scope, |kind| matches!(kind, Kind::Number(..) | Kind::Variable))? {
                Named { name, kind: Kind::Number(_, high) } => Some((name, high)),
                Named { name, .. } => Some((name, TOP)),
            }),
            (if depth > 0 { 22 } else { 0 }, &|| self.operation(scope, depth - 1)),
            (if depth > 0 { 8 } else { 0 }, &|| self.listed_number(scope, depth - 1)),
            (scope.if_wild(4), &|| {
                let bound = self.dice.pick(&[2, 3, 4, 7, 100, 256, 257, 1000, 65_536]);
                Some((format!("«random»random({bound})"), bound - 1))
            }),
            (scope.if_wild(depth), &|| {
                let (bound, most) = (self.number(scope, depth - 1).0, self.dice.pick(&[256, 300, 65_536]));
                Some((format!("«random of a run-time bound»random(min({bound}, {most}))"), most - 1))
            }),
            (scope.if_cells(5), &|| {
                Some((format!("«count(list)»count({} is {})", self.directions(scope), self.class(scope)), 9))
            }),
            (scope.if_cells(scope.if_wild(3)), &|| {
                let count = || (format!("«count(cells)»count({})", self.class(scope)), 16_384);
                (scope.budget >= self.most_cells()).then(count)
            }),
            (scope.if_cells(1 + scope.if_wild(2)), &|| {
                Some((
                    format!("«place.x, place.y»({}).{}", self.place(scope), self.dice.pick(&["x", "y"])),
                    4095,
                ))
            }),
            (self.if_vars(scope, 2), &|| {
                let names = ["level", "levels", "difficulty", "level_number", "width", "height", "tick_ms"];
                Some((format!("«built-in variable»{}", self.dice.pick(&names)), 65_535))
            }),
            (1, &|| Some((self.dice.pick(&["«percentage»25%", "«colour»light_red"]).into(), 64))),
            (depth, &|| Some((self.choice(scope, Kind::Number(0, 300))?, 300))),
            (usize::from(self.scores) * scope.if_wild(1), &|| Some(("«list[n]»best[1]".into(), 999))),
        ])
    }

    fn operation(&self, scope: &Scope, depth: usize) -> Option<(String, usize)> {
        let (a, top_a) = self.number(scope, depth);
        let power = self.dice.pick(&[2, 4, 16, 256]);
        let (b, top_b) =
            if self.dice.percent(15) { (power.to_string(), power) } else { self.number(scope, depth) };
        let (text, top) = match self.dice.below(9) {
            0 | 1 => (format!("«+»({a} + {b})"), top_a + top_b),
            2 | 3 => (format!("«-»({a} - {b})"), top_a),
            4 => (format!("«*»({a} * {b})"), top_a * top_b),
            5 => (format!("«/»({a} / {b})"), top_a),
            6 => (format!("«mod»({a} mod {b})"), top_a.min(top_b)),
            7 => (format!("«min»min({a}, {b})"), top_a.min(top_b)),
            _ => (format!("«max»max({a}, {b})"), top_a.max(top_b)),
        };
        (top <= TOP).then_some((text, top))
    }

    pub(super) fn number_up_to(&self, scope: &Scope, limit: usize) -> String {
        match self.number(scope, self.dice.below(3)) {
            (text, top) if top <= limit => text,
            (text, _) if self.dice.percent(50) => format!("min({text}, {limit})"),
            (text, _) => format!("({text} mod {})", limit + 1),
        }
    }

    /// A number that is not a constant, is mostly below `limit`, and is sometimes just past it.
    pub(super) fn small_number(&self, scope: &Scope, limit: usize) -> String {
        let limit = limit + self.dice.below(2);
        match self.dice.below(3) {
            0 => format!("«random»random({})", limit.clamp(2, 256)),
            _ => format!("((clock + {}) mod {})", self.number_up_to(scope, 1000), limit.max(2)),
        }
    }

    pub(super) fn number_var(&self) -> Named {
        let vars = self.vars.iter().filter(|var| matches!(var.kind, Kind::Number(..)));
        self.dice.maybe(vars).unwrap_or(&self.vars[0]).clone()
    }
}
