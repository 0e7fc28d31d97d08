//! Puts the tiles that stand in for others in the look, and writes the code that chooses among them.

use crate::blueprint::wardrobe::{Choice, Join, Wardrobe};
use crate::check::build;
use crate::check::eval::Evaluator;
use crate::check::text::Draft;
use crate::check::value::{Checked, Const, Value};
use crate::program::*;
use crate::syntax::ast;
use crate::{Span, limits};
use std::collections::{BTreeMap, BTreeSet};

/// All that is declared for some cells.
#[derive(Clone)]
pub struct Outfit<'d> {
    pub cells: CellSet,
    pub joins: Option<Joins>,
    /// One for each way in which the neighbours can join.
    pub tiles: Vec<Tile>,
    /// The first whose conditions all hold is worn in their place.
    pub others: Vec<(Vec<&'d ast::Expr>, Vec<Tile>)>,
}

#[derive(Clone)]
pub struct Joins {
    cells: CellSet,
    /// Indices into [`Join::SIDES`].
    sides: Vec<usize>,
}

impl Joins {
    pub fn new(eval: &mut Evaluator, joins: &ast::Joins) -> Checked<Joins> {
        let cells = eval.constant_cells(&joins.cells)?;
        let Some(list) = &joins.sides else { return Ok(Joins { cells, sides: vec![0, 1, 2, 3] }) };
        let items = eval.known(list).and_then(|items| eval.list(items, list.span))?;
        let side =
            |item: &Value| Join::SIDES.iter().position(|it| item.sample() == Some(&Const::Direction(*it)));
        match items.iter().map(side).collect::<Option<Vec<_>>>() {
            Some(sides) if BTreeSet::from_iter(&sides).len() == sides.len() => Ok(Joins { cells, sides }),
            _ => eval.error(
                list.span,
                "a tile joins only on its sides",
                "list left, up, right or down, each once",
            ),
        }
    }

    pub fn ways(&self) -> usize {
        1 << self.sides.len()
    }

    /// The way for a bit of each of [`Join::SIDES`].
    fn way(&self, neighbours: usize) -> usize {
        self.sides.iter().enumerate().map(|(bit, side)| (neighbours >> side & 1) << bit).sum()
    }
}

/// The look has each outfit's first tile, in the same order.
pub fn install(outfits: Vec<Outfit>, look: &mut Look, eval: &mut Evaluator) {
    let (mut wardrobe, mut keys, mut classes) = (Wardrobe::default(), Keys::default(), BTreeSet::new());
    for (plain, outfit) in outfits.into_iter().enumerate() {
        let span = look.tiles[plain].span;
        let mut add = |tile: &Tile| {
            look.tiles.push(tile.clone());
            look.tiles.len() - 1
        };
        let own = Vec::from_iter([plain].into_iter().chain(outfit.tiles[1..].iter().map(&mut add)));
        if let Some(joins) = &outfit.joins {
            let tiles = std::array::from_fn(|neighbours| own[joins.way(neighbours)]);
            wardrobe.joins.insert(plain, Join { cells: joins.cells, tiles });
            if classes.insert(joins.cells) && classes.len() == Join::MOST_CLASSES + 1 {
                let message =
                    format!("this passes the limit of {} different classes to join", Join::MOST_CLASSES);
                eval.report.error(span, message, "let several tiles join the same class");
            }
        }
        if outfit.others.is_empty() {
            continue;
        }
        let conditions = Vec::from_iter(outfit.others.iter().map(|(conditions, _)| &conditions[..]));
        let key = keys.of(eval, &conditions, span);
        for (way, tile) in own.into_iter().enumerate() {
            let others = outfit.others.iter().map(|(_, tiles)| add(&tiles[way % tiles.len()]));
            let tiles = Vec::from_iter([tile].into_iter().chain(others));
            wardrobe.choices.insert(tile, Choice { keys: vec![(key, tiles.len())], tiles });
        }
    }
    if let Some(tile) = wardrobe.joins.keys().chain(wardrobe.choices.keys()).next()
        && !eval.storage.disguises.is_empty()
    {
        let message = "a game with disguises cannot have tiles with `if` or `joins`";
        eval.report.error(look.tiles[*tile].span, message, "write each disguise as `tile … if … like …`");
    }
    eval.storage.wardrobe = wardrobe;
}

/// The variables that [`key`] has made, so that the same conditions share one.
#[derive(Default)]
pub struct Keys(BTreeMap<Vec<Vec<Span>>, VarId>);

impl Keys {
    pub fn of(&mut self, eval: &mut Evaluator, lists: &[&[&ast::Expr]], span: Span) -> VarId {
        let written = lists.iter().map(|all| all.iter().map(|it| it.span).collect()).collect();
        *self.0.entry(written).or_insert_with(|| key(eval, lists, span))
    }
}

/// A variable that counts, from 1, to the first list whose conditions all hold.
fn key(eval: &mut Evaluator, lists: &[&[&ast::Expr]], span: Span) -> VarId {
    if lists.len() >= limits::LIST {
        eval.report.error(
            span,
            format!("this passes the limit of {} tiles for one cell", limits::LIST),
            "use fewer",
        );
    }
    let key = eval.storage.add("tile_choice", lists.len() as u32, Lifetime::Scratch);
    let mut code = vec![build::set(key, 0)];
    for (at, conditions) in lists.iter().enumerate().rev() {
        let tests = Draft::new(eval, span, |eval| {
            for condition in *conditions {
                let holds = eval.condition(condition)?;
                eval.guards.push(holds);
            }
            Ok(Vec::new())
        });
        if let Ok(tests) = tests {
            code.extend(build::guarded(tests.guards, vec![build::set(key, at as u32 + 1)], None));
        }
    }
    eval.storage.drafts.tile_keys.push(key);
    eval.storage.drafts.tile_code.extend(code);
    key
}
