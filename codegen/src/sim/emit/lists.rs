//! An item of a list of variables, by indexed addressing.

use super::Emitter;
use super::registers::Registers;
use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Address, emit};
use rockfall_rules::blueprint::Indexed;

impl Emitter<'_> {
    pub(super) fn item(&mut self, access: &Indexed) {
        let world = self.plan.world;
        let size = world.program.var(access.first).bytes();
        let [list, key, value] =
            [access.first, access.key, access.value].map(|var| self.needs.var(world, var));
        // X is the low byte of `key * size`.
        match size {
            1 => emit!(self.out, Ldx.at(&key)),
            2 => emit!(self.out, Lda.at(&key), Asl, Tax),
            _ => emit!(self.out, Lda.at(&key), Asl, Clc, Adc.at(&key), Tax),
        }
        // X reaches one page, so a longer list has a copy of the code for each.
        let done = self.out.new_label();
        for page in (0..=access.count * size / 256).rev() {
            let below = self.out.new_label();
            if page > 0 {
                emit!(self.out, Lda.at(&key), Cmp.byte((256 * page).div_ceil(size) as u8), Bcc.at(&below));
            }
            for byte in 0..size {
                // Keys count from 1.
                let item = Address::new(&list, (256 * page + byte) as i32 - size as i32);
                let copy = Address::new(&value, byte as i32);
                if access.stores {
                    emit!(self.out, Lda.at(copy), Sta.at_x(item));
                } else {
                    emit!(self.out, Lda.at_x(item), Sta.at(copy));
                }
            }
            if page > 0 {
                emit!(self.out, Jmp.at(&done));
                self.out.label(below);
            }
        }
        self.out.label(done);
        self.registers = Registers::default();
        self.statistics.count("items of lists reached by index");
    }
}
