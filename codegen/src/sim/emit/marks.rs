//! The routines that change a neighbour's bit in the maps, and those that aim them and the pointers.
//!
//! They reach the maps through absolute addresses, which `patch_maps` rewrites for each tick and band.
//! Each such site costs 4 cycles a patch, so routines for one row of neighbours share theirs.

use super::Plan;
use super::needs::{pointer_name, spelled};
use crate::asm::code::Mnemonic::{self, *};
use crate::asm::code::{Address, Assembly, Item, Label, emit};
use crate::sim::geometry::Geometry;
use crate::sim::graph::Mark;
use crate::sim::layers::FURTHEST_POINTER;
use rockfall_rules::program::Offset;
use std::collections::{BTreeMap, BTreeSet};

/// The routines that the rules use.
#[derive(Default)]
pub struct Marks {
    /// Those that end a handler, and whether any handler comes without its chunk in X.
    goes: BTreeMap<Offset, bool>,
    /// The same for those that are called.
    calls: BTreeMap<(Mark, Offset), bool>,
    /// In a world of several bands, those that mark a chunk so many rows away for the display.
    changed: BTreeSet<i32>,
    /// And the instructions that do so, by their page within the marks.
    changed_sites: BTreeMap<i32, Vec<Label>>,
    /// In a game with layers, those that tell the scene of a write.
    notes: BTreeSet<Offset>,
}

impl Marks {
    pub fn changed(&mut self, rows: i32) -> Label {
        self.changed.insert(rows);
        changed_label(rows)
    }

    pub fn note(&mut self, at: Offset) -> Label {
        self.notes.insert(at);
        note_label(at)
    }

    pub fn go(&mut self, at: Offset, x_is_chunk: bool) -> Label {
        *self.goes.entry(at).or_default() |= !x_is_chunk;
        go_label(at, x_is_chunk)
    }

    pub fn call(&mut self, mark: Mark, at: Offset, x_is_chunk: bool) -> Label {
        *self.calls.entry((mark, at)).or_default() |= !x_is_chunk;
        call_label(mark, at, x_is_chunk)
    }

    /// The label for an instruction that stores in this mark of the band.
    pub fn changed_site(&mut self, mark: &Address) -> Label {
        let count: usize = self.changed_sites.values().map(Vec::len).sum();
        let label = Label::from(format!("changed_site_{count}"));
        self.changed_sites.entry(mark.offset >> 8).or_default().push(label.clone());
        label
    }

    /// The entries that take the chunk from X.
    pub fn taking_x(&self) -> impl Iterator<Item = Label> {
        let goes = self.goes.keys().map(|at| go_label(*at, true));
        goes.chain(self.calls.keys().map(|(mark, at)| call_label(*mark, *at, true)))
    }
}

/// It gives the `go_` routines apart. They must be the last code before the runtime's, as they run on into the scan.
pub fn write(out: &mut Assembly, plan: Plan, mut marks: Marks, pointers: &BTreeSet<Offset>) -> Assembly {
    let Plan { geometry, is_busy, .. } = plan;
    let mut writer = Writer { geometry, is_busy, chunks: BTreeSet::new(), sites: BTreeMap::new() };
    let mut goes = Assembly::new("go");
    if plan.plain.is_none() {
        writer.go_routines(&mut goes, &marks.goes);
    }
    writer.call_routines(out, &marks.calls);
    for rows in std::mem::take(&mut marks.changed) {
        let mark = Address::new("changed", rows * writer.row());
        out.label(changed_label(rows));
        out.label(marks.changed_site(&mark));
        emit!(out, Sta.at_x(mark), Rts);
    }
    note_routines(out, &marks.notes);
    writer.patch_macro(out, &marks.changed_sites);
    aim_macro(out, geometry, pointers);
    goes
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Map {
    Current,
    Next,
}

struct Writer {
    geometry: Geometry,
    is_busy: bool,
    /// Routines that change the bits in A, so many chunks on from X.
    chunks: BTreeSet<(Mark, i32)>,
    /// Each site's label, by its map and its page within that.
    sites: BTreeMap<(Map, usize), Vec<Label>>,
}

fn name(mark: Mark) -> &'static str {
    match mark {
        Mark::Next => "run_next",
        Mark::Now => "run_now",
        Mark::NotNext => "not_next",
        Mark::NotNow => "not_now",
    }
}

fn changed_label(rows: i32) -> Label {
    format!("changed_row_{}", rows + 1).into()
}

fn note_label(at: Offset) -> Label {
    format!("note_{}", spelled(at)).into()
}

/// They keep Y. `scene.s` has the rest of them.
fn note_routines(out: &mut Assembly, notes: &BTreeSet<Offset>) {
    for &at in notes {
        out.label(note_label(at));
        emit!(out, Ldx.at("scene_notes"), Tya, Clc, Adc.at(pointer_name(at)), Sta.at_x("scene_note_lows"));
        emit!(out, Lda.at_high(pointer_name(at)), Adc.byte(0), Jmp.at("scene_note_high"));
    }
}

