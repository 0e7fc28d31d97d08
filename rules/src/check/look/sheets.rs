//! Cuts tiles from PNG sheets, as their `sheet` declarations lay them out.

use crate::check::eval::Evaluator;
use crate::check::layers::SEE_THROUGH;
use crate::check::value::{Checked, Stop};
use crate::diagnostic::counted;
use crate::program::{COLOURS, Look};
use crate::syntax::ast::{self, Decl, SheetLine};
use crate::{Files, Span, load};
use rockfall_formats::sheet::{self, Cuts, Layout, Picture, Rgb, Sheet};
use std::collections::BTreeMap;

const MOST_ZOOM: u32 = 16;

/// The sheets of a game, by path.
pub struct Sheets<'f> {
    files: &'f mut dyn Files,
    declared: BTreeMap<String, Declared>,
    opened: BTreeMap<String, Checked<Opened>>,
}

struct Declared {
    layout: Checked<Layout>,
    span: Span,
}

struct Opened {
    picture: Picture,
    layout: Layout,
    sheet: Sheet,
    cuts: Cuts,
    /// Where a tile first names it.
    file: ast::Word,
}

/// The frames of one tile: so many, from this column and row to the right.
pub struct Strip {
    pub column: usize,
    pub row: usize,
    pub frames: usize,
    pub span: Span,
}

