//! Lays out the status line and the screens: centred, and in the font's characters.

use super::font::{self, Font};
use crate::c64::MULTICOLOUR;
use rockfall_rules::limits::COLUMNS;
use rockfall_rules::program::{COLOURS, Code, Level, Row, Screen, Text, TextPart, VarId};
use rockfall_rules::{Diagnostic, Program, Span};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Lines {
    pub screens: Vec<Page>,
    /// By the value of `message`. There is at least one.
    pub messages: Vec<Line>,
    pub pause: Option<Line>,
    /// By level; empty if no text shows one.
    pub names: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Page {
    /// Each with its row.
    pub lines: Vec<(usize, Line)>,
    pub multicolour: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub pieces: Vec<Piece>,
    pub colour: u8,
    /// In characters, with every name as long as its room.
    pub width: usize,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Literal(String),
    Number {
        var: VarId,
        digits: usize,
    },
    /// The level's name, cut to this room. What it leaves unused is shared between the ends of the line.
    Name(usize),
    Tiles(Vec<Code>),
}

impl Lines {
    pub fn new(program: &Program, font: &Font, scale: usize) -> Result<Lines, Vec<Diagnostic>> {
        let name = |level: &str| font.fold_all(level.trim()).chars().take(COLUMNS).collect();
        let names: Vec<String> = program
            .levels
            .iter()
            .map(|level| level.first().map_or(String::new(), |first| name(&first.name)))
            .collect();
        let longest_name = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let mut layout = Layout { font, longest_name, scale, errors: Vec::new() };
        let look = &program.look;
        let mut lines = Lines {
            screens: program.screens.iter().map(|screen| layout.page(screen, look.multicolour)).collect(),
            messages: look.messages.iter().map(|text| layout.status(text)).collect(),
            pause: look.pause.as_ref().map(|text| layout.status(text)),
            names: Vec::new(),
        };
        if lines.messages.is_empty() {
            lines.messages.push(Line::default());
        }
        if lines.pieces().any(|piece| matches!(piece, Piece::Name(_))) {
            lines.names = names;
        }
        if layout.errors.is_empty() { Ok(lines) } else { Err(layout.errors) }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        let rows = self.screens.iter().flat_map(|page| &page.lines).map(|(_, line)| line);
        rows.chain(&self.messages).chain(&self.pause).flat_map(|line| &line.pieces)
    }

    pub fn has_numbers(&self) -> bool {
        self.pieces().any(|piece| matches!(piece, Piece::Number { .. }))
    }

    /// Whether a status line can have a pixel set in its last row, where the split needs none.
    pub fn inks_last_line(&self, font: &Font) -> bool {
        self.messages.iter().chain(&self.pause).flat_map(|line| &line.pieces).any(|piece| match piece {
            Piece::Literal(text) => font.descends(text),
            Piece::Number { .. } => font.descends("0123456789"),
            Piece::Name(_) => font.descends(&self.names.concat()),
            Piece::Tiles(_) => true,
        })
    }

    /// Every character that can show, with some more. If there are numbers, the ten digits come first.
    pub fn characters(&self, more: &BTreeSet<char>) -> Vec<char> {
        let literals = self.pieces().filter_map(|piece| match piece {
            Piece::Literal(text) => Some(text),
            _ => None,
        });
        let mut used: BTreeSet<char> = literals.chain(&self.names).flat_map(|text| text.chars()).collect();
        used.extend(more.iter().chain([&' ']));
        used.extend(('0'..='9').filter(|_| self.has_numbers()));
        let mut used = Vec::from_iter(used);
        used.sort_by_key(|character| !character.is_ascii_digit());
        used
    }
}

impl Line {
    pub fn column(&self) -> usize {
        COLUMNS.saturating_sub(self.width) / 2
    }
}

/// Warns of each level whose name shows with a `?` for a character that the font lacks, or is cut short.
/// `page_room` is the least that a page leaves it.
pub fn name_warnings(
    program: &Program,
    lines: &Lines,
    font: &Font,
    page_room: Option<usize>,
) -> Vec<Diagnostic> {
    let shown = program.levels.iter().filter_map(|level| level.first());
    let rooms =
        lines.pieces().filter_map(|piece| if let Piece::Name(room) = piece { Some(*room) } else { None });
    let Some(room) = rooms.chain(page_room.filter(|room| *room > 0)).min() else { return Vec::new() };
    let warning = |level: &Level| {
        let name = level.name.trim();
        let (message, hint) = match name.chars().find(|character| font.fold(*character).is_none()) {
            Some(lacking) => {
                (format!("the font has no {lacking:?}, so this name shows `?`"), font::CONTENTS.into())
            }
            None if name.chars().count() > room => {
                let cut: String = name.chars().take(room).collect();
                (
                    format!("this name is cut to {cut:?}"),
                    format!("a line with `{{name}}` leaves it {room} characters"),
                )
            }
            None => return None,
        };
        Some(Diagnostic::warning(level.span, message).hint(hint))
    };
    shown.filter_map(warning).collect()
}

pub fn black_on_the_strip(span: Span) -> Diagnostic {
    Diagnostic::error(span, "black text would not show: the status line is on black")
        .hint("give it another colour")
}

pub fn bright_among_tiles(colour: u8, span: Option<Span>) -> Diagnostic {
    let colour = COLOURS[usize::from(colour & 15)];
    let message = format!("text cannot be {colour} on a screen that shows multicolour tiles");
    Diagnostic::error(span, message).hint(format!("use one of {}", COLOURS[..8].join(", ")))
}

struct Layout<'a> {
    font: &'a Font,
    longest_name: usize,
    scale: usize,
    errors: Vec<Diagnostic>,
}

