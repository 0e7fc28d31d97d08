//! What the host's keys do in a game. Keys and their places have the names that web pages know them by.

use rockfall_formats::controls::{Input, Key, PAUSE};
use rockfall_rules::blueprint::Controls;

/// The C64's keys that a host's keyboard labels otherwise.
const LABELS: [(&str, &str); 10] = [
    ("`", "LEFT_ARROW"),
    ("^", "UP_ARROW"),
    ("\\", "POUND"),
    ("£", "POUND"),
    ("ENTER", "RETURN"),
    ("BACKSPACE", "DEL"),
    ("DELETE", "DEL"),
    ("HOME", "HOME"),
    ("CONTROL", "CTRL"),
    ("ALT", "COMMODORE"),
];

const PLACES: [(&str, &str); 17] = [
    ("KeyW", "W"),
    ("KeyA", "A"),
    ("KeyS", "S"),
    ("KeyD", "D"),
    ("ArrowUp", "CURSOR_UP"),
    ("ArrowDown", "CURSOR_DOWN"),
    ("ArrowLeft", "CURSOR_LEFT"),
    ("ArrowRight", "CURSOR_RIGHT"),
    ("Space", "SPACE"),
    ("Escape", "RUN_STOP"),
    ("KeyL", "L"),
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
    ("Semicolon", ";"),
    ("ShiftLeft", "LEFT_SHIFT"),
    ("ShiftRight", "RIGHT_SHIFT"),
];

/// A key that the game names goes by its label. The joysticks' keys go by their place, whatever the layout.
///
/// A host has a pause of its own, so the game's is left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Keymap {
    /// By what a key types or is called, in capitals.
    pub labels: Vec<(&'static str, Input)>,
    pub places: Vec<(&'static str, Input)>,
}

impl Keymap {
    pub fn new(controls: &Controls) -> Keymap {
        let alike = Key::all().map(Key::name).filter(|name| name.len() <= 2).map(|name| (name, name));
        let labels = alike.chain(LABELS).filter_map(|(label, name)| {
            let key = Key::named(name).filter(|key| controls.names(*key))?;
            Some((label, key.into()))
        });
        let places = PLACES.into_iter().filter_map(|(place, name)| {
            let meaning = controls.meaning(Key::named(name)?).without(PAUSE.into());
            (meaning != Input::default()).then_some((place, meaning))
        });
        Keymap { labels: labels.collect(), places: places.collect() }
    }

    /// What a key does, if anything. It may have several labels, with and without SHIFT.
    pub fn find(&self, place: &str, labels: &[String]) -> Option<Input> {
        let in_table = |table: &[(&str, Input)], name: &str| {
            table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, input)| *input)
        };
        let labelled = labels.iter().find_map(|label| in_table(&self.labels, label));
        labelled.or_else(|| in_table(&self.places, place))
    }
}
