//! Reads a game's files of art, and cuts tiles from CharPad projects and from PNG sheets, as their `sheet`
//! declarations lay those out.

use crate::check::eval::Evaluator;
use crate::check::layers::SEE_THROUGH;
use crate::check::value::{Checked, Stop};
use crate::diagnostic::counted;
use crate::program::{COLOURS, Look};
use crate::syntax::ast::{self, Decl, SheetLine};
use crate::{Files, Span, load};
use rockfall_formats::charpad::{self, Project};
use rockfall_formats::sheet::{self, Cuts, Layout, Picture, Rgb, Sheet};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const MOST_ZOOM: u32 = 16;

/// The sheets of a game, by path.
pub struct Sheets<'f> {
    files: &'f mut dyn Files,
    declared: BTreeMap<String, Declared>,
    opened: BTreeMap<String, Checked<Opened>>,
    projects: BTreeMap<String, Checked<Rc<Project>>>,
    used: BTreeSet<String>,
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

/// The frames of some tiles: so many, from this column and row on in reading order.
#[derive(Clone, Copy)]
pub struct Strip {
    /// With no row, it counts tiles in reading order.
    pub column: usize,
    pub row: Option<usize>,
    pub frames: usize,
    /// Whether it may go on in the next row.
    pub wraps: bool,
    pub span: Span,
}

