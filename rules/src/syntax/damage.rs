//! What a game may have declared in text that could not be read. The checker keeps quiet about those things.

use super::words::DECLARATIONS;
use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub struct Damage {
    /// Every word of the lost text, since any of them may be a name that it declared.
    words: BTreeSet<String>,
    subjects: BTreeSet<Subject>,
}

/// What other declarations depend on without naming it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// A file is missing, so that any name may have been declared.
    Names,
    /// The elements and their letters.
    Cells,
    /// The size of tiles, and the tiles that others copy.
    Art,
    Levels,
}

impl Damage {
    pub fn may_declare(&self, name: &str) -> bool {
        self.touches(Subject::Names) || self.words.contains(name)
    }

    pub fn touches(&self, subject: Subject) -> bool {
        self.subjects.contains(&subject)
    }

    pub fn lose_file(&mut self) {
        self.subjects.extend([Subject::Names, Subject::Cells]);
    }

    pub fn add(&mut self, other: Damage) {
        self.words.extend(other.words);
        self.subjects.extend(other.subjects);
    }

    pub(super) fn lose_names(&mut self, text: &str) {
        self.words.extend(words(text).map(String::from));
    }

    /// Notes that a line is missing from the declaration that the text begins with.
    pub(super) fn lose_part_of(&mut self, text: &str) {
        match words(text).next().unwrap_or("") {
            "include" => self.lose_file(),
            "display" | "tile" | "sheet" | "glide" | "sprite" => self.subjects.extend([Subject::Art]),
            "level" | "levels" => self.subjects.extend([Subject::Levels]),
            "element" | "layer" | "legend" => self.subjects.extend([Subject::Cells]),
            known if DECLARATIONS.contains(&known) => {}
            slip if crate::diagnostic::nearest(slip, ["include"]).is_some() => self.lose_file(),
            _ => self.subjects.extend([Subject::Cells]),
        }
    }

    /// Notes a text that held a declaration, and perhaps more that were indented.
    pub(super) fn lose_declarations(&mut self, text: &str) {
        self.lose_names(text);
        self.lose_part_of(text);
        for line in text.lines().map(str::trim_start) {
            if super::recover::begins_declaration(line) {
                self.lose_part_of(line);
            }
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
