//! The parser's input, its error, and the smallest productions.
//!
//! Every token skips the blanks before it. A line break is a blank only inside brackets.

use super::ast::Word;
use super::slips;
use super::words::{LINE_END, is_reserved};
use crate::{Diagnostic, FileId, Span, limits};
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{char, satisfy};
use nom::combinator::{opt, recognize};
use nom::{Err, Input as _, Parser};
use nom_locate::LocatedSpan;
use std::cell::RefCell;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub file: FileId,
    pub depth: usize,
    pub bracketed: bool,
    pub notes: &'a RefCell<Notes>,
}

/// What the parser finds beside the tree.
#[derive(Debug, Default)]
pub struct Notes {
    pub comments: BTreeSet<Span>,
    /// The faulty lines of the declaration being read.
    pub skipped: Vec<Skipped>,
}

/// A line that the parser passed over.
#[derive(Debug)]
pub struct Skipped {
    pub span: Span,
    pub error: Diagnostic,
    /// Whether the tree shows where it stood.
    pub marked: bool,
}

pub type Input<'a> = LocatedSpan<&'a str, Context<'a>>;
pub type Parsed<'a, T> = nom::IResult<Input<'a>, T, Error>;

#[derive(Debug)]
pub enum Error {
    /// Another alternative may still match.
    Mismatch,
    /// The line is at fault, and the next may be read.
    InLine(Box<Diagnostic>),
    /// Nothing more can be made of this declaration.
    InDeclaration(Box<Diagnostic>),
}

impl nom::error::ParseError<Input<'_>> for Error {
    fn from_error_kind(_: Input, _: nom::error::ErrorKind) -> Self {
        Error::Mismatch
    }

    fn append(_: Input, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

pub fn mismatch<'a, T>() -> Parsed<'a, T> {
    Err(Err::Error(Error::Mismatch))
}

pub fn fail<T>(diagnostic: Diagnostic) -> Result<T, Err<Error>> {
    Err(Err::Failure(Error::InLine(Box::new(diagnostic))))
}

pub fn give_up<T>(diagnostic: Diagnostic) -> Result<T, Err<Error>> {
    Err(Err::Failure(Error::InDeclaration(Box::new(diagnostic))))
}

pub fn span_between(from: Input, to: Input) -> Span {
    Span { file: from.extra.file, start: from.location_offset(), end: to.location_offset() }
}

fn skip(input: Input, lines: bool) -> Input {
    if !input.starts_with([' ', '\t', '\n', '#']) {
        return input;
    }
    let mut rest: &str = input.fragment();
    loop {
        rest = rest.trim_start_matches(|c| c == ' ' || c == '\t' || (lines && c == '\n'));
        if !rest.starts_with('#') {
            return input.take_from(input.len() - rest.len());
        }
        let start = input.location_offset() + input.len() - rest.len();
        let length = rest.find('\n').unwrap_or(rest.len());
        let comment = Span { file: input.extra.file, start, end: start + length };
        input.extra.notes.borrow_mut().comments.insert(comment);
        rest = &rest[length..];
    }
}

/// Skips spaces and a comment.
pub fn blank(input: Input) -> Input {
    skip(input, input.extra.bracketed)
}

/// Skips line breaks too.
pub fn blank_lines(input: Input) -> Input {
    skip(input, true)
}

/// Says that `wanted` should stand here.
pub fn unexpected(input: Input, wanted: &str) -> Diagnostic {
    let input = blank(input);
    let word = word(input).ok().map(|(_, word)| word.text);
    let first = input.chars().next();
    let (found, length) = match (&word, first) {
        (Some(word), _) => (format!("`{word}`"), word.len()),
        (_, None) => ("the end of the file".into(), 0),
        (_, Some('\n')) => (LINE_END.into(), 0),
        _ if input.starts_with("->") => ("`->`".into(), 2),
        (_, Some(c)) if !c.is_ascii_graphic() && c.escape_debug().len() > 1 => {
            (format!("U+{:04X}", c as u32), c.len_utf8())
        }
        (_, Some(c)) => (format!("`{c}`"), c.len_utf8()),
    };
    let hint = slips::hint(&input, word.as_deref(), wanted);
    let span = span_between(input, input.take_from(length));
    Diagnostic::error(span, format!("expected {wanted}, found {found}")).hint(hint)
}

/// Commits to a parser: if it does not match, the author is told what was `wanted`.
pub fn expect<'a, T>(
    wanted: &'static str,
    mut parser: impl Parser<Input<'a>, Output = T, Error = Error>,
) -> impl FnMut(Input<'a>) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(Err::Error(_)) => fail(unexpected(input, wanted)),
        result => result,
    }
}

