//! Lines of text with `{variables}` in them.

use super::eval::Evaluator;
use super::value::{Checked, Const, Value};
use crate::Span;
use crate::limits::COLUMNS;
use crate::program::*;
use crate::syntax::ast;

pub const WHITE: u8 = 1;

pub fn line(eval: &mut Evaluator, line: &ast::Line) -> Checked<Text> {
    let colour = line.colour.as_ref().map_or(Ok(WHITE), |colour| eval.colour(colour))?;
    text(eval, &line.text, colour)
}

pub fn text(eval: &mut Evaluator, text: &ast::Word, colour: u8) -> Checked<Text> {
    eval.spend(text.span, text.text.len() / 4)?;
    let (mut parts, mut rest) = (Vec::new(), text.text.as_str());
    while let Some((before, after)) = rest.split_once('{') {
        let start = text.span.end - after.len();
        let Some((inner, after)) = after.split_once('}') else {
            return eval.error(
                Span { start: start - 1, end: start, ..text.span },
                "this `{` is never closed",
                "add a `}`",
            );
        };
        parts.push(TextPart::Literal(before.into()));
        parts.push(placeholder(eval, inner, Span { start, end: start + inner.len(), ..text.span })?);
        rest = after;
    }
    parts.push(TextPart::Literal(rest.into()));
    parts.retain(|part| *part != TextPart::Literal(String::new()));
    let length = parts.iter().map(|part| match part {
        TextPart::Literal(text) => text.chars().count(),
        TextPart::Number { digits, .. } => *digits,
        TextPart::LevelName => 0,
    });
    match length.sum() {
        COLUMNS if parts.contains(&TextPart::LevelName) => {
            let hint = format!("a line holds {COLUMNS} characters: shorten the rest of it");
            eval.report.warning(text.span, "this text leaves no room for `{name}`", hint);
            Ok(Text { parts, colour, span: text.span })
        }
        0..=COLUMNS => Ok(Text { parts, colour, span: text.span }),
        length => eval.error(
            text.span,
            format!("this text is {length} characters long"),
            format!("a line holds {COLUMNS}"),
        ),
    }
}

/// placeholder = name [ "[" index "]" ] [ ":" digits ]
fn placeholder(eval: &mut Evaluator, inner: &str, span: Span) -> Checked<TextPart> {
    let (path, digits) =
        inner.split_once(':').map_or((inner, None), |(path, digits)| (path, Some(digits.trim())));
    let (name, index) =
        path.split_once('[').map_or((path.trim(), None), |(name, index)| (name.trim(), Some(index)));
    if inner == "name" && !eval.is_own(name) {
        return Ok(TextPart::LevelName);
    }
    let hint =
        "write `{score}`, `{score:4}`, `{best[1]}` or `{name}`; put any other number in a variable first";
    if !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
        return eval.error(span, "a text cannot show this", hint);
    }
    let value = match (eval.lookup(name, span)?, index) {
        (Value::List(items), Some(index)) => {
            match index.trim().strip_suffix(']').and_then(|index| index.trim().parse::<usize>().ok()) {
                Some(index) if !(1..=items.len()).contains(&index) => {
                    let hint = format!("its items run from 1 to {}", items.len());
                    return eval.error(span, format!("`{name}` has no item {index}"), hint);
                }
                index => index.map(|index| items[index - 1].clone()),
            }
        }
        (value, index) => index.is_none().then_some(value),
    };
    let digits = digits.map(|digits| digits.parse::<usize>().ok().filter(|digits| (1..=8).contains(digits)));
    match (value, digits) {
        (Some(Value::Var(var)), None | Some(Some(_))) if !eval.storage.options.contains_key(&var) => {
            let digits = digits.flatten().unwrap_or(eval.storage.var(var).max.to_string().len());
            Ok(TextPart::Number { var, digits })
        }
        (Some(Value::Const(Const::Number(number))), None) => Ok(TextPart::Literal(number.to_string())),
        _ => eval.error(span, "a text cannot show this", hint),
    }
}