impl<'f> Sheets<'f> {
    pub fn declare(decls: &[&Decl], files: &'f mut dyn Files, eval: &mut Evaluator) -> Sheets<'f> {
        let mut declared = BTreeMap::new();
        for decl in decls {
            let Decl::Sheet(sheet) = decl else { continue };
            let span = sheet.file.span;
            let layout = layout(eval, &sheet.lines);
            if let Some(first) = declared.insert(path(eval, &sheet.file), Declared { layout, span }) {
                eval.report.given_twice("this sheet's layout", span, first.span);
            }
        }
        Sheets { files, declared, opened: BTreeMap::new() }
    }

    /// Each frame's pixels, row by row.
    pub fn cut(
        &mut self,
        eval: &mut Evaluator,
        look: &Look,
        file: &ast::Word,
        strip: Strip,
    ) -> Checked<Vec<Vec<u8>>> {
        let path = path(eval, file);
        if !self.opened.contains_key(&path) {
            let opened = self.open(eval, look, &path, file);
            self.opened.insert(path.clone(), opened);
        }
        let Some(Ok(Opened { sheet, cuts, .. })) = self.opened.get_mut(&path) else {
            return Err(Stop::Failed);
        };
        let (size, columns) = (look.tile_size, strip.column..strip.column + strip.frames);
        cuts.places.extend(columns.clone().map(|column| (column, strip.row)));
        let (across, down) = (sheet.width / size, sheet.height / size);
        if columns.end > across || strip.row >= down {
            let hint =
                format!("the sheet is {} across and {down} down, counted from 0", counted(across, "tile"));
            return eval.error(strip.span, "this tile lies outside its sheet", hint);
        }
        let frame = |column: usize| {
            let rows = sheet.pixels.chunks(sheet.width).skip(strip.row * size).take(size);
            let pixels = rows.flat_map(|row| &row[column * size..][..size]);
            pixels.map(|pixel| pixel.unwrap_or(SEE_THROUGH)).collect()
        };
        Ok(columns.map(frame).collect())
    }

    fn open(&mut self, eval: &mut Evaluator, look: &Look, path: &str, file: &ast::Word) -> Checked<Opened> {
        let layout =
            self.declared.get(path).map_or(Ok(Layout::default()), |declared| declared.layout.clone())?;
        let picture = self.files.read(path).and_then(|bytes| sheet::read(&bytes)).or_else(|reason| {
            eval.error(
                file.span,
                format!("cannot read `{path}`: {reason}"),
                "name a PNG file, relative to this one",
            )
        })?;
        eval.spend(file.span, picture.area() / 16)?;
        let sheet = picture.sheet(&layout, look.tile_size);
        let cuts = Cuts::new(look.tile_size, look.background, look.multicolour.then_some(look.shared));
        Ok(Opened { picture, layout, sheet, cuts, file: file.clone() })
    }

    /// Says where a sheet is likely to have been read otherwise than its painter meant.
    pub fn warn(self, eval: &mut Evaluator) {
        for (path, Declared { span, .. }) in &self.declared {
            if !self.opened.contains_key(path) && !eval.report.has_errors() {
                eval.report.warning(
                    *span,
                    format!("no tile comes from `{path}`"),
                    "name the file as its tiles do",
                );
            }
        }
        for (path, opened) in &self.opened {
            let Ok(Opened { picture, layout, cuts, file, .. }) = opened else { continue };
            let likely = if self.declared.contains_key(path) { None } else { picture.likely_layout(cuts) };
            if let Some(likely) = likely {
                let (seems, lines) = described(&likely);
                let hint = format!(
                    "add `sheet \"{0}\" {{ {lines} }}`; if it is right as it is, add `sheet \"{0}\" {{}}`",
                    file.text
                );
                eval.report.warning(file.span, format!("this sheet seems to {seems}"), hint);
            } else if let Some(([first, second], number)) = picture.merged_colours(layout, cuts) {
                let (first, second, name) = (hex(first), hex(second), COLOURS[usize::from(number)]);
                let hint = format!(
                    "say which colour one of them is, as in `sheet \"{}\" {{ colour \"{first}\" = {name} }}`",
                    file.text
                );
                eval.report.warning(
                    file.span,
                    format!("the colours {first} and {second} both become {name}"),
                    hint,
                );
            }
        }
    }
}

fn path(eval: &Evaluator, file: &ast::Word) -> String {
    load::resolve(eval.names.sources.name(file.span.file), &file.text)
}

fn layout(eval: &mut Evaluator, lines: &[(SheetLine, Span)]) -> Checked<Layout> {
    let mut layout = Layout::default();
    let mut given = BTreeMap::new();
    for (line, span) in lines {
        let what = match line {
            SheetLine::Zoom(times) => {
                layout.zoom = eval.constant_in(times, 1..=MOST_ZOOM)? as usize;
                "`zoom`".into()
            }
            SheetLine::HalfWidth => {
                layout.half_width = true;
                "`half_width`".into()
            }
            SheetLine::Margin(pixels) => {
                layout.margin = eval.constant_in(pixels, 0..=sheet::MAX_SIDE as u32)? as usize;
                "`margin`".into()
            }
            SheetLine::Gap(pixels) => {
                layout.gap = eval.constant_in(pixels, 0..=sheet::MAX_SIDE as u32)? as usize;
                "`gap`".into()
            }
            SheetLine::Transparent(text) => {
                let rgb = rgb(eval, text)?;
                layout.colours.insert(rgb, None);
                hex(rgb)
            }
            SheetLine::Colour(text, colour) => {
                let rgb = rgb(eval, text)?;
                layout.colours.insert(rgb, Some(eval.colour(colour)?));
                hex(rgb)
            }
        };
        if let Some(first) = given.insert(what.clone(), *span) {
            eval.report.given_twice(&what, *span, first);
        }
    }
    Ok(layout)
}

fn rgb(eval: &mut Evaluator, text: &ast::Word) -> Checked<Rgb> {
    let digits = text.text.strip_prefix('#').unwrap_or(&text.text);
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, red, green, blue]) if digits.len() == 6 => Ok([red, green, blue]),
        _ => eval.error(text.span, "this is not a colour", "write six hexadecimal digits, as in \"#FF00FF\""),
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// What a layout has that the default lacks: in words, and as the lines that declare it.
fn described(layout: &Layout) -> (String, String) {
    let mut parts: Vec<(String, String)> = Vec::new();
    if layout.zoom > 1 {
        parts.push((format!("be enlarged {} times", layout.zoom), format!("zoom {}", layout.zoom)));
    }
    if layout.half_width {
        parts.push(("have one pixel for each wide one".into(), "half_width".into()));
    }
    if layout.margin > 0 {
        let margin = counted(layout.margin, "pixel");
        parts.push((format!("have a margin of {margin}"), format!("margin {}", layout.margin)));
    }
    if layout.gap > 0 {
        parts.push((
            format!("have {} between tiles", counted(layout.gap, "pixel")),
            format!("gap {}", layout.gap),
        ));
    }
    for key in layout.colours.keys().copied().map(hex) {
        parts.push((format!("have {key} as its background"), format!("transparent \"{key}\"")));
    }
    let (words, lines): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
    (words.join(" and "), lines.join("; "))
}
