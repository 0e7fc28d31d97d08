//! The levels as data, in the form that `levels.s` describes.
//!
//! Each level and difficulty has a record: the variables that differ between levels, the address of
//! its map, and where the camera starts. Levels that have the same map share it.

use super::numbers::Operand;
use super::{Emitter, Registers, asm};
use rockfall_rules::Diagnostic;
use rockfall_rules::program::*;
use std::collections::BTreeMap;

/// What one index register reaches, less a record's two addresses.
const MOST_RECORD_BYTES: usize = 250;

impl Emitter<'_> {
    pub(super) fn levels(&mut self) -> Result<(), Diagnostic> {
        let program = self.world.program;
        let levels: Vec<&Level> = program.levels.iter().flatten().collect();
        let blank = levels.iter().flat_map(|level| level.cells.iter().copied()).collect::<CellSet>().only();
        let wide = levels.iter().any(|level| level.width.max(level.height) > 255);
        self.out.comment("The levels.");
        self.out.constant("HAS_LEVELS", u8::from(!levels.is_empty()));
        self.out.constant("PACKED_MAPS", u8::from(blank.is_none()));
        self.out.constant("WIDE_LEVELS", u8::from(wide));
        self.out.constant("BLANK", blank.map_or(0, |code| self.byte(code)));
        for (name, var, counter) in
            [("level_width", VarId::WIDTH, "level_columns"), ("level_height", VarId::HEIGHT, "level_rows")]
        {
            let side = self.variable(var);
            self.registers = Registers::default();
            asm!(self, ".macro {name}");
            self.copy(&side, &Operand::Memory(counter.into(), 1 + usize::from(wide)));
            asm!(self, ".endmacro");
        }
        if levels.is_empty() {
            asm!(self, "level_load: | rts");
            return Ok(());
        }

        let varying = self.blocks().by_level;
        let size: usize = varying.iter().map(|var| program.var(*var).bytes()).sum();
        if size > MOST_RECORD_BYTES {
            let message =
                format!("levels set {size} bytes of variables, past the limit of {MOST_RECORD_BYTES}");
            let span = levels.iter().max_by_key(|level| level.values.len()).and_then(|level| level.span);
            return Err(Diagnostic::error(span, message).hint("set some of them in `start` instead"));
        }
        let addresses = [("level_map", blank.is_none()), ("camera", !program.follow.is_empty())];
        let addresses: Vec<&str> =
            addresses.into_iter().filter_map(|(name, needed)| needed.then_some(name)).collect();
        self.level_reader(size, &addresses);

        let mut maps = BTreeMap::new();
        self.out.segment("RODATA");
        asm!(self, "level_records:");
        for level in levels {
            self.out.remark(&level.name);
            let values =
                program.level_values(level).into_iter().filter(|(var, _)| varying.binary_search(var).is_ok());
            self.out.bytes(&values.flat_map(|(var, value)| self.value_bytes(var, value)).collect::<Vec<_>>());
            if blank.is_none() {
                let next = maps.len();
                asm!(self, ".word level_map_{}", maps.entry(&level.cells).or_insert(next));
            }
            if !program.follow.is_empty() {
                let (x, y) = program.camera_start(level);
                asm!(self, ".word GRID+{}", y * self.geometry.stride + x);
            }
        }
        let in_order: BTreeMap<usize, _> = maps.into_iter().map(|(cells, number)| (number, cells)).collect();
        for (number, cells) in in_order {
            asm!(self, "level_map_{number}:");
            self.out.bytes(&pack(&cells.iter().map(|code| self.byte(*code)).collect::<Vec<_>>()));
        }
        self.out.segment("CODE");
        Ok(())
    }

    /// `level_read`: finds the record, and copies it out.
    fn level_reader(&mut self, size: usize, addresses: &[&str]) {
        let levels = &self.world.program.levels;
        let record = size + 2 * addresses.len();
        asm!(self, "level_read:");
        let single = levels.len() * levels[0].len() == 1;
        if !single {
            asm!(self, "lda #<level_records | sta spot | lda #>level_records | sta spot+1");
        }
        for (var, count, step) in [
            (VarId::LEVEL, levels.len(), record * levels[0].len()),
            (VarId::DIFFICULTY, levels[0].len(), record),
        ] {
            if count > 1 {
                let (again, done) = (self.out.new_label(), self.out.new_label());
                asm!(self, "ldx {} | {again}: | dex | beq {done}", self.var(var));
                asm!(
                    self,
                    "lda spot | clc | adc #<{step} | sta spot | lda spot+1 | adc #>{step} | sta spot+1"
                );
                asm!(self, "jmp {again} | {done}:");
            }
        }
        if size > 0 {
            let (again, from) = (self.out.new_label(), if single { "level_records" } else { "(spot)" });
            asm!(
                self,
                "ldy #0 | {again}: | lda {from},y | sta vars_by_level,y | iny | cpy #{size} | bne {again}"
            );
        }
        for (at, byte) in
            (size..).zip(addresses.iter().flat_map(|name| [name.to_string(), format!("{name}+1")]))
        {
            match single {
                true => asm!(self, "lda level_records+{at} | sta {byte}"),
                false => asm!(self, "ldy #{at} | lda (spot),y | sta {byte}"),
            }
        }
        asm!(self, "jmp reset_level_vars");
    }
}

fn pack(cells: &[u8]) -> Vec<u8> {
    let mut counts = [0usize; 256];
    cells.iter().for_each(|byte| counts[usize::from(*byte)] += 1);
    let mut kinds: Vec<u8> = (0..=u8::MAX).filter(|byte| counts[usize::from(*byte)] > 0).collect();
    kinds.sort_by_key(|byte| std::cmp::Reverse(counts[usize::from(*byte)]));
    let ones = |byte: &u8| kinds.iter().position(|kind| kind == byte).unwrap_or(0);
    let bits: Vec<u8> = cells.iter().flat_map(|byte| std::iter::repeat_n(1, ones(byte)).chain([0])).collect();
    let packed =
        bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit) << (8 - bits.len()));
    [kinds.len() as u8].into_iter().chain(kinds.iter().copied()).chain(packed).collect()
}
