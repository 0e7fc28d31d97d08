//! Writes the pictures in the form that `bitmap.s` describes, and after them all that is needed only at start-up.
//!
//! The world then takes that memory, which makes up for most of what a picture costs.

use super::bitmap::Bitmap;
use super::index_in;
use crate::asm::{REUSED, Source};
use crate::c64::video;
use crate::shell::plan::Plan;
use crate::shell::tables::{Passing, Tables};
use rockfall_rules::limits::{COLUMNS, ROWS};

/// The name of the source that holds them. It must be linked last, since the end of it is used again.
pub const SOURCE: &str = "pictures.s";

/// The pages of the bitmap's place that nothing else uses.
const FREE_PAGES: usize = 16;

pub fn write(plan: &Plan, out: &mut Tables) -> Option<Source> {
    let bitmaps = &plan.paging.bitmaps;
    out.switch("PICTURES", !bitmaps.is_empty());
    let mut distinct: Vec<&Bitmap> = Vec::new();
    let label = |screen: usize| match bitmaps.get(&screen) {
        Some(bitmap) => format!("picture_{}", index_in(&mut distinct, bitmap)),
        None => "0".into(),
    };
    let labels = Vec::from_iter((0..plan.lines.screens.len()).map(label));
    let resident = (0..distinct.len()).max_by_key(|at| distinct[*at].rows)?;
    out.addresses("pictures", &labels);
    out.constant("PICTURE_BITMAP", format!("${:04x}", video::BITMAP));

    let (mut data, mut moved) = (Tables::new(out.program, out.layout, out.roomy), Vec::new());
    data.line(".segment \"DATA\"");
    for (at, bitmap) in distinct.into_iter().enumerate() {
        let mut bits = bitmap.bits.clone();
        bits.resize(bits.len().next_multiple_of(256), 0);
        let staying = if at == resident { FREE_PAGES.min(bits.len() / 256) } else { 0 };
        moved.extend(bits.drain(..256 * staying));
        let split = if bitmap.rows < ROWS { video::FIRST_LINE + 8 * bitmap.rows + 1 } else { 0 };
        let columns = if bitmap.multicolour { 0x18 } else { 0x08 };
        let header = [
            bitmap.matrix.len() / COLUMNS,
            staying,
            bits.len() / 256,
            split,
            columns,
            bitmap.background.into(),
        ];
        data.table(&format!("picture_{at}"), header.map(|field| field as u8));
        for (matrix, colours) in bitmap.matrix.chunks(COLUMNS).zip(bitmap.colours.chunks(COLUMNS)) {
            data.bytes([matrix, colours].concat());
        }
        data.bytes(bits);
    }
    out.constant("PICTURE_MOVED_PAGES", moved.len() / 256);
    let mut passing = out.passing.take().unwrap_or_default();
    passing.sort_by_key(|table| table.lasting == 0);
    for (at, Passing { label, mut bytes, lasting }) in passing.into_iter().enumerate() {
        data.table(label, bytes.drain(..lasting));
        if at == 0 {
            data.line(format!("{REUSED}:"));
        }
        data.bytes(bytes);
    }
    data.table("picture_moved", moved);
    Some(Source::new(SOURCE, data.finish().1))
}
