//! All that players can hold down in one tick: two joysticks and the keys of a C64.

use crate::moves::{DOWN, FIRE, LEFT, QUIT, RIGHT, UP};
use std::fmt;
use std::ops::BitOr;

/// Beside the first joystick's bits: the key that pauses a whole game. No rule sees it.
pub const PAUSE: u8 = 64;

/// The keyboard as it is wired: eight columns of eight rows. Then the keys that are another one with SHIFT.
#[rustfmt::skip]
const NAMES: [&str; 70] = [
    "DEL", "RETURN", "CURSOR_RIGHT", "F7", "F1", "F3", "F5", "CURSOR_DOWN",
    "3", "W", "A", "4", "Z", "S", "E", "LEFT_SHIFT",
    "5", "R", "D", "6", "C", "F", "T", "X",
    "7", "Y", "G", "8", "B", "H", "U", "V",
    "9", "I", "J", "0", "M", "K", "O", "N",
    "+", "P", "L", "-", ".", ":", "@", ",",
    "POUND", "*", ";", "HOME", "RIGHT_SHIFT", "=", "UP_ARROW", "/",
    "1", "LEFT_ARROW", "CTRL", "2", "SPACE", "COMMODORE", "Q", "RUN_STOP",
    "CURSOR_LEFT", "F8", "F2", "F4", "F6", "CURSOR_UP",
];
const WIRED: u8 = 64;
/// The wired keys that SHIFT turns into the last of [`NAMES`], in order.
const SHIFTABLE: std::ops::Range<u8> = 2..8;

/// Words for the keys whose names are signs.
const WORDS: [(&str, &str); 10] = [
    ("PLUS", "+"),
    ("MINUS", "-"),
    ("PERIOD", "."),
    ("COLON", ":"),
    ("AT", "@"),
    ("COMMA", ","),
    ("ASTERISK", "*"),
    ("SEMICOLON", ";"),
    ("EQUALS", "="),
    ("SLASH", "/"),
];

const OTHER_NAMES: [(&str, &str); 9] = [
    ("£", "POUND"),
    ("↑", "UP_ARROW"),
    ("←", "LEFT_ARROW"),
    (" ", "SPACE"),
    ("ENTER", "RETURN"),
    ("INST_DEL", "DEL"),
    ("CLR_HOME", "HOME"),
    ("CONTROL", "CTRL"),
    ("STOP", "RUN_STOP"),
];

/// Keys that work a joystick, unless the game names them: each with the joystick, from 0, and its bit.
///
/// A joystick in port 2 pulls the keyboard's first five columns, so the second player's keys lie in the others.
pub const STAND_INS: [(&str, usize, u8); 17] = [
    ("W", 0, UP),
    ("S", 0, DOWN),
    ("A", 0, LEFT),
    ("D", 0, RIGHT),
    ("SPACE", 0, FIRE),
    ("RUN_STOP", 0, QUIT),
    ("P", 0, PAUSE),
    ("CURSOR_UP", 0, UP),
    ("CURSOR_DOWN", 0, DOWN),
    ("CURSOR_LEFT", 0, LEFT),
    ("CURSOR_RIGHT", 0, RIGHT),
    ("L", 1, UP),
    (".", 1, DOWN),
    (",", 1, LEFT),
    ("/", 1, RIGHT),
    (":", 1, FIRE),
    (";", 1, FIRE),
];

/// A key of the C64. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u8);

impl Key {
    pub fn all() -> impl Iterator<Item = Key> {
        (0..NAMES.len() as u8).map(Key)
    }

    /// Case does not matter, and nor does what joins the words of a name: `RUN_STOP`, `run/stop`, `Run Stop`.
    pub fn named(name: &str) -> Option<Key> {
        let plain = |name: &str| match name.chars().count() {
            1 => name.to_uppercase(),
            _ => name.replace([' ', '_', '-', '/'], "").to_uppercase(),
        };
        let name = plain(name);
        let usual = OTHER_NAMES
            .iter()
            .chain(&WORDS)
            .find(|(other, _)| plain(other) == name)
            .map(|(_, usual)| plain(usual));
        Key::all().find(|key| plain(key.name()) == *usual.as_ref().unwrap_or(&name))
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// Its name, or for a sign a word.
    pub fn identifier(self) -> &'static str {
        WORDS.iter().find(|(_, sign)| *sign == self.name()).map_or(self.name(), |(word, _)| word)
    }

