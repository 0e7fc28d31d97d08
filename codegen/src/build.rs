//! The whole 6502 back end: the simulation and the shell, linked into one program.

use crate::asm::code::Assembly;
use crate::asm::{self, Image, MemoryMap, Part, Segment, Source, Usage};
use crate::changes::Room;
use crate::music::{self, Placing, Tunes};
use crate::scene::Scene;
use crate::{Layout, shell, sim};
use rockfall_rules::program::{Code, RuleId};
use rockfall_rules::{Blueprint, Diagnostic, Program};
use rockfall_runtime6502::sim as runtime;
use std::collections::BTreeMap;

const COMPILED: &str = "compiled rules and levels";
const JOURNAL: &str = "journal.s";
const UNADORNED: &str = "ornaments left out";
const PICTURES: &str = shell::pages::pictures::SOURCE;
const SCAN: &str = "scan.s";

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Makes room for the pictures of the game's tests, and keeps the variables that they set.
    pub tests: bool,
    #[doc(hidden)]
    pub fault: Option<Fault>,
}

/// A miscompile on purpose, to show that the tests would catch one.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// One neighbour of each write is not woken.
    WakeSet,
    /// A second test of a cell is taken to fail.
    DecisionTree,
}

#[derive(Clone, Debug)]
pub struct Build {
    pub image: Image,
    pub layout: Layout,
    /// The bytes of the file, in order of address.
    pub owners: Vec<Region>,
    /// The cell codes that never sleep, each with a rule that keeps it awake.
    pub awake: Vec<(Code, RuleId)>,
    /// How often each optimisation applied.
    pub statistics: BTreeMap<&'static str, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub start: u16,
    pub len: u16,
    pub owner: Owner,
}

/// Whom a piece of code counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Rule(RuleId),
    /// Several rules; its cycles belong to the one that ran last.
    Shared,
    /// The simulation's own work and data: the scan, scheduling, tables and levels.
    Scan,
    /// Display, input and sound.
    Shell,
}

/// [`build_blueprint`] for a program with no additions.
pub fn build(program: &Program, options: &Options) -> Result<Build, Vec<Diagnostic>> {
    build_blueprint(&Blueprint::bare(program), options)
}

impl Build {
    /// Whether the game's [ornaments](Blueprint::ornaments) were left out, to make room for its levels.
    pub fn lacks_ornaments(&self) -> bool {
        self.statistics.contains_key(UNADORNED)
    }
}

/// The game as a C64 program: the fastest that fits. If its levels leave no room for its ornaments, it has none.
pub fn build_blueprint(program: &Blueprint, options: &Options) -> Result<Build, Vec<Diagnostic>> {
    let mut built = fastest(program, options)?;
    let are_levels_to_blame =
        || matches!(fastest(&program.with_least_level(), &Options::default()), Ok(Ok(_)));
    if built.is_err() && !program.ornaments().is_empty() && are_levels_to_blame() {
        built = fastest(&program.unadorned(), options)?;
        built.iter_mut().for_each(|build| _ = build.statistics.insert(UNADORNED, 1));
    }
    built.map_err(|overflow| overflow.iter().map(explain).collect())
}

/// The inner error says how the smallest way of building it overflows.
fn fastest(
    program: &Blueprint,
    options: &Options,
) -> Result<Result<Build, Option<asm::Error>>, Vec<Diagnostic>> {
    let (program, mut overflow) =
        (&program.spread_for_drawing().with_pages_as_screens().pruned(options.tests), None);
    let (tunes, map) = (Tunes::new(program)?, memory_map(program));
    let placings = tunes.placings(&map)?;
    for (room, placing) in Room::ALL.into_iter().flat_map(|room| placings.iter().map(move |it| (room, it))) {
        match build_within(program, options, room, (&tunes, placing), &map)? {
            Ok(build) => return Ok(Ok(build)),
            Err(error) if error.overflow.is_none() => return Err(vec![explain(&error)]),
            Err(error) => overflow = Some(error),
        }
    }
    Ok(Err(overflow))
}

