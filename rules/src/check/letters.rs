//! What the letters of maps stand for, and the cells that are `empty` and beyond the `edge`.

use super::eval::Evaluator;
use super::layers;
use super::value::{Checked, Stop};
use crate::Span;
use crate::program::*;
use crate::syntax::ast::{self, Decl, ExprKind};
use std::collections::BTreeMap;

#[derive(Clone, Default)]
pub struct Letters {
    pub legend: BTreeMap<char, CellSet>,
    pub edge: Code,
    pub empty: Code,
}

/// Each letter matches the cells that it is printed for, until a `legend` says otherwise.
pub fn check(decls: &[&Decl], eval: &mut Evaluator) -> Letters {
    let mut letters = Letters::default();
    for (code, info) in (eval.cells.all() - eval.nothing()).iter().zip(&eval.cells.codes) {
        let cells = letters.legend.entry(info.letter).or_default();
        *cells = *cells | CellSet::of(code);
    }
    let (mut edge, mut empty) = (None, None);
    for decl in decls {
        if let Decl::Legend(legend) = decl {
            let _ = letters.give(eval, legend, true);
        } else if let Decl::Edge(cell) = decl {
            edge = only_cell(eval, cell, edge, "edge").or(edge);
        } else if let (Decl::Empty(cell), None) = (decl, eval.layers()) {
            empty = only_cell(eval, cell, empty, "empty").or(empty);
        }
    }
    letters.empty = eval.nothing().first().or(empty).unwrap_or_default();
    letters.edge = edge.unwrap_or(letters.empty);
    letters
}

fn only_cell(eval: &mut Evaluator, cell: &ast::Expr, earlier: Option<Code>, what: &str) -> Option<Code> {
    if earlier.is_some() {
        return eval.error(cell.span, format!("`{what}` is declared twice"), "keep one of them").ok();
    }
    let cells = eval.constant_cells(cell).ok()?;
    eval.one_cell(cells, cell.span).ok()
}

impl Letters {
    /// A letter that only a part of the game knows.
    pub fn add(&mut self, eval: &mut Evaluator, legend: &ast::Legend) -> Checked<()> {
        self.give(eval, legend, false)
    }

    fn give(&mut self, eval: &mut Evaluator, legend: &ast::Legend, is_printed: bool) -> Checked<()> {
        let letter = legend.letter.text.chars().next().ok_or(Stop::Failed)?;
        let cells = match &legend.cells.kind {
            ExprKind::List(parts) if parts.len() > 1 => {
                CellSet::of(layers::stack(eval, letter, parts, is_printed)?)
            }
            _ => eval.constant_cells(&legend.cells)?,
        };
        self.legend.insert(letter, cells);
        Ok(())
    }

    /// The cells that a letter matches.
    pub fn cells(&self, eval: &mut Evaluator, letter: char, span: Span) -> Checked<CellSet> {
        let cells = self.legend.get(&letter).copied().unwrap_or_default();
        if !cells.is_empty() {
            return Ok(cells);
        }
        let hint = match letter {
            '\t' => "this is a tab, whose width is not certain; use spaces in a picture".into(),
            '\u{a0}' => crate::diagnostic::NO_BREAK_SPACE.into(),
            _ => format!("give an element this letter, or add `legend {letter:?} = …`"),
        };
        eval.error(span, format!("no element has the letter {letter:?}"), hint)
    }

    /// The cell that a letter puts in a map.
    pub fn code(&self, eval: &mut Evaluator, letter: char, span: Span) -> Checked<Code> {
        let cells = self.cells(eval, letter, span)?;
        if let Some(code) = self.sole_code(eval, letter) {
            return Ok(code);
        }
        let [a, b] = two_elements(eval, cells)
            .ok_or(Stop::Failed)?
            .map(|code| &eval.cells.codes[code.index()].element);
        let message = format!("{letter:?} could be `{a}` or `{b}`");
        eval.error(span, message, format!("choose with `legend {letter:?} = {a}`, or use another letter"))
    }

    /// The first cell that a letter matches, if all that it matches are of one element.
    pub fn sole_code(&self, eval: &Evaluator, letter: char) -> Option<Code> {
        let cells = *self.legend.get(&letter)?;
        cells.first().filter(|_| two_elements(eval, cells).is_none())
    }
}

/// Cells of two elements that a class, or a part of a stack, could be.
fn two_elements(eval: &Evaluator, cells: CellSet) -> Option<[Code; 2]> {
    let first = cells.first()?;
    if let Some(stack) = eval.layers().and_then(|layers| layers.listed(first)) {
        return stack.parts.iter().find_map(|(_, cells)| two_elements(eval, *cells));
    }
    Some([first, (cells - eval.cells.element(first).cells()).first()?])
}
