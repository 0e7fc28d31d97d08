//! Joystick, keyboard, pause, RESTORE and sound, in VICE.

use super::arena::Arena;
use super::session::Session;
use crate::support;
use crate::vice::Options;
use rockfall::moves::{DOWN, FIRE, LEFT, QUIT, RIGHT, UP};
use std::process::Command;

const SMALL: Arena =
    Arena { width: 12, height: 8, rate: 5, display: "pause \"Paused\" cyan", ..Arena::LARGE_TILES };

#[test]
fn a_tap_acts_once_wherever_it_falls() {
    let Some(mut session) = Session::boot(&SMALL.game(), &Options::default()) else { return };
    // A tick is ten frames, so the later taps span one.
    for delay in 0..10 {
        session.await_tick();
        session.inputs.clear();
        (0..delay).for_each(|_| session.next_frame());
        session.vice.joystick(FIRE | RIGHT);
        (0..[2, 5][delay % 2]).for_each(|_| session.next_frame());
        session.vice.joystick(0);
        (0..2).for_each(|_| session.await_tick());
        session.inputs.retain(|input| *input != 0);
        assert_eq!(session.inputs, [FIRE | RIGHT], "after {delay} frames");
    }
}

#[test]
fn a_sound_plays_its_steps_for_as_long_on_ntsc() {
    let Some(Session { mut vice, .. }) = Session::boot(&SMALL.game(), &Options::ntsc(true)) else { return };
    vice.joystick(RIGHT);
    vice.run_to("tick");
    vice.joystick(0);
    let mut heard = Vec::new();
    for _ in 0..3 {
        vice.run_to_write(0xD404, 0xD404);
        let control = vice.register(crate::vice::Register::A);
        let last_pitch = f64::from(vice.number("voice_pitch", 2)) * 985_248.0 / f64::from(1 << 24);
        heard.push((control, vice.seconds(), last_pitch));
    }
    let [(0x41, pulse, _), (0x81, noise, slid_to), (0, silence, _)] = heard[..] else { panic!("{heard:?}") };
    assert!((noise - pulse - 0.1).abs() < 0.02 && (silence - noise - 0.1).abs() < 0.02, "{heard:?}");
    assert!((slid_to / 880.0 - 1.0).abs() < 0.03, "{heard:?}");
}

#[test]
fn a_sound_gives_way_only_to_one_of_at_least_its_priority() {
    // Of seven sounds, the last two share the third voice.
    let more = "sound a { saw 99 for 20 }\nsound b { saw 99 for 20 }\nsound c { saw 99 for 20 }\nsound d { saw 99 for 20 }
        sound low priority 1 { saw 300 for 900 }
        sound high priority 2 { triangle 500 for 500 }
        after tick {\nfire -> sound high\nelse -> sound low\n}";
    let Some(Session { mut vice, .. }) = Session::boot(&Arena { more, ..SMALL }.game(), &Options::default())
    else {
        return;
    };
    let mut heard = Vec::new();
    for input in [0, FIRE, 0, 0] {
        vice.joystick(input);
        vice.run_to_write(0xD412, 0xD412);
        heard.push(vice.register(crate::vice::Register::A));
    }
    assert_eq!(heard, [0x21, 0x11, 0x00, 0x21]);
}

#[test]
fn real_keys_play_pause_and_restore() {
    if !support::have(&["Xvfb", "xdotool"]) {
        return;
    }
    let folder = support::folder(&[]);
    let (_server, display) = support::x_server(folder.path());
    let options = Options { display: Some(display.clone()), ..Options::default() };
    let Some(mut session) = Session::boot(&SMALL.game(), &options) else { return };
    let xdotool = |words: &[&str]| {
        assert!(Command::new("xdotool").env("DISPLAY", &display).args(words).status().unwrap().success());
    };
    // A key takes a while to reach the emulated keyboard.
    let await_held = |session: &mut Session, held: u8| {
        let seen = (0..1000).any(|_| {
            session.next_frame();
            session.vice.number("input_held", 1) == u32::from(held)
        });
        assert!(seen, "the controls never read {held:#04x}");
    };
    xdotool(&["mousemove", "400", "300"]);
    for (key, input) in [("d", RIGHT), ("s", DOWN), ("a", LEFT), ("w", UP), ("space", FIRE), ("Escape", QUIT)]
    {
        xdotool(&["keydown", key]);
        await_held(&mut session, input);
        session.await_tick();
        assert_eq!(session.inputs.last(), Some(&input));
        xdotool(&["keyup", key]);
        await_held(&mut session, 0);
    }

    xdotool(&["keydown", "p"]);
    await_held(&mut session, 0x40);
    xdotool(&["keyup", "p"]);
    await_held(&mut session, 0);
    let ticks = session.inputs.len();
    (0..30).for_each(|_| session.next_frame());
    assert_eq!(session.inputs.len(), ticks);
    session.check_shot(|session, frame| session.display.paused(session.world(), session.scroll(), frame));
    xdotool(&["keydown", "p"]);
    await_held(&mut session, 0x40);
    xdotool(&["keyup", "p"]);
    session.check_at_rest();

    xdotool(&["key", "Prior"]);
    session.vice.run_to("nmi_entry");
    session.check_at_rest();
}
