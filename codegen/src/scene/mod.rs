//! What a game with layers shows: a *look* for each different picture that a cell's tiles make together.
//!
//! The result is a game without layers whose cell codes are the looks. The shell and the native picture draw that,
//! and know nothing of layers.

mod overlay;
mod tables;

use crate::shell::art::Art;
use rockfall_rules::blueprint::wardrobe::{Choice, Join, Wardrobe};
use rockfall_rules::blueprint::{Glider, Layers};
use rockfall_rules::interpreter::World;
use rockfall_rules::program::*;
use rockfall_rules::{Blueprint, Diagnostic, Span, limits};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Scene {
    /// Good only for drawing.
    pub game: Blueprint,
    /// By cell code.
    covers: Vec<Cover>,
    layers: Layers,
}

/// What a thing makes of the look under it.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Cover {
    Unseen,
    Opaque(Code),
    /// By the look under it.
    SeeThrough(Vec<Code>),
    /// It hides all under it, with a look by the neighbours that are of this class, as [`Join::tiles`] counts them.
    Joins(CellSet, Vec<Code>),
}

impl Scene {
    /// A game without layers or tiles that join has none: the display shows its cells as they are.
    pub fn of(game: &Blueprint) -> Result<Option<Scene>, Vec<Diagnostic>> {
        let game = game.spread_for_drawing();
        let Some(layers) = game.additions().spread.clone() else { return Ok(None) };
        let mut painter = Painter { game: &game, layers: &layers, art: Art::new(&game)?, looks: Vec::new() };
        let covers = painter.covers().map_err(|error| vec![error])?;
        let looks = painter.looks;
        let mut scene = Scene { game, covers, layers };
        let mut program = scene.program(&looks);
        let wardrobe = wardrobe(&looks, &mut program.look);
        scene.game = scene.game.drawn_as(program, |additions| {
            additions.wardrobe = wardrobe;
            additions.gliding.gliders = looks.iter().map(|look| look.glider).collect();
            additions.pages.map_codes(|code| scene.look(&scene.layers.stack(code)));
        });
        let advise = |error: Diagnostic| {
            let hint = format!("{}\n{FEWER_LOOKS}", error.hint.clone().unwrap_or_default());
            error.hint(hint)
        };
        Art::new(&scene.game).map_err(|errors| Vec::from_iter(errors.into_iter().map(advise)))?;
        Ok(Some(scene))
    }

    /// The look of each cell, in scan order.
    pub fn looks(&self, world: &World) -> Vec<Code> {
        let joined = |x: usize, y: usize, class: CellSet| {
            let joins = |side: &Offset| {
                let (x, y) = (x.wrapping_add_signed(side.x as isize), y.wrapping_add_signed(side.y as isize));
                world.stack(x, y).is_some_and(|stack| stack.iter().any(|code| class.contains(*code)))
            };
            Join::SIDES.iter().rev().fold(0, |sides, side| sides << 1 | usize::from(joins(side)))
        };
        let stacks = world.stacks().chunks(self.layers.count()).enumerate();
        let look = |(at, stack)| {
            self.look_among(stack, |class| joined(at % world.width(), at / world.width(), class))
        };
        stacks.map(look).collect()
    }

    /// The look of a cell that holds this on each layer, and stands alone.
    fn look(&self, stack: &[Code]) -> Code {
        self.look_among(stack, |_| 0)
    }

    /// `joined` gives the sides on which a class lies.
    fn look_among(&self, stack: &[Code], joined: impl Fn(CellSet) -> usize) -> Code {
        stack.iter().fold(Code(0), |under, code| match &self.covers[code.index()] {
            Cover::Unseen => under,
            Cover::Opaque(look) => *look,
            Cover::SeeThrough(looks) => looks[under.index()],
            Cover::Joins(class, looks) => looks[joined(*class)],
        })
    }

