//! `cargo bench`: prints the figures of docs/performance.md as Markdown tables.
//!
//! One emulator counts every program's cycles, and each final map is checked. The rivals need cc65 and oscar64
//! on the PATH; a column whose tool is missing says so.
//!
//! `cargo bench -- PART…` prints only some of `whole`, `scan`, `bouldercraft`, `bytes` and `host`. All but the last
//! are the same in any profile.

mod host;
mod rivals;
mod whole;
mod whole_rivals;

use indicatif::HumanCount;
use rivals::Rival;
use rockfall::codegen;
use rockfall::emulator::{Cpu, random_moves};
use rockfall::{Game, World};
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Its name on the command line, and what prints it.
type Part<'a> = (&'a str, &'a dyn Fn() -> Result<()>);

const WORKLOADS: [&str; 5] = ["settled", "typical", "swarm", "avalanche", "large"];

/// A cave without a player, and what it must look like after its ticks.
struct Workload {
    game: Game,
    start: World,
    ticks: usize,
    expected: String,
}

fn main() -> Result<()> {
    // This comes first, while the process's peak memory is still that of one build.
    let memory = host::memory_of_a_build()?;
    let asked = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    let parts: [Part; 5] = [
        ("whole", &|| whole::workloads().and_then(|()| whole::bundled_games())),
        ("scan", &workloads),
        ("bouldercraft", &bouldercraft),
        ("bytes", &sizes),
        ("host", &|| host::timings(memory.clone())),
    ];
    let is_asked = |name: &str| asked.is_empty() || asked.iter().any(|part| part == name);
    parts.into_iter().filter(|(name, _)| is_asked(name)).try_for_each(|(_, print)| print())
}

fn workloads() -> Result<()> {
    println!("\nThe rules alone: mean cycles a tick, and the worst tick:\n");
    println!(
        "| Workload | Size, ticks | cc65 | oscar64 | Prototype | Rockfall | Its marks | With other caves | Its marks |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    for name in WORKLOADS {
        let workload = Workload::read(name)?;
        let mut row = format!(
            "| {name} | {}×{}, {} |",
            workload.start.width(),
            workload.start.height(),
            workload.ticks
        );
        for rival in [Rival::Cc65, Rival::Oscar64, Rival::Prototype] {
            let run = rival.play(&workload).map_err(|error| format!("{rival:?} on {name}: {error}"))?;
            row += &format!(" {} |", run.map_or("not installed".into(), |ticks| summary(&ticks)));
        }
        for game in [&workload.game, &workload.with_other_caves()?] {
            let (ticks, marks) = workload.play(game)?;
            row += &format!(" {} | {} |", summary(&ticks), mean(&marks));
        }
        println!("{row}");
    }
    Ok(())
}

fn bouldercraft() -> Result<()> {
    const TICKS: usize = 5000;
    let game = Game::open("bouldercraft")?;
    let build = game.build()?;
    println!(
        "\nBouldercraft over {} ticks: mean cycles, and the worst tick after the first:\n",
        HumanCount(TICKS as u64)
    );
    println!("| Seed | Left alone | Random moves |\n|---|--:|--:|");
    for seed in 1..=5 {
        let mut row = format!("| {seed} |");
        for inputs in [vec![0; TICKS], random_moves(seed).take(TICKS).collect()] {
            let mut both = game.lockstep(&build, seed)?;
            both.load(0, 0)?;
            let ticks = inputs
                .into_iter()
                .map(|input| both.tick(input))
                .collect::<std::result::Result<Vec<_>, _>>()?;
            row += &format!(" {} ({}) |", mean(&ticks), worst(&ticks[1..]));
        }
        println!("{row}");
    }
    Ok(())
}

