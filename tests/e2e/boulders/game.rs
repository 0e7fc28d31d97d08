//! A whole game in VICE, by joystick alone.

use crate::support::{folder, rockfall};
use crate::vice::{Options, Vice};
use rockfall::moves::{self, DOWN, FIRE, LEFT, RIGHT, UP};

/// Three caves that need no luck. In the last, standing still is fatal.
const CAVES: &str = "[game]\nLevels=2\nLives=2\nHatchingDelay=1\nFrameTime=100\nCaveTime=20\nTimeValue=1 10
DiamondsRequired=1\nDiamondValue=7
[cave]\n[map]\nWWWWW\nWPdXW\nWWWWW\n[/map]\n[/cave]
[cave]\nColors=Red Black Blue Green White\n[map]\nWWWWW\nWPdXW\nWWWWW\n[/map]\n[/cave]
[cave]\n[map]\nWWWW\nWPQW\nWWWW\n[/map]\n[/cave]\n[/game]\n";

/// Holds the joystick for one tick of a screen, then lets go for another.
fn tap(vice: &mut Vice, input: u8) {
    for input in [input, 0] {
        vice.joystick(input);
        vice.run_to("screen_tick");
    }
}

#[test]
fn from_the_title_to_the_best_scores_and_back() {
    let files = folder(&[("set.bd", CAVES)]);
    rockfall(&files, &["build", "boulders", "--levels", "set.bd", "-o", "set.prg"]).success();
    let Some(mut vice) = Vice::boot_file(&files.path().join("set.prg"), &Options::default()) else { return };
    vice.run_to("screen_tick");
    for input in [LEFT, RIGHT, RIGHT, DOWN, UP, UP] {
        tap(&mut vice, input);
    }
    assert_eq!((vice.number("var_level", 1), vice.number("var_difficulty", 1)), (2, 2));

    vice.joystick(FIRE);
    vice.run_to("level_load");
    for input in moves::parse(".6 r3 .").unwrap() {
        vice.joystick(input);
        vice.run_to("tick");
    }
    assert_eq!(vice.screenshot().border, [2]);
    vice.run_to("level_load");
    let score = 7 + 20 * 10;
    assert_eq!((vice.number("var_level", 1), vice.number("var_score", 3)), (3, score));

    vice.run_to("level_load");
    assert_eq!((vice.number("var_level", 1), vice.number("var_lives", 1)), (3, 1));
    vice.run_to("screen_tick");
    assert_eq!((vice.number("var_lives", 1), vice.number("var_best_1", 3)), (0, score));

    tap(&mut vice, FIRE);
    vice.run_to("screen_tick");
    vice.joystick(FIRE);
    vice.run_to("tick");
    assert_eq!((vice.number("var_lives", 1), vice.number("var_score", 3)), (2, 0));
}
