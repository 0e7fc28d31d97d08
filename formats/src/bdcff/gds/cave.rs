//! One cave on its way from bytes to text.

use super::Machine;
use crate::bdcff::{Element, colours, standard_letter};
use std::collections::BTreeMap;
use std::fmt::{Display, Write};

/// Every cave is this size.
pub const WIDTH: usize = 40;
pub const HEIGHT: usize = 22;

/// A cave's bytes, and those of the caves behind it.
pub struct Data<'a> {
    bytes: &'a [u8],
    used: usize,
}

impl<'a> Data<'a> {
    pub fn new(bytes: &'a [u8]) -> Data<'a> {
        Data { bytes, used: 0 }
    }

    pub fn used(&self) -> usize {
        self.used
    }

    pub fn slice(&mut self, count: usize) -> Result<&'a [u8], String> {
        let taken = self.bytes.get(self.used..self.used + count).ok_or("is cut short")?;
        self.used += count;
        Ok(taken)
    }

    pub fn take<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], String> {
        let taken = self.slice(COUNT)?;
        Ok(std::array::from_fn(|at| taken[at]))
    }

    pub fn byte(&mut self) -> Result<u8, String> {
        Ok(self.slice(1)?[0])
    }
}

#[derive(Default)]
pub struct Cave {
    pub name: String,
    pub selectable: bool,
    pub intermission: bool,
    /// An intermission shows only its top left corner, unless this is set.
    pub shows_all: bool,
    /// Element names in scan order, or none for a cave that is filled at random.
    pub map: Vec<&'static str>,
    attributes: String,
    objects: String,
}

impl Cave {
    pub fn set(&mut self, attribute: &str, value: impl Display) {
        let _ = writeln!(self.attributes, "{attribute}={value}");
    }

    pub fn set_all<T: Display>(&mut self, attribute: &str, values: impl IntoIterator<Item = T>) {
        self.set(attribute, values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" "));
    }

    pub fn effect(&mut self, effect: &str, element: &str) {
        self.set_all("Effect", [effect, element]);
    }

    /// Both times in seconds. For the amoeba, 0 stands for 999.
    pub fn times(&mut self, amoeba: u32, magic_wall: u32) {
        self.set("AmoebaTime", unless_zero(amoeba, 999));
        self.set("MagicWallTime", magic_wall);
    }

    /// BDCFF gives the limit as a share of the cave.
    pub fn amoeba_limit(&mut self, cells: u32) {
        self.set("AmoebaThreshold", format!("{:.5}", f64::from(cells) / (WIDTH * HEIGHT) as f64));
    }

    /// Border, background, and colours 1 to 3.
    pub fn colours(&mut self, machine: Machine, bytes: [u8; 5]) {
        let name = |(colour, position): (u8, usize)| match machine {
            Machine::Atari => format!("Atari{colour:02x}"),
            // The last is in colour RAM, where the fourth bit means multicolour.
            Machine::C64 => colours::name(colour & if position == 4 { 7 } else { 15 }).into(),
        };
        self.set_all("Colors", bytes.into_iter().zip(0..).map(name));
    }

    pub fn draw(&mut self, object: &str, numbers: &[i32], elements: &[&str]) {
        let numbers: String = numbers.iter().map(|number| format!("{number} ")).collect();
        let _ = writeln!(self.objects, "{object}={numbers}{}", elements.join(" "));
    }

    pub fn section(&self, letters: &mut Letters) -> String {
        let mut text = format!("[cave]\nName={}\n", self.name);
        let corner = if self.intermission && !self.shows_all { " 0 0 19 11" } else { "" };
        let _ = writeln!(text, "Size={WIDTH} {HEIGHT}{corner}");
        let _ = writeln!(text, "Selectable={}\nIntermission={}", self.selectable, self.intermission);
        text += &self.attributes;
        if !self.map.is_empty() {
            text += "[map]\n";
            for row in self.map.chunks(WIDTH) {
                text.extend(row.iter().map(|element| letters.of(element)).chain(['\n']));
            }
            text += "[/map]\n";
        }
        if !self.objects.is_empty() {
            let _ = writeln!(text, "[objects]\n{}[/objects]", self.objects);
        }
        text + "[/cave]\n"
    }
}

/// The old games count down before they test, so to them 0 is a large number.
pub fn unless_zero(number: impl Into<u32>, otherwise: u32) -> u32 {
    Some(number.into()).filter(|number| *number > 0).unwrap_or(otherwise)
}

/// The letters of a file's maps: BDCFF's own, and others as they are needed.
#[derive(Default)]
pub struct Letters(BTreeMap<&'static str, char>);

impl Letters {
    fn of(&mut self, element: &'static str) -> char {
        if let Some(letter) = self.0.get(element) {
            return *letter;
        }
        let named = Some(Element::named(element));
        let standard = (' '..='z').find(|letter| standard_letter(*letter) == named);
        let is_free =
            |letter: &char| standard_letter(*letter).is_none() && !self.0.values().any(|it| it == letter);
        let free = || ('0'..).filter(|letter| letter.is_alphanumeric()).find(is_free);
        let letter = standard.or_else(free).unwrap_or('?');
        self.0.insert(element, letter);
        letter
    }

    pub fn section(&self) -> String {
        let own = self.0.iter().filter(|(_, letter)| standard_letter(**letter).is_none());
        let lines: String = own.map(|(element, letter)| format!("{letter}={element}\n")).collect();
        if lines.is_empty() { lines } else { format!("[mapcodes]\n{lines}[/mapcodes]\n") }
    }
}
