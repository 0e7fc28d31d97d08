//! The finished graph to assembly text, with the tables and routines that it needs beside the runtime's.

mod assignments;
mod cells;
mod entries;
mod flow;
mod levels;
mod marks;
mod memory;
mod numbers;
mod operations;
mod output;
mod places;
mod registers;
mod tables;

use super::facts::{Facts, Universe};
use super::geometry::Geometry;
use super::graph::{Graph, NodeId};
use super::numbering::Numbering;
use super::{Compiler, Routines};
use crate::Owner;
use output::Output;
use registers::{Flags, Held, Registers};
use rockfall_rules::Diagnostic;
use rockfall_rules::program::*;
use std::collections::{BTreeMap, BTreeSet};

/// Writes instructions, separated by `|`; one that ends in `:` is a label.
macro_rules! asm {
    ($emitter:expr, $($format:tt)*) => {{
        let text = format!($($format)*);
        $emitter.out.code(&text)
    }};
}
use asm;

type Lines = Vec<(String, Owner)>;
type Statistics = BTreeMap<&'static str, usize>;

pub(super) fn emit(
    compiler: &Compiler,
    routines: &Routines,
    facts: &BTreeMap<NodeId, Facts>,
    numbering: &Numbering,
    geometry: Geometry,
) -> Result<(Lines, Statistics), Diagnostic> {
    let mut emitter = Emitter {
        world: compiler.world,
        constants: &compiler.constants,
        graph: &compiler.graph,
        facts,
        numbering,
        geometry,
        out: Output::default(),
        registers: Registers::default(),
        tables: tables::Tables::default(),
        places: BTreeMap::new(),
        marks: marks::Marks::default(),
        pointers: BTreeSet::from([Offset::HERE]),
        scratch: BTreeMap::new(),
        temporaries: 0,
        shared_sets: Vec::new(),
        uses: BTreeSet::new(),
        tests_pressed: false,
        statistics: Statistics::new(),
    };
    emitter.routines(routines);
    emitter.shared_set_routines();
    emitter.out.owner = Owner::Scan;
    emitter.entry_points(routines);
    emitter.levels()?;
    emitter.place_routines();
    emitter.mark_routines();
    emitter.put_tables(&compiler.readers());
    emitter.memory();
    emitter.write_tables();
    emitter.switches();
    Ok((emitter.out.lines, emitter.statistics))
}

struct Emitter<'a> {
    world: Universe<'a>,
    constants: &'a [Option<u32>],
    graph: &'a Graph,
    facts: &'a BTreeMap<NodeId, Facts>,
    numbering: &'a Numbering,
    geometry: Geometry,
    out: Output,
    registers: Registers,
    tables: tables::Tables,
    /// The routine that finds each place.
    places: BTreeMap<Place, places::PlaceRoutine>,
    marks: marks::Marks,
    /// The neighbours that have a pointer.
    pointers: BTreeSet<Offset>,
    /// Scratch memory that has been named, and its size.
    scratch: BTreeMap<String, usize>,
    /// How many temporary numbers are in use.
    temporaries: usize,
    /// Long assignments that several rules make.
    shared_sets: Vec<(VarId, Num)>,
    /// The optional parts of the runtime that are called.
    uses: BTreeSet<&'static str>,
    /// Whether a rule asks which controls have just gone down.
    tests_pressed: bool,
    statistics: Statistics,
}

const OPTIONAL_PARTS: [&str; 7] = ["WAKE", "VISIT", "SWEEP", "RANDOM", "RANDOM_BELOW", "MULTIPLY", "DIVIDE"];

impl Emitter<'_> {
    fn count(&mut self, optimisation: &'static str) {
        *self.statistics.entry(optimisation).or_default() += 1;
    }

    fn byte(&self, code: Code) -> u8 {
        self.numbering.bytes[code.index()]
    }

    fn switches(&mut self) {
        self.out.comment("What the runtime's files need to know.");
        let bytes = [("OUTSIDE", self.world.outside), ("EDGE", self.world.program.edge)];
        let bytes = bytes.map(|(name, code)| (name, self.byte(code).into()));
        for (name, value) in self
            .geometry
            .constants()
            .into_iter()
            .chain(bytes)
            .chain([("WIDE_CODES", self.numbering.wide.into())])
        {
            self.out.constant(name, value);
        }
        for part in OPTIONAL_PARTS {
            self.out.constant(&format!("USES_{part}"), u8::from(self.uses.contains(part)));
        }
        if self.geometry.is_banded() {
            self.count("worlds with two-level maps");
        }
        if self.numbering.wide {
            self.count("games with over 128 cell codes");
        }
    }
}
