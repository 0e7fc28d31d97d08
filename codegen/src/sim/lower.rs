//! Checked code to the graph, from the last statement back. Variables that never change become constants.

use super::facts::{Facts, Universe};
use super::graph::{End, Graph, NodeId, Op, Origin, Test};
use super::simplify::{drop_unread, simplify};
use super::totals;
use rockfall_rules::blueprint::Indexed;
use rockfall_rules::blueprint::TurnService;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

pub struct Lowering<'a> {
    pub graph: Graph,
    world: &'a Universe<'a>,
    /// The routine of each pass that has been lowered.
    passes: BTreeMap<PassId, NodeId>,
}

/// Where each label in sight leads.
type Exits = Vec<(Label, NodeId)>;

impl<'a> Lowering<'a> {
    pub fn new(world: &'a Universe<'a>) -> Self {
        Lowering { graph: Graph::default(), world, passes: BTreeMap::new() }
    }

    /// Code that goes on to `next`.
    pub fn lower(&mut self, code: &[Stmt], next: NodeId) -> NodeId {
        self.statements(code, next, &mut Exits::new(), None)
    }

    /// Code that is called from outside any other, so that no one reads the scratch values it leaves.
    pub fn outer_routine(&mut self, code: &[Stmt], entry: Facts) -> NodeId {
        let routine = self.routine(code, entry, None);
        drop_unread(&mut self.graph, self.world, routine)
    }

    fn routine(&mut self, code: &[Stmt], entry: Facts, origin: Origin) -> NodeId {
        let end = self.graph.end(End::Return);
        let root = self.statements(code, end, &mut Exits::new(), origin);
        simplify(&mut self.graph, self.world, root, entry)
    }

    fn statements(
        &mut self,
        code: &[Stmt],
        mut next: NodeId,
        exits: &mut Exits,
        mut origin: Origin,
    ) -> NodeId {
        let mut origins = Vec::new();
        for stmt in code {
            if let Stmt::Fire(rule) = stmt {
                origin = Some(*rule);
            }
            origins.push(origin);
        }
        for (at, origin) in origins.into_iter().enumerate().rev() {
            let counted = at.checked_sub(1).and_then(|first| self.total(&code[first..]));
            next = match counted {
                // The statement before this one only clears the variable.
                Some(op) => self.graph.then(op, next, origin),
                None if self.total(&code[at..]).is_some() => next,
                None => self.statement(&code[at], next, exits, origin),
            };
        }
        next
    }

    /// The operation for the first two statements, if they count a class whose count is kept.
    fn total(&self, code: &[Stmt]) -> Option<Op> {
        let (var, class) = totals::counted(self.world.program, code)?;
        Some(Op::Total(var, self.world.totals.iter().position(|kept| *kept == class)?))
    }

