//! The words of the language. A new one is never reserved, since a game may use it as a name.

/// Words that begin a declaration.
#[rustfmt::skip]
pub const DECLARATIONS: &[&str] = &[
    "include", "element", "layer", "for", "edge", "empty", "legend", "class", "const", "table", "pass",
    "rules", "var", "keep", "scores", "start", "before", "after", "level", "levels", "test", "display",
    "tile", "sound", "screen", "bdcff", "sheet", "font", "together", "wrap", "saves",
    "instrument", "pattern", "tune", "glide", "sprite", "define",
];

pub const LINE_END: &str = "the end of the line";

/// Reserved words that begin an action.
pub const ACTIONS: [&str; 18] = [
    "become",
    "move",
    "swap",
    "rotate",
    "at",
    "walk",
    "everywhere",
    "repeat",
    "run",
    "sound",
    "say",
    "record",
    "play",
    "resume",
    "show",
    "continue",
    "break",
    "nothing",
];

/// The other words that cannot be names.
const RESERVED: [&str; 20] = [
    "let", "first", "each", "any", "all", "some", "no", "else", "if", "then", "not", "and", "or", "is",
    "has", "except", "mod", "chance", "every", "skip",
];

pub fn is_reserved(word: &str) -> bool {
    ACTIONS.contains(&word) || RESERVED.contains(&word)
}