impl Layout<'_> {
    fn status(&mut self, text: &Text) -> Line {
        if text.colour == 0 && !text.parts.is_empty() {
            self.errors.push(black_on_the_strip(text.span));
        }
        self.line(text)
    }

    fn page(&mut self, screen: &Screen, multicolour: bool) -> Page {
        let multicolour = multicolour && screen.rows.iter().any(|(_, row)| matches!(row, Row::Tiles(_)));
        let mut lines = Vec::new();
        for (number, row) in &screen.rows {
            let (line, span) = match row {
                Row::Text(text) => (self.line(text), Some(text.span)),
                Row::Tiles(codes) => {
                    let pieces = vec![Piece::Tiles(codes.clone())];
                    (Line { pieces, colour: 0, width: codes.len() * self.scale }, None)
                }
            };
            if multicolour && line.colour >= MULTICOLOUR {
                self.errors.push(bright_among_tiles(line.colour, span));
            }
            lines.push((*number, line));
        }
        Page { lines, multicolour }
    }

    fn line(&mut self, text: &Text) -> Line {
        let width = |part: &TextPart| match part {
            TextPart::Literal(literal) => literal.chars().count(),
            TextPart::Number { digits, .. } => *digits,
            TextPart::LevelName => 0,
        };
        let fixed: usize = text.parts.iter().map(width).sum();
        let names = text.parts.iter().filter(|part| **part == TextPart::LevelName).count();
        let room = (COLUMNS.saturating_sub(fixed) / names.max(1)).min(self.longest_name);
        let pieces = text.parts.iter().filter_map(|part| match part {
            TextPart::Literal(literal) => Some(Piece::Literal(self.fold(literal, text))),
            TextPart::Number { var, digits } => Some(Piece::Number { var: *var, digits: *digits }),
            TextPart::LevelName => (room > 0).then_some(Piece::Name(room)),
        });
        Line { pieces: pieces.collect(), colour: text.colour, width: fixed + names * room }
    }

    fn fold(&mut self, literal: &str, text: &Text) -> String {
        self.errors.extend(self.font.check(literal, text.span));
        self.font.fold_all(literal)
    }
}
