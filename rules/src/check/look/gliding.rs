//! Which cells glide, and as which actors.

use super::sheets::Sheets;
use super::sprites::{self, Sprite};
use super::wardrobe::Keys;
use crate::Span;
use crate::blueprint::{Actor, Drawing, Glider, Gliding};
use crate::check::eval::Evaluator;
use crate::check::layers::SEE_THROUGH;
use crate::check::value::Checked;
use crate::program::{CellSet, Code, Look};
use crate::syntax::ast::{self, Decl};

const MOST_TICKS: u32 = 32;

/// A `glide` declaration.
struct Glide {
    cells: CellSet,
    span: Span,
    under: Code,
    ticks: usize,
}

/// The tiles of `look` still have their see-through pixels.
pub fn gliding(decls: &[&Decl], look: &Look, sheets: &mut Sheets, eval: &mut Evaluator) -> Gliding {
    let mut glides: Vec<Glide> = Vec::new();
    let mut is_whole = true;
    let declared_empty =
        decls.iter().find_map(|decl| if let Decl::Empty(cell) = decl { Some(cell) } else { None });
    for decl in decls {
        let Decl::Glide(decl) = decl else { continue };
        match glide(decl, declared_empty, eval) {
            Ok(glide) => match glides.iter().find(|earlier| earlier.cells.meets(glide.cells)) {
                Some(earlier) => eval.report.given_twice("how this glides", glide.span, earlier.span),
                None => glides.push(glide),
            },
            Err(_) => is_whole = false,
        }
    }
    let sprites = sprites::sprites(decls, look, sheets, eval);
    let (Ok(sprites), true) = (sprites, is_whole) else { return Gliding::default() };
    let all = glides.iter().fold(CellSet::EMPTY, |all, glide| all | glide.cells);
    for sprite in sprites.iter().filter(|sprite| !sprite.cells.meets(all)) {
        let (message, hint) =
            (format!("`{}` does not glide", sprite.name), format!("add `glide {}`", sprite.name));
        let _ = eval.error::<()>(sprite.span, message, hint);
    }
    if glides.is_empty() {
        return Gliding::default();
    }

    let mut gliding = Gliding { actors: Vec::new(), gliders: vec![None; eval.cells.codes.len()] };
    let (mut elements, mut keys) = (Vec::new(), Keys::default());
    for glide in &glides {
        if all.contains(glide.under) && !is_raised(glide.cells, eval) {
            let message = format!(
                "`{}` glides, so it cannot lie under a sprite",
                eval.cells.codes[glide.under.index()].name
            );
            let _ = eval.error::<()>(
                glide.span,
                message,
                "name the ground with `over`, as in `glide Ghost over Floor`",
            );
        }
        for code in glide.cells.iter() {
            let Some(&element) = eval.cells.element_of.get(code.index()) else { continue };
            let rank = index_of(&mut elements, element);
            let Ok(mut actor) = actor(code, glide, rank, &sprites, look, eval) else { break };
            let stand_ins = sprites::stand_ins(code, &sprites);
            if let Some(first) = stand_ins.first() {
                let conditions =
                    Vec::from_iter(stand_ins.iter().filter_map(|sprite| sprite.condition.as_ref()));
                let key = keys.of(eval, &Vec::from_iter(conditions.chunks(1)), first.span);
                let others = stand_ins.iter().map(|sprite| with_sprite(sprite, rank, glide.ticks));
                actor.stand_ins =
                    Some((key, others.map(|other| index_of(&mut gliding.actors, other)).collect()));
            }
            let actor = index_of(&mut gliding.actors, actor);
            gliding.gliders[code.index()] = Some(Glider { actor, under: glide.under });
        }
    }
    warn_of_hidden_tiles(decls, &sprites, eval);
    gliding
}

fn warn_of_hidden_tiles(decls: &[&Decl], sprites: &[Sprite], eval: &mut Evaluator) {
    let is_hidden =
        |code| sprites::of(code, sprites).is_some() && sprites::stand_ins(code, sprites).is_empty();
    for decl in decls {
        if let Decl::Tile(ast::Tile { cells, condition: Some(condition), .. }) = decl
            && eval.constant_cells(cells).is_ok_and(|cells| !cells.is_empty() && cells.iter().all(is_hidden))
        {
            let hint = "write the same condition in a `sprite … if …`";
            eval.report.warning(
                condition.span,
                "these cells show as sprites, which this does not change",
                hint,
            );
        }
    }
}

fn with_sprite(sprite: &Sprite, rank: usize, ticks: usize) -> Actor {
    let (name, span) = (sprite.name.clone(), sprite.span);
    Actor { name, span, rank, ticks, has_sprite: true, poses: sprite.poses(), stand_ins: None }
}

/// Adds the item if it is new.
fn index_of<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

/// Whether all these cells lie above the bottom layer.
fn is_raised(cells: CellSet, eval: &Evaluator) -> bool {
    eval.storage.layers.as_ref().is_some_and(|layers| !layers.cells(0).meets(cells))
}

fn glide(decl: &ast::Glide, empty: Option<&ast::Expr>, eval: &mut Evaluator) -> Checked<Glide> {
    let cells = eval.constant_cells(&decl.cells)?;
    let ticks = decl.every.as_ref().map_or(Ok(1), |every| eval.constant_in(every, 1..=MOST_TICKS))? as usize;
    let empty = empty.map(|empty| eval.constant_cells(empty)).transpose()?.and_then(CellSet::first);
    let mut under = eval.storage.layers.as_ref().map_or(empty.unwrap_or_default(), |layers| layers.empty(0));
    if let Some(over) = &decl.over {
        let ground = eval.constant_cells(over)?;
        under = eval.one_cell(ground, over.span)?;
        if is_raised(cells, eval) {
            return eval.error(
                over.span,
                "the layers under this are drawn under its sprite",
                "leave out `over`",
            );
        } else if is_raised(ground, eval) {
            return eval.error(over.span, "this is not on the bottom layer", "name an element of that layer");
        }
    }
    Ok(Glide { cells, span: decl.cells.span, under, ticks })
}

fn actor(
    code: Code,
    glide: &Glide,
    rank: usize,
    sprites: &[Sprite],
    look: &Look,
    eval: &mut Evaluator,
) -> Checked<Actor> {
    eval.spend(glide.span, 200)?;
    let ticks = glide.ticks;
    if let Some(sprite) = sprites::of(code, sprites) {
        return Ok(with_sprite(sprite, rank, ticks));
    }
    let Some(tile) = look.tile_of[code.index()].map(|tile| &look.tiles[tile]) else {
        let message = format!("`{}` has no art to glide with", eval.cells.codes[code.index()].name);
        return eval.error(glide.span, message, "give it a `sprite` or a `tile`");
    };
    let shown = |pixel: &u8| Some(*pixel).filter(|pixel| ![SEE_THROUGH, look.background].contains(pixel));
    let drawing =
        |frame: &Vec<u8>| Drawing { width: look.tile_size, pixels: frame.iter().map(shown).collect() };
    let poses = [(); 4].map(|()| tile.frames.iter().map(drawing).collect());
    Ok(Actor {
        name: tile.name.clone(),
        span: tile.span,
        rank,
        ticks,
        has_sprite: false,
        poses,
        stand_ins: None,
    })
}
