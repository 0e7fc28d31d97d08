//! Writes `counts_step`, and the routines that change the sums around a cell. `counts.s` explains the terms.

use super::pages::{Page, each_page, for_page_in};
use super::tallies::Tallies;
use crate::Owner;
use crate::asm::code::Mnemonic::{self, *};
use crate::asm::code::{Address, Assembly, Item, Label, emit};
use crate::changes::Room;
use crate::sim::emit::Plan;
use rockfall_rules::program::Offset;

/// Each page's copy of the step takes about 700 bytes.
const MOST_UNROLLED_PAGES: usize = 7;
/// Cycles to read the table for one cell, and to go from one entry of a list to the next.
const LOOK_CYCLES: usize = 10;
const ENTRY_CYCLES: usize = 17;
/// A sweep looks at so many cells, evenly spread over the page, in each round of its loop.
const SWEEP_WIDTH: i32 = 8;

const FRESH: &str = "counts_fresh";
const OLD: &str = "counts_old";

struct Step<'a> {
    plan: Plan<'a>,
    tallies: &'a Tallies<'a>,
    /// Where the tally of the grid's first byte lies in its plane. The neighbour before it starts a page, so that
    /// few reads cross one.
    bias: i32,
}

pub fn write(out: &mut Assembly, plan: Plan, tallies: &Tallies, has_due: bool) {
    let (stride, pages) = (plan.geometry.stride, plan.geometry.pages());
    let wraps = plan.world.seams.exist();
    // Ghosts lie a row beyond the grid, and have neighbours a row beyond that.
    let bias = stride + 1 + if wraps { 256 } else { 0 };
    let ghost_pages = (plan.geometry.bytes() + stride).div_ceil(256).max(pages);
    let old_pages = if wraps { -1..ghost_pages as i32 } else { 0..pages as i32 };
    out.constant("COUNTS_BIAS", bias);
    out.constant("COUNTS_PLANE_PAGES", (bias + 256 * old_pages.end as usize + stride + 1).div_ceil(256));
    out.constant("COUNTS_OLD_PAGES", old_pages.len());

    let step = Step { plan, tallies, bias: bias as i32 };
    let (unrolled, pages) =
        (pages <= MOST_UNROLLED_PAGES && plan.world.room == Room::Plenty, 0..pages as i32);
    let [sweep, tally, reported] = [(); 3].map(|()| out.new_label());
    out.heading(
        "A step by kept counts. First it lists the cells that are to change, and has the due ones decide.",
    );
    out.label("counts_step");
    emit!(out, Lda.at("counts_all"), Bne.at(&sweep));
    each_page(out, old_pages.clone(), unrolled, Some(OLD), |page| step.look_around_old(page));
    emit!(out, Jmp.at(&tally));
    out.label(sweep);
    each_page(out, pages.clone(), unrolled, None, |page| step.sweep(page));
    out.label(tally);
    if tallies.asks() {
        emit!(out, Jsr.at("counts_ask"));
    }
    if has_due {
        emit!(out, Jsr.at("due_decide"));
    }
    step.tally(out, old_pages);

    out.heading("Then it changes them, and tells the display.");
    each_page(out, pages.clone(), unrolled, Some(FRESH), |page| step.change(page));
    emit!(out, Lda.at("counts_total"), Beq.at(&reported));
    out.item(Item::Expand("changed_reserve", None));
    emit!(out, Bcs.at(&reported));
    each_page(out, pages.clone(), unrolled, Some(FRESH), report);
    out.label(reported);
    emit!(out, Lda.byte(0));
    pages.for_each(|page| emit!(out, Sta.at(Address::new(FRESH, 256 * page))));
    emit!(out, Rts);

    for (name, sign) in [("counts_rise", 1), ("counts_fall", -1)] {
        out.label(name);
        for_page_in(out, "counts_page", |page| step.change_sums(page, sign));
    }
}

