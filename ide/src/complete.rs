//! The words that fit at a place, judged by the tokens before it, since a line being typed seldom parses.

use crate::Snapshot;
use crate::tokens::{self, Kind, Token};
use rockfall_rules::Span;
use rockfall_rules::analysis::{self, Symbol, SymbolKind};
use rockfall_rules::program::COLOURS;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    pub word: String,
    pub kind: CompletionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CompletionKind {
    Keyword,
    Name(SymbolKind),
}

/// Some words of the language, and the names of some kinds.
#[derive(Default)]
struct Fitting {
    words: Vec<&'static str>,
    kinds: Vec<SymbolKind>,
    /// Only names that this element's declaration mentions.
    of_element: Option<String>,
}

const DIRECTIONS: &str = "here left right up down stick turn_left turn_right cell find skip";
const CONDITIONS: &str = "let first each any all some no not chance every if";
const AFTER_A_VALUE: &str = "is has and or not in as to over mod except running then else";

/// The words that begin a line in the block of each declaration that holds no rules.
const ENTRIES: [(&str, &str); 9] = [
    ("display", "tiles multicolour hires background border shared ink follow rate status pause"),
    ("sheet", "zoom half_width margin gap transparent colour use"),
    ("sound", "triangle saw pulse noise rest attack decay sustain release"),
    ("instrument", "triangle saw pulse noise attack decay sustain release width arpeggio vibrato"),
    ("tune", "tempo beats once lend voice"),
    ("screen", "picture menu row music tick"),
    ("layer", "element"),
    ("level", "size text"),
    ("levels", "size rule"),
];

impl Snapshot {
    /// What can be written at a byte of a file. The editor narrows it by what has been typed of the word.
    pub fn complete(&self, path: &str, offset: usize) -> Vec<Completion> {
        let Some(at) = self.span(path, offset) else { return Vec::new() };
        let before = self.sources.text(at.file).get(..at.start).unwrap_or("");
        let before = before.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
        let fitting = fitting(before);
        let element = fitting.of_element.as_ref().and_then(|name| self.element_head(name));
        let fits = |symbol: &&Symbol| {
            let is_in = |head: Span| symbol.mentions.iter().any(|it| crate::snapshot::covers(head, *it));
            fitting.kinds.contains(&symbol.kind) && element.is_none_or(is_in)
        };
        let names = self.analysis.symbols_in_scope(at).filter(fits);
        let names = names.map(|it| Completion { word: it.name.clone(), kind: CompletionKind::Name(it.kind) });
        let words =
            fitting.words.iter().map(|it| Completion { word: (*it).into(), kind: CompletionKind::Keyword });
        let mut found: Vec<Completion> = names.chain(words).collect();
        found.sort_by(|a, b| a.word.cmp(&b.word));
        found.dedup_by(|a, b| a.word == b.word);
        found
    }

    /// The text of an element's fields.
    fn element_head(&self, name: &str) -> Option<Span> {
        let is_it = |symbol: &&Symbol| symbol.kind == SymbolKind::Element && symbol.name == name;
        let name = self.analysis.symbols.iter().find(is_it)?.declared?;
        let after = self.sources.text(name.file).get(name.end..)?;
        let length = after.find(['\'', '"']).unwrap_or(0);
        Some(Span { start: name.end, end: name.end + length, ..name })
    }
}

fn fit(words: &'static str, kinds: &[SymbolKind]) -> Fitting {
    Fitting { words: words.split_whitespace().collect(), kinds: kinds.into(), of_element: None }
}

