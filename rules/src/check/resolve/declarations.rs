//! The names in each kind of declaration.

use super::{Owner, Resolver};
use crate::Span;
use crate::syntax::ast::{
    self, Art, Content, Decl, Glyphs, MapsLine, Setting, SheetLine, SpriteArt, TestLine,
};

impl<'a> Resolver<'a> {
    /// After a syntax error the later phases may not run, so every unknown name is reported here.
    pub(super) fn declaration(&mut self, declaration: &'a ast::Declaration, after_errors: bool) {
        (self.owner, self.reports) = (Owner::Nobody, after_errors);
        self.locals.clear();
        self.ended.clear();
        match &declaration.decl {
            Decl::Element(element) => {
                for field in &element.fields {
                    field.name.iter().for_each(|name| self.field(name));
                    self.expr(&field.domain);
                }
                self.blocks(Owner::Element(element), &element.blocks);
            }
            Decl::For { cells, blocks } => {
                self.expr(cells);
                self.blocks(Owner::Anybody, blocks);
            }
            Decl::Template(template) => {
                self.parameters(&template.name, &template.parameters, declaration);
                if !self.report.is_exhausted() {
                    self.code(Owner::Anybody, &template.rules);
                }
            }
            Decl::Formula(formula) => {
                self.parameters(&formula.name, &formula.parameters, declaration);
                (self.owner, self.reports) = (Owner::Anybody, true);
                self.expr(&formula.value);
            }
            Decl::Phase(_, rules) => self.code(Owner::Nobody, rules),
            Decl::Together(rules) => self.code(Owner::Anybody, rules),
            Decl::Wrap(value) => self.expr(value),
            Decl::Saves(saves) => {
                self.exprs(&saves.version);
                saves.vars.iter().for_each(|var| self.name(&var.text, var.span));
            }
            Decl::Class { value, .. } | Decl::Const { value, .. } => {
                self.reports = true;
                self.expr(value);
            }
            Decl::Edge(cells) | Decl::Empty(cells) | Decl::Legend(ast::Legend { cells, .. }) => {
                self.expr(cells)
            }
            Decl::Table { entries, .. } => {
                entries.iter().for_each(|(cells, value)| self.exprs([cells, value]))
            }
            Decl::Var(var) => self.exprs(var.count.iter().chain([&var.domain]).chain(&var.initial)),
            Decl::Level(level) => self.level(level),
            Decl::Test(test) => test.lines.iter().for_each(|(line, _)| self.test_line(line)),
            Decl::Display(settings) => settings.iter().for_each(|(setting, _)| self.setting(setting)),
            Decl::Tile(tile) => self.tile(tile),
            Decl::Glide(glide) => {
                self.exprs([&glide.cells].into_iter().chain(&glide.over).chain(&glide.every))
            }
            Decl::Sprite(sprite) => self.sprite(sprite),
            Decl::Sheet(sheet) => sheet.lines.iter().for_each(|(line, _)| self.sheet_line(line)),
            Decl::Maps(maps) => maps.lines.iter().for_each(|(line, _)| self.maps_line(line)),
            Decl::Font(font) => match &font.glyphs {
                Glyphs::File { first, .. } => self.exprs(first),
                Glyphs::Drawn(_) => {}
            },
            Decl::Sound(sound) => self.sound(sound),
            Decl::Music(music) => self.music(music),
            Decl::Screen(screen) => self.screen(screen),
            Decl::Bdcff(rules) => {
                // It has functions of its own.
                self.reports = false;
                self.rules(rules);
            }
            Decl::Include(_) | Decl::Layer(_) | Decl::Levels(_) | Decl::Pass(_) => {}
        }
    }

    fn parameters(&mut self, of: &ast::Word, names: &[ast::Word], declaration: &ast::Declaration) {
        let scope = Span { start: of.span.end, ..declaration.span };
        names.iter().take(crate::limits::PARAMETERS + 1).for_each(|name| self.bind(name, scope));
    }

    fn code(&mut self, owner: Owner<'a>, rules: &[ast::Rule]) {
        (self.owner, self.reports) = (owner, true);
        self.rules(rules);
    }

    fn blocks(&mut self, owner: Owner<'a>, blocks: &[ast::Block]) {
        for block in blocks {
            if block.kind.text != "tick" {
                self.mention(self.names.index(&block.kind.text), block.kind.span);
            }
            self.code(owner, &block.rules);
        }
    }

    fn level(&mut self, level: &ast::Level) {
        if let Some((width, height)) = &level.size {
            self.exprs([width, height]);
        }
        level.values.iter().for_each(|preset| self.preset(preset));
    }

    fn preset(&mut self, preset: &ast::Preset) {
        self.name(&preset.name.text, preset.name.span);
        self.exprs(preset.index.iter().chain([&preset.value]));
    }

