//! The 6502's 151 documented instructions: the one table of their codes, sizes and cycles.

use Mnemonic::*;
use Mode::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    /// No operand, or the accumulator.
    Implied,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    Indirect,
    IndirectX,
    IndirectY,
    Relative,
}

impl Mode {
    /// The bytes that an instruction takes.
    pub const fn size(self) -> usize {
        match self {
            Implied => 1,
            Absolute | AbsoluteX | AbsoluteY | Indirect => 3,
            _ => 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    /// In lower case.
    pub mnemonic: &'static str,
    pub mode: Mode,
    pub code: u8,
    /// The least that it takes. A branch takes one more when taken.
    pub cycles: u8,
    /// Whether it takes one more when its index, or a taken branch, crosses a page.
    pub page_penalty: bool,
}

impl Opcode {
    /// Looks an instruction up by its mnemonic, in either case.
    pub fn find(mnemonic: &str, mode: Mode) -> Option<Opcode> {
        Mnemonic::named(mnemonic)?.with(mode)
    }

    /// `None` for an undocumented opcode.
    pub fn decode(code: u8) -> Option<Opcode> {
        Opcode::all().find(|opcode| opcode.code == code)
    }

    pub fn all() -> impl Iterator<Item = Opcode> {
        TABLE
            .iter()
            .flat_map(|(mnemonic, _, forms)| forms.iter().filter_map(|(mode, ..)| mnemonic.with(*mode)))
    }

    pub fn size(self) -> usize {
        self.mode.size()
    }
}

/// An instruction whose mode is still to be chosen. They stand in the order of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[rustfmt::skip]
pub(crate) enum Mnemonic {
    Adc, And, Asl, Bcc, Bcs, Beq, Bit, Bmi, Bne, Bpl, Brk, Bvc, Bvs, Clc,
    Cld, Cli, Clv, Cmp, Cpx, Cpy, Dec, Dex, Dey, Eor, Inc, Inx, Iny, Jmp,
    Jsr, Lda, Ldx, Ldy, Lsr, Nop, Ora, Pha, Php, Pla, Plp, Rol, Ror, Rti,
    Rts, Sbc, Sec, Sed, Sei, Sta, Stx, Sty, Tax, Tay, Tsx, Txa, Txs, Tya,
}

impl Mnemonic {
    pub fn named(name: &str) -> Option<Mnemonic> {
        let key = <[u8; 3]>::try_from(name.as_bytes()).ok()?.map(|byte| byte.to_ascii_lowercase());
        let at = TABLE.binary_search_by(|(_, name, _)| name.as_bytes().cmp(&key)).ok()?;
        Some(TABLE[at].0)
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn with(self, mode: Mode) -> Option<Opcode> {
        let (_, mnemonic, forms) = TABLE[self as usize];
        let &(_, code, cycles) = forms.iter().find(|form| form.0 == mode)?;
        // Stores and read-modify-writes always spend the cycle that a read spends only on crossing.
        let page_penalty =
            matches!((mode, cycles), (AbsoluteX | AbsoluteY, 4) | (IndirectY, 5) | (Relative, _));
        Some(Opcode { mnemonic, mode, code, cycles, page_penalty })
    }
}

/// A mnemonic, its name, and the mode, code and cycles of each of its forms.
type Row = (Mnemonic, &'static str, &'static [(Mode, u8, u8)]);

/// The eight forms of an instruction that reads into the accumulator, from its `(zp,x)` code.
const fn reads(base: u8) -> [(Mode, u8, u8); 8] {
    [
        (IndirectX, base, 6),
        (ZeroPage, base + 0x04, 3),
        (Immediate, base + 0x08, 2),
        (Absolute, base + 0x0C, 4),
        (IndirectY, base + 0x10, 5),
        (ZeroPageX, base + 0x14, 4),
        (AbsoluteY, base + 0x18, 4),
        (AbsoluteX, base + 0x1C, 4),
    ]
}

/// The four forms of an instruction that changes memory in place, from its zero-page code.
const fn modifies(base: u8) -> [(Mode, u8, u8); 4] {
    [(ZeroPage, base, 5), (Absolute, base + 8, 6), (ZeroPageX, base + 0x10, 6), (AbsoluteX, base + 0x18, 7)]
}

/// The same, and on the accumulator.
const fn shifts(base: u8) -> [(Mode, u8, u8); 5] {
    let [a, b, c, d] = modifies(base);
    [a, b, c, d, (Implied, base + 4, 2)]
}

/// Sorted by mnemonic.
#[rustfmt::skip]
static TABLE: [Row; 56] = [
    (Adc, "adc", &reads(0x61)),
    (And, "and", &reads(0x21)),
    (Asl, "asl", &shifts(0x06)),
    (Bcc, "bcc", &[(Relative, 0x90, 2)]),
    (Bcs, "bcs", &[(Relative, 0xB0, 2)]),
    (Beq, "beq", &[(Relative, 0xF0, 2)]),
    (Bit, "bit", &[(ZeroPage, 0x24, 3), (Absolute, 0x2C, 4)]),
    (Bmi, "bmi", &[(Relative, 0x30, 2)]),
    (Bne, "bne", &[(Relative, 0xD0, 2)]),
    (Bpl, "bpl", &[(Relative, 0x10, 2)]),
    (Brk, "brk", &[(Implied, 0x00, 7)]),
    (Bvc, "bvc", &[(Relative, 0x50, 2)]),
    (Bvs, "bvs", &[(Relative, 0x70, 2)]),
    (Clc, "clc", &[(Implied, 0x18, 2)]),
    (Cld, "cld", &[(Implied, 0xD8, 2)]),
    (Cli, "cli", &[(Implied, 0x58, 2)]),
    (Clv, "clv", &[(Implied, 0xB8, 2)]),
    (Cmp, "cmp", &reads(0xC1)),
    (Cpx, "cpx", &[(Immediate, 0xE0, 2), (ZeroPage, 0xE4, 3), (Absolute, 0xEC, 4)]),
    (Cpy, "cpy", &[(Immediate, 0xC0, 2), (ZeroPage, 0xC4, 3), (Absolute, 0xCC, 4)]),
    (Dec, "dec", &modifies(0xC6)),
    (Dex, "dex", &[(Implied, 0xCA, 2)]),
    (Dey, "dey", &[(Implied, 0x88, 2)]),
    (Eor, "eor", &reads(0x41)),
    (Inc, "inc", &modifies(0xE6)),
    (Inx, "inx", &[(Implied, 0xE8, 2)]),
    (Iny, "iny", &[(Implied, 0xC8, 2)]),
    (Jmp, "jmp", &[(Absolute, 0x4C, 3), (Indirect, 0x6C, 5)]),
    (Jsr, "jsr", &[(Absolute, 0x20, 6)]),
    (Lda, "lda", &reads(0xA1)),
    (Ldx, "ldx", &[(Immediate, 0xA2, 2), (ZeroPage, 0xA6, 3), (Absolute, 0xAE, 4), (ZeroPageY, 0xB6, 4), (AbsoluteY, 0xBE, 4)]),
    (Ldy, "ldy", &[(Immediate, 0xA0, 2), (ZeroPage, 0xA4, 3), (Absolute, 0xAC, 4), (ZeroPageX, 0xB4, 4), (AbsoluteX, 0xBC, 4)]),
    (Lsr, "lsr", &shifts(0x46)),
    (Nop, "nop", &[(Implied, 0xEA, 2)]),
    (Ora, "ora", &reads(0x01)),
    (Pha, "pha", &[(Implied, 0x48, 3)]),
    (Php, "php", &[(Implied, 0x08, 3)]),
    (Pla, "pla", &[(Implied, 0x68, 4)]),
    (Plp, "plp", &[(Implied, 0x28, 4)]),
    (Rol, "rol", &shifts(0x26)),
    (Ror, "ror", &shifts(0x66)),
    (Rti, "rti", &[(Implied, 0x40, 6)]),
    (Rts, "rts", &[(Implied, 0x60, 6)]),
    (Sbc, "sbc", &reads(0xE1)),
    (Sec, "sec", &[(Implied, 0x38, 2)]),
    (Sed, "sed", &[(Implied, 0xF8, 2)]),
    (Sei, "sei", &[(Implied, 0x78, 2)]),
    (Sta, "sta", &[(IndirectX, 0x81, 6), (ZeroPage, 0x85, 3), (Absolute, 0x8D, 4), (IndirectY, 0x91, 6),
              (ZeroPageX, 0x95, 4), (AbsoluteY, 0x99, 5), (AbsoluteX, 0x9D, 5)]),
    (Stx, "stx", &[(ZeroPage, 0x86, 3), (Absolute, 0x8E, 4), (ZeroPageY, 0x96, 4)]),
    (Sty, "sty", &[(ZeroPage, 0x84, 3), (Absolute, 0x8C, 4), (ZeroPageX, 0x94, 4)]),
    (Tax, "tax", &[(Implied, 0xAA, 2)]),
    (Tay, "tay", &[(Implied, 0xA8, 2)]),
    (Tsx, "tsx", &[(Implied, 0xBA, 2)]),
    (Txa, "txa", &[(Implied, 0x8A, 2)]),
    (Txs, "txs", &[(Implied, 0x9A, 2)]),
    (Tya, "tya", &[(Implied, 0x98, 2)]),
];
