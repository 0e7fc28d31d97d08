//! Builds the programs of `benches/whole/rivals` with their own tools, and runs them on the emulated C64.
//!
//! They turn the border purple after their first tick and cyan after their last. Their art is their own, so a
//! picture counts as showing a map if cells with the same letter look alike, and not all cells do.

use crate::rivals::{label, run_tool};
use crate::whole::{Figures, Workload};
use crate::{Result, checkout};
use rockfall_emulator::{C64, Chips, Frame, Meter, Standard, Watcher};
use std::collections::BTreeMap;
use std::path::Path;

const BORDER: u16 = 0xD020;
const PURPLE: u8 = 4;
const CYAN: u8 = 3;
/// Where the BASIC line of each of them leads.
const ENTRY: u16 = 2061;
/// Below the ROMs.
const C_STACK: u16 = 0xA000;
const MOST_CYCLES: u64 = 100_000_000;

/// Each with the name of its source.
#[derive(Clone, Copy, Debug)]
pub enum Rival {
    Cc65(&'static str),
    Oscar64(&'static str),
    Prototype(&'static str),
}

impl Rival {
    /// There are no figures if the tool is not installed.
    pub fn play(self, workload: &Workload) -> Result<Option<Figures>> {
        let folder = tempfile::tempdir()?;
        if !self.build(folder.path(), workload)? {
            return Ok(None);
        }
        let mut c64 = self.boot(folder.path())?;
        c64.draw_frames(true);
        run_until_border(&mut c64, PURPLE, |_, _| ())?;
        let (start, mut meter, mut frames) = (c64.clock(), Meter::default(), Vec::<Frame>::new());
        let mut next_look = start + 2 * Standard::Pal.cycles_per_frame();
        run_until_border(&mut c64, CYAN, |c64, step| {
            meter.step(c64, step);
            if c64.clock() >= next_look {
                next_look += Standard::Pal.cycles_per_frame();
                frames.extend(c64.frame().cloned());
            }
        })?;
        let (seconds, ticks) = (
            (c64.clock() - start) as f64 / Standard::Pal.cycles_per_second() as f64,
            workload.maps.len() - 2,
        );

        (0..4).try_for_each(|_| c64.run_frame())?;
        if !c64.frame().is_some_and(|frame| shows(frame, &workload.maps[ticks + 1], workload.tile_size)) {
            return Err("the last picture does not show the final map".into());
        }
        let is_torn = |frame: &&Frame| !workload.maps.iter().any(|map| shows(frame, map, workload.tile_size));
        Ok(Some(Figures {
            work: meter.work().map(|(_, cycles)| cycles).sum::<u64>() as f64 / ticks as f64,
            ticks_per_second: ticks as f64 / seconds,
            torn: frames.iter().filter(is_torn).count(),
        }))
    }

    /// Makes `out.prg`, and says whether the tool was there.
    fn build(self, folder: &Path, workload: &Workload) -> Result<bool> {
        for entry in std::fs::read_dir(checkout("benches/whole/rivals"))? {
            let entry = entry?;
            std::fs::copy(entry.path(), folder.join(entry.file_name()))?;
        }
        std::fs::copy(crate::file("prototype.s"), folder.join("prototype.s"))?;
        let map = workload.maps[0].replace('\n', "");
        std::fs::write(folder.join("map.bin"), &map)?;
        std::fs::write(
            folder.join("map.h"),
            String::from_iter(map.bytes().map(|byte| format!("{byte},\n"))),
        )?;
        let command = match self {
            Rival::Cc65(source) => format!("cl65 -t c64 -Oirs -Cl -Ln out.lbl -o out.prg {source}"),
            Rival::Oscar64(source) => format!("oscar64 -O2 -o=out.prg {source}"),
            Rival::Prototype(source) => format!("cl65 -t none -C prototypes.cfg -o out.prg {source}"),
        };
        run_tool(&command, folder)
    }

    fn boot(self, folder: &Path) -> Result<C64> {
        let prg = std::fs::read(folder.join("out.prg"))?;
        // cc65's start-up calls the KERNAL, so this does the rest of its work: zeroed memory, and a stack.
        let is_cc65 = matches!(self, Rival::Cc65(_));
        let entry = if is_cc65 { label(folder, "main")? } else { ENTRY };
        let mut c64 = C64::new(&[], entry, Standard::Pal, Chips::Reset, 1);
        c64.unguard();
        c64.poke(2, &[0; 0xFFFE]);
        c64.poke(u16::from_le_bytes([prg[0], prg[1]]), &prg[2..]);
        if is_cc65 {
            c64.poke(label(folder, "sp")?, &C_STACK.to_le_bytes());
            // Its variables lie over code that only the start-up needs.
            c64.poke(label(folder, "__BSS_RUN__")?, &vec![0; label(folder, "__BSS_SIZE__")?.into()]);
        }
        Ok(c64)
    }
}

fn run_until_border(
    c64: &mut C64,
    colour: u8,
    mut watch: impl FnMut(&mut C64, rockfall_emulator::Step),
) -> Result<()> {
    while c64.read_chip(BORDER) & 15 != colour {
        let step = c64.step()?;
        watch(c64, step);
        if c64.clock() > MOST_CYCLES {
            return Err("it never marks the border".into());
        }
    }
    Ok(())
}

/// Whether a frame shows a map under a status line, at any scroll to the side.
fn shows(frame: &Frame, map: &str, size: usize) -> bool {
    let (pixels, rows) =
        (Vec::from_iter(frame.window().skip(8)), Vec::from_iter(map.lines().map(str::as_bytes)));
    let (width, scrolls) = (rows[0].len() * size, frame.shift()[0].is_some());
    // A scrolling view has 11 rows, and its border hides the first and last pixels.
    let (visible, height) = if scrolls { (8..304, 11) } else { (0..320, rows.len()) };
    (0..=if scrolls { width - visible.end } else { 0 }).any(|scroll| {
        let columns = (scroll + visible.start).div_ceil(size)..(scroll + visible.end) / size;
        let mut looks = BTreeMap::new();
        let are_alike = (0..height).all(|y| {
            columns.clone().all(|x| {
                let look = Vec::from_iter(
                    pixels[y * size..][..size].iter().map(|row| &row[x * size - scroll..][..size]),
                );
                *looks.entry(rows[y][x]).or_insert_with(|| look.clone()) == look
            })
        });
        are_alike && looks.values().any(|look| Some(look) != looks.values().next())
    })
}
