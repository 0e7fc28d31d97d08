//! Where to go on after a syntax error. The text cannot be trusted there, so its layout counts too.

use super::words::DECLARATIONS;

/// Whether a line starts with a word that begins a declaration.
pub fn begins_declaration(line: &str) -> bool {
    let word = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or("");
    DECLARATIONS.contains(&word)
}

/// The offset of the first line, from `from` on, that starts with no indent as a declaration does.
/// The first line of all is the faulty one, and does not count.
pub fn next_declaration(text: &str, from: usize) -> usize {
    let mut starts = text.match_indices('\n').map(|(at, _)| at + 1);
    starts.find(|&at| at >= from && begins_declaration(&text[at..])).unwrap_or(text.len())
}

/// The length of the faulty item that `text` begins with, whose fault is at the offset `fault`. It takes in the
/// lines that continue it and the blocks that it opens. There is none if its end cannot be told.
pub fn faulty_line(text: &str, indent: usize, fault: usize) -> Option<usize> {
    let (mut start, mut depth) = (0, 0usize);
    let mut passed_inner_lines = false;
    loop {
        let line = text[start..].split('\n').next().unwrap_or("");
        if begins_declaration(line) && (start > 0 || indent == 0) {
            return None;
        }
        let mut last = ' ';
        for (at, mark) in marks(line) {
            match mark {
                '{' => depth += 1,
                '}' if depth == 0 => return Some(start + at),
                '}' => depth -= 1,
                _ => {}
            }
            last = mark;
        }
        let end = start + line.len();
        let next = text.get(end + 1..)?.split('\n').next().unwrap_or("");
        let (next_indent, next) = (next.len() - next.trim_start().len(), next.trim_start());
        if depth == 0 && end >= fault {
            let is_inner = next_indent > indent && !next.is_empty();
            let goes_on = ",;>".contains(last) || next.starts_with("->") || next.starts_with('|');
            if passed_inner_lines && next_indent == indent && next.starts_with('}') {
                // It closes a block whose `{` was forgotten.
                return Some(end + 1 + next_indent + 1);
            }
            if !is_inner && !goes_on {
                return Some(end);
            }
            passed_inner_lines |= is_inner;
        }
        start = end + 1;
    }
}

/// The characters of a line that are not blank, quoted, in a picture or in a comment.
fn marks(line: &str) -> Vec<(usize, char)> {
    let is_picture = line.trim_start().starts_with('|');
    let (mut found, mut quote) = (Vec::new(), None);
    for (at, mark) in line.char_indices() {
        match quote {
            Some(open) if mark == open => quote = None,
            Some(_) => {}
            None if mark == '#' => break,
            None if mark == '"' || mark == '\'' || (mark == '|' && is_picture) => quote = Some(mark),
            None if mark.is_whitespace() => {}
            None => found.push((at, mark)),
        }
    }
    found
}