    /// Its place in [`Key::all`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The bit of port A that selects it, and the bit of port B that it then pulls low.
    pub fn column_and_row(self) -> (u8, u8) {
        let wired = self.0.checked_sub(WIRED).map_or(self.0, |nth| SHIFTABLE.start + nth);
        (wired / 8, wired % 8)
    }

    /// If two keys share a switch, as F1 and F2 do: whether this is the one with SHIFT.
    pub fn shifted(self) -> Option<bool> {
        (self.0 >= WIRED || SHIFTABLE.contains(&self.0)).then_some(self.0 >= WIRED)
    }

    /// The joystick, from 0, and the bit of it that this key works in a game that does not name it.
    pub fn stands_for(self) -> Option<(usize, u8)> {
        STAND_INS.iter().find(|(name, ..)| *name == self.name()).map(|&(_, stick, bit)| (stick, bit))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What is down in one tick. A byte of [`crate::moves`]' bits converts to it, and `|` joins two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    sticks: [u8; 2],
    keys: [u8; NAMES.len().div_ceil(8)],
}

impl Input {
    /// These bits of the first joystick, which is 0, or of the second.
    pub fn of_stick(stick: usize, bits: u8) -> Input {
        let mut input = Input::default();
        input.sticks[stick] = bits;
        input
    }

    /// The bits of the first joystick, which is 0, or of the second.
    pub fn stick(self, stick: usize) -> u8 {
        self.sticks[stick]
    }

    pub fn has(self, key: Key) -> bool {
        self.keys[key.index() / 8] >> (key.index() % 8) & 1 != 0
    }

    pub fn keys(self) -> impl Iterator<Item = Key> {
        let any = self.keys != Input::default().keys;
        Key::all().take_while(move |_| any).filter(move |key| self.has(*key))
    }

    /// What is down here, but not in `other`.
    pub fn without(self, other: Input) -> Input {
        self.join(other, |mine, theirs| mine & !theirs)
    }

    /// With opposite directions cancelled, since a joystick cannot point both ways.
    pub fn steadied(mut self) -> Input {
        for bits in &mut self.sticks {
            for both in [UP | DOWN, LEFT | RIGHT] {
                if *bits & both == both {
                    *bits &= !both;
                }
            }
        }
        self
    }

    fn join(self, other: Input, join: impl Fn(u8, u8) -> u8) -> Input {
        Input {
            sticks: std::array::from_fn(|at| join(self.sticks[at], other.sticks[at])),
            keys: std::array::from_fn(|at| join(self.keys[at], other.keys[at])),
        }
    }
}

impl From<u8> for Input {
    fn from(bits: u8) -> Input {
        Input::of_stick(0, bits)
    }
}

impl From<Key> for Input {
    fn from(key: Key) -> Input {
        let mut input = Input::default();
        input.keys[key.index() / 8] = 1 << (key.index() % 8);
        input
    }
}

impl BitOr for Input {
    type Output = Input;

    fn bitor(self, other: Input) -> Input {
        self.join(other, |mine, theirs| mine | theirs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_found_by_its_name_as_people_type_it() {
        assert!(Key::all().all(|key| Key::named(&key.name().to_lowercase()) == Some(key)));
        for (typed, name) in
            [("run/stop", "RUN_STOP"), ("Cursor Left", "CURSOR_LEFT"), ("£", "POUND"), (" ", "SPACE")]
        {
            assert_eq!(Key::named(typed).map(Key::name), Some(name));
        }
        assert!(Key::all().all(|key| Key::named(key.identifier()) == Some(key)));
        assert_eq!(["", "--", "F9", "ZZ"].map(Key::named), [None; 4]);
        assert!(STAND_INS.iter().all(|(name, ..)| NAMES.contains(name)));
    }

    #[test]
    fn a_shifted_key_shares_the_switch_of_its_twin() {
        for (plain, shifted) in
            [("F1", "F2"), ("F7", "F8"), ("CURSOR_RIGHT", "CURSOR_LEFT"), ("CURSOR_DOWN", "CURSOR_UP")]
        {
            let [plain, shifted] = [plain, shifted].map(|name| Key::named(name).unwrap());
            assert_eq!(plain.column_and_row(), shifted.column_and_row());
            assert_eq!((plain.shifted(), shifted.shifted()), (Some(false), Some(true)));
        }
    }
}
