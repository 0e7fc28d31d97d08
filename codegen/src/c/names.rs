//! Turns an author's names and text into C that stays harmless: unique identifiers, and comments.

use rockfall_rules::Program;
use std::collections::BTreeMap;

/// cc65 tells identifiers apart by their first 64 characters; this leaves room for a number.
const LONGEST: usize = 52;

/// The identifiers of a game's things, each list indexed by id.
pub struct Names {
    pub codes: Vec<String>,
    /// The constants of the interface, and the C variables.
    pub var_ids: Vec<String>,
    pub vars: Vec<String>,
    pub sounds: Vec<String>,
    pub screens: Vec<String>,
    /// Each identifier given out, with the last number that was tried after it.
    taken: BTreeMap<String, usize>,
}

impl Names {
    pub fn new(program: &Program) -> Names {
        let fixed = [
            "start_rules",
            "before_tick_rules",
            "after_tick_rules",
            "screen_rules",
            "tick_rules",
            "together_rules",
        ];
        let mut taken = fixed.into_iter().map(|name| (name.to_string(), 1)).collect();
        let mut list = |prefix: &str, names: Vec<&String>| -> Vec<String> {
            names.into_iter().map(|name| unique(&mut taken, &format!("{prefix}{name}"))).collect()
        };
        Names {
            codes: list("RF_CELL_", program.codes.iter().map(|code| &code.name).collect()),
            var_ids: list("RF_VAR_", program.vars.iter().map(|var| &var.name).collect()),
            vars: list("var_", program.vars.iter().map(|var| &var.name).collect()),
            sounds: list("RF_SOUND_", program.sounds.iter().map(|sound| &sound.name).collect()),
            screens: list("RF_SCREEN_", program.screens.iter().map(|screen| &screen.name).collect()),
            taken,
        }
    }

    /// A new identifier like the wish, which must start with a letter.
    pub fn fresh(&mut self, wish: &str) -> String {
        unique(&mut self.taken, wish)
    }
}

fn unique(taken: &mut BTreeMap<String, usize>, wish: &str) -> String {
    let words = wish.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join("_");
    stem.truncate(LONGEST);
    let mut name = stem.clone();
    let mut number = taken.get(&stem).copied().unwrap_or(1);
    while taken.contains_key(&name) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    taken.insert(name.clone(), 1);
    taken.insert(stem, number);
    name
}

/// One line of ASCII that can neither end the comment, start another, nor hold a trigraph.
pub fn comment(text: &str) -> String {
    let mut safe = String::from("/* ");
    for c in text.trim().chars() {
        if safe.len() > 200 {
            safe += " ...";
            break;
        }
        if matches!((safe.chars().last(), c), (Some('*'), '/') | (Some('/'), '*') | (Some('?'), '?')) {
            safe.push(' ');
        }
        match c {
            '\t' => safe.push(' '),
            ' '..='~' => safe.push(c),
            _ => safe += &format!("<U+{:04X}>", u32::from(c)),
        }
    }
    safe + " */"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_comment() {
        assert_eq!(comment("a */ b /* c ??/\né\\"), "/* a * / b / * c ? ?/<U+000A><U+00E9>\\ */");
    }

    #[test]
    fn names_that_look_alike_stay_apart() {
        let mut taken = BTreeMap::new();
        let long = "x".repeat(80);
        let wishes = ["A(b)", "A_b", "A_b_2", "A(b)", &long, &long];
        let names = wishes.map(|wish| unique(&mut taken, wish));
        assert_eq!(names[..4], ["A_b", "A_b_2", "A_b_2_2", "A_b_3"]);
        assert!(names[4] != names[5] && names[5].len() < 64);
    }
}
