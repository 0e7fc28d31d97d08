//! Writes the graph's nodes, and joins them with branches.
//!
//! A node is written only after all that lead to it, so that what the registers hold is known. The passes
//! then choose where each block lies.

use super::Emitter;
use super::registers::{Flags, Held, Registers};
use crate::Owner;
use crate::asm::code::Condition::{self, *};
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Label, Operand, emit};
use crate::sim::graph::{End, Node, NodeId, Op, Test, near, neighbour};
use crate::sim::routines::Routines;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// What a branch tests, and the outcome of the test if it is taken.
pub type Exit = (Condition, bool);

/// The progress of the layout.
#[derive(Default)]
pub struct Order {
    /// The edges into each node that have yet to be written.
    waiting: BTreeMap<NodeId, usize>,
    arrivals: BTreeMap<NodeId, Registers>,
    ready: Vec<NodeId>,
    /// Entered from outside the graph, with what to say of each.
    entries: BTreeMap<NodeId, Vec<String>>,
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
            order.entries.entry(id).or_default().extend((!title.is_empty()).then(|| title.to_string()));
        };
        let cell_in_a = Registers { a: Some(Held::Cell(near(Offset::HERE))), ..Registers::default() };
        for (code, root) in routines.all_handlers() {
            enter(
                *root,
                Registers { x_is_chunk: true, ..cell_in_a.clone() },
                &self.plan.world.program.codes[code.index()].name,
            );
        }
        let screens = self.plan.world.program.screens.iter().map(|screen| screen.name.as_str());
        for (root, title) in routines.others().zip(
            ["start", "before tick", "after tick", "A new level's first wakes"]
                .into_iter()
                .chain(screens)
                .chain(["together"; 2]),
        ) {
            enter(root, Registers::default(), title);
        }
        for id in self.plan.facts.keys() {
            let Node::Do { op, .. } = &self.plan.graph[*id] else { continue };
            let Some(routine) = op.routine() else { continue };
            let is_given_cell = matches!(op, Op::Visit(..) | Op::Sweep(_));
            enter(routine, if is_given_cell { cell_in_a.clone() } else { Registers::default() }, "");
        }
        for id in self.plan.facts.keys().filter(|id| !self.plan.is_end(**id)) {
            self.plan.graph[*id].successors().for_each(|next| *order.waiting.entry(next).or_default() += 1);
        }
        self.find_shared_sets();
        let roots = order
            .entries
            .keys()
            .rev()
            .filter(|id| !order.waiting.contains_key(id) && !self.plan.is_end(**id));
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
        self.out.runs = 0;
        for (label, flag) in [("rules_again", Some(Sec)), ("rules_return", None), ("rules_break", Some(Clc))]
        {
            self.out.label(label);
            flag.into_iter().for_each(|flag| emit!(self.out, flag));
            emit!(self.out, Rts);
        }
    }

    /// Where to jump for a node, given what X holds now.
    pub(super) fn label(&mut self, id: NodeId) -> Label {
        self.needs.node(self.plan, id, self.registers.x_is_chunk)
    }

    /// Writes a node, and returns the one that must follow it at once.
    fn node(&mut self, id: NodeId, order: &mut Order) -> Option<NodeId> {
        self.registers = order.arrivals.remove(&id).unwrap_or_default();
        let titles = order.entries.get(&id);
        match titles {
            Some(titles) if titles.is_empty() => self.out.heading("A routine"),
            Some(titles) => self.out.heading(&titles.join(", ")),
            None => {}
        }
        self.out.runs = self.plan.runs(id);
        // Every jump to it has been written by now, unless it is an entry.
        if titles.is_some() || self.needs.nodes.contains_key(&id) {
            let label = self.label(id);
            self.out.label(label);
        }
        let owner = self.plan.graph.origin(id).map_or(Owner::Shared, Owner::Rule);
        if let Owner::Rule(rule) = owner
            && (owner != self.out.owner || titles.is_some())
        {
            self.out.remark(&self.plan.world.program.rules[rule.0].source);
        }
        self.out.owner = owner;
        let facts = &self.plan.facts[&id];
        match &self.plan.graph[id] {
            Node::Do { op, next } => {
                self.operation(op, facts, *next);
                self.arrive(*next, order);
                self.fall_or_jump(*next, order)
            }
            Node::Test { test, yes, no } => {
                let mut fork = Fork { yes: *yes, no: *no, order };
                let last = match test {
                    Test::Is(source, class) => {
                        let cells = facts.cells(source, self.plan.world);
                        self.fused_tests(id, &mut fork).unwrap_or_else(|| {
                            self.test_cell(source, cells & *class, cells - *class, |this, probe| {
                                let exit = this.probe(probe);
                                this.branch(exit, &mut fork)
                            })
                        })
                    }
                    Test::Compare(comparison, a, b) => self.test_numbers(*comparison, a, b, &mut fork),
                    Test::Input { mask, fresh } => self.test_input(*mask, *fresh),
                    Test::Same(a, b) => self.test_same(*a, *b, &mut fork),
                    Test::RareSeen => self.test_rare_seen(),
                    Test::Known(knowledge) => self.constant_outcome(facts.knows(*knowledge, self.plan.world)),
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
        if *waiting == 0 && !self.plan.is_end(id) {
            order.ready.push(id);
        }
    }

    fn fall_or_jump(&mut self, id: NodeId, order: &mut Order) -> Option<NodeId> {
        if let Some(at) = order.ready.iter().rposition(|ready| *ready == id) {
            return Some(order.ready.remove(at));
        }
        match self.plan.graph[id] {
            Node::End(End::Return) => emit!(self.out, Rts),
            Node::End(End::Again) => emit!(self.out, Sec, Rts),
            Node::End(End::Break) => emit!(self.out, Clc, Rts),
            Node::End(End::Scan) | Node::Do { .. } | Node::Test { .. } => {
                emit!(self.out, Jmp.at(self.label(id)))
            }
        }
        None
    }

    /// A branch out of a test, before its last.
    pub(super) fn branch(&mut self, (condition, outcome): Exit, fork: &mut Fork) {
        let target = if outcome { fork.yes } else { fork.no };
        self.note_arrival(target, fork.order);
        emit!(self.out, condition.branch().at(self.label(target)));
    }

    /// The last branch, turned so that the code runs on into a node that is ready if it can.
    fn finish(&mut self, (condition, outcome): Exit, mut fork: Fork) -> Option<NodeId> {
        self.arrive(fork.no, fork.order);
        self.arrive(fork.yes, fork.order);
        let rank = |id: NodeId| match self.plan.graph[id] {
            _ if fork.order.ready.contains(&id) => 2,
            Node::End(End::Return | End::Again | End::Break) => 1,
            Node::End(End::Scan) | Node::Do { .. } | Node::Test { .. } => 0,
        };
        // What a rule does is short, and so keeps the next rule within a branch's reach.
        let follow = rank(fork.yes) >= rank(fork.no);
        self.branch(
            if follow == outcome { (condition.opposite(), !outcome) } else { (condition, outcome) },
            &mut fork,
        );
        self.fall_or_jump(if follow { fork.yes } else { fork.no }, fork.order)
    }

    /// Asks one question of several neighbours by ORing them: are all zero, or has any bit 7?
    fn fused_tests(&mut self, first: NodeId, fork: &mut Fork) -> Option<Exit> {
        let zero = CellSet::of(self.plan.world.program.empty);
        let high: CellSet = self.plan.world.all.iter().filter(|code| self.plan.byte(*code) >= 128).collect();
        for (condition, marked) in [(NotZero, self.plan.world.all - zero), (Minus, high)] {
            // A test's neighbour, where it goes if that is marked, and where if not.
            let parts = |id: NodeId| {
                let Node::Test { test: Test::Is(source, class), yes, no } = &self.plan.graph[id] else {
                    return None;
                };
                let cells = self.plan.facts[&id].cells(source, self.plan.world);
                if cells & *class == cells & marked {
                    Some((neighbour(source)?, *yes, *no))
                } else if cells - *class == cells & marked {
                    Some((neighbour(source)?, *no, *yes))
                } else {
                    None
                }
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
                emit!(self.out, Ora.via_y(self.needs.pointer(at)));
                fork.order.waiting.entry(hit).and_modify(|edges| *edges -= 1);
                self.statistics.count("tests fused with ORA");
            }
            self.registers.lose_a();
            (fork.yes, fork.no) = (hit, miss);
            return Some((condition, true));
        }
        None
    }

    fn test_input(&mut self, mask: u8, fresh: bool) -> Exit {
        self.needs.tests_pressed |= fresh;
        let byte = if fresh { "input_fresh" } else { "input" };
        self.load(Held::Memory(byte.into()), Operand::At(byte.into()));
        emit!(self.out, And.byte(mask));
        self.registers.lose_a();
        (NotZero, true)
    }

    fn test_rare_seen(&mut self) -> Exit {
        emit!(self.out, Bit.at(self.needs.rare_unseen()));
        self.registers.flags = Flags::Unknown;
        (Plus, true)
    }

    fn test_same(&mut self, a: Cursor, b: Cursor, fork: &mut Fork) -> Exit {
        let (a, b) = (self.needs.cursor(a), self.needs.cursor(b));
        self.registers.lose_a();
        emit!(self.out, Lda.at(&a), Cmp.at(&b));
        self.branch((NotZero, false), fork);
        emit!(self.out, Lda.at_high(a), Cmp.at_high(b));
        (Zero, true)
    }

    /// For a test that turned out to have only one outcome.
    pub(super) fn constant_outcome(&mut self, outcome: bool) -> Exit {
        emit!(self.out, Sec);
        self.registers.flags = Flags::Unknown;
        (Carry, outcome)
    }
}
