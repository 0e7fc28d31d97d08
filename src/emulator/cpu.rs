//! A 6502 with exact cycle counts, which stops at the first thing that a sound program never does.
//!
//! RAM and registers start random. The mos6502 crate carries out each instruction; decoding is done here, from
//! the assembler's table, which knows only documented opcodes and which of them pay for crossing a page.

use super::memory::{Byte, Memory, WRITABLE, WRITTEN};
use super::{Fault, FaultKind, Noise};
use crate::codegen::asm::{Image, Mode, Opcode, Segment};
use mos6502::Variant;
use mos6502::cpu::CPU;
use mos6502::instruction::{AddressingMode, Instruction, Nmos6502, OpInput};
use mos6502::memory::Bus;
use mos6502::registers::Status;
use std::ops::Range;
use std::sync::LazyLock;

/// A call may use this much of the stack. The rest is left for its caller and for interrupts.
pub(super) const STACK: Range<usize> = 0x0130..0x01F0;
/// Where a call returns to. It is the processor's port, so no code can be there.
const RETURN: u16 = 0x0001;
const INTERRUPT_CYCLES: u64 = 7;

#[derive(Clone)]
pub struct Cpu {
    core: CPU<Memory, Nmos6502>,
    noise: Noise,
    /// The cycles after which a call is taken never to end. At first, over three minutes of a C64's time.
    pub cycle_limit: u64,
}

/// An instruction that has just run.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub pc: u16,
    pub cycles: u8,
    /// The address that it read, wrote or jumped to.
    pub operand: Option<u16>,
}

impl Cpu {
    /// Loads an image, which may write to all its segments but `RODATA`. `seed` decides the dirt.
    pub fn new(image: &Image, seed: u64) -> Cpu {
        let mut cpu = Cpu::with_prg(&image.prg, seed);
        for segment in Segment::ALL.into_iter().filter(|&segment| segment != Segment::Rodata) {
            cpu.allow(image.segment(segment));
        }
        cpu
    }

    /// Loads a file, which may write only to the stack until [`Cpu::allow`] says more.
    pub fn with_prg(prg: &[u8], seed: u64) -> Cpu {
        let mut noise = Noise::new(seed);
        let mut bytes = vec![Byte { value: 0, flags: 0, writer: 0 }; 0x1_0000];
        for chunk in bytes.chunks_mut(8) {
            chunk.iter_mut().zip(noise.bytes()).for_each(|(byte, dirt)| byte.value = dirt);
        }
        let bytes = bytes.try_into().unwrap_or_else(|_| unreachable!("it has 65,536 bytes"));
        let core = CPU::new(Memory { bytes, pc: 0, fault: None }, Nmos6502);
        let mut cpu = Cpu { core, noise, cycle_limit: 200_000_000 };
        cpu.allow(STACK);
        if let [low, high, content @ ..] = prg {
            cpu.poke(u16::from_le_bytes([*low, *high]), content);
        }
        cpu
    }

    /// Lets the program write to these addresses.
    pub fn allow(&mut self, addresses: Range<usize>) {
        self.core.memory.bytes[addresses].iter_mut().for_each(|byte| byte.flags |= WRITABLE);
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.core.memory.bytes[usize::from(address)].value
    }

    pub fn poke(&mut self, address: u16, values: &[u8]) {
        for (byte, &value) in self.core.memory.bytes[usize::from(address)..].iter_mut().zip(values) {
            *byte = Byte { value, flags: byte.flags | WRITTEN, writer: 0 };
        }
    }

    /// The address of the instruction that last wrote there.
    pub fn writer(&self, address: u16) -> Option<u16> {
        Some(self.core.memory.bytes[usize::from(address)].writer).filter(|&pc| pc != 0)
    }

    pub fn pc(&self) -> u16 {
        self.core.registers.program_counter
    }

    pub fn accumulator(&self) -> u8 {
        self.core.registers.accumulator
    }

    /// All the cycles so far.
    pub fn cycles(&self) -> u64 {
        self.core.cycles
    }

    /// Runs a subroutine to its end, and gives its cycles, with the `RTS` but not the `JSR`.
    pub fn call(&mut self, address: u16) -> Result<u64, Fault> {
        self.enter(address, None, None);
        self.finish(|_| ())
    }

