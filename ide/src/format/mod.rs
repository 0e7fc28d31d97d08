//! Lays out a file: indentation, spaces, and columns of arrows and comments.
//!
//! It changes only the space between tokens, and keeps the author's line breaks, which have meaning.

mod columns;
mod spacing;

use crate::tokens::{self, Kind, Token};
use rockfall_rules::{Diagnostic, Sources, analysis};

const INDENT: usize = 4;

/// A line's tokens. The first one's gap is its indentation.
type Line<'a> = Vec<Token<'a>>;

/// The text of one file, laid out. A file with syntax errors is refused with them; `sources` gains it as `name`.
///
/// ```
/// let text = "element Rock 'o' {\ntick {down is Rock->move down}\n}";
/// let tidy = rockfall_ide::format("game.rules", text, &mut Default::default()).unwrap();
/// assert_eq!(tidy, "element Rock 'o' {\n    tick { down is Rock -> move down }\n}\n");
/// ```
pub fn format(name: &str, text: &str, sources: &mut Sources) -> Result<String, Vec<Diagnostic>> {
    let file = sources.add(name, text.into());
    let errors = analysis::syntax_errors(file, text);
    if !errors.is_empty() {
        return Err(errors);
    }
    let mut lines = without_spare_blanks(tokens::lines(text));
    indent(&mut lines);
    lines.iter_mut().for_each(|line| spacing::mend(line));
    columns::arrange(&mut lines);
    let mut tidy = String::new();
    for line in lines {
        line.iter().for_each(|token| tidy.extend([&" ".repeat(token.gap), token.text]));
        tidy.push('\n');
    }
    Ok(tidy)
}

/// One blank line stands for several, and none begins or ends a block or the file.
fn without_spare_blanks(lines: Vec<Line>) -> Vec<Line> {
    let mut kept: Vec<Line> = Vec::new();
    let mut after_blank = false;
    for line in lines {
        if line.is_empty() {
            after_blank = true;
            continue;
        }
        let opens = kept.last().is_none_or(|last| code(last).last().is_some_and(|it| it.is(&["{"])));
        if std::mem::take(&mut after_blank) && !opens && !line[0].is(&["}"]) {
            kept.push(Vec::new());
        }
        kept.push(line);
    }
    kept
}

/// A line without its comment.
fn code<'l, 'a>(line: &'l [Token<'a>]) -> &'l [Token<'a>] {
    match line.split_last() {
        Some((last, before)) if last.kind == Kind::Comment => before,
        _ => line,
    }
}

fn indent(lines: &mut [Line]) {
    // For each open bracket: the indentation of the line that opened it, and whether it is a brace.
    let mut open: Vec<(usize, bool)> = Vec::new();
    let mut goes_on = false;
    let is_row = |line: &Line| line.first().is_some_and(|first| first.kind == Kind::Pictures);
    for group in lines.chunk_by_mut(|a, b| is_row(a) && is_row(b)) {
        // The rows of a picture move together, since an arrow may stand before one of them.
        let least = group.iter().filter_map(|line| line.first()).map(|first| first.gap).min().unwrap_or(0);
        for line in group {
            let Some(first) = line.first().copied() else { continue };
            let inside = open.last().map_or(0, |(outer, _)| outer + INDENT);
            let in_braces = open.last().is_none_or(|(_, is_brace)| *is_brace);
            line[0].gap = match open.last() {
                Some((outer, _)) if first.is(&["}", ")", "]"]) => *outer,
                _ if first.kind == Kind::Pictures => inside + first.gap - least,
                _ if in_braces && (goes_on || first.is(&["->"])) => inside + INDENT,
                _ => inside,
            };
            for token in code(line) {
                if token.is(&["{"]) {
                    // A block hangs from the start of its rule, not from a line that continues it.
                    open.push((line[0].gap.min(inside), true));
                } else if token.is(&["(", "["]) {
                    open.push((line[0].gap, false));
                } else if token.is(&["}", ")", "]"]) {
                    open.pop();
                }
            }
            if let Some(last) = code(line).last() {
                goes_on = leads_on(last, line);
            }
        }
    }
}

/// Whether a line that ends in this token is continued by the next.
fn leads_on(last: &Token, line: &[Token]) -> bool {
    // A table's entries end in commas too.
    let is_entry = last.is(&[","]) && outermost(line, ":").is_some();
    match last.kind {
        Kind::Sign => !last.is(&["{", "}", ")", "]", "%"]) && !is_entry,
        Kind::Word => ["and", "or", "mod", "except", "then", "else"].contains(&last.text),
        Kind::Number | Kind::Quoted | Kind::Pictures | Kind::Comment => false,
    }
}

/// The index of the first such sign that is outside every bracket that the line opens.
fn outermost(line: &[Token], sign: &str) -> Option<usize> {
    let mut depth = 0usize;
    for (at, token) in line.iter().enumerate() {
        if token.is(&["{", "(", "["]) {
            depth += 1;
        } else if token.is(&["}", ")", "]"]) {
            depth = depth.saturating_sub(1);
        } else if depth == 0 && token.is(&[sign]) {
            return Some(at);
        }
    }
    None
}
