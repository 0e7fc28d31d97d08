//! A seed in, the source of a random valid game out.
//!
//! Games come in three styles, because wild rules keep every cell awake and so hide faults in sleep and
//! wake. The text is built with marks, `«construct»`, which are then taken out and listed by line.

mod actions;
mod conditions;
mod declarations;
mod layers;
mod levels;
mod lists;
mod looks;
mod music;
mod numbers;
mod pages;
mod places;
mod rules;
mod saves;
mod sprites;
mod together;
mod undo;

use super::dice::Dice;

pub struct Generated {
    pub source: String,
    /// Each construct that was written, with its line, counted from 1.
    pub constructs: Vec<(usize, String)>,
}

pub fn game(seed: u64) -> Generated {
    let dice = Dice::new(seed);
    let style = dice.pick(&[Style::Physics, Style::Physics, Style::Switches, Style::Wild, Style::Wild]);
    let sizes = levels::sizes(&dice);
    let mut game = Game {
        layers: layers::count(seed, &sizes),
        sizes,
        dice,
        style,
        forms: together::Forms::of(seed),
        fields: Vec::new(),
        elements: Vec::new(),
        letters: Vec::new(),
        classes: Vec::new(),
        tables: Vec::new(),
        vars: Vec::new(),
        lists: Vec::new(),
        spots: false,
        constants: Vec::new(),
        routines: Vec::new(),
        sounds: 0,
        screens: 0,
        scores: false,
    };
    let marked = music::add(seed, undo::add(seed, game.declarations())) + &saves::declarations(seed);
    let mut generated = Generated { source: String::new(), constructs: Vec::new() };
    for (index, line) in marked.lines().enumerate() {
        for (at, part) in line.split(['«', '»']).enumerate() {
            match at % 2 {
                0 => generated.source += part,
                _ => generated.constructs.push((index + 1, part.into())),
            }
        }
        generated.source.push('\n');
    }
    generated
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Cells look only at their neighbours, so that they all sleep when the world settles.
    Physics,
    /// The same, but they also read variables, which change now and then.
    Switches,
    Wild,
}

/// What has been declared so far.
struct Game {
    dice: Dice,
    style: Style,
    forms: together::Forms,
    /// How many, or 0.
    layers: usize,
    /// Each level's width and height.
    sizes: Vec<(usize, usize)>,
    fields: Vec<Field>,
    elements: Vec<Element>,
    /// What maps may hold; the first is the empty element's.
    letters: Vec<char>,
    classes: Vec<String>,
    tables: Vec<Named>,
    vars: Vec<Named>,
    /// Lists of variables, each with its length.
    lists: Vec<(Named, usize)>,
    /// Whether there are place variables.
    spots: bool,
    constants: Vec<Named>,
    /// A routine uses only those before it, so there is no recursion.
    routines: Vec<Routine>,
    sounds: usize,
    screens: usize,
    scores: bool,
}

#[derive(Clone)]
struct Field {
    name: Option<String>,
    kind: Kind,
    values: Vec<String>,
}

struct Element {
    name: String,
    /// Indices into [`Game::fields`].
    fields: Vec<usize>,
}

#[derive(Clone)]
struct Named {
    name: String,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// With its lowest and highest value.
    Number(usize, usize),
    Bool,
    /// One of the words of a field.
    Word(usize),
    /// At most two cells along each axis.
    Direction,
    Place,
    Cell,
    Class,
    Sound,
    /// A number variable that is passed to a template.
    Variable,
}

struct Routine {
    name: String,
    /// A pass has none.
    parameters: Option<Vec<Kind>>,
    needs_me: bool,
    budget: usize,
}

/// What the rules at one point may use.
#[derive(Clone, Default)]
struct Scope {
    locals: Vec<Named>,
    element: Option<usize>,
    has_me: bool,
    in_loop: bool,
    /// In `together` rules, and whether those have left their own cell.
    together: bool,
    elsewhere: bool,
    /// On a screen, there are no cells.
    screen: bool,
    /// Whether anything goes here, whatever the game's style.
    wild: bool,
    /// How many rounds the loops here may have, multiplied together. It keeps ticks short.
    budget: usize,
    /// How many more blocks, lists and calls may nest. It keeps code small.
    depth: usize,
}

