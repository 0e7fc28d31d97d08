//! Calls of the runtime's journal, and the routines that save and restore a game's variables for it.

use super::needs::Needs;
use super::registers::Registers;
use super::{Emitter, Plan};
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, Assembly, emit};
use rockfall_rules::blueprint::JournalService;
use rockfall_rules::limits;

impl Emitter<'_> {
    pub(super) fn journal(&mut self, service: JournalService) {
        let routine = match service {
            JournalService::Note => "journal_note",
            JournalService::Open => "journal_open",
            JournalService::Save => "journal_save",
            JournalService::Restore => "journal_restore",
            JournalService::Pop => "journal_take_back",
        };
        emit!(self.out, Jsr.at(routine));
        self.registers = Registers::default();
    }
}

pub fn write(out: &mut Assembly, plan: Plan, needs: &mut Needs) {
    let world = plan.world;
    let Some(journal) = &world.program.additions().journal else { return };
    let mut bytes = Vec::new();
    for &var in journal.vars.iter().filter(|var| world.constants[var.0].is_none()) {
        let name = needs.var(world, var);
        bytes.extend((0..world.program.var(var).bytes()).map(|byte| Address::new(&name, byte as i32)));
    }
    let saved = |at: usize| Address::new("journal_saved", at as i32);
    out.heading("What the journal needs to know of this game.");
    out.constant("JOURNAL_ENTRIES", limits::JOURNAL);
    out.constant("JOURNAL_SAVED_BYTES", bytes.len());
    out.alias("journal_steps", needs.var(world, journal.checkpoints));

    out.label("journal_save");
    emit!(out, Sty.at("journal_y"));
    for (at, byte) in bytes.iter().enumerate() {
        emit!(
            out,
            Lda.at(byte.clone()),
            Ldx.low(saved(at)),
            Ldy.high(saved(at)),
            Jsr.at("journal_save_byte")
        );
    }
    emit!(out, Jmp.at("journal_done"));

    out.label("journal_restore");
    for (at, byte) in bytes.iter().enumerate() {
        emit!(out, Lda.at(saved(at)), Sta.at(byte.clone()));
    }
    emit!(out, Rts);

    let (cursor, slot) = (needs.cursor(journal.cursor), needs.slot(journal.slot));
    let entry = |byte| Address::new("journal_entry", byte);
    out.label("journal_take_back");
    emit!(out, Jsr.at("journal_pop"), Lda.byte(0), Adc.byte(0), Sta.at(needs.var(world, journal.undoing)));
    emit!(out, Lda.at(entry(0)), Sta.at(&cursor), Lda.at(entry(1)), Sta.at_high(&cursor));
    emit!(out, Lda.at(entry(2)), Sta.at(slot), Rts);
}
