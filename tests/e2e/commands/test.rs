//! `test` and `verify`: what a failure says.

use super::{GAME, folder, rockfall};
use rockfall::Game;

const TESTS: &str = r#"
test "passes" {
    coins = 2
    |@$$| -r-> | @$| -r .3-> |  @|
    expect coins == 4
    expect sound ping
}
test "passes from a level" {
    level 1
    moves "r"
    expect coins == 1
}
test "passes about half the time" {
    seeds 200 passing 40%..60%
    |*| -> | |
}
test "fails on a picture" {
    |o#|    | #|
    | #| -> |o#|
    |oo|    |o |
}
test "fails on a variable" {
    |@$| -r-> | @|
    expect coins == 2
}
test "fails on a sound" {
    |@$| -r-> | @|
    expect silence
}
test "fails on a request" {
    |@$| -r-> | @|
    expect play
}
test "fails on some seeds" {
    seeds 20
    |*| -> | |
}
test "fails by passing too often" {
    seeds 200 passing 0%..10%
    |*| -> | |
}
"#;

#[test]
fn failures_show_what_was_expected_and_what_happened() {
    let folder = folder(&[("tested.rules", &format!("include \"game.rules\"\n{TESTS}"))]);
    let output = rockfall(&folder, "test tested.rules");
    assert_eq!((output.code, output.stderr.as_str()), (Some(1), ""));
    assert_eq!(rockfall(&folder, "test tested.rules --on native").stdout, output.stdout);
    insta::assert_snapshot!(output.stdout);
    assert!(
        rockfall(&folder, "test tested.rules --only passes").success().ends_with("\n3 passed, 0 failed\n")
    );
}

/// The error for a 6502 that runs the game with one change, beside an interpreter that runs the original.
fn mismatch(from: &str, to: &str, level: usize) -> String {
    let (game, other) =
        (Game::from_source(GAME).unwrap(), Game::from_source(&GAME.replace(from, to)).unwrap());
    let build = other.build().unwrap();
    let mut both = game.lockstep(&build, 1).unwrap();
    let played = both.load(level, 0).and_then(|()| {
        [0, rockfall::moves::RIGHT].into_iter().try_for_each(|input| both.tick(input).map(drop))
    });
    let error = game.miscompiled(&build, played.unwrap_err()).to_string();
    // The hint names a label, which changes as the back end does.
    error.split("= hint").next().unwrap().trim_end().to_string()
}

#[test]
fn a_difference_names_the_tick_the_subject_and_the_rule() {
    let errors = [
        mismatch("move down", "move down as Coin", 0),
        mismatch("coins += 1", "coins += 2", 0),
        mismatch("sound ping; move", "move", 0),
        mismatch("down is Space ->", "down is Space, random(2) < coins + 2 ->", 0),
        mismatch("|********|\n}", "|*******o|\n}", 1),
    ];
    insta::assert_snapshot!(errors.join("\n\n"));
}

#[test]
fn a_tick_that_is_too_long_is_not_blamed_on_the_compiler() {
    let source =
        "element Space ' '\nvar n: 0..9\nlevel \"One\" { | | }\nafter tick { repeat 999 { n += 1 } }";
    let game = Game::from_source(source).unwrap();
    let build = game.build().unwrap();
    let mut both = game.lockstep(&build, 1).unwrap();
    both.load(0, 0).unwrap();
    both.machine.as_mut().unwrap().cpu.cycle_limit = 5000;
    let error = game.miscompiled(&build, both.tick(0).unwrap_err()).to_string();
    assert!(error.contains("limit of 5000 cycles") && error.contains("loops inside loops"), "{error}");
    assert!(!error.contains("compiler"), "{error}");
}
