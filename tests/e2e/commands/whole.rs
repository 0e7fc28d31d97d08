//! Whole games and their controls, through `run` and `test`; and the ways in which the commands once differed.

use super::rockfall;
use crate::support::{TempDir, folder};
use rockfall::Game;

const CONTROLS: &str = include_str!("../controls.rules");

fn game(source: &str) -> TempDir {
    folder(&[("game.rules", source)])
}

#[test]
fn rule_tests_hold_keys_enter_screens_and_read_text() {
    assert!(rockfall(&game(CONTROLS), "test .").success().ends_with("8 passed, 0 failed\n"));
}

#[test]
fn a_failing_test_of_a_whole_game_says_what_shows() {
    for (lines, told) in [
        ("expect screen Shop", "expected the screen `Shop`, but the screen `Title` shows"),
        ("expect text \"Lane\"", "    Two Heroes\n    Yard\n"),
        ("expect no text \"heroes\"", "the screen `Title` has this text"),
        ("|A|", "the screen `Title` shows"),
        ("moves \"F\"\nexpect text \"X\"", "at tick 1, the status line is \"COINS 000\""),
        ("moves \"F\"\n|A|", "not the size of the world, 3 by 2"),
    ] {
        let home = game(&format!("{CONTROLS}test \"wrong\" {{\npower on\n{lines}\n}}"));
        let ended = rockfall(&home, "test . --only wrong --on native");
        assert!(ended.code == Some(1) && ended.stdout.contains(told), "{ended:?}");
    }
}

#[test]
fn slips_with_controls_and_screens_are_named() {
    for (source, told) in [
        ("after tick { key(\"shift\") -> play }", "did you mean \"LEFT_SHIFT\" or \"RIGHT_SHIFT\"?"),
        ("after tick { key(\"retrun\") -> play }", "did you mean \"RETURN\"?"),
        ("after tick { key(\"restore\") -> play }", "RESTORE is not wired"),
        ("after tick { key -> play }", "write `key(\"Z\")`"),
        ("after tick { fire(3) -> play }", "1 to 2"),
        ("after tick { pressed(quit, 2) -> play }", "not a part of a joystick"),
        ("test \"a\" { |.| -[F9]-> |.| }", "no key `F9`"),
        ("test \"a\" {\n|.|\nexpect no screen\n}", "`follow requests`"),
        ("test \"a\" {\npower on\n}", "expects nothing"),
    ] {
        let error =
            Game::from_source(&format!("element Space '.'\nlevel \"a\" {{ |.| }}\n{source}")).unwrap_err();
        assert!(error.to_string().contains(told), "{error}");
    }
}

#[test]
fn run_prints_screens_and_levels_from_power_on() {
    let home = folder(&[("game.rules", CONTROLS), ("m", "F r/l k")]);
    let ticks = "tick 0\nscreen Title\nTwo Heroes\nYard\ntick 1\nA..\n..B\ntick 2\n.A.\n.B.\ntick 3\nA...B\n";
    for on in ["native", "6502"] {
        assert_eq!(rockfall(&home, &format!("run . --whole --moves m --trace --on {on}")).success(), ticks);
        assert_eq!(rockfall(&home, &format!("run . --moves m --on {on}")).success(), "tick 3\n.A.\n.B.\n");
    }
    let told = rockfall(&home, "run . --whole --moves m --explain 0,0").success();
    assert!(told.starts_with("tick 1: the screen Title shows\n\ntick 2: 0,0 is Hero"), "{told}");
}

#[test]
fn the_picture_of_a_whole_game_is_that_of_what_shows() {
    let home = folder(&[("game.rules", CONTROLS), ("m", "F k")]);
    let picture = |arguments: &str| {
        rockfall(&home, &format!("run . --png p.png --gif p.gif {arguments}")).success();
        std::fs::read(home.path().join("p.png")).unwrap()
    };
    assert_ne!(picture("--whole --ticks 0"), picture("--ticks 0"));
    assert_eq!(picture("--whole --moves m"), picture("--level 2 --ticks 0"));
}

