//! Collects C definitions, and keeps only those that are used: compilers warn of the others.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct File {
    /// Names and texts. A definition stands after all that it uses.
    definitions: Vec<(String, String)>,
    /// The name that was given to each content, so that equal functions and tables stand once.
    shared: BTreeMap<String, String>,
}

impl File {
    pub fn define(&mut self, name: &str, text: String) {
        self.definitions.push((name.into(), text));
    }

    pub fn define_first(&mut self, name: &str, text: String) {
        self.definitions.insert(0, (name.into(), text));
    }

    /// Defines `{head}{name}{tail}`, unless that stands already under another name. Gives the name.
    pub fn share(&mut self, head: &str, tail: &str, name: impl FnOnce() -> String) -> String {
        let content = format!("{head}{tail}");
        if let Some(name) = self.shared.get(&content) {
            return name.clone();
        }
        let name = name();
        self.define(&name, format!("\n{head}{name}{tail}"));
        self.shared.insert(content, name.clone());
        name
    }

    /// The definitions that this code uses, directly or not.
    pub fn needed_by(&self, code: &str) -> String {
        let mut used: BTreeSet<&str> = identifiers(code).collect();
        let mut kept = Vec::new();
        for (name, text) in self.definitions.iter().rev() {
            if used.contains(name.as_str()) {
                used.extend(identifiers(text));
                kept.push(text.as_str());
            }
        }
        kept.into_iter().rev().collect()
    }
}

/// The words of some C, outside its comments.
fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    let outside = code.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, after)| after));
    outside.flat_map(|part| part.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
}

/// Items between braces, on lines of modest length.
pub fn braces(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut lines = vec![String::new()];
    for item in items.into_iter().map(|item| item.to_string()) {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = item,
            Some(line) if line.len() + item.len() < 100 => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    match &lines[..] {
        [line] if line.len() < 60 => format!("{{ {line} }}"),
        _ => format!("{{\n    {}\n}}", lines.join(",\n    ")),
    }
}

/// The smallest C type that holds every number up to this.
pub fn type_for(max: u32) -> &'static str {
    match max {
        0..=0xFF => "unsigned char",
        0x100..=0xFFFF => "unsigned",
        _ => "unsigned long",
    }
}

pub fn literal(value: u32) -> String {
    format!("{value}{}", if value > 0xFFFF { "ul" } else { "u" })
}
