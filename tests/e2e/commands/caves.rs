//! `--levels`, `--caves` and the caves that a set leaves out.

use super::{folder, rockfall};
use crate::support::TempDir;
use rockfall::emulator::Noise;

fn cave(name: &str, row: &str, objects: &str) -> String {
    format!(
        "[cave]\nName={name}\nSize=6 3\nDiamondsRequired=1\n{objects}[map]\nWWWWWW\nW{row}W\nWWWWWW\n[/map]\n[/cave]\n"
    )
}

fn set(caves: &str) -> TempDir {
    folder(&[("set.bd", &format!("[BDCFF]\n[game]\nLevels=2\n{caves}[/game]\n[/BDCFF]\n"))])
}

/// Cave 1 can be drawn but not played, and cave 3 not even drawn.
fn mixed_set() -> TempDir {
    set(&[
        cave("Hasty", "PrdX", "FrameTime=5\n"),
        cave("Plain", "P.dX", ""),
        cave("Strange", "P.dX", "[objects]\nPoint=2 1 WATER\n[/objects]\n"),
        cave("Harder", "P dX", "[objects]\n[Level=2]\nPoint=2 1 WALL\n[/Level]\n[/objects]\n"),
    ]
    .concat())
}

#[test]
fn check_gives_a_verdict_on_each_cave() {
    let folder = mixed_set();
    let output = rockfall(&folder, "check boulders --levels set.bd").success();
    let (verdicts, _summary) = output.rsplit_once("boulders:").unwrap();
    insta::assert_snapshot!(verdicts);
    assert!(
        rockfall(&folder, "check boulders --levels set.bd --strict")
            .failure()
            .contains("cave 3 cannot be played")
    );
}

#[test]
fn a_cave_that_cannot_be_played_is_left_out_unless_it_is_asked_for() {
    let folder = mixed_set();
    let build = |arguments| rockfall(&folder, &format!("build boulders --levels set.bd {arguments}"));
    assert!(build("--strict").failure().contains("cave 1 cannot be played"));
    assert!(build("--level 3").failure().contains("cave 3 cannot be played"));
    assert!(build("--caves 9-").failure().contains("has no cave 9"));
    assert!(!folder.path().join("boulders.prg").exists());
    let output = build("--caves 2-4");
    assert!(output.stderr.contains("cave 3 is left out") && !output.stderr.contains("cave 1"), "{output:?}");
    output.success();
    assert_eq!(build("--level 4 --difficulty 2").stderr, "");
}

#[test]
fn caves_keep_the_numbers_of_their_file() {
    let folder = mixed_set();
    for on in ["native", "6502"] {
        let run =
            |arguments| rockfall(&folder, &format!("run boulders --levels set.bd --on {on} {arguments}"));
        let row = |arguments| run(arguments).success().lines().nth(2).unwrap().to_string();
        assert_eq!(row("--ticks 1"), "WP.dXW");
        assert_eq!(row("--ticks 1 --level 4"), "WP dXW");
        assert_eq!(row("--ticks 1 --level 4 --difficulty 2 --caves 1-4"), "WPwdXW");
        assert_eq!(row("--ticks 0 --level 1"), "WPrdXW");
        assert!(run("--ticks 0").stderr.starts_with("warning: cave 1"));
        for arguments in ["--ticks 1 --level 1", "--ticks 0 --level 1 --strict", "--ticks 0 --level 3"] {
            assert!(run(arguments).failure().contains("cannot be played"), "{arguments}");
        }
    }
}

#[test]
fn a_set_that_is_too_large_says_which_ranges_fit() {
    let mut noise = Noise::new(1);
    let mut cave = |_| {
        let mut row = || {
            (0..10)
                .flat_map(|_| noise.bytes())
                .map(|byte| b" .wrdWMQ"[usize::from(byte % 8)] as char)
                .collect::<String>()
        };
        format!(
            "[cave]\nSize=80 40\n[map]\n{}[/map]\n[/cave]\n",
            (0..40).map(|_| row() + "\n").collect::<String>()
        )
    };
    let folder = set(&(0..100).map(&mut cave).collect::<String>());
    let build = |caves: &str| rockfall(&folder, &format!("build boulders --levels set.bd --caves {caves}"));
    // Each range must follow on from the last, fit, and have no room for one more cave.
    let follow = |error: &str, mut last: usize| {
        for range in error.split('`').filter_map(|part| part.strip_prefix("--caves ")) {
            let first = last + 1;
            last = range.strip_prefix(&format!("{first}-")).expect(error).parse().unwrap();
            build(range).success();
            if last < 100 {
                build(&format!("{first}-{}", last + 1)).failure();
            }
        }
        last
    };
    let error = build("1-").failure();
    let fit = error.split_once("`--caves 1-").and_then(|(_, rest)| rest.split_once('`')).unwrap().0;
    assert!(error.contains(&format!("only the first {fit} of the 100 caves fit")), "{error}");
    let next = follow(&error, 0) + 1;
    assert!(error.ends_with(&format!(", and so on from cave {next}\n")), "{error}");
    let error = build("61-").failure();
    assert!(follow(&error, 60) == 100 && !error.contains("and so on"), "{error}");
    rockfall(&folder, "verify boulders --levels set.bd --level 100 --ticks 5").success();
}
