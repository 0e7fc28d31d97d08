//! Writes a routine for each page, made of calls to `pages.s`.

use super::{has_tiles, index_in, texts};
use crate::c64::NEAREST_INK;
use crate::shell::charset::Charset;
use crate::shell::plan::Plan;
use crate::shell::tables::Tables;
use rockfall_rules::Blueprint;
use rockfall_rules::blueprint::pages::{ALPHABET, Align, Line, Page, Piece};
use rockfall_rules::limits::COLUMNS;
use rockfall_rules::program::{Code, VarId};

pub fn write(game: &Blueprint, plan: &Plan, charset: &Charset, out: &mut Tables) {
    let pages = &plan.paging.pages;
    out.switch("PAGE_SCREENS", pages.screens.values().any(|page| !page.lines.is_empty()));
    out.switch("PAGE_STATUS", pages.status.is_some());
    out.switch("PAGE_STATUS_TILES", pages.status.as_ref().is_some_and(has_tiles));
    out.switch("PAGE_TILES", pages.all().any(has_tiles));

    let mut writer = Writer { game, plan, charset, out, strings: Vec::new(), lists: Vec::new(), places: 0 };
    writer.out.line(".segment \"CODE\"");
    writer.entries();
    for (number, page) in pages.all().enumerate() {
        writer.page(number, page);
    }
    writer.out.line(".segment \"RODATA\"");
    writer.finish();
}

struct Writer<'a, 'o> {
    game: &'a Blueprint,
    plan: &'a Plan,
    charset: &'a Charset<'a>,
    out: &'a mut Tables<'o>,
    strings: Vec<Vec<u8>>,
    /// Of the strings among which a variable chooses.
    lists: Vec<Vec<String>>,
    /// The most decimal places that a number has or shows.
    places: usize,
}

impl Writer<'_, '_> {
    fn entries(&mut self) {
        let pages = &self.plan.paging.pages;
        let printed =
            Vec::from_iter(pages.screens.iter().enumerate().filter(|(_, (_, page))| !page.lines.is_empty()));
        if !printed.is_empty() {
            self.out.line("; Brings screen X up to date, if it is a page.");
            self.out.line("page_screen:");
            for (number, (screen, _)) in printed {
                self.out.code([format!("cpx #{screen}"), format!("beq page_{number}")]);
            }
            self.out.code(["jmp page_done"]);
        }
        if pages.status.is_some() {
            self.out.line(format!("status_show = page_{}", pages.screens.len()));
        }
        if pages.pause.is_some() {
            self.out.line(format!("page_pause = page_{}", pages.screens.len() + 1));
        }
    }

    /// Prints each row in which a line has changed, or all if `page_all` says so.
    fn page(&mut self, number: usize, page: &Page) {
        let (scale, is_strip) = (self.plan.art.scale, number >= self.plan.paging.pages.screens.len());
        if page.lines.is_empty() && !is_strip {
            return;
        }
        self.out.line(format!("page_{number}:"));
        if !page.code.is_empty() {
            self.out.code([format!("ldx #{}", self.game.screens.len() + number), "jsr screen_rules".into()]);
        }
        for row in page.rows.clone() {
            let lines = Vec::from_iter(page.lines.iter().filter(|line| line.rows(scale).contains(&row)));
            if lines.is_empty() && !is_strip {
                continue;
            }
            self.out.code(["lda page_all"]);
            for changed in lines.iter().filter_map(|line| line.changed) {
                self.load("ora", changed, 0);
            }
            self.out.code([format!("beq @after_{row}")]);
            for (at, line) in lines.into_iter().enumerate() {
                self.line(line, row - line.row, &format!("@after_{row}_{at}"));
            }
            self.out.code(match is_strip {
                true => [format!("ldx #{}", row * COLUMNS), "jsr page_to_strip".into()],
                false => [format!("ldx #{row}"), "jsr page_to_screen".into()],
            });
            self.out.line(format!("@after_{row}:"));
        }
        self.out.code(["jmp page_done"]);
    }

    /// The part of a line that lies `down` rows below its top. There, only tiles leave a mark.
    fn line(&mut self, line: &Line, down: usize, after: &str) {
        if let Some(shown) = line.shown {
            self.load("lda", shown, 0);
            self.out.code([format!("beq {after}")]);
        }
        let has_text = line.pieces[1..].iter().any(|piece| piece.codes().is_empty());
        if down > 0 && has_text {
            self.out.code(["lda #PAGE_CLEAR", "sta page_colour"]);
        }
        for piece in &line.pieces[usize::from(!has_text)..] {
            self.piece(piece, down);
        }
        match line.align {
            Align::Centre(COLUMNS) => self.out.code(["jsr page_place_centred"]),
            Align::Centre(twice) => self.out.code([format!("lda #{twice}"), "jsr page_place_around".into()]),
            Align::From(column) => self.out.code([format!("lda #{column}"), "jsr page_place_from".into()]),
            Align::Until(column) => self.out.code([format!("lda #{column}"), "jsr page_place_until".into()]),
        }
        self.out.line(format!("{after}:"));
    }

