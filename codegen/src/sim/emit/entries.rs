//! The ways into the compiled rules: the labels that the shell calls, and the scan's table of handlers.

use super::{Emitter, asm};
use crate::sim::Routines;
use crate::sim::graph::NodeId;
use std::collections::BTreeMap;

impl Emitter<'_> {
    pub(super) fn entry_points(&mut self, routines: &Routines) {
        self.out.comment("One tick. A = the controls.");
        asm!(self, "tick: | tick_begin:");
        self.sample_input();
        self.call_outside_scan(routines.before_tick);
        asm!(self, "jsr scan");
        self.call_outside_scan(routines.after_tick);
        asm!(self, "tick_end: | rts | rules_start:");
        self.call_outside_scan(routines.start);
        asm!(self, "rts | rules_wake:");
        self.call_outside_scan(routines.wake);
        asm!(self, "rts");
        if !routines.screens.is_empty() {
            self.out.comment("One tick of screen X. A = the controls.");
            asm!(self, "screen_tick:");
            self.sample_input();
            for (index, screen) in routines.screens.iter().enumerate().rev() {
                let routine = self.label(*screen);
                match index {
                    0 => asm!(self, "jmp {routine}"),
                    _ => asm!(self, "cpx #{index} | beq {routine}"),
                }
            }
        }
        self.handler_table(routines);
    }

    fn sample_input(&mut self) {
        match self.tests_pressed {
            true => asm!(self, "tay | eor input | sty input | and input | sta input_fresh"),
            false => asm!(self, "sta input"),
        }
    }

    fn call_outside_scan(&mut self, routine: NodeId) {
        if self.needs_here(routine) {
            asm!(self, "ldy #0 | lda #>GRID | jsr aim");
        }
        if !self.is_end(routine) {
            asm!(self, "jsr {}", self.label(routine));
        }
    }

    fn handler_table(&mut self, routines: &Routines) {
        let mut entries = BTreeMap::new();
        for (code, root) in &routines.handlers {
            entries.insert(
                self.byte(*code),
                (self.entry_label(*root), &self.world.program.codes[code.index()].name),
            );
        }
        self.out.segment("RODATA");
        self.out.comment("The handler of each byte. Cells without rules are never scheduled.");
        if self.numbering.wide {
            asm!(self, "handlers:");
            for half in ["<", ">"] {
                (0..=255).for_each(|byte| {
                    asm!(self, ".byte {half}{}", entries.get(&byte).map_or("0", |entry| &entry.0))
                });
            }
        } else {
            asm!(self, ".align 256 | handlers:");
            let mut at = 0;
            for (byte, (label, name)) in entries {
                if usize::from(byte) > at {
                    asm!(self, ".res {}, 0", usize::from(byte) - at);
                }
                self.out.noted(&format!(".word {label}"), name);
                at = usize::from(byte) + 2;
            }
        }
        self.out.segment("CODE");
    }
}
