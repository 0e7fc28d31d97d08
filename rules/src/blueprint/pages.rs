//! Text that a [`crate::program::Text`] cannot hold, title pictures, and the game's own font.
//!
//! A screen or a status area that uses any of it is a [`Page`]. If that has lines, its rows in the [`Program`] are
//! empty. A page's code works out all that it shows, between ticks and without changing the game.

use super::Blueprint;
use crate::Span;
use crate::program::{Code, Lifetime, Program, Row, Screen, Stmt, VarId};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// What initials are made of. Saved games hold positions in it, so its order is fixed.
pub const ALPHABET: &str = ".ABCDEFGHIJKLMNOPQRSTUVWXYZ!?-♥ ";

#[derive(Clone, Debug, Default)]
pub struct Pages {
    /// By index into [`Program::screens`].
    pub screens: BTreeMap<usize, Page>,
    /// With all that `say` can put in its last row.
    pub status: Option<Page>,
    /// It takes the place of some rows of `status`.
    pub pause: Option<Page>,
    /// Each glyph's rows of pixels, with the leftmost in bit 7.
    pub font: BTreeMap<char, [u8; 8]>,
    /// Sets the keys of [`super::wardrobe::Choice`], as a page's code would.
    pub tile_code: Vec<Stmt>,
    /// The `text` lines of each level, by the span of its name.
    pub(crate) level_texts: BTreeMap<Span, Vec<String>>,
    /// The scratch variables in which pages leave their values. All pages share them.
    pub(crate) values: Vec<VarId>,
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    /// Where it has no line, these are blank.
    pub rows: Range<usize>,
    /// A later one lies on an earlier one.
    pub lines: Vec<Line>,
    /// Sets the variables of the lines. It reads no cell and no control, and draws no random number.
    pub code: Vec<Stmt>,
    /// It lies above `rows`.
    pub picture: Option<Arc<Picture>>,
}

#[derive(Debug)]
pub struct Picture {
    /// Its file, and where the game names that.
    pub name: String,
    pub span: Span,
    /// Whole rows of characters, each [`Picture::WIDTH`] colours wide.
    pub pixels: Vec<u8>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub row: usize,
    pub align: Align,
    /// The first is a colour.
    pub pieces: Vec<Piece<VarId>>,
    /// 0 while the line is hidden. Without it, the line always shows.
    pub shown: Option<VarId>,
    /// Not 0 if the page's code has just changed one of the line's variables.
    pub changed: Option<VarId>,
    pub span: Span,
}

/// Where a line lies in its row. It always has room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// It starts at this column.
    From(usize),
    /// It ends before this column.
    Until(usize),
    /// It lies around half of this column.
    Centre(usize),
}

/// `V` gives a number at run time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece<V> {
    Literal(String),
    /// Of the text from here on.
    Colour(u8),
    /// The same, for a colour that is at most `most`.
    ChosenColour {
        value: V,
        most: u8,
    },
    /// The last `digits` decimal digits. Leading zeros show as `padding`, or take no room.
    Number {
        value: V,
        digits: usize,
        padding: Option<char>,
    },
    Word {
        value: V,
        words: Vec<String>,
    },
    /// The letter of [`ALPHABET`] whose position is in five bits of the value, from this one up.
    Letter {
        value: V,
        bit: u32,
    },
    /// The name of the level with this number, or that one of its texts, cut to `room`.
    OfLevel {
        value: V,
        text: Option<usize>,
        room: usize,
    },
    Tiles(Vec<Code>),
    ChosenTile {
        value: V,
        codes: Vec<Code>,
    },
}

impl Picture {
    pub const WIDTH: usize = 8 * crate::limits::COLUMNS;

    /// Its height in characters.
    pub fn rows(&self) -> usize {
        self.pixels.len() / (8 * Picture::WIDTH)
    }
}

impl Align {
    /// Where a line of this width starts.
    pub fn column(self, width: usize) -> usize {
        match self {
            Align::From(column) => column,
            Align::Until(column) => column.saturating_sub(width),
            Align::Centre(twice) => twice.saturating_sub(width) / 2,
        }
    }
}

impl<V> Piece<V> {
    /// The cells whose tiles it can show.
    pub fn codes(&self) -> &[Code] {
        if let Piece::Tiles(codes) | Piece::ChosenTile { codes, .. } = self { codes } else { &[] }
    }
}