impl Step<'_> {
    fn tally_at(&self, distance: i32) -> Address {
        Address::new("counts_plane", self.bias + distance)
    }

    /// From a cell to itself and to those that it matters to.
    fn readers(&self) -> Vec<i32> {
        let readers = self.tallies.counts.looks.iter().map(|at| -*at).chain([Offset::HERE]);
        readers.map(|at| self.plan.geometry.distance(at)).collect()
    }

    fn look_around_old(&self, page: &mut Page) {
        emit!(page.out, Sty.at("together_index"));
        let fetch = |page: &mut Page| {
            emit!(page.out, Ldy.at("together_index"));
            page.reach(Mnemonic::at_y, Ldx, OLD.into());
        };
        let advance = |out: &mut Assembly, again| emit!(out, Dec.at("together_index"), Bne.at(again));
        self.look(page, &self.readers(), true, fetch, advance);
    }

    fn sweep(&self, page: &mut Page) {
        let rounds = 256 / SWEEP_WIDTH;
        let end = page.bytes_of(self.plan.geometry.bytes());
        let distances: Vec<i32> = (0..end).step_by(rounds as usize).collect();
        emit!(page.out, Ldx.byte(rounds as u8 - 1));
        self.look(page, &distances, false, |_| (), |out, again| emit!(out, Dex, Bpl.at(again)));
    }

    /// A loop that reads the table at these distances from X. What it does on finding a change lies to both sides
    /// of it, within a branch's reach. With `crosses`, a cell may be in the next page or the one before.
    fn look(
        &self,
        page: &mut Page,
        distances: &[i32],
        crosses: bool,
        fetch: impl Fn(&mut Page),
        advance: impl Fn(&mut Assembly, Label),
    ) {
        let [again, done, earlier, later] = [(); 4].map(|()| page.out.new_label());
        let looks: Vec<(i32, Label, Label)> = distances
            .iter()
            .map(|distance| (*distance, page.out.new_label(), page.out.new_label()))
            .collect();
        let found = |page: &mut Page, (distance, found, back): &(i32, Label, Label)| {
            page.out.label(found);
            page.reach(Mnemonic::at_x, Sta, self.tally_at(*distance));
            emit!(page.out, Txa);
            let elsewhere = page.out.new_label();
            match distance {
                0 => {}
                _ if !crosses => emit!(page.out, Ora.byte(*distance as u8)),
                ..0 => emit!(page.out, Sec, Sbc.byte(-distance as u8), Bcc.at(&elsewhere)),
                _ => emit!(page.out, Clc, Adc.byte(*distance as u8), Bcs.at(&elsewhere)),
            }
            list(page, 0);
            emit!(page.out, Bne.at(back));
            if crosses && *distance != 0 {
                page.out.label(elsewhere);
                emit!(page.out, Jsr.at(if *distance < 0 { &earlier } else { &later }), Bne.at(back));
            }
        };
        let (before, after) = looks.split_at(looks.len() / 2);
        emit!(page.out, Jmp.at(&again));
        before.iter().for_each(|look| found(page, look));
        page.out.label(&again);
        fetch(page);
        for (distance, found, back) in &looks {
            page.reach(Mnemonic::at_x, Ldy, self.tally_at(*distance));
            emit!(page.out, Lda.at_y("counts_acts"), Bne.at(found));
            page.out.label(back);
        }
        advance(page.out, again);
        emit!(page.out, Jmp.at(&done));
        after.iter().for_each(|look| found(page, look));
        if crosses {
            for (label, pages) in [(earlier, -1), (later, 1)] {
                page.out.label(label);
                list(page, pages);
                emit!(page.out, Rts);
            }
        }
        page.out.label(done);
    }

    /// Gives the old lists their new lengths, and decides how the next step will look.
    fn tally(&self, out: &mut Assembly, old_pages: std::ops::Range<i32>) {
        let pages = 0..self.plan.geometry.pages() as i32;
        emit!(out, Lda.byte(0), Sta.at("counts_all"), Clc);
        for page in old_pages.filter(|page| !pages.contains(page)) {
            emit!(out, Sta.at(Address::new(OLD, 256 * page)));
        }
        for page in pages {
            let (length, fits) = (Address::new(FRESH, 256 * page), out.new_label());
            emit!(out, Ldx.at(length.clone()), Stx.at(Address::new(OLD, 256 * page)));
            emit!(out, Adc.at(length), Bcc.at(&fits), Lda.byte(255), Clc);
            out.label(fits);
        }
        emit!(out, Sta.at("counts_total"));
        let by_list = self.readers().len() * LOOK_CYCLES + ENTRY_CYCLES;
        let many = (self.plan.geometry.bytes() * (LOOK_CYCLES + 1)).div_ceil(by_list);
        if let Ok(many) = u8::try_from(many) {
            emit!(out, Cmp.byte(many), Rol.at("counts_all"));
        }
    }

    /// Y = the length of the page's fresh list.
    fn change(&self, page: &mut Page) {
        let (quick, done) = (self.tallies.quick(), page.out.new_label());
        let again = page.out.here();
        page.reach(Mnemonic::at_y, Lda, FRESH.into());
        page.reach(Mnemonic::at_y, Sta, OLD.into());
        emit!(page.out, Tax);
        page.reach(Mnemonic::at_x, Lda, self.tally_at(0));
        let mut index = 0;
        for alike in quick.chunk_by(|a, b| a.sign == b.sign) {
            let (sums, others) = (page.out.new_label(), page.out.new_label());
            for (at, change) in alike.iter().enumerate() {
                let is_last = at + 1 == alike.len();
                let next = if is_last { others.clone() } else { page.out.new_label() };
                let mut shift = self.tallies.resting(change.new) as i32 - self.tallies.listed(index) as i32;
                index += 1;
                if index < quick.len() || self.tallies.has_slow() {
                    emit!(page.out, Cmp.byte(self.tallies.listed(index) as u8), Bcs.at(&next));
                } else if index > 1 {
                    // The comparison before has left the carry set.
                    shift -= 1;
                } else {
                    emit!(page.out, Clc);
                }
                page.out.owner = change.rule.map_or(Owner::Shared, Owner::Rule);
                emit!(page.out, Adc.byte(shift as u8));
                let name =
                    |code: rockfall_rules::program::Code| &self.plan.world.program.codes[code.index()].name;
                page.out.note(&format!("{} becomes {}", name(change.old), name(change.new)));
                page.reach(Mnemonic::at_x, Sta, self.tally_at(0));
                emit!(page.out, Lda.byte(self.plan.byte(change.new)));
                page.reach(Mnemonic::at_x, Sta, "GRID".into());
                if !is_last {
                    emit!(page.out, Jmp.at(&sums));
                    page.out.owner = Owner::Scan;
                    page.out.label(next);
                }
            }
            page.out.owner = Owner::Shared;
            page.out.label(sums);
            self.change_sums(page, alike[0].sign);
            page.out.owner = Owner::Scan;
            emit!(page.out, Dey, Bne.at(&again), Jmp.at(&done));
            page.out.label(others);
        }
        if self.tallies.has_slow() {
            emit!(page.out, Sty.at("together_index"));
            page.load_number();
            emit!(page.out, Jsr.at("counts_slow"), Ldy.at("together_index"), Dey, Bne.at(&again));
        }
        page.out.label(done);
    }

    /// It keeps X and Y.
    fn change_sums(&self, page: &mut Page, sign: i32) {
        for (at, weight) in &self.tallies.counts.weights {
            let tally = self.tally_at(self.plan.geometry.distance(-*at));
            match sign * i32::from(*weight) {
                0 => {}
                1 => page.reach(Mnemonic::at_x, Inc, tally),
                -1 => page.reach(Mnemonic::at_x, Dec, tally),
                amount => {
                    page.reach(Mnemonic::at_x, Lda, tally.clone());
                    emit!(page.out, Clc, Adc.byte(amount as u8));
                    page.reach(Mnemonic::at_x, Sta, tally);
                }
            }
        }
    }
}

/// Adds A to the fresh list of this page or one beside it, and leaves Z clear.
fn list(page: &mut Page, pages: i32) {
    let list = Address::new(FRESH, 256 * pages);
    page.reach(Mnemonic::at, Inc, list.clone());
    page.reach(Mnemonic::at, Ldy, list.clone());
    page.reach(Mnemonic::at_y, Sta, list);
}

fn report(page: &mut Page) {
    emit!(page.out, Sty.at("together_index"));
    let again = page.out.here();
    emit!(page.out, Ldy.at("together_index"));
    page.reach(Mnemonic::at_y, Ldx, FRESH.into());
    page.load_grid_page();
    page.out.item(Item::Expand("changed_cell", None));
    emit!(page.out, Dec.at("together_index"), Bne.at(again));
}
