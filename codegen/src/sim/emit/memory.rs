//! Where variables and scratch values live, and how they get their starting values.

use super::places::spelled;
use super::{Emitter, asm};
use rockfall_rules::program::*;

/// Zero page for pointers, cursors and variables: the simulation's 150 bytes, less the runtime's own.
const ZERO_PAGE: usize = 110;

/// Variables that lie side by side, so that one loop sets them all.
pub struct Blocks {
    /// Those that differ from level to level.
    pub by_level: Vec<VarId>,
    /// Those that every level starts alike.
    pub each_level: Vec<VarId>,
    pub kept: Vec<VarId>,
}

impl Emitter<'_> {
    /// Names scratch memory of at least this size.
    pub(super) fn reserve(&mut self, name: String, bytes: usize) -> String {
        let size = self.scratch.entry(name.clone()).or_default();
        *size = bytes.max(*size);
        name
    }

    pub(super) fn var(&mut self, id: VarId) -> String {
        let var = self.world.program.var(id);
        let name = format!("var_{}", var.name);
        if var.lifetime == Lifetime::Scratch { self.reserve(name, var.bytes()) } else { name }
    }

    pub(super) fn slot(&mut self, slot: Slot) -> String {
        self.reserve(format!("held_{}", slot.0), 1)
    }

    pub(super) fn cursor(&mut self, cursor: Cursor) -> String {
        if cursor == Cursor::CAMERA {
            "camera".into()
        } else {
            self.reserve(format!("cursor_{}", cursor.0), 2)
        }
    }

    pub(super) fn blocks(&self) -> Blocks {
        let program = self.world.program;
        let mut differs = vec![false; program.vars.len()];
        for (var, value) in program.levels.iter().flatten().flat_map(|level| program.level_values(level)) {
            differs[var.0] |= value != program.var(var).initial;
        }
        let block = |lifetime, differing| {
            let ids = (0..program.vars.len())
                .filter(|id| self.constants[*id].is_none() && differs[*id] == differing);
            ids.map(VarId).filter(|id| program.var(*id).lifetime == lifetime).collect()
        };
        Blocks {
            by_level: block(Lifetime::Level, true),
            each_level: block(Lifetime::Level, false),
            kept: block(Lifetime::Kept, false),
        }
    }

    pub(super) fn value_bytes(&self, var: VarId, value: u32) -> Vec<u8> {
        value.to_le_bytes()[..self.world.program.var(var).bytes()].to_vec()
    }

    /// Copies a block's starting values to it.
    pub(super) fn reset_block(&mut self, name: &str, vars: &[VarId]) {
        let values: Vec<u8> = vars
            .iter()
            .flat_map(|var| self.value_bytes(*var, self.world.program.var(*var).initial))
            .collect();
        self.fill(name, &values);
    }

    fn fill(&mut self, name: &str, values: &[u8]) {
        for (part, values) in values.chunks(128).enumerate() {
            let (again, table) =
                (self.out.new_label(), self.tables.add(values.iter().copied().enumerate().collect()));
            asm!(
                self,
                "ldx #{} | {again}: | lda {table},x | sta {name}+{},x | dex | bpl {again}",
                values.len() - 1,
                part * 128
            );
        }
    }

    pub(super) fn memory(&mut self) {
        let Blocks { by_level, each_level, kept } = self.blocks();
        let pointers: Vec<Offset> = self.pointers.iter().copied().collect();
        self.out.comment("Sets the simulation up, at power-on.");
        asm!(self, "sim_init:");
        let lows = pointers.iter().flat_map(|offset| [self.geometry.distance(*offset) as u8, 0]);
        self.fill("pointers", &lows.chain([0, 0]).collect::<Vec<_>>());
        self.reset_block("vars_by_level", &by_level);
        self.reset_block("vars_kept", &kept);
        asm!(self, "jsr scan_init | reset_level_vars:");
        self.reset_block("vars_each_level", &each_level);
        asm!(self, "rts");

        self.out.segment("ZEROPAGE");
        asm!(self, "pointers:");
        pointers.iter().for_each(|offset| asm!(self, "p_{}: | .res 2", spelled(*offset)));
        asm!(self, "input: | .res 1 | input_fresh: | .res 1 | camera: | .res 2");
        // Cursors must be in zero page. The rest goes there while there is room, the busiest first.
        let (cursors, scratch): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.scratch).into_iter().partition(|(name, _)| name.starts_with("cursor_"));
        cursors.iter().for_each(|(name, _)| asm!(self, "{name}: | .res 2"));
        let mut room = ZERO_PAGE.saturating_sub(2 * (pointers.len() + cursors.len() + 2));
        let mut block = |name: &str, vars: &[VarId]| {
            let program = self.world.program;
            (
                name.to_string(),
                vars.iter().map(|var| (self.var(*var), program.var(*var).bytes())).collect::<Vec<_>>(),
            )
        };
        let blocks = [
            block("vars_each_level", &each_level),
            ("vars_scratch".to_string(), scratch),
            block("vars_kept", &kept),
            block("vars_by_level", &by_level),
            (
                "sound_flags".to_string(),
                vec![("sound_flag_bytes".to_string(), self.world.program.sounds.len())],
            ),
        ];
        for (name, parts) in blocks {
            let size: usize = parts.iter().map(|(_, bytes)| bytes).sum();
            self.out.segment(if size <= room { "ZEROPAGE" } else { "BSS" });
            room -= if size <= room { size } else { 0 };
            asm!(self, "{name}:");
            parts.iter().for_each(|(name, bytes)| asm!(self, "{name}: | .res {bytes}"));
        }
        self.out.segment("CODE");
    }
}
