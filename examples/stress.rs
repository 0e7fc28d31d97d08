//! The long runs behind docs/guarantees.md: random games on each back end, and damaged files for each reader.
//!
//!     cargo run --release --example stress -- programs 50000
//!     cargo run --release --example stress -- fuzz rules 100000

#[path = "../tests/stress/mod.rs"]
mod stress;

use clap::{Args, Parser, ValueEnum};
use std::io::Write;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use stress::excess;
use stress::fuzz::{Corpus, Reader};
use stress::in_c::Compiler;
use stress::on_6502::Plant;
use stress::programs::{self, Against, Report};

#[derive(Parser)]
enum Command {
    /// Plays random games on the interpreter and on a back end, and shrinks the first that differs
    Programs {
        #[command(flatten)]
        seeds: Seeds,
        #[arg(long, default_value = "6502")]
        on: Backend,
        /// Plants a fault in the 6502 code, which the run should then find
        #[arg(long)]
        plant: Option<Plant>,
        /// Does not shrink
        #[arg(long)]
        quick: bool,
    },
    /// Prints the random game of a seed
    Source { seed: u64 },
    /// Feeds damaged files to a reader
    Fuzz {
        reader: Reader,
        #[command(flatten)]
        seeds: Seeds,
    },
    /// Times the refusal of each file that passes a limit, and the build of sources that grow
    Limits {
        /// Only the cases whose name holds this
        #[arg(default_value = "")]
        only: String,
    },
    /// Prints the damaged file of a seed
    Damaged { reader: Reader, seed: u64 },
}

#[derive(Args)]
struct Seeds {
    count: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// Threads; one for each core unless given
    #[arg(long)]
    jobs: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Backend {
    /// The compiled rules, on the emulator
    #[value(name = "6502")]
    Machine,
    /// The whole C64 program, with interrupts, RESTORE and its picture
    Whole,
    /// The C back end, with this machine's compiler
    C,
    /// The C back end, with cc65 and sim65
    Cc65,
    /// The interpreter, with variables in place of constants
    Twin,
    /// No back end: `fmt` must change no byte of the program
    Fmt,
}

fn main() -> ExitCode {
    // Panics are reported as failures, and shrinking repeats each many times.
    if std::env::var_os("RUST_BACKTRACE").is_none() {
        std::panic::set_hook(Box::new(|_| ()));
    }
    let passed = match Command::parse() {
        Command::Programs { seeds, on, plant, quick } => random_programs(&seeds, on.against(plant), quick),
        Command::Fuzz { reader, seeds } => fuzz(reader, &seeds),
        Command::Limits { only } => limits(&only),
        Command::Source { seed } => std::io::stdout().write_all(programs::source(seed).as_bytes()).is_ok(),
        Command::Damaged { reader, seed } => {
            std::io::stdout().write_all(Corpus::new().case(reader, seed).damaged()).is_ok()
        }
    };
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Backend {
    fn against(self, plant: Option<Plant>) -> Against {
        match self {
            Backend::Machine => Against::Machine(plant),
            Backend::Whole => Against::Whole,
            Backend::C => Against::C(Compiler::Host),
            Backend::Cc65 => Against::C(Compiler::Cc65),
            Backend::Twin => Against::Twin,
            Backend::Fmt => Against::Formatted,
        }
    }
}

fn random_programs(seeds: &Seeds, against: Against, quick: bool) -> bool {
    let reports = seeds.share(|report: &mut Report, seed| report.add(seed, against));
    let mut report = reports.into_iter().fold(Report::default(), Report::merge);
    report.failed.sort();
    report.refused.sort();
    println!("{report}");
    if let Some((seed, _)) = report.failed.first().filter(|_| !quick) {
        println!("\nSeed {seed}, shrunk:\n{}", programs::shrunk(*seed, against));
    }
    report.failed.is_empty()
}

fn fuzz(reader: Reader, seeds: &Seeds) -> bool {
    let corpus = Corpus::new();
    let results =
        seeds.share(|results: &mut Vec<_>, seed| results.push(corpus.case(reader, seed).run(&corpus)));
    let results = results.concat();
    results.iter().filter_map(|result| result.as_ref().err()).take(20).for_each(|why| println!("{why}"));
    let [accepted, refused] =
        [true, false].map(|it| results.iter().filter(|result| **result == Ok(it)).count());
    println!("{accepted} accepted, {refused} refused, {} failed", results.len() - accepted - refused);
    accepted + refused == results.len()
}

fn limits(only: &str) -> bool {
    let timed = |work: &dyn Fn() -> Result<(), String>| {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64() * 1000.0, result.err().unwrap_or_default())
    };
    let mut passed = true;
    for ((name, source, wanted), read) in excess::refusals().filter(|case| case.0.0.contains(only)) {
        // Linux can say how much memory was needed at most, and can forget that.
        let source = source();
        let _ = std::fs::write("/proc/self/clear_refs", "5");
        let (ms, error) = timed(&|| read(&source));
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("");
        let named = error.contains(&wanted);
        println!(
            "{name:32}{ms:6.0} ms {:>10}  {}",
            peak.trim(),
            if named { String::new() } else { format!("DOES NOT NAME THE LIMIT: {error:.200}") }
        );
        passed &= named;
    }
    for ((name, small), (_, large)) in
        excess::growing(100).into_iter().zip(excess::growing(1000)).filter(|it| it.0.0.contains(only))
    {
        let [(small, _), (large, error)] = [small, large].map(|source| timed(&|| excess::build(&source)));
        let refusal = error.lines().next().unwrap_or("");
        println!("{name:32}{small:6.0} ms for 100 lines, {large:.0} ms for 1,000  {refusal}");
    }
    passed
}

impl Seeds {
    /// Shares the seeds among threads, each of which gathers its own result.
    fn share<T: Default + Send>(&self, work: impl Fn(&mut T, u64) + Sync) -> Vec<T> {
        let jobs = self.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let next = AtomicU64::new(0);
        let job = || {
            let mut result = T::default();
            let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            seeds.take_while(|at| *at < self.count).for_each(|at| work(&mut result, self.from + at));
            result
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..jobs).map(|_| scope.spawn(job)).collect();
            threads.into_iter().map(|thread| thread.join().expect("panics are caught")).collect()
        })
    }
}
