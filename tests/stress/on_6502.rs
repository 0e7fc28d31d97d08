//! Builds a game for the C64 and plays a script on it, from random RAM, in lockstep with the interpreter.

use super::script::{Script, Step};
use rockfall::World;
use rockfall::emulator::{Lockstep, Machine, Mismatch};
use rockfall_codegen::asm::{Image, Mode, Opcode};
use rockfall_codegen::{Build, Fault, Options};
use rockfall_rules::program::{TestStep, TestWorld};
use rockfall_rules::{Blueprint, Program, Sources};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A miscompile on purpose, to show that one would be caught.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Plant {
    /// One neighbour of each write is not woken
    WakeSet,
    /// A second test of a cell is taken to fail
    DecisionTree,
    /// A branch that has to become a jump keeps its own condition
    Relaxation,
}

/// The outer error is a fault of the compiler's; the inner one is a clear refusal.
pub fn build(
    program: &Program,
    sources: &Sources,
    options: &Options,
) -> Result<Result<Build, String>, String> {
    let build = rockfall_codegen::build_blueprint(&Blueprint::new(program, sources), options)
        .map_err(|errors| super::first_error(&errors, sources));
    match build {
        Err(why) if why.is_empty() || why.contains("fault in Rockfall") => {
            Err(format!("building fails: {why}"))
        }
        build => Ok(build),
    }
}

/// The error is a difference. Otherwise it gives how often each optimisation was used, or the refusal.
pub fn agrees(
    program: &Arc<Program>,
    sources: &Sources,
    script: &Script,
    plant: Option<Plant>,
) -> Result<Result<BTreeMap<&'static str, usize>, String>, String> {
    let fault = match plant {
        Some(Plant::WakeSet) => Some(Fault::WakeSet),
        Some(Plant::DecisionTree) => Some(Fault::DecisionTree),
        _ => None,
    };
    let mut build = match build(program, sources, &Options { tests: !program.tests.is_empty(), fault })? {
        Ok(build) => build,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let relaxed = relaxed_branches(&build.image);
    if plant == Some(Plant::Relaxation) {
        relaxed.iter().for_each(|at| build.image.prg[*at] ^= 0x20);
    }
    build.statistics.insert("branches relaxed to jumps", relaxed.len());
    build.statistics.insert("games in which every cell can sleep", build.awake.is_empty().into());
    play(&Blueprint::new(program.clone(), sources), &build, script).map_err(|mismatch| {
        let rule = mismatch.rule.map(|rule| sources.locate(program.rules[rule.0].span).line);
        let label = mismatch.pc.and_then(|pc| build.image.label_before(pc));
        format!(
            "{}\ntick {}, rule on line {rule:?}, code at {label:?}\n{script:?}",
            mismatch.message, mismatch.tick
        )
    })?;
    Ok(Ok(build.statistics))
}

fn play(program: &Blueprint, build: &Build, script: &Script) -> Result<(), Mismatch> {
    let machine = Machine::of(program.clone(), &build.image, &build.layout, script.seed)
        .map_err(|fault| fault.at_tick(0))?;
    let mut both = Lockstep::new(World::of(program.clone(), script.seed), Some(machine));
    for (step, held) in script.steps.iter().zip(&script.held) {
        both.hold(*held);
        match *step {
            Step::Load(level, difficulty) => both.load(level, difficulty)?,
            Step::Tick(input) => drop(both.tick(input)?),
            Step::ScreenTick(screen, input) => both.screen_tick(screen, input)?,
        }
    }
    // A rule test enters the simulation by other doors. What it expects does not matter here.
    for test in program.tests.iter().take(2) {
        let TestWorld::Picture(picture) = &test.world else { continue };
        both.load_picture(picture)?;
        for (step, _) in &test.steps {
            match step {
                TestStep::Set(var, value) => both.set_var(*var, *value)?,
                TestStep::Play(inputs) => {
                    inputs.iter().take(20).try_for_each(|input| both.tick(*input).map(drop))?
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// Where in the file the compiled rules have a branch over a `jmp` in place of a branch.
fn relaxed_branches(image: &Image) -> Vec<usize> {
    let rules = image.sources.iter().position(|source| source.text.contains("tick_begin:"));
    let lines = image.lines.iter().filter(|line| Some(line.source) == rules && line.length == 5);
    let offsets = lines.filter_map(|line| (usize::from(line.address) + 2).checked_sub(image.map.main.start));
    let is_branch = |code: u8| Opcode::decode(code).is_some_and(|opcode| opcode.mode == Mode::Relative);
    offsets
        .filter(|at| matches!(image.prg.get(*at..at + 3), Some(&[code, 3, 0x4C]) if is_branch(code)))
        .collect()
}
