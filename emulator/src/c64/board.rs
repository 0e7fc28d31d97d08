//! What the processor is wired to: RAM, the chips, and the port that chooses between them.

use super::Chips;
use crate::cia::Cia;
use crate::opcodes::Form;
use crate::processor::Wiring;
use crate::ram::Ram;
use crate::serial::Serial;
use crate::vic::{self, Sight, Vic};
use crate::{Controls, FaultKind, Noise, Sid, Standard};
use mos6502::memory::Bus;

/// Sets of the sixteen 4 KB blocks of memory, a bit for each.
const BASIC_BLOCKS: u16 = 0x0C00;
const CHIP_BLOCK: u16 = 0x2000;
const KERNAL_BLOCKS: u16 = 0xC000;

/// What the KERNAL writes at a reset, where that is not 0.
const AFTER_RESET: [(u16, u8); 14] = [
    (0xD011, 0x9B),
    (0xD012, 0x37),
    (0xD016, 0x08),
    (0xD018, 0x14),
    (0xD020, 0x0E),
    (0xD021, 0x06),
    (0xDC00, 0x7F),
    (0xDC02, 0xFF),
    (0xDC04, 0x25),
    (0xDC05, 0x40),
    (0xDC0D, 0x81),
    (0xDC0E, 0x11),
    (0xDD00, 0x07),
    (0xDD02, 0x3F),
];

#[derive(Clone)]
pub struct Board {
    pub ram: Ram,
    pub vic: Vic,
    sid: Sid,
    pub cias: [Cia; 2],
    pub controls: Controls,
    pub serial: Serial,
    pub standard: Standard,
    /// The processor's port: directions, then values.
    port: [u8; 2],
    /// The blocks in which a read does not reach RAM, and those in which a write does not.
    hidden_from_reads: u16,
    hidden_from_writes: u16,
    /// Cycles since power-on: now, when this line began, and when time next needs a closer look.
    pub clock: u64,
    pub(super) line_start: u64,
    pub(super) next_event: u64,
    pub(super) running: Running,
    /// Since when a chip has asked for an interrupt, or [`u64::MAX`].
    pub irq_since: u64,
    pub is_nmi_due: bool,
    is_nmi_held: bool,
    pub has_read_chips: bool,
    /// Counts the frames that the beam has finished.
    pub frames: u64,
}

/// The instruction that is under way.
#[derive(Clone, Copy, Default)]
pub(super) struct Running {
    pub cycles: u8,
    /// Those of its cycles that the clock has already counted.
    pub spent: u8,
    pub writes: u8,
    modifies: bool,
}

impl Board {
    pub fn new(standard: Standard, chips: Chips, noise: &mut Noise) -> Board {
        let mut board = Board {
            ram: Ram::dirty(noise),
            vic: Vic::new(standard, noise),
            sid: Sid::default(),
            cias: Default::default(),
            controls: Controls::default(),
            serial: Serial::default(),
            standard,
            port: [0x2F, 0],
            hidden_from_reads: 0,
            hidden_from_writes: 0,
            clock: 0,
            line_start: 0,
            next_event: 0,
            running: Running::default(),
            irq_since: u64::MAX,
            is_nmi_due: false,
            is_nmi_held: false,
            has_read_chips: false,
            frames: 0,
        };
        board.write_port(1, 0x37);
        match chips {
            Chips::Reset => {
                AFTER_RESET.into_iter().for_each(|(address, value)| board.set_chip(address, value))
            }
            Chips::Random => {
                let blocks = [(0xD000, vic::REGISTERS as u16), (0xD400, 0x19), (0xDC00, 16), (0xDD00, 16)];
                for address in blocks.into_iter().flat_map(|(first, count)| first..first + count) {
                    board.set_chip(address, noise.byte());
                }
                board.vic.raise(noise.byte());
            }
        }
        board
    }

    /// Whether the interrupt vectors are the KERNAL's.
    pub fn has_kernal(&self) -> bool {
        self.hidden_from_reads & KERNAL_BLOCKS != 0
    }

    /// A write to a chip, at this moment.
    pub fn set_chip(&mut self, address: u16, value: u8) {
        let index = usize::from(address);
        match address >> 8 {
            0xD0..=0xD3 => {
                self.run_vic_to(self.cycle() + 1);
                self.vic.write(index % 0x40, value);
            }
            0xD4..=0xD7 => self.sid().write(index, value),
            0xD8..=0xDB => return self.vic.colour_ram[index % 0x400] = value & 15,
            0xDC | 0xDD => {
                // The second CIA chooses the VIC-II's bank.
                self.run_vic_to(self.cycle() + 1);
                self.cia(address).write(index % 16, value);
                self.serial.exchange(self.cias[1].outputs()[0], self.clock);
            }
            _ => self.ram.fail(FaultKind::StrayWrite(address)),
        }
        self.update_interrupts();
        self.plan();
    }

