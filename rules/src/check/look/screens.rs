//! The rows of screens and of the status area.

use super::initials;
use super::pages::{Control, PageDraft, Placed};
use super::sheets::Sheets;
use crate::Span;
use crate::blueprint::pages::{Align, Piece};
use crate::check::build;
use crate::check::eval::Evaluator;
use crate::check::letters::Letters;
use crate::check::text::{self, Draft, Pieces, WHITE};
use crate::check::value::{Checked, Stop, Value};
use crate::limits::{self, COLUMNS, ROWS};
use crate::program::*;
use crate::syntax::ast::{self, Content};
use std::ops::Range;

const YELLOW: u8 = 7;

/// The screens, which have no code yet. One that a [`Screen`] cannot describe has no rows, but a draft of a page.
pub fn screens(
    tile_size: usize,
    letters: &Letters,
    sheets: &mut Sheets,
    eval: &mut Evaluator,
) -> Vec<Screen> {
    if let Some(extra) = eval.names.screens.get(limits::SCREENS) {
        let message = format!("this passes the limit of {} screens", limits::SCREENS);
        eval.report.error(extra.name.span, message, "use fewer");
    }
    let mut screens = Vec::new();
    for (index, decl) in eval.names.screens.iter().enumerate() {
        let mut rows = Rows::new(eval, letters, tile_size, ROWS);
        decl.rows.iter().for_each(|row| _ = rows.row(row, None));
        let menu = decl.menu.as_ref().and_then(|menu| rows.menu(menu).ok());
        let control = menu.or_else(|| rows.entry(decl.entry.as_ref()?).ok());
        let lines = rows.lines;
        eval.storage.drafts.controls.extend(control.map(|control| (index, control)));
        let picture = decl.picture.as_ref().and_then(|file| super::pictures::open(eval, sheets, file).ok());
        // Under a picture, only a page can show tiles.
        let is_plain = |(_, row): &(usize, Row)| picture.is_none() || matches!(row, Row::Text(_));
        let plain = lines.iter().map(|line| line.plain().filter(is_plain)).collect::<Option<Vec<_>>>();
        if plain.is_none() || picture.is_some() {
            let top = lines.iter().map(|line| line.row).min();
            let picture = picture.and_then(|picture| super::pictures::above(eval, picture, top));
            let lines = if plain.is_none() { lines } else { Vec::new() };
            eval.storage.drafts.screens.insert(index, PageDraft { lines, picture });
        }
        screens.push(Screen {
            name: decl.name.text.clone(),
            rows: plain.unwrap_or_default(),
            tick: Vec::new(),
        });
    }
    screens
}

/// Places lines on a screen or in the status area.
pub(super) struct Rows<'a, 'e> {
    eval: &'e mut Evaluator<'a>,
    letters: &'e Letters,
    /// Characters along a tile's side.
    scale: usize,
    height: usize,
    pub lines: Vec<Placed>,
    /// The rows and columns of the lines that always show.
    taken: Vec<(Range<usize>, Range<usize>, Span)>,
}

impl<'a, 'e> Rows<'a, 'e> {
    pub fn new(eval: &'e mut Evaluator<'a>, letters: &'e Letters, tile_size: usize, height: usize) -> Self {
        Rows { eval, letters, scale: tile_size / 8, height, lines: Vec::new(), taken: Vec::new() }
    }

    /// An item of a menu comes with the test that it is chosen, and its colour then.
    pub fn row(&mut self, row: &ast::Row, item: Option<(Cond, &ast::Expr)>) -> Checked<()> {
        let (letters, scale) = (self.letters, self.scale);
        let (Content::Text(ast::Line { text, .. }) | Content::Tiles(text)) = &row.content;
        let draft = Draft::new(self.eval, text.span, |eval| {
            if let Some(condition) = &row.condition {
                let holds = eval.condition(condition)?;
                eval.guards.push(holds);
            }
            let Content::Text(line) = &row.content else { return tiles(eval, letters, text, scale) };
            let mut colour =
                line.colour.as_ref().map_or(Ok(Piece::Colour(WHITE)), |it| text::colour(eval, it))?;
            if let Some((is_chosen, chosen)) = item {
                let chosen = text::colour(eval, chosen)?;
                colour = text::highlight(eval, is_chosen, &chosen, &colour);
            }
            text::pieces(eval, text, colour)
        })?;
        self.place(&row.position, draft, row.condition.is_none())
    }

