//! Random `together` rules, and edges that wrap.

use super::{Dice, Game, Scope, block};

/// Which of the two a game has.
#[derive(Clone, Copy)]
pub struct Forms {
    pub together: bool,
    pub wrap: bool,
}

impl Forms {
    pub fn of(seed: u64) -> Forms {
        let dice = Dice::new(!seed);
        Forms { together: dice.percent(25), wrap: dice.percent(25) }
    }
}

const NEIGHBOURHOODS: [&str; 7] =
    ["around", "around", "around", "sides", "square", "[left, right]", "[up + left, up, down + right]"];

impl Game {
    /// The game's default.
    pub(super) fn wrap_declaration(&self) -> Option<String> {
        (self.forms.wrap && self.dice.percent(50)).then(|| format!("wrap {}", self.wrap_value()))
    }

    /// A line for a level or a test.
    pub(super) fn wrap_line(&self) -> Option<String> {
        (self.forms.wrap && self.dice.percent(75))
            .then(|| format!("«level value»wrap = {}", self.wrap_value()))
    }

    fn wrap_value(&self) -> &'static str {
        self.dice.pick(&[
            "«torus»torus",
            "«torus»torus",
            "«ring»ring",
            "«ring»ring",
            "«one way»horizontal",
            "«one way»vertical",
            "none",
        ])
    }

    /// Most are like a cellular automaton, with one class and one neighbourhood, so that tables can serve them.
    pub(super) fn together_blocks(&self) -> Vec<String> {
        if !self.forms.together {
            return Vec::new();
        }
        if self.layers > 0 {
            return self.together_on_layers();
        }
        let (class, places) = (self.fixed_class(), self.dice.pick(&NEIGHBOURHOODS));
        let by_pattern = self.dice.percent(20);
        let mut out = Vec::new();
        if self.dice.percent(30) {
            let gate = self.dice.pick(&["every 3", "fire", "clock < 300", "not every 2"]);
            out.push(format!("together {}", block(&format!("«together: a pause»{gate} -> nothing"))));
        }
        if self.dice.percent(75) {
            let rules = self.several(2, 5, "\n", || self.automaton_rule(&class, places, by_pattern));
            out.push(format!("together {}", block(&rules)));
        }
        if out.is_empty() || self.dice.percent(35) {
            let element = self.dice.below(self.elements.len());
            let many = self.elements[element].fields == [5];
            let scope = Scope { together: true, depth: usize::from(!many), ..self.cell_scope(Some(element)) };
            let rules = format!("«together: any rules»together {}", self.rules(&scope, 3));
            out.push(format!("«together in an element»for E{element} {}", block(&rules)));
        }
        out
    }

    fn automaton_rule(&self, class: &str, places: &str, by_pattern: bool) -> String {
        let (low, near) = (self.dice.below(4), ["left", "right", "up", "(down + left)"]);
        let count = format!("count({places} is {class})");
        let condition = match self.dice.below(8) {
            _ if by_pattern => self.several(1, 2, ", ", || {
                format!("{} is {}{class}", self.dice.pick(&near), self.dice.pick(&["", "not "]))
            }),
            0 | 1 => format!("{count} == {low}"),
            2 | 3 => format!("«in»{count} in {low}..{}", low + self.dice.below(3)),
            4 | 5 => format!("«not in»{count} not in [{low}, {}]", low + 1),
            6 => format!("{} {places} is {class}", self.dice.pick(&["some", "no"])),
            _ => "true".into(),
        };
        let sometimes = if self.dice.percent(10) { "«together: a second mode»clock < 600, " } else { "" };
        let (old, new) = match self.dice.below(3) {
            0 => ("E0".into(), class.into()),
            1 => (class.into(), "E0".into()),
            _ => (self.fixed_state(), self.fixed_state()),
        };
        // A class of several elements is not something to become.
        let new: String = if new.starts_with('E') { new } else { self.fixed_state() };
        format!("«together»here is {old}, {sometimes}{condition} -> become {new}")
    }

    /// What a `together` rule may do.
    pub(super) fn own_action(&self, scope: &Scope) -> String {
        let elsewhere = || Some(Scope { elsewhere: true, in_loop: false, ..scope.deeper()? });
        self.dice.choose(&[
            (30, &|| (!scope.elsewhere).then(|| format!("«become»become {}", self.cell(scope)))),
            (1 + scope.if_wild(8), &|| self.assignment(scope)),
            (2, &|| Some(format!("«block»{}", self.rules(&scope.deeper()?, 2)))),
            (2, &|| Some(format!("«at»at {} {}", self.place(scope), self.rules(&elsewhere()?, 2)))),
            (2, &|| Some("«sound»sound s0".into())),
            (1, &|| Some("«nothing»nothing".into())),
        ])
    }
}
