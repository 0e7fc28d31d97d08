//! What a game with layers shows: a *look* for each different picture that a cell's tiles make together.
//!
//! The result is a game without layers whose cell codes are the looks. The shell and the native picture draw that,
//! and know nothing of layers.

mod overlay;
mod tables;

use crate::shell::art::Art;
use rockfall_rules::blueprint::Layers;
use rockfall_rules::interpreter::World;
use rockfall_rules::program::*;
use rockfall_rules::{Blueprint, Diagnostic, Span, limits};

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
}

impl Scene {
    /// A game without layers has none: the display shows its cells as they are.
    pub fn of(game: &Blueprint) -> Result<Option<Scene>, Vec<Diagnostic>> {
        let game = game.spread();
        let Some(layers) = game.additions().spread.clone() else { return Ok(None) };
        let mut painter = Painter { game: &game, layers: &layers, art: Art::new(&game)?, looks: Vec::new() };
        let covers = painter.covers().map_err(|error| vec![error])?;
        let looks = painter.looks;
        let mut scene = Scene { game, covers, layers };
        scene.game = scene.game.drawn_as(scene.program(looks));
        let advise = |error: Diagnostic| {
            let hint = format!("{}\n{FEWER_LOOKS}", error.hint.clone().unwrap_or_default());
            error.hint(hint)
        };
        Art::new(&scene.game).map_err(|errors| Vec::from_iter(errors.into_iter().map(advise)))?;
        Ok(Some(scene))
    }

    /// The look of each cell, in scan order.
    pub fn looks(&self, world: &World) -> Vec<Code> {
        world.stacks().chunks(self.layers.count()).map(|stack| self.look(stack)).collect()
    }

    /// The look of a cell that holds this on each layer.
    fn look(&self, stack: &[Code]) -> Code {
        stack.iter().fold(Code(0), |under, code| match &self.covers[code.index()] {
            Cover::Unseen => under,
            Cover::Opaque(look) => *look,
            Cover::SeeThrough(looks) => looks[under.index()],
        })
    }

    fn program(&self, looks: Vec<Drawn>) -> Program {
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

const FEWER_LOOKS: &str = "a see-through tile counts once for each look that can lie under it; move things that nothing \
                           ever stands on, such as walls, to the top layer";

/// A look.
#[derive(Clone)]
struct Drawn {
    info: CodeInfo,
    tile: Tile,
    /// Whether it is that of an element with no tile.
    is_letter: bool,
}

struct Painter<'a> {
    game: &'a Program,
    layers: &'a Layers,
    art: Art,
    /// Those of the lower layers come first.
    looks: Vec<Drawn>,
}

impl Painter<'_> {
    fn covers(&mut self) -> Result<Vec<Cover>, Diagnostic> {
        let mut covers = vec![Cover::Unseen; self.game.codes.len()];
        for layer in 0..self.layers.count() {
            let under = self.looks.clone();
            for code in self.layers.cells(layer).iter() {
                let (own, tile) = (self.alone(code), self.game.look.tile_of[code.index()]);
                let holes = tile.map_or(&[][..], |tile| self.layers.see_through(tile));
                covers[code.index()] = if layer > 0 && own.is_letter && code == self.layers.empty(layer) {
                    Cover::Unseen
                } else if layer > 0 && holes.iter().flatten().any(|hole| *hole) {
                    let over = |under: &Drawn| {
                        let name = format!("{} on {}", own.tile.name, under.tile.name);
                        let frames = overlay::frames(&self.game.look, &own.tile, holes, &under.tile);
                        Drawn { tile: Tile { name, frames, rows: Vec::new(), ..own.tile }, ..own.clone() }
                    };
                    let looks: Vec<Drawn> = under.iter().map(over).collect();
                    Cover::SeeThrough(looks.into_iter().map(|look| self.add(look)).collect::<Result<_, _>>()?)
                } else {
                    Cover::Opaque(self.add(own)?)
                };
            }
        }
        Ok(covers)
    }

    /// A cell's look with nothing under it.
    fn alone(&self, code: Code) -> Drawn {
        let (look, info) = (&self.game.look, self.game.codes[code.index()].clone());
        let tile = look.tile_of[code.index()].map(|tile| look.tiles[tile].clone());
        let letter = || {
            let shape = &self.art.shapes[self.art.shape_of[code.index()]];
            let size = 8 * self.art.scale;
            let is_set = |x: usize, y: usize| shape.frames[0][x / 8 * size + y] << (x % 8) & 0x80 != 0;
            let pixel = |at: usize| if is_set(at % size, at / size) { shape.colour } else { look.background };
            let frames = vec![(0..size * size).map(pixel).collect()];
            Tile { name: info.name.clone(), span: Span::default(), frames, rows: Vec::new() }
        };
        Drawn { is_letter: tile.is_none(), tile: tile.unwrap_or_else(letter), info }
    }

    fn add(&mut self, look: Drawn) -> Result<Code, Diagnostic> {
        if let Some(known) = self.looks.iter().position(|known| known.tile.frames == look.tile.frames) {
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
