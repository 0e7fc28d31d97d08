//! The routines that change a neighbour's bit in the maps, and those that aim them and the pointers.
//!
//! They reach the maps through absolute addresses, which `patch_maps` rewrites for each tick and band.
//! Each such site costs 4 cycles a patch, so routines for one row of neighbours share theirs.

use super::places::spelled;
use super::{Emitter, asm};
use crate::sim::graph::Mark;
use rockfall_rules::program::Offset;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Marks {
    /// Those that end a handler, and whether any handler comes without its chunk in X.
    goes: BTreeMap<Offset, bool>,
    calls: BTreeSet<(Mark, Offset)>,
    /// Routines that change the bits in A, so many chunks on from X.
    chunks: BTreeSet<(Mark, i32)>,
    /// Each site's label, by whether it is in the next map and by its page within that.
    sites: BTreeMap<(bool, usize), Vec<String>>,
}

fn name(mark: Mark) -> &'static str {
    match mark {
        Mark::Next => "run_next",
        Mark::Now => "run_now",
        Mark::NotNext => "not_next",
        Mark::NotNow => "not_now",
    }
}

fn chunk_label(mark: Mark, chunks: i32) -> String {
    format!("{}_{}_{}", name(mark), if chunks < 0 { "back" } else { "on" }, chunks.abs())
}

impl Marks {
    pub fn go(&mut self, at: Offset, reload: &str) -> String {
        *self.goes.entry(at).or_default() |= !reload.is_empty();
        format!("go_{}{reload}", spelled(at))
    }

    pub fn call(&mut self, mark: Mark, at: Offset) -> String {
        self.calls.insert((mark, at));
        format!("{}_{}", name(mark), spelled(at))
    }

    fn chunk(&mut self, mark: Mark, chunks: i32) -> String {
        self.chunks.insert((mark, chunks));
        chunk_label(mark, chunks)
    }
}

