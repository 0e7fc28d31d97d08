//! The keyboard and both joysticks, through the wiring of an emulated C64, and in VICE.

use super::arena::Arena;
use crate::support;
use crate::vice::{Options, Vice};
use rockfall::codegen::Build;
use rockfall::codegen::picture::Display;
use rockfall::emulator::{Call, Chips, Console, Standard, Viewer, WholeLockstep};
use rockfall::formats::controls::{Input, Key};
use rockfall::rules::blueprint::Control;
use rockfall::rules::interpreter::Playthrough;
use rockfall::{Game, World, moves};
use std::process::Command;

struct Bench {
    game: Game,
    build: Build,
    console: Console,
}

impl Bench {
    /// A game that reads these controls, at ten frames a tick.
    fn new(controls: &[String]) -> Bench {
        let rules: String =
            controls.iter().map(|control| format!("{control} -> n += 1; continue\n")).collect();
        let source = format!(
            "element Space '.'\nvar n: 0..9\ndisplay {{ rate 5 }}\nlevel \"a\" {{ |.| }}\nafter tick {{\n{rules}}}"
        );
        let game = Game::from_source(&source).unwrap();
        let build = game.build().unwrap();
        let console = game.console(&build, Standard::Pal, Chips::Random, 1).unwrap();
        let mut bench = Bench { game, build, console };
        bench.next_tick();
        bench
    }

    /// Holds these down for two frames between ticks, and gives what the next tick sees.
    fn tap(&mut self, moves: &str) -> String {
        hold(&mut self.console, moves::parse_inputs(moves).unwrap()[0]);
        (0..3).for_each(|_| self.console.c64().run_frame().unwrap());
        hold(&mut self.console, Input::default());
        moves::format_inputs(&[self.next_tick()])
    }

    fn next_tick(&mut self) -> Input {
        while self.console.next_call(&mut ()).unwrap() != Call::Tick {}
        let (game, c64) = (self.game.blueprint(), self.console.c64());
        let address = |var| self.build.image.symbol(&format!("var_{}", game.var(var).name)).unwrap();
        let down = game.additions().controls.iter().filter(|(_, var)| c64.peek(address(*var)) == 1);
        down.fold(c64.accumulator().into(), |all, (control, _)| match control {
            Control::Key(key) => all | key.into(),
            Control::Second(bit) => all | Input::of_stick(1, bit),
        })
    }
}

fn hold(console: &mut Console, input: Input) {
    let controls = console.c64().controls();
    *controls = Default::default();
    (controls.joystick_2, controls.joystick_1) = (input.stick(0), input.stick(1));
    let shift = Key::named("RIGHT_SHIFT").filter(|_| input.keys().any(|key| key.shifted() == Some(true)));
    input.keys().chain(shift).for_each(|key| controls.set_key(key.column_and_row(), true));
}

#[test]
fn every_key_can_be_named_and_a_tap_of_it_counts_once() {
    let keys: Vec<Key> = Key::all().filter(|key| key.name() != "RIGHT_SHIFT").collect();
    let mut bench = Bench::new(&keys.iter().map(|key| format!("key(\"{key}\")")).collect::<Vec<_>>());
    for word in keys.iter().map(|key| format!("[{key}]")) {
        assert_eq!(bench.tap(&word), word);
    }
    assert_eq!(bench.tap("."), ".");
}

#[test]
fn the_cursor_keys_steer_in_every_game() {
    for control in ["stick", "key(\"Z\")"] {
        let mut bench = Bench::new(&[control.into()]);
        for (held, seen) in [
            ("[CURSOR_UP]", "u"),
            ("[CURSOR_DOWN]", "d"),
            ("[CURSOR_LEFT]", "l"),
            ("[CURSOR_RIGHT][SPACE]", "R"),
            ("[CURSOR_RIGHT][LEFT_SHIFT]", "l"),
            ("[W][D][LEFT_SHIFT]", "ur"),
            ("d[RUN_STOP]", "dk"),
            ("[P][L]", "."),
        ] {
            assert_eq!(bench.tap(held), seen, "{held} with {control}");
        }
    }
}

