//! The C back end: the same as the interpreter on every bundled game, and usable on a C64.

use crate::stress::in_c::{self, Compiler};
use crate::stress::script::Script;
use crate::support::{checkout, folder, have, run};
use crate::vice::{Options, Vice};
use rockfall::{Bundled, Game};

/// Gives the games that are too large for the compiler's machine.
fn bundled_games_agree(compiler: Compiler, ticks: usize) -> Vec<&'static str> {
    let mut too_large = Vec::new();
    for bundled in Bundled::all() {
        let game = Game::from_files(bundled.name, bundled.files).unwrap();
        let script = Script::random(&game.program, 1, ticks);
        match in_c::agrees(compiler, &game.blueprint(), &script) {
            Ok(Ok(())) => {}
            Ok(Err(_)) => too_large.push(bundled.name),
            Err(why) => panic!("{}: {why}", bundled.name),
        }
    }
    too_large
}

#[test]
fn every_bundled_game_plays_alike_in_c() {
    if have(&["cc"]) {
        assert!(bundled_games_agree(Compiler::Host, 2000).is_empty());
    }
}

#[test]
fn every_bundled_game_that_fits_plays_alike_with_cc65() {
    if have(&["cl65", "sim65"]) {
        assert_eq!(bundled_games_agree(Compiler::Cc65, 100), ["chase"]);
    }
}

const AWKWARD: &str = r#"
element Space ' '
element A_b '*'
element A(b | c) "/é" {
    tick {
        down is Space -> say "*/ #error ??/"; move down; int += 1; sound put
        b, chance 50% -> become A(c)
    }
}
edge A_b
var int: 0..9
sound put { pulse 440 for 20 }
level "*/ #error café /* \" {
    |/é|
    |  |
}
"#;

#[test]
fn titles_names_and_source_stay_text() {
    let game = Game::from_source(AWKWARD).unwrap();
    let c = game.c();
    let rules = c.split("\n\n").filter(|part| part.contains("void tick_") || part.contains("levels[] ="));
    insta::assert_snapshot!(rules.collect::<Vec<_>>().join("\n\n"));
    if have(&["cc"]) {
        in_c::agrees(Compiler::Host, &game.blueprint(), &Script::random(&game.program, 1, 5))
            .flatten()
            .unwrap();
    }
}

#[test]
fn tests_whose_result_is_known_draw_no_warning() {
    let source = "element Space ' '\nelement Wall '#'\nelement Mud '%'\nelement Rock 'o' { tick {
            count(around is Any) + 4 > 0 -> left = Wall; continue
            up is Space | Mud and up is not Space | Mud -> move up
        } }\nlevel \"L\" { | o%| }";
    let game = Game::from_source(source).unwrap();
    assert!(!game.c().contains("8u + 4u") && !game.c().contains("here[UP]"), "{}", game.c());
    if have(&["cc"]) {
        in_c::agrees(Compiler::Host, &game.blueprint(), &Script::random(&game.program, 1, 5))
            .flatten()
            .unwrap();
    }
}

#[test]
fn the_front_end_plays_on_a_c64() {
    if !have(&["cl65"]) {
        return;
    }
    let source = "element Space ' '\nelement Hero '@' { tick { let d = stick, inside(d) -> move d } }\nlevel \"L\" { |@  | }";
    let main = std::fs::read_to_string(checkout("examples/c64/main.c")).unwrap();
    let folder = folder(&[("game.c", &Game::from_source(source).unwrap().c()), ("main.c", &main)]);
    let built =
        run("cl65", &folder, &["-t", "c64", "-O", "-Ln", "game.lbl", "-o", "game.prg", "main.c", "game.c"]);
    assert_eq!((built.code, built.stderr.as_str()), (Some(0), ""));
    // ld65 writes its labels a little differently.
    let labels = folder.path().join("game.lbl");
    std::fs::write(&labels, std::fs::read_to_string(&labels).unwrap().replace("al 00", "al C:")).unwrap();
    let Some(mut vice) = Vice::boot_file(&folder.path().join("game.prg"), &Options::ntsc(false)) else {
        return;
    };
    vice.run_to("_rf_tick");
    assert_eq!(vice.read(0x0400, 3), [0, 0x20, 0x20]);
    vice.joystick(rockfall::moves::RIGHT);
    (0..4).for_each(|_| vice.run_to("_rf_tick"));
    assert_eq!(vice.read(0x0400, 3), [0x20, 0x20, 0]);
}
