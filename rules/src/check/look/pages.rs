//! Drafts of lines to [`Pages`], with the code that works out their values and notices a change.

use crate::blueprint::pages::{Align, Line, Page, Pages, Picture, Piece};
use crate::check::build;
use crate::check::eval::Evaluator;
use crate::check::text::{self, Draft};
use crate::limits::{COLUMNS, ROWS};
use crate::program::*;
use crate::syntax::ast::{self, Decl};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

/// What the phases have found of the game's text.
#[derive(Default)]
pub struct Drafts {
    pub screens: BTreeMap<usize, PageDraft>,
    pub controls: BTreeMap<usize, Control>,
    pub status: Vec<Placed>,
    /// By the value of `message`, from 1.
    pub says: Vec<Draft>,
    pub pause: Option<Draft>,
    pub font: BTreeMap<char, [u8; 8]>,
    /// As [`Pages::tile_code`], and the variables that it sets.
    pub tile_code: Vec<Stmt>,
    pub tile_keys: Vec<VarId>,
    /// The variables of the kind `initials`.
    pub initials: BTreeSet<VarId>,
}

pub struct PageDraft {
    pub lines: Vec<Placed>,
    pub picture: Option<Picture>,
}

/// The variables of a screen's `menu` or `enter`.
#[derive(Clone, Copy)]
pub enum Control {
    Menu { chosen: VarId },
    Entry { initials: VarId, cursor: VarId },
}

#[derive(Clone)]
pub struct Placed {
    pub row: usize,
    pub align: Align,
    pub draft: Draft,
}

impl Placed {
    pub fn centred(row: usize, draft: Draft) -> Placed {
        Placed { row, align: Align::Centre(COLUMNS), draft }
    }

    /// The same as a row of a [`Screen`], if one can say it.
    pub fn plain(&self) -> Option<(usize, Row)> {
        let row = match &self.draft.pieces[..] {
            [_, Piece::Tiles(codes)] if self.draft.guards.is_empty() => Row::Tiles(codes.clone()),
            _ => Row::Text(self.draft.plain()?),
        };
        (self.align == Align::Centre(COLUMNS)).then_some((self.row, row))
    }

    fn end(&self, scale: usize) -> usize {
        self.row + if self.draft.has_tiles() { scale } else { 1 }
    }

    fn while_message_is(mut self, message: u32) -> Placed {
        self.draft.guards.insert(0, build::var_is(VarId::MESSAGE, message));
        self
    }
}

/// The pages of all that has been drafted.
pub fn pages(decls: &[&Decl], look: &Look, eval: &mut Evaluator) -> Pages {
    let drafts = std::mem::take(&mut eval.storage.drafts);
    let levels =
        decls.iter().filter_map(|decl| if let Decl::Level(level) = decl { Some(level) } else { None });
    let mut writer =
        Writer { eval, look, levels: levels.collect(), values: Default::default(), used: [0; 3] };
    let mut pages = Pages { font: drafts.font, tile_code: drafts.tile_code, ..Pages::default() };
    for (index, PageDraft { lines, picture }) in drafts.screens {
        let first = picture.as_ref().map_or(0, |picture| (picture.rows() + 1).min(ROWS));
        let page = Page { picture: picture.map(Arc::new), ..writer.page(first..ROWS, lines) };
        pages.screens.insert(index, page);
    }
    let is_plain = |line: &Placed| matches!(line.plain(), Some((0, Row::Text(_))));
    let mut others = drafts.says.iter().chain(&drafts.pause);
    if drafts.status.len() > 1
        || !drafts.status.iter().all(is_plain)
        || others.any(|draft| draft.plain().is_none())
    {
        (pages.status, pages.pause) = writer.status(drafts.status, drafts.says, drafts.pause);
    }
    for text in writer.levels.iter().flat_map(|level| &level.texts) {
        text::warn_of_braces(writer.eval, &text.text, text.span);
    }
    let texts =
        |level: &&ast::Level| (level.name.span, level.texts.iter().map(|it| it.text.clone()).collect());
    pages.level_texts = writer.levels.iter().map(texts).collect();
    pages.values = [writer.values.concat(), drafts.tile_keys].concat();
    pages
}

/// A status area that is a page leaves the program's own texts empty.
pub fn clear_status(pages: &Pages, look: &mut Look) {
    if pages.status.is_some() {
        look.messages.iter_mut().chain(&mut look.pause).for_each(|text| text.parts.clear());
    }
}

struct Writer<'a, 'e> {
    eval: &'e mut Evaluator<'a>,
    look: &'e Look,
    levels: Vec<&'e ast::Level>,
    /// The variables of one, two and three bytes, and how many of each this page has taken.
    values: [Vec<VarId>; 3],
    used: [usize; 3],
}

