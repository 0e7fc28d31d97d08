//! A CIA: two ports, two timers and their interrupt. Its time of day and serial port only keep what is written.
//!
//! The timers are brought up to date when they are looked at.

const PORT_A: usize = 0x0;
const PORT_B: usize = 0x1;
const DIRECTIONS_A: usize = 0x2;
const DIRECTIONS_B: usize = 0x3;
const TIMERS: usize = 0x4;
const TIMERS_END: usize = 0x8;
const INTERRUPTS: usize = 0xD;
const CONTROL_A: usize = 0xE;
const CONTROL_B: usize = 0xF;

// Bits of a timer's control register.
const STARTED: u8 = 0x01;
const DRIVES_PORT_B: u8 = 0x02;
const TOGGLES: u8 = 0x04;
const ONE_SHOT: u8 = 0x08;
const LOAD: u8 = 0x10;
const COUNTS_PIN: u8 = 0x20;
const B_COUNTS_A: u8 = 0x40;

#[derive(Clone, Default)]
pub struct Cia {
    registers: [u8; 16],
    timers: [Timer; 2],
    /// The causes of an interrupt: those that have happened, and those that are enabled.
    happened: u8,
    enabled: u8,
    /// The time up to which the timers have run.
    clock: u64,
}

#[derive(Clone, Copy, Default)]
struct Timer {
    count: u16,
    latch: u16,
    control: u8,
    is_high: bool,
}

impl Cia {
    /// What it puts on the lines of its ports. An input floats high.
    pub fn outputs(&self) -> [u8; 2] {
        let a = self.registers[PORT_A] | !self.registers[DIRECTIONS_A];
        let mut b = self.registers[PORT_B] | !self.registers[DIRECTIONS_B];
        for (timer, line) in self.timers.iter().zip([0x40, 0x80]) {
            if timer.control & DRIVES_PORT_B != 0 {
                b = if timer.control & TOGGLES != 0 && timer.is_high { b | line } else { b & !line };
            }
        }
        [a, b]
    }

    pub fn can_interrupt(&self) -> bool {
        self.enabled != 0
    }

    pub fn interrupts(&self) -> bool {
        self.happened & self.enabled != 0
    }

    pub fn run_to(&mut self, clock: u64) {
        let cycles = clock - std::mem::replace(&mut self.clock, clock);
        let [a, b] = &mut self.timers;
        let laps_of_a = a.count_down(if a.control & COUNTS_PIN == 0 { cycles } else { 0 });
        let laps_of_b = b.count_down(match b.control & (COUNTS_PIN | B_COUNTS_A) {
            0 => cycles,
            COUNTS_PIN => 0,
            _ => laps_of_a,
        });
        self.happened |= u8::from(laps_of_a > 0) | u8::from(laps_of_b > 0) << 1;
    }

    /// `levels` are those of the ports' lines.
    pub fn read(&mut self, register: usize, levels: [u8; 2]) -> u8 {
        match register {
            PORT_A | PORT_B => levels[register],
            TIMERS..TIMERS_END => self.timers[(register - TIMERS) / 2].count.to_le_bytes()[register % 2],
            INTERRUPTS => u8::from(self.interrupts()) << 7 | std::mem::take(&mut self.happened),
            CONTROL_A | CONTROL_B => self.timers[register - CONTROL_A].control,
            _ => self.registers[register],
        }
    }

    pub fn write(&mut self, register: usize, value: u8) {
        self.registers[register] = value;
        match register {
            TIMERS..TIMERS_END => {
                let timer = &mut self.timers[(register - TIMERS) / 2];
                let mut latch = timer.latch.to_le_bytes();
                latch[register % 2] = value;
                timer.latch = u16::from_le_bytes(latch);
                if register % 2 == 1 && timer.control & STARTED == 0 {
                    timer.count = timer.latch;
                }
            }
            INTERRUPTS if value & 0x80 != 0 => self.enabled |= value & 0x1F,
            INTERRUPTS => self.enabled &= !value,
            CONTROL_A | CONTROL_B => {
                let timer = &mut self.timers[register - CONTROL_A];
                timer.is_high |= value & !timer.control & STARTED != 0;
                timer.control = value & !LOAD;
                if value & LOAD != 0 {
                    timer.count = timer.latch;
                }
            }
            _ => {}
        }
    }
}

impl Timer {
    /// Gives how often it ran out.
    fn count_down(&mut self, pulses: u64) -> u64 {
        if self.control & STARTED == 0 {
            return 0;
        }
        let Some(past_the_end) = pulses.checked_sub(u64::from(self.count) + 1) else {
            self.count -= pulses as u16;
            return 0;
        };
        let (period, mut laps) = (u64::from(self.latch) + 1, 1);
        self.count = self.latch;
        if self.control & ONE_SHOT != 0 {
            self.control &= !STARTED;
        } else {
            self.count -= (past_the_end % period) as u16;
            laps += past_the_end / period;
        }
        self.is_high ^= laps % 2 == 1;
        laps
    }
}