    /// Sets up a call, with decimal mode off. Registers that are not given are random, and so are the flags.
    pub fn enter(&mut self, address: u16, a: Option<u8>, x: Option<u8>) {
        let dirt = self.noise.bytes();
        self.poke(STACK.end as u16 - 2, &(RETURN - 1).to_le_bytes());
        let registers = &mut self.core.registers;
        (registers.accumulator, registers.index_x) = (a.unwrap_or(dirt[0]), x.unwrap_or(dirt[1]));
        registers.index_y = dirt[2];
        registers.status = Status::from_bits_truncate(dirt[3]) - Status::PS_DECIMAL_MODE;
        registers.stack_pointer.0 = (STACK.end - 3) as u8;
        registers.program_counter = address;
    }

    /// Whether the call that was entered has returned.
    pub fn has_returned(&self) -> bool {
        self.pc() == RETURN
    }

    /// Runs until the call returns, showing each instruction to `watch`. Gives the cycles that it took.
    pub fn finish(&mut self, mut watch: impl FnMut(Step)) -> Result<u64, Fault> {
        let (start, forms) = (self.cycles(), &*FORMS);
        while !self.has_returned() {
            watch(self.execute(forms)?);
            if self.cycles() - start > self.cycle_limit {
                return Err(self.fault(FaultKind::TooLong(self.cycle_limit)));
            }
        }
        if self.core.registers.stack_pointer.0 != (STACK.end - 1) as u8 {
            return Err(self.fault(FaultKind::UnbalancedStack));
        }
        Ok(self.cycles() - start)
    }

    /// Runs one instruction.
    pub fn step(&mut self) -> Result<Step, Fault> {
        self.execute(&FORMS)
    }

    /// Enters an interrupt handler, whether or not interrupts are disabled.
    pub fn interrupt(&mut self, handler: u16) {
        let CPU { registers, memory, cycles, .. } = &mut self.core;
        let [low, high] = registers.program_counter.to_le_bytes();
        for byte in [high, low, registers.status.bits() & !0x10 | 0x20] {
            memory.set_byte(registers.stack_pointer.to_u16(), byte);
            registers.stack_pointer.decrement();
        }
        registers.status.insert(Status::PS_DISABLE_INTERRUPTS);
        registers.program_counter = handler;
        *cycles += INTERRUPT_CYCLES;
    }

    /// A fault of the instruction that ran last.
    pub fn fault(&self, kind: FaultKind) -> Fault {
        Fault { kind, pc: self.core.memory.pc }
    }

    #[inline(always)]
    fn execute(&mut self, forms: &[Option<Form>; 256]) -> Result<Step, Fault> {
        let (pc, before) = (self.pc(), self.cycles());
        let CPU { registers, memory, .. } = &mut self.core;
        memory.pc = pc;
        let code = memory.get_byte(pc);
        let Some(form) = &forms[usize::from(code)] else {
            return Err(Fault { kind: memory.fault.take().unwrap_or(FaultKind::Opcode(code)), pc });
        };
        let input = memory.operand(form, pc.wrapping_add(1), registers.index_x, registers.index_y);
        registers.program_counter = pc.wrapping_add(form.size);
        self.core.execute_instruction((form.instruction, form.addressing, input));
        if let Some(kind) = self.core.memory.fault.take() {
            return Err(Fault { kind, pc });
        }
        let operand = if let OpInput::UseAddress { address, .. } = input { Some(address) } else { None };
        Ok(Step { pc, cycles: (self.cycles() - before) as u8, operand })
    }
}

/// An opcode, in the assembler's terms and in the mos6502 crate's.
pub(super) struct Form {
    pub mode: Mode,
    size: u16,
    pub page_penalty: bool,
    instruction: Instruction,
    addressing: AddressingMode,
}

static FORMS: LazyLock<[Option<Form>; 256]> = LazyLock::new(|| {
    std::array::from_fn(|code| {
        let Opcode { mode, page_penalty, .. } =
            Opcode::decode(code as u8).filter(|it| it.mnemonic != "brk")?;
        let (instruction, addressing) = Nmos6502::decode(code as u8)?;
        Some(Form { mode, size: mode.size() as u16, page_penalty, instruction, addressing })
    })
});
