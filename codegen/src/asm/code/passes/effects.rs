//! Which registers and flags each instruction reads and writes.

use crate::asm::code::Mnemonic::*;
use crate::asm::code::{Condition, Item, Operand};

/// A set of these.
pub type Registers = u8;

pub const A: Registers = 1;
pub const X: Registers = 2;
pub const Y: Registers = 4;
/// N and Z, which change together.
pub const SIGNS: Registers = 8;
pub const CARRY: Registers = 16;
pub const ALL: Registers = 31;

pub struct Effects {
    pub reads: Registers,
    pub writes: Registers,
    /// Whether it does nothing else: no store, no call, and nothing to the stack or the other flags.
    pub is_pure: bool,
}

pub fn of(item: &Item) -> Effects {
    let anything = Effects { reads: ALL, writes: ALL, is_pure: false };
    let Item::Instruction(instruction) = item else {
        return if *item == Item::Remark {
            Effects { reads: 0, writes: 0, is_pure: false }
        } else {
            anything
        };
    };
    let index = match instruction.operand {
        Operand::AtX(_) | Operand::ViaX(_) => X,
        Operand::AtY(_) | Operand::ViaY(_) => Y,
        Operand::Implied | Operand::Immediate(_) | Operand::At(_) => 0,
    };
    let pure = |reads, writes| Effects { reads: reads | index, writes, is_pure: true };
    let impure = |reads, writes| Effects { is_pure: false, ..pure(reads, writes) };
    let shift = |carried| match instruction.operand == Operand::Implied {
        true => pure(A | carried, A | SIGNS | CARRY),
        false => impure(carried, SIGNS | CARRY),
    };
    match instruction.mnemonic {
        Lda => pure(0, A | SIGNS),
        Ldx => pure(0, X | SIGNS),
        Ldy => pure(0, Y | SIGNS),
        Tax => pure(A, X | SIGNS),
        Tay => pure(A, Y | SIGNS),
        Txa => pure(X, A | SIGNS),
        Tya => pure(Y, A | SIGNS),
        And | Ora | Eor => pure(A, A | SIGNS),
        Cmp => pure(A, SIGNS | CARRY),
        Cpx => pure(X, SIGNS | CARRY),
        Cpy => pure(Y, SIGNS | CARRY),
        Inx | Dex => pure(X, X | SIGNS),
        Iny | Dey => pure(Y, Y | SIGNS),
        Clc | Sec => pure(0, CARRY),
        Asl | Lsr => shift(0),
        Rol | Ror => shift(CARRY),
        Adc | Sbc => impure(A | CARRY, A | SIGNS | CARRY),
        Bit => impure(A, SIGNS),
        Inc | Dec => impure(0, SIGNS),
        Sta | Pha => impure(A, 0),
        Stx => impure(X, 0),
        Sty => impure(Y, 0),
        Pla => impure(0, A | SIGNS),
        Bcc | Bcs | Beq | Bmi | Bne | Bpl | Bvc | Bvs | Jmp | Jsr | Rti | Rts | Brk => anything,
        Cld | Cli | Clv | Nop | Php | Plp | Sed | Sei | Tsx | Txs => anything,
    }
}

pub fn tested_by(condition: Condition) -> Registers {
    match condition {
        Condition::Carry | Condition::NoCarry => CARRY,
        Condition::Zero | Condition::NotZero | Condition::Minus | Condition::Plus => SIGNS,
    }
}