    fn statement(&mut self, stmt: &Stmt, next: NodeId, exits: &mut Exits, origin: Origin) -> NodeId {
        let op = match stmt {
            Stmt::If { cond, then, origin: written } => {
                let origin = written.map(|(rule, _)| rule).or(origin);
                let yes = self.statements(then, next, exits, origin);
                return self.condition(cond, yes, next, origin);
            }
            Stmt::Fire(_) => return next,
            Stmt::Leave(label) => {
                return exits.iter().rfind(|(known, _)| known == label).map_or(next, |exit| exit.1);
            }
            Stmt::Block(..) if let Some(access) = self.world.program.additions().indexed(stmt) => {
                self.item(access)
            }
            Stmt::Block(label, code) => {
                exits.push((*label, next));
                let entry = self.statements(code, next, exits, origin);
                exits.pop();
                return entry;
            }
            Stmt::Loop(label, code) => {
                let (again, done) = (self.graph.end(End::Again), self.graph.end(End::Break));
                let body = self.statements(code, again, &mut vec![(*label, done)], origin);
                Op::Loop(simplify(&mut self.graph, self.world, body, Facts::default()))
            }
            Stmt::At(place, code) => {
                let (place, routine) = (self.place(place), self.routine(code, Facts::default(), origin));
                let visit = self.graph.then(Op::Visit(place.clone(), routine), next, origin);
                return self.graph.test(Test::Is(Source::At(place), self.world.inside), visit, next, origin);
            }
            Stmt::Everywhere(code) => Op::Sweep(self.routine(code, Facts::default(), origin)),
            Stmt::Run(pass)
                if let Some(journal) = &self.world.program.additions().journal
                    && let Some(service) = journal.service(*pass) =>
            {
                Op::Journal(service)
            }
            Stmt::Run(pass) => match self.world.program.additions().turns.service(*pass) {
                Some(TurnService::Due(answer)) => {
                    let ask = self.graph.then(Op::Turn(TurnService::Due(answer)), next, origin);
                    let no = self.graph.then(Op::Set(answer, Num::Const(0)), next, origin);
                    let asked = self.world.program.additions().turns.asked & self.world.inside;
                    return self.graph.is(Offset::HERE, asked, ask, no, origin);
                }
                Some(TurnService::Wake) => Op::Turn(TurnService::Wake),
                None => Op::Run(self.pass(*pass)),
            },
            Stmt::Write(place, cell) => Op::Put(self.place(place), self.cell(cell)),
            Stmt::Hold(slot, cell) => Op::Hold(*slot, self.cell(cell)),
            Stmt::Set(var, number) => Op::Set(*var, self.number(number)),
            Stmt::Point(cursor, place) => Op::Point(*cursor, self.place(place)),
            Stmt::Locate(cursor, x, y) => Op::Locate(*cursor, self.number(x), self.number(y)),
            Stmt::Sound(sound) => Op::Sound(*sound),
        };
        self.graph.then(op, next, origin)
    }

    /// A list that never changes is a table.
    fn item(&self, access: Indexed) -> Op {
        if self.world.constants[access.first.0].is_none() {
            return Op::Item(access);
        }
        let items = access.items().map(|item| self.world.constants[item.0]);
        let mut table: Vec<_> = [None].into_iter().chain(items).collect();
        table.resize(self.world.program.var(access.key).max as usize + 1, None);
        Op::Set(access.value, Num::Pick(Key::Var(access.key), table))
    }

    /// A routine that picks the pass's rules for the cell that is here.
    fn pass(&mut self, pass: PassId) -> NodeId {
        if let Some(routine) = self.passes.get(&pass) {
            return *routine;
        }
        let (program, nothing) = (self.world.program, self.graph.end(End::Return));
        // Cells whose rules are the same share their code, though each might fold a little more alone.
        let (rules, mut alike) = (&program.passes[pass.0].bodies, Vec::<(&Vec<Stmt>, CellSet)>::new());
        for code in self.world.inside.iter() {
            match alike.iter_mut().find(|(known, _)| **known == rules[code.index()]) {
                Some((_, cells)) => *cells = *cells | CellSet::of(code),
                None => alike.push((&rules[code.index()], CellSet::of(code))),
            }
        }
        let mut sharing = BTreeMap::<NodeId, CellSet>::new();
        for (body, cells) in alike {
            let routine = self.outer_routine(body, Facts::here(cells));
            let shared = sharing.entry(routine).or_default();
            *shared = *shared | cells;
        }
        // The routine that most cells share needs no test.
        let commonest =
            sharing.iter().max_by_key(|(_, cells)| cells.len()).map_or(nothing, |(routine, _)| *routine);
        let mut dispatch = commonest;
        for (routine, cells) in sharing.into_iter().rev().filter(|(routine, _)| *routine != commonest) {
            dispatch = self.graph.is(Offset::HERE, cells, routine, dispatch, None);
        }
        self.passes.insert(pass, dispatch);
        dispatch
    }

