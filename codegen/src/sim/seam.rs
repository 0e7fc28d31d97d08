//! Edges that wrap: gives code that reads its neighbours a second, *careful* form, for cells on the edge.
//!
//! A neighbour's pointer cannot cross the edge, but the routine that finds a place can. So careful code reads
//! through those, and writes through the runtime. Other cells run just the code that they would without wrapping.

use super::facts::Universe;
use super::geometry::Geometry;
use super::graph::{Graph, Node, NodeId, Op, Test};
use super::layers::pointers_across;
use super::routines::Routines;
use rockfall_rules::Blueprint;
use rockfall_rules::blueprint::Wrap;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// Stands for `here`, in a place that must be found by its routine.
pub const ACROSS: Cursor = Cursor(usize::MAX);

/// A cell is on the edge if either of these is beyond it.
pub fn corners(world: &Universe) -> [Offset; 2] {
    let last = Offset { x: pointers_across(world.layers()), y: 1 };
    [-last, last]
}

/// The levels that wrap.
#[derive(Default)]
pub struct Seams {
    /// The variable `wrap`, if any level does.
    pub var: Option<VarId>,
    /// Each one's wrap, width and height.
    shapes: Vec<(Wrap, usize, usize)>,
}

impl Seams {
    pub fn of(program: &Blueprint, levels: &[&Level]) -> Seams {
        let Some(var) = program.additions().wrap else { return Seams::default() };
        let mut shapes = Vec::new();
        for level in levels {
            let shape = (Wrap::of_level(program, var, level), level.width, level.height);
            if shape.0 != Wrap::None && !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        Seams { var: (!shapes.is_empty()).then_some(var), shapes }
    }

    pub fn exist(&self) -> bool {
        self.var.is_some()
    }

    pub fn has(&self, wrap: Wrap) -> bool {
        self.shapes.iter().any(|shape| shape.0 == wrap)
    }

    /// The runtime's files for them, by name.
    pub fn runtime(&self) -> Vec<(&'static str, &'static str)> {
        Vec::from_iter(self.exist().then_some(("seam.s", rockfall_runtime6502::together::SEAM)))
    }

    /// Whether two steps from one cell can lead to the same cell, as they do in a small enough world.
    pub fn may_meet(&self, a: Offset, b: Offset) -> bool {
        let meet = |(wrap, width, height): &(Wrap, usize, usize)| {
            wrap.settle(a - b, *width, *height) == Offset::HERE
        };
        a == b || self.shapes.iter().any(meet)
    }
}

/// Gives each routine the form that suits where it runs. The careful handlers come with no writes of their own.
pub fn cross(graph: &mut Graph, world: &Universe, geometry: Geometry, routines: &mut Routines) {
    let Some(var) = world.seams.var else { return };
    graph.statistics.count("games whose edges wrap");
    let forms = Forms::of(graph, world, routines.roots());
    for ((_, plain), (_, careful)) in routines.handlers.iter_mut().zip(&mut routines.careful_handlers) {
        (*plain, *careful) = (forms.plain[plain], forms.careful[careful]);
    }
    // A trap must lie in the page of its cells. Without one, each cell looks for itself.
    if geometry.stride > 256 {
        for ((_, plain), (_, careful)) in
            routines.handlers.iter_mut().zip(routines.careful_handlers.drain(..))
        {
            *plain = by_place(graph, world, *plain, careful);
        }
    }
    // These start at the top left cell.
    for root in [&mut routines.start, &mut routines.before_tick, &mut routines.after_tick, &mut routines.wake]
    {
        *root = forms.careful[root];
    }
    if let Some(due) = routines.together.as_mut().and_then(|together| together.due.as_mut()) {
        due.root = forms.either(graph, world, due.root);
    }
    let wrap = world.constants[var.0].map_or(Num::Var(var), Num::Const);
    routines.wake = graph.then(Op::Runtime("seam_begin", wrap), routines.wake, None);
}

/// Looks whether the cell here is on the edge.
fn by_place(graph: &mut Graph, world: &Universe, plain: NodeId, careful: NodeId) -> NodeId {
    corners(world)
        .into_iter()
        .fold(plain, |plain, corner| graph.is(corner, world.inside, plain, careful, None))
}

/// Both forms of each node that follows from some roots.
struct Forms {
    plain: BTreeMap<NodeId, NodeId>,
    careful: BTreeMap<NodeId, NodeId>,
}

impl Forms {
    fn of(graph: &mut Graph, world: &Universe, roots: impl IntoIterator<Item = NodeId>) -> Forms {
        let mut forms = Forms { plain: BTreeMap::new(), careful: BTreeMap::new() };
        for id in graph.reachable(roots, true) {
            let plain = forms.leading_to(graph, world, id, &forms.plain);
            let careful = across(world, forms.leading_to(graph, world, id, &forms.careful));
            let origin = graph.origin(id);
            forms.plain.insert(id, graph.add(plain, origin));
            forms.careful.insert(id, graph.add(careful, origin));
        }
        forms
    }

