//! Random declarations, from fields to the blocks around the scan.

use super::numbers::TOP;
use super::places::SIDES;
use super::{Element, Field, Game, Kind, Named, Routine, Scope, Style, block};

const LETTERS: &str = " #abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-*/=.,:;!?()$%&@<>";

/// About how many rounds of loops a whole tick may have.
const ROUNDS: usize = 2500;

impl Game {
    pub(super) fn declarations(&mut self) -> String {
        self.declare_fields();
        let (heads, mut out) = self.declare_elements();
        self.layers = self.layers.min(self.elements.len());
        out.extend(self.declare_stacks());
        out.extend(self.declare_values());
        out.extend(self.declare_variables());
        out.extend(self.declare_lists());
        let mut blocks = vec![Vec::new(); self.elements.len()];
        for _ in 0..self.dice.pick(&[0, 0, 1, 2, 3]) {
            out.push(if self.dice.percent(55) {
                self.declare_template()
            } else {
                self.declare_pass(&mut blocks)
            });
        }
        // The first two elements are mostly inert, as space and walls are.
        for (index, (head, mut blocks)) in heads.into_iter().zip(blocks).enumerate() {
            if self.dice.percent(if index < 2 { 10 } else { 85 }) {
                let mut scope = self.cell_scope(Some(index));
                scope.wild |= self.dice.percent(6);
                // Rules are compiled once for each state, so an element with many gets few.
                let many = self.elements[index].fields == [5];
                scope.depth *= usize::from(!many);
                blocks.push(format!(
                    "tick {}",
                    self.rules(&scope, if many || self.elements.len() > 8 { 2 } else { 4 })
                ));
            }
            out.push(if blocks.is_empty() { head } else { format!("{head} {}", block(&blocks.join("\n"))) });
        }
        let first_element = out.len() - self.elements.len();
        self.stack_up(&mut out[first_element..]);
        if self.dice.percent(15) {
            let rules = self.rules(&Scope { depth: 1, ..self.cell_scope(None) }, 2);
            out.push(format!("«for»for {} {}", self.fixed_class(), block(&format!("tick {rules}"))));
        }
        out.extend(self.together_blocks());
        out.extend(self.wrap_declaration());
        out.extend(self.phases());
        out.extend(self.looks());
        out.extend(self.levels());
        out.extend(self.dice.percent(12).then(|| self.test()));
        out.join("\n")
    }

    pub(super) fn cell_scope(&self, element: Option<usize>) -> Scope {
        let wild = self.style == Style::Wild && self.dice.percent(75);
        let budget = (ROUNDS / self.most_cells()).max(1);
        Scope { element, has_me: true, wild, budget, depth: self.dice.between(1, 2), ..Scope::default() }
    }

    fn declare_fields(&mut self) {
        let words = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
        let range = |name: &str, low: usize, high: usize| Field {
            name: Some(name.into()),
            kind: Kind::Number(low, high),
            values: (low..=high).map(|value| value.to_string()).collect(),
        };
        let low = self.dice.pick(&[0, 0, 0, 1, 1, 253]);
        self.fields = vec![
            Field { name: None, kind: Kind::Word(0), values: words(&["resting", "falling"]) },
            Field {
                name: Some("mood".into()),
                kind: Kind::Word(1),
                values: words(&["calm", "cross", "wary"]),
            },
            Field { name: Some("facing".into()), kind: Kind::Direction, values: words(&SIDES) },
            range("stage", low, low + self.dice.between(2, 4)),
            Field { name: Some("holds".into()), kind: Kind::Cell, values: words(&["E0", "E1"]) },
            range("age", 0, self.dice.pick(&[125, 135, 200, 240])),
        ];
    }

