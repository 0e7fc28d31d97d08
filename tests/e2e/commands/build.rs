//! `build` and `check`: what they write, and what they leave alone.

use super::{GAME, folder, rockfall};
use crate::support::{self, TempDir, have};
use crate::vice::{Options, Vice};
use crate::{crunch, listing};
use rockfall::{Bundled, Game};

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap()
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = folder.path().read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_program_is_named_after_its_game_and_has_labels_beside_it() {
    let folder = support::folder(&[("my.game/game.rules", GAME)]);
    let report = rockfall(&folder, "build my.game").success();
    assert_eq!(names(&folder), ["my.game", "my.game.lbl", "my.game.prg"]);
    let prg = read(&folder, "my.game.prg");
    assert_eq!(prg, Game::from_source(GAME).unwrap().build().unwrap().image.prg);
    assert!(report.replace(',', "").starts_with(&format!("my.game.prg: {} bytes\n", prg.len())), "{report}");
    assert!(report.contains("zero page") && report.contains("free"), "{report}");
    assert!(String::from_utf8(read(&folder, "my.game.lbl")).unwrap().contains(" .tick_begin\n"));
}

#[test]
fn the_same_source_gives_the_same_bytes_in_any_folder() {
    let folder = folder(&[("é/else where/game.rules", GAME)]);
    for ending in ["prg", "s", "c"] {
        rockfall(&folder, &format!("build game.rules -o a.{ending}")).success();
        support::rockfall(&folder, &["build", "é/else where", "-o", &format!("b c.{ending}")]).success();
        assert!(read(&folder, &format!("a.{ending}")) == read(&folder, &format!("b c.{ending}")), "{ending}");
    }
}

#[test]
fn a_failed_build_leaves_its_outputs_as_they_were() {
    let folder = folder(&[("bad.rules", "element"), ("old.prg", "old"), ("old.lbl/in the way", "")]);
    let before = names(&folder);
    assert!(rockfall(&folder, "build bad.rules -o old.prg").failure().contains("bad.rules:1:"));
    assert!(rockfall(&folder, "build . -o old.prg").failure().contains("old.lbl: it is a folder"));
    assert_eq!((read(&folder, "old.prg"), names(&folder)), (b"old".to_vec(), before));
}

#[test]
fn no_output_goes_over_an_input() {
    let folder = folder(&[("main.rules", "include \"part.s\"\n"), ("part.s", GAME), ("moves.png", "r")]);
    let mut cases = vec!["build main.rules -o ./part.s", "profile . --moves moves.png --heat-map moves.png"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("game.rules", folder.path().join("link.lbl")).unwrap();
        cases.push("build . -o link.prg");
    }
    for arguments in cases {
        assert!(rockfall(&folder, arguments).failure().contains("it is one of the inputs"), "{arguments}");
    }
    assert_eq!([read(&folder, "part.s"), read(&folder, "game.rules")], [GAME.as_bytes(); 2]);
}

#[test]
#[cfg(unix)]
fn an_output_goes_through_symbolic_links_even_if_they_dangle() {
    let folder = folder(&[("game.rules", GAME), ("far/keep", "")]);
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    link("far/middle.prg", "link.prg");
    link("real.prg", "far/middle.prg");
    rockfall(&folder, "build . -o link.prg").success();
    assert!(folder.path().join("link.prg").is_symlink() && folder.path().join("far/middle.prg").is_symlink());
    assert_eq!(read(&folder, "far/real.prg")[..2], [0x01, 0x08]);

    link("circle.prg", "circle.prg");
    link("nowhere/game.prg", "lost.prg");
    assert!(rockfall(&folder, "build . -o circle.prg").failure().contains("lead in a circle"));
    assert!(rockfall(&folder, "build . -o lost.prg").failure().contains("there is no folder"));
    assert!(folder.path().join("circle.prg").is_symlink() && folder.path().join("lost.prg").is_symlink());
}

#[test]
fn a_game_that_does_not_fit_gets_a_breakdown_from_check_too() {
    let rule =
        |n: usize| format!("    count == {n} -> count += {}; total += {}; continue\n", n + 300, n + 70_000);
    let rules: String = (0..1500).map(rule).collect();
    let big = format!(
        "include \"game.rules\"\nvar count: 0..99999\nvar total: 0..9999999\nafter tick {{\n{rules}}}\n"
    );
    let folder = folder(&[("big.rules", &big)]);
    let error = rockfall(&folder, "check big.rules").failure();
    assert!(error.contains("does not fit"), "{error}");
    let largest = error.lines().skip_while(|line| !line.contains("take the room")).nth(1);
    assert!(largest.is_some_and(|line| line.ends_with("  the rules")), "{error}");
    for part in ["the levels", "the world", "art, text and sounds", "the runtime", "in all, of"] {
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn ca65_makes_the_same_bytes_of_each_bundled_game() {
    if !have(&["ca65", "ld65"]) {
        return;
    }
    for Bundled { name, .. } in Bundled::all() {
        let folder = folder(&[]);
        for ending in ["s", "prg"] {
            rockfall(&folder, &format!("build {name} -o out.{ending}")).success();
        }
        let text = String::from_utf8(read(&folder, "out.s")).unwrap();
        assert!(listing::reassemble(&text) == read(&folder, "out.prg"), "{name}");
    }
}

#[test]
fn a_disk_holds_the_crunched_program() {
    if have(&["c1541"]) {
        let folder = folder(&[]);
        rockfall(&folder, "build game.rules -o game.d64 --crunch").success();
        support::run("c1541", &folder, &["game.d64", "-read", "*", "out.prg"]).success();
        crunch::unpack(&read(&folder, "out.prg"), &Game::from_source(GAME).unwrap().build().unwrap().image);
    }
}

#[test]
fn crunched_bouldercraft_shows_its_title_within_three_seconds() {
    let folder = folder(&[]);
    rockfall(&folder, "build bouldercraft --crunch").success();
    let options = Options { dirty_ram: true, ..Options::default() };
    let Some(mut vice) = Vice::boot_file(&folder.path().join("bouldercraft.prg"), &options) else { return };
    let at_run = vice.seconds();
    // The labels mean nothing until the program has been unpacked.
    vice.run_to("start");
    let image = Game::open("bouldercraft").unwrap().build().unwrap().image;
    assert!(vice.read(0x080D, image.prg.len() - 14) == image.prg[14..]);
    vice.run_to("screen_tick");
    vice.run_frames(2);
    let seconds = vice.seconds() - at_run;
    assert!(seconds < 3.0, "{seconds}");
    let pixels = vice.screenshot().pixels;
    assert!(pixels.iter().filter(|&&pixel| pixel != pixels[0]).count() > 1000);
}
