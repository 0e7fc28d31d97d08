//! Lines of assembly, each with whom it counts for.

use crate::Owner;
use crate::sim::graph::NodeId;
use std::collections::BTreeMap;
use std::fmt::Display;

pub struct Output {
    pub lines: Vec<(String, Owner)>,
    pub owner: Owner,
    labels: usize,
    /// The nodes that something jumps to, numbered in order of first use.
    nodes: BTreeMap<NodeId, usize>,
}

impl Default for Output {
    fn default() -> Output {
        Output { lines: Vec::new(), owner: Owner::Scan, labels: 0, nodes: BTreeMap::new() }
    }
}

impl Output {
    fn push(&mut self, line: String) {
        self.lines.push((line, self.owner));
    }

    pub fn code(&mut self, text: &str) {
        for part in text.split(" | ") {
            self.push(if part.ends_with(':') { part.into() } else { format!("        {part}") });
        }
    }

    /// An instruction with a comment.
    pub fn noted(&mut self, instruction: &str, note: &str) {
        self.push(format!("        {instruction:<24}; {}", plain(note)));
    }

    /// A comment that begins something new.
    pub fn comment(&mut self, text: &str) {
        self.push(String::new());
        self.push(format!("; {}", plain(text)));
    }

    pub fn remark(&mut self, text: &str) {
        self.push(format!("        ; {}", plain(text)));
    }

    pub fn constant(&mut self, name: &str, value: impl Display) {
        self.push(format!("{name} = {value}"));
    }

    pub fn segment(&mut self, name: &str) {
        self.push(format!("        .segment \"{name}\""));
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        for row in bytes.chunks(16) {
            self.push(format!(
                "        .byte {}",
                row.iter().map(u8::to_string).collect::<Vec<_>>().join(", ")
            ));
        }
    }

    pub fn node_label(&mut self, id: NodeId) -> String {
        let next = self.nodes.len();
        format!("rules_{}", self.nodes.entry(id).or_insert(next))
    }

    /// Begins a node. Every jump to it has been written by now, unless it is an `entry`.
    pub fn node(&mut self, id: NodeId, entry: bool) {
        if entry || self.nodes.contains_key(&id) {
            let label = self.node_label(id);
            self.push(format!("{label}:"));
        }
    }

    /// If the last line is a call, makes it return for its caller too.
    pub fn turn_call_into_jump(&mut self) -> bool {
        let call = self.lines.last_mut().filter(|(line, _)| line.starts_with("        jsr "));
        call.map(|(line, _)| *line = line.replacen("jsr", "jmp", 1)).is_some()
    }

    /// A label for a short jump inside one operation.
    pub fn new_label(&mut self) -> String {
        self.labels += 1;
        format!("over_{}", self.labels)
    }
}

/// An author's text, as it can stand in a comment.
fn plain(text: &str) -> String {
    text.chars().take(160).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