#[test]
fn start_restarts_as_often_as_it_asks_but_never_for_ever() {
    let source = "element Space '.'\nelement Mark '#'\nkeep n: 0..999\nlevel \"x\" { size 1, 1 }\n\
                  start {\nn < 300 -> n += 1; play\nelse -> become Mark\n}";
    for on in ["native", "6502"] {
        assert_eq!(
            rockfall(&game(source), &format!("run . --whole --ticks 0 --on {on}")).success(),
            "tick 0\n#\n"
        );
    }
    let endless = source.replace("n += 1", "n -= 1") + "\ntest \"t\" {\npower on\nexpect n == 0\n}";
    let error = rockfall(&game(&endless), "run . --whole").failure();
    assert!(error.contains("times in a row") && error.contains("game.rules:6"), "{error}");
    assert!(rockfall(&game(&endless), "test . --on native").stdout.contains("times in a row"));
}

#[test]
fn loops_that_would_take_minutes_are_an_error_wherever_they_run() {
    let loops = "everywhere { everywhere { everywhere { n += 1 } } }";
    let source = |block: &str| {
        format!(
            "element Space ' '\nvar n: 0..9\nlevel \"a\" {{ size 128, 128 }}\n{block} {{ {loops} }}\n\
             test \"t\" {{\nlevel 1\nticks 1\nexpect n == 9\n}}"
        )
    };
    for (block, command) in
        [("start", "run ."), ("after tick", "run . --png p.png"), ("after tick", "test . --on native")]
    {
        let ended = rockfall(&game(&source(block)), command);
        let said = format!("{}{}", ended.stdout, ended.stderr);
        assert!(
            ended.code == Some(1) && said.contains("loops inside loops") && said.contains("game.rules:4"),
            "{said}"
        );
    }
}

#[test]
fn a_build_of_one_level_keeps_its_number_and_its_name() {
    let source = "element Space '.'\nelement Wall '#'\n\
                  start { everywhere { here.x < level or here.x == levels -> become Wall } }\n\
                  after tick { level += 1; play }\n\
                  level \"a\" { size 6, 1 }\nlevel \"b\" { size 6, 1 }\nlevel \"c\" { size 6, 1 }\nlevel \"d\" { size 6, 1 }";
    let home = game(source);
    for how in ["--ticks 0", "--ticks 2 --whole", "--ticks 2 --whole --on 6502"] {
        assert!(
            rockfall(&home, &format!("run . --level 3 {how}")).success().ends_with("\n###.#.\n"),
            "{how}"
        );
    }
    let picture = |how: &str| {
        rockfall(&home, &format!("run . --level 3 --ticks 0 --png p.png{how}")).success();
        std::fs::read(home.path().join("p.png")).unwrap()
    };
    assert_eq!(picture(""), picture(" --whole"));
    rockfall(&home, "verify . --level 3 --whole --ticks 5").success();
}

#[test]
fn a_build_of_one_difficulty_keeps_its_number() {
    let title = rockfall(&folder(&[]), "run boulders --difficulty 2 --whole --ticks 0").success();
    assert!(title.contains("DIFFICULTY 2 OF 3"), "{title}");
}

#[test]
fn the_library_has_the_warnings_that_check_prints() {
    let source = "element Space ' '\ndisplay { status \"{name}\" }\nlevel \"☃\" { size 2, 2 }\nlevel \"ok\" { size 2, 2 }";
    let mut opened = Game::from_source(source).unwrap();
    assert_eq!(opened.warnings.len(), 1);
    assert_eq!(rockfall(&game(source), "check .").stderr.matches(&opened.warnings[0].message).count(), 1);
    let levels = opened.program.levels.clone();
    for (level, warnings) in [(1, 0), (0, 1), (0, 1)] {
        opened.set_levels(vec![levels[level].clone()]);
        assert_eq!(opened.warnings.len(), warnings);
    }
}

#[test]
fn no_control_character_of_a_file_reaches_the_terminal() {
    let source = "element Space '.'\nlevel \"\u{1b}[2J\" { |.| }\nscreen T { row 1 \"{name}\" }\n\
                  test \"a\u{1b}[31m\u{7}\u{9b}\" {\n|.|\nexpect width == 2 # \u{9b}\n}";
    let home = folder(&[("\u{1b}c.rules", source), ("m", "\u{1b}[H")]);
    for command in ["test", "check", "build", "run --whole --ticks 0", "run --moves m", "profile --ticks 1"] {
        let ended = rockfall(&home, &format!("{command} \u{1b}c.rules"));
        let said = ended.stdout + &ended.stderr;
        assert!(
            said.contains('␛') && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{command}: {said:?}"
        );
    }
}