    /// Gives each element's head, and the other declarations about cells.
    fn declare_elements(&mut self) -> (Vec<String>, Vec<String>) {
        let mut free = LETTERS.chars();
        let (mut heads, mut codes) = (Vec::new(), 0);
        let count = if self.dice.percent(8) { self.dice.between(8, 16) } else { self.dice.between(3, 6) };
        for index in 0..count {
            let mut fields = match index {
                0 | 1 => Vec::new(),
                2 if self.dice.percent(3) => vec![5],
                _ => self.dice.some(&[0, 1, 2, 3, 4], self.dice.pick(&[0, 0, 0, 1, 1, 1, 2])),
            };
            let states =
                |fields: &[usize]| fields.iter().map(|at| self.fields[*at].values.len()).product::<usize>();
            if codes + states(&fields) + count - index > 256 {
                fields.clear();
            }
            codes += states(&fields);
            let spare = free.clone().count() > 40 && states(&fields) <= 8 && self.dice.percent(70);
            let letters: String = free.by_ref().take(if spare { states(&fields) } else { 1 }).collect();
            self.letters.extend(letters.chars());
            let quote = if letters.len() == 1 { '\'' } else { '"' };
            let list: Vec<_> = fields.iter().map(|at| self.fields[*at].declaration()).collect();
            let list = if list.is_empty() { String::new() } else { format!("({})", list.join(", ")) };
            heads.push(format!("element E{index}{list} {quote}{letters}{quote}"));
            self.elements.push(Element { name: format!("E{index}"), fields });
        }
        heads[0] += if codes > 127 { "«over 127 codes»" } else { "" };
        let mut out = Vec::new();
        for letter in free.take(if codes > 100 { 8 } else { self.dice.below(3) }) {
            out.push(format!("«legend»legend '{letter}' = {}", self.fixed_state()));
            self.letters.push(letter);
        }
        if self.dice.percent(70) {
            out.push(format!("«edge»edge {}", self.dice.pick(&["E1".into(), self.fixed_state()])));
        }
        if self.dice.percent(8) {
            out.push(format!("«empty»empty {}", self.fixed_state()));
        }
        (heads, out)
    }

    fn declare_values(&mut self) -> Vec<String> {
        let mut out = vec!["const corners = [up + left, up + right]".to_string()];
        out.push("define bears(d, cells) = d is cells\ndefine ripe = clock mod 3 == 1".into());
        let list =
            || format!("{}: [{}]", self.fixed_class(), self.several(0, 3, ", ", || self.fixed_direction()));
        out.push(format!("table arms {{ {}, {}: [left] }}", self.several(1, 3, ", ", list), self.any()));
        self.sounds = self.dice.pick(&[1, 2, 3, 10]);
        out.extend(
            (0..self.sounds).map(|at| format!("sound s{at} priority {} {{ pulse 440 for 20 }}", at % 3)),
        );
        for index in 0..self.dice.below(3) {
            out.push(format!("class C{index} = {}", self.fixed_class()));
            self.classes.push(format!("C{index}"));
        }
        let number = Kind::Number(0, self.dice.pick(&[3, 9, 255, 1000, 100_000]));
        let mut kinds = vec![number, Kind::Cell, Kind::Direction, Kind::Sound];
        kinds
            .extend(self.elements.iter().any(|element| element.fields.contains(&1)).then_some(Kind::Word(1)));
        for index in 0..self.dice.below(4) {
            let kind = self.dice.pick(&kinds);
            let entries =
                self.several(1, 4, ", ", || format!("{}: {}", self.fixed_class(), self.fixed_value(kind)));
            out.push(format!("table t{index} {{ {entries} }}"));
            self.tables.push(Named { name: format!("t{index}"), kind });
        }
        for index in 0..self.dice.below(3) {
            let kind = self.dice.pick(&kinds);
            out.push(format!("const k{index} = {}", self.fixed_value(kind)));
            self.constants.push(Named { name: format!("k{index}"), kind });
        }
        out
    }

