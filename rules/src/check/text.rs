//! Lines of text with `{variables}` in them, and `say`.

use super::value::{Checked, Const, Value};
use super::{Checker, Context, build};
use crate::Span;
use crate::limits::{self, COLUMNS};
use crate::program::*;
use crate::syntax::ast;

const WHITE: u8 = 1;
const SAY_TICKS: u32 = 20;

impl<'a> Checker<'a> {
    pub(super) fn line(&mut self, line: &'a ast::Line) -> Checked<Text> {
        let colour = line.colour.as_ref().map_or(Ok(WHITE), |colour| self.colour(colour))?;
        self.text(&line.text, colour)
    }

    fn text(&mut self, text: &ast::Word, colour: u8) -> Checked<Text> {
        self.spend(text.span, text.text.len() / 4)?;
        let (mut parts, mut rest) = (Vec::new(), text.text.as_str());
        while let Some((before, after)) = rest.split_once('{') {
            let start = text.span.end - after.len();
            let Some((inner, after)) = after.split_once('}') else {
                return self.error(
                    Span { start: start - 1, end: start, ..text.span },
                    "this `{` is never closed",
                    "add a `}`",
                );
            };
            parts.push(TextPart::Literal(before.into()));
            parts.push(self.placeholder(inner, Span { start, end: start + inner.len(), ..text.span })?);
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
            0..=COLUMNS => Ok(Text { parts, colour, span: text.span }),
            length => self.error(
                text.span,
                format!("this text is {length} characters long"),
                format!("a line holds {COLUMNS}"),
            ),
        }
    }

    /// placeholder = name [ "[" index "]" ] [ ":" digits ]
    fn placeholder(&mut self, inner: &str, span: Span) -> Checked<TextPart> {
        let (path, digits) =
            inner.split_once(':').map_or((inner, None), |(path, digits)| (path, Some(digits.trim())));
        let (name, index) =
            path.split_once('[').map_or((path.trim(), None), |(name, index)| (name.trim(), Some(index)));
        if inner == "name" && !self.is_own(name) {
            return Ok(TextPart::LevelName);
        }
        let value = match (self.lookup(name, span)?, index) {
            (Value::List(items), Some(index)) => {
                match index.trim().strip_suffix(']').and_then(|index| index.trim().parse::<usize>().ok()) {
                    Some(index) if !(1..=items.len()).contains(&index) => {
                        let hint = format!("its items run from 1 to {}", items.len());
                        return self.error(span, format!("`{name}` has no item {index}"), hint);
                    }
                    index => index.map(|index| items[index - 1].clone()),
                }
            }
            (value, index) => index.is_none().then_some(value),
        };
        let digits =
            digits.map(|digits| digits.parse::<usize>().ok().filter(|digits| (1..=8).contains(digits)));
        match (value, digits) {
            (Some(Value::Var(var)), None | Some(Some(_))) if !self.var_options.contains_key(&var) => {
                let digits = digits.flatten().unwrap_or(self.program.var(var).max.to_string().len());
                Ok(TextPart::Number { var, digits })
            }
            (Some(Value::Const(Const::Number(number))), None) => Ok(TextPart::Literal(number.to_string())),
            _ => self.error(
                span,
                "a text cannot show this",
                "write `{score}`, `{score:4}`, `{best[1]}` or `{name}`",
            ),
        }
    }

    pub(super) fn say(&mut self, text: &'a ast::Word, ticks: Option<&'a ast::Expr>) -> Checked<Vec<Stmt>> {
        if self.scope.context == Context::Screen {
            return self.error(
                text.span,
                "a screen has no status line to `say` this on",
                "`show` another screen",
            );
        }
        let ticks = ticks.map_or(Ok(SAY_TICKS), |ticks| self.constant_in(ticks, 1..=255))?;
        if self.program.look.messages.is_empty() {
            self.program.look.messages.push(Text { parts: Vec::new(), colour: WHITE, span: text.span });
        }
        let message = self.text(text, self.program.look.messages[0].colour)?;
        let messages = &mut self.program.look.messages;
        let index = messages.iter().position(|known| known.parts == message.parts).unwrap_or(messages.len());
        if index > limits::SAY_TEXTS {
            return self.error(
                text.span,
                format!("this passes the limit of {} different texts to `say`", limits::SAY_TEXTS),
                "use fewer, or put a `{variable}` in one",
            );
        }
        if index == messages.len() {
            messages.push(message);
        }
        let left =
            self.needs.message_ticks.unwrap_or_else(|| self.add_var("message_ticks", 255, Lifetime::Level));
        self.needs.message_ticks = Some(left);
        Ok(vec![build::set(VarId::MESSAGE, index as u32), build::set(left, ticks)])
    }
}
