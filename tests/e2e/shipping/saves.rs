//! Saving and loading on the emulator, whose drive can be made to fail.

use crate::support::{checkout, folder, rockfall};
use rockfall::Game;
use rockfall::emulator::{Chips, Standard};
use rockfall_emulator::{Drive, Trouble};

/// Counts how often it has been played.
pub const COUNTER: &str = "element Space '.'
level \"One\" { size 2, 2 }
keep runs: 0..999
scores best[2]: 0..999999
saves \"Count\" { runs, best }
var at_start: ok | empty | damaged | absent | protected | full
start { at_start = disk; runs += 1; record 70000 + runs in best; save }
";

/// How loading went, what `runs` came to, and how saving went.
#[derive(Debug, PartialEq)]
pub struct Played(String, u32, String);

/// Plays a game for one tick, with RESTORE pressed in every frame.
pub fn play(source: &str, drive: &mut Drive) -> Played {
    Built::new(source).play(drive)
}

struct Built(Game, rockfall::codegen::Build);

impl Built {
    fn new(source: &str) -> Built {
        let game = Game::open(folder(&[("game.rules", source)]).path()).unwrap();
        let build = game.build().unwrap();
        Built(game, build)
    }

    fn play(&self, drive: &mut Drive) -> Played {
        struct Restorer;
        impl rockfall_emulator::Watcher for Restorer {
            fn frame(&mut self, c64: &mut rockfall_emulator::C64) {
                c64.restore();
            }
        }
        let Built(game, build) = self;
        let mut console = game.console(build, Standard::Pal, Chips::Random, 1).unwrap();
        *console.c64().drive() = drive.clone();
        for _ in ["the level's start", "its first tick"] {
            console.next_call(&mut Restorer).unwrap();
        }
        *drive = console.c64().drive().clone();
        let mut byte = |name: &str| console.c64().peek(build.image.symbol(&format!("var_{name}")).unwrap());
        let [loading, runs, saving] = ["at_start", "runs", "disk"].map(&mut byte);
        let word = |outcome: u8| rockfall::rules::blueprint::Saves::OUTCOMES[usize::from(outcome)].into();
        Played(word(loading), runs.into(), word(saving))
    }
}

fn played(loading: &str, runs: u32, saving: &str) -> Played {
    Played(loading.into(), runs, saving.into())
}

/// A drive after so many runs.
fn used(game: &Built, runs: usize) -> Drive {
    let mut drive = Drive::default();
    (0..runs).for_each(|_| drop(game.play(&mut drive)));
    drive
}

/// The disk of a drive, in one that has just been switched on.
fn moved(drive: &Drive, trouble: Option<Trouble>) -> Drive {
    let mut other = Drive::default();
    (other.files, other.trouble) = (drive.files.clone(), trouble);
    other
}

#[test]
fn saves_take_turns_and_their_numbers_go_round() {
    let (game, mut drive) = (Built::new(COUNTER), Drive::default());
    assert_eq!(game.play(&mut drive), played("empty", 1, "ok"));
    for runs in 2..260 {
        assert_eq!(game.play(&mut drive), played("ok", runs % 256, "ok"));
    }
    assert_eq!(Vec::from_iter(drive.files.keys()), ["COUNT.1", "COUNT.2"]);
}

#[test]
fn a_save_has_the_documented_bytes() {
    #[rustfmt::skip]
    let stored = [
        0x01, 0x01, 0x01, 0x03,
        0x3B, 0xED, 0x32, 0x01, 0x00, 0x00,
        0x46, 0xCC, 0xDA, 0x71, 0x11, 0x01,
        0x1D, 0xA6, 0xDC, 0x00, 0x00, 0x00,
        0xD5, 0xB3,
    ];
    assert_eq!(used(&Built::new(COUNTER), 1).files["COUNT.1"], stored);
}

#[test]
fn a_drive_in_trouble_is_named_and_costs_no_save() {
    let game = Built::new(COUNTER);
    for (trouble, expected) in [
        (Trouble::Absent, played("absent", 1, "absent")),
        (Trouble::NoDisk, played("absent", 1, "absent")),
        (Trouble::Protected, played("ok", 3, "protected")),
        (Trouble::Full(0), played("ok", 3, "full")),
        (Trouble::Full(9), played("ok", 3, "full")),
    ] {
        let mut drive = moved(&used(&game, 2), Some(trouble));
        assert_eq!(game.play(&mut drive), expected, "{trouble:?}");
        assert_eq!(game.play(&mut drive), expected, "{trouble:?} again");
        assert_eq!(game.play(&mut moved(&drive, None)), played("ok", 3, "ok"), "after {trouble:?}");
    }
}

