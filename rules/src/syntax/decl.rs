//! The declarations that a file is made of.

use super::ast::*;
use super::expr::{argument, brackets, commas, required};
use super::look;
use super::picture::{pictures, strip};
use super::rule::{action, rules};
use super::token::*;
use crate::{Diagnostic, Span};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek};
use nom::sequence::preceded;

/// Words that begin a declaration.
pub const DECLARATIONS: [&str; 25] = [
    "include", "element", "for", "edge", "empty", "legend", "class", "const", "table", "pass", "rules",
    "var", "keep", "scores", "start", "before", "after", "level", "levels", "test", "display", "tile",
    "sound", "screen", "bdcff",
];

pub fn new_name(input: Input) -> Parsed<Word> {
    expect("a name", name)(input)
}

pub fn quoted(input: Input) -> Parsed<Word> {
    expect("a text in double quotes", text)(input)
}

fn equals(input: Input) -> Parsed<Expr> {
    preceded(expect("`=`", joint("=")), required).parse(input)
}

/// entries(item) = "{" { item ( ";" | line break ) } "}"
pub fn entries<'a, T>(
    input: Input<'a>,
    wanted: &'static str,
    item: fn(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    expect("`{`", |input| braces(input, Some(";"), wanted, item))(input)
}

/// declaration = a word of `DECLARATIONS`, and what follows it
pub fn declaration(input: Input) -> Parsed<Decl> {
    let (rest, first) = expect("a declaration", word)(input)?;
    let phase = |phase| move |rules| Decl::Phase(phase, rules);
    let tick_rules = || preceded(expect("`tick`", keyword("tick")), rules);
    match first.text.as_str() {
        "include" => quoted.map(Decl::Include).parse(rest),
        "element" => element.map(Decl::Element).parse(rest),
        "for" => {
            (required, expect("`{`", blocks)).map(|(cells, blocks)| Decl::For { cells, blocks }).parse(rest)
        }
        "edge" => required.map(Decl::Edge).parse(rest),
        "empty" => required.map(Decl::Empty).parse(rest),
        "legend" => legend.map(Decl::Legend).parse(rest),
        "class" => (new_name, equals).map(|(name, value)| Decl::Class { name, value }).parse(rest),
        "const" => (new_name, equals).map(|(name, value)| Decl::Const { name, value }).parse(rest),
        "table" => table(rest),
        "pass" => new_name.map(Decl::Pass).parse(rest),
        "rules" => template.map(Decl::Template).parse(rest),
        "var" | "keep" | "scores" => var(rest, &first.text),
        "start" => rules.map(phase(Phase::Start)).parse(rest),
        "before" => tick_rules().map(phase(Phase::BeforeTick)).parse(rest),
        "after" => tick_rules().map(phase(Phase::AfterTick)).parse(rest),
        "level" => level.map(Decl::Level).parse(rest),
        "levels" => quoted.map(Decl::Levels).parse(rest),
        "test" => test.map(Decl::Test).parse(rest),
        "display" => look::display.map(Decl::Display).parse(rest),
        "tile" => look::tile.map(Decl::Tile).parse(rest),
        "sound" => look::sound.map(Decl::Sound).parse(rest),
        "screen" => look::screen.map(Decl::Screen).parse(rest),
        "bdcff" => rules.map(Decl::Bdcff).parse(rest),
        other => {
            let hint = match crate::diagnostic::nearest(other, DECLARATIONS) {
                Some(known) => format!("did you mean `{known}`?"),
                None => "a file holds declarations such as `element`, `var`, `level` and `test`".into(),
            };
            fail(Diagnostic::error(first.span, format!("`{other}` does not begin a declaration")).hint(hint))
        }
    }
}

/// element = name [ "(" commas(argument) ")" ] ( letter | text ) [ blocks ]
fn element(input: Input) -> Parsed<Element> {
    let field = argument.map(|Argument { name, value }| Field { name, domain: value });
    let (rest, name) = new_name(input)?;
    let (rest, fields) =
        if blank(rest).starts_with('(') { brackets(rest, "(", commas(field))? } else { (rest, vec![]) };
    let (rest, letters) = expect("a letter such as 'x'", alt((letter, text)))(rest)?;
    let (rest, blocks) = opt(blocks).parse(rest)?;
    Ok((rest, Element { name, fields, letters, blocks: blocks.unwrap_or_default() }))
}

/// blocks = "{" { name rules } "}"
fn blocks(input: Input) -> Parsed<Vec<Block>> {
    braces(input, Some(";"), "`tick { … }`", |input| {
        let (rest, kind) = name(input)?;
        if !blank(rest).starts_with('{') {
            let error = Diagnostic::error(kind.span, "an element's rules stand in a block");
            return fail(error.hint("put `tick { … }` around them"));
        }
        rules(rest).map(|(rest, rules)| (rest, Block { kind, rules }))
    })
}

/// legend = letter "=" expr
fn legend(input: Input) -> Parsed<Legend> {
    let letter = expect("a letter in single quotes", letter);
    (letter, equals).map(|(letter, cells)| Legend { letter, cells }).parse(input)
}

