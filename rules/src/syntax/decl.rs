//! The declarations that a file is made of.

use super::ast::*;
use super::block::Lines;
use super::expr::{argument, brackets, commas, equals, expr, legend, required};
use super::rule::rules;
use super::token::*;
use super::words::DECLARATIONS;
use super::{layer, level, look, maps, music, saves, screen, sheet, sound, sprite, test};
use crate::Diagnostic;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

/// declaration = a word of `DECLARATIONS`, and what follows it
pub fn declaration(input: Input) -> Parsed<Decl> {
    let (rest, first) = expect("a declaration", word)(input)?;
    let phase = |phase| move |rules| Decl::Phase(phase, rules);
    let tick_rules = || preceded(expect("`tick`", keyword("tick")), rules);
    match first.text.as_str() {
        "include" => quoted.map(Decl::Include).parse(rest),
        "element" => element.map(Decl::Element).parse(rest),
        "layer" => layer::layer(rest, element).map(|(rest, layer)| (rest, Decl::Layer(layer))),
        "for" => {
            (required, expect("`{`", blocks)).map(|(cells, blocks)| Decl::For { cells, blocks }).parse(rest)
        }
        "edge" => required.map(Decl::Edge).parse(rest),
        "empty" => required.map(Decl::Empty).parse(rest),
        "legend" => legend.map(Decl::Legend).parse(rest),
        "class" => (new_name, equals).map(|(name, value)| Decl::Class { name, value }).parse(rest),
        "const" => (new_name, equals).map(|(name, value)| Decl::Const { name, value }).parse(rest),
        "define" => formula.map(Decl::Formula).parse(rest),
        "table" => table(rest),
        "pass" => new_name.map(Decl::Pass).parse(rest),
        "rules" => template.map(Decl::Template).parse(rest),
        "var" | "keep" | "scores" => var(rest, &first.text),
        "start" => rules.map(phase(Phase::Start)).parse(rest),
        "before" => tick_rules().map(phase(Phase::BeforeTick)).parse(rest),
        "after" => tick_rules().map(phase(Phase::AfterTick)).parse(rest),
        "level" => level::level.map(Decl::Level).parse(rest),
        "levels" => maps::levels(rest),
        "saves" => saves::saves.map(Decl::Saves).parse(rest),
        "sheet" => sheet::sheet.map(Decl::Sheet).parse(rest),
        "font" => screen::font.map(Decl::Font).parse(rest),
        "test" => test::test.map(Decl::Test).parse(rest),
        "display" => look::display.map(Decl::Display).parse(rest),
        "tile" => look::tile.map(Decl::Tile).parse(rest),
        "glide" => sprite::glide.map(Decl::Glide).parse(rest),
        "sprite" => sprite::sprite.map(Decl::Sprite).parse(rest),
        "sound" => sound::sound.map(Decl::Sound).parse(rest),
        "instrument" => music::instrument.map(Decl::Music).parse(rest),
        "pattern" => music::pattern.map(Decl::Music).parse(rest),
        "tune" => music::tune.map(Decl::Music).parse(rest),
        "screen" => screen::screen.map(Decl::Screen).parse(rest),
        "together" => rules.map(Decl::Together).parse(rest),
        "wrap" => {
            expect("`torus`, `ring`, `horizontal`, `vertical` or `none`", expr).map(Decl::Wrap).parse(rest)
        }
        "bdcff" => rules.map(Decl::Bdcff).parse(rest),
        other => {
            let hint = match crate::diagnostic::nearest(other, DECLARATIONS.iter().copied()) {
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
    Lines::new(Some(";"), "`tick { … }`").braces(input, |input| {
        let (rest, kind) = name(input)?;
        if !blank(rest).starts_with('{') {
            let error = Diagnostic::error(kind.span, "an element's rules stand in a block");
            return give_up(error.hint("put `tick { … }` around them"));
        }
        rules(rest).map(|(rest, rules)| (rest, Block { kind, rules }))
    })
}

/// table = name "{" { expr ":" expr ( "," | line break ) } "}"
fn table(input: Input) -> Parsed<Decl> {
    let entry = |input| (required, preceded(expect("`:`", joint(":")), required)).parse(input);
    let entries = expect("`{`", |input| Lines::new(Some(","), "an entry").braces(input, entry));
    (new_name, entries).map(|(name, entries)| Decl::Table { name, entries }).parse(input)
}

/// template = name "(" commas(name) ")" rules
fn template(input: Input) -> Parsed<Template> {
    let parameters = expect("`(`", |input| brackets(input, "(", commas(name)));
    (new_name, parameters, rules)
        .map(|(name, parameters, rules)| Template { name, parameters, rules })
        .parse(input)
}

/// formula = name [ "(" commas(name) ")" ] "=" expr
fn formula(input: Input) -> Parsed<Formula> {
    let (rest, title) = new_name(input)?;
    let (rest, parameters) =
        if blank(rest).starts_with('(') { brackets(rest, "(", commas(name))? } else { (rest, vec![]) };
    let (rest, value) = equals(rest)?;
    Ok((rest, Formula { name: title, parameters, value }))
}

/// var = name [ "[" expr "]", which scores must have ] ":" expr [ "=" expr ]
fn var<'a>(input: Input<'a>, kind: &str) -> Parsed<'a, Decl> {
    let (rest, name) = new_name(input)?;
    let is_scores = kind == "scores";
    let count = expect("a count such as `[5]`", |input| brackets(input, "[", required));
    let (rest, count) =
        nom::combinator::cond(is_scores || blank(rest).starts_with('['), count).parse(rest)?;
    let (rest, domain) = preceded(expect("`:` and a range", symbol(":")), required).parse(rest)?;
    let (rest, initial) = opt(preceded(joint("="), required)).parse(rest)?;
    Ok((rest, Decl::Var(Var { name, kept: kind != "var", is_scores, count, domain, initial })))
}
