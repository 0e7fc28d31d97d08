use crate::support::{checkout, folder, rockfall};
use rockfall::Bundled;
use std::fs;

#[test]
fn the_bundled_games_are_laid_out() {
    for game in Bundled::all() {
        assert_eq!(rockfall(checkout("games"), &["fmt", "--check", game.name]).success(), "");
    }
}

#[test]
fn included_files_are_laid_out_and_a_faulty_one_is_left_alone() {
    let (main, faulty) = ("include \"a.rules\"\r\ninclude \"bad.rules\"\r\nedge   A\r\n", "var  n 0..9\n");
    let home = folder(&[("game.rules", main), ("a.rules", "element  A 'a'"), ("bad.rules", faulty)]);
    let read = |name: &str| fs::read_to_string(home.path().join(name)).unwrap();

    let checked = rockfall(&home, &["fmt", "--check", "."]);
    assert_eq!(
        (checked.code, checked.stdout.lines().count(), read("game.rules").as_str()),
        (Some(1), 2, main)
    );

    assert!(rockfall(&home, &["fmt", "."]).failure().contains("bad.rules:1:8"));
    assert_eq!(read("game.rules"), main.replace("   ", " "));
    assert_eq!([read("a.rules"), read("bad.rules")], ["element A 'a'\n", faulty]);
    assert_eq!(rockfall(&home, &["fmt", "--check", "a.rules"]).success(), "");
}
