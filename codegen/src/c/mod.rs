//! The C back end: a checked program in, its simulation as one freestanding C89 file out.
//!
//! The file includes no header, calls no library, is right whatever the width of `int`, and behaves as the
//! interpreter does. It is a full scan: it leaves sleep and wake to the 6502 back end.

mod additions;
mod controls;
mod data;
mod expressions;
mod file;
mod journal;
mod layers;
mod music;
mod names;
mod numbers;
mod saves;
mod statements;
mod turns;

use crate::together::Deciding;
use file::File;
use names::Names;
use rockfall_rules::blueprint::{Journal, Layers, Turns};
use rockfall_rules::program::{CellSet, PassId, VarId};
use rockfall_rules::{Blueprint, Program};
use std::collections::BTreeMap;

/// The game's simulation in C, with each rule's source line as a comment.
pub fn generate(program: &Program) -> String {
    generate_blueprint(&Blueprint::bare(program))
}

/// The same for a whole checked game, with its additions.
pub fn generate_blueprint(program: &Blueprint) -> String {
    let program = &if program.is_trimmed() { program.pruned(false).spread() } else { program.spread() };
    let mut c = Generator {
        program,
        wrap: program.additions().wrap,
        turns: &program.additions().turns,
        journal: program.additions().journal.as_ref(),
        layers: program.additions().spread.as_ref(),
        names: Names::new(program),
        file: File::default(),
        classes: Vec::new(),
        class_numbers: BTreeMap::new(),
        passes: BTreeMap::new(),
    };
    c.variables();
    c.helpers();
    c.define_wrapping();
    c.define_journal();
    c.dispatch("tick_rules", "tick", &program.tick);
    let blocks = [
        c.function("start_rules", &program.start),
        c.before_scan(Deciding::of(program)),
        c.function("after_tick_rules", &program.after_tick),
        c.screens(),
    ];
    let runtime = c.runtime().replace("CELL_ACCESS\n", &c.cell_access());
    let ending = [blocks.join("\n"), c.levels(), c.accessors(), runtime].join("\n");
    c.class_tables();
    let (declared, defined) = controls::interface(&program.additions().controls, &c.names);
    let music = music::interface(&program.additions().music, &mut c.names);
    let (declared, defined) = (declared + &music.0, defined + &music.1);
    let saved = program.additions().saves.as_ref().map(|it| saves::interface(it, &c.names));
    let parts = [
        include_str!("heading.c").into(),
        c.constants() + &declared + &saved.unwrap_or_default() + &c.layer_interface(),
        include_str!("interface.c").into(),
        c.layout(),
        include_str!("state.c").into(),
        c.file.needed_by(&ending),
        ending + &defined,
    ];
    parts.join("\n")
}

struct Generator<'a> {
    program: &'a Program,
    /// The variable that says how a level's edges wrap, if they can.
    wrap: Option<VarId>,
    turns: &'a Turns,
    journal: Option<&'a Journal>,
    layers: Option<&'a Layers>,
    names: Names,
    file: File,
    /// The sets that are tested by table, in order of first use.
    classes: Vec<CellSet>,
    class_numbers: BTreeMap<CellSet, usize>,
    /// The name of the table of each pass that has been generated.
    passes: BTreeMap<PassId, String>,
}
