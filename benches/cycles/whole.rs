//! The whole tick: work and ticks a second on a PAL C64, for Rockfall and for its rivals.

use crate::whole_rivals::Rival;
use crate::{Result, checkout};
use indicatif::HumanCount;
use rockfall::Game;
use rockfall::codegen::picture::Display;
use rockfall::emulator::{Chips, Standard, WholeLockstep};
use rockfall::profile::{Part, Stopwatch, WholeTick};
use rockfall::rules::interpreter::{Playthrough, Stage};

/// Each with its ticks, of which the first is not timed, its C baseline and its prototypes.
const WORKLOADS: [(&str, usize, Option<&str>, &[&str]); 6] = [
    ("life_soup", 65, Some("life.c"), &["life_bits.s", "life_counts.s"]),
    ("life_gliders", 65, Some("life.c"), &["life_bits.s", "life_counts.s"]),
    ("life_soup_scan", 65, Some("life.c"), &[]),
    ("brain_soup", 65, None, &[]),
    ("sand_storm", 129, Some("sand.c"), &["sand.s"]),
    ("cave_scroll", 81, None, &["cave.s"]),
];
const TICKS_AT_REST: usize = 300;

/// What one program made of a workload.
pub struct Figures {
    pub work: f64,
    pub ticks_per_second: f64,
    pub torn: usize,
}

/// A game whose rules mark the border, and its map before the first tick and after each.
pub struct Workload {
    pub maps: Vec<String>,
    pub tile_size: usize,
}

pub fn workloads() -> Result<()> {
    println!("Cycles of work a tick, and ticks a second:\n");
    println!("| Workload | cc65 | oscar64 | Prototype | Rockfall | Its rules | Drawing | Status |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, ticks, baseline, prototypes) in WORKLOADS {
        let game = Game::open(checkout(&format!("benches/whole/{name}.rules")))?;
        let workload = Workload::of(&game, name, ticks)?;
        let best = |rivals: Vec<Rival>| -> Result<String> {
            let mut played = Vec::new();
            for rival in &rivals {
                played
                    .extend(rival.play(&workload).map_err(|error| format!("{rival:?} on {name}: {error}"))?);
            }
            let best = played.iter().min_by_key(|figures| figures.work as u64);
            Ok(best.map_or(if rivals.is_empty() { "" } else { "not installed" }.into(), Figures::to_string))
        };
        let cc65 = best(Vec::from_iter(baseline.map(Rival::Cc65)))?;
        let oscar64 = best(Vec::from_iter(baseline.map(Rival::Oscar64)))?;
        let prototype = best(prototypes.iter().copied().map(Rival::Prototype).collect())?;
        let whole = measure(&game, ticks)?;
        let parts = parts(&whole, &[Part::Rules, Part::Drawing, Part::Status]);
        println!("| {name} | {cc65} | {oscar64} | {prototype} | {} | {parts} |", Figures::of(&whole));
    }
    Ok(())
}

pub fn bundled_games() -> Result<()> {
    println!("\nThe first level of each game, left alone for {TICKS_AT_REST} ticks:\n");
    println!("| Game | Asks for | Work (ticks a second) | Rules | Drawing | Status | Animation |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for bundled in rockfall::Bundled::all() {
        let whole = measure(&Game::open(bundled.name)?, TICKS_AT_REST)?;
        let (asked, figures) = (whole.ticks_per_second_asked(), Figures::of(&whole));
        let parts = parts(&whole, &[Part::Rules, Part::Drawing, Part::Status, Part::Animation]);
        println!("| {} | {asked:.1} | {figures} | {parts} |", bundled.name);
    }
    Ok(())
}

/// Plays the first level. Each tick's cells are checked against the interpreter's, and so is the last picture.
fn measure(game: &Game, ticks: usize) -> Result<WholeTick> {
    let build = game.build()?;
    let start = Playthrough::at(rockfall::World::of(game.blueprint(), 1), Stage::Loading, None);
    let console = game.console(&build, Standard::Pal, Chips::Reset, 1)?;
    let mut both = WholeLockstep::new(start, console)?.ok_or("the game never plays a level")?;
    both.ignore_requests();
    let mut stopwatch = Stopwatch::new(both);
    stopwatch.watch_pictures(Display::of(&game.blueprint()).map_err(|errors| game.error(errors))?);
    (0..ticks).try_for_each(|_| stopwatch.tick(0))?;
    stopwatch.check_last_picture()?;
    Ok(stopwatch.read(&build).ok_or("too few ticks")?)
}

fn parts(whole: &WholeTick, parts: &[Part]) -> String {
    Vec::from_iter(parts.iter().map(|&part| HumanCount(whole.cycles(part).round() as u64).to_string()))
        .join(" | ")
}

impl Workload {
    fn of(game: &Game, name: &str, ticks: usize) -> Result<Workload> {
        let mut world = game.start(1)?;
        let mut maps = vec![game.map(world.cells(), world.width())];
        for _ in 0..ticks {
            world.tick(0);
            maps.push(game.map(world.cells(), world.width()));
        }
        let expected = std::fs::read_to_string(checkout(&format!("benches/whole/{name}.expected")))?;
        if maps[ticks] != expected.replace('|', "") {
            return Err(format!("the final map of {name} is wrong:\n{}", maps[ticks]).into());
        }
        let display = Display::of(&game.blueprint()).map_err(|errors| game.error(errors))?;
        Ok(Workload { maps, tile_size: display.tile_size() })
    }
}

impl Figures {
    fn of(whole: &WholeTick) -> Figures {
        let torn = whole.frames_and_torn().map_or(0, |(_, torn)| torn);
        Figures { work: whole.work(), ticks_per_second: whole.ticks_per_second(), torn }
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let torn = if self.torn > 0 { ", torn" } else { "" };
        write!(f, "{} ({:.1}{torn})", HumanCount(self.work.round() as u64), self.ticks_per_second)
    }
}
