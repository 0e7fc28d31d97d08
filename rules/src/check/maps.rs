//! The `levels { … }` block: what the letters and numbers of other programs' maps stand for.

use super::eval::Evaluator;
use super::letters::Letters;
use super::value::{Checked, Const, Value};
use super::{layers, levels};
use crate::import::MapKey;
use crate::syntax::ast::{self, Decl, ExprKind, MapsLine};
use crate::{Span, limits};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Tiled and CharPad number their tiles below this.
const NUMBERS: u32 = 1 << 16;

/// A game without the block still takes maps, through its own letters.
pub fn key(decls: &[&Decl], letters: &Letters, eval: &mut Evaluator) -> MapKey {
    let (mut key, mut letters) = (MapKey::default(), letters.clone());
    let mut given = BTreeMap::new();
    for decl in decls {
        let Decl::Maps(maps) = decl else { continue };
        for (line, span) in &maps.lines {
            if let Ok(Some(what)) = add(eval, &mut key, &mut letters, line, *span)
                && let Some(first) = given.insert(what.clone(), *span)
            {
                eval.report.given_twice(&what, *span, first);
            }
        }
    }
    key.charpad = std::mem::take(&mut eval.storage.charpad_cells);
    for &letter in letters.legend.keys() {
        key.letters.extend(letters.sole_code(eval, letter).map(|code| (letter, code)));
    }
    MapKey { layers: eval.layers().cloned(), ..key }
}

/// Gives what the line declares, if that may stand only once.
fn add(
    eval: &mut Evaluator,
    key: &mut MapKey,
    letters: &mut Letters,
    line: &MapsLine,
    span: Span,
) -> Checked<Option<String>> {
    Ok(match line {
        MapsLine::Size(across, down) => {
            let width = eval.constant_in(across, 1..=limits::WORLD_SIDE as u32)? as usize;
            let height = eval.constant_in(down, 1..=limits::WORLD_SIDE as u32)? as usize;
            levels::world_size(eval, width, height, span)?;
            key.room = (width, height);
            Some("`size`".into())
        }
        MapsLine::Rule(spellings) => {
            key.rules.extend(spellings.iter().map(|spelling| spelling.text.clone()));
            None
        }
        MapsLine::Letter(legend) => {
            letters.add(eval, legend)?;
            Some(format!("'{}'", legend.letter.text))
        }
        MapsLine::Numbers(numbers, cell) => {
            let code = match &cell.kind {
                ExprKind::List(parts) if parts.len() > 1 => layers::stack(eval, '?', parts, false)?,
                _ => eval.constant_cells(cell).and_then(|cells| eval.one_cell(cells, cell.span))?,
            };
            key.numbers.extend(ranges(eval, numbers)?.into_iter().map(|range| (range, code)));
            None
        }
        MapsLine::Value(preset) => {
            key.values.extend(levels::starting_values(eval, preset)?);
            preset.index.is_none().then(|| format!("`{}`", preset.name.text))
        }
    })
}

/// The numbers of `3`, `3..9` or `[3, 5]`.
fn ranges(eval: &mut Evaluator, numbers: &ast::Expr) -> Checked<Vec<RangeInclusive<u32>>> {
    let items = match eval.known(numbers)? {
        Value::List(items) => items.to_vec(),
        one => vec![one],
    };
    let range = |item: Value| match item {
        Value::Const(Const::Number(number)) if number < NUMBERS => Ok(number..=number),
        Value::Range(low, high) if high < NUMBERS => Ok(low..=high),
        other => eval.mistyped(&other, "a tile's or state's number, a range or a list of them", numbers.span),
    };
    items.into_iter().map(range).collect()
}
