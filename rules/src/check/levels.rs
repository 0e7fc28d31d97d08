//! Letters, maps and levels.

use super::Checker;
use super::value::{Checked, Stop};
use crate::program::*;
use crate::syntax::ast::{self, Decl};
use crate::{Span, limits};

/// Each letter of a text, with its span.
pub fn letters(row: &ast::Word) -> impl Iterator<Item = (char, Span)> + '_ {
    row.text.char_indices().map(|(at, letter)| {
        let start = row.span.start + at;
        (letter, Span { start, end: start + letter.len_utf8(), ..row.span })
    })
}

impl<'a> Checker<'a> {
    pub(super) fn add_legend(&mut self, legend: &'a ast::Legend) -> Checked<()> {
        let cells = self.constant_cells(&legend.cells)?;
        self.legend.extend(legend.letter.text.chars().map(|letter| (letter, cells)));
        Ok(())
    }

    /// Each letter matches the cells that it is printed for, until a `legend` says otherwise.
    pub(super) fn add_letters(&mut self) {
        for (code, info) in (0..=255).map(Code).zip(&self.program.codes) {
            let cells = self.legend.entry(info.letter).or_default();
            *cells = *cells | CellSet::of(code);
        }
    }

    /// The cells that a letter matches.
    pub(super) fn letter_cells(&mut self, letter: char, span: Span) -> Checked<CellSet> {
        let cells = self.legend.get(&letter).copied().unwrap_or_default();
        if !cells.is_empty() {
            return Ok(cells);
        }
        let hint = match letter {
            '\t' => "this is a tab, whose width is not certain; use spaces in a picture".into(),
            '\u{a0}' => crate::diagnostic::NO_BREAK_SPACE.into(),
            _ => format!("give an element this letter, or add `legend {letter:?} = …`"),
        };
        self.error(span, format!("no element has the letter {letter:?}"), hint)
    }

    /// The cell that a letter puts in a map.
    pub(super) fn letter_code(&mut self, letter: char, span: Span) -> Checked<Code> {
        let cells = self.letter_cells(letter, span)?;
        let first = cells.first().ok_or(Stop::Failed)?;
        match (cells - self.elements[self.element_of[first.index()]].cells()).first() {
            None => Ok(first),
            Some(other) => {
                let [a, b] = [first, other].map(|code| &self.program.codes[code.index()].element);
                let message = format!("{letter:?} could be `{a}` or `{b}`");
                self.error(
                    span,
                    message,
                    format!("choose with `legend {letter:?} = {a}`, or use another letter"),
                )
            }
        }
    }

    /// A picture's width, and what `meaning` makes of each letter.
    pub(super) fn picture<T>(
        &mut self,
        picture: &ast::Picture,
        mut meaning: impl FnMut(&mut Self, char, Span) -> Checked<T>,
    ) -> Checked<(usize, Vec<T>)> {
        let width = picture[0].text.chars().count();
        self.world_size(width, picture.len(), picture[0].span)?;
        let (mut cells, mut result) = (Vec::new(), Ok(()));
        for row in picture {
            let length = row.text.chars().count();
            if length != width {
                let hint = match row.text.contains('\t') || picture[0].text.contains('\t') {
                    true => "a picture holds a tab, whose width is not certain; use spaces",
                    false => "make every row as wide as the first",
                };
                result = self.error(
                    row.span,
                    format!("this row is {length} wide, but the first is {width}"),
                    hint,
                );
                continue;
            }
            match letters(row).map(|(letter, span)| meaning(self, letter, span)).collect::<Checked<Vec<T>>>()
            {
                Ok(row) => cells.extend(row),
                Err(stop) => result = Err(stop),
            }
        }
        result.map(|()| (width, cells))
    }

    fn world_size(&mut self, width: usize, height: usize, span: Span) -> Checked<()> {
        if width == 0 {
            return self.error(span, "this picture is empty", "put at least one letter between the bars");
        }
        if width.max(height) > limits::WORLD_SIDE || width * height > limits::WORLD_CELLS {
            let message = format!("a world of {width} by {height} is too large");
            let hint = format!(
                "the limit is {} cells, and {} along a side",
                limits::WORLD_CELLS,
                limits::WORLD_SIDE
            );
            return self.error(span, message, hint);
        }
        Ok(())
    }

    pub(super) fn map_level(&mut self, picture: &ast::Picture) -> Checked<Level> {
        let (width, cells) = self.picture(picture, Self::letter_code)?;
        Ok(Level { width, height: picture.len(), cells, number: 1, ..Level::default() })
    }

    pub(super) fn check_levels(&mut self) {
        let mut levels: Vec<Vec<Level>> = Vec::new();
        for decl in self.decls {
            let span = match decl {
                Decl::Level(level) => {
                    // One that fails still takes its number, so that tests of later ones find theirs.
                    levels.push(vec![self.level(level, levels.len() + 1).unwrap_or_default()]);
                    level.name.span
                }
                Decl::Levels(file) => {
                    levels.extend(self.imported_levels(file).unwrap_or_default());
                    file.span
                }
                _ => continue,
            };
            if levels.len() > limits::LEVELS {
                let message = format!("this passes the limit of {} levels", limits::LEVELS);
                let _ = self.error::<()>(span, message, "split the game in two");
                break;
            }
        }
        // A level with fewer difficulties than another repeats its last.
        let difficulties = levels.iter().map(Vec::len).max().unwrap_or(1);
        for level in &mut levels {
            level.resize(difficulties, level.last().cloned().unwrap_or_default());
        }
        self.program.set_levels(levels);
    }

    fn level(&mut self, decl: &'a ast::Level, number: usize) -> Checked<Level> {
        let (mut values, mut given) = (Vec::new(), std::collections::BTreeMap::new());
        for (name, value) in &decl.values {
            if let Some(first) = given.insert(&name.text, name.span) {
                self.given_twice(&format!("`{}`", name.text), name.span, first);
            }
            match self.setting(name, value) {
                Ok((var, _)) if self.program.var(var).lifetime == Lifetime::Kept => {
                    let message = format!(
                        "`{}` is kept from level to level, so a level cannot give it a value",
                        name.text
                    );
                    let _ =
                        self.error::<()>(name.span, message, "declare it with `var`, or set it in `start`");
                }
                setting => values.extend(setting.ok()),
            }
        }
        let level = match (&decl.map, &decl.size) {
            (Some(map), _) => self.map_level(map)?,
            (None, Some((across, down))) => {
                let width = self.constant_in(across, 1..=limits::WORLD_SIDE as u32)? as usize;
                let height = self.constant_in(down, 1..=limits::WORLD_SIDE as u32)? as usize;
                self.world_size(width, height, across.span.to(down.span))?;
                Level { width, height, cells: vec![self.program.empty; width * height], ..Level::default() }
            }
            (None, None) => {
                return self.error(
                    decl.name.span,
                    "this level has no map",
                    "draw one, or give a `size 20, 12`",
                );
            }
        };
        Ok(Level { name: decl.name.text.clone(), span: Some(decl.name.span), number, values, ..level })
    }
}
