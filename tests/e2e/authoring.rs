//! What an author uses beside the compiler: `new`, pictures, explanations, completions and the small games.

use crate::support::{folder, have, rockfall, run};
use rockfall::Bundled;
use std::fs;
use std::io::Cursor;

const DROP: &str = r#"
element Space ' '
element Wall '#'
element Rock(resting | falling) 'o' {
    tick {
        down is Space, falls < 1 -> falls += 1; move down as Rock(falling)
        falling -> become Rock(resting)
    }
}
edge Wall
var falls: 0..9
display { tiles 8; hires; border blue; rate 8 }
level "Drop" {
    |o|
    | |
    | |
}
"#;

#[test]
fn new_copies_each_bundled_game_whole() {
    let home = folder(&[]);
    for game in Bundled::all() {
        let dir = format!("a b/é {}", game.name);
        assert!(
            rockfall(&home, &["new", &dir, "--from", game.name]).success().contains(&format!("play '{dir}'"))
        );
        for (name, bytes) in game.files {
            assert_eq!(fs::read(home.path().join(&dir).join(name)).unwrap(), *bytes);
        }
    }
    assert_eq!(rockfall(&home, &["new", "x", "--from", "nonesuch"]).code, Some(2));
}

#[test]
fn new_writes_nothing_where_anything_is_in_the_way() {
    let home = folder(&[("mine/tests.rules", "precious"), ("other/tests", "a file")]);
    assert!(rockfall(&home, &["new", "mine"]).failure().contains("tests.rules exists already"));
    assert!(
        rockfall(&home, &["new", "other", "--from", "bouldercraft"]).failure().contains("is not a folder")
    );
    for dir in ["mine", "other"] {
        assert_eq!(home.path().join(dir).read_dir().unwrap().count(), 1);
    }
    assert_eq!(fs::read_to_string(home.path().join("mine/tests.rules")).unwrap(), "precious");
}

#[test]
fn the_small_games_pass_their_tests_and_agree_with_the_6502() {
    for game in ["starter", "sand", "crates", "wires", "life", "chase"] {
        assert!(rockfall(".", &["test", game]).success().ends_with(" passed, 0 failed\n"));
        rockfall(".", &["verify", game, "--ticks", "300"]).success();
    }
}

#[test]
fn explain_tells_what_fired_and_why_the_rest_did_not() {
    let home = folder(&[("game.rules", DROP)]);
    insta::assert_snapshot!(
        rockfall(&home, &["run", "game.rules", "--ticks", "9", "--explain", "0,1"]).success()
    );
    assert!(rockfall(&home, &["run", ".", "--explain", "1,0"]).failure().contains("to 0,2"));
    assert_eq!(rockfall(&home, &["run", ".", "--explain", "1"]).code, Some(2));
}

#[test]
fn a_gif_plays_at_the_games_speed_and_ends_on_the_png() {
    let home = folder(&[("game.rules", DROP)]);
    let read = |name| Cursor::new(fs::read(home.path().join(name)).unwrap());
    let png = |name| {
        let mut reader = png::Decoder::new(read(name)).read_info().unwrap();
        let mut pixels = vec![0; 768 * 544];
        assert_eq!(reader.next_frame(&mut pixels).unwrap().width, 768);
        pixels
    };
    rockfall(&home, &["run", ".", "--ticks", "0", "--png", "first.png", "--zoom", "2"]).success();
    rockfall(&home, &["run", ".", "--ticks", "7", "--png", "last.png", "--gif", "all.gif", "--zoom", "2"])
        .success();
    let (first, last) = (png("first.png"), png("last.png"));
    assert!(first != last && last[0] == 6);

    let (mut film, mut shown, mut centiseconds) =
        (gif::Decoder::new(read("all.gif")).unwrap(), vec![0; 768 * 544], 0);
    while let Some(frame) = film.read_next_frame().unwrap() {
        for (y, row) in frame.buffer.chunks(frame.width.into()).enumerate() {
            shown[(usize::from(frame.top) + y) * 768 + usize::from(frame.left)..][..row.len()]
                .copy_from_slice(row);
        }
        assert!(centiseconds > 0 || shown == first);
        centiseconds += frame.delay;
    }
    assert!(shown == last);
    assert_eq!(centiseconds, 100);
}

#[test]
fn a_picture_is_not_written_over_the_game() {
    let home = folder(&[("game.rules", DROP)]);
    let refused = rockfall(&home, &["run", ".", "--png", "notes.rules"]);
    assert!(refused.code == Some(2) && refused.stderr.contains("ends in .png"), "{refused:?}");
    assert!(rockfall(&home, &["run", ".", "--gif", "a.gif", "--ticks", "20000"]).failure().contains("limit"));
}

#[test]
fn bash_completes_commands_options_and_games() {
    if !have(&["bash"]) {
        return;
    }
    let home = folder(&[("script", &rockfall(".", &["completions", "bash"]).success())]);
    let complete = |words: &[&str]| {
        let (line, last) = (words.join(" "), words.len() - 1);
        let call = format!(
            "COMP_WORDS=({line}); COMP_CWORD={last}; _rockfall rockfall {} {}",
            words[last],
            words[last - 1]
        );
        run("bash", &home, &["-c", &format!(". ./script; {call}; echo ${{COMPREPLY[@]}}")]).success()
    };
    assert_eq!(complete(&["rockfall", "pl"]), "play\n");
    assert_eq!(complete(&["rockfall", "run", "--ex"]), "--explain\n");
    assert_eq!(complete(&["rockfall", "new", "--from", "cr"]), "crates\n");
}
