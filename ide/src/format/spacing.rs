//! Where two tokens need a space between them, and where they take none.

use crate::tokens::{Kind, Token};

const OPERATORS: [&str; 14] = ["->", "=", "==", "!=", "<", "<=", ">", ">=", "+=", "-=", "+", "*", "/", "|"];

/// A wide gap stays where a space may stand, since it may be part of a column.
pub fn mend(line: &mut [Token]) {
    for at in 1..line.len() {
        line[at].gap = match wants_space(&line[..at], line[at]) {
            Some(true) => line[at].gap.max(1),
            Some(false) => 0,
            None => line[at].gap,
        };
    }
}

/// `None` leaves it to the author, where the shape alone does not tell: `move -d` is no subtraction.
fn wants_space(before: &[Token], token: Token) -> Option<bool> {
    let (last, earlier) = before.split_last()?;
    let ends_value = |it: &Token| it.kind == Kind::Number || it.is(&[")", "]", "%"]);
    let subtracts =
        token.is(&["-"]) && ends_value(last) || last.is(&["-"]) && earlier.last().is_some_and(ends_value);
    let is_tight = token.is(&[",", ";", ":", ")", "]", ".."]) || last.is(&["(", "[", ".."]);
    let is_empty_block = last.is(&["{"]) && token.is(&["}"]);
    let is_separated = last.is(&[",", ";", ":", "{", "}"]) || token.is(&["{", "}"]);
    let has_operator = subtracts || last.is(&OPERATORS) || token.is(&OPERATORS);
    let are_words = last.kind != Kind::Sign && token.kind != Kind::Sign;
    if token.kind == Kind::Comment {
        Some(true)
    } else if is_tight || is_empty_block {
        Some(false)
    } else if is_separated || has_operator || are_words {
        Some(true)
    } else {
        None
    }
}
