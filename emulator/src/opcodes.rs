//! What the machine must know of an opcode before it runs. Only the documented ones are here, and not `BRK`.

use mos6502::Variant;
use mos6502::instruction::{AddressingMode, Instruction, Nmos6502};
use std::sync::LazyLock;

pub type Forms = [Option<Form>; 256];

pub static FORMS: LazyLock<Forms> = LazyLock::new(|| std::array::from_fn(|code| Form::of(code as u8)));

#[derive(Clone, Copy)]
pub struct Form {
    pub instruction: Instruction,
    pub mode: AddressingMode,
    pub size: u16,
    /// The least that it takes.
    pub cycles: u8,
    /// A bit for each cycle in which it writes, the first cycle lowest. The VIC-II cannot stop it in those.
    pub writes: u8,
    /// Whether it reads, writes the same value back, and then writes another.
    pub modifies: bool,
    /// Whether it is a branch or a `JMP`.
    pub jumps: bool,
    /// Whether an interrupt just after it still goes by the flag as it was before.
    pub masks_late: bool,
}

const DOCUMENTED_NOP: u8 = 0xEA;

impl Form {
    fn of(code: u8) -> Option<Form> {
        use Instruction::*;
        let (instruction, mode) = Nmos6502::decode(code)?;
        let cycles = instruction.base_cycles(mode);
        let size = 1 + mode.extra_bytes();
        let plain = Form {
            instruction,
            mode,
            size,
            cycles,
            writes: 0,
            modifies: false,
            jumps: false,
            masks_late: false,
        };
        match instruction {
            STA | STX | STY | PHA | PHP => Some(Form { writes: 1 << (cycles - 1), ..plain }),
            ASL | LSR | ROL | ROR | INC | DEC if size > 1 => {
                Some(Form { writes: 0b11 << (cycles - 2), modifies: true, ..plain })
            }
            JSR => Some(Form { writes: 0b01_1000, ..plain }),
            BCC | BCS | BEQ | BMI | BNE | BPL | BVC | BVS | JMP => Some(Form { jumps: true, ..plain }),
            CLI | SEI | PLP => Some(Form { masks_late: true, ..plain }),
            ADC | AND | BIT | CMP | CPX | CPY | EOR | LDA | LDX | LDY | ORA | SBC => Some(plain),
            ASL | LSR | ROL | ROR | DEX | DEY | INX | INY | TAX | TAY | TSX | TXA | TXS | TYA => Some(plain),
            CLC | CLD | CLV | SEC | SED | PLA | RTI | RTS => Some(plain),
            NOP if code == DOCUMENTED_NOP => Some(plain),
            _ => None,
        }
    }
}
