//! Random blocks of rules.

use super::numbers::TOP;
use super::{Game, Kind, Scope, block};

impl Game {
    pub(super) fn rules(&self, scope: &Scope, most: usize) -> String {
        let mut scope = scope.clone();
        let mut lines = Vec::new();
        let count = self.dice.between(1, most);
        for index in 0..count {
            if self.dice.percent(6) {
                lines.push(format!("«let line»{}", self.binding(&mut scope)));
            }
            lines.push(self.rule(&scope, index + 1 == count));
        }
        block(&lines.join("\n"))
    }

    fn rule(&self, scope: &Scope, last: bool) -> String {
        self.dice.choose(&[
            (40, &|| {
                let (clauses, scope) = self.clauses(scope);
                let carry_on = if self.dice.percent(12) { "; «continue»continue" } else { "" };
                Some(format!("{clauses} -> {}{carry_on}", self.actions(&scope)))
            }),
            (scope.if_cells(if scope.wild { 6 } else { 40 }), &|| {
                (!scope.together).then(|| self.motion(scope))
            }),
            (6, &|| {
                let (clauses, scope) = self.clauses(&scope.deeper()?);
                Some(format!("«group»{clauses} {}", self.rules(&scope, 3)))
            }),
            (1 + scope.if_wild(6), &|| last.then(|| format!("«else»else -> {}", self.actions(scope)))),
            (scope.if_wild(10), &|| Some(format!("«actions alone»{}", self.actions(scope)))),
            (6, &|| Some(format!("«template as a line»{}", self.call(scope)?))),
        ])
    }

    /// A rule as physics has them: it looks where it goes, so that it comes to rest.
    fn motion(&self, scope: &Scope) -> String {
        let space = if self.dice.percent(70) { self.elements[0].name.clone() } else { self.class(scope) };
        let becoming =
            if self.dice.percent(35) { format!(" as {}", self.cell(scope)) } else { String::new() };
        // A swap cannot leave its layer.
        let swapping = if self.layers == 0 { &becoming } else { "" };
        let also =
            if self.dice.percent(35) { format!("{}, ", self.condition(scope, 0)) } else { String::new() };
        let (to, name) = (self.dice.pick(&["down".into(), self.fixed_direction()]), scope.new_name());
        match self.dice.below(6) {
            0 | 1 => format!("{also}«is»{to} is {space} -> «move»move {to}{becoming}"),
            2 => format!("{also}«is»{to} is {} -> «swap»swap {to}{swapping}", self.fixed_state()),
            3 => format!(
                "{also}«first»first {name} in [left, right], «all»all [{name}, {name} + {to}] is {space} -> «move»move {}{becoming}",
                self.dice.pick(&[name.clone(), format!("{name} + {to}")]),
            ),
            4 => format!("{also}«is»{to} is {} -> «become»become {}", self.fixed_state(), self.cell(scope)),
            _ => format!(
                "{also}«is»{to} is {} -> «place = cell»{to} = {}",
                self.fixed_state(),
                self.cell(scope)
            ),
        }
    }

    fn clauses(&self, scope: &Scope) -> (String, Scope) {
        let mut scope = scope.clone();
        let mut clauses = Vec::new();
        for _ in 0..self.dice.pick(&[1, 1, 1, 2, 2, 3]) {
            match self.dice.below(20) {
                0 | 1 => clauses.push(format!("«let condition»{}", self.binding(&mut scope))),
                5 if !scope.screen
                    && self.if_vars(&scope, 1) > 0
                    && let Some(test) = self.place_test(&scope) =>
                {
                    clauses.push(test)
                }
                2..=4 if scope.depth > 0 => clauses.push(self.quantifier(&mut scope)),
                _ => {
                    clauses.push(self.condition(&scope, self.dice.below(3)));
                    continue;
                }
            }
            if !scope.wild || self.dice.percent(60) {
                clauses.push(self.condition(&scope, 1));
            }
        }
        (clauses.join(", "), scope)
    }

    fn binding(&self, scope: &mut Scope) -> String {
        let kinds = [Kind::Number(0, TOP), Kind::Direction, Kind::Bool, Kind::Cell, Kind::Place, Kind::Place];
        let (kind, value) = match self.dice.pick(&kinds[..if scope.screen { 3 } else { 6 }]) {
            Kind::Number(..) => {
                let (value, top) = self.number(scope, 2);
                (Kind::Number(0, top), value)
            }
            kind => (kind, self.value(scope, kind)),
        };
        let name = scope.new_name();
        *scope = scope.with(&name, kind);
        format!("let {name} = {value}")
    }

    fn quantifier(&self, scope: &mut Scope) -> String {
        let words = ["first", "each", "any"];
        let word = self.dice.pick(&words[..if scope.wild || self.dice.percent(10) { 3 } else { 2 }]);
        let (kind, list) = match self.dice.below(8) {
            0 => (Kind::Number(1, 5), format!("«range as list»1..{}", self.dice.between(1, 5))),
            1 => {
                (Kind::Cell, format!("«list of cells»[{}]", self.several(1, 3, ", ", || self.fixed_state())))
            }
            _ => (Kind::Direction, self.directions(scope)),
        };
        let name = scope.new_name();
        *scope =
            Scope { depth: scope.depth - 1, budget: scope.budget.div_ceil(2), ..scope.with(&name, kind) };
        if self.dice.percent(20) {
            return self.best(scope, &name, &list);
        }
        format!("«{word}»{word} {name} in {list}")
    }

    pub(super) fn call(&self, scope: &Scope) -> Option<String> {
        let scope = scope.deeper().filter(|scope| !scope.screen && !scope.together)?;
        let usable =
            self.routines.iter().filter(|it| it.budget <= scope.budget && (scope.has_me || !it.needs_me));
        let (name, kinds) =
            self.dice.maybe(usable.filter_map(|it| Some((&it.name, it.parameters.as_ref()?))))?;
        let arguments: Vec<_> = kinds.iter().map(|kind| self.value(&scope, *kind)).collect();
        Some(format!("{name}({})", arguments.join(", ")))
    }
}