impl Writer<'_, '_> {
    /// What `say` or the pause text says takes the place of all lines that reach the last row.
    fn status(
        &mut self,
        lines: Vec<Placed>,
        says: Vec<Draft>,
        pause: Option<Draft>,
    ) -> (Option<Page>, Option<Page>) {
        let scale = self.look.tile_size / 8;
        let end = lines.iter().map(|line| line.end(scale)).max().unwrap_or(1);
        let covered =
            lines.iter().filter(|line| line.end(scale) == end).map(|line| line.row).min().unwrap_or(0);
        for draft in says.iter().chain(&pause).filter(|draft| scale > 1 && draft.has_tiles()) {
            let message = "a tile of 16 pixels does not fit in this one row";
            self.eval.report.error(draft.span, message, "show it in `status { … }` or on a screen");
        }
        let give_way = |line: Placed| match line.end(scale) == end && !says.is_empty() {
            true => line.while_message_is(0),
            false => line,
        };
        let mut lines = Vec::from_iter(lines.into_iter().map(give_way));
        lines.extend(
            says.into_iter().zip(1..).map(|(it, at)| Placed::centred(end - 1, it).while_message_is(at)),
        );
        let pause = pause.map(|draft| self.page(covered..end, vec![Placed::centred(end - 1, draft)]));
        (Some(self.page(0..end, lines)), pause)
    }

    fn page(&mut self, rows: Range<usize>, lines: Vec<Placed>) -> Page {
        self.used = [0; 3];
        let mut code = Vec::new();
        let lines = lines.into_iter().map(|line| self.line(line, &mut code)).collect();
        Page { rows, lines, code, picture: None }
    }

    fn line(&mut self, Placed { row, align, draft }: Placed, code: &mut Vec<Stmt>) -> Line {
        let mut values = Vec::new();
        // A tile's colour may follow the ink.
        if draft.has_tiles() && self.look.ink.is_some() {
            values.push((self.value(15), Num::Var(VarId::INK_COLOUR)));
        }
        let Draft { guards, pieces, span } = draft;
        let pieces = pieces.into_iter().map(|piece| self.piece(piece, &mut values)).collect();
        let shown = guards.iter().any(|guard| !matches!(guard, Cond::Do(_))).then(|| self.value(1));
        if values.is_empty() && shown.is_none() {
            return Line { row, align, pieces, shown, changed: None, span };
        }
        let changed = self.value(1);
        let update = |(var, number): (VarId, Num)| {
            let differs = build::not(build::equal(Num::Var(var), number.clone()));
            build::when(differs, vec![Stmt::Set(var, number), build::set(changed, 1)])
        };
        let mut updates = Vec::from_iter(values.into_iter().map(update));
        updates.extend(
            shown.into_iter().flat_map(|shown| [update((shown, Num::Const(1))), Stmt::Leave(Label(0))]),
        );
        let mut steps = build::guarded(guards, updates, None);
        steps.extend(shown.map(|shown| update((shown, Num::Const(0)))));
        code.push(build::set(changed, 0));
        code.extend(build::block(Label(0), steps));
        Line { row, align, pieces, shown, changed: Some(changed), span }
    }

    fn piece(&mut self, piece: Piece<Num>, values: &mut Vec<(VarId, Num)>) -> Piece<VarId> {
        if let Piece::OfLevel { text: Some(at), room, .. } = piece {
            self.check_level_texts(at, room);
        }
        let mut keep = |number: Num| {
            if let Some((var, _)) = values.iter().find(|(_, known)| *known == number) {
                return *var;
            }
            let var = self.value(self.eval.storage.most(&number));
            values.push((var, number));
            var
        };
        match piece {
            Piece::Literal(text) => Piece::Literal(text),
            Piece::Colour(colour) => Piece::Colour(colour),
            Piece::Tiles(codes) => Piece::Tiles(codes),
            Piece::ChosenColour { value, most } => Piece::ChosenColour { value: keep(value), most },
            Piece::Number { value, digits, padding } => Piece::Number { value: keep(value), digits, padding },
            Piece::Letter { value, bit } => Piece::Letter { value: keep(value), bit },
            Piece::Word { value, words } => Piece::Word { value: keep(value), words },
            Piece::OfLevel { value, text, room } => Piece::OfLevel { value: keep(value), text, room },
            Piece::ChosenTile { value, codes } => Piece::ChosenTile { value: keep(value), codes },
        }
    }

    fn check_level_texts(&mut self, at: usize, room: usize) {
        for text in self.levels.iter().filter_map(|level| level.texts.get(at)) {
            let length = text.text.chars().count();
            if length > room {
                let hint = format!("the row that shows it has room for {room}; go on in another `text` line");
                self.eval.report.error(text.span, format!("this text is {length} characters long"), hint);
            }
        }
    }

    /// A variable of this page's own that can hold so much.
    fn value(&mut self, most: u32) -> VarId {
        let size = (most.max(1).ilog2() / 8).min(2) as usize;
        if self.used[size] == self.values[size].len() {
            let name = format!("shown_{}", self.values.iter().map(Vec::len).sum::<usize>());
            let most = Num::LIMIT >> (8 * (2 - size));
            self.values[size].push(self.eval.storage.add(&name, most, Lifetime::Scratch));
        }
        self.used[size] += 1;
        self.values[size][self.used[size] - 1]
    }
}
