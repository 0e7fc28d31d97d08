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
        cave("Upside down", "PrdX", "Gravitation=up\n"),
        cave("Plain", "P.dX", ""),
        cave("Strange", "P.dX", "[objects]\nPoint=2 1 BITERr\n[/objects]\n"),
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
    let folder = set(&(0..36).map(&mut cave).collect::<String>());
    let error = rockfall(&folder, "build boulders --levels set.bd").failure();
    let ranges: Vec<_> = error.split('`').filter_map(|part| part.strip_prefix("--caves ")).collect();
    let fit: usize = ranges[0].strip_prefix("1-").unwrap().parse().unwrap();
    assert!(error.contains(&format!("only the first {fit} of the 36 caves fit")), "{error}");
    assert!(ranges[1].starts_with(&format!("{}-", fit + 1)) && ranges[ranges.len() - 1].ends_with("-36"));
    for range in ranges {
        rockfall(&folder, &format!("build boulders --levels set.bd --caves {range}")).success();
    }
    rockfall(&folder, "verify boulders --levels set.bd --level 36 --ticks 5").success();
}