    fn program(&self, looks: &[Drawn]) -> Program {
        let mut program = (**self.game.program()).clone();
        program.codes = looks.iter().map(|look| look.info.clone()).collect();
        program.look.tiles =
            looks.iter().filter(|look| !look.is_letter).map(|look| look.tile.clone()).collect();
        let mut tiles = 0..;
        program.look.tile_of =
            looks.iter().map(|look| if look.is_letter { None } else { tiles.next() }).collect();
        for level in program.levels.iter_mut().flatten() {
            level.width /= self.layers.count();
            level.cells = level.cells.chunks(self.layers.count()).map(|stack| self.look(stack)).collect();
        }
        for (_, row) in program.screens.iter_mut().flat_map(|screen| &mut screen.rows) {
            if let Row::Tiles(codes) = row {
                codes.iter_mut().for_each(|code| *code = self.look(&self.layers.stack(*code)));
            }
        }
        program.vars[VarId::WIDTH.0] = program.var(self.layers.width()).clone();
        program
    }
}

/// Adds the tiles that can take the place of the looks' own.
fn wardrobe(looks: &[Drawn], look: &mut Look) -> Wardrobe {
    let mut wardrobe = Wardrobe::default();
    for (drawn, plain) in looks.iter().zip(&look.tile_of).filter(|(drawn, _)| !drawn.keys.is_empty()) {
        let others = look.tiles.len()..look.tiles.len() + drawn.others.len();
        look.tiles.extend(drawn.others.iter().cloned());
        let choice =
            Choice { keys: drawn.keys.clone(), tiles: plain.iter().copied().chain(others).collect() };
        wardrobe.choices.extend(plain.map(|plain| (plain, choice)));
    }
    wardrobe
}

const FEWER_LOOKS: &str = "a see-through tile counts once for each look that can lie under it; move things that nothing \
                           ever stands on, such as walls, to the top layer";

/// A look.
#[derive(Clone)]
struct Drawn {
    info: CodeInfo,
    tile: Tile,
    /// Whether it is that of an element with no tile.
    is_letter: bool,
    /// As a [`Choice`] has them, but for the first tile.
    keys: Vec<(VarId, usize)>,
    others: Vec<Tile>,
    /// If its highest thing glides. What lies under that is a look too.
    glider: Option<Glider>,
}

impl Drawn {
    fn tiles(&self) -> impl Iterator<Item = &Tile> {
        [&self.tile].into_iter().chain(&self.others)
    }

    fn looks_like(&self, other: &Drawn) -> bool {
        (&self.keys, self.glider) == (&other.keys, other.glider)
            && self.tiles().zip(other.tiles()).all(|(a, b)| a.frames == b.frames)
    }
}

struct Painter<'a> {
    game: &'a Blueprint,
    layers: &'a Layers,
    art: Art,
    /// Those of the lower layers come first.
    looks: Vec<Drawn>,
}

impl<'a> Painter<'a> {
    fn covers(&mut self) -> Result<Vec<Cover>, Diagnostic> {
        let mut covers = vec![Cover::Unseen; self.game.codes.len()];
        for layer in 0..self.layers.count() {
            let under = self.looks.clone();
            for code in self.layers.cells(layer).iter() {
                let tile = self.game.look.tile_of[code.index()];
                let (own, holes) = (self.alone(code, tile), self.holes(tile));
                let join = tile.and_then(|tile| self.game.additions().wardrobe.joins.get(&tile));
                let is_see_through = holes.iter().copied().flatten().flatten().any(|hole| *hole);
                let glider = self.game.additions().gliding.glider(code);
                covers[code.index()] = if let Some(join) = join {
                    let looks = join.tiles.iter().map(|tile| self.add(self.alone(code, Some(*tile))));
                    Cover::Joins(join.cells, looks.collect::<Result<_, _>>()?)
                } else if layer > 0 && own.is_letter && code == self.layers.empty(layer) {
                    Cover::Unseen
                } else if layer > 0 && (is_see_through || glider.is_some()) {
                    let looks = under.iter().zip(0..=u8::MAX).map(|(under, look)| {
                        let both = if is_see_through { self.over(&own, &holes, under)? } else { own.clone() };
                        self.add(Drawn { glider: glider.map(|glider| glider.over(Code(look))), ..both })
                    });
                    Cover::SeeThrough(looks.collect::<Result<_, _>>()?)
                } else if let Some(glider) = glider {
                    let ground = self.alone(glider.under, self.game.look.tile_of[glider.under.index()]);
                    let glider = Some(glider.over(self.add(ground)?));
                    Cover::Opaque(self.add(Drawn { glider, ..own })?)
                } else {
                    Cover::Opaque(self.add(own)?)
                };
            }
        }
        Ok(covers)
    }

