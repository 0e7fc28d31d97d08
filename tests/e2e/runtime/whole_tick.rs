//! `profile`'s whole tick, what it says of starting a level, and `verify --whole`.

use crate::support::{TempDir, checkout, folder, rockfall};
use crate::vice::{Options, Vice};
use rockfall::codegen::picture::Display;
use rockfall::emulator::{Chips, Standard, Viewer, WholeLockstep};
use rockfall::rules::interpreter::Playthrough;
use rockfall::{Game, World};
use rockfall_emulator::{C64, Step, Stop, Watcher};
use serde_json::Value;
use std::ops::Range;

const SLOW_START: &str = "element Space ' '\nelement Wall '#'\nvar n: 0..255
start { cell(0, 0) = Wall }
start { everywhere { repeat 40 { n = random(200) } } }
level \"Vast\" { size 60, 40 }
display { follow Wall }";

const TWO_LEVELS: &str = "element Space ' '\nelement Rock 'o' { tick { down is Space -> move down } }
var n: 0..9\nsound beep { pulse 440 for 100 }
after tick { n += 1; sound beep }\nafter tick { n == 4 -> level += 1; show Title }
screen Title {\nrow 1 \"LEVEL {level:1}\"\ntick { every 2 -> play }\n}
level \"One\" {\n|o|\n| |\n}\nlevel \"Two\" {\n|oo|\n|  |\n|  |\n}";

fn profile(folder: &TempDir, arguments: &str) -> Value {
    let arguments = Vec::from_iter(["profile", "--json"].into_iter().chain(arguments.split(' ')));
    serde_json::from_str(&rockfall(folder, &arguments).success()).unwrap()
}

fn workload(name: &str) -> TempDir {
    folder(&[(
        "game.rules",
        &std::fs::read_to_string(checkout(&format!("benches/whole/{name}.rules"))).unwrap(),
    )])
}

#[test]
fn the_ticks_a_second_are_those_of_vice() {
    const TICKS: usize = 25;
    for (name, ntsc) in [("life_soup_scan", false), ("sand_storm", true), ("cave_scroll", false)] {
        let folder = workload(name);
        rockfall(&folder, &["build", ".", "-o", "game.prg"]).success();
        let options = Options { no_joystick: true, ..Options::ntsc(ntsc) };
        let Some(mut vice) = Vice::boot_file(&folder.path().join("game.prg"), &options) else {
            return;
        };
        vice.run_to("tick_end");
        let start = vice.seconds();
        (1..TICKS).for_each(|_| vice.run_to("tick_end"));
        let in_vice = (TICKS - 1) as f64 / (vice.seconds() - start);

        let profile = profile(&folder, &format!(". --ticks {TICKS}{}", if ntsc { " --ntsc" } else { "" }));
        let ours = profile["whole_tick"]["ticks_per_second"].as_f64().unwrap();
        assert!((ours / in_vice - 1.0).abs() < 0.001, "{name}: {ours} against {in_vice}");
    }
}

#[test]
fn the_parts_of_a_tick_add_up_to_its_time() {
    let profile = profile(&folder(&[]), "boulders --ticks 40");
    let (whole, parts) =
        (&profile["whole_tick"], ["rules", "drawing", "status", "animation", "sound", "frames"]);
    let cycles = |key: &str| whole["cycles_per_tick"][key].as_f64().unwrap();
    assert!(parts.iter().all(|part| cycles(part) > 0.0), "{whole}");
    assert!((parts.map(cycles).iter().sum::<f64>() - cycles("work")).abs() < 0.01, "{whole}");
    // The rules are those of the table, but for the first tick and each `RTS`.
    let rules = &profile["cycles_per_tick"];
    assert!(
        (rules["min"].as_f64().unwrap()..rules["max"].as_f64().unwrap() + 7.0).contains(&cycles("rules"))
    );
    let frames = 985_248.0 / 19_656.0 / whole["ticks_per_second"].as_f64().unwrap();
    assert!((40.0..43.1).contains(&(cycles("video") / frames / 25.0)), "{whole}");
}

/// Changes the screen's memory behind the runtime's back, from one line of each frame to another.
struct Vandal {
    viewer: Viewer,
    lines: Range<u8>,
    /// The address of the first cell's character, which is in the middle of the screen, and what belongs there.
    cell: (u16, u8),
}

impl Watcher for Vandal {
    fn step(&mut self, c64: &mut C64, _: Step) {
        let is_wrong = self.lines.contains(&c64.read_chip(0xD012)) && c64.read_chip(0xD011) < 0x80;
        // This also keeps the machine from skipping its waits.
        c64.poke(self.cell.0, &[self.cell.1 ^ u8::from(is_wrong)]);
    }

    fn frame(&mut self, c64: &mut C64) {
        self.viewer.frame(c64);
    }
}

#[test]
fn a_picture_is_torn_only_if_the_beam_meets_the_wrong_cell() {
    let game = Game::from_source("element A 'a'\nelement B 'b'\ndisplay { tiles 8 }\nlevel \"One\" { |b| }")
        .unwrap();
    let (build, start) = (game.build().unwrap(), Playthrough::power_on(World::of(game.blueprint(), 1)));
    let mut viewer = Viewer::new(Display::of(&game.blueprint()).unwrap(), &start);
    let console = game.console(&build, Standard::Pal, Chips::Reset, 1).unwrap();
    let mut both = WholeLockstep::new(start, console).unwrap().unwrap();
    for _ in 0..3 {
        both.step(0, &mut ()).unwrap();
        viewer.follow(both.playthrough());
    }
    let c64 = both.console().c64();
    c64.draw_frames(true);
    c64.run_frame().unwrap();
    let screen = 0xC000 + u16::from(c64.read_chip(0xD018) >> 4) * 0x400;
    let address = (screen..screen + 1000).find(|&at| c64.peek(at) != c64.peek(screen)).unwrap();
    let torn = |lines| {
        let (mut c64, cell) = (c64.clone(), (address, c64.peek(address)));
        let mut vandal = Vandal { viewer: viewer.clone(), lines, cell };
        for _ in 0..4 {
            while c64.run(&mut vandal).unwrap() != Stop::Frame {}
        }
        assert_eq!(vandal.viewer.frames(), 4);
        vandal.viewer.torn()
    };
    assert_eq!([torn(60..130), torn(130..160), torn(160..240)], [0, 4, 0]);
}

#[test]
fn a_whole_game_follows_its_requests() {
    let folder = folder(&[("game.rules", TWO_LEVELS)]);
    let falls = |arguments| {
        let profile = profile(&folder, arguments);
        let rules = profile["rules"].as_array().unwrap();
        rules.iter().find(|rule| rule["line"] == 2).unwrap()["firings"].as_u64().unwrap()
    };
    assert_eq!(
        [falls(". --ticks 12"), falls(". --ticks 12 --level 2"), falls(". --ticks 12 --whole")],
        [2, 6, 8]
    );
    let verdict = rockfall(&folder, &["verify", ".", "--whole", "--ticks", "30"]).success();
    assert_eq!(verdict, "no difference in 30 ticks\n");
}

#[test]
fn a_slow_start_is_charged_to_its_line_and_warned_of() {
    let folder = folder(&[("game.rules", SLOW_START), ("quick.rules", &SLOW_START.replace("40 {", "1 {"))]);
    let start = &profile(&folder, ". --ticks 1")["start"];
    let seconds = start["seconds"].as_f64().unwrap();
    assert!(seconds > 2.0 && start["rules"][0]["line"] == 5, "{start}");

    let warning = rockfall(&folder, &["build", "."]).stderr;
    let blank = format!("the screen is blank for {seconds:.1} seconds as `Vast` starts");
    assert!(warning.contains(&blank) && warning.contains("game.rules:5"), "{warning}");
    assert_eq!(rockfall(&folder, &["build", "quick.rules"]).stderr, "");
}