/// The inner error is the assembler's.
fn build_within(
    program: &Blueprint,
    options: &Options,
    room: Room,
    (tunes, placing): (&Tunes, &Placing),
    map: &MemoryMap,
) -> Result<Result<Build, asm::Error>, Vec<Diagnostic>> {
    let sim::Simulation { code, runtime: more_runtime, layout, changes, awake, statistics } =
        sim::generate(program, options, room).map_err(|error| vec![error])?;
    let file = |name, text, owner| (Part::Text(Source::new(name, text)), Owners::All(owner));
    let compiled = |name, code| (Part::Code(name, code), Owners::ByLine(code));
    let mut parts = vec![
        file("dispatch.s", runtime::DISPATCH, Owner::Scan),
        file("report.s", rockfall_runtime6502::shell::REPORT, Owner::Shell),
        compiled(COMPILED, &code),
        file(SCAN, runtime::SCAN, Owner::Scan),
        file("cells.s", runtime::CELLS, Owner::Shared),
        file("visits.s", runtime::VISITS, Owner::Shared),
        file("coordinates.s", runtime::COORDINATES, Owner::Shared),
        file("levels.s", runtime::LEVELS, Owner::Scan),
        file("maths.s", runtime::MATHS, Owner::Shared),
    ];
    parts.extend(more_runtime.into_iter().map(|(name, text)| file(name, text, Owner::Scan)));
    parts
        .extend(program.additions().journal.as_ref().map(|_| file(JOURNAL, runtime::JOURNAL, Owner::Shared)));
    let program = &program.without_pages_as_screens();
    let shell = match Scene::of(program)? {
        Some(scene) => scene.shell(&layout, room)?,
        None => shell::sources_for(program, &layout, changes, room)?,
    };
    let of_shell = |source| (Part::Text(source), Owners::All(Owner::Shell));
    parts.extend(shell.into_iter().chain(tunes.sources(&layout, placing)).map(of_shell));
    parts.splice(..0, tunes.first_sources(placing).into_iter().map(of_shell));
    parts.sort_by_key(|(part, _)| matches!(part, Part::Text(source) if source.name == PICTURES));
    let (parts, owners): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
    let image = asm::assemble_parts(parts, &tunes.narrow(map.clone(), placing));
    Ok(image.map(|image| Build { owners: regions(&image, &owners), image, layout, awake, statistics }))
}

fn memory_map(game: &Blueprint) -> MemoryMap {
    let mut map = MemoryMap::default();
    if game.additions().pages.has_pictures() {
        map.main.end = crate::c64::video::BITMAP;
    }
    map
}

/// Whom the lines of a part count for.
enum Owners<'a> {
    All(Owner),
    ByLine(&'a Assembly),
}

fn regions(image: &Image, parts: &[Owners]) -> Vec<Region> {
    let in_file = image.map.main.start..image.map.main.start + image.prg.len() - 2;
    let mut owners: Vec<Region> = Vec::new();
    for line in image.lines.iter().filter(|line| in_file.contains(&line.address.into())) {
        let owner = match parts[line.source] {
            Owners::All(owner) => owner,
            Owners::ByLine(code) => code.lines()[line.line - 1].owner,
        };
        match owners.last_mut() {
            Some(last) if last.owner == owner && last.start + last.len == line.address => {
                last.len += line.length
            }
            _ => owners.push(Region { start: line.address, len: line.length, owner }),
        }
    }
    owners
}

fn explain(error: &asm::Error) -> Diagnostic {
    match &error.overflow {
        Some(overflow) => {
            Diagnostic::error(None, format!("this game does not fit in a C64: {}", error.message))
                .hint(format!("these take the room, in bytes:\n{}", overflow.table(purpose)))
        }
        None => Diagnostic::error(None, format!("the generated assembly is wrong: {error}"))
            .hint("this is a fault in Rockfall, not in the game; please report it"),
    }
}

/// What a part of the program is for, in an author's terms.
fn purpose(usage: &Usage) -> &'static str {
    match (usage.source.as_str(), usage.segment) {
        (COMPILED, Segment::Code) => "the rules",
        (COMPILED, Segment::Rodata | Segment::Data) => "the levels, and the rules' tables",
        (COMPILED, _) => "variables",
        (SCAN, Segment::Bss) => "the world, as wide as the widest level and as high as the highest",
        ("counts.s" | "due.s", Segment::Bss) => "what the `together` rules keep for each cell",
        ("scene.s", Segment::Bss) => "what the layers of each cell look like together",
        (JOURNAL, _) => "the journal of `undo`",
        (shell::TABLES, _) => "art, text and sounds",
        (music::TUNES, _) => "music",
        (PICTURES, _) => "pictures",
        _ => "the runtime",
    }
}
