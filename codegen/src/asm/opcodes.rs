//! The 6502's 151 documented instructions: the one table of their codes, sizes and cycles.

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
        TABLE.iter().flat_map(|row| row.1.iter().filter_map(|form| Mnemonic(row).with(form.0)))
    }

    pub fn size(self) -> usize {
        self.mode.size()
    }
}

/// An instruction whose mode is still to be chosen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mnemonic(&'static Row);

impl Mnemonic {
    pub fn named(name: &str) -> Option<Mnemonic> {
        let key = <[u8; 3]>::try_from(name.as_bytes()).ok()?.map(|byte| byte.to_ascii_lowercase());
        let at = TABLE.binary_search_by(|row| row.0.as_bytes().cmp(&key)).ok()?;
        Some(Mnemonic(&TABLE[at]))
    }

    pub fn with(self, mode: Mode) -> Option<Opcode> {
        let (mnemonic, forms) = *self.0;
        let &(_, code, cycles) = forms.iter().find(|form| form.0 == mode)?;
        // Stores and read-modify-writes always spend the cycle that a read spends only on crossing.
        let page_penalty =
            matches!((mode, cycles), (AbsoluteX | AbsoluteY, 4) | (IndirectY, 5) | (Relative, _));
        Some(Opcode { mnemonic, mode, code, cycles, page_penalty })
    }
}

/// A mnemonic, and the mode, code and cycles of each of its forms.
type Row = (&'static str, &'static [(Mode, u8, u8)]);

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
    ("adc", &reads(0x61)),
    ("and", &reads(0x21)),
    ("asl", &shifts(0x06)),
    ("bcc", &[(Relative, 0x90, 2)]),
    ("bcs", &[(Relative, 0xB0, 2)]),
    ("beq", &[(Relative, 0xF0, 2)]),
    ("bit", &[(ZeroPage, 0x24, 3), (Absolute, 0x2C, 4)]),
    ("bmi", &[(Relative, 0x30, 2)]),
    ("bne", &[(Relative, 0xD0, 2)]),
    ("bpl", &[(Relative, 0x10, 2)]),
    ("brk", &[(Implied, 0x00, 7)]),
    ("bvc", &[(Relative, 0x50, 2)]),
    ("bvs", &[(Relative, 0x70, 2)]),
    ("clc", &[(Implied, 0x18, 2)]),
    ("cld", &[(Implied, 0xD8, 2)]),
    ("cli", &[(Implied, 0x58, 2)]),
    ("clv", &[(Implied, 0xB8, 2)]),
    ("cmp", &reads(0xC1)),
    ("cpx", &[(Immediate, 0xE0, 2), (ZeroPage, 0xE4, 3), (Absolute, 0xEC, 4)]),
    ("cpy", &[(Immediate, 0xC0, 2), (ZeroPage, 0xC4, 3), (Absolute, 0xCC, 4)]),
    ("dec", &modifies(0xC6)),
    ("dex", &[(Implied, 0xCA, 2)]),
    ("dey", &[(Implied, 0x88, 2)]),
    ("eor", &reads(0x41)),
    ("inc", &modifies(0xE6)),
    ("inx", &[(Implied, 0xE8, 2)]),
    ("iny", &[(Implied, 0xC8, 2)]),
    ("jmp", &[(Absolute, 0x4C, 3), (Indirect, 0x6C, 5)]),
    ("jsr", &[(Absolute, 0x20, 6)]),
    ("lda", &reads(0xA1)),
    ("ldx", &[(Immediate, 0xA2, 2), (ZeroPage, 0xA6, 3), (Absolute, 0xAE, 4), (ZeroPageY, 0xB6, 4), (AbsoluteY, 0xBE, 4)]),
    ("ldy", &[(Immediate, 0xA0, 2), (ZeroPage, 0xA4, 3), (Absolute, 0xAC, 4), (ZeroPageX, 0xB4, 4), (AbsoluteX, 0xBC, 4)]),
    ("lsr", &shifts(0x46)),
    ("nop", &[(Implied, 0xEA, 2)]),
    ("ora", &reads(0x01)),
    ("pha", &[(Implied, 0x48, 3)]),
    ("php", &[(Implied, 0x08, 3)]),
    ("pla", &[(Implied, 0x68, 4)]),
    ("plp", &[(Implied, 0x28, 4)]),
    ("rol", &shifts(0x26)),
    ("ror", &shifts(0x66)),
    ("rti", &[(Implied, 0x40, 6)]),
    ("rts", &[(Implied, 0x60, 6)]),
    ("sbc", &reads(0xE1)),
    ("sec", &[(Implied, 0x38, 2)]),
    ("sed", &[(Implied, 0xF8, 2)]),
    ("sei", &[(Implied, 0x78, 2)]),
    ("sta", &[(IndirectX, 0x81, 6), (ZeroPage, 0x85, 3), (Absolute, 0x8D, 4), (IndirectY, 0x91, 6),
              (ZeroPageX, 0x95, 4), (AbsoluteY, 0x99, 5), (AbsoluteX, 0x9D, 5)]),
    ("stx", &[(ZeroPage, 0x86, 3), (Absolute, 0x8E, 4), (ZeroPageY, 0x96, 4)]),
    ("sty", &[(ZeroPage, 0x84, 3), (Absolute, 0x8C, 4), (ZeroPageX, 0x94, 4)]),
    ("tax", &[(Implied, 0xAA, 2)]),
    ("tay", &[(Implied, 0xA8, 2)]),
    ("tsx", &[(Implied, 0xBA, 2)]),
    ("txa", &[(Implied, 0x8A, 2)]),
    ("txs", &[(Implied, 0x9A, 2)]),
    ("tya", &[(Implied, 0x98, 2)]),
];
