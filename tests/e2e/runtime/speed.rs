//! What the display leaves of a whole tick, with no torn picture.

use super::arena::Arena;
use super::session::build;
use crate::support::checkout;
use rockfall::codegen::picture::Display;
use rockfall::emulator::{Chips, Standard, WholeLockstep};
use rockfall::moves::{DOWN, RIGHT};
use rockfall::profile::{Part, Stopwatch, WholeTick};
use rockfall::rules::interpreter::Playthrough;
use rockfall::rules::program::{Request, VarId};
use rockfall::{Game, World};

/// Plays the first level. Each frame must show one tick's map, and the last the very last.
fn measure(game: &Game, standard: Standard, inputs: &[u8]) -> WholeTick {
    let (build, mut start) = (build(game), Playthrough::power_on(World::of(game.blueprint(), 1)));
    start.request(Request::Play);
    let console = game.console(&build, standard, Chips::Reset, 1).unwrap();
    let mut stopwatch = Stopwatch::new(WholeLockstep::new(start, console).unwrap().unwrap());
    stopwatch.watch_pictures(Display::of(&game.blueprint()).unwrap());
    inputs.iter().for_each(|input| stopwatch.tick(*input).unwrap());
    stopwatch.check_last_picture().unwrap();
    let whole = stopwatch.read(&build).unwrap();
    let (frames, torn) = whole.frames_and_torn().unwrap();
    assert!(frames + 2 >= inputs.len() && torn == 0, "{}: {torn} of {frames} are torn", game.name);
    whole
}

#[test]
fn the_workloads_keep_within_their_budgets() {
    // With all the work of a tick, and the ticks a second.
    let workloads = [
        ("life_soup", 65, 37_000.0, 25.0),
        ("life_gliders", 65, 9_000.0, 49.5),
        ("sand_storm", 129, 28_000.0, 33.0),
        ("cave_scroll", 81, 16_000.0, 49.5),
    ];
    for (name, ticks, work, rate) in workloads {
        let game = Game::open(checkout(&format!("benches/whole/{name}.rules"))).unwrap();
        let whole = measure(&game, Standard::Pal, &vec![0; ticks]);
        assert!(whole.work() <= work, "{name}: {whole:?}");
        assert!(whole.ticks_per_second() >= rate, "{name}: {whole:?}");
        // A game that is running late has no time to wait.
        assert!(rate > 49.0 || whole.waiting() < 100.0, "{name}: {whole:?}");
    }
}

#[test]
fn boulders_and_bouldercraft_can_have_50_ticks_a_second() {
    for name in ["boulders", "bouldercraft"] {
        let mut game = Game::open(name).unwrap();
        let program = std::sync::Arc::make_mut(&mut game.program);
        program.vars[VarId::TICK_MS.0].initial = 20;
        let values = program.levels.iter_mut().flatten().flat_map(|level| &mut level.values);
        values.filter(|(var, _)| *var == VarId::TICK_MS).for_each(|(_, ms)| *ms = 20);
        let whole = measure(&game, Standard::Pal, &[0; 50]);
        assert!(whole.ticks_per_second() > 49.0, "{name}: {whole:?}");
    }
}

#[test]
fn a_still_world_costs_next_to_nothing() {
    // A cell that watches the joystick is awake, and then the display must look for marks.
    for (tiles, size, awake) in [(16, "40, 22", 1_300.0), (8, "40, 24", 1_950.0), (8, "64, 40", 3_250.0)] {
        for (start, most) in [("", 150.0), ("start { cell(1, 1) = Hero }", awake)] {
            let source = format!(
                "element Space ' '\nelement Hero '@' {{ tick {{ let d = stick -> swap d }} }}\n{start}
                 var n: 0..9\ndisplay {{ tiles {tiles}; follow Hero; rate 50; status \"{{n}}\" }}
                 level \"One\" {{ size {size} }}"
            );
            let whole = measure(&Game::from_source(&source).unwrap(), Standard::Pal, &[0; 50]);
            assert!(whole.cycles(Part::Drawing) + whole.cycles(Part::Status) < most, "{source}: {whole:?}");
        }
    }
}

#[test]
fn a_world_in_turmoil_scrolls_untorn() {
    let more = "for A { tick { right is B | C | D -> swap right } }";
    let inputs = [[RIGHT; 10], [DOWN; 10]].concat();
    for (arena, standard) in [(Arena::LARGE_TILES, Standard::Ntsc), (Arena::SMALL_TILES, Standard::Pal)] {
        for rate in [8, 25] {
            measure(&Arena { more, rate, work: 0, ..arena }.game(), standard, &inputs);
        }
    }
}
