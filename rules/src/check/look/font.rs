//! The game's own glyphs: drawn as text, or from a PNG, a CharPad project or a raw character set.

use super::sheets::Sheets;
use crate::check::eval::Evaluator;
use crate::check::value::Checked;
use crate::diagnostic::counted;
use crate::program::Num;
use crate::syntax::ast::{self, Decl, Glyphs};
use rockfall_formats::charpad;
use rockfall_formats::sheet::Sheet;
use std::collections::BTreeMap;

type Glyph = [u8; 8];

const SHAPE: &str = "a glyph has up to 8 rows of up to 8 pixels, each `#` or `.`";

pub fn font(decls: &[&Decl], sheets: &mut Sheets, eval: &mut Evaluator) {
    let mut given = BTreeMap::new();
    for decl in decls {
        let Decl::Font(font) = decl else { continue };
        let Ok(glyphs) = glyphs(eval, sheets, font) else { continue };
        for ((character, span), glyph) in font.characters.letters().zip(glyphs) {
            // A space passes over a glyph of the file.
            if character == ' ' {
                continue;
            }
            if let Some(first) = given.insert(character, span) {
                eval.report.given_twice(&format!("the glyph of {character:?}"), span, first);
            }
            eval.storage.drafts.font.insert(character, glyph);
        }
    }
}

fn glyphs(eval: &mut Evaluator, sheets: &mut Sheets, font: &ast::Font) -> Checked<Vec<Glyph>> {
    let count = font.characters.text.chars().count();
    let (glyphs, fits) = match &font.glyphs {
        Glyphs::Drawn(pictures) => (
            pictures.iter().map(|picture| drawn(eval, picture)).collect::<Checked<_>>()?,
            pictures.len() == count,
        ),
        Glyphs::File { file, first } => {
            let first = first.as_ref().map_or(Ok(0), |first| eval.constant_in(first, 0..=Num::LIMIT))?;
            let glyphs = Vec::from_iter(of_file(eval, sheets, file)?.into_iter().skip(first as usize));
            let fits = glyphs.len() >= count;
            (glyphs, fits)
        }
    };
    if !fits {
        let message =
            format!("this has {}, for {}", counted(count, "character"), counted(glyphs.len(), "glyph"));
        return eval.error(
            font.characters.span,
            message,
            "write one character for each glyph, in their order",
        );
    }
    Ok(glyphs)
}

fn drawn(eval: &mut Evaluator, picture: &ast::Picture) -> Checked<Glyph> {
    let mut glyph = [0; 8];
    for (y, row) in picture.iter().enumerate() {
        for (x, (pixel, span)) in row.letters().enumerate() {
            match pixel {
                _ if x.max(y) >= 8 => return eval.error(span, "this pixel lies outside the glyph", SHAPE),
                '#' => glyph[y] |= 0x80 >> x,
                '.' | ' ' => {}
                _ => return eval.error(span, format!("{pixel:?} is not a pixel of a glyph"), SHAPE),
            }
        }
    }
    Ok(glyph)
}

fn of_file(eval: &mut Evaluator, sheets: &mut Sheets, file: &ast::Word) -> Checked<Vec<Glyph>> {
    let name = file.text.to_ascii_lowercase();
    if charpad::is_named(&name) {
        Ok(sheets.project(eval, file)?.characters.clone())
    } else if name.ends_with(".bin") || name.ends_with(".64c") {
        sheets.read(eval, file, "name a character set, relative to this one", raw)
    } else {
        sheets.glyphs(eval, file).map(|sheet| cut(&sheet))
    }
}

/// Eight bytes for each glyph, perhaps after a load address.
fn raw(bytes: &[u8]) -> Result<Vec<Glyph>, String> {
    match bytes.len() % 8 {
        address @ (0 | 2) => Ok(bytes[address..].as_chunks().0.to_vec()),
        _ => Err(format!("it has {} bytes, and a character set has eight for each glyph", bytes.len())),
    }
}

/// The paper is what is transparent, or else the commonest colour.
fn cut(sheet: &Sheet) -> Vec<Glyph> {
    let mut counts = BTreeMap::new();
    sheet.pixels.iter().for_each(|pixel| *counts.entry(*pixel).or_insert(0) += 1);
    let paper =
        counts.into_iter().max_by_key(|(colour, count)| (colour.is_none(), *count)).and_then(|it| it.0);
    let across = sheet.width / 8;
    let glyph = |at: usize| {
        std::array::from_fn(|y| {
            let row = &sheet.pixels[(at / across * 8 + y) * sheet.width + at % across * 8..][..8];
            row.iter().fold(0, |bits, pixel| bits << 1 | u8::from(*pixel != paper))
        })
    };
    (0..sheet.pixels.len() / 64).map(glyph).collect()
}
