//! Turns the drawings of actors into the VIC's sprites, and says which break its limits.
//!
//! The runtime's tables and the native picture both come from this, so they agree.

mod tables;

pub use tables::write;

use crate::c64::sprite::{HEIGHT, MOST_FRAMES, WIDTH};
use crate::shell::art::Art;
use rockfall_rules::blueprint::{Actor, Drawing, Gliding};
use rockfall_rules::program::{COLOURS, Look};
use rockfall_rules::{Blueprint, Diagnostic};
use std::collections::BTreeSet;
use std::ops::Range;

/// A byte holds an actor's number, from 1, and its facing.
const MOST_ACTORS: usize = 63;

/// How many actors on the stage can be noted in a tick, and how many cells that they have left.
pub const MOST_FOUND: usize = 48;
pub const MOST_GONE: usize = 16;
/// The doubt that an actor has come from a cell is twice the distance, plus this if it looked different there.
pub const OTHER_LOOK: usize = 3;
pub const MOST_DOUBT: usize = 12;
/// Characters beyond a scrolling view in which actors keep their sprites. The view lags about that far.
pub const MARGIN: usize = 4;
/// The lines by which a sprite is held down to keep it from the status line.
pub const MOST_HELD: usize = 8;
pub const NTSC_FRAME_MS: usize = 17;

/// Three bytes a row.
pub type Frame = [u8; 3 * HEIGHT];

#[derive(Clone, Debug)]
pub struct Sprites {
    pub gliding: Gliding,
    /// By actor.
    pub costumes: Vec<Costume>,
    pub frames: Vec<Frame>,
    /// The two colours that sprites with wide pixels share, unless they are those of the tiles.
    pub shared: Option<[u8; 2]>,
}

#[derive(Clone, Debug)]
pub struct Costume {
    /// By facing: indices into [`Sprites::frames`].
    pub poses: [Range<usize>; 4],
    /// The lines by which it reaches above its cell.
    pub rise: usize,
    pub is_wide: bool,
    pub colour: u8,
    /// Whether `ink_colour` replaces the colour.
    pub is_inked: bool,
}

impl Sprites {
    /// A game in which nothing glides has none.
    pub fn of(game: &Blueprint, art: &Art) -> Result<Option<Sprites>, Diagnostic> {
        let (gliding, look) = (&game.additions().gliding, &game.look);
        if gliding.actors.is_empty() {
            return Ok(None);
        }
        if let Some(actor) = gliding.actors.get(MOST_ACTORS) {
            let message = format!("with `{}`, more than {MOST_ACTORS} different looks glide", actor.name);
            return Err(Diagnostic::error(actor.span, message).hint("give several states one sprite"));
        }
        // They need a character set for each frame, and sprites take the place of the other two.
        if art.stand_ins().any(|shape| shape.frames.len() > 2) {
            let message = "in a game with sprites, a tile that changes by a condition has at most 2 frames";
            return Err(
                Diagnostic::error(gliding.actors[0].span, message).hint("draw fewer, or let nothing glide")
            );
        }
        let palettes: Vec<Palette> =
            gliding.actors.iter().map(|actor| Palette::of(actor, look)).collect::<Result<_, _>>()?;
        let shared = shared_colours(&gliding.actors, &palettes, look)?;
        let mut sprites = Sprites {
            gliding: gliding.clone(),
            costumes: Vec::new(),
            frames: Vec::new(),
            shared: (shared != look.shared).then_some(shared),
        };
        for (actor, palette) in gliding.actors.iter().zip(&palettes) {
            sprites.dress(actor, palette, shared, look);
            if sprites.frames.len() > MOST_FRAMES {
                let message =
                    format!("with `{}`, the sprites have more than {MOST_FRAMES} frames", actor.name);
                let hint = "draw fewer; a mirror image counts, and a copy in another colour does not";
                return Err(Diagnostic::error(actor.span, message).hint(hint));
            }
        }
        Ok(Some(sprites))
    }