fn fitting(before: &str) -> Fitting {
    use SymbolKind::*;
    let lines = tokens::lines(before);
    let line = lines.last().map_or(&[][..], Vec::as_slice);
    let blocks = open_blocks(&lines);
    let values = [Element, Class, Constant, Formula, Table, Variable, State, Field, Local, BuiltIn];
    let Some(last) = line.last().filter(|last| !last.is(&["{"]) && !begins_entry(last, &blocks)) else {
        return at_line_start(&blocks);
    };
    let previous = line.iter().rev().nth(1).map_or("", |token| token.text);
    match (last.kind, last.text) {
        (Kind::Comment | Kind::Pictures, _) => Fitting::default(),
        (Kind::Quoted, text) if text.starts_with('"') && text.ends_with('{') => {
            fit("name text colour tile", &[Variable])
        }
        (Kind::Quoted, text)
            if text.len() > 1
                && text.ends_with('"')
                && ["status", "pause", "row"].contains(&line[0].text) =>
        {
            colours()
        }
        (Kind::Quoted, _) => Fitting::default(),
        (
            _,
            "element" | "class" | "const" | "table" | "pass" | "rules" | "var" | "keep" | "scores" | "let",
        ) => Fitting::default(),
        (_, "sound" | "screen" | "layer" | "instrument" | "pattern" | "tune" | "define")
            if blocks.is_empty() =>
        {
            Fitting::default()
        }
        (_, "before" | "after") => fit("tick", &[]),
        (_, "sound") => fit("", &[Sound, Local]),
        (_, "music") => fit("off", &[Tune, Constant, Local]),
        (_, "voice") if blocks == ["tune"] => fit("", &[Instrument]),
        (_, "show") => fit("", &[Screen]),
        (_, "run" | "running") => fit("", &[Pass]),
        (_, "has") => fit("", &[Table]),
        (_, ".") => fit("x y", &[Table, Field, Layer]),
        (_, "is") => fit("not Any me", &[Element, Class, Local]),
        (_, "not") if previous == "is" => fit("Any me", &[Element, Class, Local]),
        (_, "become" | "as") => fit("me content", &[Element, Local]),
        (
            _,
            "edge" | "empty" | "tile" | "glide" | "sprite" | "like" | "follow" | "joins" | "over" | "except",
        ) => fit("", &[Element, Class]),
        (_, "going") => fit("left right up down", &[]),
        (_, "for") if blocks.is_empty() => fit("Any", &[Element, Class]),
        (_, "move" | "swap" | "walk" | "rotate" | "at" | "skip") => {
            fit(DIRECTIONS, &[Local, Constant, Formula, Field])
        }
        (_, "background" | "border" | "shared" | "ink" | "colour") => colours(),
        (_, "(") if previous.starts_with(char::is_uppercase) => {
            Fitting { of_element: Some(previous.into()), ..fit("", &[State, Field, Element, BuiltIn]) }
        }
        (_, "->" | ";") => actions(),
        (_, ",") => fit(CONDITIONS, &values),
        (Kind::Word, word)
            if [CONDITIONS, AFTER_A_VALUE].iter().any(|list| list.split(' ').any(|it| it == word)) =>
        {
            fit("", &values)
        }
        (Kind::Word | Kind::Number, _) | (_, ")" | "]") => fit(AFTER_A_VALUE, &[]),
        (Kind::Sign, _) => fit("", &values),
    }
}

fn colours() -> Fitting {
    Fitting { words: COLOURS.into(), ..Fitting::default() }
}

fn actions() -> Fitting {
    use SymbolKind::*;
    let mut fitting = fit("here left right up down music", &[Variable, Template, Local]);
    fitting.words.extend(analysis::ACTIONS);
    fitting
}

/// Whether a semicolon ends an entry of a block, rather than one action of a rule.
fn begins_entry(last: &Token, blocks: &[&str]) -> bool {
    last.is(&[";"]) && matches!(blocks, [only] if ENTRIES.iter().any(|(kind, _)| kind == only))
}

fn at_line_start(blocks: &[&str]) -> Fitting {
    use SymbolKind::*;
    let entries = |kind: &str| ENTRIES.iter().find(|entry| entry.0 == kind).map(|entry| entry.1);
    match blocks {
        [] => Fitting { words: analysis::DECLARATIONS.into(), ..Fitting::default() },
        ["element" | "for"] | ["layer", "element"] => fit("tick", &[Pass]),
        ["test"] => fit("level ticks moves legend expect seed seeds", &[Variable]),
        ["table"] => fit("", &[Element, Class]),
        ["pattern"] => fit("", &[Instrument, Pattern]),
        ["tune", "voice"] => fit("loop", &[Instrument, Pattern]),
        ["screen", "menu"] | ["display", "status"] => fit("row", &[]),
        ["tile" | "sprite" | "font"] => Fitting::default(),
        [kind @ ("level" | "levels")] => fit(entries(kind).unwrap_or(""), &[Variable]),
        [kind] if entries(kind).is_some() => fit(entries(kind).unwrap_or(""), &[]),
        _ => {
            let mut fitting = fit(CONDITIONS, &[Variable, Template, Formula, State, Field, Local, BuiltIn]);
            fitting.words.extend(analysis::ACTIONS.iter().chain(&["else", "music"]));
            fitting
        }
    }
}

/// The first word of the entry that opened each block that is still open, outermost first.
fn open_blocks<'a>(lines: &[Vec<Token<'a>>]) -> Vec<&'a str> {
    let mut blocks = Vec::new();
    for line in lines {
        let mut first = None;
        for token in line {
            if token.is(&["{"]) {
                blocks.push(first.take().unwrap_or(""));
            } else if token.is(&["}"]) {
                blocks.pop();
            } else {
                first = first.or(Some(token.text));
            }
        }
    }
    blocks
}
