//! What a key of the host means: a control of the game, or a command to the window.

use rockfall::formats::controls::{Input, Key, PAUSE};
use rockfall::rules::blueprint::Controls;
use rockfall_player::{Command, Keymap};
use winit::keyboard::{Key as HostKey, KeyCode, NamedKey};

/// What a key does in the game, if anything. `labels` are what it types, with and without SHIFT.
pub fn control(controls: &Controls, place: KeyCode, labels: [HostKey<&str>; 2]) -> Option<Input> {
    // winit gives keys the names that web pages do.
    let labels = labels.map(|label| match label {
        HostKey::Character(text) => text.into(),
        HostKey::Named(named) => format!("{named:?}"),
        HostKey::Unidentified(_) | HostKey::Dead(_) => String::new(),
    });
    Keymap::new(controls).find(&format!("{place:?}"), &labels)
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
