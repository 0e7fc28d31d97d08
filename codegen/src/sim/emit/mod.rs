//! The finished graph to assembly text, with the tables and routines that it needs beside the runtime's.

mod assignments;
mod cells;
mod flow;
mod levels;
mod marks;
mod memory;
mod numbers;
mod operations;
mod output;
mod tables;

use super::facts::{Facts, Universe};
use super::geometry::Geometry;
use super::graph::{Graph, NodeId};
use super::numbering::Numbering;
use super::{Compiler, Routines};
use crate::Owner;
use output::Output;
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
    places: BTreeMap<Place, cells::PlaceRoutine>,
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
    statistics: Statistics,
}

const OPTIONAL_PARTS: [&str; 8] =
    ["WAKE", "VISIT", "SWEEP", "RANDOM", "RANDOM_BELOW", "MULTIPLY", "DIVIDE", "FRESH"];

/// What the registers are known to hold.
#[derive(Clone, Default, PartialEq)]
struct Registers {
    a: Option<Held>,
    flags: Flags,
    x_is_chunk: bool,
    spot: Option<Place>,
}

#[derive(Clone, PartialEq)]
enum Held {
    Byte(u8),
    Cell(Source),
    Memory(String),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Flags {
    #[default]
    Unknown,
    /// N and Z are those of A.
    OfA,
    /// As after comparing A with this.
    Compared(u8),
}

impl Registers {
    fn merge(&mut self, other: &Registers) {
        self.a.take_if(|held| Some(&*held) != other.a.as_ref());
        self.spot.take_if(|place| Some(&*place) != other.spot.as_ref());
        self.flags = if self.flags == other.flags { self.flags } else { Flags::Unknown };
        self.x_is_chunk &= other.x_is_chunk;
    }

    fn lose_a(&mut self) {
        (self.a, self.flags) = (None, Flags::Unknown);
    }
}

impl Emitter<'_> {
    fn count(&mut self, optimisation: &'static str) {
        *self.statistics.entry(optimisation).or_default() += 1;
    }

    fn byte(&self, code: Code) -> u8 {
        self.numbering.bytes[code.index()]
    }

    /// Makes A hold something, unless it does.
    fn load(&mut self, held: Held, operand: &str) {
        if self.registers.a.as_ref() == Some(&held) {
            return self.count("loads saved by tracking registers");
        }
        asm!(self, "lda {operand}");
        (self.registers.a, self.registers.flags) = (Some(held), Flags::OfA);
    }

    /// Sets the flags as comparing A with a byte does; for 0, only Z.
    fn compare(&mut self, byte: u8) {
        if self.registers.flags != Flags::Compared(byte) && (byte != 0 || self.registers.flags != Flags::OfA)
        {
            asm!(self, "cmp #{byte}");
            self.registers.flags = Flags::Compared(byte);
        }
    }

    /// The labels by which the shell and the harness enter.
    fn entry_points(&mut self, routines: &Routines) {
        self.out.comment("One tick. A = the controls.");
        asm!(self, "tick: | tick_begin:");
        self.sample_input();
        self.call_outside_scan(routines.before_tick);
        asm!(self, "jsr scan");
        self.call_outside_scan(routines.after_tick);
        asm!(self, "tick_end: | rts | rules_start:");
        self.call_outside_scan(routines.start);
        asm!(self, "rts | rules_wake:");
        self.call_outside_scan(routines.wake);
        asm!(self, "rts");
        if !routines.screens.is_empty() {
            self.out.comment("One tick of screen X. A = the controls.");
            asm!(self, "screen_tick:");
            self.sample_input();
            for (index, screen) in routines.screens.iter().enumerate().rev() {
                let routine = self.label(*screen);
                match index {
                    0 => asm!(self, "jmp {routine}"),
                    _ => asm!(self, "cpx #{index} | beq {routine}"),
                }
            }
        }
        self.handler_table(routines);
    }

    fn sample_input(&mut self) {
        match self.uses.contains("FRESH") {
            true => asm!(self, "tay | eor input | sty input | and input | sta input_fresh"),
            false => asm!(self, "sta input"),
        }
    }

    fn call_outside_scan(&mut self, routine: NodeId) {
        if self.needs_here(routine) {
            asm!(self, "ldy #0 | lda #>GRID | jsr aim");
        }
        if !self.is_end(routine) {
            asm!(self, "jsr {}", self.label(routine));
        }
    }

    fn handler_table(&mut self, routines: &Routines) {
        let mut entries = BTreeMap::new();
        for (code, root) in &routines.handlers {
            entries.insert(
                self.byte(*code),
                (self.entry_label(*root), &self.world.program.codes[code.index()].name),
            );
        }
        self.out.segment("RODATA");
        self.out.comment("The handler of each byte. Cells without rules are never scheduled.");
        if self.numbering.wide {
            asm!(self, "handlers:");
            for half in ["<", ">"] {
                (0..=255).for_each(|byte| {
                    asm!(self, ".byte {half}{}", entries.get(&byte).map_or("0", |entry| &entry.0))
                });
            }
        } else {
            asm!(self, ".align 256 | handlers:");
            let mut at = 0;
            for (byte, (label, name)) in entries {
                if usize::from(byte) > at {
                    asm!(self, ".res {}, 0", usize::from(byte) - at);
                }
                self.out.noted(&format!(".word {label}"), name);
                at = usize::from(byte) + 2;
            }
        }
        self.out.segment("CODE");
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
