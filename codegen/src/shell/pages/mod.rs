//! Checks a game's pages against the C64's limits, and says what they need of the character set and the strip.

pub mod bitmap;
mod code;
pub mod pictures;

pub use code::write;

use super::font::Font;
use super::lines::{black_on_the_strip, bright_among_tiles};
use crate::c64::MULTICOLOUR;
use bitmap::Bitmap;
use rockfall_rules::blueprint::pages::{ALPHABET, Line, Page, Pages, Piece};
use rockfall_rules::limits::COLUMNS;
use rockfall_rules::program::VarId;
use rockfall_rules::{Blueprint, Diagnostic};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub struct Paging {
    pub pages: Pages,
    /// By screen.
    pub bitmaps: BTreeMap<usize, Bitmap>,
    /// The font's characters that can show.
    pub characters: BTreeSet<char>,
    /// Twice the furthest that a line of the status area reaches from the middle.
    pub status_width: usize,
}

impl Paging {
    pub fn new(game: &Blueprint, font: &Font, scale: usize) -> Result<Paging, Vec<Diagnostic>> {
        let pages = game.additions().pages.clone();
        let (mut errors, mut characters, mut bitmaps) = (Vec::new(), BTreeSet::new(), BTreeMap::new());
        for (screen, page) in &pages.screens {
            match page.picture.as_deref().map(Bitmap::new) {
                Some(Ok(bitmap)) => _ = bitmaps.insert(*screen, bitmap),
                Some(Err(error)) => errors.push(error),
                None => {}
            }
        }
        for line in pages.all().flat_map(|page| &page.lines) {
            for piece in &line.pieces {
                let text = texts(game, piece).concat();
                let is_name = matches!(piece, Piece::OfLevel { text: None, .. });
                errors.extend(font.check(&text, line.span).filter(|_| !is_name));
                characters.extend(font.fold_all(&text).chars());
            }
        }
        let strip = || pages.status.iter().chain(&pages.pause);
        let strip_lines = || strip().flat_map(|page| &page.lines);
        errors.extend(
            strip_lines()
                .filter(|it| it.pieces.contains(&Piece::Colour(0)))
                .map(|it| black_on_the_strip(it.span)),
        );
        let on_screens = pages.screens.values().filter(|page| is_multicolour(game, page));
        let on_strip =
            strip().filter(|_| pages.status.as_ref().is_some_and(|page| is_multicolour(game, page)));
        errors.extend(on_screens.chain(on_strip).flat_map(|page| &page.lines).filter_map(bright_text));
        let status_width = strip_lines().map(|line| reach(game, line, scale)).max().unwrap_or(0);
        if errors.is_empty() { Ok(Paging { pages, bitmaps, characters, status_width }) } else { Err(errors) }
    }

    /// Whether tiles show where the tiles' own character sets are not to be had.
    pub fn needs_text_set(&self) -> bool {
        let under_pictures = self.pages.screens.values().filter(|page| page.picture.is_some());
        under_pictures.chain(&self.pages.status).chain(&self.pages.pause).any(has_tiles)
    }

    /// The least room that a page leaves the level's name.
    pub fn name_room(&self) -> Option<usize> {
        let pieces = self.pages.all().flat_map(|page| &page.lines).flat_map(|line| &line.pieces);
        pieces
            .filter_map(
                |it| if let Piece::OfLevel { text: None, room, .. } = it { Some(*room) } else { None },
            )
            .min()
    }

    /// Whether the status area can have a pixel set on its last line, where the split needs none.
    pub fn inks_last_line(&self, game: &Blueprint, font: &Font, scale: usize) -> bool {
        let Some(status) = &self.pages.status else { return false };
        let lines = status.lines.iter().chain(self.pages.pause.iter().flat_map(|page| &page.lines));
        let mut pieces =
            lines.filter(|line| line.rows(scale).end == status.rows.end).flat_map(|line| &line.pieces);
        pieces.any(|piece| {
            !piece.codes().is_empty() || font.descends(&font.fold_all(&texts(game, piece).concat()))
        })
    }
}

pub fn has_tiles(page: &Page) -> bool {
    page.codes().next().is_some()
}

pub fn is_multicolour(game: &Blueprint, page: &Page) -> bool {
    game.look.multicolour && has_tiles(page)
}

/// Adds an item to a list unless it is there, and says where it is.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// All the text that a piece can show. For one that is chosen, that is by its value, or by level.
fn texts(game: &Blueprint, piece: &Piece<VarId>) -> Vec<String> {
    match piece {
        Piece::Literal(text) => vec![text.clone()],
        Piece::Number { .. } => vec![('0'..='9').collect()],
        Piece::Letter { .. } => ALPHABET.chars().map(String::from).collect(),
        Piece::Word { words, .. } => words.clone(),
        Piece::OfLevel { text, room, .. } => game.level_words(*text, *room),
        Piece::Colour(_) | Piece::ChosenColour { .. } | Piece::Tiles(_) | Piece::ChosenTile { .. } => {
            Vec::new()
        }
    }
}

fn bright_text(line: &Line) -> Option<Diagnostic> {
    let colours = line.pieces.iter().filter_map(|piece| match piece {
        Piece::Colour(colour) | Piece::ChosenColour { most: colour, .. } => Some(*colour),
        _ => None,
    });
    colours
        .max()
        .filter(|colour| *colour >= MULTICOLOUR)
        .map(|colour| bright_among_tiles(colour, Some(line.span)))
}

/// The width of the least centred line that would cover this one.
fn reach(game: &Blueprint, line: &Line, scale: usize) -> usize {
    let width = |piece: &Piece<VarId>| match piece {
        Piece::Number { digits, .. } => *digits,
        Piece::Tiles(codes) => codes.len() * scale,
        Piece::ChosenTile { .. } => scale,
        other => texts(game, other).iter().map(|text| text.chars().count()).max().unwrap_or(0),
    };
    let width = line.pieces.iter().map(width).sum();
    let left = line.align.column(width);
    COLUMNS.saturating_sub(2 * left.min(COLUMNS.saturating_sub(left + width)))
}
