//! What a [`Page`] shows in a world.

use super::World;
use super::run::Run;
use crate::blueprint::pages::{ALPHABET, Line, Page, Piece};
use crate::limits::COLUMNS;
use crate::program::{Code, Stmt, VarId};

/// What one character's place shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Character {
        character: char,
        colour: u8,
    },
    /// The part of a tile that lies so many characters across and down.
    Tile {
        code: Code,
        across: usize,
        down: usize,
    },
}

impl World {
    /// Each of the page's rows.
    #[doc(hidden)]
    pub fn page(&self, page: &Page) -> Vec<[Option<Mark>; COLUMNS]> {
        let vars = self.vars_after(&page.code);
        let mut rows = vec![[None; COLUMNS]; page.rows.len()];
        for line in page.lines.iter().filter(|line| line.shown.is_none_or(|shown| vars[shown.0] != 0)) {
            let marks = self.marks(line, &vars);
            let (top, left) = (line.row - page.rows.start, line.align.column(marks.len()));
            for (mark, column) in marks.into_iter().zip(left..) {
                rows[top][column] = Some(mark);
                if let (Mark::Tile { code, across, .. }, 16) = (mark, self.program.look.tile_size) {
                    rows[top + 1][column] = Some(Mark::Tile { code, across, down: 1 });
                }
            }
        }
        rows
    }

    /// What each variable would hold after a page's code, or the code that chooses tiles.
    #[doc(hidden)]
    pub fn vars_after(&self, code: &[Stmt]) -> Vec<u32> {
        let mut state = self.state.clone();
        state.rounds = 0;
        Run::new(&self.program, &mut state, &mut ()).outside_scan(code);
        state.vars
    }

    /// The rows that have anything in them, each with its number. Tiles stand as their letters.
    pub(super) fn page_rows(&self, page: &Page) -> Vec<(usize, String)> {
        let letter = |mark: Option<Mark>| match mark {
            None => Some(' '),
            Some(Mark::Character { character, .. }) => Some(character),
            Some(Mark::Tile { code, across: 0, down: 0 }) => Some(self.program.codes[code.index()].letter),
            Some(Mark::Tile { .. }) => None,
        };
        let words =
            self.page(page).into_iter().map(|row| String::from_iter(row.into_iter().filter_map(letter)));
        let rows = page.rows.clone().zip(words.map(|words| words.trim().to_string()));
        rows.filter(|(_, words)| !words.is_empty()).collect()
    }

    /// The top row of a line.
    fn marks(&self, line: &Line, vars: &[u32]) -> Vec<Mark> {
        let tile = |code: Code| {
            (0..self.program.look.tile_size / 8).map(move |across| Mark::Tile { code, across, down: 0 })
        };
        let (mut marks, mut colour) = (Vec::new(), 0);
        for piece in &line.pieces {
            let mut text = String::new();
            match piece {
                Piece::Colour(own) => colour = *own,
                Piece::ChosenColour { value, .. } => colour = vars[value.0] as u8,
                Piece::Literal(literal) => text.push_str(literal),
                Piece::Number { value, digits, padding } => text = number(vars[value.0], *digits, *padding),
                Piece::Letter { value, bit } => {
                    text.extend(ALPHABET.chars().nth((vars[value.0] >> bit) as usize % 32))
                }
                Piece::Word { value, words } => text.push_str(&words[vars[value.0] as usize]),
                Piece::OfLevel { value, text: which, room } => {
                    let level = (vars[value.0] - self.program.var(VarId::LEVEL).min) as usize;
                    text.extend(self.program.level_words(*which, *room).into_iter().nth(level));
                }
                Piece::Tiles(codes) => marks.extend(codes.iter().copied().flat_map(tile)),
                Piece::ChosenTile { value, codes } => marks.extend(tile(codes[vars[value.0] as usize])),
            }
            marks.extend(text.chars().map(|character| Mark::Character { character, colour }));
        }
        marks
    }
}

/// As [`Piece::Number`] says.
pub(crate) fn number(value: u32, digits: usize, padding: Option<char>) -> String {
    let plain = (value % 10u32.pow(digits as u32)).to_string();
    let missing = digits - plain.len();
    padding.into_iter().cycle().take(missing).chain(plain.chars()).collect()
}