impl Line {
    /// The rows that it covers, if a tile is `scale` characters high.
    pub fn rows(&self, scale: usize) -> Range<usize> {
        let has_tiles = self.pieces.iter().any(|piece| !piece.codes().is_empty());
        self.row..self.row + if has_tiles { scale } else { 1 }
    }
}

impl Page {
    /// The cells whose tiles it can show.
    pub fn codes(&self) -> impl Iterator<Item = Code> {
        self.lines.iter().flat_map(|line| &line.pieces).flat_map(Piece::codes).copied()
    }
}

impl Pages {
    /// The screens, then the status area, then the pause text.
    pub fn all(&self) -> impl Iterator<Item = &Page> {
        self.screens.values().chain(&self.status).chain(&self.pause)
    }

    pub fn has_pictures(&self) -> bool {
        self.screens.values().any(|page| page.picture.is_some())
    }

    /// Takes the pictures away, and moves the text that was under each to the middle of its screen.
    pub(crate) fn drop_pictures(&mut self, program: &mut Program) {
        for (screen, page) in &mut self.screens {
            let Some(picture) = page.picture.take() else { continue };
            page.rows.start = 0;
            let plain = program.screens[*screen].rows.iter_mut().map(|(row, _)| row);
            page.lines
                .iter_mut()
                .map(|line| &mut line.row)
                .chain(plain)
                .for_each(|row| *row -= picture.rows() / 2);
        }
    }

    pub fn has_code(&self) -> bool {
        !self.tile_code.is_empty() || self.all().any(|page| !page.code.is_empty())
    }

    /// Has each tile shown in place of another.
    pub fn map_codes(&mut self, new: impl Fn(Code) -> Code) {
        let pages = self.screens.values_mut().chain(&mut self.status).chain(&mut self.pause);
        for piece in pages.flat_map(|page| &mut page.lines).flat_map(|line| &mut line.pieces) {
            if let Piece::Tiles(codes) | Piece::ChosenTile { codes, .. } = piece {
                codes.iter_mut().for_each(|code| *code = new(*code));
            }
        }
    }

    /// Adds each page to the program as one more screen, so that whatever is done to rules is done to its code.
    pub(crate) fn lend(&self, program: &mut Program) {
        program.screens.extend(self.all().enumerate().map(|(at, page)| Screen {
            name: format!("page_{at}"),
            rows: vec![(0, Row::Tiles(page.codes().collect()))],
            tick: page.code.clone(),
        }));
        if !self.tile_code.is_empty() {
            program.screens.push(Screen {
                name: "tiles".into(),
                rows: Vec::new(),
                tick: self.tile_code.clone(),
            });
        }
    }

    pub(crate) fn take_back(&mut self, program: &mut Program) {
        if !self.tile_code.is_empty() {
            // Code that has been pruned to nothing still has its place.
            let code = program.screens.pop().map(|screen| screen.tick).filter(|code| !code.is_empty());
            self.tile_code = code.unwrap_or(std::mem::take(&mut self.tile_code));
        }
        let lent = program.screens.split_off(program.screens.len() - self.all().count());
        let pages = self.screens.values_mut().chain(&mut self.status).chain(&mut self.pause);
        pages.zip(lent).for_each(|(page, screen)| page.code = screen.tick);
    }
}

impl Blueprint {
    /// For a back end that runs the pages' code: that of each of [`Pages::all`] follows the screens' own, then
    /// [`Pages::tile_code`], and their values last.
    #[doc(hidden)]
    pub fn with_pages_as_screens(&self) -> Blueprint {
        let (pages, mut program) = (&self.additions().pages, (**self.program()).clone());
        pages.lend(&mut program);
        pages.values.iter().for_each(|var| program.vars[var.0].lifetime = Lifetime::Kept);
        self.with(program, |_| ())
    }

    /// Takes those screens out again.
    #[doc(hidden)]
    pub fn without_pages_as_screens(&self) -> Blueprint {
        let (mut pages, mut program) = (self.additions().pages.clone(), (**self.program()).clone());
        pages.take_back(&mut program);
        self.with(program, |additions| additions.pages = pages)
    }

    /// What [`Piece::OfLevel`] shows for each level.
    #[doc(hidden)]
    pub fn level_words(&self, text: Option<usize>, room: usize) -> Vec<String> {
        let words = self.levels.iter().map(|level| {
            let level = level.first()?;
            match text {
                None => Some(level.name.trim()),
                Some(at) => self.additions().pages.level_texts.get(&level.span?)?.get(at).map(String::as_str),
            }
        });
        words.map(|words| words.unwrap_or("").chars().take(room).collect()).collect()
    }
}
