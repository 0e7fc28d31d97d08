//! Random layers, and rules that name them.

use super::{Dice, Game, Scope, block};

/// How many layers a game has, or 0. Each takes the room of a whole world, so large worlds have none.
pub fn count(seed: u64, sizes: &[(usize, usize)]) -> usize {
    let dice = Dice::new(seed.rotate_left(32) ^ 0x1A7E5);
    let fits = sizes.iter().all(|(width, height)| width * height <= 3000 && *width.max(height) <= 1000);
    if fits && dice.percent(25) { dice.pick(&[1, 2, 2, 2, 3, 3, 3, 4, 5]) } else { 0 }
}

impl Game {
    /// The elements are shared out in order.
    fn layer_of(&self, element: usize) -> usize {
        element * self.layers / self.elements.len()
    }

    pub(super) fn element_on(&self, layer: usize) -> String {
        let members: Vec<usize> = (0..self.elements.len()).filter(|at| self.layer_of(*at) == layer).collect();
        self.elements[self.dice.pick(&members)].name.clone()
    }

    /// Puts the layers round the elements' declarations. The top one may do without braces.
    pub(super) fn stack_up(&self, elements: &mut [String]) {
        let has_braces = |layer: usize| layer + 1 < self.layers || self.elements.len().is_multiple_of(2);
        for (at, text) in elements.iter_mut().enumerate().filter(|_| self.layers > 0) {
            let layer = self.layer_of(at);
            if at == 0 || self.layer_of(at - 1) != layer {
                *text = format!("«layer»layer l{layer}{}\n{text}", if has_braces(layer) { " {" } else { "" });
            }
            if self.layer_of(at + 1) != layer && has_braces(layer) {
                *text += "\n}";
            }
        }
    }

    /// The class that stands in for `Any`, and letters for stacks.
    pub(super) fn declare_stacks(&mut self) -> Vec<String> {
        let names = (0..self.layers).map(|layer| format!("l{layer} | "));
        let mut out = Vec::from_iter(
            (self.layers > 0).then(|| format!("class Every = {}Nothing", String::from_iter(names))),
        );
        for letter in "[]^_~".chars().take(if self.layers > 1 { 5 } else { 0 }) {
            let skipped = if self.layers > 2 { self.dice.below(self.layers + 1) } else { self.layers };
            let parts =
                (0..self.layers).rev().filter(|layer| *layer != skipped).map(|layer| self.element_on(layer));
            out.push(format!("«stack»legend '{letter}' = {}", Vec::from_iter(parts).join(" on ")));
            self.letters.push(letter);
        }
        out
    }

    /// A class of all cells.
    pub(super) fn any(&self) -> &'static str {
        if self.layers > 0 { "Every" } else { "Any" }
    }

    /// All cells of a layer but some.
    pub(super) fn all_but(&self) -> String {
        match self.layers {
            0 => format!("Any except {}", self.fixed_state()),
            layers => {
                let layer = self.dice.below(layers);
                format!("l{layer} except {}", self.element_on(layer))
            }
        }
    }

    /// What follows a place before a table or a field, which several layers may have.
    pub(super) fn on_a_layer(&self, name: &str) -> String {
        if self.layers == 0 {
            return String::new();
        }
        let is_named = |field: &usize| self.fields[*field].name.as_deref() == Some(name);
        let holders = (0..self.elements.len()).filter(|at| self.elements[*at].fields.iter().any(is_named));
        format!(".l{}", self.dice.maybe(holders).map_or(self.dice.below(self.layers), |at| self.layer_of(at)))
    }

    /// A weight that counts only where there are layers.
    pub(super) fn if_layers(&self, scope: &Scope, weight: usize) -> usize {
        if self.layers > 0 { scope.if_cells(weight) } else { 0 }
    }

    fn pinned(&self, scope: &Scope, layer: usize) -> String {
        format!("«place.layer»({}).l{layer}", self.place(scope))
    }

    pub(super) fn layer_condition(&self, scope: &Scope) -> String {
        let layer = self.dice.below(self.layers);
        match self.dice.below(7) {
            6 if layer > 0 && self.dice.percent(40) => {
                let (upper, lower) = (self.element_on(layer), self.element_on(self.dice.below(layer)));
                let (held, lacked) = self.dice.pick(&[(&upper, &lower), (&lower, &upper)]);
                format!("«except on another layer»{} is {held} except {lacked}", self.place(scope))
            }
            6 if layer > 0 => {
                let (upper, lower) = (self.element_on(layer), self.element_on(self.dice.below(layer)));
                format!("«is a stack»{} is {upper} on {lower}", self.place(scope))
            }
            0 | 1 => format!("«is Nothing»{} is Nothing", self.place(scope)),
            2 => format!("«is Nothing»{} is Nothing", self.pinned(scope, layer)),
            3 => format!("«is a layer»{} is l{layer}", self.place(scope)),
            4 => format!("{} is {}", self.pinned(scope, layer), self.class(scope)),
            _ => format!("«is, under or over»here is {}", self.fixed_class()),
        }
    }

    pub(super) fn layer_action(&self, scope: &Scope) -> Option<String> {
        let layer = self.dice.below(self.layers);
        let place = self.pinned(scope, layer);
        Some(match self.dice.below(5) {
            0 | 1 => format!("«= Nothing»{place} = Nothing"),
            2 => format!("{place} = {}", self.element_on(layer)),
            3 => format!("{place} = {}", self.pinned(scope, layer)),
            _ => format!(
                "«at a layer»at {place} {}",
                self.rules(&Scope { in_loop: false, ..scope.deeper()? }, 2)
            ),
        })
    }

    /// `together` rules change only their own layer, but look at all.
    pub(super) fn together_on_layers(&self) -> Vec<String> {
        let on = |layer: usize| {
            let rule = || {
                let places = self.dice.pick(&["around", "sides", "[here]", "[left, here]"]);
                let count = format!("count({places} is {}) == {}", self.fixed_class(), self.dice.below(3));
                let (old, new) = (self.element_on(layer), self.element_on(layer));
                format!("«together on a layer»here is {old}, {count} -> become {new}")
            };
            format!("for l{layer} {}", block(&format!("together {}", block(&self.several(1, 3, "\n", rule)))))
        };
        (0..self.layers).filter(|_| self.dice.percent(60)).map(on).collect()
    }
}
