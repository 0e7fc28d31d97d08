//! `run`: what it prints and writes.

use super::{folder, rockfall};
use crate::support::ROCKFALL;
use std::io::Read;
use std::process::{Command, Stdio};

#[test]
fn both_engines_print_the_ticks_asked_for() {
    let folder = folder(&[("m", ". r")]);
    let ticks = ["tick 0\no   \n    \n @$$\n", "tick 1\n    \no   \n @$$\n", "tick 2\n    \n    \no @$\n"];
    for on in ["native", "6502"] {
        let run = |arguments| rockfall(&folder, &format!("run . --on {on} {arguments}")).success();
        assert_eq!(run("--ticks 0"), ticks[0]);
        assert_eq!(run("--moves m"), ticks[2]);
        assert_eq!(run("--moves m --trace"), ticks.concat());
        assert_eq!(run("--moves m --ticks 1"), ticks[1]);
        assert_eq!(run("--moves m --ticks 9"), ticks[2].replace('2', "9"));
    }
}

#[test]
fn the_seed_decides_chances_alike_on_both_engines() {
    let folder = folder(&[]);
    let run =
        |on, seed| rockfall(&folder, &format!("run . --level 2 --ticks 1 --on {on} --seed {seed}")).success();
    assert_eq!(run("native", 7), run("6502", 7));
    assert_ne!(run("native", 7), run("native", 8));
}

#[test]
fn verify_plays_random_or_given_moves() {
    let folder = folder(&[("m", "r3")]);
    assert_eq!(rockfall(&folder, "verify .").success(), "no difference in 1,000 ticks\n");
    assert_eq!(rockfall(&folder, "verify . --level 2 --moves m").success(), "no difference in 3 ticks\n");
}

#[test]
fn random_play_uses_the_controls_that_a_game_reads_and_no_others() {
    use rockfall::formats::controls::{Input, Key};
    let all_of = |condition: &str| {
        let source = format!("element A 'a'\nvar n: 0..9\nafter tick {{ {condition} -> n += 1 }}");
        let game = rockfall::Game::from_source(&source).unwrap().blueprint();
        let inputs = rockfall::emulator::random_inputs(&game.additions().controls, 1).take(200);
        let all = inputs.fold(Input::default(), |all, input| all | input);
        (all.keys().map(Key::name).collect::<Vec<_>>().join(" "), all.stick(1))
    };
    assert_eq!(all_of("fire"), (String::new(), 0));
    assert_eq!(all_of("key(\"Z\") or fire(2)"), ("Z".into(), 31));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = folder(&[]);
    let mut command = Command::new(ROCKFALL);
    command.args(["run", ".", "--trace", "--ticks", "10000000"]).current_dir(&folder);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn two_pictures_cannot_share_a_file() {
    let folder = folder(&[]);
    let error = rockfall(&folder, "run . --ticks 1 --png out --gif ./out").failure();
    assert!(error.contains("another output has the same file"), "{error}");
    assert!(!folder.path().join("out").exists());
}
