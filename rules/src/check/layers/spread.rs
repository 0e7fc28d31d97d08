//! Rewrites checked code for the spread world, in which the layers of a cell lie side by side.
//!
//! Cursors point at the bottom layer, but for the camera's. Every layer reads [`Program::edge`] beyond the
//! edge, so on a layer where that code cannot be, it is taken as the empty one.

use super::{map_offsets, pinned, unpin};
use crate::blueprint::Layers;
use crate::check::build;
use crate::limits;
use crate::program::*;

/// Also gives the stacks their codes.
pub fn spread(program: &mut Program, layers: &Layers) {
    let pass_layers = |pass: &Pass| {
        let has_rules =
            |layer: &usize| layers.cells(*layer).iter().any(|code| !pass.bodies[code.index()].is_empty());
        (0..layers.count()).filter(has_rules).collect()
    };
    let game = Game {
        layers,
        edge: program.edge,
        vars: &program.vars,
        pass_layers: program.passes.iter().map(pass_layers).collect(),
    };
    let outside_scan = Spreader { game: &game, here: 0, layer: layers.main, is_pinned: false };
    let by_code = program.passes.iter_mut().map(|pass| &mut pass.bodies).chain([&mut program.tick]);
    for bodies in by_code {
        for (body, code) in bodies.iter_mut().zip(0..=u8::MAX) {
            let own = |layer| Spreader { here: layer, layer, ..outside_scan }.code(body);
            *body = layers.layer_of(Code(code)).map_or(Vec::new(), own);
        }
        bodies.resize(bodies.len() + layers.stacks.len(), Vec::new());
    }
    let screens = program.screens.iter_mut().map(|screen| &mut screen.tick);
    for body in screens.chain([&mut program.start, &mut program.before_tick, &mut program.after_tick]) {
        *body = outside_scan.code(body);
    }
    for (step, _) in program.tests.iter_mut().flat_map(|test| &mut test.steps) {
        if let TestStep::Expect(cond) = step {
            *cond = outside_scan.condition(cond);
        }
    }
    let count = layers.count() as i32;
    program.reach.x = program.reach.x * count + count - 1;
    rename_width(program, layers);
    for stack in &layers.stacks {
        let top = stack.parts[0].1.first().unwrap_or_default();
        let element = program.codes[top.index()].element.clone();
        program.codes.push(CodeInfo { name: stack.name.clone(), element, letter: stack.letter });
        program.look.tile_of.push(None);
    }
}

/// [`VarId::WIDTH`] counts the spread world's columns, so the name and the texts go to the variable that counts cells.
fn rename_width(program: &mut Program, layers: &Layers) {
    program.vars.swap(VarId::WIDTH.0, layers.width().0);
    program.vars[VarId::WIDTH.0].max *= layers.count() as u32;
    let rows = program.screens.iter_mut().flat_map(|screen| &mut screen.rows);
    let rows = rows.filter_map(|(_, row)| if let Row::Text(text) = row { Some(text) } else { None });
    for text in rows.chain(&mut program.look.messages).chain(&mut program.look.pause) {
        for part in &mut text.parts {
            if let TextPart::Number { var: var @ VarId::WIDTH, .. } = part {
                *var = layers.width();
            }
        }
    }
}

struct Game<'a> {
    layers: &'a Layers,
    edge: Code,
    vars: &'a [Var],
    /// By pass, the layers that have a block of it.
    pass_layers: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
struct Spreader<'a> {
    game: &'a Game<'a>,
    /// The layer that the spread world's `here` is on.
    here: usize,
    /// The layer of places that are not pinned.
    layer: usize,
    /// Whether an `at` has named that layer, so that `run` keeps to it.
    is_pinned: bool,
}