fn go_label(at: Offset, x_is_chunk: bool) -> Label {
    format!("go_{}{}", spelled(at), if x_is_chunk { "" } else { "_reload" }).into()
}

fn call_label(mark: Mark, at: Offset, x_is_chunk: bool) -> Label {
    format!("{}_{}{}", name(mark), spelled(at), if x_is_chunk { "" } else { "_reload" }).into()
}

fn chunk_label(mark: Mark, chunks: i32) -> Label {
    format!("{}_{}_{}", name(mark), if chunks < 0 { "back" } else { "on" }, chunks.abs()).into()
}

impl Writer {
    fn row(&self) -> i32 {
        self.geometry.row_chunks() as i32
    }

    fn chunk_routine(&mut self, mark: Mark, chunks: i32) -> Label {
        self.chunks.insert((mark, chunks));
        chunk_label(mark, chunks)
    }

    fn call_routines(&mut self, out: &mut Assembly, calls: &BTreeMap<(Mark, Offset), bool>) {
        out.heading("These change a neighbour's bit, keep Y, and leave the chunk in X.");
        let enter = |out: &mut Assembly, mark, at| {
            if calls[&(mark, at)] {
                out.label(call_label(mark, at, false));
                emit!(out, Ldx.at("chunk"));
            }
            out.label(call_label(mark, at, true));
        };
        let mut straight = BTreeMap::new();
        for &(mark, at) in calls.keys() {
            let same_chunk = self.chunk_routine(mark, at.y * self.row());
            if at.x == 0 {
                straight.insert((mark, at.y * self.row()), at);
                continue;
            }
            enter(out, mark, at);
            load_bit(out, at, &same_chunk);
            self.mark_beside(out, mark, at);
            emit!(out, Rts);
        }
        for (mark, chunks) in std::mem::take(&mut self.chunks) {
            // The routine for the neighbour in the same column runs on into this one.
            if let Some(at) = straight.get(&(mark, chunks)) {
                enter(out, mark, *at);
                emit!(out, Lda.at_y("bit_here"));
            }
            out.label(chunk_label(mark, chunks));
            self.change_bits(out, mark, chunks, true);
            emit!(out, Rts);
        }
    }

    fn go_routines(&mut self, out: &mut Assembly, goes: &BTreeMap<Offset, bool>) {
        // A branch that crosses a page costs a cycle, and the scan loop follows the go_ routines.
        out.heading("Each go_ routine schedules a neighbour for the next tick, and goes on with the scan.");
        out.item(Item::Align(256));
        out.label("scan_next_reload");
        emit!(out, Ldx.at("chunk"), Jmp.at("scan_next"));
        let last_row = goes.keys().map(|at| at.y).max();
        for y in -1..=1 {
            let shared = Label::from(format!("go_row_{}", y + 1));
            // The one straight ahead comes last, and runs on into the code that the row shares.
            for x in (-FURTHEST_POINTER..=FURTHEST_POINTER).filter(|x| *x != 0).chain([0]) {
                let at = Offset { x, y };
                let Some(reload) = goes.get(&at) else { continue };
                if *reload {
                    out.label(go_label(at, false));
                    emit!(out, Ldx.at("chunk"));
                }
                out.label(go_label(at, true));
                load_bit(out, at, &shared);
                if x == 0 {
                    continue;
                }
                if self.is_busy {
                    load_bit_beside(out, at);
                    self.change_bits(out, Mark::Next, y * self.row() + x.signum(), false);
                } else {
                    self.mark_beside(out, Mark::Next, at);
                }
                emit!(out, Jmp.at("scan_next"));
            }
            if goes.keys().any(|at| at.y == y) {
                out.label(shared);
                self.change_bits(out, Mark::Next, y * self.row(), false);
                // The last runs on into the scan.
                if Some(y) != last_row {
                    self.go_on(out);
                }
            }
        }
    }

    /// Goes on with the scan; in a small world through a copy of its first steps, which saves a jump.
    fn go_on(&mut self, out: &mut Assembly) {
        if self.geometry.is_banded() {
            return emit!(out, Jmp.at("scan_next"));
        }
        self.site(out, Ldy, Map::Current, 0);
        emit!(out, Beq.at("scan_skip"));
        if !self.is_busy {
            return emit!(out, Bne.at("scan_cell"));
        }
        let site = self.new_site(Map::Current, self.geometry.map_bias());
        out.item(Item::Expand("run_first_cell", Some(site)));
    }

    /// Marks a neighbour that lies in the chunk beside its row's. It keeps X.
    fn mark_beside(&mut self, out: &mut Assembly, mark: Mark, at: Offset) {
        // X cannot step past the end of its band.
        let [left, right] = match self.geometry.is_banded() {
            true => [Jsr.at("chunk_left"), Jsr.at("chunk_right")],
            false => [Dex.into(), Inx.into()],
        };
        let (there, back) = if at.x < 0 { (left, right) } else { (right, left) };
        out.push(there);
        load_bit_beside(out, at);
        emit!(out, Jsr.at(self.chunk_routine(mark, at.y * self.row())), back);
    }

