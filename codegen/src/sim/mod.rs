//! Compiles the rules: from a checked program to the assembly of its simulation.
//!
//! The result does, tick for tick, what the interpreter's full scan does, but visits only the cells
//! that are awake.

mod emit;
mod estimate;
mod facts;
mod geometry;
mod graph;
mod lower;
mod numbering;
mod readers;
mod reads;
mod routines;
mod simplify;
mod sleep;
mod usage;
mod wake;

use crate::{Fault, Layout, Options, Owner};
use facts::Universe;
use geometry::Geometry;
use graph::Graph;
use rockfall_rules::program::*;
use rockfall_rules::{Blueprint, Diagnostic};
use routines::Routines;
use std::collections::BTreeMap;

pub struct Simulation {
    /// Lines of assembly, and whom each counts for.
    pub lines: Vec<(String, Owner)>,
    pub layout: Layout,
    pub awake: Vec<(Code, RuleId)>,
    pub statistics: BTreeMap<&'static str, usize>,
}

pub fn generate(program: &Blueprint, options: &Options) -> Result<Simulation, Diagnostic> {
    let tests = if options.tests { &program.tests[..] } else { &[] };
    let pictures = tests
        .iter()
        .filter_map(|test| if let TestWorld::Picture(level) = &test.world { Some(level) } else { None });
    let levels: Vec<&Level> = program.levels.iter().flatten().chain(pictures).collect();
    let constants = usage::constants(program, &levels, tests);
    let mut compiler = Compiler {
        world: Universe::of(program, usage::occurring(program, &levels, &constants)),
        constants,
        graph: Graph::default(),
        passes: program.passes.iter().map(|_| None).collect(),
        quiet: vec![sleep::Quiet::default(); program.codes.len()],
        active: CellSet::EMPTY,
        fault: options.fault,
        statistics: BTreeMap::new(),
    };
    let mut routines = compiler.routines(&levels);
    let facts = compiler.analyse(&routines)?;
    let heat = compiler.estimate(&mut routines, &facts, &levels);
    let numbering = numbering::choose(compiler.world.all, program.empty, &compiler.questions(&facts, &heat));
    let geometry = Geometry::of(&levels, program.reach);
    let (lines, emitted) = emit::emit(&compiler, &routines, &facts, &numbering, geometry)?;

    let never_quiet = compiler.active.iter().filter(|code| compiler.quiet[code.index()].is_never());
    let awake = never_quiet.filter_map(|code| {
        Some((
            code,
            compiler.quiet[code.index()].kept_awake_by.or_else(|| first_rule(&program.tick[code.index()]))?,
        ))
    });
    let awake = awake.collect();
    let mut bytes = numbering.bytes;
    let outside = bytes.pop().unwrap_or(0);
    compiler.statistics.extend(emitted);
    compiler.statistics.insert("nodes shared", compiler.graph.shared);
    let layout = Layout { stride: geometry.stride, bytes, outside, constants: compiler.constants };
    Ok(Simulation { lines, layout, awake, statistics: compiler.statistics })
}

fn first_rule(code: &[Stmt]) -> Option<RuleId> {
    code.iter().find_map(|stmt| match stmt {
        Stmt::Fire(rule) | Stmt::If { origin: Some((rule, _)), .. } => Some(*rule),
        Stmt::Block(_, inner) => first_rule(inner),
        _ => None,
    })
}

struct Compiler<'a> {
    world: Universe<'a>,
    constants: Vec<Option<u32>>,
    graph: Graph,
    passes: Vec<Option<lower::PassRoutines>>,
    /// By code.
    quiet: Vec<sleep::Quiet>,
    /// The codes whose `tick` rules can do something.
    active: CellSet,
    fault: Option<Fault>,
    statistics: BTreeMap<&'static str, usize>,
}

impl Compiler<'_> {
    fn count(&mut self, optimisation: &'static str) {
        *self.statistics.entry(optimisation).or_default() += 1;
    }
}
