//! A level: its map or size, and its starting values.

use super::ast::*;
use super::block::entries;
use super::expr::{pair, preset};
use super::picture::pictures;
use super::token::*;
use crate::{Diagnostic, Span};
use nom::Parser;
use nom::branch::alt;
use nom::sequence::preceded;

/// level = text entries( preset | "size" expr "," expr | "text" text | picture )
pub fn level(input: Input) -> Parsed<Level> {
    enum Line {
        Value(Preset),
        Size((Expr, Expr)),
        Text(Word),
        Map(Vec<Picture>),
    }
    fn line(input: Input) -> Parsed<(Line, Span)> {
        let size = preceded(keyword("size"), pair).map(Line::Size);
        let text = preceded(keyword("text"), quoted).map(Line::Text);
        spanned(alt((preset.map(Line::Value), size, text, pictures.map(Line::Map))))(input)
    }
    let (rest, name) = quoted(input)?;
    let (rest, lines) = entries(rest, "a map, `size` or `variable = value`", line)?;
    let mut level = Level { name, size: None, values: Vec::new(), texts: Vec::new(), map: None };
    for (line, span) in lines {
        let first = level.map.is_none() && level.size.is_none();
        match line {
            Line::Value(value) => level.values.push(value),
            Line::Text(text) => level.texts.push(text),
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
