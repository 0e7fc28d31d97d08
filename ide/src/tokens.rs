//! Cuts a text into lines of tokens, however faulty it is. The parser gives meaning; this gives only shape.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// In single or double quotes.
    Quoted,
    /// A line's rows of pictures, with the arrows and spaces among them.
    Pictures,
    Sign,
    Comment,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The columns of space before it. For the first of a line, its indentation.
    pub gap: usize,
}

impl Token<'_> {
    pub fn is(&self, signs: &[&str]) -> bool {
        self.kind == Kind::Sign && signs.contains(&self.text)
    }
}

const PAIRS: [&str; 8] = ["->", "..", "==", "!=", "<=", ">=", "+=", "-="];

/// The tokens of each line. A text that ends in a line break has an empty last line.
pub fn lines(text: &str) -> Vec<Vec<Token<'_>>> {
    // Inside round or square brackets a line goes on, so a bar there begins no picture.
    let mut brackets = 0usize;
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        let mut line: Vec<Token> = Vec::new();
        loop {
            let start = rest.trim_start_matches([' ', '\t']);
            let gap = rest[..rest.len() - start.len()].chars().map(|it| if it == '\t' { 4 } else { 1 }).sum();
            let begins_entry = brackets == 0 && line.last().is_none_or(|last| last.is(&["{", ";"]));
            let Some((kind, length)) = next(start, begins_entry) else { break };
            let token = Token { kind, text: start[..length].trim_end_matches([' ', '\t']), gap };
            if token.is(&["(", "["]) {
                brackets += 1;
            } else if token.is(&[")", "]"]) {
                brackets = brackets.saturating_sub(1);
            } else if token.is(&["{", "}"]) {
                brackets = 0;
            }
            line.push(token);
            rest = &start[length..];
        }
        lines.push(line);
    }
    lines
}

/// The kind and length of the token that a line's rest begins with.
fn next(rest: &str, begins_entry: bool) -> Option<(Kind, usize)> {
    let first = rest.chars().next()?;
    if let Some(length) = pictures(rest).filter(|_| begins_entry) {
        return Some((Kind::Pictures, length));
    }
    let word = rest.find(|it: char| !it.is_ascii_alphanumeric() && it != '_').unwrap_or(rest.len());
    Some(match first {
        '#' => (Kind::Comment, rest.len()),
        '"' => (Kind::Quoted, rest[1..].find('"').map_or(rest.len(), |at| at + 2)),
        '\'' => (Kind::Quoted, rest.chars().take(3).map(char::len_utf8).sum()),
        '0'..='9' => (Kind::Number, word),
        _ if word > 0 => (Kind::Word, word),
        _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (Kind::Sign, 2),
        _ => (Kind::Sign, first.len_utf8()),
    })
}

/// The length of `[ arrow ] "|" letters "|"`, as often as it repeats.
fn pictures(line: &str) -> Option<usize> {
    let mut end = None;
    loop {
        let rest = &line[end.unwrap_or(0)..];
        let Some((before, after)) = rest.split_once('|') else { return end };
        let between = before.trim_matches([' ', '\t']);
        let is_arrow =
            between.starts_with('-') && between.find("->") == Some(between.len().saturating_sub(2));
        match after.find('|').filter(|_| between.is_empty() || is_arrow) {
            Some(width) => end = Some(line.len() - after.len() + width + 1),
            None => return end,
        }
    }
}
