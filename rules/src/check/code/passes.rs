//! The blocks of elements: `tick`, `together` and the passes, put together for each cell code.

use super::{Lowering, together};
use crate::blueprint::TurnService;
use crate::check::eval::{Context, Evaluator, Nesting, Scope};
use crate::check::value::{Checked, Stop};
use crate::program::*;
use crate::syntax::ast::{self, Decl};
use crate::{Span, diagnostic, limits};
use std::collections::{BTreeMap, BTreeSet};

/// A block of an element or of a `for`.
pub(super) struct ElementBlock<'d> {
    cells: CellSet,
    pub kind: BlockKind,
    rules: &'d [ast::Rule],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockKind {
    Tick,
    Together,
    Pass(PassId),
}

pub(super) fn element_blocks<'d>(decls: &[&'d Decl], eval: &mut Evaluator) -> Vec<ElementBlock<'d>> {
    let passes: BTreeMap<&str, usize> =
        eval.names.passes.iter().map(|pass| pass.text.as_str()).zip(0..).collect();
    let mut found = Vec::new();
    for decl in decls {
        let (cells, blocks) = if let Decl::Element(element) = decl {
            (eval.element_cells(element), &element.blocks)
        } else if let Decl::For { cells, blocks } = decl {
            (eval.cells_with_rules(cells), blocks)
        } else {
            if let Decl::Together(rules) = decl {
                found.push(ElementBlock {
                    cells: eval.any_cell() - eval.nothing(),
                    kind: BlockKind::Together,
                    rules,
                });
            }
            continue;
        };
        for ast::Block { kind, rules } in blocks {
            if let (Ok(cells), Ok(kind)) = (cells, kind_of(eval, &passes, kind)) {
                found.push(ElementBlock { cells, kind, rules });
            }
        }
    }
    found
}

fn kind_of(eval: &mut Evaluator, passes: &BTreeMap<&str, usize>, kind: &ast::Word) -> Checked<BlockKind> {
    if kind.text == "tick" {
        return Ok(BlockKind::Tick);
    }
    if let Some(pass) = passes.get(kind.text.as_str()) {
        return Ok(BlockKind::Pass(PassId(*pass)));
    }
    if kind.text == together::NAME {
        return Ok(BlockKind::Together);
    }
    if eval.names.damage.may_declare(&kind.text) || !eval.report.has_room_at(kind.span) {
        return Err(Stop::Failed);
    }
    let hint = match diagnostic::nearest(&kind.text, passes.keys().copied().chain(["tick", together::NAME])) {
        Some(known) => format!("did you mean `{known}`?"),
        None => format!("write `tick`, or declare `pass {}`", kind.text),
    };
    eval.error(kind.span, format!("there is no pass `{}`", kind.text), hint)
}

impl Lowering<'_, '_> {
    /// For each cell code, its blocks of one kind.
    pub(super) fn bodies(
        &mut self,
        blocks: &[ElementBlock],
        kind: BlockKind,
        scope: &Scope,
    ) -> Vec<Vec<Stmt>> {
        let blocks: Vec<_> = blocks.iter().filter(|block| block.kind == kind).collect();
        let mut bodies: Vec<Vec<Stmt>> = Vec::new();
        // For the blocks that do not depend on `me`: which they are, their layer, and a cell that has them.
        let mut alike: BTreeMap<(Vec<usize>, Option<usize>), Code> = BTreeMap::new();
        for me in self.eval.cells.all().iter() {
            let own: Vec<usize> = (0..blocks.len()).filter(|at| blocks[*at].cells.contains(me)).collect();
            let rules: Vec<_> = own.iter().map(|at| blocks[*at].rules).collect();
            let own = (own, self.eval.layers().and_then(|layers| layers.layer_of(me)));
            if let Some(model) = alike.get(&own) {
                bodies.push(self.copy(&bodies[model.index()], &rules));
                continue;
            }
            self.eval.asked_me = false;
            bodies.push(self.within(Scope { me: Some(me), ..scope.clone() }, |this| this.blocks(&rules)));
            if !self.eval.asked_me {
                alike.insert(own, me);
            }
        }
        bodies
    }

    /// Copying checked code is less work than making it, but the back ends must still go through it.
    fn copy(&mut self, code: &[Stmt], blocks: &[&[ast::Rule]]) -> Vec<Stmt> {
        let mut statements = 0;
        each_statement(code, &mut |_| statements += 1);
        let span = blocks.iter().find_map(|rules| rules.first()).map_or(Span::default(), |rule| rule.span);
        self.eval.spend(span, statements).map_or(Vec::new(), |()| code.to_vec())
    }

    pub(super) fn passes(&mut self, blocks: &[ElementBlock]) -> Vec<Pass> {
        let mut passes = Vec::new();
        for name in &self.eval.names.passes {
            if self.eval.spend(Span::default(), self.eval.cells.codes.len() + blocks.len()).is_err() {
                break;
            }
            // A pass runs in the middle of other rules, so it shares no scratch with them.
            let scope = Scope { scratch: self.eval.storage.all_scratch(), ..Scope::of(Context::World) };
            let pass = *self.pass.insert(PassId(passes.len()));
            let bodies = self.bodies(blocks, BlockKind::Pass(pass), &scope);
            passes.push(Pass { name: name.text.clone(), bodies });
        }
        self.pass = None;
        self.refuse_circular_passes();
        for (_, service) in &self.eval.storage.turns.services {
            let name = if *service == TurnService::Wake { "wake" } else { "due" };
            passes.push(Pass { name: name.into(), bodies: vec![Vec::new(); self.eval.cells.codes.len()] });
        }
        passes
    }

    fn refuse_circular_passes(&mut self) {
        // Peel off passes that run none that is left; what remains is circular, or nests too deeply.
        let mut runs = self.runs.clone();
        for _ in 0..limits::PASS_NESTING {
            let callers: BTreeSet<PassId> = runs.keys().map(|(caller, _)| *caller).collect();
            runs.retain(|(_, called), _| callers.contains(called));
        }
        if let Some((&(_, called), &span)) = runs.iter().next() {
            let message = format!(
                "the pass `{}` ends up running itself, or passes nest deeper than the limit of {}",
                self.eval.names.passes[called.0].text,
                limits::PASS_NESTING
            );
            self.eval.report.error(
                span,
                message,
                "rules cannot recurse; use `walk`, `repeat`, or the next tick",
            );
        }
    }
}
