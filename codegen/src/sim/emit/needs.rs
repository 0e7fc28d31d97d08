//! What the code written so far refers to. Asking for a thing gives its label, and only those asked for exist.

use super::Plan;
use super::marks::Marks;
use super::numbers::Value;
use super::places::PlaceRoutine;
use super::tables::Tables;
use crate::asm::code::Label;
use crate::sim::facts::Universe;
use crate::sim::graph::{End, Node, NodeId};
use rockfall_rules::program::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Needs {
    /// The nodes that something jumps to, numbered in order of first use.
    pub nodes: BTreeMap<NodeId, usize>,
    pub tables: Tables,
    /// The routines that find each place, and write there.
    pub places: BTreeMap<Place, PlaceRoutine>,
    pub marks: Marks,
    /// The neighbours that have a pointer.
    pub pointers: BTreeSet<Offset>,
    pub cursors: BTreeSet<Label>,
    /// Scratch memory, and its size.
    pub scratch: BTreeMap<Label, usize>,
    pub routines: BTreeSet<Routine>,
    /// Whether a rule asks which controls have just gone down.
    pub tests_pressed: bool,
    /// Whether a write through the runtime can be a copy of what is beyond the edge.
    pub puts_outside: bool,
}

/// The routines of the runtime that are linked only if they are called.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Routine {
    Wake,
    Visit,
    Sweep,
    Random,
    RandomBelow,
    Multiply,
    Divide,
    DivideShort,
    ColumnHere,
    RowHere,
    ColumnOfSpot,
    RowOfSpot,
    /// A table.
    RowStarts,
    TurnBack,
    TurnDue,
}

impl Routine {
    pub const ALL: [Routine; 15] = {
        use Routine::*;
        [
            Wake,
            Visit,
            Sweep,
            Random,
            RandomBelow,
            Multiply,
            Divide,
            DivideShort,
            ColumnHere,
            RowHere,
            ColumnOfSpot,
            RowOfSpot,
            RowStarts,
            TurnBack,
            TurnDue,
        ]
    };

    fn label(self) -> &'static str {
        match self {
            Routine::Wake => "wake_spot",
            Routine::Visit => "visit",
            Routine::Sweep => "sweep",
            Routine::Random => "random",
            Routine::RandomBelow => "random_below",
            Routine::Multiply => "multiply",
            Routine::Divide => "divide",
            Routine::DivideShort => "divide_short",
            Routine::ColumnHere => "column_here",
            Routine::RowHere => "row_here",
            Routine::ColumnOfSpot => "column_of_spot",
            Routine::RowOfSpot => "row_of_spot",
            Routine::RowStarts => "row_starts",
            Routine::TurnBack => "turn_back",
            Routine::TurnDue => "turn_due",
        }
    }

    pub fn is_for_coordinates(self) -> bool {
        (Routine::ColumnHere..=Routine::RowStarts).contains(&self)
    }

    /// The constant that tells the runtime whether it is called.
    pub fn switch(self) -> String {
        format!("USES_{}", self.label().to_uppercase())
    }
}

/// An offset, as it can stand in a label.
pub fn spelled(offset: Offset) -> String {
    offset.to_string().replace(['+', '*'], "_")
}

pub fn pointer_name(offset: Offset) -> Label {
    format!("p_{}", spelled(offset)).into()
}

impl Needs {
    /// Where to jump for a node. The ways back to the scan must know whether X still holds the chunk.
    pub fn node(&mut self, plan: Plan, id: NodeId, x_is_chunk: bool) -> Label {
        if let Some(at) = plan.last_mark(id) {
            return self.marks.go(at, x_is_chunk);
        }
        match plan.graph[id] {
            Node::End(End::Scan) if x_is_chunk => "scan_next".into(),
            Node::End(End::Scan) => "scan_next_reload".into(),
            Node::End(End::Return) => "rules_return".into(),
            Node::End(End::Again) => "rules_again".into(),
            Node::End(End::Break) => "rules_break".into(),
            Node::Test { .. } | Node::Do { .. } => {
                let next = self.nodes.len();
                format!("rules_{}", self.nodes.entry(id).or_insert(next)).into()
            }
        }
    }

    pub fn routine(&mut self, routine: Routine) -> Label {
        self.routines.insert(routine);
        routine.label().into()
    }

    /// The pointer by which Y reaches a neighbour.
    pub fn pointer(&mut self, offset: Offset) -> Label {
        self.pointers.insert(offset);
        pointer_name(offset)
    }

    /// Scratch memory of at least this size.
    pub fn reserve(&mut self, name: impl Into<Label>, bytes: usize) -> Label {
        let name = name.into();
        let size = self.scratch.entry(name.clone()).or_default();
        *size = bytes.max(*size);
        name
    }

    /// The memory of a variable that changes.
    pub fn var(&mut self, world: &Universe, id: VarId) -> Label {
        let var = world.program.var(id);
        let name = format!("var_{}", var.name);
        if var.lifetime == Lifetime::Scratch { self.reserve(name, var.bytes()) } else { name.into() }
    }

    pub fn value(&mut self, world: &Universe, id: VarId) -> Value {
        match world.constants[id.0] {
            Some(value) => Value::Const(value),
            None => Value::Memory(self.var(world, id), world.program.var(id).bytes()),
        }
    }

    /// Its bit 7 is set until the level has had a cell of a rare element.
    pub fn rare_unseen(&mut self) -> Label {
        self.reserve("rare_unseen", 1)
    }

    pub fn slot(&mut self, slot: Slot) -> Label {
        self.reserve(format!("held_{}", slot.0), 1)
    }

    pub fn cursor(&mut self, cursor: Cursor) -> Label {
        if cursor == Cursor::CAMERA {
            return "camera".into();
        }
        let name = Label::from(format!("cursor_{}", cursor.0));
        self.cursors.insert(name.clone());
        name
    }
}
