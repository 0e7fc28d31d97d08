//! The tables that `scene.s` describes, and where the scene lies for the shell.

use super::{Cover, Scene};
use crate::Layout;
use crate::asm::Source;
use crate::changes::{Changes, Room};
use crate::shell::{self, TABLES, tables::Tables};
use rockfall_rules::Diagnostic;
use rockfall_rules::program::{CellSet, Code, VarId};
use std::collections::BTreeSet;

const RUNTIME: &str = rockfall_runtime6502::shell::SCENE;
const JOINS: &str = rockfall_runtime6502::shell::JOINS;
/// In `draw_scene_highs`. No row lies in these pages.
const UNSEEN: &str = "0";
const OPAQUE: &str = "1";

impl Scene {
    /// The shell that shows the scene, with what keeps that in step with a grid of this layout.
    pub fn shell(&self, grid: &Layout, room: Room) -> Result<Vec<Source>, Vec<Diagnostic>> {
        let changes = Changes { marked: true, ..Changes::unknown(&self.game) };
        let shell = shell::sources_for(&self.game, &self.layout(grid), changes, room)?;
        Ok(self.sources(grid).into_iter().chain(shell).collect())
    }

    /// The scene's layout, given the grid's. A look's byte is its code.
    fn layout(&self, grid: &Layout) -> Layout {
        let (count, looks) = (self.layers.count(), self.game.codes.len() as u8);
        let mut constants = grid.constants.clone();
        constants[VarId::WIDTH.0] = grid.constant(VarId::WIDTH).map(|width| width / count as u32);
        Layout { stride: grid.stride / count, bytes: (0..looks).collect(), outside: looks, constants }
    }

    fn sources(&self, grid: &Layout) -> [Source; 4] {
        let layout = self.layout(grid);
        let mut out = Tables::new(&self.game, &layout, true);
        out.constant("SCENE_OUTSIDE", layout.outside);
        out.switch("SCENE_FOLLOWS", !self.game.follow.is_empty());

        let mut by_byte = vec![&Cover::Unseen; 256];
        for (cover, byte) in self.covers.iter().zip(&grid.bytes) {
            by_byte[usize::from(*byte)] = cover;
        }
        let outside = Cover::Opaque(Code(layout.outside));
        by_byte[usize::from(grid.outside)] = &outside;
        by_byte.truncate(usize::from(grid.bytes.iter().fold(grid.outside, |last, byte| last.max(*byte))) + 1);

        write_classes(&by_byte, grid, &mut out);

        let (mut rows, mut lows, mut highs) = (Vec::new(), Vec::new(), Vec::new());
        for cover in by_byte {
            let (low, high) = match cover {
                Cover::Unseen => ("0".into(), UNSEEN.into()),
                Cover::Opaque(look) => (look.0.to_string(), OPAQUE.into()),
                Cover::SeeThrough(looks) | Cover::Joins(_, looks) => {
                    let row = rows.iter().position(|known| *known == looks).unwrap_or_else(|| {
                        out.table(&format!("draw_scene_row_{}", rows.len()), looks.iter().map(|look| look.0));
                        rows.push(looks);
                        rows.len() - 1
                    });
                    (format!("<draw_scene_row_{row}"), format!(">draw_scene_row_{row}"))
                }
            };
            lows.push(low);
            highs.push(high);
        }
        for (label, entries) in [("draw_scene_lows", lows), ("draw_scene_highs", highs)] {
            out.line(format!("{label}:"));
            entries.chunks(8).for_each(|line| out.line(format!("        .byte {}", line.join(", "))));
        }
        let (switches, tables) = out.finish();
        [
            Source::new("looks.s", switches),
            Source::new("scene.s", RUNTIME),
            Source::new("joins.s", JOINS),
            Source::new(TABLES, tables),
        ]
    }
}

/// The tables that `joins.s` describes.
fn write_classes(by_byte: &[&Cover], grid: &Layout, out: &mut Tables) {
    let class_of = |cover: &&Cover| if let Cover::Joins(class, _) = cover { Some(*class) } else { None };
    let classes: BTreeSet<CellSet> = by_byte.iter().filter_map(class_of).collect();
    out.switch("SCENE_JOINS", !classes.is_empty());
    if classes.is_empty() {
        return;
    }
    let bits = |has: &dyn Fn(CellSet) -> bool| {
        classes.iter().fold(0, |bits, class| bits << 1 | u8::from(has(*class)))
    };
    out.table("draw_joins_class", by_byte.iter().map(|cover| bits(&|class| class_of(cover) == Some(class))));
    let mut members = vec![0; by_byte.len()];
    for (byte, code) in grid.bytes.iter().zip(0..=u8::MAX).filter(|(byte, _)| **byte != grid.outside) {
        members[usize::from(*byte)] = bits(&|class| class.contains(Code(code)));
    }
    out.table("draw_joins_members", members);
}
