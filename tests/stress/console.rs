//! As much of a C64 as a whole game needs, around the guarded 6502: the beam and its interrupt, the joystick,
//! a few keys, and the picture that memory makes. Lines take a random time, so interrupts fall anywhere.

use rockfall::codegen::asm::Image;
use rockfall::emulator::{Cpu, Noise, Step};

const CONTROL: u16 = 0xD011;
const RASTER: u16 = 0xD012;
const COLOUR_RAM: u16 = 0xD800;
const JOYSTICK: u16 = 0xDC00;
const KEY_ROWS: u16 = 0xDC01;
const TIMER: u16 = 0xDC04;
/// Where the memory that the VIC sees begins.
const BANK: u16 = 0xC000;
const LINES: u16 = 312;
/// The column and the row of P, which pauses, and of RUN/STOP, which gives up.
const KEYS: [(u8, u8); 2] = [(0x20, 0x02), (0x80, 0x80)];

const JSR: u8 = 0x20;
const RTI: u8 = 0x40;
const CLI: u8 = 0x58;
const SEI: u8 = 0x78;

pub struct Console<'a> {
    pub cpu: Cpu,
    pub stick: u8,
    pub restores: usize,
    /// The zero page that the main program has used since start-up, and that interrupts have.
    pub zero_page: [[bool; 256]; 2],
    image: &'a Image,
    /// The handlers of the raster interrupt and of RESTORE.
    handlers: [u16; 2],
    noise: Noise,
    /// The key that is down in this frame.
    key: Option<(u8, u8)>,
    line: u16,
    next_line_at: u64,
    compare: u8,
    pending: bool,
    /// Whether interrupts are off: for the main program, then for each handler that is under way.
    masked: Vec<bool>,
    started: bool,
    /// Whether the last instruction was a `JSR`, and nothing has come between.
    called: bool,
}

/// What the VIC's registers say of a part of the picture.
#[derive(Clone, Copy)]
pub struct Video {
    /// As `$D018` holds it.
    pub memory: u8,
    pub multicolour: bool,
    /// The background, and the two shared colours.
    pub colours: [u8; 3],
}

impl<'a> Console<'a> {
    /// The program just after `RUN`, in random RAM.
    pub fn new(image: &'a Image, seed: u64) -> Console<'a> {
        let at = |label| image.symbol(label).expect("the shell has this label");
        let mut cpu = Cpu::new(image, seed);
        for range in [0..0x200, 0xD000..0xDE00, 0xFFFA..0x1_0000] {
            cpu.allow(range);
        }
        cpu.poke(0xD000, &[0xFF; 0x800]);
        cpu.poke(JOYSTICK, &[0xFF; 0x200]);
        cpu.enter(at("start"), None, None);
        Console {
            cpu,
            stick: 0,
            restores: 0,
            zero_page: [[false; 256]; 2],
            image,
            handlers: ["irq_entry", "nmi_entry"].map(at),
            noise: Noise::new(!seed),
            key: None,
            line: 0,
            next_line_at: 0,
            compare: 0,
            pending: false,
            masked: vec![true],
            started: false,
            called: false,
        }
    }

    /// The routine that the program has just called, of which no instruction has run yet.
    pub fn called(&self) -> Option<u16> {
        self.called.then(|| self.cpu.pc())
    }

    pub fn is_in_interrupt(&self) -> bool {
        self.masked.len() > 1
    }

    /// Takes an interrupt if one is due, and runs one instruction.
    pub fn step(&mut self) -> Result<(), String> {
        let [first, second, pace, low, high, key, ..] = self.noise.bytes();
        if self.pending && self.masked.last() == Some(&false) {
            self.pending = false;
            self.interrupt(self.handlers[0]);
        } else if self.started && first == 0 && second < 64 {
            self.restores += 1;
            self.interrupt(self.handlers[1]);
        }
        let opcode = self.cpu.peek(self.cpu.pc());
        let step = self.cpu.step().map_err(|it| format!("{it}, at {:?}", self.image.label_before(it.pc)))?;
        self.note_zero_page(opcode, step);
        self.called = opcode == JSR;
        self.started |= opcode == CLI;
        match (opcode, self.masked.last_mut()) {
            (CLI | SEI, Some(masked)) => *masked = opcode == SEI,
            (RTI, _) => drop(self.masked.pop()),
            _ => {}
        }

        if step.operand == Some(RASTER) && self.cpu.writer(RASTER).is_some() {
            self.compare = self.cpu.peek(RASTER);
        }
        if step.operand == Some(JOYSTICK) && self.cpu.writer(JOYSTICK).is_some() {
            let selected = self.key.filter(|(column, _)| self.cpu.peek(JOYSTICK) & column == 0);
            self.cpu.poke(KEY_ROWS, &[!selected.map_or(0, |(_, row)| row)]);
        }
        if self.cpu.cycles() >= self.next_line_at {
            self.line = (self.line + 1) % LINES;
            self.next_line_at = self.cpu.cycles() + 40 + u64::from(pace % 32);
            self.pending |= self.line == u16::from(self.compare);
            self.cpu.poke(TIMER, &[low, high]);
            if self.line == 0 {
                self.key = KEYS.get(usize::from(key % 64)).copied();
            }
        }
        self.cpu.poke(CONTROL, &[(self.line >> 1) as u8 & 0x80, self.line as u8]);
        self.cpu.poke(JOYSTICK, &[!self.stick]);
        Ok(())
    }

    /// The colour of a pixel, counted from the first character of the screen matrix.
    pub fn pixel(&self, video: Video, x: usize, y: usize) -> u8 {
        let place = (y / 8 * 40 + x / 8) as u16;
        let (matrix, set) = (u16::from(video.memory >> 4) << 10, u16::from(video.memory & 14) << 10);
        let character = self.cpu.peek(BANK + matrix + place);
        let bits = usize::from(self.cpu.peek(BANK + set + u16::from(character) * 8 + y as u16 % 8));
        let (own, [background, one, two]) = (self.cpu.peek(COLOUR_RAM + place) & 15, video.colours);
        match video.multicolour && own >= 8 {
            true => [background, one, two, own & 7][bits >> (6 - (x & 6)) & 3],
            false => [background, own][bits >> (7 - x % 8) & 1],
        }
    }

    fn interrupt(&mut self, handler: u16) {
        self.cpu.interrupt(handler);
        self.masked.push(true);
    }

    fn note_zero_page(&mut self, opcode: u8, step: Step) {
        let used = &mut self.zero_page[usize::from(self.masked.len() > 1)];
        if let Some(address) = step.operand.filter(|address| self.started && *address < 256) {
            used[usize::from(address)] = true;
        }
        // These take `(pointer),y`.
        if self.started && opcode & 0x1F == 0x11 {
            used[usize::from(self.cpu.peek(step.pc + 1))..][..2].fill(true);
        }
    }
}
