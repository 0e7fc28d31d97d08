//! What a game shows, checked against the C64's limits. The runtime's tables and the native picture both
//! come from this, so they agree.

use super::art::Art;
use super::geometry::Geometry;
use super::lines::{Lines, Piece};
use crate::c64::CHARACTERS;
use rockfall_rules::program::VarId;
use rockfall_rules::{Diagnostic, Program};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Plan {
    pub art: Art,
    pub geometry: Geometry,
    pub lines: Lines,
    /// The font's characters that can show.
    pub glyphs: Vec<char>,
    /// If the tiles leave no room for the font, text has a character set of its own. This lists the shapes
    /// that screens show, whose first frames are copied there.
    pub text_set: Option<Vec<usize>>,
    /// Ticks from one animation frame to the next.
    pub frame_ticks: usize,
}

impl Plan {
    pub fn new(program: &Program) -> Result<Plan, Vec<Diagnostic>> {
        let art = Art::new(program);
        let lines = Lines::new(program, art.as_ref().map_or(program.look.tile_size / 8, |art| art.scale));
        let (art, lines) = match (art, lines) {
            (Ok(art), Ok(lines)) => (art, lines),
            (art, lines) => return Err(art.err().into_iter().chain(lines.err()).flatten().collect()),
        };
        let glyphs = lines.characters();
        let text_set =
            (art.characters() + glyphs.len() > CHARACTERS).then(|| shapes_on_screens(&art, &lines));
        let room = (CHARACTERS - glyphs.len()) / art.scale.pow(2);
        if let Some(shapes) = text_set.as_ref().filter(|shapes| shapes.len() > room) {
            let count = shapes.len();
            let message =
                format!("the screens show {count} different tiles, and their text leaves room for {room}");
            return Err(vec![Diagnostic::error(None, message)]);
        }
        let tick_ms = program.var(VarId::TICK_MS).initial.max(1) as usize;
        let frame_ticks = ((125 + tick_ms / 2) / tick_ms).max(1);
        let widest_status = lines.messages.iter().chain(&lines.pause).map(|line| line.width).max();
        let geometry = Geometry::new(program, art.scale, widest_status.unwrap_or(0));
        Ok(Plan { geometry, art, lines, glyphs, text_set, frame_ticks })
    }
}

fn shapes_on_screens(art: &Art, lines: &Lines) -> Vec<usize> {
    let codes = lines.pieces().flat_map(|piece| match piece {
        Piece::Tiles(codes) => codes.as_slice(),
        _ => &[],
    });
    Vec::from_iter(codes.map(|code| art.shape_of[code.index()]).collect::<BTreeSet<_>>())
}
