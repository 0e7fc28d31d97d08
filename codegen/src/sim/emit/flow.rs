//! Lays the graph out as code, and joins its nodes with branches.
//!
//! A node is written only after all that lead to it, so that what the registers hold is known.

use super::{Emitter, Held, Registers, asm};
use crate::Owner;
use crate::sim::Routines;
use crate::sim::graph::{End, Mark, Node, NodeId, Op, Test, near, neighbour};
use crate::sim::reads::Reads;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// A branch instruction, and the outcome of the test if it is taken.
pub type Exit = (&'static str, bool);

pub fn opposite(branch: &str) -> &'static str {
    match branch {
        "beq" => "bne",
        "bne" => "beq",
        "bcc" => "bcs",
        "bcs" => "bcc",
        "bmi" => "bpl",
        _ => "bmi",
    }
}

/// The progress of the layout.
#[derive(Default)]
pub struct Order {
    /// The edges into each node that have yet to be written.
    waiting: BTreeMap<NodeId, usize>,
    arrivals: BTreeMap<NodeId, Registers>,
    ready: Vec<NodeId>,
    /// Entered from outside the graph, with what to say of each.
    entries: BTreeMap<NodeId, String>,
}

/// A test that is being written.
pub struct Fork<'o> {
    yes: NodeId,
    no: NodeId,
    order: &'o mut Order,
}

