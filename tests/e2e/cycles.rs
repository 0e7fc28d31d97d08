//! Cycles and bytes are exact, so these hold each at what docs/performance.md says. Lower a figure there
//! and here when a change improves it.

mod costs;
mod scans;

use crate::support::checkout;
use rockfall::emulator::random_moves;
use rockfall::{Game, codegen};

/// Any change moves code, and a branch that comes to cross a page takes a cycle more.
fn with_slack(cycles: u64) -> u64 {
    cycles + 4 + cycles / 150
}

#[test]
fn the_workloads_take_no_more_cycles_than_they_did() {
    let workloads =
        [("settled", 145), ("typical", 3_366), ("swarm", 8_447), ("avalanche", 23_207), ("large", 5_203)];
    let mut slower = Vec::new();
    for (name, reached) in workloads {
        let file = |ending: &str| checkout(&format!("benches/workloads/{name}.{ending}"));
        let mut game = Game::open("boulders").unwrap();
        let caves = game.read_caves(file("bd"), 1).unwrap();
        game.set_caves(caves.all(), true).unwrap();
        let expected = std::fs::read_to_string(file("expected")).unwrap();
        let (heading, map) = expected.split_once('\n').unwrap();
        let ticks: u64 = heading.trim_start_matches("tick ").parse().unwrap();

        let mut machine = game.machine(&game.build().unwrap(), 1).unwrap();
        machine.load(0, 0).unwrap();
        let mean = (0..ticks).map(|_| machine.tick(0).unwrap()).sum::<u64>() / ticks;
        assert_eq!(game.map(&machine.cells().unwrap(), game.program.levels[0][0].width), map, "{name}");
        slower.extend((mean > with_slack(reached)).then_some((name, mean, reached)));
    }
    assert_eq!(slower, []);
}

#[test]
fn bouldercraft_takes_no_more_cycles_than_it_did() {
    let game = Game::open("bouldercraft").unwrap();
    let build = game.build().unwrap();
    let (mut highest_mean, mut worst) = (0, 0);
    for seed in 1..=5 {
        for inputs in [vec![0; 5000], random_moves(seed).take(5000).collect()] {
            let mut machine = game.machine(&build, seed).unwrap();
            machine.load(0, 0).unwrap();
            let ticks: Vec<u64> = inputs.into_iter().map(|input| machine.tick(input).unwrap()).collect();
            highest_mean = highest_mean.max(ticks.iter().sum::<u64>() / 5000);
            worst = ticks[1..].iter().copied().fold(worst, u64::max);
        }
    }
    assert!(
        highest_mean <= with_slack(4_784) && worst <= with_slack(23_567),
        "mean {highest_mean}, worst {worst}"
    );
}

#[test]
fn bouldercraft_crunches_to_less_than_the_original() {
    let image = Game::open("bouldercraft").unwrap().build().unwrap().image;
    let bytes = codegen::crunch(&image, |_| ()).len();
    assert!(bytes < 8_123, "{bytes} bytes");
}
