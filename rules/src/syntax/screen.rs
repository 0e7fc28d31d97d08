//! A screen: its picture, rows, menu and rules. And the game's own font.

use super::ast::*;
use super::block::{Lines, entries};
use super::expr::{expr, required};
use super::look::{colour, line};
use super::picture::pictures;
use super::rule::{arrow_actions, rules};
use super::token::*;
use crate::{Diagnostic, Span};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

enum Part {
    Picture(Word),
    Row(Box<Row>),
    Entry(Box<Entry>),
    Menu(Box<Menu>),
    Music(Expr),
    Tick(Vec<Rule>),
}

/// screen = name entries( "picture" text | row | entry | menu | "music" expr | "tick" rules )
pub fn screen(input: Input) -> Parsed<Screen> {
    let (rest, name) = new_name(input)?;
    let (rest, parts) = entries(rest, "`row`, `picture`, `menu` or `tick`", part)?;
    let mut screen = Screen {
        name,
        music: Vec::new(),
        picture: None,
        rows: Vec::new(),
        menu: None,
        entry: None,
        tick: None,
    };
    for (part, span) in parts {
        let has_control = screen.menu.is_some() || screen.entry.is_some();
        match part {
            Part::Picture(_) if screen.picture.is_some() => {
                return fail(Diagnostic::error(span, "a screen has one picture").hint("keep one of them"));
            }
            Part::Menu(_) | Part::Entry(_) if has_control => {
                let error = Diagnostic::error(span, "a screen has one `menu` or one `enter`");
                return fail(error.hint("both take the joystick; give this one a screen of its own"));
            }
            Part::Picture(file) => screen.picture = Some(file),
            Part::Music(tune) => screen.music.push(tune),
            Part::Row(row) => screen.rows.push(*row),
            Part::Entry(entry) => screen.entry = Some(*entry),
            Part::Menu(menu) => screen.menu = Some(*menu),
            Part::Tick(rules) => screen.tick.get_or_insert_default().extend(rules),
        }
    }
    Ok((rest, screen))
}

fn part(input: Input) -> Parsed<(Part, Span)> {
    spanned(alt((
        preceded(keyword("picture"), quoted).map(Part::Picture),
        entry.map(|entry| Part::Entry(Box::new(entry))),
        row.map(|row| Part::Row(Box::new(row))),
        menu.map(|menu| Part::Menu(Box::new(menu))),
        preceded(keyword("music"), required).map(Part::Music),
        preceded(keyword("tick"), rules).map(Part::Tick),
    )))(input)
}

/// row = position ( "tiles" text | line ) [ "if" expr ]
pub fn row(input: Input) -> Parsed<Row> {
    let content = alt((preceded(keyword("tiles"), quoted).map(Content::Tiles), line.map(Content::Text)));
    (position, content, opt(preceded(keyword("if"), required)))
        .map(|(position, content, condition)| Row { position, content, condition })
        .parse(input)
}

/// position = "row" expr [ "from" expr ] [ "to" expr ]
fn position(input: Input) -> Parsed<Position> {
    let after = |word| preceded(keyword(word), required);
    (after("row"), opt(after("from")), opt(after("to")))
        .map(|(row, from, to)| Position { row, from, to })
        .parse(input)
}

/// entry = position "enter" expr colour "->" actions
fn entry(input: Input) -> Parsed<Entry> {
    let then = expect("`->` and what to do after the last letter", arrow_actions);
    (position, keyword("enter"), required, colour, then)
        .map(|(position, (), variable, colour, rule)| Entry { position, variable, colour, rules: vec![rule] })
        .parse(input)
}

/// menu = "menu" expr [ "with" expr ] entries( row ( "->" actions | rules ) )
fn menu(input: Input) -> Parsed<Menu> {
    fn item(input: Input) -> Parsed<Item> {
        let (rest, row) = row(input)?;
        if blank(rest).starts_with('{') {
            return rules(rest).map(|(rest, rules)| (rest, Item { row, rules, has_arrow: false }));
        }
        let (rest, rule) = expect("`->` and an action, or `{` and rules", arrow_actions)(rest)?;
        Ok((rest, Item { row, rules: vec![rule], has_arrow: true }))
    }
    let (rest, ((), span)) = spanned(keyword("menu"))(input)?;
    let (rest, colour) = expect("the colour of the chosen item", expr)(rest)?;
    let (rest, variable) = opt(preceded(keyword("with"), required)).parse(rest)?;
    let (rest, items) = entries(rest, "an item such as `row 12 \"START\" -> play`", item)?;
    Ok((rest, Menu { colour, variable, items, span }))
}

/// font = text ( "from" text [ "at" expr ] | entries(pictures) )
pub fn font(input: Input) -> Parsed<Font> {
    let file = (keyword("from"), quoted, opt(preceded(keyword("at"), required)))
        .map(|((), file, first)| Glyphs::File { file, first });
    let drawn = (|input| Lines::new(None, "a row of pixels between `|` and `|`").braces(input, pictures))
        .map(|strips| Glyphs::Drawn(strips.into_iter().flatten().collect()));
    (quoted, expect("`{` or `from`", alt((file, drawn))))
        .map(|(characters, glyphs)| Font { characters, glyphs })
        .parse(input)
}