/// The files that take a sheet's place, each with its condition.
pub fn stand_ins<'d>(
    decls: &[&'d Decl],
    file: &ast::Word,
    eval: &Evaluator,
) -> Vec<(&'d ast::Word, &'d ast::Expr)> {
    let is_it = |decl: &&'d Decl| match decl {
        Decl::Sheet(sheet) if path(eval, &sheet.file) == path(eval, file) => Some(&sheet.lines),
        _ => None,
    };
    let lines = decls.iter().find_map(is_it).into_iter().flatten();
    lines
        .filter_map(|(line, _)| if let SheetLine::Use(file, when) = line { Some((file, when)) } else { None })
        .collect()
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
        // A stand-in is laid out like its sheet, unless it has a declaration of its own.
        for decl in decls {
            let Decl::Sheet(sheet) = decl else { continue };
            let layout = declared[&path(eval, &sheet.file)].layout.clone();
            for (line, _) in &sheet.lines {
                if let SheetLine::Use(file, _) = line {
                    declared
                        .entry(path(eval, file))
                        .or_insert(Declared { layout: layout.clone(), span: file.span });
                }
            }
        }
        Sheets { files, declared, opened: BTreeMap::new(), projects: BTreeMap::new(), used: BTreeSet::new() }
    }

    /// Reads a file with a reader whose error says what is wrong with it.
    pub fn read<T>(
        &mut self,
        eval: &mut Evaluator,
        file: &ast::Word,
        hint: &str,
        reader: fn(&[u8]) -> Result<T, String>,
    ) -> Checked<T> {
        let path = path(eval, file);
        self.used.insert(path.clone());
        let bytes = self.files.read(&path);
        eval.spend(file.span, bytes.as_ref().map_or(0, Vec::len) / 256)?;
        bytes
            .and_then(|bytes| reader(&bytes))
            .or_else(|reason| eval.error(file.span, format!("cannot read `{path}`: {reason}"), hint))
    }

    pub fn project(&mut self, eval: &mut Evaluator, file: &ast::Word) -> Checked<Rc<Project>> {
        let path = path(eval, file);
        if !self.projects.contains_key(&path) {
            let hint = "name a CharPad project of version 5 to 9, relative to this file";
            let project = self.read(eval, file, hint, charpad::read).map(Rc::new);
            self.projects.insert(path.clone(), project);
        }
        self.projects[&path].clone()
    }

    /// All of a PNG file, in its declared colours.
    pub fn whole(&mut self, eval: &mut Evaluator, file: &ast::Word) -> Checked<Sheet> {
        let (picture, declared) = self.png(eval, file)?;
        let mut layout = Layout::default();
        layout.colours = declared.colours;
        Ok(picture.sheet(&layout, 1))
    }

    /// The tiles of 8 pixels in a PNG file.
    pub fn glyphs(&mut self, eval: &mut Evaluator, file: &ast::Word) -> Checked<Sheet> {
        self.png(eval, file).map(|(picture, layout)| picture.sheet(&layout, 8))
    }

    /// The sprites of this width and height in a PNG file.
    pub fn sprites(&mut self, eval: &mut Evaluator, file: &ast::Word, size: [usize; 2]) -> Checked<Sheet> {
        self.png(eval, file).map(|(picture, layout)| picture.sheet_of(&layout, size))
    }

    fn png(&mut self, eval: &mut Evaluator, file: &ast::Word) -> Checked<(Picture, Layout)> {
        let declared = self.declared.get(&path(eval, file));
        let layout = declared.map_or(Ok(Layout::default()), |declared| declared.layout.clone())?;
        let picture = self.read(eval, file, "name a PNG file, relative to this one", sheet::read)?;
        eval.spend(file.span, picture.area() / 16).map(|()| (picture, layout))
    }

    /// Each frame's pixels, row by row.
    pub fn cut(
        &mut self,
        eval: &mut Evaluator,
        look: &Look,
        file: &ast::Word,
        strip: Strip,
    ) -> Checked<Vec<Vec<u8>>> {
        if charpad::is_named(&file.text) {
            let project = self.project(eval, file)?;
            return cut_project(eval, look, &project, file, strip);
        }
        let path = path(eval, file);
        if !self.opened.contains_key(&path) {
            let opened = self.open(eval, look, file);
            self.opened.insert(path.clone(), opened);
        }
        let Some(Ok(Opened { sheet, cuts, .. })) = self.opened.get_mut(&path) else {
            return Err(Stop::Failed);
        };
        let size = look.tile_size;
        let (across, down) = (sheet.width / size, sheet.height / size);
        let place =
            |at: usize| match (strip.wraps || strip.row.is_none()).then_some(across).filter(|it| *it > 0) {
                Some(across) if strip.row.is_none() || strip.column < across => {
                    (at % across, strip.row.unwrap_or(0) + at / across)
                }
                _ => (at, strip.row.unwrap_or(0)),
            };
        let places = Vec::from_iter((strip.column..strip.column + strip.frames).map(place));
        cuts.places.extend(&places);
        if places.iter().any(|(column, row)| *column >= across || *row >= down) {
            let hint =
                format!("the sheet is {} across and {down} down, counted from 0", counted(across, "tile"));
            return eval.error(strip.span, "this tile lies outside its sheet", hint);
        }
        let frame = |(column, row): (usize, usize)| {
            let rows = sheet.pixels.chunks(sheet.width).skip(row * size).take(size);
            let pixels = rows.flat_map(|row| &row[column * size..][..size]);
            pixels.map(|pixel| pixel.unwrap_or(SEE_THROUGH)).collect()
        };
        Ok(places.into_iter().map(frame).collect())
    }

    fn open(&mut self, eval: &mut Evaluator, look: &Look, file: &ast::Word) -> Checked<Opened> {
        let (picture, layout) = self.png(eval, file)?;
        let sheet = picture.sheet(&layout, look.tile_size);
        let cuts = Cuts::new(look.tile_size, look.background, look.multicolour.then_some(look.shared));
        Ok(Opened { picture, layout, sheet, cuts, file: file.clone() })
    }

    /// Says where a sheet is likely to have been read otherwise than its painter meant.
    pub fn warn(self, eval: &mut Evaluator) {
        for (path, Declared { span, .. }) in &self.declared {
            if !self.used.contains(path) && !eval.report.has_errors() {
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

/// A project's background is see-through, and its shared colours are the game's.
fn cut_project(
    eval: &mut Evaluator,
    look: &Look,
    project: &Project,
    file: &ast::Word,
    strip: Strip,
) -> Checked<Vec<Vec<u8>>> {
    let (width, height) = (8 * project.tile_width, 8 * project.tile_height);
    if [width, height] != [look.tile_size; 2] {
        let hint = match width == height && width <= 16 {
            true => format!("write `tiles {width}` in `display`"),
            false => "in CharPad, make them 1 by 1 or 2 by 2 characters".into(),
        };
        let message =
            format!("these tiles are {width} by {height} pixels, and the game's are {}", look.tile_size);
        return eval.error(file.span, message, hint);
    }
    if strip.row.is_some() {
        return eval.error(
            strip.span,
            "CharPad's tiles have one number",
            "write the one that it shows, as in `at 3`",
        );
    }
    let tile = |number| project.tile(number, SEE_THROUGH, look.shared);
    (strip.column..strip.column + strip.frames).map(tile).collect::<Option<_>>().map_or_else(
        || {
            let hint = format!("it has {}, counted from 0", counted(project.tile_count(), "tile"));
            eval.error(strip.span, "this tile is not in its project", hint)
        },
        Ok,
    )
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
            SheetLine::Use(..) => continue,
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