    /// The label for an instruction that reaches so far into a map.
    fn new_site(&mut self, map: Map, at: usize) -> Label {
        let label = Label::from(format!("map_site_{}", self.sites.values().map(Vec::len).sum::<usize>()));
        self.sites.entry((map, at / 256)).or_default().push(label.clone());
        label
    }

    fn site(&mut self, out: &mut Assembly, mnemonic: Mnemonic, map: Map, chunks: i32) {
        let at = self.geometry.map_bias() as i32 + chunks;
        out.label(self.new_site(map, at as usize));
        emit!(out, mnemonic.at_x(Address::new("maps", at)));
    }

    fn change_bits(&mut self, out: &mut Assembly, mark: Mark, chunks: i32, keep_y: bool) {
        let (map, groups) = match mark {
            Mark::Next | Mark::NotNext => (Map::Next, "next_groups"),
            Mark::Now | Mark::NotNow => (Map::Current, "cur_groups"),
        };
        match mark {
            Mark::Next => {}
            Mark::Now => {
                emit!(out, Sta.at("probe"));
                self.site(out, And, Map::Next, chunks);
                emit!(out, Eor.at("probe"));
            }
            Mark::NotNext | Mark::NotNow => {
                // A bit left in the summary costs only a look at an empty chunk.
                emit!(out, Eor.byte(255));
                self.site(out, And, map, chunks);
                return self.site(out, Sta, map, chunks);
            }
        }
        self.site(out, Ora, map, chunks);
        self.site(out, Sta, map, chunks);
        if !self.geometry.is_banded() {
            return;
        }
        if keep_y {
            emit!(out, Sty.at("saved_y"));
        }
        emit!(out, Ldy.at_x(Address::new("page_of", 32 * self.geometry.group_bias() as i32 + chunks)));
        emit!(out, Lda.at_x(Address::new("group_bit", chunks.rem_euclid(32))));
        emit!(out, Ora.via_y(groups), Sta.via_y(groups));
        if keep_y {
            emit!(out, Ldy.at("saved_y"));
        }
    }

    fn patch_macro(mut self, out: &mut Assembly, changed: &BTreeMap<i32, Vec<Label>>) {
        let banded = self.geometry.is_banded();
        let in_scan = (0..if banded { 6 } else { 13 }).map(|site| Label::from(format!("cur_site_{site}")));
        self.sites.entry((Map::Current, self.geometry.map_bias() / 256)).or_default().extend(in_scan);
        out.heading("Aims the instructions that reach the maps. It keeps X and Y.");
        out.define("patch_maps", |out| {
            for (page, sites) in changed {
                emit!(out, Lda.high(Address::new("changed", page * 256)), Clc, Adc.at("band"));
                sites.iter().for_each(|site| emit!(out, Sta.at(site.plus(2))));
            }
            for ((map, page), sites) in self.sites {
                emit!(out, Lda.at_high(if map == Map::Next { "next_map" } else { "cur_map" }));
                if banded {
                    emit!(out, Clc, Adc.at("band"), Adc.byte(page as u8));
                }
                sites.iter().for_each(|site| emit!(out, Sta.at(site.plus(2))));
            }
        });
    }
}

/// Loads a neighbour's bit. For one to the side it branches to `same_chunk`, unless that lies in the chunk beside.
fn load_bit(out: &mut Assembly, at: Offset, same_chunk: &Label) {
    let (table, onward) = match at.x {
        0 => return emit!(out, Lda.at_y("bit_here")),
        1.. => ("bit_right", Asl),
        _ => ("bit_left", Lsr),
    };
    emit!(out, Lda.at_y(table));
    (1..at.x.abs()).for_each(|_| emit!(out, onward));
    emit!(out, Bne.at(same_chunk));
}

/// Loads the bit of a neighbour that lies in the chunk beside.
fn load_bit_beside(out: &mut Assembly, at: Offset) {
    match at.x {
        1 => emit!(out, Lda.byte(1)),
        -1 => emit!(out, Lda.byte(128)),
        x => {
            emit!(out, Lda.at_y("bit_here"));
            (x.abs()..8).for_each(|_| emit!(out, if x > 0 { Lsr } else { Asl }));
        }
    }
}

fn aim_macro(out: &mut Assembly, geometry: Geometry, pointers: &BTreeSet<Offset>) {
    let mut by_page = BTreeMap::<_, Vec<Offset>>::new();
    for offset in pointers {
        // Those in the page of `here` come first.
        let page = geometry.distance(*offset) >> 8;
        by_page.entry((page != 0, page)).or_default().push(*offset);
    }
    out.heading("Aims the neighbours' pointers at the grid's page A. It keeps X and Y.");
    out.define("aim_pointers", |out| {
        let mut at = 0;
        for ((_, page), offsets) in by_page {
            if page != at {
                emit!(out, Clc, Adc.byte((page - at) as u8));
            }
            offsets.iter().for_each(|offset| emit!(out, Sta.at_high(pointer_name(*offset))));
            at = page;
        }
    });
}