impl Emitter<'_> {
    pub(super) fn routines(&mut self, routines: &Routines) {
        let mut order = Order::default();
        let mut enter = |id: NodeId, registers: Registers, title: &str| {
            order.arrivals.entry(id).and_modify(|known| known.merge(&registers)).or_insert(registers);
            let said = order.entries.entry(id).or_default();
            *said = if said.is_empty() || title.is_empty() {
                format!("{said}{title}")
            } else {
                format!("{said}, {title}")
            };
        };
        let cell_in_a = Registers { a: Some(Held::Cell(near(Offset::HERE))), ..Registers::default() };
        for (code, root) in &routines.handlers {
            enter(
                *root,
                Registers { x_is_chunk: true, ..cell_in_a.clone() },
                &self.world.program.codes[code.index()].name,
            );
        }
        let screens = self.world.program.screens.iter().map(|screen| screen.name.as_str());
        for (root, title) in routines.others().zip(
            ["start", "before tick", "after tick", "A new level's first wakes"].into_iter().chain(screens),
        ) {
            enter(root, Registers::default(), title);
        }
        for id in self.facts.keys() {
            match &self.graph[*id] {
                Node::Do { op: Op::Visit(_, routine) | Op::Sweep(routine), .. } => {
                    enter(*routine, cell_in_a.clone(), "")
                }
                Node::Do { op: Op::Call(routine) | Op::Loop(routine), .. } => {
                    enter(*routine, Registers::default(), "")
                }
                _ => {}
            }
        }
        for id in self.facts.keys().filter(|id| !self.is_end(**id)) {
            self.graph[*id].successors().for_each(|next| *order.waiting.entry(next).or_default() += 1);
        }
        self.find_shared_sets();
        let roots =
            order.entries.keys().rev().filter(|id| !order.waiting.contains_key(id) && !self.is_end(**id));
        // Code that handlers share follows the last of them, which saves the busiest a jump.
        let turn =
            |id: &NodeId| std::cmp::Reverse(routines.handlers.iter().rposition(|(_, root)| root == id));
        order.ready = roots.copied().collect();
        order.ready.sort_by_key(turn);
        while let Some(mut id) = order.ready.pop() {
            while let Some(next) = self.node(id, &mut order) {
                id = next;
            }
        }
        self.out.owner = Owner::Shared;
        asm!(self, "rules_again: | sec | rules_return: | rts | rules_break: | clc | rts");
    }

    /// Whether a node is a way out that needs no code of its own.
    pub(super) fn is_end(&self, id: NodeId) -> bool {
        self.last_mark(id).is_some() || matches!(self.graph[id], Node::End(_))
    }

    /// The cell that a node schedules, if the scan goes straight on afterwards.
    fn last_mark(&self, id: NodeId) -> Option<Offset> {
        match self.graph[id] {
            Node::Do { op: Op::Mark(Mark::Next, at), next } if self.graph[next] == Node::End(End::Scan) => {
                Some(at)
            }
            _ => None,
        }
    }

    pub(super) fn needs_here(&self, routine: NodeId) -> bool {
        let (mut reads, mut open) = (Reads::default(), vec![routine]);
        while let Some(routine) = open.pop() {
            for id in self.graph.reachable([routine], false) {
                reads.add(&self.graph[id]);
                if let Node::Do { op: Op::Loop(body), .. } = self.graph[id] {
                    open.push(body);
                }
            }
        }
        reads.here
    }

    /// Where a handler begins.
    pub(super) fn entry_label(&mut self, id: NodeId) -> String {
        self.registers.x_is_chunk = true;
        self.label(id)
    }

    /// Where to jump for a node, given what X holds now.
    pub(super) fn label(&mut self, id: NodeId) -> String {
        let reload = if self.registers.x_is_chunk { "" } else { "_reload" };
        match (&self.graph[id], self.last_mark(id)) {
            (_, Some(at)) => self.marks.go(at, reload),
            (Node::End(End::Scan), _) => format!("scan_next{reload}"),
            (Node::End(End::Return), _) => "rules_return".into(),
            (Node::End(End::Again), _) => "rules_again".into(),
            (Node::End(End::Break), _) => "rules_break".into(),
            _ => self.out.node_label(id),
        }
    }

    /// Writes a node, and returns the one that must follow it at once.
    fn node(&mut self, id: NodeId, order: &mut Order) -> Option<NodeId> {
        self.registers = order.arrivals.remove(&id).unwrap_or_default();
        if let Some(title) = order.entries.get(&id) {
            self.out.comment(if title.is_empty() { "A routine" } else { title });
        }
        self.out.node(id, order.entries.contains_key(&id));
        let owner = self.graph.origin(id).map_or(Owner::Shared, Owner::Rule);
        if let (Owner::Rule(rule), true) = (owner, owner != self.out.owner || order.entries.contains_key(&id))
        {
            self.out.remark(&self.world.program.rules[rule.0].source);
        }
        self.out.owner = owner;
        let facts = &self.facts[&id];
        match &self.graph[id] {
            Node::Do { op, next } => {
                self.operation(op, facts);
                if self.graph[*next] == Node::End(End::Return) && self.out.turn_call_into_jump() {
                    return None;
                }
                self.arrive(*next, order);
                self.fall_or_jump(*next, order)
            }
            Node::Test { test, yes, no } => {
                let mut fork = Fork { yes: *yes, no: *no, order };
                let last = match test {
                    Test::Is(source, class) => {
                        let cells = facts.cells(source, &self.world);
                        self.fused_tests(id, &mut fork).unwrap_or_else(|| {
                            self.test_cell(source, cells & *class, cells - *class, &mut Some(&mut fork))
                        })
                    }
                    Test::Compare(comparison, a, b) => self.test_numbers(*comparison, a, b, &mut fork),
                    other => self.test_other(other, &mut fork),
                };
                self.finish(last, fork)
            }
            Node::End(_) => None,
        }
    }

    fn note_arrival(&mut self, id: NodeId, order: &mut Order) {
        order
            .arrivals
            .entry(id)
            .and_modify(|known| known.merge(&self.registers))
            .or_insert_with(|| self.registers.clone());
    }

    /// Notes the last way from this node to another.
    fn arrive(&mut self, id: NodeId, order: &mut Order) {
        self.note_arrival(id, order);
        let waiting = order.waiting.entry(id).or_insert(1);
        *waiting -= 1;
        if *waiting == 0 && !self.is_end(id) {
            order.ready.push(id);
        }
    }

    fn fall_or_jump(&mut self, id: NodeId, order: &mut Order) -> Option<NodeId> {
        if let Some(at) = order.ready.iter().rposition(|ready| *ready == id) {
            return Some(order.ready.remove(at));
        }
        match self.graph[id] {
            Node::End(End::Return) => asm!(self, "rts"),
            Node::End(End::Again) => asm!(self, "sec | rts"),
            Node::End(End::Break) => asm!(self, "clc | rts"),
            _ => asm!(self, "jmp {}", self.label(id)),
        }
        None
    }

    /// A branch out of a test, before its last.
    pub(super) fn branch(&mut self, (branch, outcome): Exit, fork: &mut Fork) {
        let target = if outcome { fork.yes } else { fork.no };
        self.note_arrival(target, fork.order);
        if self.graph[target] == Node::End(End::Return) {
            let over = self.out.new_label();
            asm!(self, "{} {over} | rts | {over}:", opposite(branch));
        } else {
            asm!(self, "{branch} {}", self.label(target));
        }
    }

    /// The last branch, turned so that the code runs on into a node that is ready if it can.
    fn finish(&mut self, (branch, outcome): Exit, mut fork: Fork) -> Option<NodeId> {
        self.arrive(fork.no, fork.order);
        self.arrive(fork.yes, fork.order);
        let rank = |id: NodeId| match self.graph[id] {
            _ if fork.order.ready.contains(&id) => 2,
            Node::End(End::Return | End::Again | End::Break) => 1,
            _ => 0,
        };
        // What a rule does is short, and so keeps the next rule within a branch's reach.
        let follow = rank(fork.yes) >= rank(fork.no);
        self.branch(
            if follow == outcome { (opposite(branch), !outcome) } else { (branch, outcome) },
            &mut fork,
        );
        self.fall_or_jump(if follow { fork.yes } else { fork.no }, fork.order)
    }

    /// Asks one question of several neighbours by ORing them: are all zero, or has any bit 7?
    fn fused_tests(&mut self, first: NodeId, fork: &mut Fork) -> Option<Exit> {
        let zero = CellSet::of(self.world.program.empty);
        let high: CellSet = self.world.all.iter().filter(|code| self.byte(*code) >= 128).collect();
        for (branch, marked) in [("bne", self.world.all - zero), ("bmi", high)] {
            // A test's neighbour, where it goes if that is marked, and where if not.
            let parts = |id: NodeId| {
                let Node::Test { test: Test::Is(source, class), yes, no } = &self.graph[id] else {
                    return None;
                };
                let cells = self.facts[&id].cells(source, &self.world);
                let ways = if cells & *class == cells & marked { (*yes, *no) } else { (*no, *yes) };
                (cells & *class == cells & marked || cells - *class == cells & marked).then_some((
                    neighbour(source)?,
                    ways.0,
                    ways.1,
                ))
            };
            let Some((at, hit, mut miss)) = parts(first) else { continue };
            let mut more = Vec::new();
            while let Some((at, _, next)) = parts(miss).filter(|(_, same, _)| *same == hit) {
                // It must have no other way in, written or to come.
                if fork.order.waiting.get(&miss) != Some(&1) || fork.order.arrivals.contains_key(&miss) {
                    break;
                }
                more.push(at);
                miss = next;
            }
            if more.is_empty() {
                continue;
            }
            self.load_cell(&near(at));
            for at in more {
                asm!(self, "ora ({}),y", self.pointer(at));
                fork.order.waiting.entry(hit).and_modify(|edges| *edges -= 1);
                self.count("tests fused with ORA");
            }
            self.registers.lose_a();
            (fork.yes, fork.no) = (hit, miss);
            return Some((branch, true));
        }
        None
    }

    fn test_other(&mut self, test: &Test, fork: &mut Fork) -> Exit {
        match test {
            Test::Input { mask, fresh } => {
                self.tests_pressed |= fresh;
                let byte = if *fresh { "input_fresh" } else { "input" };
                self.load(Held::Memory(byte.into()), byte);
                asm!(self, "and #{mask}");
                self.registers.lose_a();
                ("bne", true)
            }
            Test::Same(a, b) => {
                let (a, b) = (self.cursor(*a), self.cursor(*b));
                self.registers.lose_a();
                asm!(self, "lda {a} | cmp {b}");
                self.branch(("bne", false), fork);
                asm!(self, "lda {a}+1 | cmp {b}+1");
                ("beq", true)
            }
            _ => self.constant_outcome(false),
        }
    }

    /// For a test that turned out to have only one outcome.
    pub(super) fn constant_outcome(&mut self, outcome: bool) -> Exit {
        asm!(self, "sec");
        self.registers.flags = super::Flags::Unknown;
        ("bcs", outcome)
    }
}