    /// A read from a chip, at this moment.
    pub fn chip(&mut self, address: u16) -> u8 {
        let index = usize::from(address);
        match address >> 8 {
            0xD0..=0xD3 => self.vic.read(index % 0x40),
            0xD4..=0xD7 => self.sid().read(index),
            // The upper half of a byte is not wired, and reads as what was last on the bus.
            0xD8..=0xDB => self.vic.colour_ram[index % 0x400] | (self.clock as u8) << 4,
            0xDC | 0xDD => {
                let outputs = self.cia(address).outputs();
                let levels = if address >> 8 == 0xDC {
                    self.controls.levels(outputs)
                } else {
                    [self.serial.exchange(outputs[0], self.clock), outputs[1]]
                };
                let value = self.cia(address).read(index % 16, levels);
                self.update_interrupts();
                value
            }
            _ => {
                self.ram.fail(FaultKind::UnwrittenRead(address));
                0
            }
        }
    }

    pub(super) fn run_vic_to(&mut self, cycle: u64) {
        let bank = u16::from(!self.cias[1].outputs()[0] & 3) << 14;
        self.vic.run_to(cycle, Sight { ram: &self.ram, bank });
    }

    pub(super) fn update_interrupts(&mut self) {
        let is_asked = self.vic.interrupts() || self.cias[0].interrupts();
        self.irq_since = if is_asked { self.irq_since.min(self.clock) } else { u64::MAX };
        let is_held = self.cias[1].interrupts();
        self.is_nmi_due |= is_held && !self.is_nmi_held;
        self.is_nmi_held = is_held;
    }

    /// RESTORE shares its line with the second CIA, and does nothing while that holds it.
    pub fn restore(&mut self) {
        self.is_nmi_due |= !self.is_nmi_held;
    }

    /// The SID, brought up to date.
    pub fn sid(&mut self) -> &mut Sid {
        self.sid.run_to(self.clock);
        &mut self.sid
    }

    fn cia(&mut self, address: u16) -> &mut Cia {
        let cia = &mut self.cias[usize::from(address >> 8 & 1)];
        cia.run_to(self.clock);
        cia
    }

    fn write_port(&mut self, address: u16, value: u8) {
        self.port[usize::from(address)] = value;
        self.ram.poke(address, &[value]);
        let lines = (self.port[1] | !self.port[0]) & 7;
        self.hidden_from_reads = match lines & 3 {
            0 => 0,
            1 => CHIP_BLOCK,
            2 => CHIP_BLOCK | KERNAL_BLOCKS,
            _ => CHIP_BLOCK | KERNAL_BLOCKS | BASIC_BLOCKS,
        };
        self.hidden_from_writes = if lines > 4 { CHIP_BLOCK } else { 0 };
    }

    #[cold]
    fn read_hidden(&mut self, address: u16) -> u8 {
        if !is_in(self.hidden_from_writes, address) {
            self.ram.fail(FaultKind::Contract("read from a ROM"));
            return 0;
        }
        self.reach_last_cycle();
        self.has_read_chips = true;
        let value = self.chip(address);
        if self.running.modifies {
            self.set_chip(address, value);
        }
        value
    }

    fn write_hidden(&mut self, address: u16, value: u8) {
        self.reach_last_cycle();
        self.set_chip(address, value);
    }
}

#[inline(always)]
fn is_in(blocks: u16, address: u16) -> bool {
    blocks >> (address >> 12) & 1 != 0
}

impl Bus for Board {
    #[inline(always)]
    fn get_byte(&mut self, address: u16) -> u8 {
        if is_in(self.hidden_from_reads, address) {
            self.read_hidden(address)
        } else {
            self.ram.read(address)
        }
    }

    #[inline(always)]
    fn set_byte(&mut self, address: u16, value: u8) {
        if is_in(self.hidden_from_writes, address) {
            self.write_hidden(address, value);
        } else if address < 2 {
            self.write_port(address, value);
        } else {
            self.ram.write(address, value);
        }
    }
}

impl Wiring for Board {
    #[inline(always)]
    fn ram(&mut self) -> &mut Ram {
        &mut self.ram
    }

    #[inline(always)]
    fn announce(&mut self, form: &Form, cycles: u8) {
        self.running = Running { cycles, spent: 0, writes: form.writes, modifies: form.modifies };
    }
}