    fn condition(&mut self, cond: &Cond, yes: NodeId, no: NodeId, origin: Origin) -> NodeId {
        let test = match cond {
            Cond::Const(holds) => return if *holds { yes } else { no },
            Cond::Not(inner) => return self.condition(inner, no, yes, origin),
            Cond::All(parts) => {
                return parts.iter().rfold(yes, |yes, part| self.condition(part, yes, no, origin));
            }
            Cond::Any(parts) => {
                return parts.iter().rfold(no, |no, part| self.condition(part, yes, no, origin));
            }
            Cond::Do(code) => return self.statements(code, yes, &mut Exits::new(), origin),
            Cond::Is(source, cells) => Test::Is(self.source(source), self.world.members(*cells)),
            Cond::Inside(place) => Test::Is(Source::At(self.place(place)), self.world.inside),
            Cond::Same(a, b) => Test::Same(*a, *b),
            Cond::Input { mask, fresh } => Test::Input { mask: *mask, fresh: *fresh },
            // A constant goes on the right, where the machine wants it.
            Cond::Compare(comparison, a, b) => match (comparison, self.number(a), self.number(b)) {
                (Comparison::Less, Num::Const(bound @ ..Num::LIMIT), number) => {
                    return self.graph.test(less(number, Num::Const(bound + 1)), no, yes, origin);
                }
                (Comparison::Less, a, b) => less(a, b),
                // Zero is tested for free.
                (Comparison::Equal, flag @ Num::Var(_), Num::Const(1))
                    if flag.max(self.world.program) == 1 =>
                {
                    return self.graph.test(less(flag, Num::Const(1)), no, yes, origin);
                }
                (Comparison::Equal, a @ Num::Const(_), b) => Test::Compare(Comparison::Equal, b, a),
                (Comparison::Equal, a, b) => Test::Compare(Comparison::Equal, a, b),
            },
        };
        self.graph.test(test, yes, no, origin)
    }

    fn number(&self, number: &Num) -> Num {
        let boxed = |part: &Num| Box::new(self.number(part));
        match number {
            Num::Const(_) => number.clone(),
            Num::Var(var) => self.world.constants[var.0].map_or(Num::Var(*var), Num::Const),
            Num::Pick(key, table) => match self.constant_entry(key, table) {
                Some(entry) => Num::Const(entry),
                None => Num::Pick(self.key(key), table.clone()),
            },
            Num::Random(bound) => Num::Random(boxed(bound)),
            Num::Binary(operator, a, b) => match (self.number(a), self.number(b)) {
                (Num::Const(a), Num::Const(b)) => Num::Const(operator.apply(a, b)),
                (a, b) => Num::Binary(*operator, Box::new(a), Box::new(b)),
            },
            Num::Count(places, cells) => {
                Num::Count(places.iter().map(|place| self.place(place)).collect(), self.world.members(*cells))
            }
            Num::X(place) => Num::X(self.place(place)),
            Num::Y(place) => Num::Y(self.place(place)),
        }
    }

    /// Where the entry is missing the code cannot be reached, and any will do.
    fn constant_entry<T: Copy + Default>(&self, key: &Key, table: &[Option<T>]) -> Option<T> {
        let Key::Var(var) = key else { return None };
        self.world.constants[var.0].map(|at| table.get(at as usize).copied().flatten().unwrap_or_default())
    }

    fn cell(&self, cell: &Cell) -> Cell {
        match cell {
            Cell::Const(_) => cell.clone(),
            Cell::Copy(source) => Cell::Copy(self.source(source)),
            Cell::Pick(key, table) => self
                .constant_entry(key, table)
                .map_or_else(|| Cell::Pick(self.key(key), table.clone()), Cell::Const),
        }
    }

    fn key(&self, key: &Key) -> Key {
        if let Key::Cell(source) = key { Key::Cell(self.source(source)) } else { key.clone() }
    }

    fn source(&self, source: &Source) -> Source {
        if let Source::At(place) = source { Source::At(self.place(place)) } else { source.clone() }
    }

    fn place(&self, place: &Place) -> Place {
        match &place.step {
            Step::Pick(var, offsets) if let Some(at) = self.world.constants[var.0] => Place {
                from: place.from,
                step: Step::Fixed(offsets.get(at as usize).copied().unwrap_or_default()),
            },
            Step::Pick(..) | Step::Fixed(_) => place.clone(),
        }
    }
}

fn less(a: Num, b: Num) -> Test {
    match b {
        Num::Const(1) => Test::Compare(Comparison::Equal, a, Num::Const(0)),
        b => Test::Compare(Comparison::Less, a, b),
    }
}