    fn choice(&self, tile: Option<usize>) -> Choice {
        let choice = tile.and_then(|tile| self.game.additions().wardrobe.choices.get(&tile));
        choice.cloned().unwrap_or(Choice { keys: Vec::new(), tiles: tile.into_iter().collect() })
    }

    /// The see-through pixels of a tile, and of each that can take its place.
    fn holes(&self, tile: Option<usize>) -> Vec<&'a [Vec<bool>]> {
        self.choice(tile).tiles.into_iter().map(|tile| self.layers.see_through(tile)).collect()
    }

    /// One look over another. It follows the keys of both.
    fn over(&self, upper: &Drawn, holes: &[&[Vec<bool>]], lower: &Drawn) -> Result<Drawn, Diagnostic> {
        let keys = Vec::from_iter(upper.keys.iter().chain(&lower.keys).copied().collect::<BTreeSet<_>>());
        let (name, count) =
            (format!("{} on {}", upper.tile.name, lower.tile.name), keys.iter().map(|it| it.1).product());
        if count > limits::LIST {
            let message = format!("conditions give `{name}` more than {} different pictures", limits::LIST);
            return Err(Diagnostic::error(upper.tile.span, message).hint("give one of the two fewer"));
        }
        let mut tiles = (0..count).map(|index: usize| {
            let value = |wanted: VarId| {
                let weight: usize = keys.iter().take_while(|key| key.0 != wanted).map(|key| key.1).product();
                keys.iter().find(|key| key.0 == wanted).map_or(0, |key| index / weight % key.1)
            };
            let [above, below] = [upper, lower].map(|drawn| Choice::index(&drawn.keys, value));
            let top = upper.tiles().nth(above).unwrap_or(&upper.tile);
            let under = lower.tiles().nth(below).unwrap_or(&lower.tile);
            let frames = overlay::frames(&self.game.look, top, holes[above], under);
            Tile { name: name.clone(), span: top.span, frames, rows: Vec::new() }
        });
        let (tile, others) = (tiles.next().unwrap_or_else(|| upper.tile.clone()), tiles.collect());
        Ok(Drawn { tile, others, keys, ..upper.clone() })
    }

    /// A cell's look with this tile, and nothing under it.
    fn alone(&self, code: Code, tile: Option<usize>) -> Drawn {
        let (look, info) = (&self.game.look, self.game.codes[code.index()].clone());
        let Choice { keys, tiles } = self.choice(tile);
        let others = tiles.iter().skip(1).map(|tile| look.tiles[*tile].clone()).collect();
        let tile = tile.map(|tile| look.tiles[tile].clone());
        let letter = || {
            let shape = &self.art.shapes[self.art.shape_of[code.index()]];
            let size = 8 * self.art.scale;
            let is_set = |x: usize, y: usize| shape.frames[0][x / 8 * size + y] << (x % 8) & 0x80 != 0;
            let pixel = |at: usize| if is_set(at % size, at / size) { shape.colour } else { look.background };
            let frames = vec![(0..size * size).map(pixel).collect()];
            Tile { name: info.name.clone(), span: Span::default(), frames, rows: Vec::new() }
        };
        Drawn {
            is_letter: tile.is_none(),
            tile: tile.unwrap_or_else(letter),
            info,
            keys,
            others,
            glider: None,
        }
    }

    fn add(&mut self, look: Drawn) -> Result<Code, Diagnostic> {
        if let Some(known) = self.looks.iter().position(|known| known.looks_like(&look)) {
            return Ok(Code(known as u8));
        }
        if self.looks.len() == limits::CODES {
            let message = format!(
                "with `{}`, the layers make more than {} different looks",
                look.tile.name,
                limits::CODES
            );
            return Err(
                Diagnostic::error((!look.is_letter).then_some(look.tile.span), message).hint(FEWER_LOOKS)
            );
        }
        self.looks.push(look);
        Ok(Code(self.looks.len() as u8 - 1))
    }
}
