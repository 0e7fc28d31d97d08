//! What a game shows, checked against the C64's limits. The runtime's tables and the native picture both
//! come from this, so they agree.

use super::art::Art;
use super::font::Font;
use super::geometry::{Geometry, Strip};
use super::lines::{Lines, Piece};
use super::pages::{self, Paging};
use crate::c64::CHARACTERS;
use rockfall_rules::program::VarId;
use rockfall_rules::{Blueprint, Diagnostic};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Plan {
    pub art: Art,
    pub geometry: Geometry,
    pub lines: Lines,
    pub paging: Paging,
    pub font: Font,
    /// The font's characters that can show.
    pub glyphs: Vec<char>,
    /// If the tiles leave no room for the font, text has a character set of its own. This lists the shapes
    /// that screens show, whose first frames are copied there.
    pub text_set: Option<Vec<usize>>,
    /// Ticks from one animation frame to the next.
    pub frame_ticks: usize,
}

impl Plan {
    /// Whether there is a strip, and `text.s` prints it.
    pub fn has_plain_strip(&self) -> bool {
        self.geometry.strip && self.paging.pages.status.is_none()
    }

    pub fn new(program: &Blueprint) -> Result<Plan, Vec<Diagnostic>> {
        let (art, font) = (Art::new(program), Font(program.additions().pages.font.clone()));
        let scale = art.as_ref().map_or(program.look.tile_size / 8, |art| art.scale);
        let (art, mut lines, paging) =
            match (art, Lines::new(program, &font, scale), Paging::new(program, &font, scale)) {
                (Ok(art), Ok(lines), Ok(paging)) => (art, lines, paging),
                (art, lines, paging) => {
                    return Err([art.err(), lines.err(), paging.err()]
                        .into_iter()
                        .flatten()
                        .flatten()
                        .collect());
                }
            };
        for (screen, page) in &paging.pages.screens {
            lines.screens[*screen].multicolour = pages::is_multicolour(program, page);
        }
        let glyphs = lines.characters(&paging.characters);
        if glyphs.len() > CHARACTERS {
            let message =
                format!("the texts have {} different characters, and the C64 has {CHARACTERS}", glyphs.len());
            return Err(vec![Diagnostic::error(None, message)]);
        }
        let needs_text_set = art.characters() + glyphs.len() > CHARACTERS || paging.needs_text_set();
        let text_set = needs_text_set.then(|| shapes_on_screens(&art, &lines, &paging));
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
        let inked = lines.inks_last_line(&font) || paging.inks_last_line(program, &font, scale);
        let strip = Strip {
            rows: paging.pages.status.as_ref().map_or(1, |page| page.rows.end) + usize::from(inked),
            width: widest_status.unwrap_or(0).max(paging.status_width),
        };
        let geometry = Geometry::new(program, art.scale, strip);
        Ok(Plan { geometry, art, lines, paging, font, glyphs, text_set, frame_ticks })
    }
}

fn shapes_on_screens(art: &Art, lines: &Lines, paging: &Paging) -> Vec<usize> {
    let codes = lines.pieces().flat_map(|piece| match piece {
        Piece::Tiles(codes) => codes.as_slice(),
        _ => &[],
    });
    let codes = codes.copied().chain(paging.pages.all().flat_map(|page| page.codes()));
    Vec::from_iter(codes.map(|code| art.shape_of[code.index()]).collect::<BTreeSet<_>>())
}
