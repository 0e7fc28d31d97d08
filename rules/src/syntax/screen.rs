//! A screen: its rows and its rules.

use super::ast::*;
use super::block::entries;
use super::expr::required;
use super::look::line;
use super::rule::rules;
use super::token::*;
use nom::Parser;
use nom::branch::alt;
use nom::sequence::preceded;

/// screen = name entries( "row" expr ( "tiles" text | line ) | "music" expr | "tick" rules )
pub fn screen(input: Input) -> Parsed<Screen> {
    enum Part {
        Row(Box<(Expr, Row)>),
        Tick(Vec<Rule>),
        Music(Expr),
    }
    fn part(input: Input) -> Parsed<Part> {
        let content = alt((preceded(keyword("tiles"), quoted).map(Row::Tiles), line.map(Row::Text)));
        let row = preceded(keyword("row"), (required, content)).map(|row| Part::Row(Box::new(row)));
        let music = preceded(keyword("music"), required).map(Part::Music);
        alt((row, music, preceded(keyword("tick"), rules).map(Part::Tick))).parse(input)
    }
    let (rest, name) = new_name(input)?;
    let (rest, parts) = entries(rest, "`row` or `tick`", part)?;
    let mut screen = Screen { name, music: Vec::new(), rows: Vec::new(), tick: None };
    for part in parts {
        match part {
            Part::Music(tune) => screen.music.push(tune),
            Part::Row(row) => screen.rows.push(*row),
            Part::Tick(rules) => screen.tick.get_or_insert_default().extend(rules),
        }
    }
    Ok((rest, screen))
}
