//! Hints for what people write by habit, or their editors by default, where the grammar wants something else.

use super::words::{LINE_END, is_reserved};
use crate::diagnostic::NO_BREAK_SPACE;

/// What to tell an author whose text goes on with `rest`, which may begin with a `word`, in place of `wanted`.
pub fn hint(rest: &str, word: Option<&str>, wanted: &str) -> String {
    let starts = |texts: &[&str]| texts.iter().any(|text| rest.starts_with(text));
    let hint = match rest.chars().next().unwrap_or(' ') {
        '\u{2018}' | '\u{2019}' => "this is a curly quote; type a straight one: '",
        '\u{201c}' | '\u{201d}' | '\u{201e}' => "this is a curly quote; type a straight one: \"",
        '\u{a0}' | '\u{202f}' => NO_BREAK_SPACE,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => "this is an invisible character; delete it",
        '\u{1b}' => "this begins a terminal's colour code; copy the text without those",
        '\u{2013}' | '\u{2014}' | '\u{2212}' | '\u{2192}' => "type a plain `-`, or `->`",
        first if first.is_alphabetic() && !first.is_ascii() => "names use only A to Z, digits and `_`",
        _ if starts(&["//", "/*"]) => "a comment begins with `#`",
        _ if starts(&["&&", "||"]) => "conditions are joined by `,`, `and` or `or`",
        _ if starts(&["- >", "=>"]) => "the arrow is `->`, with no space in it",
        '-' | '{' if wanted == "`then`" => "a rule needs no `if`: write `condition -> action`",
        '\n' if wanted.starts_with("a letter") && rest.trim_start().starts_with(['"', '\'']) => {
            "an element's letters stand on the line of its name; move them up"
        }
        '\n' if wanted.starts_with("`{`") && rest.trim_start().starts_with('{') => {
            "a `{` stands at the end of the line that it belongs to; move it up"
        }
        '"' | '\'' if wanted == "a declaration" => "this belongs at the end of the line above",
        '{' if wanted == "a declaration" => {
            "a `{` stands at the end of the line that it belongs to; move it up"
        }
        '[' if wanted == "a declaration" => "a file of BDCFF caves is no game: give it with `--levels`",
        ';' if wanted.starts_with("`->`") => "separate conditions with `,`; only actions take `;`",
        '=' if wanted == "a value" => "to set a variable, write `=`, `+=` or `-=`; to compare, `==`",
        '=' if wanted == LINE_END => "to compare, write `==`",
        _ if wanted == LINE_END && starts(&["->"]) => {
            "a line holds one rule, with an action after its `->`; a condition has `==` or `is`, never `=`"
        }
        _ if [LINE_END, "an action"].contains(&wanted) && word == Some("else") => {
            "`else` begins a line of its own"
        }
        _ if wanted == LINE_END => "separate conditions with `,` and actions with `;`",
        _ => {
            return match word.filter(|word| is_reserved(word) && wanted.contains("name")) {
                Some(word) => format!("`{word}` is a word of the language; choose another name"),
                None => format!("write {wanted} here"),
            };
        }
    };
    hint.into()
}
