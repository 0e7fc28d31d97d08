//! Tiles and maps as grids of letters, for editors that draw, and the edits that write them back.

use crate::tokens::{self, Kind};
use crate::{Place, Snapshot};
use rockfall_rules::Span;
use rockfall_rules::analysis::SymbolKind;
use rockfall_rules::program::{Code, Level, Look, Test, TestWorld, Tile};
use std::collections::BTreeMap;

const INDENT: &str = "\n    ";

/// Text to put in place of some bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    pub place: Place,
    pub text: String,
}

/// A tile or a level's map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawing {
    pub name: String,
    /// Each is rows of letters, as a source has them. A map has one frame.
    pub frames: Vec<Vec<String>>,
    /// Where its rows are, or will be.
    pub place: Place,
    /// Why it cannot be drawn on, if it cannot.
    pub fixed: Option<String>,
    /// What goes before the first row, between each two, and after the last. Comments are among it.
    opening: String,
    gaps: Vec<String>,
    closing: String,
}

impl Drawing {
    /// The edit that gives it these frames, which may differ in number and size.
    pub fn redraw(&self, frames: &[Vec<String>]) -> Option<Edit> {
        let height = frames.first().filter(|_| self.fixed.is_none())?.len();
        let usual_gap = self.gaps.last().and_then(|gap| Some(&gap[gap.rfind('\n')?..])).unwrap_or(INDENT);
        let mut text = self.opening.clone();
        for y in 0..height {
            if y > 0 {
                text += self.gaps.get(y - 1).map_or(usual_gap, String::as_str);
            }
            let row: Option<Vec<String>> =
                frames.iter().map(|it| Some(format!("|{}|", it.get(y)?))).collect();
            text += &row?.join(" ");
        }
        Some(Edit { place: self.place.clone(), text: text + &self.closing })
    }

    /// One with no rows in the source. It will be written as a whole declaration that begins with `head`.
    fn unwritten(name: &str, frames: Vec<Vec<String>>, place: Place, head: String) -> Drawing {
        let (opening, closing) = (format!("{head} {{{INDENT}"), "\n}".into());
        Drawing { name: name.into(), frames, place, fixed: None, opening, gaps: Vec::new(), closing }
    }
}

