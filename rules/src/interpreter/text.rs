//! What a game's texts say in a world: its screens and status line as plain words.

use super::World;
use crate::blueprint::pages::Page;
use crate::limits;
use crate::program::{Row, Text, TextPart, VarId};

impl World {
    /// A screen's rows from the top, each with its number. Tiles stand as their letters.
    pub fn screen_rows(&self, screen: usize) -> Vec<(usize, String)> {
        if let Some(page) =
            self.program.additions().pages.screens.get(&screen).filter(|it| !it.lines.is_empty())
        {
            return self.page_rows(page);
        }
        let words = |row: &Row| match row {
            Row::Text(text) => self.text(text),
            Row::Tiles(codes) => codes.iter().map(|code| self.program.codes[code.index()].letter).collect(),
        };
        let mut rows: Vec<_> =
            self.program.screens[screen].rows.iter().map(|(at, row)| (*at, words(row))).collect();
        rows.sort_by_key(|(at, _)| *at);
        rows
    }

    /// The status line, or what `say` has put in its place. Several rows have line breaks between them.
    pub fn status(&self) -> Option<String> {
        let plain = self.program.look.messages.get(self.var(VarId::MESSAGE) as usize);
        self.strip(self.program.additions().pages.status.as_ref(), plain)
    }

    /// The pause text.
    pub fn pause_text(&self) -> Option<String> {
        self.strip(self.program.additions().pages.pause.as_ref(), self.program.look.pause.as_ref())
    }

    fn strip(&self, page: Option<&Page>, plain: Option<&Text>) -> Option<String> {
        let rows = |page| Vec::from_iter(self.page_rows(page).into_iter().map(|(_, row)| row)).join("\n");
        page.map(rows).or_else(|| plain.map(|text| self.text(text)))
    }

    /// A text as its author typed it, with its numbers and the level's name filled in.
    pub fn text(&self, text: &Text) -> String {
        let width = |part: &TextPart| match part {
            TextPart::Literal(words) => words.chars().count(),
            TextPart::Number { digits, .. } => *digits,
            TextPart::LevelName => 0,
        };
        let names = text.parts.iter().filter(|part| **part == TextPart::LevelName).count();
        let room = limits::COLUMNS.saturating_sub(text.parts.iter().map(width).sum()) / names.max(1);
        let words = |part: &TextPart| match part {
            TextPart::Literal(words) => words.clone(),
            TextPart::Number { var, digits } => {
                let all = format!("{:0digits$}", self.var(*var));
                all[all.len() - digits..].to_string()
            }
            TextPart::LevelName => self.level_name().chars().take(room).collect(),
        };
        text.parts.iter().map(words).collect()
    }

    fn level_name(&self) -> &str {
        let index = self.var(VarId::LEVEL) - self.program.var(VarId::LEVEL).min;
        let level = self.program.levels.get(index as usize);
        level.and_then(|level| level.first()).map_or("", |level| level.name.trim())
    }
}
