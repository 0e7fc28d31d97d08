//! Code for one page of the grid, in which X is a cell's low byte and every address is absolute.
//!
//! A small world gets a copy for each page. A large one gets one copy, which is patched for each page with work in it.

use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, Assembly, Instruction, Label, Mnemonic, emit};
use std::collections::BTreeMap;
use std::ops::Range;

/// The page that code is being written for.
pub struct Page<'a> {
    pub out: &'a mut Assembly,
    /// From the grid's first, if it is known.
    number: Option<i32>,
    /// If not, the instructions to patch, by the page of their address in the code for page 0.
    sites: BTreeMap<Address, Vec<Label>>,
}

impl Page<'_> {
    /// Writes an instruction that reaches this page's part of a plane. The plane's label starts a page.
    pub fn reach(
        &mut self,
        make: fn(Mnemonic, Address) -> Instruction,
        mnemonic: Mnemonic,
        address: Address,
    ) {
        if self.number.is_none() {
            let page = address.label.plus(address.offset.div_euclid(256) * 256);
            self.sites.entry(page).or_default().push(self.out.here());
        }
        emit!(self.out, make(mnemonic, address.label.plus(address.offset + 256 * self.number.unwrap_or(0))));
    }

    /// How many of a plane's first bytes may lie in this page.
    pub fn bytes_of(&self, bytes: usize) -> i32 {
        (bytes as i32 - 256 * self.number.unwrap_or(0)).min(256)
    }

    /// Loads A with the high byte of its cells' addresses.
    pub fn load_grid_page(&mut self) {
        match self.number {
            Some(number) => emit!(self.out, Lda.high(Address::new("GRID", 256 * number))),
            None => emit!(self.out, Lda.at("counts_turn"), Clc, Adc.high("GRID")),
        }
    }

    /// Loads Y with the page's number.
    pub fn load_number(&mut self) {
        match self.number {
            Some(number) => emit!(self.out, Ldy.byte(number as u8)),
            None => emit!(self.out, Ldy.at("counts_turn")),
        }
    }
}

/// Writes code for the page that a variable names, as a routine. It keeps X and Y.
pub fn for_page_in(out: &mut Assembly, variable: &str, body: impl Fn(&mut Page)) {
    let (patch, start) = (out.new_label(), out.new_label());
    emit!(out, Jmp.at(&patch));
    out.label(&start);
    let mut page = Page { out, number: None, sites: BTreeMap::new() };
    body(&mut page);
    let Page { out, sites, .. } = page;
    emit!(out, Rts);
    out.label(patch);
    for (page, sites) in sites {
        emit!(out, Lda.at(variable), Clc, Adc.high(page));
        sites.iter().for_each(|site| emit!(out, Sta.at(site.plus(2))));
    }
    emit!(out, Jmp.at(start));
}

/// Writes code that does something for each page; with `list`, only where that is not empty, and with its length in Y.
pub fn each_page(
    out: &mut Assembly,
    pages: Range<i32>,
    unrolled: bool,
    list: Option<&str>,
    body: impl Fn(&mut Page),
) {
    if unrolled {
        for number in pages {
            let skip = out.new_label();
            if let Some(list) = list {
                emit!(out, Ldy.at(Address::new(list, 256 * number)), Beq.at(&skip));
            }
            body(&mut Page { out, number: Some(number), sites: BTreeMap::new() });
            out.label(skip);
        }
        return;
    }
    let [routine, skip, done, length] = [(); 4].map(|()| out.new_label());
    emit!(out, Lda.byte(pages.start as u8));
    let again = out.here();
    emit!(out, Sta.at("counts_turn"));
    if let Some(list) = list {
        emit!(out, Clc, Adc.high(list), Sta.at(length.plus(2)));
        out.label(length);
        emit!(out, Ldy.at(list), Beq.at(&skip));
    }
    emit!(out, Jsr.at(&routine));
    out.label(skip);
    emit!(out, Ldx.at("counts_turn"), Inx, Txa, Cmp.byte(pages.end as u8), Bne.at(again), Jmp.at(&done));
    out.label(routine);
    for_page_in(out, "counts_turn", body);
    out.label(done);
}
