//! The commands, tried as a user would.

mod build;
mod caves;
mod profile;
mod run;
mod test;
mod undo;
mod whole;

use crate::support::{self, Output, TempDir};

/// Rocks fall, and the hero takes coins.
const GAME: &str = r#"element Space ' '
element Wall '#'
element Coin '$'
element Rock 'o' {
    tick {
        down is Space -> move down
    }
}
element Hero '@' {
    tick {
        let d = stick, d is Coin -> coins += 1; sound ping; move d
    }
}
element Spark '*' {
    tick {
        chance 50% -> become Space
    }
}
edge Wall
var coins: 0..9
sound ping { pulse 880 for 60 }

level "One" {
    |o   |
    |    |
    | @$$|
}
level "Two" {
    |********|
    |********|
}
"#;

/// A folder with [`GAME`] as `game.rules`, and these other files.
fn folder(others: &[(&str, &str)]) -> TempDir {
    support::folder(&[&[("game.rules", GAME)], others].concat())
}

/// Runs `rockfall` with arguments that hold no spaces.
fn rockfall(folder: &TempDir, arguments: &str) -> Output {
    support::rockfall(folder, &arguments.split(' ').collect::<Vec<_>>())
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = folder(&[]);
    for arguments in [
        "fly",
        "run",
        "run . --on z80",
        "run . --level 0",
        "run . --ticks 99999999999",
        "build . -o game.exe",
        "build . -o game.s --crunch",
        "build . --caves 1-2",
        "build . --levels a.bd --caves 3-2",
    ] {
        let output = rockfall(&folder, arguments);
        assert_eq!((output.code, output.stdout.as_str()), (Some(2), ""), "{arguments}");
    }
}

#[test]
fn faults_in_the_input_are_named() {
    let folder = folder(&[
        ("bad/game.rules", "include \"more.rules\"\n"),
        ("bad/more.rules", "element Rock 'o' { tick { down is Rok -> nothing } }\n"),
        ("bare/notes.txt", ""),
        ("empty.rules", "element Space ' '\n"),
        ("bad.moves", "r2\nl up\n"),
    ]);
    std::fs::File::create(folder.path().join("huge.moves")).unwrap().set_len(1 << 30).unwrap();
    let cases = [
        "check bad",
        "check bare",
        "build empty.rules",
        "run . --level 3",
        "run . --difficulty 2",
        "run . --moves bad.moves",
        "run . --moves none.moves",
        "run . --moves huge.moves",
        "run . --levels bad.moves",
        "test . --only nothing",
        "build . -o none/game.prg",
    ];
    let errors =
        cases.map(|arguments| format!("$ rockfall {arguments}\n{}", rockfall(&folder, arguments).failure()));
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn a_game_is_a_file_a_folder_or_a_bundled_name() {
    let folder = folder(&[("my gämes/é.rules", GAME), ("boulders/notes.txt", "")]);
    let check = |game| support::rockfall(&folder, &["check", game]);
    assert!(check("my gämes/é.rules").success().starts_with("é: 6 cell codes used and 249 left"));
    assert!(check(".").success().contains("2 levels, 0 tests"));
    assert!(check("boulders").success().starts_with("boulders: "));
    assert!(check("bolders").failure().contains("boulders"));
}