fn sizes() -> Result<()> {
    println!("\n| Game | Bytes | Crunched | Cycles to unpack |\n|---|--:|--:|--:|");
    for bundled in rockfall::Bundled::all() {
        let image = Game::open(bundled.name)?.build()?.image;
        let crunched = codegen::crunch(&image, |_| ());
        let mut cpu = open_cpu(&crunched);
        let digits = crunched[7..].iter().take_while(|&&byte| byte != 0);
        cpu.enter(digits.fold(0, |entry, digit| entry * 10 + u16::from(digit - b'0')), None, None);
        // The loader may pass through the same address, before the program lies there.
        let start = image.symbol("start").ok_or("the program has no start")?;
        let code = &image.prg[2 + usize::from(start) - image.map.main.start..][..16];
        while cpu.pc() != start || !(start..).zip(code).all(|(at, byte)| cpu.peek(at) == *byte) {
            cpu.step()?;
        }
        let [plain, crunched] = [&image.prg, &crunched].map(|prg| HumanCount(prg.len() as u64));
        println!("| {} | {plain} | {crunched} | {} |", bundled.name, HumanCount(cpu.cycles()));
    }
    Ok(())
}

impl Workload {
    fn read(name: &str) -> Result<Workload> {
        let mut game = Game::open("boulders")?;
        let caves = game.read_caves(file(&format!("{name}.bd")), 1)?;
        game.set_caves(caves.all(), true)?;
        let expected = std::fs::read_to_string(file(&format!("{name}.expected")))?;
        let (heading, map) = expected.split_once('\n').ok_or("the expected map has no heading")?;
        let ticks = heading.trim_start_matches("tick ").parse()?;
        Ok(Workload { start: game.start(1)?, game, ticks, expected: map.into() })
    }

    /// Boulders with this cave and then its own, so that no element is left out of the build.
    fn with_other_caves(&self) -> Result<Game> {
        let mut game = Game::open("boulders")?;
        let others = game.program.levels.iter().map(|difficulties| difficulties[..1].to_vec());
        game.set_levels(self.game.program.levels.iter().cloned().chain(others).collect());
        Ok(game)
    }

    /// The cycles of each tick of the game's first level, and those of them that store marks for the display.
    fn play(&self, game: &Game) -> Result<(Vec<u64>, Vec<u64>)> {
        let build = game.build()?;
        let area = build.image.symbol("changed").zip(build.image.symbol("CHUNKS"));
        let area = area.map_or(0..0, |(start, length)| start..start + length);
        let mut machine = game.machine(&build, 1)?;
        machine.load(0, 0)?;
        let (mut ticks, mut marks) = (Vec::new(), vec![0; self.ticks]);
        for marks in &mut marks {
            ticks.push(machine.tick_watched(0, |step| {
                if step.operand.is_some_and(|address| area.contains(&address)) {
                    *marks += u64::from(step.cycles);
                }
            })?);
        }
        self.check(&self.game.map(&machine.cells()?, self.start.width()))?;
        Ok((ticks, marks))
    }

    fn check(&self, map: &str) -> Result<()> {
        if map == self.expected { Ok(()) } else { Err(format!("the final map is wrong:\n{map}").into()) }
    }
}

/// A program that is not ours to guard: all its memory is zeroed and writable.
fn open_cpu(prg: &[u8]) -> Cpu {
    let mut cpu = Cpu::with_prg(&[], 1);
    cpu.allow(0..0x1_0000);
    cpu.poke(0, &[0; 0x1_0000]);
    cpu.poke(u16::from_le_bytes([prg[0], prg[1]]), &prg[2..]);
    cpu
}

fn file(name: &str) -> PathBuf {
    checkout("benches/workloads").join(name)
}

fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn summary(ticks: &[u64]) -> String {
    format!("{} ({})", mean(ticks), worst(ticks))
}

fn mean(ticks: &[u64]) -> HumanCount {
    HumanCount((ticks.iter().sum::<u64>() as f64 / ticks.len() as f64).round() as u64)
}

fn worst(ticks: &[u64]) -> HumanCount {
    HumanCount(ticks.iter().copied().max().unwrap_or(0))
}
