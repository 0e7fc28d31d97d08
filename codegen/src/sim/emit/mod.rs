//! The finished graph to instructions, with the tables and routines that they need beside the runtime's.
//!
//! The [`Emitter`] writes the rules, and notes in [`Needs`] what they refer to. Plain functions then write that.

mod assignments;
mod cells;
mod coordinates;
mod counts;
mod entries;
mod flow;
mod journal;
mod levels;
mod lists;
mod marks;
mod memory;
mod needs;
mod numbers;
mod operations;
mod places;
mod plain;
mod registers;
mod stores;
mod sweeps;
mod tables;
mod together;
mod writes;

use super::Statistics;
use super::estimate::Heat;
use super::facts::{Facts, Universe};
use super::geometry::Geometry;
use super::graph::{End, Graph, Mark, Node, NodeId, Op};
use super::numbering::Numbering;
use super::plain::Plain;
use super::readers::Readers;
use super::routines::Routines;
use crate::asm::code::passes::{self, LateStore, Surroundings};
use crate::asm::code::{Assembly, Label};
use needs::{Needs, Routine};
use registers::Registers;
use rockfall_rules::Diagnostic;
use rockfall_rules::blueprint::Wrap;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// The runs of code that the estimate does not reach.
const SELDOM: u32 = 64;
/// What the rules' code names of the runtime's zero page.
const RUNTIME_ZERO_PAGE: [&str; 6] = ["chunk", "spot", "put_value", "maths_a", "maths_b", "maths_c"];

/// All that has been decided before any code is written.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub world: &'a Universe<'a>,
    pub graph: &'a Graph,
    pub facts: &'a BTreeMap<NodeId, Facts>,
    pub heat: &'a Heat,
    pub numbering: &'a Numbering,
    pub geometry: Geometry,
    pub plain: Option<&'a Plain>,
    /// What `scan.s` calls BUSY.
    pub is_busy: bool,
}

pub fn emit(
    plan: Plan,
    routines: &Routines,
    readers: &Readers,
) -> Result<(Assembly, Statistics), Diagnostic> {
    let mut emitter = Emitter {
        plan,
        out: Assembly::new("over"),
        registers: Registers::default(),
        needs: Needs::default(),
        temporaries: 0,
        shared_sets: Vec::new(),
        seekers: BTreeMap::new(),
        statistics: Statistics::default(),
    };
    emitter.needs.pointer(Offset::HERE);
    emitter.routines(routines);
    emitter.shared_set_routines();
    emitter.seeker_routines();
    if let Some(plain) = plan.plain {
        plain::write(&mut emitter.out, plan, &mut emitter.needs, routines, plain);
        emitter.statistics.count("games with a plain scan");
        if plain.by_page.windows(2).any(|pair| pair[0] != pair[1]) {
            emitter.statistics.count("plain scans whose pages differ");
        }
    }
    let rules = std::mem::replace(&mut emitter.out, Assembly::new("on"));
    entries::write(&mut emitter.out, plan, &mut emitter.needs, routines);
    levels::write(&mut emitter.out, plan, &mut emitter.needs)?;
    emitter.place_routines();

    let Emitter { mut out, mut needs, mut statistics, .. } = emitter;
    let late_store = plan.is_busy.then(|| late_chunk(plan, &mut needs, routines));
    let goes = marks::write(&mut out, plan, std::mem::take(&mut needs.marks), &needs.pointers);
    writes::write(&mut out, plan, &mut needs.tables, readers);
    out.constant("TOGETHER", routines.together.is_some().into());
    if let Some(rules) = &routines.together {
        together::write(&mut out, plan, &mut needs, rules, readers);
    }
    counts::write(&mut out, plan, &mut needs.tables);
    journal::write(&mut out, plan, &mut needs);
    memory::write(&mut out, plan, &mut needs);
    switches(&mut out, plan, &needs, &mut statistics);
    needs.tables.write(&mut out, plan);
    out.append(goes);

    let around = Surroundings {
        entries: out.mentions().cloned().collect(),
        zero_page: out.zero_page().cloned().chain(RUNTIME_ZERO_PAGE.map(Label::from)).collect(),
        late_store,
    };
    let (mut code, changes) = passes::improve(rules, &around);
    code.append(out);
    statistics.0.extend(changes);
    Ok((code, statistics))
}

