//! Bouldercraft as a whole: its rule tests, its ecology over long runs, and its play on a C64.

mod bot;
mod c64;
mod ecology;

use crate::support;
use rockfall::{Game, World};
use std::collections::BTreeSet;

fn game() -> Game {
    Game::open("bouldercraft").unwrap()
}

fn rockfall(arguments: &[&str]) -> String {
    support::rockfall(support::folder(&[]).path(), arguments).success()
}

/// How many cells hold one of these elements.
fn count(world: &World, elements: &[&str]) -> usize {
    let codes = &world.program().codes;
    world.cells().iter().filter(|cell| elements.contains(&codes[cell.index()].element.as_str())).count()
}

fn is_alive(world: &World) -> bool {
    count(world, &["Human"]) == 1
}

#[test]
fn it_has_thirty_elements_and_a_test_of_each_behaviour() {
    let program = game().program;
    assert_eq!(BTreeSet::from_iter(program.codes.iter().map(|code| &code.element)).len(), 30);
    let numbers = program.tests.iter().map(|test| test.name.split_once('.').unwrap().0.parse().unwrap());
    assert_eq!(BTreeSet::<u32>::from_iter(numbers), BTreeSet::from_iter(1..=68));
}

#[test]
fn its_rule_tests_pass() {
    let tests = game().program.tests.len();
    assert!(rockfall(&["test", "bouldercraft"]).ends_with(&format!("{tests} passed, 0 failed\n")));
}

#[test]
fn the_6502_agrees_with_the_interpreter() {
    for seed in 1..=10 {
        rockfall(&["verify", "bouldercraft", "--ticks", "20000", "--seed", &seed.to_string()]);
    }
}

#[test]
fn ticks_stay_within_their_budget_with_or_without_a_player() {
    let busy = "F r9 d4 R2 l6 d2 L u7 r3 U ".repeat(140);
    let folder = support::folder(&[("idle", ".5000"), ("busy", &busy)]);
    // On these seeds the busy player pushes most of a row at once.
    for (moves, seed) in [("idle", "1"), ("idle", "2"), ("busy", "2"), ("busy", "6")] {
        let arguments = ["profile", "bouldercraft", "--moves", moves, "--seed", seed, "--json"];
        let json = support::rockfall(folder.path(), &arguments).success();
        let cycles = |key: &str| -> f64 {
            let value = json.split_once(&format!("\"{key}\":")).unwrap().1;
            value.split([',', '}']).next().unwrap().trim().parse().unwrap()
        };
        assert!(cycles("mean") <= 10_000.0, "a mean of {} on seed {seed}", cycles("mean"));
        assert!(cycles("max") <= 2.0 * 19_656.0, "a tick of {} on seed {seed}", cycles("max"));
    }
}
