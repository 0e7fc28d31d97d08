//! Levels from Sokoban, Life and Tiled files.

use crate::support::{folder, rockfall, shared};

const SET: &str =
    "; First\n\n######\n#@$ .#\n######\n\n; Bad\n\n#####\n#@x.#\n#####\n\nThird\n4#|#@$#|#-.#|4#\n";

#[test]
fn a_collection_plays_without_its_bad_level_and_takes_a_solution() {
    let home = folder(&[("set.SOK", SET), ("win.lurd", "2R\n")]);
    let checked = rockfall(&home, &["check", "crates", "--levels", "set.SOK"]);
    assert!(
        checked.stderr.contains("level 2 is left out: 'x' is not") && checked.stderr.contains("set.SOK:10:3")
    );
    assert!(checked.success().contains("2 of 3 levels can be played"));
    for on in ["native", "6502"] {
        let ran =
            rockfall(&home, &["run", "crates", "--levels", "set.SOK", "--moves", "win.lurd", "--on", on]);
        assert_eq!(ran.success(), "tick 2\n######\n#  @*#\n######\n");
    }
    let third = rockfall(&home, &["run", "crates", "--levels", "set.SOK", "--level", "3", "--ticks", "0"]);
    assert_eq!(third.success(), "tick 0\n####\n#@$#\n# .#\n####\n");
}

const GAME: &str = r#"
element Space '.'
element Live 'x'
element Wall '#'
var par: 0..9
var mood: calm | wild
start { par == 4, mood == wild -> become Live }
levels {
    size 5, 3
    rule "B3/S23", "23/3"
    'o' = Live
    [2, 7..9] = Wall
    mood = wild
}
"#;

fn start(file: &str, text: &str) -> crate::support::Output {
    let home = folder(&[("game.rules", &format!("{GAME}levels \"{file}\"")), (file, text)]);
    rockfall(&home, &["run", ".", "--ticks", "0"])
}

#[test]
fn a_pattern_gets_room_and_must_be_for_the_games_rule() {
    assert_eq!(
        start("p.rle", "x = 3, y = 1, rule = b3/s23\nobB!").success(),
        "tick 0\n.....\n.x.#.\n.....\n"
    );
    assert_eq!(start("p.rle", "x = 1, y = 1, rule = 23/3:P3,1\no!").success(), "tick 0\n.x.\n");
    assert!(start("p.rle", "x = 1, y = 1, rule = B36/S23\no!").failure().contains("for the rule B36/S23"));
    let unknown = start("p.rle", "x = 2, y = 1\noC!").failure();
    assert!(unknown.contains("levels { 3 = … }") && unknown.contains("p.rle:2:2"), "{unknown}");
}

#[test]
fn a_tiled_maps_properties_are_starting_values() {
    let map = |par: &str| {
        let property = format!(r#"<properties><property name="par" value="{par}"/></properties>"#);
        format!(
            r#"<map width="3" height="1">{property}<layer><data encoding="csv">0,3,10</data></layer></map>"#
        )
    };
    assert_eq!(start("m.tmx", &map("4")).success(), "tick 0\nx##\n");
    assert_eq!(start("m.tmx", &map("5")).success(), "tick 0\n.##\n");
    assert!(start("m.tmx", &map("10")).failure().contains("`par` cannot be `10`"));
}

#[test]
fn tileds_own_samples_give_one_map_in_either_encoding() {
    let Some(samples) = shared("samples/tmx") else { return };
    let home = folder(&[("game.rules", "element Space ' '\nelement Wall '#'\nlevels { 0..999 = Wall }")]);
    let [csv, zlib] = ["tiled_csv.tmx", "tiled_base64_zlib.tmx"].map(|name| {
        let file = samples.join(name).display().to_string();
        rockfall(&home, &["run", ".", "--levels", &file, "--ticks", "0"]).success()
    });
    assert!(csv == zlib && csv.lines().count() == 101 && csv.contains("###"));
}