    fn either(&self, graph: &mut Graph, world: &Universe, id: NodeId) -> NodeId {
        by_place(graph, world, self.plain[&id], self.careful[&id])
    }

    /// A node that goes on in one form. What it runs at another cell has to look for itself.
    fn leading_to(
        &self,
        graph: &mut Graph,
        world: &Universe,
        id: NodeId,
        form: &BTreeMap<NodeId, NodeId>,
    ) -> Node {
        let node = graph[id].redirect(|old| form[&old]);
        let Node::Do { op, next } = &node else { return node };
        let Some(routine) = op.routine() else { return node };
        let moves = matches!(op, Op::Visit(..) | Op::Sweep(_));
        let routine = if moves { self.either(graph, world, routine) } else { form[&routine] };
        Node::Do { op: op.calling(routine), next: *next }
    }
}

/// The node, reading no neighbour through its pointer.
fn across(world: &Universe, mut node: Node) -> Node {
    each_place_read(&mut node, &mut |place| {
        if place.offset().is_some_and(|at| world.has_pointer(at) && at != Offset::HERE) {
            place.from = Some(ACROSS);
        }
    });
    node
}

fn each_place_read(node: &mut Node, visit: &mut impl FnMut(&mut Place)) {
    match node {
        Node::Test { test: Test::Is(source, _), .. } => in_source(source, visit),
        Node::Test { test: Test::Compare(_, a, b), .. } | Node::Do { op: Op::Locate(_, a, b), .. } => {
            in_number(a, visit);
            in_number(b, visit);
        }
        Node::Do { op: Op::Set(_, number), .. } => in_number(number, visit),
        Node::Do {
            op: Op::Put(_, cell) | Op::Load(cell) | Op::Store(_, cell) | Op::Hold(_, cell), ..
        } => match cell {
            Cell::Copy(source) | Cell::Pick(Key::Cell(source), _) => in_source(source, visit),
            Cell::Const(_) | Cell::Pick(Key::Var(_), _) => {}
        },
        Node::Test { .. } | Node::Do { .. } | Node::End(_) => {}
    }
}

fn in_source(source: &mut Source, visit: &mut impl FnMut(&mut Place)) {
    if let Source::At(place) = source {
        visit(place);
    }
}

fn in_number(number: &mut Num, visit: &mut impl FnMut(&mut Place)) {
    match number {
        Num::Const(_) | Num::Var(_) | Num::Pick(Key::Var(_), _) => {}
        Num::Pick(Key::Cell(source), _) => in_source(source, visit),
        Num::Random(bound) => in_number(bound, visit),
        Num::Binary(_, a, b) => {
            in_number(a, visit);
            in_number(b, visit);
        }
        Num::Count(places, _) => places.iter_mut().for_each(visit),
        Num::X(place) | Num::Y(place) => visit(place),
    }
}