    fn test_line(&mut self, line: &TestLine) {
        match line {
            TestLine::Level { level: a, difficulty: b } | TestLine::Seeds { count: a, passing: b } => {
                self.expr(a);
                self.exprs(b);
            }
            TestLine::Set(preset) => self.preset(preset),
            TestLine::Legend(legend) => self.expr(&legend.cells),
            TestLine::Ticks(a) | TestLine::Expect(a) | TestLine::ExpectSound(a, _) | TestLine::Seed(a) => {
                self.expr(a)
            }
            TestLine::ExpectMusic(tune) => self.tune(tune),
            TestLine::Show(screen) => self.expr(screen),
            TestLine::ExpectScreen(screen) => self.exprs(screen),
            TestLine::PowerOn | TestLine::FollowRequests | TestLine::ExpectText(..) => {}
            TestLine::ExpectRequest(action) => self.action(action),
            TestLine::Picture(_) | TestLine::Arrow(_) | TestLine::Moves(_) | TestLine::ExpectSilence => {}
        }
    }

    fn setting(&mut self, setting: &Setting) {
        match setting {
            Setting::Tiles(a) | Setting::Follow(a) | Setting::Rate(a) => self.expr(a),
            Setting::Background(colour) | Setting::Border(colour) | Setting::Ink(colour) => {
                self.colour(colour)
            }
            Setting::Shared(a, b) => {
                self.colour(a);
                self.colour(b);
            }
            Setting::Status(rows) => rows.iter().for_each(|row| self.row(row)),
            Setting::Pause(line) => self.line(line),
            Setting::Multicolour(_) => {}
        }
    }

    fn row(&mut self, row: &ast::Row) {
        self.position(&row.position);
        self.exprs(&row.condition);
        match &row.content {
            Content::Text(line) => self.line(line),
            Content::Tiles(_) => {}
        }
    }

    fn position(&mut self, position: &ast::Position) {
        self.exprs([&position.row].into_iter().chain(&position.from).chain(&position.to));
    }

    fn line(&mut self, line: &ast::Line) {
        self.text(&line.text);
        line.colour.iter().for_each(|colour| self.colour(colour));
    }

    fn tile(&mut self, tile: &ast::Tile) {
        self.expr(&tile.cells);
        self.exprs(tile.joins.iter().flat_map(|joins| joins.sides.iter().chain([&joins.cells])));
        self.exprs(&tile.condition);
        match &tile.art {
            Art::Frames(_) => {}
            Art::Like { cells, colour } => {
                self.expr(cells);
                colour.iter().for_each(|colour| self.colour(colour));
            }
            Art::Sheet { column, row, frames, .. } => {
                self.exprs([column].into_iter().chain(row).chain(frames))
            }
        }
    }

    fn sprite(&mut self, sprite: &ast::Sprite) {
        self.exprs([&sprite.cells].into_iter().chain(&sprite.going).chain(&sprite.condition));
        match &sprite.art {
            SpriteArt::Frames(_) => {}
            SpriteArt::Like { cells, colour } => {
                self.expr(cells);
                colour.iter().for_each(|colour| self.colour(colour));
            }
            SpriteArt::File(art) => {
                self.exprs([&art.first].into_iter().chain(&art.row).chain(&art.frames));
                art.size.iter().for_each(|(width, height)| self.exprs([width, height]));
            }
        }
    }

    fn sheet_line(&mut self, line: &SheetLine) {
        match line {
            SheetLine::Zoom(a) | SheetLine::Margin(a) | SheetLine::Gap(a) | SheetLine::Use(_, a) => {
                self.expr(a)
            }
            SheetLine::Colour(_, colour) => self.colour(colour),
            SheetLine::HalfWidth | SheetLine::Transparent(_) => {}
        }
    }

    fn maps_line(&mut self, line: &MapsLine) {
        match line {
            MapsLine::Size(a, b) | MapsLine::Numbers(a, b) => self.exprs([a, b]),
            MapsLine::Letter(legend) => self.expr(&legend.cells),
            MapsLine::Value(preset) => self.preset(preset),
            MapsLine::Rule(_) => {}
        }
    }

    fn screen(&mut self, screen: &ast::Screen) {
        screen.music.iter().for_each(|tune| self.tune(tune));
        screen.rows.iter().for_each(|row| self.row(row));
        if let Some(menu) = &screen.menu {
            self.colour(&menu.colour);
            self.exprs(&menu.variable);
            for item in &menu.items {
                self.row(&item.row);
                self.code(Owner::Nobody, &item.rules);
            }
        }
        if let Some(entry) = &screen.entry {
            self.position(&entry.position);
            self.expr(&entry.variable);
            entry.colour.iter().for_each(|colour| self.colour(colour));
            self.code(Owner::Nobody, &entry.rules);
        }
        if let Some(rules) = &screen.tick {
            self.code(Owner::Nobody, rules);
        }
    }
}
