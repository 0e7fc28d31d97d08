//! Draws a cave's start map: its `[map]` or its random fill, then its objects.

use super::draw::{Budget, Canvas, ChanceFill, Drawing, Map, Overflow, Scatter};
use super::{Cave, Element, Fault, MAX_CELLS, MAX_SIDE, Place, Token, objects, standard_letter};
use std::collections::BTreeMap;

impl<'a> Cave<'a> {
    /// The start map at a level, counted from 0. `seed` decides the fills that the file leaves to chance.
    pub fn draw(&self, level: usize, seed: u32, budget: &mut Budget) -> Result<Map, Fault> {
        let map = self.drawing(level, seed, budget)?.map;
        Ok(Map { elements: map.elements.iter().map(Element::plain).collect(), ..map })
    }

    /// The same, with what else there is to know of it.
    pub fn drawing(&self, level: usize, seed: u32, budget: &mut Budget) -> Result<Drawing, Fault> {
        let size = self.size()?;
        let mut canvas = match &self.map {
            Some((at, rows)) => self.draw_rows(*at, rows, size.as_deref(), budget)?,
            None => self.draw_fill(size.as_deref().unwrap_or(&[40, 22]), level, seed, budget)?,
        };
        let flag = |name| self.settings.flag(name);
        canvas.overflow =
            match (flag("BorderProperties.objectwraparound")?, flag("BorderProperties.lineshift")?) {
                (false, _) => Overflow::Clip,
                (true, false) => Overflow::Wrap,
                (true, true) => Overflow::NextRow,
            };
        for (count, (line, _)) in
            (1..).zip(self.objects.iter().filter(|(_, levels)| levels >> level & 1 == 1))
        {
            objects::draw(&mut canvas, *line, level, seed.wrapping_add(count), budget)?;
        }
        match size.as_deref() {
            Some(&[_, _, x1, y1, x2, y2]) => set_view(&mut canvas, [x1, y1, x2, y2]),
            None if self.early && self.map.is_none() && flag("Intermission")? => self.wall_in(&mut canvas)?,
            _ => {}
        }
        Ok(canvas.finish())
    }

    /// The first row of the `[map]` that stops short of the cave's width, unless GDash too would end it in space.
    pub fn short_row(&self) -> Option<Fault> {
        let (_, rows) = self.map.as_ref()?;
        let size = self.size().ok()?;
        let rows = without_blank_lines(rows, size.as_ref().map(|size| size[1] as usize));
        let longest = rows.iter().map(length).max()?;
        let (width, height) = size.map_or((longest, rows.len()), |size| (size[0] as usize, size[1] as usize));
        // What lies beside the visible corner of an old intermission is border here too.
        let width = if rows.len() < height { longest } else { width };
        let border = self.settings.value("InitialBorder", 0, None).ok()?.element();
        let row = rows.iter().find(|row| row.text.chars().count() < width)?;
        let message = format!("a short row ends in space here, but in `{border}` in GDash");
        let hint = format!("write all {width} cells of each row, spaces included");
        (border != Element::named("SPACE")).then(|| Fault::new(row.at, message).hint(hint))
    }

    /// The two or six numbers of `Size`, if it is given.
    fn size(&self) -> Result<Option<Vec<i32>>, Fault> {
        let Some(size) = self.settings.get("Size") else { return Ok(None) };
        let numbers = size.value.words().map(Token::whole_number).collect::<Result<Vec<_>, _>>()?;
        match numbers[..] {
            [width, height] | [width, height, _, _, _, _] => {
                check_size(width.max(0) as usize, height.max(0) as usize, size.at)?;
                Ok(Some(numbers))
            }
            _ => Err(Fault::new(size.at, "`Size` takes two numbers, or six").hint("write `Size=40 22`")),
        }
    }

    fn draw_fill(&self, size: &[i32], level: usize, seed: u32, budget: &mut Budget) -> Result<Canvas, Fault> {
        let (width, height) = (size[0], size[1]);
        budget.spend((width * height) as usize, self.at)?;
        let mut canvas = Canvas::new(width as usize, height as usize, self.at);
        let value = |name| self.settings.value(name, level, None);
        let words: Vec<Token> =
            self.settings.get("RandomFill").iter().flat_map(|fill| fill.value.words()).collect();
        let (pairs, odd) = words.as_chunks();
        if let [last] = odd {
            return Err(Fault::new(last.at, "`RandomFill` takes pairs of an element and a number"));
        }
        let start = value("RandSeed")?.whole_number()?;
        let mut scatter = Scatter::new(&mut canvas, start, seed, value("InitialFill")?, pairs)?;
        for (x, y) in objects::area([0, 0, width - 1, height - 1]).filter(|&(_, y)| y > 0 && y < height - 1) {
            canvas.put(x, y, scatter.next());
        }
        canvas.generator = scatter.state();
        // GDash's editor has room for this many.
        const PAIRS: usize = 4;
        if start < 0 && pairs.len() > PAIRS {
            canvas.fixed_chance = Some(value("RandSeed")?.at);
        } else if start < 0 && !pairs.is_empty() {
            let shows = vec![true; canvas.map.cells.len()];
            canvas.chance = Some(ChanceFill { shows, elements: scatter.elements() });
        }
        let border = canvas.pen(value("InitialBorder")?);
        objects::rectangle(&mut canvas, [0, 0, width - 1, height - 1], border, None);
        Ok(canvas)
    }

