//! `together` rules, which all cells apply at once. They are kept as a pass that no rule can run.

use super::Lowering;
use super::passes::{BlockKind, ElementBlock};
use crate::Span;
use crate::check::eval::{Context, Scope};
use crate::check::layers;
use crate::check::value::Checked;
use crate::program::*;
use crate::syntax::ast::{self, ActionKind};

pub const NAME: &str = "together";

impl Lowering<'_, '_> {
    pub(super) fn together(&mut self, blocks: &[ElementBlock]) -> Option<Pass> {
        blocks.iter().find(|block| block.kind == BlockKind::Together)?;
        self.is_together = true;
        let scope = Scope { here_is_me: true, ..Scope::of(Context::World) };
        let bodies = self.bodies(blocks, BlockKind::Together, &scope);
        self.is_together = false;
        Some(Pass { name: NAME.into(), bodies })
    }

    /// Refuses, in `together` rules, an action that writes other cells or may do so.
    pub(super) fn allow_together(&mut self, action: &ast::Action) -> Checked<()> {
        match action.kind {
            ActionKind::Move { .. } | ActionKind::Swap { .. } | ActionKind::Rotate { .. }
                if self.is_together =>
            {
                self.changes_another(action.span)
            }
            ActionKind::Run(_) if self.is_together => self.eval.error(
                action.span,
                "a `together` rule cannot run a pass",
                "put the pass's rules in a template, and call that",
            ),
            ActionKind::Checkpoint if self.is_together => self.eval.error(
                action.span,
                "a `together` rule cannot make a checkpoint",
                "do that in `before tick`",
            ),
            _ => Ok(()),
        }
    }

    /// The same for a write to one place.
    pub(super) fn allow_write(&mut self, place: &Place, span: Span) -> Checked<()> {
        if self.is_together && layers::pinned(place).is_some() {
            let hint =
                "rules for another layer stand in `for ground { together { … } }`, with that layer's name";
            return self.eval.error(span, "a `together` rule can change only its own layer", hint);
        }
        let is_own = *place == Place::HERE && self.eval.scope.here_is_me;
        if self.is_together && !is_own { self.changes_another(span) } else { Ok(()) }
    }

    fn changes_another(&mut self, span: Span) -> Checked<()> {
        self.eval.error(
            span,
            "in a `together` rule, a cell can change only itself",
            "give the other cell a rule that looks this way and uses `become`, or do this in a `tick` block",
        )
    }
}