    fn dress(&mut self, actor: &Actor, palette: &Palette, shared: [u8; 2], look: &Look) {
        let heights = actor.poses.iter().flatten().map(|drawing| drawing.rows().len());
        let height = heights.fold(look.tile_size, usize::max);
        let shared = palette.is_wide.then_some(shared);
        let poses = actor.poses.each_ref().map(|drawings| {
            let frames = Vec::from_iter(drawings.iter().map(|drawing| frame(drawing, height, shared)));
            let first =
                self.frames.windows(frames.len()).position(|known| known == frames).unwrap_or_else(|| {
                    self.frames.extend(&frames);
                    self.frames.len() - frames.len()
                });
            first..first + frames.len()
        });
        let own = palette.colours.iter().find(|colour| !shared.is_some_and(|shared| shared.contains(colour)));
        self.costumes.push(Costume {
            poses,
            rise: (height - look.tile_size) / 2,
            is_wide: palette.is_wide,
            colour: own.copied().unwrap_or(0),
            is_inked: own.is_some() && own == look.ink.as_ref(),
        });
    }
}

/// The colours of all an actor's frames.
struct Palette {
    colours: BTreeSet<u8>,
    is_wide: bool,
}

impl Palette {
    fn of(actor: &Actor, look: &Look) -> Result<Palette, Diagnostic> {
        let drawings = || actor.poses.iter().flatten();
        let colours =
            BTreeSet::from_iter(drawings().flat_map(|drawing| drawing.pixels.iter().flatten().copied()));
        let mut pairs = drawings().flat_map(Drawing::rows).flat_map(|row| row.chunks(2));
        let is_paired = pairs.all(|pair| pair.first() == pair.get(1));
        let fault = match colours.len() {
            4.. => "a sprite has up to three in all its frames",
            2.. if !is_paired => "a sprite with single-width pixels has one in all its frames",
            _ => {
                // A moving tile keeps to the `shared` colours when rules change them.
                let is_wide = colours.len() > 1 || is_paired && look.multicolour && !actor.has_sprite;
                return Ok(Palette { colours, is_wide });
            }
        };
        let message = format!("the sprite of `{}` has the colours {}", actor.name, names(&colours));
        Err(Diagnostic::error(actor.span, message).hint(fault))
    }

    fn suits(&self, shared: [u8; 2]) -> bool {
        self.colours.iter().filter(|colour| !shared.contains(colour)).count() <= 1
    }
}

/// Two colours that leave each sprite at most one of its own: the tiles' if they do.
fn shared_colours(actors: &[Actor], palettes: &[Palette], look: &Look) -> Result<[u8; 2], Diagnostic> {
    let pairs = (0..16).flat_map(|one| (one + 1..16).map(move |two| [one, two]));
    let mut pairs = Vec::from_iter([look.shared].into_iter().chain(pairs));
    for (actor, palette) in actors.iter().zip(palettes) {
        let so_far = pairs[0];
        pairs.retain(|pair| palette.suits(*pair));
        if pairs.is_empty() {
            let message = format!(
                "the sprite of `{}` has the colours {}, which do not go with those of the sprites before it",
                actor.name,
                names(&palette.colours)
            );
            let hint = format!(
                "all sprites share two colours, such as {}, and each has one more",
                names(&so_far.into())
            );
            return Err(Diagnostic::error(actor.span, message).hint(hint));
        }
    }
    Ok(pairs[0])
}

fn names(colours: &BTreeSet<u8>) -> String {
    let names = Vec::from_iter(colours.iter().map(|colour| COLOURS[usize::from(colour & 15)]));
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// A drawing in the middle of a sprite's width, and of its first `height` rows. With shared colours, its pixels are wide.
fn frame(drawing: &Drawing, height: usize, shared: Option<[u8; 2]>) -> Frame {
    let (left, top) = ((WIDTH - drawing.width) / 4 * 2, (height - drawing.rows().len()) / 2);
    let mut frame = [0; 3 * HEIGHT];
    for (at, colour) in drawing.pixels.iter().enumerate() {
        let x = left + at % drawing.width;
        let pair: u8 = match (*colour, shared) {
            (None, _) => 0b00,
            (Some(colour), Some([one, _])) if colour == one => 0b01,
            (Some(colour), Some([_, two])) if colour != two => 0b10,
            (Some(_), _) => 0b11,
        };
        frame[3 * (top + at / drawing.width) + x / 8] |= (pair >> (1 - x % 2) & 1) << (7 - x % 8);
    }
    frame
}

/// The 256ths of a cell that an actor goes in a tick.
pub fn stride(actor: &Actor) -> u8 {
    (255 / actor.ticks) as u8
}

/// Which of so many frames shows, with this many sixteenths of a cell still to go.
pub fn frame_at(part: usize, frames: usize) -> usize {
    (16 - part) % 16 * frames / 16
}
