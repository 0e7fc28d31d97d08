//! How long the compiler itself takes on this machine.

use crate::Result;
use indicatif::HumanCount;
use rockfall::Game;
use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

/// Each time is the least of this many runs.
const RUNS: usize = 3;

/// The peak memory of this process once it has built Bouldercraft, where the system tells.
pub fn memory_of_a_build() -> Result<Option<String>> {
    Game::open("bouldercraft")?.build()?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(kilobytes.and_then(|size| size.parse::<f64>().ok()).map(|size| format!("{:.0} MB", size / 1024.0)))
}

pub fn timings(memory: Option<String>) -> Result<()> {
    println!("\n| On this machine | Best of {RUNS} |\n|---|--:|");
    let folder = tempfile::tempdir()?;
    for arguments in ["build bouldercraft", "build bouldercraft --crunch", "test bouldercraft"] {
        let time = seconds(|| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_rockfall"));
            let output = command.args(arguments.split(' ')).current_dir(&folder).output()?;
            if output.status.success() { Ok(()) } else { Err(format!("`{arguments}` failed").into()) }
        })?;
        println!("| `rockfall {arguments}` | {} |", milliseconds(time));
    }
    println!("| Peak memory in building Bouldercraft | {} |", memory.as_deref().unwrap_or("unknown"));

    let game = Game::open("bouldercraft")?;
    let (start, build) = (game.start(1)?, game.build()?);
    const TICKS: usize = 20_000;
    let time = seconds(|| {
        let mut world = start.clone();
        (0..TICKS).for_each(|_| world.tick(0));
        std::hint::black_box(world);
        Ok(())
    })?;
    println!(
        "| The interpreter on Bouldercraft | {} ticks a second |",
        HumanCount((TICKS as f64 / time) as u64)
    );
    let mut cycles = 0;
    let time = seconds(|| {
        let mut machine = game.machine(&build, 1)?;
        machine.load(0, 0)?;
        (0..TICKS / 10).try_for_each(|_| machine.tick(0).map(drop))?;
        cycles = machine.cpu.cycles();
        Ok(())
    })?;
    println!("| The emulated 6502 | {:.0} million cycles a second |", cycles as f64 / time / 1e6);

    for elements in [20, 200] {
        let source = source(elements)?;
        let time = seconds(|| Ok(Game::from_source(&source)?.build().map(drop)?))?;
        println!(
            "| Building {} lines of generated rules | {} |",
            HumanCount(source.lines().count() as u64),
            milliseconds(time)
        );
    }
    Ok(())
}

/// A game of this many elements, each with four rules about the others.
fn source(elements: u32) -> Result<String> {
    let mut text = String::from("element Space ' '\nvar count: 0..9999\nlevel \"One\" { size 40, 22 }\n");
    let element = |index: u32| format!("E{}", index % elements);
    for index in 0..elements {
        let [me, a, b, c] = [0, 1, 7, 11].map(|step| element(index + step));
        writeln!(text, "element {me} 'e' {{ tick {{\n    down is Space -> move down as {a}")?;
        writeln!(text, "    left is {b}, up is {c} -> become {c}; count += 1")?;
        writeln!(text, "    right is {a} -> right = {b}\n    up is {b} -> become Space\n}} }}")?;
    }
    writeln!(text, "start {{ become E0 }}")?;
    Ok(text)
}

fn seconds(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    (0..RUNS).try_fold(f64::MAX, |least, _| {
        let start = Instant::now();
        work().map(|()| least.min(start.elapsed().as_secs_f64()))
    })
}

fn milliseconds(seconds: f64) -> String {
    format!("{} ms", HumanCount((seconds * 1000.0).round() as u64))
}