/// Adds the span of what a parser matched.
pub fn spanned<'a, T>(
    mut parser: impl Parser<Input<'a>, Output = T, Error = Error>,
) -> impl FnMut(Input<'a>) -> Parsed<'a, (T, Span)> {
    move |input| {
        let start = blank(input);
        let (rest, value) = parser.parse(start)?;
        Ok((rest, (value, span_between(start, rest))))
    }
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this nests deeper than the limit of {}", limits::NESTING))
        .hint("name a part of it with `const` or `let`, or split the rule")
}

/// Runs a parser one level deeper, inside brackets or not.
pub fn nested<'a, T>(
    input: Input<'a>,
    bracketed: bool,
    parser: impl FnOnce(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    let outer = input.extra;
    if outer.depth >= limits::NESTING {
        return fail(too_deep(span_between(input, input)));
    }
    let (rest, value) = parser(input.map_extra(|_| Context { depth: outer.depth + 1, bracketed, ..outer }))?;
    Ok((rest.map_extra(|_| outer), value))
}

/// A quick look at the next byte, since after each operand every operator is tried.
fn may_come(input: Input, text: &str) -> bool {
    let next = input.bytes().find(|byte| *byte != b' ');
    next == text.bytes().next() || matches!(next, Some(b'\t' | b'\n' | b'#'))
}

/// Punctuation that is not the start of longer punctuation.
pub fn symbol<'a>(text: &'static str) -> impl FnMut(Input<'a>) -> Parsed<'a, ()> {
    const LONGER: [&str; 9] = ["->", "=>", "-=", "+=", "==", "<=", ">=", "!=", ".."];
    move |input| {
        if !may_come(input, text) {
            return mismatch();
        }
        let input = blank(input);
        let longer = || LONGER.iter().any(|long| long.len() > text.len() && input.starts_with(long));
        if !input.starts_with(text) || longer() { mismatch() } else { Ok((input.take_from(text.len()), ())) }
    }
}

/// Punctuation after which the line may break.
pub fn joint<'a>(text: &'static str) -> impl FnMut(Input<'a>) -> Parsed<'a, ()> {
    move |input| symbol(text)(input).map(|(rest, ())| (blank_lines(rest), ()))
}

fn raw_word(input: Input) -> Parsed<Input> {
    let head = satisfy(|c| c.is_ascii_alphabetic());
    recognize((head, take_while(|c: char| c.is_ascii_alphanumeric() || c == '_'))).parse(blank(input))
}

/// word = letter { letter | digit | "_" }
pub fn word(input: Input) -> Parsed<Word> {
    let (rest, text) = raw_word(input)?;
    Ok((rest, Word { text: text.to_string(), span: span_between(text, rest) }))
}

pub fn keyword<'a>(text: &'static str) -> impl FnMut(Input<'a>) -> Parsed<'a, ()> {
    move |input| match may_come(input, text).then(|| raw_word(input)) {
        Some(Ok((rest, word))) if *word.fragment() == text => Ok((rest, ())),
        _ => mismatch(),
    }
}

/// name = word, unless it is reserved
pub fn name(input: Input) -> Parsed<Word> {
    match word(input)? {
        (_, word) if is_reserved(&word.text) => mismatch(),
        (_, word) if word.text.len() > limits::NAME => {
            let message = format!("this name is longer than the limit of {} characters", limits::NAME);
            fail(Diagnostic::error(word.span, message).hint("shorten it"))
        }
        found => Ok(found),
    }
}

pub fn new_name(input: Input) -> Parsed<Word> {
    expect("a name", name)(input)
}

pub fn quoted(input: Input) -> Parsed<Word> {
    expect("a text in double quotes", text)(input)
}

/// What stands between two marks on one line. Its span leaves the marks out.
pub fn between<'a>(mark: char, input: Input<'a>) -> Parsed<'a, Word> {
    let open = blank(input);
    let (start, _) = char(mark).parse(open)?;
    let (end, text) = take_till(|c| c == mark || c == '\n').parse(start)?;
    let (rest, closed) = opt(char(mark)).parse(end)?;
    if closed.is_none() {
        let curly = text.contains(['\u{2019}', '\u{201d}']);
        let hint = if curly { "replace the curly quote with" } else { "close it on the same line with" };
        let error = Diagnostic::error(span_between(open, end), format!("this `{mark}` is never closed"));
        return fail(error.hint(format!("{hint} `{mark}`")));
    }
    Ok((rest, Word { text: text.to_string(), span: span_between(start, end) }))
}

/// text = '"' { character } '"'
pub fn text(input: Input) -> Parsed<Word> {
    between('"', input)
}

/// letter = "'" character "'"
pub fn letter(input: Input) -> Parsed<Word> {
    let (start, _) = char('\'').parse(blank(input))?;
    let (end, letter) = expect("a letter", satisfy(|c| c != '\n'))(start)?;
    let Ok((rest, _)) = char::<_, Error>('\'').parse(end) else {
        let error =
            Diagnostic::error(span_between(blank(input), end), "single quotes hold exactly one letter");
        return fail(error.hint("write one, as in 'r', or one for each state in double quotes: \"rR\""));
    };
    Ok((rest, Word { text: letter.to_string(), span: span_between(start, end) }))
}

/// Looks for the end of the line, and leaves it.
pub fn line_end(input: Input) -> Parsed<()> {
    let rest = blank(input);
    if rest.is_empty() || rest.starts_with('\n') {
        return Ok((rest, ()));
    }
    fail(unexpected(rest, LINE_END))
}
