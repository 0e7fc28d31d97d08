//! The quick share of the random games and damaged files. docs/guarantees.md gives the long runs.

use crate::stress::excess;
use crate::stress::fuzz::{Corpus, Reader};
use crate::stress::in_c::Compiler;
use crate::stress::on_6502::Plant;
use crate::stress::programs::{self, Against, Report};
use crate::support::{checkout, have, rockfall};
use std::ops::Range;

fn agree(seeds: Range<u64>, against: Against) -> Report {
    let mut report = Report::default();
    seeds.for_each(|seed| report.add(seed, against));
    if let Some((seed, _)) = report.failed.first() {
        panic!("{report}\n\nSeed {seed}, shrunk:\n{}", programs::shrunk(*seed, against));
    }
    assert!(report.refused.len() * 9 <= report.agreed, "too few games are valid:\n{report}");
    report
}

#[test]
fn random_games_play_alike_on_the_6502() {
    let report = agree(0..150, Against::Machine(None));
    assert!(report.woke * 3 > report.agreed, "too few games wake a resting cell:\n{report}");
}

#[test]
fn random_games_show_their_worlds_whatever_interrupts_them() {
    let report = agree(0..50, Against::Whole);
    for seen in [
        "screens compared",
        "worlds compared while the view glides",
        "worlds compared with sprites",
        "pause pressed",
        "ticks with the give-up key",
    ] {
        assert!(report.optimisations[seen] > 0, "{report}");
    }
}

#[test]
fn random_games_play_alike_in_c() {
    if have(&["cc"]) {
        agree(0..10, Against::C(Compiler::Host));
    }
    if have(&["cl65", "sim65"]) {
        agree(10..20, Against::C(Compiler::Cc65));
    }
}

#[test]
fn variables_in_place_of_constants_change_nothing() {
    agree(0..40, Against::Twin);
}

#[test]
fn laying_a_game_out_changes_no_byte() {
    agree(0..40, Against::Formatted);
}

#[test]
fn faults_that_were_found_stay_mended() {
    let output = rockfall(checkout("tests/e2e"), &["test", "found.rules"]).success();
    assert!(output.ends_with(" passed, 0 failed\n") && !output.contains("\n0 passed"), "{output}");
}

/// The first random game that shows a planted fault, and is right without it.
fn catches(plant: Plant) -> u64 {
    let fails = |seed, plant| programs::play(&programs::source(seed), seed, Against::Machine(plant)).is_err();
    let seed = (0..100).find(|seed| fails(*seed, Some(plant))).expect("the fault is caught");
    assert!(!fails(seed, None));
    seed
}

#[test]
fn a_fault_in_wake_sets_is_caught_and_shrunk() {
    let seed = catches(Plant::WakeSet);
    let small = programs::shrunk(seed, Against::Machine(Some(Plant::WakeSet)));
    // How few lines are left depends on the game, and so on every change to the generator.
    let rules = small.split("\n\n").next().unwrap();
    assert!(small.contains("in the interpreter, but"), "{small}");
    assert!(4 * rules.len() <= programs::source(seed).len(), "{small}");
}

#[test]
fn a_fault_in_decision_trees_is_caught() {
    catches(Plant::DecisionTree);
}

#[test]
fn a_fault_in_branch_relaxation_is_caught() {
    catches(Plant::Relaxation);
}

#[test]
fn damaged_files_are_read_or_refused() {
    let corpus = Corpus::new();
    let shares = [
        (Reader::Rules, 150),
        (Reader::Bdcff, 200),
        (Reader::Moves, 300),
        (Reader::Sheet, 1000),
        (Reader::SpritePad, 200),
        (Reader::Sokoban, 200),
        (Reader::Life, 200),
        (Reader::Tiled, 200),
        (Reader::Charpad, 200),
        (Reader::Picture, 60),
        (Reader::Assembly, 100),
    ];
    for (reader, count) in shares {
        let accepted =
            (0..count).filter(|seed| corpus.case(reader, *seed).run(&corpus).unwrap()).count() as u64;
        assert!(0 < accepted && accepted < count, "{reader:?} accepted {accepted} of {count}");
    }
}

#[test]
fn each_refusal_names_its_limit() {
    let mut wrong = Vec::new();
    for ((name, source, wanted), read) in excess::refusals() {
        let error = read(&source()).err().unwrap_or("it is accepted".into());
        if !error.contains(&wanted) {
            wrong.push(format!("{name}: {error:.600}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
