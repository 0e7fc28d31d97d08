//! Cuts 16-pixel shapes into characters, and keeps each different one once.

use super::art::Shape;

/// The pixel rows of a character or a tile, in each of its frames.
pub type Frames = Vec<Vec<u8>>;

#[derive(Clone, Debug)]
pub struct Sharing {
    pub characters: Vec<Frames>,
    /// By shape, indices into `characters`: top left, bottom left, top right, bottom right.
    pub quarters: Vec<[usize; 4]>,
}

impl Sharing {
    pub fn new(shapes: &[Shape]) -> Sharing {
        let mut known = Vec::new();
        let mut index = |shape: &Shape, at: usize| {
            let frames = quarter(shape, at);
            // A character that changes is shared only with those that change alike.
            let changes = shape.changing.as_ref().map(|changing| {
                (changing.keys.clone(), Vec::from_iter(changing.shapes.iter().map(|it| quarter(it, at))))
            });
            let changes = changes.filter(|(_, others)| others.iter().any(|other| *other != frames));
            let character = (frames, changes);
            known.iter().position(|known| *known == character).unwrap_or_else(|| {
                known.push(character);
                known.len() - 1
            })
        };
        let quarters = shapes.iter().map(|shape| [0, 1, 2, 3].map(|at| index(shape, at))).collect();
        Sharing { characters: known.into_iter().map(|(frames, _)| frames).collect(), quarters }
    }
}

fn quarter(shape: &Shape, at: usize) -> Frames {
    shortest(shape.frames.iter().map(|frame| frame[8 * at..][..8].to_vec()).collect())
}

/// The fewest frames that, repeated, make the same animation.
pub fn shortest(mut frames: Frames) -> Frames {
    let count = frames.len();
    let repeats = |period: &usize| (0..count).all(|at| frames[at] == frames[(at + period) % count]);
    frames.truncate((1..count).find(repeats).unwrap_or(count));
    frames
}