    fn menu(&mut self, menu: &ast::Menu) -> Checked<Control> {
        let count = menu.items.len() as u32;
        // Its items may have been lost to a syntax error.
        if count == 0 && self.eval.report.has_errors() {
            return Err(Stop::Failed);
        }
        if !(1..=limits::LIST as u32).contains(&count) {
            let hint = format!("it takes 1 to {}, such as `row 12 \"START\" -> play`", limits::LIST);
            return self.eval.error(menu.span, format!("this menu has {count} items"), hint);
        }
        let chosen = match &menu.variable {
            None => {
                let var = self.eval.storage.add("menu", count, Lifetime::Kept);
                (self.eval.storage.vars[var.0].min, self.eval.storage.vars[var.0].initial) = (1, 1);
                var
            }
            Some(name) => match self.eval.known(name)? {
                Value::Var(var) if is_declared_as(self.eval.storage.var(var), count) => var,
                _ => {
                    let hint = format!("declare one with `keep choice: 1..{count}`");
                    return self.eval.error(name.span, "this variable must count the menu's items", hint);
                }
            },
        };
        for (item, number) in menu.items.iter().zip(1..) {
            let _ = self.row(&item.row, Some((build::var_is(chosen, number), &menu.colour)));
        }
        Ok(Control::Menu { chosen })
    }

    fn entry(&mut self, entry: &ast::Entry) -> Checked<Control> {
        let var = match self.eval.known(&entry.variable)? {
            Value::Var(var) if self.eval.storage.drafts.initials.contains(&var) => var,
            _ => {
                let hint = "declare one with `keep player: initials`";
                return self.eval.error(
                    entry.variable.span,
                    "only a variable of initials can be entered",
                    hint,
                );
            }
        };
        let cursor = self.eval.storage.add("entry_cursor", initials::LETTERS as u32 - 1, Lifetime::Kept);
        let draft = Draft::new(self.eval, entry.variable.span, |eval| {
            let chosen =
                entry.colour.as_ref().map_or(Ok(Piece::Colour(YELLOW)), |it| text::colour(eval, it))?;
            let mut pieces = Vec::new();
            for at in 0..initials::LETTERS {
                let is_here = build::var_is(cursor, at as u32);
                pieces.push(text::highlight(eval, is_here, &chosen, &Piece::Colour(WHITE)));
                // The brackets show the place of a space too.
                let mark = |marks: [&str; 2]| Piece::Word {
                    value: Num::Var(cursor),
                    words: (0..initials::LETTERS)
                        .map(|other| marks[usize::from(other == at)].into())
                        .collect(),
                };
                pieces.extend([mark([" ", "["]), initials::letter(&Num::Var(var), at), mark([" ", "]"])]);
            }
            Ok(pieces)
        })?;
        self.place(&entry.position, draft, true)?;
        Ok(Control::Entry { initials: var, cursor })
    }

    fn place(&mut self, position: &ast::Position, mut draft: Draft, always_shows: bool) -> Checked<()> {
        let (eval, last) = (&mut *self.eval, COLUMNS as u32 - 1);
        let height = if draft.has_tiles() { self.scale } else { 1 };
        let row = eval.constant_in(&position.row, 0..=(self.height - height) as u32)? as usize;
        let from = position.from.as_ref().map_or(Ok(0), |from| eval.constant_in(from, 0..=last))?;
        let to = position.to.as_ref().map_or(Ok(last), |to| eval.constant_in(to, from..=last))?;
        let (from, until) = (from as usize, to as usize + 1);
        draft.fit(eval, until - from, self.scale)?;
        let align = match (&position.from, &position.to) {
            (Some(_), None) => Align::From(from),
            (None, Some(_)) => Align::Until(until),
            _ => Align::Centre(from + until),
        };
        if always_shows {
            let width = draft.width(self.scale);
            let is_whole = position.from.is_none() && position.to.is_none();
            let columns = match align.column(width) {
                _ if is_whole && width < 2 => COLUMNS / 2 - 1..COLUMNS / 2 + 1,
                left => left..left + width,
            };
            self.take(row..row + height, columns, position.row.span)?;
        }
        self.lines.push(Placed { row, align, draft });
        Ok(())
    }

    fn take(&mut self, rows: Range<usize>, columns: Range<usize>, span: Span) -> Checked<()> {
        let meet = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        self.eval.spend(span, self.taken.len() / 16)?;
        match self.taken.iter().rfind(|taken| meet(&taken.0, &rows) && meet(&taken.1, &columns)) {
            Some((.., first)) => self.eval.report.given_twice("this part of the row", span, *first),
            None => self.taken.push((rows, columns, span)),
        }
        Ok(())
    }
}

fn is_declared_as(var: &Var, count: u32) -> bool {
    var.declared && var.options.is_empty() && (var.min, var.max) == (1, count)
}

fn tiles(eval: &mut Evaluator, letters: &Letters, text: &ast::Word, scale: usize) -> Checked<Pieces> {
    let codes: Vec<Code> =
        text.letters().map(|(letter, span)| letters.code(eval, letter, span)).collect::<Checked<_>>()?;
    if codes.len() * scale > COLUMNS {
        let hint = format!("a row holds {}", COLUMNS / scale);
        return eval.error(text.span, format!("this row has {} tiles", codes.len()), hint);
    }
    Ok(vec![Piece::Colour(WHITE), Piece::Tiles(codes)])
}
