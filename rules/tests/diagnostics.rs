//! Every error and warning of the language, as an author sees it.
//!
//! Each file in `diagnostics/` holds cases between lines of `---`. A case is compiled with `ELEMENTS`
//! after it, and its snapshot holds both the source and the message.

use rockfall_rules::{Sources, compile};

const ELEMENTS: &str = "
element Space ' '
element Gem(resting | falling) 'd'
element Fly(facing: left | right) \"qQ\"
var coins: 0..9
";

fn report(files: &[(&str, &str)]) -> String {
    let mut sources = Sources::default();
    let compiled = compile(&mut { files }, files[0].0, &mut sources);
    assert!(!compiled.diagnostics.is_empty(), "nothing was said of:\n{}", files[0].1);
    assert_eq!(compiled.program.is_none(), compiled.diagnostics.iter().any(|found| found.is_error()));
    for diagnostic in &compiled.diagnostics {
        assert!(diagnostic.span.is_some() && diagnostic.hint.is_some(), "{diagnostic:?}");
    }
    compiled.diagnostics.iter().map(|found| found.render(&sources, false) + "\n").collect()
}

fn check(name: &str, cases: &str) {
    let case = |case: &str| report(&[("game.rules", &format!("{}\n{ELEMENTS}", case.trim_end()))]);
    insta::assert_snapshot!(name, cases.split("\n---\n").map(case).collect::<Vec<_>>().join("\n"));
}

#[test]
fn syntax() {
    check("syntax", include_str!("diagnostics/syntax.txt"));
}

#[test]
fn declarations() {
    check("declarations", include_str!("diagnostics/declarations.txt"));
}

#[test]
fn music() {
    check("music", include_str!("diagnostics/music.txt"));
}

#[test]
fn rules() {
    check("rules", include_str!("diagnostics/rules.txt"));
}

#[test]
fn levels_and_tests() {
    check("levels_and_tests", include_str!("diagnostics/levels_and_tests.txt"));
}

#[test]
fn together_and_wrap() {
    check("together_and_wrap", include_str!("diagnostics/together.txt"));
}

#[test]
fn screens_and_tiles() {
    check("screens_and_tiles", include_str!("diagnostics/screens.txt"));
}

#[test]
fn looks() {
    check("looks", include_str!("diagnostics/looks.txt"));
}

#[test]
fn rules_that_never_fire() {
    check("rules_that_never_fire", include_str!("diagnostics/hidden.txt"));
}

#[test]
fn lists_and_places() {
    check("lists_and_places", include_str!("diagnostics/lists_and_places.txt"));
}

#[test]
fn surprises() {
    check("surprises", include_str!("diagnostics/surprises.txt"));
}

#[test]
fn what_only_looks_like_a_surprise_draws_no_warning() {
    for case in include_str!("diagnostics/correct.txt").split("\n---\n") {
        let (source, mut sources) = (format!("{case}\n{ELEMENTS}"), Sources::default());
        let compiled = compile(&mut &[("game.rules", source)][..], "game.rules", &mut sources);
        let said: String = compiled.diagnostics.iter().map(|found| found.render(&sources, false)).collect();
        assert_eq!(said, "", "of:\n{case}");
    }
}

#[test]
fn whole_files() {
    let circle = [("game.rules", "include \"a.rules\""), ("a.rules", "include \"game.rules\"")];
    let unclosed = [("game.rules", "start {\n    nothing\n")];
    insta::assert_snapshot!(
        [report(&circle), report(&unclosed), report(&[("game.rules", "# Nothing yet.")])].join("\n")
    );
}

#[test]
fn rules_that_can_fire_draw_no_warning() {
    let source = format!(
        "for Gem {{ tick {{
            down is Space, chance 50% -> move down
            down is Space -> nothing
            left is Space -> left = Gem; continue
            left is Gem, coins > 0 -> nothing
            left is Gem -> left = Space; continue
            left is Space -> nothing
        }} }}{ELEMENTS}"
    );
    let compiled = compile(&mut &[("game.rules", source)][..], "game.rules", &mut Sources::default());
    assert_eq!(compiled.diagnostics, []);
}
