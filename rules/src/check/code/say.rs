//! `say`, which puts a text in place of the status line for a while.

use super::Lowering;
use crate::blueprint::pages::Piece;
use crate::check::build;
use crate::check::eval::Context;
use crate::check::text::{self, Draft, WHITE};
use crate::check::value::Checked;
use crate::limits;
use crate::program::*;
use crate::syntax::ast;

const SAY_TICKS: u32 = 20;

impl Lowering<'_, '_> {
    pub(super) fn say(&mut self, text: &ast::Word, ticks: Option<&ast::Expr>) -> Checked<Vec<Stmt>> {
        if self.eval.scope.context == Context::Screen {
            return self.eval.error(
                text.span,
                "a screen has no status line to `say` this on",
                "`show` another screen",
            );
        }
        let ticks = ticks.map_or(Ok(SAY_TICKS), |ticks| self.eval.constant_in(ticks, 1..=255))?;
        if self.messages.is_empty() {
            self.messages.push(Text { parts: Vec::new(), colour: WHITE, span: text.span });
        }
        let colour = Piece::Colour(self.messages[0].colour);
        let mut message = Draft::new(self.eval, text.span, |eval| text::pieces(eval, text, colour))?;
        message.fit(self.eval, limits::COLUMNS, 1)?;
        let says = &self.eval.storage.drafts.says;
        let is_same = |known: &Draft| (&known.guards, &known.pieces) == (&message.guards, &message.pieces);
        let index = 1 + says.iter().position(is_same).unwrap_or(says.len());
        if index > limits::SAY_TEXTS {
            return self.eval.error(
                text.span,
                format!("this passes the limit of {} different texts to `say`", limits::SAY_TEXTS),
                "use fewer, or put a `{variable}` in one",
            );
        }
        if index == self.messages.len() {
            self.messages.push(message.text());
            self.eval.storage.drafts.says.push(message);
        }
        let left = self
            .message_ticks
            .unwrap_or_else(|| self.eval.storage.add("message_ticks", 255, Lifetime::Level));
        self.message_ticks = Some(left);
        Ok(vec![build::set(VarId::MESSAGE, index as u32), build::set(left, ticks)])
    }
}