/// table = name "{" { expr ":" expr ( "," | line break ) } "}"
fn table(input: Input) -> Parsed<Decl> {
    let entry = |input| (required, preceded(expect("`:`", joint(":")), required)).parse(input);
    let entries = expect("`{`", |input| braces(input, Some(","), "an entry", entry));
    (new_name, entries).map(|(name, entries)| Decl::Table { name, entries }).parse(input)
}

/// template = name "(" commas(name) ")" rules
fn template(input: Input) -> Parsed<Template> {
    let parameters = expect("`(`", |input| brackets(input, "(", commas(name)));
    (new_name, parameters, rules)
        .map(|(name, parameters, rules)| Template { name, parameters, rules })
        .parse(input)
}

/// var = name [ "[" expr "]", for scores ] ":" expr [ "=" expr ]
fn var<'a>(input: Input<'a>, kind: &str) -> Parsed<'a, Decl> {
    let (rest, name) = new_name(input)?;
    let count = expect("a count such as `[5]`", |input| brackets(input, "[", required));
    let (rest, count) = nom::combinator::cond(kind == "scores", count).parse(rest)?;
    let (rest, domain) = preceded(expect("`:` and a range", symbol(":")), required).parse(rest)?;
    let (rest, initial) = opt(preceded(joint("="), required)).parse(rest)?;
    Ok((rest, Decl::Var(Var { name, kept: kind != "var", count, domain, initial })))
}

/// setting = name "=" expr
fn setting(input: Input) -> Parsed<(Word, Expr)> {
    (name, preceded(joint("="), required)).parse(input)
}

/// level = text entries( setting | "size" expr "," expr | picture )
fn level(input: Input) -> Parsed<Level> {
    enum Line {
        Value((Word, Expr)),
        Size((Expr, Expr)),
        Map(Vec<Picture>),
    }
    fn line(input: Input) -> Parsed<(Line, Span)> {
        let size = preceded(keyword("size"), look::pair).map(Line::Size);
        spanned(alt((setting.map(Line::Value), size, pictures.map(Line::Map))))(input)
    }
    let (rest, name) = quoted(input)?;
    let (rest, lines) = entries(rest, "a map, `size` or `variable = value`", line)?;
    let mut level = Level { name, size: None, values: Vec::new(), map: None };
    for (line, span) in lines {
        let first = level.map.is_none() && level.size.is_none();
        match line {
            Line::Value(value) => level.values.push(value),
            Line::Size(size) if first => level.size = Some(size),
            Line::Map(mut maps) if first && maps.len() == 1 => level.map = maps.pop(),
            extra => {
                let hint = match level.size.is_some() || matches!(extra, Line::Size(_)) {
                    true => "keep one of them; a map gives the size itself",
                    false => "keep the map's rows together, with no blank line or comment between them",
                };
                return fail(Diagnostic::error(span, "a level has one map, or one `size`").hint(hint));
            }
        }
    }
    Ok((rest, level))
}

/// test = text entries( strip | test line )
fn test(input: Input) -> Parsed<Test> {
    fn lines(input: Input) -> Parsed<Vec<(TestLine, Span)>> {
        let steps = |(arrow, picture): (Option<Word>, Picture)| {
            let arrow = arrow.map(|arrow| (arrow.span, TestLine::Arrow(arrow)));
            let picture = (picture[0].span, TestLine::Picture(picture));
            arrow.into_iter().chain([picture]).map(|(span, line)| (line, span))
        };
        let strip = strip.map(move |strip| strip.into_iter().flat_map(steps).collect());
        alt((strip, spanned(test_line).map(|line| vec![line]))).parse(input)
    }
    let (rest, name) = quoted(input)?;
    let (rest, lines) = entries(rest, "a picture, `moves`, `ticks`, `expect` or `variable = value`", lines)?;
    Ok((rest, Test { name, lines: lines.into_iter().flatten().collect() }))
}

fn test_line(input: Input) -> Parsed<TestLine> {
    let after = |word| preceded(keyword(word), required);
    alt((
        setting.map(|(name, value)| TestLine::Set(name, value)),
        (after("level"), opt(after("difficulty")))
            .map(|(level, difficulty)| TestLine::Level { level, difficulty }),
        after("ticks").map(TestLine::Ticks),
        preceded(keyword("moves"), quoted).map(TestLine::Moves),
        preceded(keyword("legend"), legend).map(TestLine::Legend),
        after("seed").map(TestLine::Seed),
        (after("seeds"), opt(after("passing"))).map(|(count, passing)| TestLine::Seeds { count, passing }),
        preceded(keyword("expect"), expectation),
    ))
    .parse(input)
}

/// expectation = "silence" | ["no"] "sound" expr | "play" | "resume" | "show" expr | expr
fn expectation(input: Input) -> Parsed<TestLine> {
    let request = peek(alt((keyword("play"), keyword("resume"), keyword("show"))));
    alt((
        keyword("silence").map(|()| TestLine::ExpectSilence),
        (opt(keyword("no")), keyword("sound"), required)
            .map(|(no, (), sound)| TestLine::ExpectSound(sound, no.is_none())),
        preceded(request, action).map(TestLine::ExpectRequest),
        required.map(TestLine::Expect),
    ))
    .parse(input)
}
