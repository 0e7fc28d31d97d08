//! The C for `checkpoint` and `undo`.

use super::Generator;
use super::file::braces;
use rockfall_rules::blueprint::JournalService;
use rockfall_rules::limits;

impl Generator<'_> {
    pub(super) fn define_journal(&mut self) {
        let Some(journal) = self.journal else { return };
        let bytes = |var| self.program.var(var).bytes();
        let saved =
            journal.vars.iter().map(|var| format!("{{ {}, {} }}", self.names.var_ids[var.0], bytes(*var)));
        // The author's names go in last, so that none is taken for a word to replace.
        let text = include_str!("journal.c")
            .replace("ENTRIES", &format!("{}u", limits::JOURNAL))
            .replace("SAVED_BYTES", &journal.vars.iter().map(|var| bytes(*var)).sum::<usize>().to_string())
            .replace("CURSOR", &format!("place_{}", journal.cursor.0))
            .replace("SLOT", &format!("cell_{}", journal.slot.0))
            .replace("UNDOING", &self.names.vars[journal.undoing.0])
            .replace("CHECKPOINTS", &self.names.vars[journal.checkpoints.0])
            .replace("SAVED_VARIABLES", &braces(saved.chain(["{ 0, 0 }".into()])));
        self.file.define("journal", text);
    }
}

pub fn call(service: JournalService) -> String {
    format!("journal(JOURNAL_{});", format!("{service:?}").to_uppercase())
}