    fn declare_variables(&mut self) -> Vec<String> {
        let mut out = vec!["var clock: 0..999\nvar trail: 0..999".to_string()];
        for index in 0..self.dice.between(1, if self.style == Style::Wild { 6 } else { 3 }) {
            let high = self.dice.pick(&[1, 3, 3, 9, 9, 200, 255, 256, 999, 65_535, 65_536, 999_999, TOP / 2]);
            let low = if self.dice.percent(20) { self.dice.pick(&[1, high / 2]).min(high - 1) } else { 0 };
            let (kind, domain) = match if index == 0 { 0 } else { self.dice.below(9) } {
                0..=3 => (Kind::Number(low, high), format!("{low}..{high}")),
                4 | 5 => (Kind::Bool, "bool".into()),
                6 => (Kind::Word(1), self.fields[1].values.join(" | ")),
                7 => (Kind::Direction, SIDES.join(" | ")),
                _ => (Kind::Cell, self.any().into()),
            };
            let word = if self.dice.percent(20) { "keep" } else { "var" };
            let name = if word == "var" { format!("var{index}") } else { format!("vault{index}") };
            let initial =
                if self.dice.percent(60) { format!(" = {}", self.fixed_value(kind)) } else { String::new() };
            out.push(format!("«{word}»{word} {name}: {domain}{initial}"));
            self.vars.push(Named { name, kind });
        }
        self.scores = self.dice.percent(30);
        out.extend(self.scores.then(|| format!("«scores»scores best[{}]: 0..999", self.dice.between(1, 4))));
        self.screens = if self.style == Style::Wild { self.dice.pick(&[0, 0, 1, 2]) } else { 0 };
        out
    }

    fn declare_template(&mut self) -> String {
        let kinds =
            [Kind::Number(0, 300), Kind::Direction, Kind::Cell, Kind::Class, Kind::Variable, Kind::Place];
        let parameters = self.dice.some(&kinds, self.dice.below(3));
        let mut scope = Scope { has_me: self.dice.percent(40), depth: 1, ..self.cell_scope(None) };
        for kind in &parameters {
            scope = scope.with(&scope.new_name(), *kind);
        }
        let name = format!("r{}", self.routines.len());
        let names: Vec<_> = scope.locals.iter().map(|local| local.name.as_str()).collect();
        let text = format!("rules {name}({}) {}", names.join(", "), self.rules(&scope, 3));
        self.routines.push(Routine {
            name,
            parameters: Some(parameters),
            needs_me: scope.has_me,
            budget: scope.budget,
        });
        text
    }

    fn declare_pass(&mut self, blocks: &mut [Vec<String>]) -> String {
        let name = format!("p{}", self.routines.len());
        let budget = self.dice.pick(&[1, 1, self.cell_scope(None).budget]);
        for index in self.dice.some(&Vec::from_iter(0..blocks.len()), self.dice.between(1, 4)) {
            let scope = Scope { budget, depth: 1, ..self.cell_scope(Some(index)) };
            blocks[index].push(format!("{name} {}", self.rules(&scope, 2)));
        }
        self.routines.push(Routine { name: name.clone(), parameters: None, needs_me: false, budget });
        format!("pass {name}")
    }

    /// The blocks outside the scan. Whatever the style, they stir the world now and then, to wake it.
    fn phases(&self) -> Vec<String> {
        let scope = Scope { wild: true, budget: ROUNDS.max(self.most_cells()), depth: 2, ..Scope::default() };
        let (width, height) = self.dice.pick(&self.sizes);
        let spot = format!("cell(random({width}), random({height}))");
        let far_spot =
            format!("cell(width - 1 - random({}), height - 1 - random({}))", width.min(8), height.min(8));
        let mut stirs = vec!["clock = (clock * 21 + 7) mod 1000".to_string()];
        for _ in 0..self.dice.below(3) {
            let (period, spot) = (self.dice.between(2, 9), self.dice.pick(&[&spot, &spot, &far_spot]));
            stirs.push(format!("every {period} -> {spot} = {}; continue", self.cell(&Scope::default())));
        }
        stirs.extend(self.changes_of_look());
        if self.style == Style::Switches {
            let assignments = (0..3).filter_map(|_| self.assignment(&scope));
            stirs.extend(
                assignments.map(|it| format!("every {} -> {it}; continue", self.dice.between(3, 11))),
            );
        }
        let mut out = vec![format!("before tick {}", block(&stirs.join("\n")))];
        for phase in ["start", "before tick", "after tick"] {
            if self.dice.percent(if self.style == Style::Wild { 55 } else { 12 }) {
                out.push(format!("«{phase}»{phase} {}", self.rules(&scope, 3)));
            }
        }
        out
    }
}

impl Field {
    fn declaration(&self) -> String {
        let domain = match self.kind {
            Kind::Number(low, high) => format!("{low}..{high}"),
            _ => self.values.join(" | "),
        };
        self.name.as_ref().map_or(domain.clone(), |name| format!("{name}: {domain}"))
    }
}
