//! What a key of the host means: a control of the game, or a command to the window.

use rockfall::formats::controls::{Input, Key, PAUSE};
use rockfall::rules::blueprint::Controls;
use rockfall_player::Command;
use winit::keyboard::{Key as HostKey, KeyCode, NamedKey};

/// What a key does in the game, if anything. `labels` are what it types, with and without SHIFT.
///
/// A key that the game names goes by its label. The joysticks' keys go by their place, whatever the layout.
pub fn control(controls: &Controls, place: KeyCode, labels: [HostKey<&str>; 2]) -> Option<Input> {
    let mut labelled = labels.iter().filter_map(|label| Key::named(label_name(label, place)?));
    match labelled.find(|key| controls.names(*key)) {
        Some(named) => Some(named.into()),
        None => meaning(controls, Key::named(place_name(place)?)?),
    }
}

fn label_name<'a>(label: &HostKey<&'a str>, place: KeyCode) -> Option<&'a str> {
    Some(match label {
        HostKey::Character("`") => "LEFT_ARROW",
        HostKey::Character("^") => "UP_ARROW",
        HostKey::Character("\\") => "POUND",
        HostKey::Character(text) => text,
        HostKey::Named(named) => match named {
            NamedKey::Enter => "RETURN",
            NamedKey::Backspace | NamedKey::Delete => "DEL",
            NamedKey::Home => "HOME",
            NamedKey::Control => "CTRL",
            NamedKey::Alt => "COMMODORE",
            NamedKey::Shift if place == KeyCode::ShiftRight => "RIGHT_SHIFT",
            NamedKey::Shift => "LEFT_SHIFT",
            NamedKey::F1 => "F1",
            NamedKey::F2 => "F2",
            NamedKey::F3 => "F3",
            NamedKey::F4 => "F4",
            NamedKey::F5 => "F5",
            NamedKey::F6 => "F6",
            NamedKey::F7 => "F7",
            NamedKey::F8 => "F8",
            _ => return None,
        },
        HostKey::Unidentified(_) | HostKey::Dead(_) => return None,
    })
}

fn place_name(place: KeyCode) -> Option<&'static str> {
    Some(match place {
        KeyCode::KeyW => "W",
        KeyCode::KeyA => "A",
        KeyCode::KeyS => "S",
        KeyCode::KeyD => "D",
        KeyCode::ArrowUp => "CURSOR_UP",
        KeyCode::ArrowDown => "CURSOR_DOWN",
        KeyCode::ArrowLeft => "CURSOR_LEFT",
        KeyCode::ArrowRight => "CURSOR_RIGHT",
        KeyCode::Space => "SPACE",
        KeyCode::Escape => "RUN_STOP",
        KeyCode::KeyL => "L",
        KeyCode::Comma => ",",
        KeyCode::Period => ".",
        KeyCode::Slash => "/",
        KeyCode::Semicolon => ";",
        _ => return None,
    })
}

pub fn command(label: HostKey<&str>, shift: bool) -> Option<Command> {
    Some(match label {
        HostKey::Character("p" | "P") => Command::Pause,
        HostKey::Character("r" | "R") => Command::Restart,
        HostKey::Character(".") => Command::Step,
        HostKey::Character(",") | HostKey::Named(NamedKey::Backspace) => Command::Back,
        HostKey::Character("-") => Command::Slower,
        HostKey::Character("+" | "=") => Command::Faster,
        HostKey::Named(NamedKey::PageUp) => Command::Level(-1),
        HostKey::Named(NamedKey::PageDown) => Command::Level(1),
        HostKey::Named(NamedKey::Tab) => Command::Brush(if shift { -1 } else { 1 }),
        _ => return None,
    })
}

/// The window's keys, in a few words each.
pub fn help(controls: &Controls) -> Vec<String> {
    let mut help = Vec::from(["arrows move", "space fire", "Esc give up"].map(String::from));
    help.extend(controls.has_second_stick().then(|| "L , . / ; player 2".into()));
    let keys =
        [("P", "pause"), (",", "back"), (".", "step"), ("-", "slower"), ("+", "faster"), ("R", "restart")];
    help.extend(keys.map(|(name, what)| format!("{} {what}", with_ctrl(controls, name))));
    help.extend(["PgUp PgDn level", "click paint", "right click pick", "wheel brush"].map(String::from));
    help
}

/// How to press a key for the window. If the game uses it, that takes Ctrl.
pub fn with_ctrl(controls: &Controls, name: &str) -> String {
    match Key::named(name).and_then(|key| meaning(controls, key)) {
        Some(_) => format!("Ctrl+{name}"),
        None => name.into(),
    }
}

/// The window has a pause of its own, so the game's is left out.
fn meaning(controls: &Controls, key: Key) -> Option<Input> {
    Some(controls.meaning(key).without(PAUSE.into())).filter(|meaning| *meaning != Input::default())
}