    fn piece(&mut self, piece: &Piece<VarId>, down: usize) {
        match piece {
            Piece::Colour(_) | Piece::ChosenColour { .. } if down > 0 => {}
            Piece::Colour(colour) => self.out.code([format!("lda #{colour}"), "sta page_colour".into()]),
            Piece::ChosenColour { value, .. } => {
                self.load("lda", *value, 0);
                self.out.code(["sta page_colour"]);
            }
            Piece::Literal(text) => {
                let string = self.text(text);
                self.call("page_text", &string);
            }
            Piece::Number { value, digits, padding } => self.number(*value, *digits, *padding),
            Piece::Letter { value, bit } => {
                self.load("lda", *value, 0);
                self.load("ldx", *value, 1);
                self.out.code([format!("ldy #{bit}"), "jsr page_letter".into()]);
            }
            Piece::Word { value, .. } | Piece::OfLevel { value, .. } => {
                let first =
                    if let Piece::OfLevel { .. } = piece { self.game.var(VarId::LEVEL).min } else { 0 };
                let mut texts = texts(self.game, piece);
                // A game may have no level.
                texts.resize(texts.len().max(1), String::new());
                let strings = texts.iter().map(|text| self.text(text)).collect();
                self.choose("page_text", *value, first, strings);
            }
            Piece::Tiles(codes) if codes.is_empty() => {}
            Piece::Tiles(codes) => {
                let string = self.tiles(codes, down);
                self.call("page_tiles", &string);
            }
            Piece::ChosenTile { value, codes } => {
                let strings = codes.iter().map(|code| self.tiles(&[*code], down)).collect();
                self.choose("page_tiles", *value, 0, strings);
            }
        }
    }

    fn number(&mut self, value: VarId, digits: usize, padding: Option<char>) {
        self.places = self.places.max(digits).max(self.game.var(value).max.to_string().len());
        for (byte, mnemonic) in ["lda", "ldx", "ldy"].into_iter().enumerate() {
            self.load(mnemonic, value, byte);
        }
        let padding = match padding {
            Some('0') => "PAGE_ZEROS",
            Some(_) => "PAGE_SPACES",
            None => "PAGE_NO_PADDING",
        };
        self.out.code([
            "jsr page_take",
            &format!("lda #{padding}"),
            &format!("ldx #{digits}"),
            "jsr page_number",
        ]);
    }

    fn load(&mut self, mnemonic: &str, var: VarId, byte: usize) {
        self.out.code([format!("{mnemonic} {}", self.out.operand(var, byte))]);
    }

    fn call(&mut self, routine: &str, address: &str) {
        self.out.code([format!("lda #<{address}"), format!("ldx #>{address}"), format!("jsr {routine}")]);
    }

    /// Calls a routine with the string for a variable's value. `first` is the value of the first.
    fn choose(&mut self, routine: &str, value: VarId, first: u32, strings: Vec<String>) {
        let list = format!("page_list_{}", index_in(&mut self.lists, strings));
        self.load("ldy", value, 0);
        self.out.code([format!("lda {list}_low-{first},y"), format!("ldx {list}_high-{first},y")]);
        self.out.code([format!("jsr {routine}")]);
    }

    fn text(&mut self, text: &str) -> String {
        let glyphs = self.plan.font.fold_all(text).chars().map(|it| self.charset.glyph(it)).collect();
        self.string(glyphs)
    }

    /// One row of the tiles' characters, each followed by its colour.
    fn tiles(&mut self, codes: &[Code], down: usize) -> String {
        let (art, mut bytes) = (&self.plan.art, Vec::new());
        for code in codes {
            let shape = art.shape(*code);
            for character in self.charset.characters(*code).into_iter().skip(down).step_by(art.scale) {
                bytes.extend([character, shape.marked_colour()]);
            }
        }
        self.string(bytes)
    }

    fn string(&mut self, bytes: Vec<u8>) -> String {
        format!("page_string_{}", index_in(&mut self.strings, bytes))
    }

    fn finish(self) {
        let Writer { plan, charset, out, strings, lists, places, .. } = self;
        for (at, bytes) in strings.into_iter().enumerate() {
            out.table(&format!("page_string_{at}"), [bytes.len() as u8].into_iter().chain(bytes));
        }
        for (at, strings) in lists.iter().enumerate() {
            out.addresses(&format!("page_list_{at}"), strings);
        }
        out.constant("PAGE_PLACES", places);
        if places > 0 {
            out.table("page_digits", ('0'..='9').map(|digit| charset.glyph(digit)));
            for byte in 0..3 {
                let powers = (0..places as u32).map(|place| 10u32.pow(place).to_le_bytes()[byte]);
                out.table(&format!("page_powers_{byte}"), powers);
            }
        }
        let mut pieces = plan.paging.pages.all().flat_map(|page| &page.lines).flat_map(|line| &line.pieces);
        let has_letters = pieces.any(|piece| matches!(piece, Piece::Letter { .. }));
        out.switch("PAGE_LETTERS", has_letters);
        if has_letters {
            out.table("page_alphabet", ALPHABET.chars().map(|letter| charset.glyph(letter)));
        }
        let is_inked = |code: Code| plan.art.shape(code).inked;
        let inked = plan.paging.pages.all().flat_map(Page::codes).any(is_inked);
        out.switch("PAGE_INK", inked);
        if inked {
            out.accessor("page_load_ink", "ldx", VarId::INK_COLOUR, 0);
            let inks = if plan.art.multicolour { NEAREST_INK } else { std::array::from_fn(|ink| ink as u8) };
            out.table("page_inks", inks);
        }
    }
}