impl Emitter<'_> {
    /// These come last, as the scan loop must follow them.
    pub(super) fn mark_routines(&mut self) {
        let row = self.geometry.row_chunks() as i32;
        let others = std::mem::take(&mut self.out.lines);
        self.go_routines(row);
        let goes = std::mem::replace(&mut self.out.lines, others);
        self.out.comment("These change a neighbour's bit, keep Y, and leave the chunk in X.");
        for (mark, at) in std::mem::take(&mut self.marks.calls) {
            asm!(self, "{}_{}: | ldx chunk", name(mark), spelled(at));
            let same_chunk = self.marks.chunk(mark, at.y * row);
            match self.load_bit(mark, at, &same_chunk) {
                true => asm!(self, "ldx chunk | rts"),
                false => asm!(self, "bne {same_chunk}"),
            }
        }
        for (mark, chunks) in std::mem::take(&mut self.marks.chunks) {
            asm!(self, "{}:", chunk_label(mark, chunks));
            self.change_bits(mark, chunks, true);
            asm!(self, "rts");
        }
        self.patch_routine();
        self.aim_routine();
        self.out.lines.extend(goes);
    }

    fn go_routines(&mut self, row: i32) {
        // A branch that crosses a page costs a cycle, and the scan loop follows the go_ routines.
        self.out
            .comment("Each go_ routine schedules a neighbour for the next tick, and goes on with the scan.");
        asm!(self, ".align 256");
        let goes = std::mem::take(&mut self.marks.goes);
        for y in -1..=1 {
            // The one straight ahead comes last, and runs on into the code that the row shares.
            for x in [-1, 1, 0] {
                let at = Offset { x, y };
                let Some(reload) = goes.get(&at) else { continue };
                if *reload {
                    asm!(self, "go_{}_reload: | ldx chunk", spelled(at));
                }
                asm!(self, "go_{}:", spelled(at));
                if self.load_bit(Mark::Next, at, &format!("go_row_{}", y + 1)) {
                    asm!(self, "jmp scan_next_reload");
                }
            }
            if goes.keys().any(|at| at.y == y) {
                asm!(self, "go_row_{}:", y + 1);
                self.change_bits(Mark::Next, y * row, false);
                self.go_on();
            }
        }
    }

    /// Goes on with the scan; in a small world through a copy of its first step, which saves a jump.
    fn go_on(&mut self) {
        if self.geometry.is_banded() {
            return asm!(self, "jmp scan_next");
        }
        self.site("ldy", false, 0);
        let site = self.new_site(false, self.geometry.map_bias());
        asm!(self, "beq scan_skip | run_first_cell {site}");
    }

    /// Loads a neighbour's bit. For one to the side it branches to `same_chunk`, or else marks the chunk
    /// beside that one and returns true.
    fn load_bit(&mut self, mark: Mark, at: Offset, same_chunk: &str) -> bool {
        let chunks = at.y * self.geometry.row_chunks() as i32;
        let (table, edge_bit, step) = match at.x {
            0 => {
                asm!(self, "lda bit_here,y");
                return false;
            }
            1 => ("bit_right", 1, "inx"),
            _ => ("bit_left", 128, "dex"),
        };
        asm!(self, "lda {table},y | bne {same_chunk} | lda #{edge_bit}");
        // X cannot step past the end of its band.
        if self.geometry.is_banded() {
            asm!(self, "jsr {}", self.marks.chunk(mark, chunks + at.x));
        } else {
            asm!(self, "{step} | jsr {}", self.marks.chunk(mark, chunks));
        }
        true
    }

    /// The label for an instruction that reaches so far into a map.
    fn new_site(&mut self, next: bool, at: usize) -> String {
        let label = format!("map_site_{}", self.marks.sites.values().map(Vec::len).sum::<usize>());
        self.marks.sites.entry((next, at / 256)).or_default().push(label.clone());
        label
    }

    fn site(&mut self, instruction: &str, next: bool, chunks: i32) {
        let at = (self.geometry.map_bias() as i32 + chunks) as usize;
        asm!(self, "{}: | {instruction} maps+{at},x", self.new_site(next, at));
    }

    fn change_bits(&mut self, mark: Mark, chunks: i32, keep_y: bool) {
        let next = matches!(mark, Mark::Next | Mark::NotNext);
        if mark == Mark::Now {
            asm!(self, "sta probe");
            self.site("and", true, chunks);
            asm!(self, "eor probe");
        }
        if matches!(mark, Mark::NotNext | Mark::NotNow) {
            // A bit left in the summary costs only a look at an empty chunk.
            asm!(self, "eor #255");
            self.site("and", next, chunks);
            return self.site("sta", next, chunks);
        }
        self.site("ora", next, chunks);
        self.site("sta", next, chunks);
        if self.geometry.is_banded() {
            let groups = if next { "next_groups" } else { "cur_groups" };
            if keep_y {
                asm!(self, "sty saved_y");
            }
            asm!(self, "ldy group_of+8*GROUP_BIAS{chunks:+},x");
            match chunks.rem_euclid(8) {
                0 => asm!(self, "lda bit_here,x"),
                shift => asm!(self, "lda bit_of{shift:+},x"),
            }
            asm!(self, "ora ({groups}),y | sta ({groups}),y");
            if keep_y {
                asm!(self, "ldy saved_y");
            }
        }
    }

    fn patch_routine(&mut self) {
        let banded = self.geometry.is_banded();
        let in_scan = (0..if banded { 2 } else { 8 }).map(|site| format!("cur_site_{site}"));
        self.marks.sites.entry((false, self.geometry.map_bias() / 256)).or_default().extend(in_scan);
        self.out.comment("Aims the instructions that reach the maps. It keeps X and Y.");
        asm!(self, ".macro patch_maps");
        for ((next, page), sites) in std::mem::take(&mut self.marks.sites) {
            asm!(self, "lda {}+1", if next { "next_map" } else { "cur_map" });
            if banded {
                asm!(self, "clc | adc band");
            }
            if page > 0 {
                asm!(self, "clc | adc #{page}");
            }
            sites.iter().for_each(|site| asm!(self, "sta {site}+2"));
        }
        asm!(self, ".endmacro");
    }

    fn aim_routine(&mut self) {
        self.out.comment("Aims the neighbours' pointers at the grid's page A. It keeps X and Y.");
        asm!(self, ".macro aim_pointers");
        let mut by_page = BTreeMap::<_, Vec<Offset>>::new();
        for offset in &self.pointers {
            let page = self.geometry.distance(*offset) >> 8;
            by_page.entry((page != 0, page)).or_default().push(*offset);
        }
        let mut at = 0;
        for ((_, page), offsets) in by_page {
            if page != at {
                asm!(self, "clc | adc #{}", (page - at) as u8);
            }
            offsets.iter().for_each(|offset| asm!(self, "sta p_{}+1", spelled(*offset)));
            at = page;
        }
        asm!(self, ".endmacro");
    }
}
