//! The parser's input, its error, and the smallest productions.
//!
//! Every token skips the blanks before it. A line break is a blank only inside brackets.

use super::ast::Word;
use crate::{Diagnostic, FileId, Span, limits};
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{char, satisfy};
use nom::combinator::{opt, recognize};
use nom::{Err, Input as _, Parser};
use nom_locate::LocatedSpan;

#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub file: FileId,
    pub depth: usize,
    pub bracketed: bool,
}

pub type Input<'a> = LocatedSpan<&'a str, Context>;
pub type Parsed<'a, T> = nom::IResult<Input<'a>, T, Error>;

/// Empty while alternatives are still being tried; a failure holds what the author is told.
#[derive(Debug)]
pub struct Error(pub Option<Box<Diagnostic>>);

impl nom::error::ParseError<Input<'_>> for Error {
    fn from_error_kind(_: Input, _: nom::error::ErrorKind) -> Self {
        Error(None)
    }

    fn append(_: Input, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

pub const LINE_END: &str = "the end of the line";

/// Words that begin an action.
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

pub fn mismatch<'a, T>() -> Parsed<'a, T> {
    Err(Err::Error(Error(None)))
}

pub fn fail<T>(diagnostic: Diagnostic) -> Result<T, Err<Error>> {
    Err(Err::Failure(Error(Some(Box::new(diagnostic)))))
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
        rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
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
    let hint = super::slips::hint(&input, word.as_deref(), wanted);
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

/// braces(item) = "{" { item ( line break | separator ) } "}"
pub fn braces<'a, T>(
    input: Input<'a>,
    separator: Option<&'static str>,
    wanted: &'static str,
    mut item: impl FnMut(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    let (inside, (_, open)) = spanned(symbol("{"))(input)?;
    let unclosed = || Diagnostic::error(open, "this `{` is never closed");
    let mut line = |input| {
        let (rest, found) = expect(wanted, &mut item)(input)?;
        match separator.map(|separator| symbol(separator)(rest)) {
            Some(Ok((rest, ()))) => Ok((rest, found)),
            _ if blank(rest).starts_with('}') => Ok((rest, found)),
            _ => Ok((line_end(rest)?.0, found)),
        }
    };
    nested(inside, false, |start| {
        let (mut input, mut items) = (start, Vec::new());
        loop {
            input = blank_lines(input);
            if let Ok((rest, ())) = symbol("}")(input) {
                return Ok((rest, items));
            }
            if input.is_empty() {
                return fail(unclosed().hint("add a `}`"));
            }
            let (rest, found) = line(input).or_else(|error| {
                // Among indented lines, a faulty one that starts as declarations do is one.
                let is_indented = blank_lines(start).get_column() > 1;
                match word(input).ok().filter(|_| is_indented && input.get_column() == 1) {
                    Some((_, first)) if super::decl::DECLARATIONS.contains(&first.text.as_str()) => {
                        let error = unclosed().related(first.span, "the next declaration begins here");
                        fail(error.hint("add a `}` before that; the block that lacks it may be an inner one"))
                    }
                    _ => Err(error),
                }
            })?;
            items.push(found);
            input = rest;
        }
    })
}

/// Looks for the end of the line, and leaves it.
pub fn line_end(input: Input) -> Parsed<()> {
    let rest = blank(input);
    if rest.is_empty() || rest.starts_with('\n') {
        return Ok((rest, ()));
    }
    fail(unexpected(rest, LINE_END))
}