impl Snapshot {
    /// Each tile, and then a blank one for each element that lacks one. A game with errors has none.
    pub fn tiles(&self) -> Vec<Drawing> {
        let Some(game) = self.blueprint() else { return Vec::new() };
        let look = &game.look;
        let mut drawings: Vec<Drawing> = look.tiles.iter().filter_map(|tile| self.tile(look, tile)).collect();
        let blank = vec![vec![".".repeat(look.tile_size / pixel_width(look)); look.tile_size]];
        let end = self.after(look.tiles.last().map(|tile| tile.span));
        for element in self.analysis.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Element) {
            let mut codes = game.codes.iter().zip(&look.tile_of);
            if codes.any(|(code, tile)| code.element == element.name && tile.is_none()) {
                let head = format!("\n\ntile {}", element.name);
                drawings.push(Drawing::unwritten(&element.name, blank.clone(), end.clone(), head));
            }
        }
        drawings
    }

    /// The edit that has one of [`Snapshot::tiles`] come from a file: `at` a sheet's column and row, or a set's number.
    pub fn tile_from(&self, name: &str, file: &str, at: &[usize]) -> Option<Edit> {
        let tiles = &self.blueprint()?.look.tiles;
        let (place, before) = match tiles.iter().find(|tile| tile.name == name) {
            Some(tile) => (self.place(self.declaration_around(tile.span)?)?, ""),
            None => (self.after(tiles.last().map(|tile| tile.span)), "\n\n"),
        };
        let up = "../".repeat(place.path.matches('/').count());
        let at = at.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
        Some(Edit { text: format!("{before}tile {name} from \"{up}{file}\" at {at}"), place })
    }

    /// The map of each level, at its first difficulty.
    pub fn maps(&self) -> Vec<Drawing> {
        let levels = self.blueprint().map_or(&[][..], |game| &game.levels);
        levels.iter().filter_map(|level| level.first()).map(|level| self.map(level)).collect()
    }

    /// The letters that a map can have, each with its cell. That of a `legend` is known only if a map uses it.
    pub fn map_letters(&self) -> BTreeMap<char, Option<Code>> {
        let mut letters = BTreeMap::new();
        let Some(game) = self.blueprint() else { return letters };
        for (code, info) in game.codes.iter().enumerate() {
            let is_shared =
                game.codes.iter().any(|it| it.letter == info.letter && it.element != info.element);
            if !is_shared {
                letters.entry(info.letter).or_insert(Some(Code(code as u8)));
            }
        }
        for legend in self.declarations_of("legend") {
            let letter =
                self.sources.snippet(legend).split_once('\'').and_then(|(_, rest)| rest.chars().next());
            letters.entry(letter.unwrap_or(' ')).or_default();
        }
        for (map, level) in self.maps().iter().zip(game.levels.iter().flat_map(|level| level.first())) {
            let written = map.frames.concat().concat();
            if map.fixed.is_none() && written.chars().count() == level.cells.len() {
                letters.extend(written.chars().zip(level.cells.iter().copied().map(Some)));
            }
        }
        letters
    }

    /// The edit that adds a level after the last: a screenful of `empty`, in a frame of `edge`.
    pub fn new_level(&self) -> Option<Edit> {
        let game = self.blueprint()?;
        let (width, height) = (320 / game.look.tile_size, 192 / game.look.tile_size);
        let letter = |x: usize, y: usize| {
            let is_rim = [0, width - 1].contains(&x) || [0, height - 1].contains(&y);
            game.codes[if is_rim { game.edge } else { game.empty }.index()].letter
        };
        let rows = (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect()).collect();
        let head = format!("\n\nlevel \"LEVEL {}\"", game.levels.len() + 1);
        Drawing::unwritten("", Vec::new(), self.after(self.level_declarations().last()), head).redraw(&[rows])
    }

    /// The edits that leave a game with only the levels of a file, and with no test that plays a level.
    pub fn levels_from(&self, path: &str) -> Vec<Edit> {
        let tests = self.blueprint().map_or(&[][..], |game| &game.tests).iter();
        let tests = tests.filter(|test| matches!(test.world, TestWorld::Level { .. }));
        let gone =
            self.level_declarations().chain(tests.filter_map(|test| self.declaration_around(test.span)));
        let removal = |span| Some(Edit { place: self.place(span)?, text: String::new() });
        let addition = Edit { place: self.after(None), text: format!("\n\nlevels \"{path}\"") };
        gone.filter_map(removal).chain([addition]).collect()
    }

    /// The pictures of a test, in order, each after the arrow that leads to it. An arrow may be empty.
    pub fn test_pictures(&self, test: &Test) -> Vec<(String, Vec<String>)> {
        let rows = self.declaration_around(test.span).map(|test| self.rows(test)).unwrap_or_default();
        let line = |row: &Span| self.sources.locate(*row).line;
        let strips = rows.chunk_by(|above, below| line(above) + 1 == line(below));
        strips.flat_map(|strip| self.side_by_side(strip)).collect()
    }

    fn tile(&self, look: &Look, tile: &Tile) -> Option<Drawing> {
        let declaration = self.declaration_around(tile.span)?;
        self.written(&tile.name, declaration).or_else(|| {
            let digit = |colour: &u8| match *colour {
                colour if colour == look.background => '.',
                colour => char::from_digit(colour.into(), 16).unwrap_or('.'),
            };
            let row = |row: &[u8]| row.iter().step_by(pixel_width(look)).map(digit).collect();
            let frames = tile.frames.iter().map(|frame| frame.chunks(look.tile_size).map(row).collect());
            let head = format!("tile {}", tile.name);
            let drawing = Drawing::unwritten(&tile.name, frames.collect(), self.place(declaration)?, head);
            let is_narrow = tile.frames.concat().chunks(pixel_width(look)).any(|it| it.first() != it.last());
            let joins = self.sources.snippet(declaration).split_whitespace().any(|word| word == "joins");
            let fixed = match (is_narrow, joins) {
                (true, _) => Some("It has single-width pixels, which only a sheet can hold.".into()),
                (_, true) => Some("Its pictures for each set of neighbours are not in the source.".into()),
                _ => None,
            };
            Some(Drawing { fixed, ..drawing })
        })
    }

    fn map(&self, level: &Level) -> Drawing {
        let declaration = level.span.and_then(|name| self.declaration_around(name));
        declaration.and_then(|declaration| self.written(&level.name, declaration)).unwrap_or_else(|| {
            let codes = self.blueprint().map_or(&[][..], |game| &game.codes);
            let row = |row: &[Code]| row.iter().map(|code| codes[code.index()].letter).collect();
            let rows = level.cells.chunks(level.width.max(1)).map(row).collect();
            let place = level.span.and_then(|name| self.place(name)).unwrap_or_else(|| self.after(None));
            let why = match declaration {
                Some(_) => "It has a size and no map: the rules fill it.",
                None => "It comes from a file of levels.",
            };
            Drawing {
                fixed: Some(why.into()),
                ..Drawing::unwritten(&level.name, vec![rows], place, String::new())
            }
        })
    }

    /// The rows that a declaration has, if it has any.
    fn written(&self, name: &str, declaration: Span) -> Option<Drawing> {
        let rows = self.rows(declaration);
        let gap =
            |pair: &[Span]| self.sources.snippet(Span { start: pair[0].end, end: pair[1].start, ..pair[0] });
        Some(Drawing {
            name: name.into(),
            place: self.place(rows.first()?.to(*rows.last()?))?,
            frames: self.side_by_side(&rows).into_iter().map(|(_, frame)| frame).collect(),
            fixed: None,
            opening: String::new(),
            gaps: rows.windows(2).map(|pair| gap(pair).into()).collect(),
            closing: String::new(),
        })
    }

    /// Each line's pictures in a declaration.
    fn rows(&self, declaration: Span) -> Vec<Span> {
        let text = self.sources.snippet(declaration);
        let pictures = tokens::lines(text).into_iter().flatten().filter(|token| token.kind == Kind::Pictures);
        let span = |row: &str| {
            let start = declaration.start + (row.as_ptr().addr() - text.as_ptr().addr());
            Span { start, end: start + row.len(), ..declaration }
        };
        pictures.map(|token| span(token.text)).collect()
    }

    /// The pictures in some rows, each after the arrow before it.
    fn side_by_side(&self, rows: &[Span]) -> Vec<(String, Vec<String>)> {
        let mut pictures: Vec<(String, Vec<String>)> = Vec::new();
        for row in rows {
            let parts: Vec<&str> = self.sources.snippet(*row).split('|').collect();
            pictures.resize(pictures.len().max(parts.len() / 2), Default::default());
            for ((arrow, rows), part) in pictures.iter_mut().zip(parts.chunks_exact(2)) {
                *arrow += part[0].trim();
                rows.push(part[1].into());
            }
        }
        pictures
    }

    fn declarations_of(&self, word: &str) -> impl Iterator<Item = Span> {
        let begins_so = move |span: &Span| {
            self.sources.snippet(*span).split(|it: char| !it.is_ascii_alphabetic()).next() == Some(word)
        };
        self.analysis.declarations.iter().copied().filter(begins_so)
    }

    /// Each `level`, and each `levels` that names a file, in the game's order.
    fn level_declarations(&self) -> impl Iterator<Item = Span> {
        self.analysis.declarations.iter().copied().filter(|span| {
            let after_word = self.sources.snippet(*span).strip_prefix("level");
            after_word.is_some_and(|rest| rest.trim_start_matches(['s', ' ', '\t']).starts_with('"'))
        })
    }

    /// Where a new declaration can go: at the end of the line on which another ends, or else of the first file.
    fn after(&self, other: Option<Span>) -> Place {
        let line_end = |span: Span| {
            let last = self.sources.locate(Span { start: span.end, ..span }).line;
            self.sources.line(span.file, last).end
        };
        let declaration = other.and_then(|span| self.declaration_around(span));
        let file = declaration.map(|span| span.file).unwrap_or_default();
        let end = declaration.map_or_else(|| self.sources.text(file).trim_end().len(), line_end);
        let place = self.place(Span { file, start: end, end });
        place.unwrap_or_else(|| Place { path: self.sources.name(file).into(), bytes: 0..0 })
    }
}

fn pixel_width(look: &Look) -> usize {
    if look.multicolour { 2 } else { 1 }
}
