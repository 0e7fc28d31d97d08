//! Draws one tile over another, within what a C64 character can show: one colour of its own, and one pixel width.

use rockfall_rules::program::{Look, Tile};

/// If two animations together take longer than this to repeat, the lower stands still.
const MOST_FRAMES: usize = 64;

/// The upper tile's frames, with the lower tile in its holes. The upper one's own colour and pixel width win.
pub fn frames(look: &Look, upper: &Tile, holes: &[Vec<bool>], lower: &Tile) -> Vec<Vec<u8>> {
    let (above, below) = (Colours::of(look, upper), Colours::of(look, lower));
    let own = above.own.or(below.own).unwrap_or(look.background);
    let beneath = |art: &[u8], at: usize| match (above.wide, below.wide) {
        (true, true) if Some(art[at]) != below.own => art[at],
        (true, false) if art[at] != look.background || art[at ^ 1] != look.background => own,
        _ if art[at] != look.background => own,
        _ => look.background,
    };
    let (period, lower_period) = (upper.frames.len(), lower.frames.len());
    let together = (period..=MOST_FRAMES).step_by(period).find(|count| count % lower_period == 0);
    let frame = |number: usize| {
        let (art, holes) = (&upper.frames[number % period], &holes[number % period]);
        let under = &lower.frames[together.map_or(0, |_| number % lower_period)];
        let is_hole = |at: usize| holes[at] && (holes[at ^ 1] || !above.wide);
        (0..art.len()).map(|at| if is_hole(at) { beneath(under, at) } else { art[at] }).collect()
    };
    (0..together.unwrap_or(period)).map(frame).collect()
}

struct Colours {
    /// Whether it is multicolour, with pixels in pairs.
    wide: bool,
    own: Option<u8>,
}

impl Colours {
    fn of(look: &Look, tile: &Tile) -> Colours {
        let wide =
            look.multicolour && tile.frames.iter().all(|art| art.chunks(2).all(|pair| pair[0] == pair[1]));
        let is_common = |pixel: &u8| *pixel == look.background || (wide && look.shared.contains(pixel));
        Colours { wide, own: tile.frames.iter().flatten().copied().find(|pixel| !is_common(pixel)) }
    }
}
