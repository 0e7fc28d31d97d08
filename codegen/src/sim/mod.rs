//! Compiles the rules: from a checked program to the assembly of its simulation.
//!
//! The result does, tick for tick, what the interpreter's full scan does, but visits only the cells
//! that are awake.

mod changing;
mod emit;
mod estimate;
mod facts;
mod geometry;
mod graph;
mod layers;
mod lower;
mod numbering;
mod outline;
mod plain;
mod readers;
mod reads;
mod rehearsal;
mod routines;
mod seam;
mod settled;
mod simplify;
mod sleep;
mod together;
mod totals;
mod usage;
mod wake;

use crate::asm::code::Assembly;
use crate::changes::{Changes, Room};
use crate::{Layout, Options};
use facts::Universe;
use geometry::Geometry;
use rockfall_rules::program::*;
use rockfall_rules::{Blueprint, Diagnostic};
use seam::Seams;
use sleep::Sleep;
use std::collections::BTreeMap;

pub struct Simulation {
    pub code: Assembly,
    /// The names and texts of the runtime's files that only some games need.
    pub runtime: Vec<(&'static str, &'static str)>,
    pub layout: Layout,
    pub changes: Changes,
    pub awake: Vec<(Code, RuleId)>,
    pub statistics: BTreeMap<&'static str, usize>,
}

pub fn generate(program: &Blueprint, options: &Options, room: Room) -> Result<Simulation, Diagnostic> {
    let tests = if options.tests { &program.tests[..] } else { &[] };
    let pictures = tests
        .iter()
        .filter_map(|test| if let TestWorld::Picture(level) = &test.world { Some(level) } else { None });
    let levels: Vec<&Level> = program.levels.iter().flatten().chain(pictures).collect();
    let constants = usage::constants(program, &levels, tests);
    let occurring = usage::occurring(program, &levels, &constants);
    let seams = Seams::of(program, &levels);
    let geometry = Geometry::of(&levels, program, seams.exist());
    let totals = if room == Room::Tight { Vec::new() } else { totals::classes(program) };
    let last = (geometry.columns.saturating_sub(1) as u32, geometry.rows.saturating_sub(1) as u32);
    let world = Universe::of(program, &constants, &seams, occurring);
    let world = &Universe { fault: options.fault, room, totals: &totals, last, ..world };
    let (graph, mut routines, sleep, rehearsal) = routines::build(world, &levels, geometry);
    // Cells of 8 pixels are too many for that, and `together` rules tell exactly what they change.
    let is_searched = rehearsal.seethes() && program.look.tile_size == 16 && routines.together.is_none();
    let world = &Universe { is_searched, ..*world };
    let facts = routines::analyse(&graph, world, &routines)?;
    let heat = estimate::estimate(&graph, world, &sleep, &mut routines, &facts, &levels, &rehearsal);
    let questions = estimate::questions(&graph, world, &sleep, &facts, &heat);
    let numbering = numbering::choose(world.all, usage::shown(program), program.empty, &questions);
    let plan = emit::Plan {
        world,
        graph: &graph,
        facts: &facts,
        heat: &heat,
        numbering: &numbering,
        geometry,
        plain: sleep.plain.as_ref(),
        is_busy: rehearsal.is_busy()
            && room == Room::Plenty
            && sleep.plain.is_none()
            && !(geometry.is_banded() || numbering.wide || seams.exist()),
    };
    let (code, Statistics(mut statistics)) = emit::emit(plan, &routines, &readers::readers(world, &sleep))?;

    let changes = changing::of(&graph, world, &routines, &facts);
    statistics.extend(graph.statistics.0);
    let mut awake = never_asleep(program, &sleep);
    let mut runtime = seams.runtime();
    if let Some(together) = &routines.together {
        awake.extend(together.due.iter().flat_map(|due| &due.never_at_rest));
        runtime.extend(together.runtime());
    }
    let mut bytes = numbering.bytes;
    let outside = bytes.pop().unwrap_or(0);
    let layout = Layout { stride: geometry.stride, bytes, outside, constants };
    Ok(Simulation { code, runtime, layout, changes, awake, statistics })
}

/// Each code that never sleeps, with a rule that is the reason.
fn never_asleep(program: &Program, sleep: &Sleep) -> Vec<(Code, RuleId)> {
    let reason = |code: Code| {
        let rule =
            sleep.quiet[code.index()].kept_awake_by.or_else(|| first_rule(&program.tick[code.index()]))?;
        Some((code, rule))
    };
    sleep.active.iter().filter(|code| sleep.polls(*code)).filter_map(reason).collect()
}

fn first_rule(code: &[Stmt]) -> Option<RuleId> {
    code.iter().find_map(|stmt| match stmt {
        Stmt::Fire(rule) | Stmt::If { origin: Some((rule, _)), .. } => Some(*rule),
        Stmt::Block(_, inner) => first_rule(inner),
        _ => None,
    })
}

/// How often each optimisation applied.
#[derive(Default)]
pub struct Statistics(BTreeMap<&'static str, usize>);

impl Statistics {
    fn count(&mut self, optimisation: &'static str) {
        *self.0.entry(optimisation).or_default() += 1;
    }
}
