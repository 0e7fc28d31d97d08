//! Layers: which elements are on each, and the stacks that letters stand for.
//!
//! Rules are checked in cells, as in any game. A place that is not on the layer of its rules is *pinned* to its own,
//! until [`spread`] turns layers into distances.

mod spread;

pub use spread::spread;

use super::cells::{Cells, Element};
use super::eval::Evaluator;
use super::report::Report;
use super::storage::Storage;
use super::value::{Checked, Stop};
use crate::blueprint::layers::{Layer, Layers, Stack};
use crate::program::*;
use crate::syntax::ast::{self, Decl};
use crate::{Span, limits};
use std::sync::LazyLock;

/// Stands in a tile for a see-through pixel, until [`take_see_through`].
pub const SEE_THROUGH: u8 = u8::MAX;

/// Far more rows than any place reaches. A pinned step has a multiple of it added.
const PIN: i32 = 1 << 16;

static NOTHING: LazyLock<ast::Element> = LazyLock::new(|| {
    let word = |text: &str| ast::Word { text: text.into(), span: Span::default() };
    ast::Element { name: word("Nothing"), fields: Vec::new(), letters: word(" "), blocks: Vec::new() }
});

/// The same place, on a certain layer.
pub fn pin(place: &Place, layer: usize) -> Place {
    map_offsets(&unpin(place), |offset| Offset { y: offset.y + (layer as i32 + 1) * PIN, ..offset })
}

pub fn pinned(place: &Place) -> Option<usize> {
    (pins(*place.step.offsets().first()?) as usize).checked_sub(1)
}

fn unpin(place: &Place) -> Place {
    map_offsets(place, |offset| Offset { y: offset.y - pins(offset) * PIN, ..offset })
}

fn pins(offset: Offset) -> i32 {
    (offset.y + PIN / 2) / PIN
}

fn map_offsets(place: &Place, change: impl Fn(Offset) -> Offset) -> Place {
    let step = match &place.step {
        Step::Fixed(offset) => Step::Fixed(change(*offset)),
        Step::Pick(var, offsets) => Step::Pick(*var, offsets.iter().copied().map(change).collect()),
    };
    Place { from: place.from, step }
}

/// Sorts the elements into their layers, if the game declares any, and adds the element `Nothing`.
pub fn declare(
    decls: &[&Decl],
    cells: &mut Cells,
    storage: &mut Storage,
    report: &mut Report,
) -> Checked<()> {
    let declared: Vec<&ast::Layer> = decls
        .iter()
        .filter_map(|decl| if let Decl::Layer(layer) = decl { Some(layer) } else { None })
        .collect();
    let Some(last) = declared.last() else { return Ok(()) };
    let nothing = Code(cells.codes.len() as u8);
    let (mut layers, main) = sort_elements(&declared, cells, nothing, report)?;
    if layers.len() > limits::LAYERS {
        let message = format!("this passes the limit of {} layers", limits::LAYERS);
        report.error(last.name.span, message, "things that never share a cell can share a layer");
        return Err(Stop::Failed);
    }
    if cells.codes.len() == limits::CODES {
        let message = format!("too many cell codes: `Nothing` needs one of the {}", limits::CODES);
        report.error(last.name.span, message, "use fewer states, or keep a count in a variable");
        return Err(Stop::Failed);
    }
    layers[0].empty = layers[0].cells.first().unwrap_or(nothing);
    let name = &NOTHING.name.text;
    cells.codes.push(CodeInfo { name: name.clone(), element: name.clone(), letter: ' ' });
    cells.element_of.push(cells.elements.len());
    cells.elements.push(Element { decl: &NOTHING, first: nothing.index(), count: 1, fields: Vec::new() });
    let width = storage.add("spread_width", limits::WORLD_SIDE as u32, Lifetime::Level);
    storage.layers =
        Some(Layers { layers, main, nothing, stacks: Vec::new(), width, see_through: Vec::new() });
    Ok(())
}

/// The layers from the bottom, and which of them is the main one.
fn sort_elements(
    declared: &[&ast::Layer],
    cells: &Cells,
    empty: Code,
    report: &mut Report,
) -> Checked<(Vec<Layer>, usize)> {
    let within = |body: Span| {
        let is_inside = |name: Span| name.file == body.file && (body.start..body.end).contains(&name.start);
        let members = cells.elements.iter().filter(|element| is_inside(element.decl.name.span));
        members.fold(CellSet::EMPTY, |all, element| all | element.cells())
    };
    let mut loose =
        declared.iter().filter_map(|layer| layer.body).fold(cells.all(), |rest, body| rest - within(body));
    let (mut layers, mut main, mut result) = (Vec::new(), None, Ok(()));
    for layer in declared {
        let cells = layer.body.map_or_else(|| std::mem::take(&mut loose), within);
        if cells.is_empty() {
            let hint = "declare its elements between `{` and `}`; one layer may have no braces, and takes all others";
            report.error(layer.name.span, format!("the layer `{}` has no element", layer.name.text), hint);
            result = Err(Stop::Failed);
        }
        if layer.body.is_none() {
            main = Some(layers.len());
        }
        layers.push(Layer { name: Some(layer.name.text.clone()), cells, empty });
    }
    if !loose.is_empty() {
        layers.push(Layer { name: None, cells: loose, empty });
    }
    let main = main.unwrap_or(layers.len() - 1);
    result.map(|()| (layers, main))
}