/// In a busy game the scan leaves `chunk` to those handlers that need it.
fn late_chunk(plan: Plan, needs: &mut Needs, routines: &Routines) -> LateStore {
    let entries = routines.all_handlers().map(|(_, root)| needs.node(plan, *root, true)).collect();
    let keepers = needs.marks.taking_x().chain(["scan_next".into()]).collect();
    LateStore { memory: "chunk".into(), entries, keepers }
}

/// Writes the code of tests and operations, following what the registers hold.
struct Emitter<'a> {
    plan: Plan<'a>,
    out: Assembly,
    registers: Registers,
    needs: Needs,
    /// How many temporary numbers are in use.
    temporaries: usize,
    /// Long assignments that several rules make.
    shared_sets: Vec<(VarId, Num)>,
    /// The routines that visit the world and want only these cells.
    seekers: BTreeMap<NodeId, CellSet>,
    statistics: Statistics,
}

impl Plan<'_> {
    fn byte(&self, code: Code) -> u8 {
        self.numbering.bytes[code.index()]
    }

    /// The codes that may stand in the grid as their byte plus 1.
    fn twins(&self) -> CellSet {
        self.plain.map_or(CellSet::EMPTY, |plain| plain.twins)
    }

    /// Each byte that stands for one of these cells, with its code.
    fn bytes_of(&self, cells: CellSet) -> impl Iterator<Item = (u8, Code)> {
        let twins = (cells & self.twins()).iter().map(|code| (self.byte(code) + 1, code));
        cells.iter().map(|code| (self.byte(code), code)).chain(twins)
    }

    /// A table's entries for each cell, by its byte.
    fn by_cell(&self, entry: impl Fn(Code) -> Option<u8>) -> tables::Entries {
        self.bytes_of(self.world.all).filter_map(|(byte, code)| Some((byte.into(), entry(code)?))).collect()
    }

    /// Whether each write marks its chunk for the display.
    fn marks_changes(&self) -> bool {
        super::changing::is_marked(self.world) && self.plain.is_none()
    }

    /// Whether a visit of every cell can begin during another.
    fn nests_sweeps(&self) -> bool {
        let swept =
            |id: &NodeId| if let Some(Op::Sweep(body)) = self.graph[*id].op() { Some(*body) } else { None };
        let within = self.graph.reachable(self.facts.keys().filter_map(swept), true);
        within.iter().any(|id| swept(id).is_some())
    }

    fn runs(&self, id: NodeId) -> u32 {
        SELDOM + self.heat.get(&id).map_or(0, |runs| *runs as u32)
    }

    /// Whether a node is a way out that needs no code of its own.
    fn is_end(&self, id: NodeId) -> bool {
        self.last_mark(id).is_some() || matches!(self.graph[id], Node::End(_))
    }

    /// The cell that a node schedules, if the scan goes straight on afterwards.
    fn last_mark(&self, id: NodeId) -> Option<Offset> {
        let Node::Do { op: Op::Mark(Mark::Next, at), next } = self.graph[id] else { return None };
        (self.graph[next] == Node::End(End::Scan)).then_some(at)
    }
}

fn switches(out: &mut Assembly, plan: Plan, needs: &Needs, statistics: &mut Statistics) {
    out.heading("What the runtime's files need to know.");
    for (name, value) in plan.geometry.constants() {
        out.constant(name, value);
    }
    out.constant("OUTSIDE", plan.byte(plan.world.outside).into());
    out.constant("EDGE", plan.byte(plan.world.program.edge).into());
    out.constant("WRAPS", plan.world.seams.exist().into());
    out.constant("SOME_WRAP_HORIZONTAL", plan.world.seams.has(Wrap::Horizontal).into());
    out.constant("SOME_WRAP_VERTICAL", plan.world.seams.has(Wrap::Vertical).into());
    out.constant("SEAM_REACH", plan.geometry.beside);
    out.constant("PLAIN", plan.plain.is_some().into());
    out.constant("BUSY", plan.is_busy.into());
    out.constant("MARKS", super::changing::is_marked(plan.world).into());
    out.constant("PUTS_OUTSIDE", needs.puts_outside.into());
    out.constant("NESTED_SWEEPS", plan.nests_sweeps().into());
    out.constant("WIDE_CODES", plan.numbering.wide.into());
    for routine in Routine::ALL {
        out.constant(routine.switch(), needs.routines.contains(&routine).into());
    }
    if plan.geometry.is_banded() {
        statistics.count("worlds with two-level maps");
    }
    if plan.numbering.wide {
        statistics.count("games with over 128 cell codes");
    }
}