#[test]
fn a_drive_that_stops_at_any_point_neither_hangs_the_game_nor_loses_the_last_save() {
    let game = Built::new(COUNTER);
    let before = used(&game, 2);
    let mut outcomes = std::collections::BTreeSet::new();
    for steps in (0..9000).step_by(233) {
        let mut drive = moved(&before, Some(Trouble::Stuck(steps)));
        let Played(_, _, saving) = game.play(&mut drive);
        let Played(loading, runs, _) = game.play(&mut moved(&drive, None));
        assert!(
            loading == "ok" && (runs == 4 || runs == 3 && saving == "absent"),
            "{steps}: {loading} {runs}"
        );
        outcomes.insert(saving);
    }
    assert_eq!(Vec::from_iter(outcomes), ["absent", "ok"]);
}

#[test]
fn a_damaged_save_gives_way_to_the_one_before() {
    let game = Built::new(COUNTER);
    let sound = used(&game, 2);
    let file = &sound.files["COUNT.2"];
    let flipped =
        (0..file.len()).map(|at| [&file[..at], &[file[at] ^ 1 << (at % 8)], &file[at + 1..]].concat());
    let cut = (0..file.len()).map(|length| file[..length].to_vec());
    for damaged in flipped.chain(cut).chain([vec![0; 2000], vec![255; 2000]]) {
        let mut drive = sound.clone();
        drive.files.insert("COUNT.2".into(), damaged.clone());
        assert_eq!(game.play(&mut drive), played("ok", 2, "ok"), "{damaged:?}");
        assert_eq!(drive.files["COUNT.1"], sound.files["COUNT.1"]);
        drive.files = [("COUNT.2".into(), damaged)].into();
        assert_eq!(game.play(&mut drive), played("damaged", 1, "ok"));
    }
}

#[test]
fn an_updated_game_takes_what_still_fits() {
    let drive = used(&Built::new(COUNTER), 5);
    for (old, new, expected) in [
        ("{ runs, best }", "{ more, best, runs }\nkeep more[30]: bool", played("ok", 6, "ok")),
        ("{ runs, best }", "{ runs }", played("ok", 6, "ok")),
        ("runs: 0..999", "runs: 0..9", played("ok", 6, "ok")),
        ("runs: 0..999", "runs: 0..4", played("ok", 1, "ok")),
        ("runs: 0..999", "runs: 20..999", played("ok", 21, "ok")),
        ("\"Count\"", "\"Count\" version 2", played("empty", 1, "ok")),
    ] {
        assert_eq!(play(&COUNTER.replace(old, new), &mut drive.clone()), expected, "{new}");
    }
}

#[test]
fn the_c64_saves_and_loads_as_the_interpreter_does() {
    let page = std::fs::read_to_string(checkout("docs/shipping.md")).unwrap();
    let source = page.split("```rules\n").nth(1).unwrap().split("```").next().unwrap();
    let home = folder(&[("game.rules", source)]);
    assert!(rockfall(&home, &["test", "."]).success().ends_with("1 passed, 0 failed\n"));
    rockfall(&home, &["verify", ".", "--whole", "--ticks", "200"]).success();
    rockfall(&home, &["verify", ".", "--ticks", "50"]).success();
    rockfall(&home, &["profile", ".", "--ticks", "50"]).success();
}

#[test]
fn faults_in_what_is_saved_are_located() {
    let faults = [
        "saves \"A/B\" { n }",
        "saves \"A\" { n, n, v, Space, levels, nn }",
        "saves \"A\" {}\nsaves \"B\" { n }",
        "keep many[255]: bool\nsaves \"A\" version 256 { n, many }",
        "start { save }\nafter tick { disk == ok -> load }",
        "saves \"A\" { n }\nstart { disk = ok }",
    ];
    let errors = faults.map(|fault| {
        let source = format!("{fault}\nelement Space ' '\nkeep n: 0..9\nvar v: bool\n");
        let home = folder(&[("game.rules", &source)]);
        rockfall(&home, &["check", "game.rules"]).failure()
    });
    insta::assert_snapshot!(errors.join("\n"));
}