    /// Editors strip and add spaces at the ends of lines, so a short row ends in space.
    fn draw_rows(
        &self,
        at: Place,
        rows: &[Token<'a>],
        size: Option<&[i32]>,
        budget: &mut Budget,
    ) -> Result<Canvas, Fault> {
        budget.spend(rows.iter().map(|row| row.text.len() + 1).sum(), at)?;
        let rows = without_blank_lines(rows, size.map(|size| size[1] as usize));
        let longest = rows.iter().map(length).max().unwrap_or(0);
        let (width, height) = size.map_or((longest, rows.len()), |size| (size[0] as usize, size[1] as usize));
        check_size(width, height, at)?;
        budget.spend(width * height, at)?;
        let mut canvas = Canvas::new(width, height, at);
        if rows.len() < height && !rows.is_empty() && self.settings.flag("Intermission")? {
            // Old files give only the visible corner of an intermission.
            let border = canvas.pen(self.settings.value("InitialBorder", 0, None)?);
            let hidden = |&(x, y): &(i32, i32)| x as usize >= longest || y as usize >= rows.len();
            let cells = objects::area([0, 0, width as i32 - 1, height as i32 - 1]);
            cells.filter(hidden).for_each(|(x, y)| canvas.put(x, y, border));
        } else if rows.len() != height {
            return Err(Fault::new(
                at,
                format!("this map has a height of {}, but `Size` says {height}", rows.len()),
            ));
        }
        let mut pens = BTreeMap::new();
        for (y, row) in (0..).zip(&rows) {
            if length(row) > width {
                let message = format!("this row has a width of {}, but `Size` says {width}", length(row));
                return Err(Fault::new(row.at, message));
            }
            for (x, (start, letter)) in
                (0..width.min(longest) as i32).zip(row.text.trim_end_matches(['\t']).char_indices())
            {
                let at = row.part(&row.text[start..start + letter.len_utf8()]).at;
                let pen = *pens.entry(letter).or_insert_with(|| canvas.pen_for(self.element_for(letter), at));
                canvas.put(x, y, pen.map(|cell| super::Cell { at, ..cell }));
            }
            // The space that ends a short row belongs to that row.
            for x in length(row)..if rows.len() == height { width } else { 0 } {
                canvas.map.cells[y as usize * width + x].at = row.at;
            }
        }
        Ok(canvas)
    }

    fn element_for(&self, letter: char) -> Element {
        self.letters
            .get(&letter)
            .cloned()
            .or_else(|| standard_letter(letter))
            .unwrap_or(Element::Letter(letter))
    }

    /// An early intermission is filled as a whole cave, of which only a corner is left.
    fn wall_in(&self, canvas: &mut Canvas) -> Result<(), Fault> {
        let border = canvas.pen(self.settings.value("InitialBorder", 0, None)?);
        objects::rectangle(canvas, [0, 11, 39, 21], border, border);
        objects::rectangle(canvas, [19, 0, 39, 21], border, border);
        set_view(canvas, [0, 0, 19, 11]);
        Ok(())
    }
}

/// A row's cells, but for the spaces at its end.
fn length(row: &Token) -> usize {
    row.text.trim_end().chars().count()
}

/// A blank line may be a row of space, or just layout. The height, if known, tells which.
fn without_blank_lines<'a>(rows: &[Token<'a>], height: Option<usize>) -> Vec<Token<'a>> {
    let filled = |row: &Token| !row.text.trim().is_empty();
    let first = rows.iter().position(filled).unwrap_or(0);
    let end = rows.iter().rposition(filled).map_or(0, |last| last + 1);
    let readings: [Vec<Token>; 4] = [
        rows.to_vec(),
        rows.iter().copied().filter(|row| !row.text.is_empty()).collect(),
        rows.iter().copied().filter(filled).collect(),
        rows[first..end].to_vec(),
    ];
    readings.iter().find(|rows| Some(rows.len()) == height).unwrap_or(&readings[3]).clone()
}

fn check_size(width: usize, height: usize, at: Place) -> Result<(), Fault> {
    if width == 0 || height == 0 {
        return Err(Fault::new(at, "this cave has no cells"));
    }
    if width.max(height) > MAX_SIDE || width * height > MAX_CELLS {
        let message = format!("{width}×{height} passes the limit of {MAX_CELLS} cells, or {MAX_SIDE} a side");
        return Err(Fault::new(at, message));
    }
    Ok(())
}

fn set_view(canvas: &mut Canvas, [x1, y1, x2, y2]: [i32; 4]) {
    let (width, height) = canvas.size();
    let [left, right] = [x1.min(x2), x1.max(x2)].map(|x| x.clamp(0, width - 1) as usize);
    let [top, bottom] = [y1.min(y2), y1.max(y2)].map(|y| y.clamp(0, height - 1) as usize);
    canvas.map.view = [left, top, right - left + 1, bottom - top + 1];
}
