//! The rules as one graph of tests and operations, without cycles: a loop's body is a routine.
//!
//! Equal nodes are one node, so equal tails and equal routines exist once. A node is always made
//! after those that it leads to, so descending ids are a topological order.

use super::Statistics;
use rockfall_rules::blueprint::Indexed;
use rockfall_rules::blueprint::JournalService;
use rockfall_rules::blueprint::TurnService;
use rockfall_rules::program::*;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Test { test: Test, yes: NodeId, no: NodeId },
    Do { op: Op, next: NodeId },
    End(End),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// Unlike the checked code, sets here say whether they hold the cell beyond the edge.
    Is(Source, CellSet),
    Compare(Comparison, Num, Num),
    Input {
        mask: u8,
        fresh: bool,
    },
    Same(Cursor, Cursor),
    /// Whether a cell of a rare element may be asleep in this level.
    RareSeen,
    /// Holds if it is known at compile time, and so never reaches the machine.
    Known(Knowledge),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Knowledge {
    /// This is the cell here.
    Holds(Code),
    /// The last write to `here` was a `Put`, which has scheduled it.
    HerePut,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A write through the runtime, which also schedules and wakes.
    Put(Place, Cell),
    /// `Put` in two halves, so that writes of different cells can share the second.
    Load(Cell),
    PutLoaded(Place),
    /// A bare write to a neighbour that is inside the world.
    Store(Offset, Cell),
    /// Changes a neighbour's bit in a map. Only while `here` has the turn.
    Mark(Mark, Offset),
    /// Wakes any cell, through the runtime.
    Wake(Place),
    Hold(Slot, Cell),
    Set(VarId, Num),
    /// Reads or sets an item of a list.
    Item(Indexed),
    Point(Cursor, Place),
    Locate(Cursor, Num, Num),
    Sound(SoundId),
    /// It may set any variable, cursor or slot, but writes no cell.
    Journal(JournalService),
    /// Sets a scratch variable to one of the counts that the writes keep.
    Total(VarId, usize),
    /// Adds 1 to such a count, or with `false` takes 1 from it.
    StepTotal(usize, bool),
    /// Gives [`Test::RareSeen`] its outcome.
    SeeRare(bool),
    Turn(TurnService),
    /// Calls a pass: a routine that begins by telling which cell is here, which the caller may know.
    Run(NodeId),
    Call(NodeId),
    /// Calls the routine until it ends with `Break`.
    Loop(NodeId),
    /// Calls the routine with `here` at a place inside the world.
    Visit(Place, NodeId),
    Sweep(NodeId),
    /// Calls a routine of the runtime with a byte in A. Only outside the scan, as it need not keep `here`.
    Runtime(&'static str, Num),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// Run in the next tick.
    Next,
    /// Run in this tick, unless it has been written in this tick.
    Now,
    NotNext,
    NotNow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// On to the next cell.
    Scan,
    Return,
    Again,
    Break,
}

/// The rule that a node's code counts for; `None` if it serves several, or none.
pub type Origin = Option<RuleId>;

/// Nodes made by all the stages together. A game that fills a C64 makes under half as many.
pub const MOST_MADE: usize = 100_000;

#[derive(Default)]
pub struct Graph {
    nodes: Vec<(Node, Origin)>,
    ids: FxHashMap<Node, NodeId>,
    /// How often each change to the graph was made.
    pub statistics: Statistics,
    /// Whether [`MOST_MADE`] was passed. Each new node is then an end instead, so that the remaining stages are
    /// soon over, and the graph is good only for refusing the game.
    pub full: bool,
}

impl Node {
    pub fn op(&self) -> Option<&Op> {
        if let Node::Do { op, .. } = self { Some(op) } else { None }
    }

    pub fn successors(&self) -> impl Iterator<Item = NodeId> + use<> {
        let (first, second) = match self {
            Node::Test { yes, no, .. } => (Some(*yes), Some(*no)),
            Node::Do { next, .. } => (Some(*next), None),
            Node::End(_) => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// The same node, leading elsewhere.
    pub fn redirect(&self, mut to: impl FnMut(NodeId) -> NodeId) -> Node {
        match self.clone() {
            Node::Test { test, yes, no } => Node::Test { test, yes: to(yes), no: to(no) },
            Node::Do { op, next } => Node::Do { op, next: to(next) },
            end @ Node::End(_) => end,
        }
    }
}

impl Op {
    /// The routine that it calls.
    pub fn routine(&self) -> Option<NodeId> {
        match self {
            Op::Run(routine)
            | Op::Call(routine)
            | Op::Loop(routine)
            | Op::Visit(_, routine)
            | Op::Sweep(routine) => Some(*routine),
            Op::Total(..) | Op::StepTotal(..) | Op::SeeRare(_) | Op::Turn(_) | Op::Journal(_) => None,
            Op::Put(..) | Op::Load(_) | Op::PutLoaded(_) | Op::Store(..) | Op::Mark(..) | Op::Wake(_) => None,
            Op::Hold(..)
            | Op::Set(..)
            | Op::Item(_)
            | Op::Point(..)
            | Op::Locate(..)
            | Op::Sound(_)
            | Op::Runtime(..) => None,
        }
    }

    /// The same operation, calling another routine.
    pub fn calling(&self, routine: NodeId) -> Op {
        match self {
            Op::Run(_) => Op::Run(routine),
            Op::Call(_) => Op::Call(routine),
            Op::Loop(_) => Op::Loop(routine),
            Op::Visit(place, _) => Op::Visit(place.clone(), routine),
            Op::Sweep(_) => Op::Sweep(routine),
            Op::Total(..) | Op::StepTotal(..) | Op::SeeRare(_) | Op::Turn(_) | Op::Journal(_) => self.clone(),
            Op::Put(..) | Op::Load(_) | Op::PutLoaded(_) | Op::Store(..) | Op::Mark(..) | Op::Wake(_) => {
                self.clone()
            }
            Op::Hold(..)
            | Op::Set(..)
            | Op::Item(_)
            | Op::Point(..)
            | Op::Locate(..)
            | Op::Sound(_)
            | Op::Runtime(..) => self.clone(),
        }
    }
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Node;
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0].0
    }
}

impl Graph {
    pub fn origin(&self, id: NodeId) -> Origin {
        self.nodes[id.0].1
    }

    pub fn add(&mut self, node: Node, origin: Origin) -> NodeId {
        if let Node::Test { test, yes, no } = &node
            && yes == no
            && !matches!(test, Test::Compare(_, a, b) if a.draws() || b.draws())
        {
            return *yes;
        }
        if let Node::Do { op: Op::Call(routine), next } = &node {
            match (&self[*routine], &self[*next]) {
                (Node::End(End::Return), _) => return *next,
                (_, Node::End(End::Return)) => return *routine,
                _ => {}
            }
        }
        if let Some(&id) = self.ids.get(&node) {
            let known = &mut self.nodes[id.0].1;
            *known = known.filter(|_| *known == origin);
            self.statistics.count("nodes shared");
            return id;
        }
        if !matches!(node, Node::End(_)) && !self.has_room_for(1) {
            return self.end(End::Return);
        }
        self.nodes.push((node.clone(), origin));
        self.ids.insert(node, NodeId(self.nodes.len() - 1));
        NodeId(self.nodes.len() - 1)
    }

    /// Whether so many more nodes can be made. A refusal leaves the graph full.
    pub fn has_room_for(&mut self, nodes: usize) -> bool {
        self.full |= self.nodes.len() + nodes > MOST_MADE;
        !self.full
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    pub fn end(&mut self, end: End) -> NodeId {
        self.add(Node::End(end), None)
    }

    pub fn then(&mut self, op: Op, next: NodeId, origin: Origin) -> NodeId {
        self.add(Node::Do { op, next }, origin)
    }

    pub fn test(&mut self, test: Test, yes: NodeId, no: NodeId, origin: Origin) -> NodeId {
        self.add(Node::Test { test, yes, no }, origin)
    }

    /// Tests a neighbour.
    pub fn is(&mut self, at: Offset, cells: CellSet, yes: NodeId, no: NodeId, origin: Origin) -> NodeId {
        self.test(Test::Is(near(at), cells), yes, no, origin)
    }

    /// Rebuilds a routine from its end. `change` sees each node with its successors already rebuilt,
    /// and may give a node to stand in its place.
    pub fn rewrite(
        &mut self,
        root: NodeId,
        mut change: impl FnMut(&mut Graph, NodeId, &Node) -> Option<NodeId>,
    ) -> NodeId {
        let mut new = BTreeMap::new();
        for id in self.reachable([root], false) {
            let node = self[id].redirect(|old| new[&old]);
            let made = change(self, id, &node).unwrap_or_else(|| self.add(node, self.origin(id)));
            new.insert(id, made);
        }
        new[&root]
    }

    /// Every node that follows from the roots, last first; with `routines`, also in what they call.
    pub fn reachable(&self, roots: impl IntoIterator<Item = NodeId>, routines: bool) -> BTreeSet<NodeId> {
        let (mut seen, mut open) = (BTreeSet::new(), Vec::from_iter(roots));
        while let Some(id) = open.pop() {
            if seen.insert(id) {
                open.extend(self[id].successors());
                if let (Node::Do { op, .. }, true) = (&self[id], routines) {
                    open.extend(op.routine());
                }
            }
        }
        seen
    }
}

/// Each place that a count, or a sum of counts, looks at, with the cells that count there.
pub fn counted(number: &Num) -> Option<Vec<(Source, CellSet)>> {
    match number {
        Num::Count(places, cells) => Some(places.iter().map(|it| (Source::At(it.clone()), *cells)).collect()),
        Num::Binary(Operator::Add, a, b) => Some([counted(a)?, counted(b)?].concat()),
        Num::Const(_) | Num::Var(_) | Num::Pick(..) | Num::Random(_) | Num::Binary(..) => None,
        Num::X(_) | Num::Y(_) => None,
    }
}

pub fn near(offset: Offset) -> Source {
    Source::At(Place::near(offset))
}

/// Whether a handler has a pointer to it.
pub fn is_neighbour(offset: Offset) -> bool {
    offset.x.abs() <= 1 && offset.y.abs() <= 1
}

/// The offset of a source that has a pointer.
pub fn neighbour(source: &Source) -> Option<Offset> {
    match source {
        Source::At(place) => place.offset().filter(|offset| is_neighbour(*offset)),
        Source::Held(_) => None,
    }
}
