//! Plays random games on the interpreter and on another back end, and shrinks any that differs.

use super::coverage::Coverage;
use super::in_c::{self, Compiler};
use super::on_6502::{self, Plant};
use super::script::Script;
use super::{calmly, compile, formatted, generate, shrink, twin, whole};
use rockfall_rules::{Blueprint, Program, Sources};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

const TICKS: usize = 48;

/// What is compared with the interpreter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Against {
    /// The 6502, with a fault planted or not.
    Machine(Option<Plant>),
    /// The whole C64 program, with its interrupts and its picture.
    Whole,
    C(Compiler),
    /// The interpreter again, on a twin of the game that has variables for constants.
    Twin,
    /// The same game, laid out by `fmt`.
    Formatted,
}

/// How a comparison that found no difference went.
pub enum Outcome {
    /// With how often the back end used each of its optimisations, or how often each thing was seen.
    Agreed(BTreeMap<&'static str, usize>, Arc<Program>, Sources),
    /// The game is not valid, or is too large for the machine.
    Refused(String),
}

#[derive(Default)]
pub struct Report {
    pub agreed: usize,
    /// Seeds, with the message or the difference.
    pub refused: Vec<(u64, String)>,
    pub failed: Vec<(u64, String)>,
    /// In how many games each construct was exercised, and each optimisation used.
    pub constructs: BTreeMap<String, usize>,
    pub optimisations: BTreeMap<String, usize>,
    /// In how many games a resting cell had to be woken.
    pub woke: usize,
}

pub fn source(seed: u64) -> String {
    generate::game(seed).source
}

/// Plays a source with the script of a seed. The error is a difference, or a panic.
pub fn play(source: &str, seed: u64, against: Against) -> Result<Outcome, String> {
    calmly(|| {
        let (program, sources) = match compile(source) {
            Ok((program, _)) if program.levels.is_empty() => return Ok(Outcome::Refused("no levels".into())),
            Ok(compiled) => compiled,
            Err(error) => return Ok(Outcome::Refused(error)),
        };
        let script = Script::random(&program, seed, TICKS);
        let game = Blueprint::new(program.clone(), &sources);
        let played = match against {
            Against::Machine(plant) => on_6502::agrees(&program, &sources, &script, plant)?,
            Against::Whole => {
                let mut program = Program::clone(&program);
                // As `build --level` does.
                if seed % 4 == 3 {
                    program.keep_level(program.levels.len() - 1);
                }
                match on_6502::build(&program, &sources, &Default::default())? {
                    Ok(build) => {
                        Ok(whole::agrees(&Blueprint::new(program, &sources), &build, script.seed, TICKS)?)
                    }
                    Err(refusal) => Err(refusal),
                }
            }
            Against::C(compiler) => in_c::agrees(compiler, &game, &script)?.map(|()| BTreeMap::new()),
            Against::Formatted => formatted::agrees(source)?.map(|()| BTreeMap::new()),
            Against::Twin => twin::agrees(source, &game, &script)?.map(|()| BTreeMap::new()),
        };
        Ok(played
            .map_or_else(Outcome::Refused, |optimisations| Outcome::Agreed(optimisations, program, sources)))
    })?
}

/// A failing game cut down to a few lines, and how it fails.
pub fn shrunk(seed: u64, against: Against) -> String {
    // Cuts that make it fail in another way are not kept, or every fault would shrink to the commonest.
    let kind = |source: &str| {
        let why = play(source, seed, against).err()?;
        Some(why.split_whitespace().next().map(String::from))
    };
    let source = source(seed);
    let first = kind(&source);
    let small = shrink::source(&source, &mut |smaller| first.is_some() && kind(smaller) == first);
    format!("{small}\n{}", play(&small, seed, against).err().unwrap_or("no difference".into()))
}

impl Report {
    pub fn add(&mut self, seed: u64, against: Against) {
        let game = generate::game(seed);
        let (optimisations, program, sources) = match play(&game.source, seed, against) {
            Ok(Outcome::Agreed(optimisations, program, sources)) => (optimisations, program, sources),
            Ok(Outcome::Refused(why)) => return self.refused.push((seed, why)),
            Err(why) => return self.failed.push((seed, why)),
        };
        self.agreed += 1;
        for (name, count) in optimisations {
            *self.optimisations.entry(name.into()).or_default() += usize::from(count > 0);
        }

        let mut coverage = Coverage::default();
        Script::random(&program, seed, TICKS)
            .expected(&Blueprint::new(program.clone(), &sources), &mut coverage);
        let exercised = coverage.exercised(&program, &sources, &game.constructs);
        for name in game.constructs.iter().map(|it| &it.1).collect::<std::collections::BTreeSet<_>>() {
            *self.constructs.entry(name.clone()).or_default() +=
                usize::from(exercised.contains(name.as_str()));
        }
        self.woke += usize::from(coverage.wakings > 0);
    }

    pub fn merge(mut self, other: Report) -> Report {
        (self.agreed, self.woke) = (self.agreed + other.agreed, self.woke + other.woke);
        self.refused.extend(other.refused);
        self.failed.extend(other.failed);
        for (own, more) in
            [(&mut self.constructs, other.constructs), (&mut self.optimisations, other.optimisations)]
        {
            more.into_iter().for_each(|(name, count)| *own.entry(name).or_default() += count);
        }
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut reasons = BTreeMap::new();
        for (seed, why) in &self.refused {
            let reason = why.lines().next().unwrap_or("").replace(|c: char| c.is_ascii_digit(), "");
            reasons.entry(reason).or_insert((0, seed)).0 += 1;
        }
        for (title, counts) in [
            ("construct was exercised", &self.constructs),
            ("optimisation or event came up", &self.optimisations),
        ] {
            if !counts.is_empty() {
                writeln!(f, "Games in which each {title}:")?;
                counts.iter().try_for_each(|(name, count)| writeln!(f, "{count:8}  {name}"))?;
            }
        }
        writeln!(f, "Games in which a resting cell was woken: {}", self.woke)?;
        for (reason, (count, seed)) in reasons {
            writeln!(f, "Refused {count}, such as seed {seed}: {reason}")?;
        }
        for (seed, why) in self.failed.iter().take(20) {
            writeln!(f, "Seed {seed} FAILED: {}", why.lines().next().unwrap_or(""))?;
        }
        write!(f, "{} agreed, {} refused, {} failed", self.agreed, self.refused.len(), self.failed.len())
    }
}
