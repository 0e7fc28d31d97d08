//! What can go wrong in assembling.

use super::{Segment, Source};
use std::collections::BTreeMap;
use std::fmt;

/// The first fault found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub message: String,
    /// The source's name, the line's number from 1, and its text.
    pub line: Option<(String, usize, String)>,
    /// Present when the sources are sound but too large.
    pub overflow: Option<Box<Overflow>>,
}

/// Why a program does not fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overflow {
    /// The segments that share the memory that ran out.
    pub segments: Vec<Segment>,
    pub needed: usize,
    pub available: usize,
    /// What each source puts in each of those segments.
    pub usage: Vec<Usage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Usage {
    pub segment: Segment,
    pub source: String,
    pub bytes: usize,
}

/// A line of a source, both counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct At {
    pub source: u32,
    pub line: u32,
}

impl Error {
    pub(super) fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), line: None, overflow: None }
    }

    pub(super) fn at(sources: &[Source], at: At, message: impl Into<String>) -> Error {
        let line = sources.get(at.source as usize).map(|source| {
            let text = source.text.lines().nth(at.line as usize).unwrap_or("");
            (source.name.clone(), at.line as usize + 1, text.trim().chars().take(120).collect())
        });
        Error { line, ..Error::new(message) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.line, &self.overflow) {
            (Some((source, line, text)), _) => write!(f, "{source}:{line}: {}\n    {text}", self.message),
            (None, Some(overflow)) => {
                let table = overflow.table(|usage| format!("{} ({})", usage.source, usage.segment.name()));
                write!(f, "{}\n{table}", self.message)
            }
            (None, None) => f.write_str(&self.message),
        }
    }
}

impl Overflow {
    /// What takes the room, largest first. Usages with the same label share a row.
    pub fn table<L: Ord + fmt::Display>(&self, label: impl Fn(&Usage) -> L) -> String {
        let mut sizes = BTreeMap::new();
        self.usage.iter().for_each(|usage| *sizes.entry(label(usage)).or_insert(0) += usage.bytes);
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
        let rows: String = sizes.iter().map(|(label, bytes)| format!("{bytes:>7}  {label}\n")).collect();
        format!("{rows}{:>7}  in all, of {}", self.needed, self.available)
    }
}

impl std::error::Error for Error {}