#[test]
fn two_players_do_not_disturb_each_other() {
    let mut bench = Bench::new(&["stick8(2)", "fire(2)", "key(\"W\")", "key(\"F1\")"].map(String::from));
    let sticks = ["u", "d", "l", "r", "F", "UL", "DR", "."];
    for (first, second) in sticks.iter().flat_map(|first| sticks.map(|second| (first, second))) {
        let both = if second == "." { first.to_string() } else { format!("{first}/{second}") };
        assert_eq!(bench.tap(&both), both);
    }
    for (keys, second) in [("[L]", "u"), ("[,]", "l"), ("[.]", "d"), ("[/][:]", "R"), ("[;]", "F")] {
        for first in ["UL", "dr"] {
            assert_eq!(bench.tap(&format!("{first}{keys}")), format!("{first}/{second}"));
        }
    }
    // A named key is no direction; and port 1 hides only the keys on its own lines.
    assert_eq!(
        [bench.tap("[W][A]"), bench.tap("./u[F1][S]"), bench.tap("./F[SPACE]")],
        ["l[W]", "d/u[F1]", "./F"]
    );
}

#[test]
fn reading_the_keyboard_does_not_disturb_a_scrolling_picture() {
    for more in ["", "after tick { key(\"Z\") or fire(2) -> nothing }"] {
        let game = Arena { more, display: "pause \"P\"", ..Arena::LARGE_TILES }.game();
        for standard in [Standard::Pal, Standard::Ntsc] {
            let console = game.console(&game.build().unwrap(), standard, Chips::Random, 1).unwrap();
            let played = Playthrough::power_on(World::of(game.blueprint(), 1));
            let mut viewer = Viewer::new(Display::of(&game.blueprint()).unwrap(), &played);
            let mut both = WholeLockstep::new(played, console).unwrap().unwrap();
            hold(both.console(), moves::parse_inputs("[CURSOR_UP][CURSOR_LEFT]").unwrap()[0]);
            for input in moves::parse("F . d12").unwrap() {
                both.check_picture(&mut viewer).unwrap();
                both.step(input, &mut viewer).unwrap();
                viewer.follow(both.playthrough());
            }
        }
    }
}

/// A game that counts the presses of each of its controls, at its first tick.
fn counter_in_vice(options: &Options) -> Option<Vice> {
    let game = Game::from_source(
        r#"element Space '.'
        var firsts: 0..9
        var seconds: 0..9
        var zeds: 0..9
        var twos: 0..9
        after tick {
            pressed(up) -> firsts += 1; continue
            pressed(left, 2) -> seconds += 1; continue
            pressed(key("Z")) -> zeds += 1; continue
            pressed(key("F2")) -> twos += 1
        }
        display { rate 25 }
        level "a" { |.| }"#,
    );
    let image = game.unwrap().build().unwrap().image;
    let mut vice = Vice::boot(&image.prg, image.symbols.clone(), options)?;
    vice.run_to("tick");
    Some(vice)
}

fn presses(vice: &mut Vice) -> [u32; 4] {
    ["var_firsts", "var_seconds", "var_zeds", "var_twos"].map(|name| vice.number(name, 1))
}

#[test]
fn the_joystick_in_port_1_is_the_second_players_and_passes_for_no_key() {
    let Some(mut vice) = counter_in_vice(&Options::default()) else { return };
    // Fire shares its line with Z and F1, and down with W.
    for (first, second) in [(0, moves::LEFT | moves::FIRE | moves::DOWN), (0, 0), (moves::UP, moves::LEFT)] {
        vice.joystick(first);
        vice.second_joystick(second);
        (0..3).for_each(|_| vice.run_to("tick"));
    }
    assert_eq!(presses(&mut vice), [1, 2, 0, 0]);
}

#[test]
fn real_keys_reach_the_rules() {
    if !support::have(&["Xvfb", "xdotool"]) {
        return;
    }
    let folder = support::folder(&[]);
    let (_server, display) = support::x_server(folder.path());
    let options = Options { display: Some(display.clone()), ..Options::default() };
    let Some(mut vice) = counter_in_vice(&options) else { return };
    let xdotool = |words: &[&str]| {
        assert!(Command::new("xdotool").env("DISPLAY", &display).args(words).status().unwrap().success());
    };
    // A key takes a while to reach the emulated keyboard, and to leave it.
    let mut comes_to = |wanted: [u32; 4]| {
        (0..1000).any(|_| {
            vice.run_to("tick");
            presses(&mut vice) == wanted
        })
    };
    xdotool(&["mousemove", "400", "300"]);
    for (key, wanted) in [("z", [0, 0, 1, 0]), ("comma", [0, 1, 1, 0]), ("w", [1, 1, 1, 0]), ("F2", [1; 4])] {
        xdotool(&["keydown", key]);
        assert!(comes_to(wanted), "{key}");
        xdotool(&["keyup", key]);
    }
}