impl Spreader<'_> {
    fn code(self, code: &[Stmt]) -> Vec<Stmt> {
        code.iter().flat_map(|stmt| self.statement(stmt)).collect()
    }

    fn statement(self, stmt: &Stmt) -> Vec<Stmt> {
        vec![match stmt {
            Stmt::If { cond, then, origin } => {
                Stmt::If { cond: self.condition(cond), then: self.code(then), origin: *origin }
            }
            Stmt::Fire(_) | Stmt::Leave(_) | Stmt::Sound(_) => stmt.clone(),
            Stmt::Block(label, code) => Stmt::Block(*label, self.code(code)),
            Stmt::Loop(label, code) => Stmt::Loop(*label, self.code(code)),
            Stmt::Write(place, cell) => Stmt::Write(self.place(place), self.cell(cell)),
            Stmt::Hold(slot, cell) => Stmt::Hold(*slot, self.cell(cell)),
            Stmt::Set(var, number) => Stmt::Set(*var, self.number(number)),
            // Only the camera's cell counts, and no rule reads from it.
            Stmt::Point(Cursor::CAMERA, place) => Stmt::Point(Cursor::CAMERA, self.place(place)),
            Stmt::Point(cursor, place) => Stmt::Point(*cursor, self.place_on(place, 0)),
            Stmt::Locate(cursor, x, y) => Stmt::Locate(*cursor, self.column(x), self.number(y)),
            Stmt::At(place, code) => {
                let (layer, is_pinned) = (self.layer_of(place), self.is_pinned || pinned(place).is_some());
                Stmt::At(self.place(place), Spreader { here: layer, layer, is_pinned, ..self }.code(code))
            }
            Stmt::Everywhere(code) => Stmt::Everywhere(self.once_a_cell(code)),
            Stmt::Run(pass) => return self.run(*pass),
        }]
    }

    /// The body of an `everywhere`, which visits every layer. Only `Nothing` can be on more than one.
    fn once_a_cell(self, code: &[Stmt]) -> Vec<Stmt> {
        let first_test = match code {
            [Stmt::If { cond: Cond::All(parts), .. }] => parts.first(),
            [Stmt::If { cond, .. }] => Some(cond),
            _ => None,
        };
        if let Some(Cond::Is(Source::At(place), cells)) = first_test
            && unpin(place) == Place::HERE
            && cells.is_subset(self.game.layers.cells(self.layer_of(place)))
        {
            return Spreader { here: self.layer_of(place), ..self }.code(code);
        }
        let is_bottom = Cond::Is(Source::At(Place::HERE), self.game.layers.cells(0));
        vec![build::when(is_bottom, Spreader { here: 0, ..self }.code(code))]
    }

    fn run(self, pass: PassId) -> Vec<Stmt> {
        let layers = &self.game.pass_layers[pass.0];
        let run = |layer: &usize| match *layer == self.here {
            true => Stmt::Run(pass),
            false => Stmt::At(self.place_on(&Place::HERE, *layer), vec![Stmt::Run(pass)]),
        };
        // A service has no rules, and acts on the layer of those that ask for it.
        if layers.is_empty() {
            return vec![run(&self.layer)];
        }
        layers.iter().filter(|layer| !self.is_pinned || **layer == self.layer).map(run).collect()
    }

    fn condition(self, cond: &Cond) -> Cond {
        let each = |parts: &[Cond]| parts.iter().map(|part| self.condition(part)).collect();
        match cond {
            Cond::Const(_) | Cond::Same(..) | Cond::Input { .. } => cond.clone(),
            Cond::Is(Source::At(place), cells) => {
                Cond::Is(Source::At(self.place(place)), self.class(place, *cells))
            }
            Cond::Is(Source::Held(_), _) => cond.clone(),
            Cond::Inside(place) => build::inside(&self.nearest(place)),
            Cond::Compare(comparison, a, b) => Cond::Compare(*comparison, self.number(a), self.number(b)),
            Cond::Not(inner) => build::not(self.condition(inner)),
            Cond::All(parts) => Cond::All(each(parts)),
            Cond::Any(parts) => Cond::Any(each(parts)),
            Cond::Do(code) => Cond::Do(self.code(code)),
        }
    }

    fn number(self, number: &Num) -> Num {
        match number {
            Num::Var(VarId::WIDTH) => Num::Var(self.game.layers.width()),
            Num::Const(_) | Num::Var(_) => number.clone(),
            Num::Pick(key, table) => {
                let (key, table) = self.pick(key, table);
                Num::Pick(key, table)
            }
            Num::Random(bound) => Num::Random(Box::new(self.number(bound))),
            Num::Binary(operator, a, b) => build::binary(*operator, self.number(a), self.number(b)),
            Num::Count(places, cells) => {
                // They are all on one layer.
                let outermost = places.iter().find(|place| unpin(place) != Place::HERE);
                let cells = outermost.map_or(*cells, |place| self.class(place, *cells));
                Num::Count(places.iter().map(|place| self.place(place)).collect(), cells)
            }
            Num::X(place) => build::binary(Operator::Divide, Num::X(self.nearest(place)), self.count()),
            Num::Y(place) => Num::Y(self.nearest(place)),
        }
    }

    fn count(self) -> Num {
        Num::Const(self.game.layers.count() as u32)
    }

    /// Where a column of cells, which is inside the world, begins in the spread one.
    fn column(self, x: &Num) -> Num {
        const SIDE: u32 = limits::WORLD_SIDE as u32;
        let mut x = self.number(x);
        if x.bound(&|var| self.game.vars[var.0].max, [SIDE; 2]) > SIDE {
            x = build::binary(Operator::Min, x, Num::Const(SIDE));
        }
        build::binary(Operator::Multiply, x, self.count())
    }

    fn cell(self, cell: &Cell) -> Cell {
        let (key, table) = match cell {
            Cell::Copy(source @ Source::At(place)) if self.stand_in(place).is_some() => {
                let held = self.game.layers.holds(self.layer_of(place));
                let same = (0..=self.game.layers.nothing.0)
                    .map(|code| Some(Code(code)).filter(|it| held.contains(*it)));
                self.pick(&Key::Cell(source.clone()), &same.collect::<Vec<_>>())
            }
            Cell::Copy(Source::At(place)) => return Cell::Copy(Source::At(self.place(place))),
            Cell::Const(_) | Cell::Copy(Source::Held(_)) => return cell.clone(),
            Cell::Pick(key, table) => self.pick(key, table),
        };
        Cell::Pick(key, table)
    }

    fn pick<T: Copy>(self, key: &Key, table: &[Option<T>]) -> (Key, Vec<Option<T>>) {
        let mut table = table.to_vec();
        let Key::Cell(Source::At(place)) = key else { return (key.clone(), table) };
        if let Some(empty) = self.stand_in(place) {
            table[self.game.edge.index()] = table[empty.index()];
        }
        (Key::Cell(Source::At(self.place(place))), table)
    }

    /// The codes that a place may read as, when it is in the class.
    fn class(self, place: &Place, cells: CellSet) -> CellSet {
        let edge = CellSet::of(self.game.edge);
        match self.stand_in(place) {
            Some(empty) if cells.contains(empty) => cells | edge,
            Some(_) => cells - edge,
            None => cells,
        }
    }

    /// What the edge's code means at a place, if that is not itself.
    fn stand_in(self, place: &Place) -> Option<Code> {
        let (layers, layer) = (self.game.layers, self.layer_of(place));
        let is_foreign = !layers.holds(layer).contains(self.game.edge);
        (is_foreign && unpin(place) != Place::HERE).then(|| layers.empty(layer))
    }

    fn layer_of(self, place: &Place) -> usize {
        pinned(place).unwrap_or(self.layer)
    }

    fn place(self, place: &Place) -> Place {
        self.place_on(place, self.layer_of(place))
    }

    /// A place whose layer does not matter.
    fn nearest(self, place: &Place) -> Place {
        self.place_on(place, self.origin(place))
    }

    fn place_on(self, place: &Place, layer: usize) -> Place {
        let (count, across) = (self.game.layers.count() as i32, layer as i32 - self.origin(place) as i32);
        map_offsets(&unpin(place), |offset| Offset { x: offset.x * count + across, ..offset })
    }

    /// The layer that a place counts from.
    fn origin(self, place: &Place) -> usize {
        if place.from.is_some() { 0 } else { self.here }
    }
}