impl Scope {
    fn with(&self, name: &str, kind: Kind) -> Scope {
        let mut scope = self.clone();
        scope.locals.push(Named { name: name.into(), kind });
        scope
    }

    fn new_name(&self) -> String {
        format!("a{}", self.locals.len())
    }

    fn deeper(&self) -> Option<Scope> {
        Some(Scope { depth: self.depth.checked_sub(1)?, ..self.clone() })
    }

    /// A weight that counts only where anything goes.
    fn if_wild(&self, weight: usize) -> usize {
        if self.wild { weight } else { 0 }
    }

    /// A weight that counts only where there are cells.
    fn if_cells(&self, weight: usize) -> usize {
        if self.screen { 0 } else { weight }
    }
}

impl Game {
    fn most_cells(&self) -> usize {
        self.sizes.iter().map(|(width, height)| width * height).max().unwrap_or(1)
    }

    /// The most cells in a line. Where edges wrap, one can pass through them all.
    fn longest_side(&self) -> usize {
        if self.forms.wrap {
            return self.most_cells();
        }
        self.sizes.iter().map(|(width, height)| *width.max(height)).max().unwrap_or(1)
    }

    /// Whether a quick loop from here to the edge keeps the tick short.
    fn may_reach_edge(&self, scope: &Scope) -> bool {
        scope.budget * 4 >= self.longest_side()
    }

    /// A weight that counts only where variables may be read.
    fn if_vars(&self, scope: &Scope, weight: usize) -> usize {
        if scope.wild || self.style == Style::Switches { weight } else { 0 }
    }

    /// Something with a name or a lookup, of a kind that is wanted.
    fn named(&self, scope: &Scope, wanted: impl Fn(Kind) -> bool) -> Option<Named> {
        let among = |things: &[Named], mark: &str| {
            let found = self.dice.maybe(things.iter().filter(|thing| wanted(thing.kind)))?;
            Some(Named { name: format!("{mark}{}", found.name), kind: found.kind })
        };
        let named_fields = |indices: Vec<usize>| -> Vec<Named> {
            let fields = indices.into_iter().map(|index| &self.fields[index]);
            fields.filter_map(|field| Some(Named { name: field.name.clone()?, kind: field.kind })).collect()
        };
        let lookup = |things: &[Named], mark: &str| {
            let found = among(things, "")?;
            let of = if scope.has_me && self.dice.percent(20) { "me".into() } else { self.near(scope) };
            let layer = if of == "me" { String::new() } else { self.on_a_layer(&found.name) };
            Some(Named { name: format!("{mark}({of}){layer}.{}", found.name), ..found })
        };
        let used = || self.elements.iter().flat_map(|element| element.fields.clone()).collect();
        (0..4).find_map(|_| match self.dice.below(12) {
            0..=4 => among(&scope.locals, ""),
            5 | 6 => among(&named_fields(self.elements[scope.element?].fields.clone()), "«own field»"),
            7 if !scope.screen => lookup(&self.tables, "«place.table»"),
            8 if !scope.screen => lookup(&named_fields(used()), "«place.field»"),
            9 if self.if_vars(scope, 1) > 0 && self.dice.percent(50) => self.picked_constant(scope, &wanted),
            9 => among(&self.constants, "«const»"),
            10 if self.if_vars(scope, 1) > 0
                && let Some(item) = self.item(scope, &wanted) =>
            {
                Some(Named { name: format!("«read variable»{}", item.name), ..item })
            }
            10 | 11 if self.if_vars(scope, 1) > 0 => among(&self.vars, "«read variable»"),
            _ => None,
        })
    }

    fn name_of(&self, scope: &Scope, kind: Kind) -> Option<String> {
        self.named(scope, |found| found == kind).map(|found| found.name)
    }

    fn several(&self, low: usize, high: usize, separator: &str, item: impl Fn() -> String) -> String {
        (0..self.dice.between(low, high)).map(|_| item()).collect::<Vec<_>>().join(separator)
    }
}

/// Lines between braces.
fn block(lines: &str) -> String {
    let lines: Vec<_> = lines.lines().map(|line| format!("    {line}\n")).collect();
    format!("{{\n{}}}", lines.concat())
}