/// Makes each `empty` line's element the empty one of its layer.
pub fn empties(decls: &[&Decl], eval: &mut Evaluator) {
    let mut given = std::collections::BTreeMap::new();
    for decl in decls {
        let Decl::Empty(cell) = decl else { continue };
        let Ok(code) = eval.constant_cells(cell).and_then(|cells| eval.one_cell(cells, cell.span)) else {
            continue;
        };
        let Some(layers) = &mut eval.storage.layers else { return };
        let Some(layer) = layers.layer_of(code) else { continue };
        layers.layers[layer].empty = code;
        if let Some(first) = given.insert(layer, cell.span) {
            eval.report.given_twice("this layer's `empty`", cell.span, first);
        }
    }
}

/// The layer and the class of each part of `Crate on Mark`. `class` works a part out.
pub fn parts_of_stack(
    eval: &mut Evaluator,
    written: &[&ast::Expr],
    mut class: impl FnMut(&mut Evaluator, &ast::Expr) -> Checked<CellSet>,
) -> Checked<Vec<(usize, CellSet)>> {
    let (mut parts, mut upper) = (Vec::<(usize, CellSet)>::new(), "");
    if eval.layers().is_none() {
        let span = written.iter().map(|part| part.span).reduce(Span::to).unwrap_or_default();
        let hint = "for two things in a cell, put the lower in a layer: `layer ground { element Mark '.' }`";
        return eval.error(span, "only things on different layers can be stacked", hint);
    }
    for part in written {
        let cells = class(eval, part)?;
        let name = eval.names.sources.snippet(part.span);
        let is_all_on = |layer: &usize| eval.layers().is_some_and(|it| cells.is_subset(it.cells(*layer)));
        let Some(layer) = eval.layers_among(cells).into_iter().find(is_all_on) else {
            let hint = match cells == eval.nothing() {
                true => "leave it out; to test that a thing is not there, write as in `Mark except Crate`",
                false => "name an element, or a class of one layer",
            };
            return eval.error(part.span, format!("`{name}` is not on one layer"), hint);
        };
        if parts.iter().any(|(above, _)| *above <= layer) {
            let hint = "write the highest first; layers are declared from the bottom up";
            let message = format!("`{name}` is not on a layer under that of `{upper}`");
            return eval.error(part.span, message, hint);
        }
        parts.push((layer, cells));
        upper = name;
    }
    Ok(parts)
}

/// A new code for `Crate on Mark`.
pub fn stack(eval: &mut Evaluator, letter: char, written: &[ast::Expr], is_printed: bool) -> Checked<Code> {
    let parts = parts_of_stack(eval, &Vec::from_iter(written), |eval, part| eval.constant_cells(part))?;
    let span = written.iter().map(|part| part.span).reduce(Span::to).unwrap_or_default();
    let names: Vec<_> = written.iter().map(|part| eval.names.sources.snippet(part.span)).collect();
    let layers = eval.storage.layers.clone().ok_or(Stop::Failed)?;
    let code = |index: usize| Code((layers.nothing.index() + 1 + index) as u8);
    let is_same = |known: &Stack| known.parts == parts && known.letter == letter;
    if let Some(known) = layers.stacks.iter().position(is_same) {
        return Ok(code(known));
    }
    if eval.cells.codes.len() + layers.stacks.len() == limits::CODES {
        let message = format!("too many cell codes: each stack needs one of the {}", limits::CODES);
        return eval.error(span, message, "use fewer states, or fewer letters for stacks");
    }
    let stack = Stack { name: names.join(" on "), letter, parts, is_printed };
    eval.storage.layers.iter_mut().for_each(|layers| layers.stacks.push(stack.clone()));
    Ok(code(layers.stacks.len()))
}

/// Gives see-through pixels the background's colour. Only a game with layers keeps note of them.
pub fn take_see_through(look: &mut Look, storage: &mut Storage) {
    if let Some(layers) = &mut storage.layers {
        let mask = |frame: &Vec<u8>| frame.iter().map(|pixel| *pixel == SEE_THROUGH).collect();
        layers.see_through = look.tiles.iter().map(|tile| tile.frames.iter().map(mask).collect()).collect();
    }
    let pixels = look.tiles.iter_mut().flat_map(|tile| &mut tile.frames).flatten();
    pixels.filter(|pixel| **pixel == SEE_THROUGH).for_each(|pixel| *pixel = look.background);
}
