//! A screen's picture, from a Koala or PNG file.

use super::sheets::Sheets;
use crate::blueprint::pages::Picture;
use crate::check::eval::Evaluator;
use crate::check::value::Checked;
use crate::limits::ROWS;
use crate::syntax::ast;
use rockfall_formats::koala;
use rockfall_formats::sheet::Sheet;

/// The pixels in a row of characters.
const ROW: usize = 8 * Picture::WIDTH;
/// VICE's screenshots, on PAL and NTSC: their height, and the border above the picture.
const SCREENSHOTS: [(usize, usize); 2] = [(272, 35), (247, 23)];
const SCREENSHOT_BORDER: usize = 32;

pub fn open(eval: &mut Evaluator, sheets: &mut Sheets, file: &ast::Word) -> Checked<Picture> {
    let mut pixels = if koala::is_named(&file.text) {
        sheets.read(eval, file, "name a Koala or PNG file, relative to this one", koala::read)?
    } else {
        let sheet = sheets.whole(eval, file)?;
        let Some(pixels) = as_shown(&sheet) else {
            let hint =
                "paint it 320 or 160 pixels wide and at most 200 high, or a whole number of times that";
            return eval.error(
                file.span,
                format!("this picture is {} by {}", sheet.width, sheet.height),
                hint,
            );
        };
        pixels
    };
    pixels.resize(pixels.len().next_multiple_of(ROW), 0);
    Ok(Picture { name: file.text.clone(), span: file.span, pixels })
}

/// The part of a picture that leaves a row free above the first line of text.
pub fn above(eval: &mut Evaluator, mut picture: Picture, first_line: Option<usize>) -> Option<Picture> {
    let rows = first_line.map_or(ROWS, |line| line.saturating_sub(1));
    if rows == 0 {
        let hint = "the picture shows down to one row above the first text, so start that lower";
        eval.report.error(picture.span, "the text leaves no room for this picture", hint);
        return None;
    }
    picture.pixels.truncate(rows * ROW);
    Some(picture)
}

/// At the screen's own size, with transparent pixels black.
fn as_shown(sheet: &Sheet) -> Option<Vec<u8>> {
    let is_screenshot = |(height, _): &(usize, usize)| {
        (sheet.width, sheet.height) == (Picture::WIDTH + 2 * SCREENSHOT_BORDER, *height)
    };
    let (left, top, width, height) = match SCREENSHOTS.into_iter().find(is_screenshot) {
        Some((_, top)) => (SCREENSHOT_BORDER, top, Picture::WIDTH, 8 * ROWS),
        None => (0, 0, sheet.width, sheet.height),
    };
    let zoom = (width / Picture::WIDTH).max(1);
    let fits = [Picture::WIDTH / 2, Picture::WIDTH * zoom].contains(&width)
        && (1..=8 * ROWS).contains(&(height / zoom));
    let pixel = |at: usize| {
        let (x, y) = (at % Picture::WIDTH * width / Picture::WIDTH, at / Picture::WIDTH * zoom);
        sheet.pixels[(top + y) * sheet.width + left + x].unwrap_or(0)
    };
    fits.then(|| (0..height / zoom * Picture::WIDTH).map(pixel).collect())
}
